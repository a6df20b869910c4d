//! The settings of the clip as a whole, and of its file.

use botscope_edit::{ByteSize, Format, Output, Resolution};
use egui::{DragValue, Ui};

use super::form::{WIDTH, form, optional, row, transition};
use crate::look::widgets::{choice, optional_text_field, text_field};
use crate::state::document::Document;

pub fn show(ui: &mut Ui, document: &mut Document) {
    let list = &mut document.edits.now.list;
    form(ui, "whole", |ui| {
        row(ui, "Between", |ui| {
            let mut usual = Some(list.transition);
            transition(ui, "Transition between ranges", &mut usual, None);
            list.transition = usual.unwrap_or_default();
        });
        row(ui, "Fade", |ui| {
            let field = DragValue::new(&mut list.fade).range(0.0..=60.0).speed(0.02).suffix(" s");
            ui.add(field).accessible_name("Fade from and to black");
        });
        row(ui, "End card", |ui| {
            optional_text_field(ui, &mut list.closing_title, "Closing title", "A card after it")
        });
        row(ui, "Each card", |ui| {
            let field = DragValue::new(&mut list.title_seconds).range(0.1..=60.0).speed(0.02).suffix(" s");
            ui.add(field).accessible_name("Seconds of a card");
        });
        file(ui, &mut list.output);
        row(ui, "Folder", |ui| drop(text_field(ui, &mut document.export_folder, "Export folder", "")));
    });
    ui.checkbox(&mut list.output.separate, "A file for each range");
    if document.recording.is_some() {
        ui.checkbox(&mut list.play_only, "Leave out menus and loading");
    }
}

fn file(ui: &mut Ui, output: &mut Output) {
    row(ui, "Format", |ui| {
        let formats = [(None, "MP4"), (Some(Format::Gif), "GIF"), (Some(Format::Png), "PNG")];
        choice(
            ui,
            "File format",
            WIDTH,
            &mut output.format,
            formats.map(|(format, name)| (format, name.to_owned())).to_vec(),
            "MP4",
        );
    });
    let sizes = [(640, 360), (1280, 720), (1920, 1080)].map(|(width, height)| Resolution { width, height });
    row(ui, "Size", |ui| optional(ui, "Picture size", &mut output.size, &sizes, "As the video"));
    row(ui, "Rate", |ui| {
        optional(ui, "Picture rate", &mut output.rate, &[15.0, 24.0, 30.0, 60.0], "As the video")
    });
    let limits = [2, 10, 25, 100].map(|megabytes| ByteSize(megabytes * 1_000_000));
    row(ui, "At most", |ui| optional(ui, "Largest file", &mut output.max_size, &limits, "Any size"));
}
