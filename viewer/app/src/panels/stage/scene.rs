//! The level and its bots in 3D, and the gestures that move the camera.

use botscope_render::Projector;
use botscope_ui::steer;
use egui::{Id, Rect, Sense, Ui};

use crate::look::widgets::as_button;
use crate::state::document::Document;

pub fn show(ui: &mut Ui, rect: Rect, document: &mut Document) {
    let Some(recording) = &mut document.recording else { return };
    let response = as_button(ui.interact(rect, Id::unique("scene"), Sense::click_and_drag()), "3D scene");
    steer(ui, &response, &mut recording.director);

    recording.director.staged = recording.shot().and_then(|shot| shot.camera_at(recording.at_cursor.seconds));
    let history = &recording.at_cursor.history;
    let bot = history.frame().zip(recording.bot).and_then(|(frame, id)| frame.bot(id));
    let camera = recording.director.camera(&recording.scene, history, bot, rect.aspect_ratio());
    let mut view = recording.view(camera, recording.at_cursor.seconds);
    view.scoreboard = true;
    if let Some((other, frame)) = document.other.as_ref().zip(history.frame()) {
        view.ghosts = other.ghosts(frame, recording.bot);
    }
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
