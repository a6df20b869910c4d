//! One problem in the list.

use botscope_diagnose::{Incident, Problem, clock, count, duration};
use botscope_render::keep_places_whole;
use egui::text::LayoutJob;
use egui::{Label, Rect, RichText, Ui, vec2};

use super::details;
use super::wish::Wish;
use crate::look::theme::{self, BODY, FAINT, INCIDENT, STRONG, TEXT};
use crate::look::widgets::{clickable_card, on_the_left, on_the_right, reveal_when_opened, swatch};
use crate::state::recording::RecordingState;

/// A closed card, and what stands in for it while it is scrolled away.
const CARD_HEIGHT: f32 = 66.0 + SUMMARY_HEIGHT;
const SUMMARY_HEIGHT: f32 = 32.0;

/// A click opens the incident that shows it best.
pub fn show(ui: &mut Ui, recording: &RecordingState, problem: &Problem) -> Option<Wish> {
    let (number, lead) = recording.problems.incident(&problem.incident)?;
    let open = recording.incident.as_ref().filter(|id| problem.incidents.contains(id));
    let open = open.and_then(|id| recording.problems.incident(id)).map(|(_, incident)| incident);
    let room = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), CARD_HEIGHT));
    if open.is_none() && !ui.is_rect_visible(room) {
        ui.allocate_space(room.size());
        return None;
    }

    let mut wish = None;
    let name = format!("Incident {number}: {} {}", recording.name_in(lead), problem.cause);
    let is_open = open.is_some();
    let response = clickable_card(ui, &name, is_open, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        title(ui, recording, problem, number, lead);
        match open {
            Some(incident) => wish = details::show(ui, recording, problem, incident),
            None => short_summary(ui, lead),
        }
    });
    reveal_when_opened(ui, &response, is_open, Some(egui::Align::Min));
    wish.or_else(|| response.clicked().then(|| Wish::Open(open.unwrap_or(lead).clone())))
}

/// The cause and its cost, over its bots. `number` is that of `lead`, as `botscope why` counts.
fn title(ui: &mut Ui, recording: &RecordingState, problem: &Problem, number: usize, lead: &Incident) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(number.to_string()).color(FAINT))
            .on_hover_text(format!("Incident {}", lead.id));
        ui.label(RichText::new(&problem.cause).color(INCIDENT));
        on_the_right(ui, |ui| ui.label(RichText::new(duration(problem.seconds_lost)).color(TEXT)));
    });
    ui.horizontal(|ui| {
        if let Some(info) = recording.scanned.info(lead.bot_id) {
            swatch(ui, theme::team(recording.reader.header(), info));
        }
        let when = match problem.incidents.len() {
            1 => clock(lead.start_seconds),
            several => count(several, "incident"),
        };
        let who = if problem.bot_count > 1 { &problem.bots } else { recording.name_in(lead) };
        on_the_right(ui, |ui| {
            ui.label(RichText::new(when).small().color(FAINT));
            on_the_left(ui, |ui| ui.add(Label::new(RichText::new(who).color(STRONG)).truncate()));
        });
    });
}

fn short_summary(ui: &mut Ui, incident: &Incident) {
    let mut summary =
        LayoutJob::simple(keep_places_whole(&incident.summary), BODY, FAINT, ui.available_width());
    summary.wrap.max_rows = 2;
    let summary = ui.painter().layout_job(summary);
    let spare = SUMMARY_HEIGHT - summary.size().y;
    ui.label(summary);
    ui.add_space(spare.max(0.0));
}
