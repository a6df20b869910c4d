//! The problems by time lost, each once, or what was checked if there are none.

mod card;
mod details;
mod wish;

use botscope_diagnose::Overview;
use botscope_render::keep_places_whole;
use egui::{ProgressBar, RichText, ScrollArea, Ui};

use self::wish::Wish;
use crate::look::theme::STRONG;
use crate::look::widgets::{choice, heading, hint, timed_line};
use crate::state::document::Document;
use crate::state::layout::{Layout, Tab};
use crate::state::recording::RecordingState;

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let Some(recording) = &mut document.recording else { return };
    let is_done = recording.diagnosed >= 1.0;
    if is_done {
        ui.label(RichText::new(keep_places_whole(&recording.problems.overview().summary)).color(STRONG));
    } else {
        hint(ui, "Looking for stuck bots…");
        ui.add(ProgressBar::new(recording.diagnosed).desired_height(4.0));
    }
    if !recording.incidents.is_empty() {
        filters(ui, recording);
    }
    let list =
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match recording.incidents.is_empty() {
            true if is_done => assurances(ui, recording.problems.overview()),
            true => None,
            false => problems(ui, recording),
        });
    match list.inner {
        Some(Wish::Open(incident)) => document.open_incident(&incident),
        Some(Wish::OpenNearMiss(miss)) => document.open_near_miss(&miss),
        Some(Wish::Seek(seconds)) => document.playback.stop_at(seconds),
        Some(Wish::Export(incident)) => document.export_bug_report(&incident),
        Some(Wish::Keep(incident)) => {
            document.keep_incident(&incident);
            layout.tab = Tab::Clips;
        }
        None => {}
    }
}

fn filters(ui: &mut Ui, recording: &mut RecordingState) {
    let problems = &recording.problems;
    let mut bots = vec![(None, "Every bot".to_owned())];
    bots.extend(problems.firsts().map(|first| (Some(first.bot_id), recording.name_in(first).to_owned())));
    let mut causes = vec![(None, "Every cause".to_owned())];
    causes.extend(problems.causes().iter().map(|cause| (Some(cause.clone()), cause.clone())));

    let mut filter = problems.filter().clone();
    ui.horizontal(|ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        choice(ui, "Filter by bot", width, &mut filter.bot, bots, "");
        choice(ui, "Filter by cause", width, &mut filter.cause, causes, "");
    });
    recording.problems.set_filter(filter);
}

fn problems(ui: &mut Ui, recording: &RecordingState) -> Option<Wish> {
    let mut wish = None;
    for problem in recording.problems.listed() {
        wish = card::show(ui, recording, problem).or(wish);
    }
    if recording.problems.listed().is_empty() {
        hint(ui, "No incident has this bot and this cause.");
    }
    wish
}

/// Why the silence can be trusted.
fn assurances(ui: &mut Ui, overview: &Overview) -> Option<Wish> {
    for assurance in &overview.assurances {
        heading(ui, &assurance.label);
        ui.label(&assurance.text);
    }
    if !overview.nearest_misses.is_empty() {
        heading(ui, "Nearest misses");
    }
    let mut wish = None;
    for miss in &overview.nearest_misses {
        if timed_line(ui, miss.start_seconds, miss.start_frame, &miss.summary) {
            wish = Some(Wish::OpenNearMiss(miss.clone()));
        }
    }
    wish
}
