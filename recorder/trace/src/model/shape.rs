use serde::{Deserialize, Serialize};

use super::{BotId, Phrase, Rgb, Text, Vec3, is_default};

/// Something that the game draws for debugging.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shape {
    /// How to read `points`: `line` through them all, `lines` between each pair, `arrow` from the
    /// first to the last, filled `polygon`, `box` between two corners, or a `point`, `sphere` or
    /// `text` at each.
    pub kind: Text,
    /// Where it is.
    pub points: Vec<Vec3>,
    /// A sphere's or point's size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Option<f32>,
    /// Its colour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub color: Option<Rgb>,
    /// Words drawn at the first point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Phrase>,
    /// The bot that it is about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: Option<BotId>,
    /// A name to switch it on and off by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: Option<Text>,
}

impl Shape {
    /// A shape in the viewer's own colour.
    pub fn new(kind: &str, points: Vec<Vec3>) -> Self {
        Self { kind: kind.into(), points, radius: None, color: None, text: None, bot: None, layer: None }
    }
}

/// Shapes that stay for the whole recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// A name to switch it on and off by.
    pub name: Text,
    /// What it draws.
    pub shapes: Vec<Shape>,
}

impl Layer {
    /// A layer of these shapes.
    pub fn new(name: &str, shapes: Vec<Shape>) -> Self {
        Self { name: name.into(), shapes }
    }
}
