//! How the open recording differs from the other run: where they part ways, and what is new or fixed.

use botscope_diagnose::{Diff, Difference, Incident, Overview, count};
use botscope_render::keep_places_whole;
use egui::{RichText, ScrollArea, Ui};

use crate::look::theme::{FAINT, STRONG};
use crate::look::widgets::{heading, hint, timed_line};
use crate::state::document::Document;

pub fn show(ui: &mut Ui, document: &mut Document) {
    let Some(other) = &document.other else { return };
    let (is_earlier, name, role) = (other.is_earlier, other.location.short_name(), other.role());
    let (diff, is_comparing) = (other.diff.clone(), other.is_comparing());
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(format!("The ghosts are the run {role}: {name}")).color(FAINT));
        document.wants_swap |=
            ui.button("Swap").on_hover_text("Open that run, with this one as ghosts").clicked();
    });
    let Some(diff) = diff else {
        return hint(
            ui,
            if is_comparing { "Comparing the runs…" } else { "The runs could not be compared." },
        );
    };
    ui.label(RichText::new(diff.summary()).color(STRONG));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        diff.warnings.iter().for_each(|warning| hint(ui, &format!("Mind that {warning}.")));
        parting(ui, &diff, document);
        let lists = [
            ("New", &diff.new, is_earlier),
            ("Fixed", &diff.fixed, !is_earlier),
            ("In both", &diff.remain, is_earlier),
            ("Not reached", &diff.unreached, !is_earlier),
        ];
        for (title, incidents, is_open_runs) in lists.into_iter().filter(|list| !list.1.is_empty()) {
            heading(ui, title);
            if let Some(incident) = problems(ui, incidents) {
                document.open_change(incident, is_open_runs);
            }
        }
    });
}

fn parting(ui: &mut Ui, diff: &Diff, document: &mut Document) {
    let Some(parting) = &diff.diverges else {
        return hint(ui, "The bots do the same for as long as both runs last.");
    };
    difference(ui, "They part ways", &parting.first, document);
    parting.earlier.iter().for_each(|earlier| hint(ui, &format!("Before that: {earlier}.")));
    if let Some(decision) = &parting.decision {
        difference(ui, "First different decision", decision, document);
    }
}

fn difference(ui: &mut Ui, title: &str, difference: &Difference, document: &mut Document) {
    heading(ui, title);
    let Difference { seconds, frame, bot, field, before, after, .. } = difference;
    if timed_line(ui, *seconds, *frame, &format!("{bot}'s {field}")) {
        document.open_difference(difference);
    }
    for (role, text) in [("Before", before), ("After", after)] {
        ui.label(keep_places_whole(&format!("{role}: {text}")));
    }
}

/// Each problem once. Returns the incident that was clicked.
fn problems<'a>(ui: &mut Ui, incidents: &'a [Incident]) -> Option<&'a Incident> {
    let mut clicked = None;
    for problem in Overview::new(incidents, None).problems {
        let Some(lead) = incidents.iter().find(|incident| incident.id == problem.incident) else { continue };
        let times = (problem.incidents.len() > 1)
            .then(|| format!(" ({})", count(problem.incidents.len(), "incident")));
        let words = format!("{}: {}{}", lead.cause, problem.bots, times.unwrap_or_default());
        if timed_line(ui, lead.start_seconds, lead.start_frame, &words) {
            clicked = Some(lead);
        }
    }
    clicked
}
