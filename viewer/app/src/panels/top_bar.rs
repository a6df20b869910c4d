//! What is open, and which parts of the window are shown.

use egui::{Label, RichText, Ui};

use crate::look::icons::Icon;
use crate::look::theme::{FAINT, STRONG};
use crate::look::widgets::{icon_button, on_the_left, on_the_right};
use crate::state::document::Document;
use crate::state::layout::{Layout, Stage};
use crate::state::playback::Direction;

/// What lies over the open recording.
#[derive(Default)]
pub struct Sheets {
    pub browser: bool,
    pub help: bool,
}

pub fn show(ui: &mut Ui, document: Option<&Document>, layout: &mut Layout, sheets: &mut Sheets) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Botscope").size(15.0).color(STRONG));
        ui.add_space(6.0);
        if document.is_some() {
            ui.toggle_value(&mut sheets.browser, "Open…").on_hover_text("Ctrl+O");
        }
        on_the_right(ui, |ui| {
            sheets.help |= ui.button("Keys").on_hover_text("F1").clicked();
            let Some(document) = document.filter(|_| !sheets.browser) else { return };
            if document.recording.is_some() {
                let icon = Icon::Sidebar(Direction::Forwards);
                layout.shows_inspector ^=
                    icon_button(ui, icon, "Show or hide the inspector", false).clicked();
            }
            let icon = Icon::Sidebar(Direction::Backwards);
            layout.shows_sidebar ^= icon_button(ui, icon, "Show or hide the sidebar", false).clicked();
            if document.recording.is_some() && document.video.has_video {
                ui.separator();
                for (stage, name) in [(Stage::Video, "Video"), (Stage::Both, "Both"), (Stage::Scene, "Scene")]
                {
                    ui.selectable_value(&mut layout.stage, stage, name);
                }
            }
            on_the_left(ui, |ui| title(ui, document));
        });
    });
}

fn title(ui: &mut Ui, document: &Document) {
    ui.add(Label::new(RichText::new(document.location.short_name()).color(STRONG)).truncate())
        .on_hover_text(document.location.to_string());
    let Some(recording) = &document.recording else { return };
    let header = recording.reader.header();
    let facts = [
        header.game.as_deref().map(str::to_owned),
        header.level.as_deref().map(str::to_owned),
        header.build.as_ref().map(|build| format!("build {build}")),
        header.seed.map(|seed| format!("seed {seed}")),
        (!recording.reader.is_complete())
            .then(|| if recording.has_grown { "live" } else { "unfinished" }.to_owned()),
    ];
    ui.add(
        Label::new(RichText::new(Vec::from_iter(facts.into_iter().flatten()).join("  ·  ")).color(FAINT))
            .truncate(),
    );
}
