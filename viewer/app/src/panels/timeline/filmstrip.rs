//! A bare video's lane, which is a row of its pictures.

use egui::{Color32, Id, Rect, Sense, Ui, pos2, vec2};

use super::{axis::Axis, scrub::scrub};
use crate::look::widgets::as_button;
use crate::state::document::Document;

pub fn show(ui: &mut Ui, axis: &Axis, row: Rect, document: &mut Document) {
    let Some(filmstrip) = &mut document.filmstrip else { return };
    let (painter, height) = (ui.painter_at(row), row.height() - 4.0);
    let width = height * filmstrip.aspect;
    // A stretch is up to twice this long, and its picture is cropped to fill it.
    let shortest = f64::from(width) * 0.7 * axis.seconds_a_point();
    for (seconds, picture) in filmstrip.over(ui.ctx(), &axis.seconds, shortest) {
        let Some(picture) = picture else { continue };
        let across = axis.x_of(seconds.start)..=axis.x_of(seconds.end) - 1.0;
        let cell = Rect::from_x_y_ranges(across, row.y_range().shrink(2.0));
        let cell = cell.with_max_x(cell.right().min(cell.left() + width * 1.5));
        let share = cell.size() / vec2(width, height);
        let kept = Rect::from_center_size(pos2(0.5, 0.5), share / share.max_elem());
        painter.image(picture.id(), cell, kept, Color32::WHITE);
    }
    let response = ui.interact(row, Id::unique("filmstrip"), Sense::click_and_drag());
    scrub(&as_button(response, "Video lane"), axis, document);
}
