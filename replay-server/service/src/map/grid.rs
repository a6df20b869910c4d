use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

/// The cells along the longer side, unless they would be finer than anyone needs.
const CELLS: f32 = 1200.0;
const FINEST_CELL: f32 = 0.04;
/// Metres of room on every side.
const MARGIN: f32 = 4.0;
/// Places beyond this many metres are a game's way of hiding something.
const FARTHEST: f32 = 1e6;
const LINE_CELLS: f32 = 2.0;
/// A line that is longer lies mostly off the grid, and is drawn dotted.
const LONGEST_LINE_CELLS: f32 = 4.0 * CELLS;

/// A number for each square of the ground, in rows along x. An empty cell holds NaN, which `min` and `max` pass over.
#[derive(Clone)]
pub struct Grid {
    corner: Vec2,
    pub cell_size: f32,
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<f32>,
}

impl Grid {
    pub fn around(places: impl Iterator<Item = Vec2>) -> Self {
        let places = places.filter(|place| place.length() < FARTHEST).map(|place| (place, place));
        let (least, most) = places.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let size = most - least + 2.0 * MARGIN;
        let cell_size = (size.max_element() / CELLS).max(FINEST_CELL);
        let [columns, rows] = (size / cell_size).round().to_array().map(|count| (count as usize).max(1));
        Self { corner: least - MARGIN, cell_size, columns, rows, cells: vec![f32::NAN; columns * rows] }
    }

    pub fn bounds(&self) -> [f32; 4] {
        [
            self.corner.x,
            self.corner.y,
            self.columns as f32 * self.cell_size,
            self.rows as f32 * self.cell_size,
        ]
    }

    /// The least and the most that any cell holds.
    pub fn range(&self) -> Vec2 {
        let filled = self.cells.iter().filter(|value| value.is_finite());
        filled.fold(vec2(f32::MAX, f32::MIN), |range, &value| vec2(range.x.min(value), range.y.max(value)))
    }

    /// Gives each cell under a triangle the `choice` of its own height and the triangle's.
    pub fn cover(&mut self, corners: [Vec3; 3], choice: fn(f32, f32) -> f32) {
        let [a, b, c] = corners.map(|corner| corner.xz());
        let (area, heights) = ((b - a).perp_dot(c - a), Vec3::from(corners.map(|corner| corner.y)));
        if area.abs() > f32::EPSILON {
            self.in_box(a.min(b).min(c), a.max(b).max(c), |height, at| {
                let shares =
                    Vec3::from([(b, c), (c, a), (a, b)].map(|(p, q)| (p - at).perp_dot(q - at))) / area;
                if shares.min_element() >= -1e-5 {
                    *height = choice(*height, shares.dot(heights));
                }
            });
        }
    }

    /// The middle of a cell.
    pub fn place_of(&self, cell: usize) -> Vec2 {
        self.corner
            + (vec2((cell % self.columns) as f32, (cell / self.columns) as f32) + 0.5) * self.cell_size
    }

    /// Gives `value` to the cells along a line, which is a few of them wide.
    pub fn draw_line(&mut self, from: Vec2, to: Vec2, value: f32) {
        let half_width = LINE_CELLS * self.cell_size / 2.0;
        let steps = (from.distance(to) / self.cell_size).ceil().clamp(1.0, LONGEST_LINE_CELLS);
        let off_the_line = |place: Vec2| {
            let along = (place - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
            place.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        for step in 0..=steps as u32 {
            let at = from.lerp(to, step as f32 / steps);
            self.in_box(at - 2.0 * half_width, at + 2.0 * half_width, |cell, place| {
                if off_the_line(place) < half_width {
                    *cell = value;
                }
            });
        }
    }

    /// `change` is told how far out each cell is, from 0 to 1. The disc is never too small to see.
    pub fn in_disc(&mut self, centre: Vec2, radius: f32, mut change: impl FnMut(&mut f32, f32)) {
        let radius = radius.max(radius * 5.0 * self.cell_size);
        self.in_box(centre - radius, centre + radius, |value, at| {
            let out = at.distance(centre) / radius;
            if out < 1.0 {
                change(value, out);
            }
        });
    }

    fn in_box(&mut self, least: Vec2, most: Vec2, mut change: impl FnMut(&mut f32, Vec2)) {
        let [first, last] = [least, most].map(|place| (place - self.corner) / self.cell_size);
        for row in first.y as usize..(last.y.ceil() as usize).min(self.rows) {
            for column in first.x as usize..(last.x.ceil() as usize).min(self.columns) {
                let centre = self.corner + (vec2(column as f32, row as f32) + 0.5) * self.cell_size;
                change(&mut self.cells[row * self.columns + column], centre);
            }
        }
    }
}
