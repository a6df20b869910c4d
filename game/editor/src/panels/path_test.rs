//! What came of the path that is being tried.

use botscope_ui::theme::{PROBLEM, STRONG, TEXT};
use botscope_ui::widgets::{hint, on_the_right};
use egui::{RichText, Ui};

use crate::state::{State, path_test::PathTest, tool::Tool};

/// It stays while other tools are used, because the path is found again after each edit.
pub fn show(ui: &mut Ui, state: &mut State) {
    if state.tool != Tool::Path && state.path_test.start.is_none() {
        return;
    }
    ui.horizontal(|ui| {
        ui.label(RichText::new("Path").heading().color(STRONG));
        if state.path_test.start.is_some() && on_the_right(ui, |ui| ui.button("Clear")).clicked() {
            state.path_test = PathTest::default();
        }
    });
    match (state.outcome(), state.path_test.start) {
        (Some(outcome), _) => {
            ui.label(RichText::new(outcome.verdict()).color(if outcome.is_good() { TEXT } else { PROBLEM }));
        }
        _ if state.path_test.goal.is_some() => hint(ui, "Looking for a path…"),
        (None, Some(_)) => hint(ui, "Now click the goal."),
        (None, None) => hint(ui, "Click the start."),
    }
    ui.separator();
}
