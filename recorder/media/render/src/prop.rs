//! The shapes of props, for drawing them and for seeing past them.

use std::collections::BTreeMap;

use botscope_trace::Prop;
use glam::Vec3;

use crate::rays::Triangle;

/// The edges of anything finer would be a scribble.
const MOST_OUTLINED_TRIANGLES: usize = 400;
/// Two faces whose normals agree this well are one surface, with no edge between them.
const SMOOTH: f32 = 0.9;

pub(crate) fn surface(prop: &Prop) -> Vec<Triangle> {
    let triangles = prop.triangles().into_iter().map(|corners| Triangle::plain(corners.map(Vec3::from)));
    triangles.filter(|triangle| triangle.corners.iter().all(|corner| corner.is_finite())).collect()
}

pub(crate) fn is_open(prop: &Prop) -> bool {
    prop.state.get().is_some_and(|state| &**state == "open")
}

/// Its name, and its state if it has one: `Door_North (shut)`.
pub(crate) fn title(prop: &Prop) -> String {
    match prop.state.get() {
        Some(state) => format!("{} ({state})", prop.info.name),
        None => prop.info.name.to_string(),
    }
}

/// The edges where a surface ends or folds.
pub(crate) fn outline(surface: &[Triangle]) -> Vec<[Vec3; 2]> {
    if surface.len() > MOST_OUTLINED_TRIANGLES {
        return Vec::new();
    }
    let mut edges = BTreeMap::new();
    for triangle in surface {
        let ([a, b, c], normal) = (triangle.corners, triangle.normal());
        for edge in [[a, b], [b, c], [c, a]] {
            let mut key = edge.map(|end| end.to_array().map(f32::to_bits));
            key.sort_unstable();
            if edges.insert(key, (edge, normal)).is_some_and(|(_, other)| other.dot(normal).abs() > SMOOTH) {
                edges.remove(&key);
            }
        }
    }
    edges.into_values().map(|(edge, _)| edge).collect()
}
