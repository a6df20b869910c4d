//! A flat world's walls, raised into triangles that are drawn and collided with like any level's.

use botscope_trace::{Geometry, Header, Part, Vec3};
use earcut::Earcut;

use crate::limits;

/// In metres: a little over a bot's usual height.
pub(crate) const WALL_HEIGHT: f32 = 2.0;

/// In metres. With none, a segment could not be seen from straight above.
const SEGMENT_THICKNESS: f32 = 0.08;

/// How far the floor reaches past the level, in metres.
const FLOOR_MARGIN: f32 = 1.0;

/// Walls as seen from above. Points are ours, on the floor.
pub(crate) struct Plan {
    geometry: Geometry,
    /// The most that its walls have made.
    triangles: usize,
}

impl Plan {
    /// A plan that adds to this geometry.
    pub fn over(geometry: Option<Geometry>) -> Self {
        Self { geometry: geometry.unwrap_or_else(|| Geometry::new(Vec::new(), Vec::new())), triangles: 0 }
    }

    /// A solid wall, or with `is_solid` false a thin one through each point. There are two or more.
    pub fn add_wall(&mut self, name: Option<&str>, points: &[Vec3], is_solid: bool) -> Result<(), String> {
        // A solid has two for each side, and its top two fewer than its corners. A thin wall is a row of boxes.
        self.triangles += if is_solid { 3 * points.len() - 2 } else { 10 * (points.len() - 1) };
        if self.triangles > limits::WALL_TRIANGLES {
            return Err(format!(
                "brings the level's walls over the limit of {} triangles",
                limits::WALL_TRIANGLES
            ));
        }
        let first = self.geometry.triangles.len() as u32;
        if is_solid {
            raise(points, &mut self.geometry);
        } else {
            points
                .windows(2)
                .filter_map(|ends| thicken(ends[0], ends[1]))
                .for_each(|it| raise(&it, &mut self.geometry));
        }
        let triangles = first..self.geometry.triangles.len() as u32;
        self.geometry.parts.extend(name.map(|name| Part::new(name, triangles)));
        Ok(())
    }

    /// The walls on a floor that lies under all that the header places.
    pub fn finish(mut self, header: &Header) -> Geometry {
        let navmesh = header.navmesh.iter().flat_map(|navmesh| navmesh.polygons.iter().flatten().copied());
        let regions = header.regions.iter().flat_map(|region| [region.min, region.max]);
        let picture = header.floor_picture.iter().flat_map(|picture| [picture.min, picture.max]);
        let points = self.geometry.vertices.iter().copied().chain(navmesh).chain(regions).chain(picture);
        let span = |axis: usize| {
            let values = points.clone().map(|point| point[axis]);
            Some((values.clone().reduce(f32::min)? - FLOOR_MARGIN, values.reduce(f32::max)? + FLOOR_MARGIN))
        };
        if let Some(((left, right), (top, bottom))) = span(0).zip(span(2)) {
            let corners = [[left, 0.0, top], [left, 0.0, bottom], [right, 0.0, bottom], [right, 0.0, top]];
            add_quad(corners, &mut self.geometry);
        }
        if let Some(&last) = self.geometry.colors.last() {
            self.geometry.colors.resize(self.geometry.triangles.len(), last);
        }
        self.geometry
    }
}

/// A polygon as high as a wall.
pub(crate) fn solid(outline: &[Vec3]) -> Geometry {
    let mut geometry = Geometry::new(Vec::new(), Vec::new());
    raise(outline, &mut geometry);
    geometry
}

fn thicken(from: Vec3, to: Vec3) -> Option<[Vec3; 4]> {
    let (x, z) = (to[0] - from[0], to[2] - from[2]);
    let scale = Some(SEGMENT_THICKNESS / 2.0 / x.hypot(z)).filter(|scale| scale.is_finite())?;
    let beside =
        |point: Vec3, side: f32| [point[0] - z * scale * side, point[1], point[2] + x * scale * side];
    Some([beside(from, 1.0), beside(to, 1.0), beside(to, -1.0), beside(from, -1.0)])
}

/// Adds the sides and top of a polygon, which may be concave and wound either way.
fn raise(outline: &[Vec3], geometry: &mut Geometry) {
    let mut outline = outline.to_vec();
    outline.dedup();
    if outline.first() == outline.last() {
        outline.pop();
    }
    let edges = |outline: &[Vec3]| {
        Vec::from_iter(outline.iter().copied().zip(outline.iter().copied().cycle().skip(1)))
    };
    if edges(&outline).into_iter().map(|(from, to)| upward_area([outline[0], from, to])).sum::<f32>() < 0.0 {
        outline.reverse();
    }
    let top = |[x, y, z]: Vec3| [x, y + WALL_HEIGHT, z];
    for (from, to) in edges(&outline) {
        add_quad([from, to, top(to), top(from)], geometry);
    }

    let first = geometry.vertices.len() as u32;
    geometry.vertices.extend(outline.iter().copied().map(top));
    let flat: Vec<_> = outline.iter().map(|point| [f64::from(point[0]), f64::from(point[2])]).collect();
    let mut cut = Vec::<usize>::new();
    Earcut::new().earcut_slice(&flat, &[], &mut cut);
    for &[a, b, c] in cut.as_chunks().0 {
        let faces_up = upward_area([a, b, c].map(|corner| outline[corner])) >= 0.0;
        let corners = if faces_up { [a, b, c] } else { [a, c, b] };
        geometry.triangles.push(corners.map(|corner| first + corner as u32));
    }
}

/// Positive when the corners run anticlockwise, seen from above.
fn upward_area([a, b, c]: [Vec3; 3]) -> f32 {
    (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])
}

fn add_quad(corners: [Vec3; 4], geometry: &mut Geometry) {
    let first = geometry.vertices.len() as u32;
    geometry.vertices.extend(corners);
    geometry.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
}
