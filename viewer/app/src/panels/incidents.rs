//! The incidents: a list to filter, with the open one's evidence and its bug report.

use std::collections::BTreeSet;

use botscope_diagnose::{Incident, clock};
use botscope_render::palette::ORANGE;
use egui::text::LayoutJob;
use egui::{Label, ProgressBar, RichText, ScrollArea, TextFormat, Ui, vec2};

use crate::look::theme::{self, BODY, FAINT, INCIDENT, STRONG, TEXT};
use crate::look::widgets::{
    choice, clickable_card, hint, on_the_left, on_the_right, primary_button, swatch, time_link,
};
use crate::state::document::Document;
use crate::state::layout::{Layout, Tab};
use crate::state::recording::RecordingState;

/// A closed card, and what stands in for it while it is scrolled away.
const CARD_HEIGHT: f32 = 41.0 + SUMMARY_HEIGHT;
const SUMMARY_HEIGHT: f32 = 32.0;

enum Wish {
    Open,
    Seek(f64),
    Export,
    Keep,
}

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let Some(recording) = &mut document.recording else { return };
    let incidents = recording.incidents.clone();
    if recording.diagnosed < 1.0 {
        hint(ui, "Looking for stuck bots…");
        ui.add(ProgressBar::new(recording.diagnosed).desired_height(4.0));
    } else if incidents.is_empty() {
        return hint(ui, "No bot got stuck in this recording.");
    }
    filters(ui, recording);
    let mut wished = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, incident) in
            incidents.iter().enumerate().filter(|(_, each)| recording.filter.passes(each))
        {
            let is_open = recording.incident.as_ref() == Some(&incident.id);
            let room = egui::Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), CARD_HEIGHT));
            if !is_open && !ui.is_rect_visible(room) {
                ui.allocate_space(room.size());
            } else if let Some(wish) = card(ui, recording, index + 1, incident, is_open) {
                wished = Some((incident, wish));
            }
        }
        if !incidents.is_empty() && !incidents.iter().any(|incident| recording.filter.passes(incident)) {
            hint(ui, "No incident has this bot and this cause.");
        }
    });
    match wished {
        Some((incident, Wish::Open)) => document.open_incident(incident),
        Some((_, Wish::Seek(seconds))) => document.playback.stop_at(seconds),
        Some((incident, Wish::Export)) => document.export_bug_report(incident),
        Some((incident, Wish::Keep)) => {
            document.keep_incident(incident);
            layout.tab = Tab::Clips;
        }
        None => {}
    }
}

fn filters(ui: &mut Ui, RecordingState { incidents, filter, .. }: &mut RecordingState) {
    let options = |all: &str, field: fn(&Incident) -> &String| {
        let names = BTreeSet::from_iter(incidents.iter().map(field));
        let named = names.into_iter().map(|name| (Some(name.clone()), name.clone()));
        Vec::from_iter([(None, all.to_owned())].into_iter().chain(named))
    };
    ui.horizontal(|ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        choice(ui, "Filter by bot", width, &mut filter.bot, options("Every bot", |each| &each.bot), "");
        choice(
            ui,
            "Filter by cause",
            width,
            &mut filter.cause,
            options("Every cause", |each| &each.cause),
            "",
        );
    });
}

fn card(
    ui: &mut Ui,
    recording: &RecordingState,
    number: usize,
    incident: &Incident,
    is_open: bool,
) -> Option<Wish> {
    let mut wish = None;
    let name = format!("Incident {number}: {} {}", incident.bot, incident.cause);
    let response = clickable_card(ui, &name, is_open, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            ui.label(RichText::new(number.to_string()).color(FAINT));
            if let Some(info) = recording.scanned.info(incident.bot_id) {
                swatch(ui, theme::team(recording.reader.header(), info));
            }
            on_the_right(ui, |ui| {
                let when = format!("{} · {:.0} s", clock(incident.start_seconds), incident.seconds_lost);
                ui.label(RichText::new(when).small().color(FAINT));
                on_the_left(ui, |ui| {
                    ui.add(Label::new(RichText::new(&incident.bot).color(STRONG)).truncate());
                    ui.add(Label::new(RichText::new(&incident.cause).color(INCIDENT)).truncate());
                });
            });
        });
        if is_open {
            wish = details(ui, incident);
        } else {
            let mut summary = LayoutJob::simple(incident.summary.clone(), BODY, FAINT, ui.available_width());
            summary.wrap.max_rows = 2;
            let summary = ui.painter().layout_job(summary);
            let spare = SUMMARY_HEIGHT - summary.size().y;
            ui.label(summary);
            ui.add_space(spare.max(0.0));
        }
    });
    // However it was opened, it comes into view once.
    let was_open = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(response.id), is_open));
    if is_open && !was_open {
        response.scroll_to_me(Some(egui::Align::Min));
    }
    wish.or(response.clicked().then_some(Wish::Open))
}

/// What stands between backticks is a name from the trace, and is set off.
fn with_code(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (part, colour) in text.split('`').zip([TEXT, ORANGE].into_iter().cycle()) {
        job.append(part, 0.0, TextFormat::simple(BODY, colour));
    }
    job
}

fn details(ui: &mut Ui, incident: &Incident) -> Option<Wish> {
    let mut wish = None;
    ui.label(RichText::new(&incident.summary).color(STRONG));
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        let tip = "A clip, a report.md for the ticket and the slice of trace";
        if ui.add(primary_button("Export bug report")).on_hover_text(tip).clicked() {
            wish = Some(Wish::Export);
        }
        if ui.add(egui::Button::new("Add to clip").min_size(vec2(0.0, 25.0))).clicked() {
            wish = Some(Wish::Keep);
        }
    });
    let heading = |ui: &mut Ui, text: &str| {
        ui.add_space(4.0);
        ui.label(RichText::new(text).small().color(FAINT));
    };
    heading(ui, "EVIDENCE");
    for evidence in &incident.evidence {
        ui.horizontal_top(|ui| {
            let is_time_clicked = time_link(ui, evidence.seconds);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            let words = ui.link(RichText::new(&evidence.text).color(TEXT));
            if words.on_hover_text(format!("Go to frame {}", evidence.frame)).clicked() || is_time_clicked {
                wish = Some(Wish::Seek(evidence.seconds));
            }
        });
    }
    for (title, text) in [
        ("SUGGESTION", &incident.suggestion),
        ("WHAT IT WAS DOING", &incident.trying),
        ("HOW IT ENDED", &incident.ending),
    ] {
        if !text.is_empty() {
            heading(ui, title);
            ui.label(with_code(text));
        }
    }
    wish
}
