//! The clip's music and its source's sound tracks. They stay in sight, under the settings that scroll.

use botscope_edit::{Music, Tracks};
use egui::Ui;

use super::form::{form, optional, row};
use crate::load::soundtrack::Soundtrack;
use crate::look::widgets::{choice, optional_text_field};
use crate::state::document::Document;

pub fn show(ui: &mut Ui, document: &mut Document) {
    let tracks = document.video.sound.as_ref().map_or(0, Soundtrack::tracks);
    let list = &mut document.edits.now.list;
    form(ui, "sound", |ui| {
        if tracks > 1 || list.output.tracks != Tracks::Keep {
            let all = [(Tracks::Keep, "Keep apart".to_owned()), (Tracks::Mix, "Mix into one".to_owned())];
            let each =
                (1..=tracks).map(|number| (Tracks::Pick(vec![number]), format!("Only track {number}")));
            let (options, other) = (all.into_iter().chain(each).collect(), list.output.tracks.to_string());
            row(ui, "Tracks", |ui| {
                choice(ui, "Sound tracks", 120.0, &mut list.output.tracks, options, &other)
            });
        }
        row(ui, "Music", |ui| {
            let (mut file, volume) =
                list.music.take().map_or((None, None), |music| (Some(music.file), music.volume));
            optional_text_field(ui, &mut file, "Music file", "A path, or drop a file");
            list.music = file.map(|file| Music { file, volume });
        });
        if let Some(Music { volume, .. }) = &mut list.music {
            row(ui, "Volume", |ui| optional(ui, "Music volume", volume, &[0.1, 0.3, 0.5, 1.0], "To suit"));
        }
    });
}
