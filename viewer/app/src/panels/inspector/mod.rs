//! The selected bot at the cursor: what it is doing, why, what it knows, and its numbers.

mod blackboard;
mod places;
mod plots;
mod props;
mod roster;
mod states;
mod tree;
mod why;

use botscope_trace::{Bot, Frame, Header};
use egui::{Button, RichText, ScrollArea, Sense, TextWrapMode, Ui, vec2};
use glam::Vec3;

use crate::look::theme::{self, FAINT, RAISED, STRONG};
use crate::look::widgets::{choice, hint, on_the_right, section, swatch};
use crate::state::document::Document;
use crate::state::layout::Layout;

const CHIP_HEIGHT: f32 = 19.0;

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let Some(recording) = &mut document.recording else { return };
    let mut chosen = recording.bot;
    ui.horizontal(|ui| {
        match recording.bot.and_then(|id| recording.scanned.info(id)) {
            Some(info) => swatch(ui, theme::team(recording.reader.header(), info)),
            None => swatch(ui, FAINT),
        }
        ui.label(RichText::new("Inspector").color(STRONG));
        let bots = recording.scanned.bots.iter().map(|bot| (Some(bot.info.id), bot.label.clone()));
        on_the_right(ui, |ui| {
            choice(ui, "Inspected bot", 140.0, &mut chosen, bots.collect(), "Choose a bot")
        });
    });
    recording.select(chosen);
    ui.add_space(3.0);
    if recording.bot.is_none() {
        if let Some(frame) = recording.at_cursor.history.frame() {
            props::show(ui, frame, recording.reader.header(), None);
        }
        let clicked = roster::show(ui, recording);
        return recording.select(clicked);
    }
    let recording = &*recording;
    let (Some(frame), Some(bot)) = (recording.at_cursor.history.frame(), recording.selected()) else {
        return hint(ui, "This bot is not in the match at this time.");
    };
    let header = recording.reader.header();
    let graph = header.graphs.iter().find(|graph| Some(&graph.name) == bot.info.graph.as_ref());
    let playback = &mut document.playback;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        places::show(ui, bot, header);
        chips(ui, facts(bot, frame, header));
        ui.add_space(3.0);
        match graph {
            Some(graph) if &*graph.kind == "states" => {
                section(ui, "States", |ui| states::show(ui, graph, bot, recording))
            }
            _ => section(ui, "Behaviour", |ui| tree::show(ui, graph, bot, &recording.scanned.activities)),
        }
        section(ui, "Why", |ui| why::show(ui, bot, recording, playback));
        props::show(ui, frame, header, Some(bot));
        section(ui, "Plots", |ui| {
            plots::show(ui, &recording.series, &header.coordinates(), &mut layout.plots, playback)
        });
        section(ui, "Blackboard", |ui| blackboard::show(ui, bot, &recording.at_cursor.history));
    });
}

/// Two rows are always kept, so that what is below stays put while facts come and go.
fn chips(ui: &mut Ui, texts: Vec<String>) {
    ui.scope(|ui| {
        ui.set_min_height(if texts.is_empty() { 0.0 } else { 2.0 * CHIP_HEIGHT + 4.0 });
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().interact_size.y = CHIP_HEIGHT;
        ui.spacing_mut().button_padding = vec2(6.0, 1.0);
        ui.horizontal_wrapped(|ui| {
            for text in texts {
                let chip = Button::new(RichText::new(text).size(12.0)).fill(RAISED).sense(Sense::hover());
                ui.add(chip.wrap_mode(TextWrapMode::Extend));
            }
        });
    });
}

fn facts(bot: &Bot, frame: &Frame, header: &Header) -> Vec<String> {
    let state = &bot.state;
    let contacts = bot.contacts.get().into_iter().flatten().map(|contact| match contact.bot {
        Some(other) => format!("blocked by {}", frame.name_of(other, header)),
        None => format!("touching {}", contact.object.as_ref().unwrap_or(&contact.kind)),
    });
    let facts = [
        (!state.is_alive()).then(|| "dead".to_owned()),
        state.health.value().filter(|_| state.is_alive()).map(|health| format!("health {health:.0}")),
        bot.vel.value().map(|velocity| header.coordinates().speed(Vec3::from(velocity).with_y(0.0).length())),
        state.path.get().map(|path| format!("path {}", path.status)),
        state.target.value().map(|target| format!("fighting {}", frame.name_of(target, header))),
        state.hold.get().or(state.link.get()).map(|why| format!("holding: {why}")),
        (state.on_navmesh.value() == Some(false)).then(|| "off the navmesh".to_owned()),
    ];
    let mut facts = Vec::from_iter(facts.into_iter().flatten());
    // A corner is two contacts with one name.
    for contact in contacts {
        if !facts.contains(&contact) {
            facts.push(contact);
        }
    }
    facts
}
