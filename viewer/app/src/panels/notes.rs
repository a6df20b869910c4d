//! The user's own notes, each tied to a moment.

use egui::{ScrollArea, Ui};

use crate::look::icons::Icon;
use crate::look::widgets::{hint, icon_button, on_the_right, text_field, time_link};
use crate::state::command::Command;
use crate::state::document::Document;
use crate::state::layout::Layout;

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    if ui.button("Add a note here").on_hover_text("M").clicked() {
        Command::Note.run(document, layout);
    }
    if document.edits.now.notes.is_empty() {
        return hint(ui, "Notes show on the timeline, and are saved as you type.");
    }
    let mut removed = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, note) in document.edits.now.notes.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                if time_link(ui, note.seconds) {
                    document.playback.stop_at(note.seconds);
                }
                on_the_right(ui, |ui| {
                    if icon_button(ui, Icon::Close, &format!("Remove note {}", index + 1), false).clicked() {
                        removed = Some(index);
                    }
                    let field =
                        text_field(ui, &mut note.text, &format!("Note {}", index + 1), "What happens here?");
                    if document.fresh_note.take_if(|fresh| *fresh == index).is_some() {
                        field.request_focus();
                    }
                });
            });
        }
    });
    if let Some(index) = removed {
        document.edits.now.notes.remove(index);
    }
}
