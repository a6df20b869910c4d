//! The lane of a video's sound.

use egui::{Id, Mesh, Rect, Sense, Ui, pos2, vec2};

use super::{axis::Axis, scrub::scrub};
use crate::look::theme::FAINT;
use crate::look::widgets::as_button;
use crate::state::document::Document;

pub const HEIGHT: f32 = 24.0;

pub fn show(ui: &mut Ui, axis: &Axis, row: Rect, document: &mut Document) {
    let origin = document.origin();
    let video = &mut document.video;
    let (Some(sound), Some(alignment)) = (&video.sound, video.sound_alignment()) else { return };
    let in_file = |x: f32| alignment.file_time(origin + axis.seconds_at(x));
    video.waveform.update(sound, &(in_file(row.left())..in_file(row.right())));

    let mut mesh = Mesh::default();
    for x in (row.left() as i32..row.right() as i32).map(|x| x as f32) {
        let Some(peak) = video.waveform.peak(&(in_file(x)..in_file(x + 1.0))) else { continue };
        let size = vec2(1.0, (peak * (row.height() - 2.0)).max(1.0));
        mesh.add_colored_rect(Rect::from_center_size(pos2(x + 0.5, row.center().y), size), FAINT);
    }
    ui.painter_at(row).add(mesh);
    let response = ui.interact(row, Id::unique("waveform"), Sense::click_and_drag());
    scrub(&as_button(response, "Sound lane"), axis, document);
}
