//! The other run: its incidents, and where it parts ways with the open one.

use botscope_diagnose::clock;
use botscope_render::keep_places_whole;
use egui::{Id, Rect, Sense, Ui, pos2, vec2};

use super::{axis::Axis, markers, scrub::scrub};
use crate::look::theme::STRONG;
use crate::look::widgets::as_button;
use crate::state::document::Document;

pub fn show(ui: &mut Ui, axis: &Axis, rect: Rect, document: &mut Document) {
    let Some(other) = &document.other else { return };
    let painter = ui.painter_at(rect);
    let response =
        as_button(ui.interact(rect, Id::unique("other lane"), Sense::click_and_drag()), "Other run");
    let pointer = response.hover_pos().or(response.interact_pointer_pos());
    let is_pointed =
        |shape: Rect| pointer.is_some_and(|pointer| shape.expand2(vec2(6.0, 0.0)).contains(pointer));
    let (mut words, mut pointed) = (None, None);
    for incident in &other.incidents {
        let seconds = incident.start_seconds - other.lag..incident.end_seconds - other.lag;
        let Some(band) = axis.rect(&seconds, rect) else { continue };
        markers::incident(&painter, band, false);
        if is_pointed(band) {
            words = Some(format!("{}: {}", incident.cause, keep_places_whole(&incident.summary)));
            pointed = is_pointed(band.with_max_x(band.left())).then(|| incident.clone());
        }
    }
    if let Some(parting) = other.diff.as_ref().and_then(|diff| diff.diverges.as_ref()) {
        let seconds = other.on_timeline(parting.first.seconds);
        let at = pos2(axis.x_of(seconds), rect.center().y);
        markers::diamond(&painter, at, STRONG);
        if is_pointed(Rect::from_center_size(at, vec2(0.0, rect.height()))) {
            words = Some(format!(
                "{}  The runs part ways, in {}'s {}",
                clock(seconds),
                parting.first.bot,
                parting.first.field
            ));
        }
    }
    scrub(&response, axis, document);
    if let Some(incident) = pointed.filter(|_| response.clicked()) {
        document.open_change(&incident, false);
    }
    if let Some(words) = words {
        response.on_hover_text_at_pointer(words);
    }
}
