//! The edit list: its ranges in the order that they play, the clip's settings, and the export.

mod part;
mod whole;

use botscope_edit::{Part, Transition, format_time};
use egui::{Button, DragValue, Grid, Label, Panel, RichText, ScrollArea, Ui};

use crate::look::icons::Icon;
use crate::look::theme::{FAINT, STRONG};
use crate::look::widgets::{
    choice, clickable_card, hint, icon_button, on_the_right, primary_button, section,
};
use crate::state::command::Command;
use crate::state::document::Document;
use crate::state::layout::Layout;
use crate::state::playback::Direction::{Backwards, Forwards};
use crate::state::preview::Preview;

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let mut command = None;
    let has_parts = !document.edits.now.list.parts.is_empty();
    ui.horizontal(|ui| {
        if ui
            .add_enabled(has_parts, Button::new("Split"))
            .on_hover_text("Split the range at the cursor (B)")
            .clicked()
        {
            command = Some(Command::Split);
        }
        on_the_right(ui, |ui| {
            let edits = &document.edits;
            for (way, name, can, does) in [
                (Forwards, "Redo", edits.can_redo(), Command::Redo),
                (Backwards, "Undo", edits.can_undo(), Command::Undo),
            ] {
                if ui
                    .add_enabled_ui(can, |ui| icon_button(ui, Icon::History(way), name, false))
                    .inner
                    .clicked()
                {
                    command = Some(does);
                }
            }
        });
    });
    let foot = Panel::bottom("export")
        .resizable(false)
        .frame(egui::Frame::new().inner_margin(egui::Margin { top: 7, ..Default::default() }));
    foot.show(ui, |ui| {
        ui.horizontal(|ui| {
            if ui.add_enabled(has_parts, primary_button("Export clip")).clicked() {
                command = Some(Command::Export);
            }
            let preview =
                Button::new("Preview").selected(document.preview.is_some()).min_size(egui::vec2(0.0, 25.0));
            if ui.add_enabled(has_parts, preview).clicked() {
                document.playback.playing = None;
                document.preview = document.preview.is_none().then(|| Preview::new(ui.ctx()));
            }
            let kept: f64 = (0..document.edits.now.list.parts.len())
                .filter_map(|index| seconds_of(document, index))
                // An empty `sum` is -0.0, and prints so.
                .fold(0.0, |total, seconds| total + seconds);
            on_the_right(ui, |ui| ui.label(RichText::new(format!("{kept:.1} s kept")).color(FAINT)));
        });
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if !has_parts {
            hint(ui, "Press I and O to mark a range, or drag in the timeline's Clip lane. Mark as many as you like.");
        }
        let mut index = 0;
        while index < document.edits.now.list.parts.len() {
            card(ui, document, index);
            index += 1;
        }
        ui.add_space(4.0);
        section(ui, "The whole clip", |ui| whole::show(ui, document));
    });
    if let Some(command) = command {
        command.run(document, layout);
    }
}

fn seconds_of(document: &Document, index: usize) -> Option<f64> {
    let Part { from, to, speed, .. } = document.edits.now.list.parts.get(index)?;
    Some((to.unwrap_or(document.length()) - from.unwrap_or(0.0)) / speed.unwrap_or(1.0))
}

fn card(ui: &mut Ui, document: &mut Document, index: usize) {
    let (is_open, number) = (document.edits.selected == Some(index), index + 1);
    let response = clickable_card(ui, &format!("Range {number}"), is_open, |ui| {
        let edits = &mut document.edits;
        let Part { name, title, from, to, .. } = &edits.now.list.parts[index];
        let [from, to] =
            [from, to].map(|end| end.map(|seconds| format_time((seconds * 10.0).round() / 10.0)));
        let words = name.clone().or(title.clone()).unwrap_or_else(|| {
            format!("{} to {}", from.unwrap_or("0:00".into()), to.unwrap_or("the end".into()))
        });
        let count = edits.now.list.parts.len();
        ui.horizontal(|ui| {
            ui.label(RichText::new(number.to_string()).color(FAINT));
            on_the_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let mut button = |icon, name: String, can| {
                    ui.add_enabled_ui(can, |ui| icon_button(ui, icon, &name, false)).inner.clicked()
                };
                if button(Icon::Close, format!("Remove range {number}"), true) {
                    edits.remove(index);
                }
                if button(Icon::Down, format!("Play range {number} later"), number < count) {
                    edits.reorder(index, index + 1);
                }
                if button(Icon::Up, format!("Play range {number} earlier"), index > 0) {
                    edits.reorder(index, index - 1);
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(words).color(STRONG)).truncate());
                });
            });
        });
        if is_open && document.edits.selected == Some(index) {
            part::show(ui, document, index);
        }
    });
    if response.clicked() {
        document.edits.selected = (!is_open).then_some(index);
        if let Some(range) = document.edits.selected_range(document.length()) {
            document.playback.stop_at(range.start);
        }
    }
}

/// Two columns: what a setting is called, and its control.
fn form(ui: &mut Ui, name: &str, rows: impl FnOnce(&mut Ui)) {
    Grid::new(name).num_columns(2).min_col_width(62.0).spacing([6.0, 4.0]).show(ui, rows);
}

fn row(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui)) {
    ui.label(RichText::new(name).color(FAINT));
    ui.horizontal(control);
    ui.end_row();
}

/// `None` is offered as `usual`, where there is such a thing.
fn transition(ui: &mut Ui, name: &str, value: &mut Option<Transition>, usual: Option<&str>) {
    let seconds = value.map(Transition::seconds).filter(|seconds| *seconds > 0.0).unwrap_or(0.5);
    let kinds = [
        (Transition::Cut, "Cut"),
        (Transition::Fade(seconds), "Fade"),
        (Transition::Crossfade(seconds), "Cross-fade"),
    ];
    let options =
        usual.map(|usual| (None, usual)).into_iter().chain(kinds.map(|(kind, label)| (Some(kind), label)));
    choice(ui, name, 100.0, value, options.map(|(kind, label)| (kind, label.to_owned())).collect(), "");
    if let Some(Transition::Fade(seconds) | Transition::Crossfade(seconds)) = value {
        ui.add(DragValue::new(seconds).range(0.1..=10.0).speed(0.02).suffix(" s"))
            .accessible_name(format!("{name} length"));
    }
}
