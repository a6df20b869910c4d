//! The file, and saving and undoing.

use botscope_ui::theme::{FAINT, INCIDENT, STRONG};
use botscope_ui::widgets::on_the_right;
use egui::{Button, Label, RichText, Ui};

use super::fields::command_button;
use crate::state::{State, command::Command};

pub fn show(ui: &mut Ui, state: &mut State) {
    ui.horizontal(|ui| {
        for (name, command) in [("Save", Command::Save), ("Undo", Command::Undo), ("Redo", Command::Redo)] {
            command_button(ui, Button::new(name), command, state);
        }
        ui.separator();
        let file = state.document.file();
        let name = file.path().file_name().unwrap_or_default().to_string_lossy();
        let name = Label::new(RichText::new(name).color(STRONG)).truncate();
        ui.add(name).on_hover_text(file.path().display().to_string());
        ui.label(match (file.is_on_disk(), state.document.is_changed()) {
            (false, _) => RichText::new("New, and not saved yet").color(INCIDENT),
            (true, true) => RichText::new("Unsaved changes").color(INCIDENT),
            (true, false) => RichText::new("Saved").color(FAINT),
        });
        on_the_right(ui, |ui| command_button(ui, Button::new("Keys"), Command::Help, state));
    });
}
