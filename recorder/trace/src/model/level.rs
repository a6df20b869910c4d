use serde::{Deserialize, Serialize};

use super::{Rgb, Text, Vec3, is_default};

/// The triangles that bodies collide with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Geometry {
    /// The corners.
    pub vertices: Vec<Vec3>,
    /// Indices into `vertices`, anticlockwise when seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// None, or one for each triangle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colors: Vec<Rgb>,
    /// Named runs of triangles, in order and apart.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parts: Vec<Part>,
}

/// A run of a [`Geometry`]'s triangles that has a name, such as `Crate_12`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// What the game's editor calls it. Several runs may share a name.
    pub name: Text,
    /// The index of its first triangle.
    pub first: u32,
    /// How many it has.
    pub count: u32,
}

impl Part {
    /// The part made of this range of triangles.
    pub fn new(name: &str, triangles: std::ops::Range<u32>) -> Self {
        Self { name: name.into(), first: triangles.start, count: triangles.len() as u32 }
    }

    fn end(&self) -> usize {
        (self.first as usize).saturating_add(self.count as usize)
    }
}

impl Geometry {
    /// Triangles with no colours.
    pub fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        Self { vertices, triangles, colors: Vec::new(), parts: Vec::new() }
    }

    /// The name of the part that a triangle belongs to.
    pub fn part_of(&self, triangle: usize) -> Option<&Text> {
        let part = self.parts.get(self.parts.partition_point(|part| part.end() <= triangle))?;
        (part.first as usize <= triangle).then_some(&part.name)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let (vertices, triangles) = (self.vertices.len(), self.triangles.len());
        for (index, triangle) in self.triangles.iter().enumerate() {
            if let Some(corner) = triangle.iter().find(|&&corner| corner as usize >= vertices) {
                return Err(format!(
                    "triangle {index} uses vertex {corner}, and there are {vertices}, counted from 0"
                ));
            }
        }
        if let Some(index) = self.vertices.iter().position(|vertex| !vertex.iter().all(|x| x.is_finite())) {
            return Err(format!("vertex {index} is not finite"));
        }
        if let Some(part) = self.parts.iter().find(|part| part.end() > triangles) {
            return Err(format!("the part {:?} runs past the last of {triangles} triangles", part.name));
        }
        if let Some(pair) = self.parts.windows(2).find(|pair| pair[0].end() > pair[1].first as usize) {
            return Err(format!("the part {:?} starts before the end of {:?}", pair[1].name, pair[0].name));
        }
        match self.colors.len() {
            colors if colors == 0 || colors == triangles => Ok(()),
            colors => Err(format!("there are {colors} colors for {triangles} triangles")),
        }
    }
}

/// Where bots plan to walk. A path's `rooms` are indices into `polygons`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Navmesh {
    /// Each is convex, with its corners in order.
    pub polygons: Vec<Vec<Vec3>>,
}

impl Navmesh {
    /// A navmesh of these polygons.
    pub fn new(polygons: Vec<Vec<Vec3>>) -> Self {
        Self { polygons }
    }
}

/// A place to hide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cover {
    /// `low` to shoot over, or `corner` to stand behind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Text,
    /// Where the bot's feet go.
    pub pos: Vec3,
    /// The direction from there to the obstacle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Vec3>,
    /// The obstacle's height above `pos`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: Option<f32>,
}

impl Cover {
    /// Cover of a kind at a place.
    pub fn new(kind: &str, pos: Vec3) -> Self {
        Self { kind: kind.into(), pos, facing: None, height: None }
    }
}

/// A place that the rules care about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Objective {
    /// The name under which frames give its [`ObjectiveState`](super::ObjectiveState).
    pub name: Text,
    /// Such as `domination`, `resupply` or `spawn`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Text,
    /// Its centre, on the floor.
    pub pos: Vec3,
    /// How near counts as being there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Option<f32>,
    /// The team that it always belongs to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<Text>,
}

impl Objective {
    /// An objective that belongs to nobody.
    pub fn new(name: &str, kind: &str, pos: Vec3) -> Self {
        Self { name: name.into(), kind: kind.into(), pos, radius: None, team: None }
    }
}

/// A named box in the level, such as "north stairs".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Region {
    /// What people call the place.
    pub name: Text,
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Region {
    /// The box between two corners.
    pub fn new(name: &str, min: Vec3, max: Vec3) -> Self {
        Self { name: name.into(), min, max }
    }

    pub(crate) fn contains(&self, point: Vec3) -> bool {
        (0..3).all(|axis| (self.min[axis]..=self.max[axis]).contains(&point[axis]))
    }

    pub(crate) fn footprint(&self) -> f32 {
        (self.max[0] - self.min[0]) * (self.max[2] - self.min[2])
    }
}
