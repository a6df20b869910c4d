//! The rifle in the player's hands: a few boxes in perspective, drawn over the scene.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::Vec3;

const STEEL: Color32 = Color32::from_rgb(84, 90, 100);
const DARK: Color32 = Color32::from_rgb(52, 56, 63);
const FLASH: Color32 = Color32::from_rgb(255, 236, 160);
const RECOIL_SECONDS: f32 = 0.15;
const FLASH_SECONDS: f32 = 0.06;
/// From the eye to the line of the barrel, in metres to the right and down.
const HOLD: Vec3 = Vec3::new(0.2, 0.2, 0.0);
const MUZZLE: f32 = 1.12;

/// `last_shot` is how long ago it fired.
pub fn paint(painter: &Painter, rect: Rect, team: Color32, last_shot: Option<f32>) {
    let kick = last_shot.map_or(0.0, |age| (1.0 - age / RECOIL_SECONDS).max(0.0)) * 0.04;
    let project = |point: Vec3| {
        let point = point + HOLD - Vec3::Z * kick;
        rect.center() + vec2(point.x, point.y) / point.z * rect.height() * 0.8
    };
    if last_shot.is_some_and(|age| age < FLASH_SECONDS) {
        paint_flash(painter, project(Vec3::Z * (MUZZLE + 0.06)), rect.height() * 0.06);
    }
    // From the far end to the near: half the width, top and bottom, near and far, and colour.
    for (half, [top, bottom], [near, far], colour) in [
        (0.003, [-0.04, -0.01], [1.03, 1.05], DARK),
        (0.011, [-0.011, 0.011], [0.9, MUZZLE], DARK),
        (0.018, [0.05, 0.2], [0.55, 0.63], DARK),
        (0.026, [-0.02, 0.04], [0.66, 0.9], team),
        (0.03, [-0.026, 0.06], [0.3, 0.66], STEEL),
        (0.011, [-0.034, -0.026], [0.3, 0.62], DARK),
    ] {
        let face = |corners: [[f32; 3]; 4], shade: f32| {
            let corners = corners.map(|corner| project(corner.into())).to_vec();
            painter.add(Shape::convex_polygon(
                corners,
                colour.lerp_to_gamma(Color32::BLACK, shade),
                Stroke::NONE,
            ));
        };
        face([[-half, top, far], [-half, top, near], [-half, bottom, near], [-half, bottom, far]], 0.35);
        face([[-half, top, near], [half, top, near], [half, bottom, near], [-half, bottom, near]], 0.55);
        face([[-half, top, far], [half, top, far], [half, top, near], [-half, top, near]], 0.0);
    }
}

fn paint_flash(painter: &Painter, centre: Pos2, size: f32) {
    for angle in [0.3, 1.35, 2.4] {
        let along = Vec2::angled(angle) * size;
        let points =
            [along, along.rot90() * -0.22, -along, along.rot90() * 0.22].map(|offset| centre + offset);
        painter.add(Shape::convex_polygon(points.to_vec(), FLASH, Stroke::NONE));
    }
}
