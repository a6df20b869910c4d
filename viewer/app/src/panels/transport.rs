//! The buttons over the timeline: playing, stepping, jumping and marking.

use egui::{RichText, Ui};

use super::legend;
use crate::look::icons::Icon;
use crate::look::theme::{FAINT, STRONG};
use crate::look::widgets::{choice, icon_button, on_the_right};
use crate::state::command::Command;
use crate::state::document::Document;
use crate::state::layout::Layout;
use crate::state::playback::Direction::{Backwards, Forwards};
use crate::state::playback::SPEEDS;

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let mut command = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut button = |ui: &mut Ui, icon, name, is_on, does| {
            if icon_button(ui, icon, name, is_on).clicked() {
                command = Some(does);
            }
        };
        button(ui, Icon::Step(Backwards), "Previous frame", false, Command::Step(Backwards));
        for (direction, name) in [(Backwards, "Play backwards"), (Forwards, "Play")] {
            let playback = document.active_playback();
            let is_on = playback.playing == Some(direction);
            let (icon, name) = if is_on { (Icon::Pause, "Pause") } else { (Icon::Play(direction), name) };
            if icon_button(ui, icon, name, is_on).clicked() {
                playback.toggle(direction);
            }
        }
        button(ui, Icon::Step(Forwards), "Next frame", false, Command::Step(Forwards));
        button(ui, Icon::Loop, "Loop", document.playback.looped.is_some(), Command::Loop);
        let speeds = SPEEDS.map(|speed| (speed, format!("{speed}×"))).to_vec();
        choice(ui, "Speed", 62.0, &mut document.active_playback().speed, speeds, "");
        if document.has_sound() {
            mute(ui, document, layout);
        }
        if document.recording.is_some() {
            ui.separator();
            button(ui, Icon::Incident(Backwards), "Previous incident", false, Command::ToIncident(Backwards));
            button(ui, Icon::Incident(Forwards), "Next incident", false, Command::ToIncident(Forwards));
            button(ui, Icon::Decision(Backwards), "Previous decision", false, Command::ToDecision(Backwards));
            button(ui, Icon::Decision(Forwards), "Next decision", false, Command::ToDecision(Forwards));
        }
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.separator();
        for (name, key, does) in [
            ("In", "Start a range here (I)", Command::MarkIn),
            ("Out", "End the range here (O)", Command::MarkOut),
        ] {
            if ui.button(name).on_hover_text(key).clicked() {
                command = Some(does);
            }
        }
        ui.separator();
        position(ui, document);
        on_the_right(ui, |ui| {
            if ui.button("Fit").on_hover_text("Show the whole recording (0)").clicked() {
                command = Some(Command::ZoomToAll);
            }
            document
                .recording
                .iter()
                .for_each(|recording| legend::show(ui, &recording.scanned.activities.seen));
        });
    });
    if let Some(command) = command {
        command.run(document, layout);
    }
}

fn mute(ui: &mut Ui, document: &Document, layout: &mut Layout) {
    let problem = document.player.problem();
    let icon = Icon::Speaker { is_heard: !layout.is_muted && problem.is_none() };
    let button = icon_button(ui, icon, "Mute", layout.is_muted);
    layout.is_muted ^= button.clicked();
    if let Some(problem) = problem {
        button.on_hover_text(format!("Nothing can be heard: {problem}"));
    }
}

fn position(ui: &mut Ui, document: &mut Document) {
    let millis = (document.playback.cursor * 1000.0).round() as u64;
    let time = format!("{}:{:02}.{:03}", millis / 60_000, millis / 1000 % 60, millis % 1000);
    ui.label(RichText::new(time).monospace().size(13.0).color(STRONG));
    let Some(recording) = &document.recording else { return };
    if let Some(frame) = recording.at_cursor.history.frame() {
        ui.label(RichText::new(format!("frame {}", frame.number)).monospace().color(FAINT));
    }
    if recording.has_grown && !recording.reader.is_complete() {
        let live = ui.selectable_label(document.playback.is_live, "Live");
        if live.on_hover_text("Keep up with the game").clicked() {
            document.playback.go_live();
        }
    }
}
