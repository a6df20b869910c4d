//! The selected bot at the cursor: what it is doing, why, what it knows, and its numbers.

mod blackboard;
mod plots;
mod states;
mod tree;
mod why;

use botscope_trace::{Bot, Frame, Header};
use egui::{Label, RichText, ScrollArea, Ui};
use glam::Vec3;

use crate::look::theme::{self, FAINT, STRONG};
use crate::look::widgets::{choice, hint, on_the_right, section, swatch};
use crate::state::document::Document;
use crate::state::layout::Layout;

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let Some(recording) = &mut document.recording else { return };
    let mut chosen = recording.bot;
    ui.horizontal(|ui| {
        match recording.bot.and_then(|id| recording.survey.info(id)) {
            Some(info) => swatch(ui, theme::team(recording.reader.header(), info)),
            None => swatch(ui, FAINT),
        }
        ui.label(RichText::new("Inspector").color(STRONG));
        let bots = recording.survey.bots.iter().map(|bot| (Some(bot.info.id), bot.info.name.to_string()));
        on_the_right(ui, |ui| {
            choice(ui, "Inspected bot", 140.0, &mut chosen, bots.collect(), "Choose a bot")
        });
    });
    recording.select(chosen);
    ui.add_space(3.0);
    let recording = &*recording;
    let (Some(frame), Some(bot)) = (recording.moment.history.frame(), recording.selected()) else {
        return hint(
            ui,
            match recording.bot {
                Some(_) => "This bot is not in the match at this time.",
                None => "Click a bot in the scene, its lane or an incident to see what it is thinking.",
            },
        );
    };
    let header = recording.reader.header();
    let graph = header.graphs.iter().find(|graph| Some(&graph.name) == bot.info.graph.as_ref());
    let playback = &mut document.playback;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add(Label::new(facts(bot, frame, header).join("  ·  ")).wrap());
        ui.add_space(3.0);
        match graph {
            Some(graph) if &*graph.kind == "states" => {
                section(ui, "States", |ui| states::show(ui, graph, bot, recording))
            }
            _ => section(ui, "Behaviour", |ui| tree::show(ui, graph, bot, &recording.survey)),
        }
        section(ui, "Why", |ui| why::show(ui, bot, recording, playback));
        section(ui, "Plots", |ui| plots::show(ui, &recording.series, &mut layout.plots, playback));
        section(ui, "Blackboard", |ui| blackboard::show(ui, bot, &recording.moment.history));
    });
}

fn facts(bot: &Bot, frame: &Frame, header: &Header) -> Vec<String> {
    let (state, [x, y, z]) = (&bot.state, bot.pos);
    let contacts = bot.contacts.get().into_iter().flatten().map(|contact| match contact.bot {
        Some(other) => format!("blocked by {}", frame.name_of(other, header)),
        None => format!("touching {}", contact.kind),
    });
    let facts = [
        Some(
            header.region_at(bot.pos).map_or(String::new(), |region| format!("{} ", region.name))
                + &format!("({x:.1}, {y:.1}, {z:.1})"),
        ),
        (!state.is_alive()).then(|| "dead".to_owned()),
        state.health.value().filter(|_| state.is_alive()).map(|health| format!("health {health:.0}")),
        bot.vel.value().map(|velocity| format!("{:.1} m/s", Vec3::from(velocity).length())),
        state.path.get().map(|path| format!("path {}", path.status)),
        state.target.value().map(|target| format!("fighting {}", frame.name_of(target, header))),
        state.hold.get().or(state.link.get()).map(|why| format!("holding: {why}")),
        (state.on_navmesh.value() == Some(false)).then(|| "off the navmesh".to_owned()),
    ];
    facts.into_iter().flatten().chain(contacts).collect()
}
