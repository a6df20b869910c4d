//! The drags, scrolls and keys that move a camera.

use egui::{InputState, Key, PointerButton, Response, Ui};
use glam::{Vec2, Vec3};

use crate::{Director, Mode};

/// Scrolling this many points halves the distance.
const HALVING_SCROLL: f32 = 250.0;
/// In metres a second, and with Shift.
const FLY_SPEEDS: (f32, f32) = (8.0, 30.0);

/// `response` is that of the scene, sensing drags.
pub fn steer(ui: &Ui, response: &Response, director: &mut Director) {
    let drag = response.drag_delta() / response.rect.height();
    let drag = Vec2::new(drag.x, drag.y);
    if drag != Vec2::ZERO {
        match response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            true => director.drag(drag),
            false => director.pan(drag),
        }
    }
    let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / HALVING_SCROLL).exp2());
    if response.hovered() && zoom != 1.0 {
        director.zoom(zoom);
    }
    if director.mode == Mode::Fly && !ui.ctx().text_edit_focused() {
        let metres = ui.input(|input| {
            let axis = |less, more| key_axis(input, less, more);
            let speed = if input.modifiers.shift { FLY_SPEEDS.1 } else { FLY_SPEEDS.0 };
            let way = Vec3::new(axis(Key::A, Key::D), axis(Key::Q, Key::E), axis(Key::S, Key::W));
            if input.modifiers.command { Vec3::ZERO } else { way * speed * input.stable_dt.min(0.1) }
        });
        if metres != Vec3::ZERO {
            director.fly(metres);
            ui.ctx().request_repaint();
        }
    }
}

/// -1 while only `less` is held, 1 while only `more` is, and else 0.
pub fn key_axis(input: &InputState, less: Key, more: Key) -> f32 {
    f32::from(i8::from(input.key_down(more)) - i8::from(input.key_down(less)))
}
