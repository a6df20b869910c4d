//! What the tool does or why an edit was refused, and where the pointer is.

use botscope_trace::Coordinates;
use botscope_ui::theme::{FAINT, PROBLEM};
use botscope_ui::widgets::{on_the_left, on_the_right};
use egui::{Label, RichText, Ui};

use crate::state::State;

pub fn show(ui: &mut Ui, state: &State) {
    ui.horizontal(|ui| {
        on_the_right(ui, |ui| {
            if let Some(at) = state.viewport.pointed_at {
                ui.label(RichText::new(Coordinates::default().place(at.into())).monospace().color(FAINT));
            }
            let words = match &state.document.refusal {
                Some(refusal) => RichText::new(refusal).color(PROBLEM),
                None => RichText::new(state.tool.how()).color(FAINT),
            };
            on_the_left(ui, |ui| ui.add(Label::new(words).truncate()));
        });
    });
}
