//! The level and its bots in 3D, and the gestures that move the camera.

use botscope_render::Projector;
use egui::{Id, Key, PointerButton, Rect, Response, Sense, Ui};
use glam::{Vec2, Vec3};

use crate::look::widgets::as_button;
use crate::state::director::{Director, Mode};
use crate::state::document::Document;

/// Scrolling this many points halves the distance.
const HALVING_SCROLL: f32 = 250.0;
/// In metres a second, and with Shift.
const FLY_SPEEDS: (f32, f32) = (8.0, 30.0);

pub fn show(ui: &mut Ui, rect: Rect, document: &mut Document) {
    let Some(recording) = &mut document.recording else { return };
    let response = as_button(ui.interact(rect, Id::unique("scene"), Sense::click_and_drag()), "3D scene");
    steer(ui, &response, &mut recording.director);

    let history = &recording.moment.history;
    let bot = history.frame().zip(recording.bot).and_then(|(frame, id)| frame.bot(id));
    let camera = recording.director.camera(&recording.scene, history, bot, rect.aspect_ratio());
    let mut view = recording.view(camera, recording.moment.seconds);
    view.scoreboard = true;
    recording.scene.paint(ui.painter(), rect, history, &view);

    let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) else { return };
    let projector = Projector::new(&camera, rect);
    match (recording.scene.pick_bot(&projector, history, pointer), response.double_clicked()) {
        (Some(bot), false) => recording.select(Some(bot)),
        (Some(_), true) => recording.director.frame_bot(),
        (None, true) => recording
            .scene
            .pick_point(&projector, pointer)
            .into_iter()
            .for_each(|point| recording.director.look_at(point)),
        (None, false) => {}
    }
}

fn steer(ui: &Ui, response: &Response, director: &mut Director) {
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
            let axis =
                |less, more| f32::from(i8::from(input.key_down(more)) - i8::from(input.key_down(less)));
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
