use egui::{PointerButton, Response};

use super::axis::Axis;
use crate::state::document::Document;

/// Puts the cursor under a click or a drag.
pub fn scrub(response: &Response, axis: &Axis, document: &mut Document) {
    let is_down =
        response.is_pointer_button_down_on() && response.ctx.input(|input| input.pointer.primary_down());
    let is_scrubbing = is_down || response.clicked_by(PointerButton::Primary);
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_scrubbing) {
        document.playback.seek(document.snapped(axis.seconds_at(axis.x.clamp(pointer.x))));
        document.preview = None;
    }
}
