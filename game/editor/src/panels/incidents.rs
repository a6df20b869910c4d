//! Who got stuck where, and the button that plays the match again.

use botscope_diagnose::{Incident, clock};
use botscope_sim::{Ai, Setup};
use botscope_ui::theme::{FAINT, INCIDENT, PROBLEM, STRONG};
use botscope_ui::widgets::{choice, clickable_card, hint, on_the_right, primary_button};
use egui::{DragValue, Label, ProgressBar, RichText, ScrollArea, Ui};

use super::fields::command_button;
use crate::state::playtest::Findings;
use crate::state::{State, command::Command};
use crate::words::counted;

pub fn show(ui: &mut Ui, state: &mut State) {
    setup(ui, &mut state.playtest.setup);
    if let Some(done) = state.playtest.progress() {
        ui.horizontal(|ui| {
            if ui.button("Stop").clicked() {
                state.playtest.stop();
            }
            ui.add(ProgressBar::new(done).text("Looking for stuck bots…"));
        });
    } else {
        let is_again =
            state.playtest.findings.as_ref().and_then(Findings::setup) == Some(state.playtest.setup);
        let button = primary_button(if is_again { "Play the same match again" } else { "Play a match" });
        ui.vertical_centered_justified(|ui| command_button(ui, button, Command::Play, state));
    }
    if let Some(failure) = &state.playtest.failure {
        ui.label(RichText::new(failure).color(PROBLEM));
    }
    let Some(findings) = &state.playtest.findings else {
        let how = "Play a match on the level as it is now, or drop a recording's folder here, to see where bots get stuck.";
        return hint(ui, how);
    };
    ui.add_space(2.0);
    ui.label(RichText::new(verdict(findings)).color(STRONG));
    if let Some(first) = findings.warnings.first() {
        ui.label(RichText::new(first).color(PROBLEM)).on_hover_text(findings.warnings.join("\n"));
    }
    if let Some(caveat) = caveat(findings, state) {
        hint(ui, &caveat);
    }
    let (shown, mut clicked) = (state.playtest.shown.as_ref().map(|(index, _)| *index), None);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, incident) in findings.incidents.iter().enumerate() {
            if card(ui, index + 1, incident, shown == Some(index)) {
                clicked = Some(index);
            }
        }
    });
    match clicked {
        Some(_) if clicked == shown => state.playtest.shown = None,
        Some(index) => state.show_incident(index),
        None => {}
    }
}

fn setup(ui: &mut Ui, setup: &mut Setup) {
    ui.horizontal(|ui| {
        let ais = || Ai::ALL.map(|ai| (ai, ai.to_string())).to_vec();
        choice(ui, "Red AI", 76.0, &mut setup.red, ais(), "");
        choice(ui, "Blue AI", 76.0, &mut setup.blue, ais(), "");
        // A field holds an `f64`, which would round a large seed that nobody touched.
        let mut seed = setup.seed;
        let field = ui.add_sized(ui.available_size(), DragValue::new(&mut seed).speed(0.1).prefix("seed "));
        if field.accessible_name("Seed").changed() {
            setup.seed = seed;
        }
    });
    if let Some(fault) = setup.fault {
        let mut is_planted = true;
        ui.checkbox(&mut is_planted, format!("Plant the fault {fault}"));
        setup.fault = is_planted.then_some(fault);
    }
}

fn verdict(Findings { incidents, played, before, .. }: &Findings) -> String {
    let found = match incidents.len() {
        0 => "no bot got stuck".to_owned(),
        count => counted(count, "incident"),
    };
    match (played, before) {
        (Some((_, setup)), Some(before)) => format!("Seed {} again: {found} ({before} before)", setup.seed),
        (Some((_, setup)), None) => format!("Seed {}: {found}", setup.seed),
        (None, _) => format!("In the recording: {found}"),
    }
}

/// Why the incidents may not be about the level that is shown.
fn caveat(findings: &Findings, state: &State) -> Option<String> {
    let (source, recorded_on) = (state.document.source(), findings.reader.header().level.as_deref());
    match &findings.played {
        Some((played, _)) => (played != source).then(|| "The level has changed since.".into()),
        None if recorded_on != Some(&source.name) => {
            Some(format!("It was recorded on another level: {}.", recorded_on.unwrap_or("one with no name")))
        }
        None => findings
            .setup()
            .is_none()
            .then(|| "Only a match between Botscope's bots can be played again.".into()),
    }
}

/// Returns whether it was clicked.
fn card(ui: &mut Ui, number: usize, incident: &Incident, is_open: bool) -> bool {
    let name = format!("Incident {number}: {} {}", incident.bot, incident.cause);
    let card = clickable_card(ui, &name, is_open, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(&incident.cause).color(INCIDENT));
            on_the_right(ui, |ui| {
                let who = format!("{} at {}", incident.bot, clock(incident.start_seconds));
                ui.add(Label::new(RichText::new(who).color(FAINT)).truncate());
            });
        });
        if is_open {
            ui.label(&incident.summary);
            hint(ui, &incident.trying);
            hint(ui, &incident.suggestion);
        } else {
            ui.add(Label::new(&incident.summary).truncate().show_tooltip_when_elided(false));
        }
    });
    card.clicked()
}
