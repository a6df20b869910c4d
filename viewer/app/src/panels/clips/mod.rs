//! The edit list: its ranges in the order that they play, their settings, and the export.

mod form;
mod list;
mod part;
mod sound;
mod whole;

use egui::{Button, Frame, Margin, Panel, RichText, ScrollArea, Ui, vec2};

use crate::look::icons::Icon;
use crate::look::theme::{FAINT, PROBLEM};
use crate::look::widgets::{hint, icon_button, on_the_right, primary_button, section};
use crate::state::command::Command;
use crate::state::document::Document;
use crate::state::layout::Layout;
use crate::state::playback::Direction::{Backwards, Forwards};
use crate::state::preview::Preview;

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    ui.horizontal(|ui| tools(ui, document, layout));
    let foot = Panel::bottom("export")
        .resizable(false)
        .frame(Frame::new().inner_margin(Margin { top: 7, ..Margin::ZERO }));
    foot.show(ui, |ui| {
        sound::show(ui, document);
        ui.horizontal(|ui| export(ui, document));
    });
    if has_ranges(document) {
        list::show(ui, document);
    } else {
        hint(
            ui,
            "Press I and O to mark a range, drag in the timeline's Clip lane, or drop LosslessCut's CSV here.",
        );
    }
    ScrollArea::vertical().id_salt("settings").auto_shrink(false).show(ui, |ui| {
        if let Some(index) = document.edits.selected {
            section(ui, "This range", |ui| part::show(ui, document, index));
        }
        section(ui, "The whole clip", |ui| whole::show(ui, document));
    });
}

fn has_ranges(document: &Document) -> bool {
    !document.edits.now.list.parts.is_empty()
}

fn tools(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let split = ui.add_enabled(has_ranges(document), Button::new("Split"));
    if split.on_hover_text("Split the range at the cursor (B)").clicked() {
        Command::Split.run(document, layout);
    }
    let save = ui.add_enabled(has_ranges(document), Button::new("Save CSV"));
    if save.on_hover_text("The ranges, for LosslessCut. To load such a file, drop it on the window").clicked()
    {
        document.export_ranges();
    }
    on_the_right(ui, |ui| {
        for (way, name, can, does) in [
            (Forwards, "Redo", document.edits.can_redo(), Command::Redo),
            (Backwards, "Undo", document.edits.can_undo(), Command::Undo),
        ] {
            if ui.add_enabled_ui(can, |ui| icon_button(ui, Icon::History(way), name, false)).inner.clicked() {
                does.run(document, layout);
            }
        }
    });
}

fn export(ui: &mut Ui, document: &mut Document) {
    if ui.add_enabled(has_ranges(document), primary_button("Export clip")).clicked() {
        document.export_clip();
    }
    let preview = Button::new("Preview").selected(document.preview.is_some()).min_size(vec2(0.0, 25.0));
    if ui.add_enabled(has_ranges(document), preview).clicked() {
        document.playback.playing = None;
        document.preview = document.preview.is_none().then(|| Preview::new(ui.ctx()));
    }
    on_the_right(ui, |ui| match &document.running_time.seconds {
        Ok(seconds) => ui.label(RichText::new(format!("{seconds:.1} s kept")).color(FAINT)),
        Err(problem) => ui.label(RichText::new("Makes no clip").color(PROBLEM)).on_hover_text(problem),
    });
}
