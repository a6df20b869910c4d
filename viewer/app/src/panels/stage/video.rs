//! The video's picture for the cursor, with the overlays projected on it.

use botscope_render::palette::PLATE;
use botscope_render::{Camera, Projector, View};
use egui::{Id, Rect, Sense, Ui, vec2};

use super::surfaces::{foot, paint_picture};
use crate::look::theme::{SMALL, TEXT};
use crate::look::widgets::{as_button, elided};
use crate::state::document::Document;
use crate::state::video_sync::VideoSync;

pub fn show(ui: &mut Ui, mut rect: Rect, document: &mut Document, labels: bool) {
    let (origin, video) = (document.origin(), &mut document.video);
    if let Some((sync, recording)) = video.sync.as_mut().zip(document.recording.as_ref()) {
        let (shown, frame) =
            (video.picture.as_ref().map(|_| video.time), origin + recording.at_cursor.seconds);
        rect = foot(ui, rect, |ui| line_up(ui, sync, shown, frame, 1.0 / document.rate));
    }
    let why_not = if video.is_busy() { "" } else { "No video at this time" };
    let picture = paint_picture(ui.painter(), rect, video.picture.as_ref(), why_not);
    let response = as_button(ui.interact(rect, Id::unique("video"), Sense::click()), "Video picture");
    let Some(recording) = &mut document.recording else { return };

    if let Some((picture, camera)) =
        picture.zip(video.history.frame().and_then(|frame| Camera::recorded(frame)))
    {
        let view = View { over_video: true, labels, ..recording.view(camera, video.time - origin) };
        recording.scene.paint(ui.painter(), picture, &video.history, &view);
        let pointer = response.interact_pointer_pos().filter(|_| response.clicked());
        let projector = Projector::new(&camera, picture);
        if let Some(bot) =
            pointer.and_then(|pointer| recording.scene.pick_bot(&projector, &video.history, pointer))
        {
            recording.select(Some(bot));
        }
    }
    let lacks_camera = video.history.frame().is_some_and(|frame| frame.camera.get().is_none());
    if let Some(picture) = picture.filter(|_| lacks_camera && response.hovered()) {
        let words = "Overlays need the game's camera, which this trace does not record";
        let foot = picture.with_min_y(picture.bottom() - 22.0);
        ui.painter().rect_filled(foot, 0.0, PLATE);
        elided(ui.painter(), foot.shrink2(vec2(8.0, 0.0)), words, SMALL, TEXT);
    }
}

/// The times of the picture on show and of the cursor's frame are on the recording's clock.
fn line_up(ui: &mut Ui, sync: &mut VideoSync, picture: Option<f64>, frame: f64, frame_seconds: f64) {
    if sync.held_time().is_some() {
        ui.label("Move the cursor to the frame that this picture shows.");
        if ui.button("They match").clicked() {
            sync.match_to(frame);
        }
        if ui.button("Let go").clicked() {
            sync.hold(None);
        }
        return;
    }
    ui.label("Line up");
    for (name, seconds) in
        [("-1 s", -1.0), ("-1 frame", -frame_seconds), ("+1 frame", frame_seconds), ("+1 s", 1.0)]
    {
        if ui.button(name).on_hover_text("Move the video earlier or later").clicked() {
            sync.nudge(seconds);
        }
    }
    let hold = ui.add_enabled(picture.is_some(), egui::Button::new("Hold picture"));
    if hold
        .on_hover_text("Keep this picture, and find its frame. A second match, later on, corrects drift")
        .clicked()
    {
        sync.hold(picture);
    }
}
