//! The clip as it would be exported.

use botscope_diagnose::clock;
use egui::{Id, Rect, RichText, Sense, Slider, Ui};

use super::{surfaces::paint_picture, toolbar};
use crate::look::theme::{FAINT, STRONG};
use crate::look::widgets::{as_button, on_the_right};
use crate::state::document::Document;
use crate::state::playback::Direction;

pub fn show(ui: &mut Ui, rect: Rect, document: &mut Document) {
    let Some(preview) = &mut document.preview else { return };
    let (bar, screen) = rect.split_top_bottom_at_y(rect.top() + toolbar::HEIGHT);
    let picture = preview.picture.as_ref().filter(|_| preview.problem.is_none());
    let why_not = preview.problem.as_deref().unwrap_or("Preparing the preview…");
    if let Some(shown) = paint_picture(ui.painter(), screen, picture, why_not) {
        let response =
            as_button(ui.interact(shown, Id::unique("preview"), Sense::click()), "Preview picture");
        if response.clicked() {
            preview.playback.toggle(Direction::Forwards);
        }
    }

    let ui = &mut super::surfaces::bar(ui, bar);
    let playback = &mut preview.playback;
    ui.label(RichText::new("Preview").color(STRONG));
    let is_closed = on_the_right(ui, |ui| {
        let is_closed = ui.button("Close preview").clicked();
        ui.label(
            RichText::new(format!("{} of {}", clock(playback.cursor), clock(playback.end)))
                .monospace()
                .color(FAINT),
        );
        ui.spacing_mut().slider_width = ui.available_width() - 8.0;
        let slider =
            Slider::new(&mut playback.cursor, 0.0..=playback.end).show_value(false).trailing_fill(true);
        ui.add(slider).accessible_name("Preview position");
        is_closed
    });
    if is_closed {
        document.preview = None;
    }
}
