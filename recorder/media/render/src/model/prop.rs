//! Doors, lifts, crates and vehicles.

use botscope_trace::Prop;
use egui::Color32;
use glam::Vec3;

use super::{Mesh, Vertex};
use crate::Projector;
use crate::prop::{is_open, outline, surface};
use crate::rays::Bounds;

const GHOST_OPACITY: f32 = 0.2;

/// One that is open, or that hides any of `keep_in_sight` from the camera, is drawn as glass.
pub(crate) fn add(mesh: &mut Mesh, prop: &Prop, projector: &Projector, keep_in_sight: &[Vec3]) {
    let surface = surface(prop);
    let bounds = Bounds::around(surface.iter().flat_map(|triangle| triangle.corners));
    if !bounds.is_some_and(|bounds| projector.may_see(bounds.min, bounds.max)) {
        return;
    }
    let hides = |point: &Vec3| surface.iter().any(|face| face.is_between(*point, projector.eye_for(*point)));
    let is_glass = is_open(prop) || keep_in_sight.iter().any(hides);
    let colour = colour(prop);
    for triangle in &surface {
        if is_glass {
            let tint = colour.gamma_multiply(GHOST_OPACITY);
            mesh.glass.extend(triangle.corners.map(|corner| Vertex::unlit(corner, tint)));
        } else {
            mesh.solid
                .extend(triangle.corners.map(|corner| Vertex::lit(corner, triangle.normal(), colour, 0.0)));
        }
    }
    let edge = if is_glass { colour } else { colour.lerp_to_gamma(Color32::BLACK, 0.6) };
    mesh.lines.extend(outline(&surface).into_iter().flatten().map(|end| Vertex::unlit(end, edge)));
}

/// Unless the game gives one, a colour that no bare level has.
fn colour(prop: &Prop) -> Color32 {
    let [r, g, b] = prop.info.color.unwrap_or(match &*prop.info.kind {
        "door" => [150, 96, 190],
        "lift" => [40, 170, 170],
        "crate" => [176, 124, 66],
        _ => [110, 128, 176],
    });
    Color32::from_rgb(r, g, b)
}
