//! The open incident: its evidence, its bug report, and the others of its problem.

use botscope_diagnose::{Incident, Problem, clock, count, duration};
use botscope_render::keep_places_whole;
use botscope_render::palette::ORANGE;
use egui::text::LayoutJob;
use egui::{Button, RichText, ScrollArea, TextFormat, Ui, vec2};

use super::wish::Wish;
use crate::look::theme::{BODY, STRONG, TEXT};
use crate::look::widgets::{as_button, heading, place_link, primary_button, reveal_when_opened, timed_line};
use crate::state::recording::RecordingState;

/// More of a problem's incidents than fit in this are scrolled to.
const MEMBERS_HEIGHT: f32 = 110.0;

pub fn show(ui: &mut Ui, recording: &RecordingState, problem: &Problem, incident: &Incident) -> Option<Wish> {
    let mut wish = None;
    ui.label(RichText::new(keep_places_whole(&incident.summary)).color(STRONG));
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        let tip = "A clip, a report.md for the ticket and the slice of trace";
        if ui.add(primary_button("Export bug report")).on_hover_text(tip).clicked() {
            wish = Some(Wish::Export(incident.clone()));
        }
        if ui.add(Button::new("Add to clip").min_size(vec2(0.0, 25.0))).clicked() {
            wish = Some(Wish::Keep(incident.clone()));
        }
    });
    if problem.incidents.len() > 1 {
        heading(
            ui,
            &format!("{} of {}", count(problem.incidents.len(), "incident"), count(problem.bot_count, "bot")),
        );
        wish = members(ui, recording, problem, incident).or(wish);
    }
    if let Some((_, root)) = incident.root.as_ref().and_then(|id| recording.problems.incident(id)) {
        heading(ui, "Follows from");
        if ui.link(format!("{}, {}", recording.name_in(root), root.cause)).clicked() {
            wish = Some(Wish::Open(root.clone()));
        }
    }
    heading(ui, "Where");
    ui.horizontal_wrapped(|ui| {
        incident.region.iter().for_each(|region| _ = ui.label(region));
        place_link(ui, &recording.coordinates_of(incident.bot_id), incident.position);
    });
    heading(ui, "Evidence");
    for evidence in &incident.evidence {
        if timed_line(ui, evidence.seconds, evidence.frame, &evidence.text) {
            wish = Some(Wish::Seek(evidence.seconds));
        }
    }
    for (title, text) in [
        ("Suggestion", &incident.suggestion),
        ("What it was doing", &incident.trying),
        ("How it ended", &incident.ending),
    ] {
        if !text.is_empty() {
            heading(ui, title);
            ui.label(with_code(text));
        }
    }
    wish
}

fn members(ui: &mut Ui, recording: &RecordingState, problem: &Problem, open: &Incident) -> Option<Wish> {
    let mut wish = None;
    let list = ScrollArea::vertical().id_salt("members").max_height(MEMBERS_HEIGHT);
    list.min_scrolled_height(MEMBERS_HEIGHT).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (number, incident) in problem.incidents.iter().filter_map(|id| recording.problems.incident(id)) {
            let (is_open, name) = (incident.id == open.id, recording.name_in(incident));
            let row = Button::selectable(is_open, format!("{}   {name}", clock(incident.start_seconds)));
            let row = row.right_text(duration(incident.seconds_lost.into())).truncate();
            let response = ui.add(row.min_size(vec2(ui.available_width(), 0.0)));
            reveal_when_opened(ui, &response, is_open, None);
            if as_button(response, &format!("Open incident {number}: {name}"))
                .on_hover_text(&incident.summary)
                .clicked()
            {
                wish = Some(Wish::Open(incident.clone()));
            }
        }
    });
    wish
}

/// What stands between backticks is a name from the trace, and is set off.
fn with_code(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (part, colour) in keep_places_whole(text).split('`').zip([TEXT, ORANGE].into_iter().cycle()) {
        job.append(part, 0.0, TextFormat::simple(BODY, colour));
    }
    job
}
