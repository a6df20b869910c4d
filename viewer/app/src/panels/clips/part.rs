//! The settings of one range.

use botscope_edit::{Camera, Overlay, Part, format_time, parse_time};
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{DragValue, PopupCloseBehavior, Ui};

use super::form::{form, row, transition};
use crate::look::widgets::{choice, optional_text_field};
use crate::state::document::Document;
use crate::state::playback::SPEEDS;
use crate::state::recording::RecordingState;

pub fn show(ui: &mut Ui, document: &mut Document, index: usize) {
    let (length, frame) = (document.length(), 1.0 / document.rate);
    let part = &mut document.edits.now.list.parts[index];
    form(ui, "part", |ui| {
        row(ui, "Range", |ui| {
            let (from, to) = (part.from.unwrap_or(0.0), part.to.unwrap_or(length));
            let end = if part.source.is_some() { 1e6 } else { length };
            time(ui, "Range start", &mut part.from, from, 0.0..=(to - frame).max(0.0));
            time(ui, "Range end", &mut part.to, to, (from + frame).min(end)..=end);
        });
        row(ui, "Name", |ui| optional_text_field(ui, &mut part.name, "Range name", "For its file"));
        row(ui, "Title", |ui| optional_text_field(ui, &mut part.title, "Title card", "A card before it"));
        row(ui, "Caption", |ui| optional_text_field(ui, &mut part.caption, "Caption text", "At the foot"));
        row(ui, "Speed", |ui| {
            let speeds = SPEEDS.map(|speed| ((speed != 1.0).then_some(speed), format!("{speed}×")));
            let other = format!("{}×", part.speed.unwrap_or(1.0));
            choice(ui, "Range speed", 100.0, &mut part.speed, speeds.to_vec(), &other);
        });
        row(ui, "Comes in", |ui| {
            transition(ui, "Transition into the range", &mut part.transition, Some("As the others"))
        });
        if let Some(recording) = &document.recording {
            row(ui, "Camera", |ui| camera(ui, part, recording));
            row(ui, "Overlays", |ui| overlays(ui, part, recording));
        }
        row(ui, "Source", |ui| optional_text_field(ui, &mut part.source, "Range source", "This one"));
    });
}

fn time(
    ui: &mut Ui,
    name: &str,
    end: &mut Option<f64>,
    mut seconds: f64,
    allowed: std::ops::RangeInclusive<f64>,
) {
    let field = DragValue::new(&mut seconds)
        .range(allowed)
        .clamp_existing_to_range(false)
        .speed(0.05)
        .max_decimals(3);
    let field =
        field.custom_formatter(|seconds, _| format_time(seconds)).custom_parser(|text| parse_time(text).ok());
    if ui.add(field).accessible_name(name).changed() {
        *end = Some(seconds);
    }
}

/// Offers the cameras of the selected bot, and the scene's own as it stands.
fn camera(ui: &mut Ui, part: &mut Part, recording: &RecordingState) {
    let usual = if part.incident.is_some() { "Follow the stuck bot" } else { "As recorded" };
    let mut options = vec![(None, usual.to_owned()), (Some(Camera::Top(None)), "From above".to_owned())];
    if let Some(bot) = recording.bot.and_then(|id| recording.scanned.bot(id)) {
        let (name, word) = (&bot.label, bot.name_or_id());
        options.extend([
            (Some(Camera::Follow(word.clone())), format!("Follow {name}")),
            (Some(Camera::Eyes(word.clone())), format!("Eyes of {name}")),
            (Some(Camera::Top(Some(word))), format!("Above {name}")),
        ]);
    }
    let seen = recording.director.perspective();
    let [eye, target] = [seen.eye, seen.target].map(|point| ((point * 100.0).round() / 100.0).to_array());
    options.push((Some(Camera::Fixed { eye, target }), "Fixed, as in the scene".to_owned()));
    let other = part.camera.as_ref().map(Camera::to_string).unwrap_or_default();
    choice(ui, "Range camera", ui.available_width(), &mut part.camera, options, &other);
}

fn overlays(ui: &mut Ui, part: &mut Part, recording: &RecordingState) {
    let label = match (part.overlays.len(), &part.incident) {
        (0, Some(_)) => "For its cause".to_owned(),
        (0, None) => "None".to_owned(),
        (count, _) => format!("{count} on"),
    };
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, _) = MenuButton::new(label).config(stays_open).ui(ui, |ui| {
        if ui.button("As in the scene").clicked() {
            part.overlays = recording.overlays.iter().collect();
        }
        for overlay in Overlay::all() {
            let mut is_on = part.overlays.contains(&overlay);
            if ui.checkbox(&mut is_on, overlay.label()).changed() {
                part.overlays.retain(|other| *other != overlay);
                part.overlays.extend(is_on.then_some(overlay));
            }
        }
    });
    button.accessible_name("Range overlays");
}
