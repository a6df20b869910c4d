//! What came of the path that is being tried.

use botscope_ui::theme::{PROBLEM, STRONG, TEXT};
use botscope_ui::widgets::{hint, on_the_right};
use egui::{RichText, Ui};

use crate::state::{State, tool::Tool, trip::Trip};

/// It stays while other tools are used, because the path is found again after each edit.
pub fn show(ui: &mut Ui, state: &mut State) {
    if state.tool != Tool::Path && state.trip.start.is_none() {
        return;
    }
    ui.horizontal(|ui| {
        ui.label(RichText::new("Path").heading().color(STRONG));
        if state.trip.start.is_some() && on_the_right(ui, |ui| ui.button("Clear")).clicked() {
            state.trip = Trip::default();
        }
    });
    match (state.outcome(), state.trip.start) {
        (Some(outcome), _) => {
            ui.label(RichText::new(outcome.verdict()).color(if outcome.is_good() { TEXT } else { PROBLEM }));
        }
        _ if state.trip.goal.is_some() => hint(ui, "Looking for a path…"),
        (None, Some(_)) => hint(ui, "Now click the goal."),
        (None, None) => hint(ui, "Click the start."),
    }
    ui.separator();
}
