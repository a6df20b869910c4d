//! What the bots are thinking and where they are going, over the game.

use botscope_render::{Camera, Overlay, View, branch, palette};
use botscope_trace::{Bot, BotId, Decision};
use botscope_ui::theme::{self, FAINT, STRONG};
use egui::{Align2, InputState, Key, Rect, RichText, Ui};

use crate::live::Sight;
use crate::look;

pub const KEYS: [(&str, &str); 3] = [("T", "thoughts"), ("R", "routes"), ("N", "next bot")];

#[derive(Default)]
pub struct Thoughts {
    pub selected: Option<BotId>,
    shows_thoughts: bool,
    shows_routes: bool,
}

impl Thoughts {
    pub fn take_keys(&mut self, input: &InputState, sight: &Sight) {
        for (key, modifiers) in input.events.iter().filter_map(look::fresh_press) {
            let mut bots = sight.frame().bots.iter().filter(|bot| !bot.info.human).map(|bot| bot.id);
            match key {
                Key::T => self.shows_thoughts ^= true,
                Key::R => self.shows_routes ^= true,
                Key::N if modifiers.shift => {
                    self.selected = bots.rfind(|&id| self.selected.is_none_or(|now| id < now))
                }
                Key::N => self.selected = bots.find(|&id| Some(id) > self.selected),
                _ => {}
            }
        }
    }

    /// Draws the match, with what has been asked for.
    pub fn paint(&self, ui: &Ui, rect: Rect, sight: &Sight, camera: Camera) {
        let mut view = View { focus: self.selected, scoreboard: true, ..View::new(camera) };
        let only_focus = self.selected.is_some();
        view.overlays.set(Overlay::Behaviour, self.shows_thoughts || only_focus);
        view.overlays.set(Overlay::Path, self.shows_routes || only_focus);
        sight.scene.paint(ui.painter(), rect, &sight.history, &view);
        if let Some(bot) = self.selected.and_then(|id| sight.frame().bot(id)) {
            look::plate(ui, "thoughts", Align2::LEFT_TOP, [12.0, 12.0], |ui| show_mind(ui, sight, bot));
        }
    }
}

fn show_mind(ui: &mut Ui, sight: &Sight, bot: &Bot) {
    ui.set_width(300.0);
    let colour = palette::lighter(theme::team(sight.header(), &bot.info));
    ui.label(RichText::new(format!("What {} is thinking", bot.info.name)).heading().color(colour));
    if !bot.state.is_alive() {
        ui.label("Waiting to respawn");
    }
    for branch in bot.state.branches() {
        ui.label(RichText::new(branch.replace('/', " › ")).color(STRONG));
    }
    for decision in sight.records.get(&bot.id).iter().flat_map(|record| &record.thoughts) {
        ui.separator();
        show_decision(ui, sight, decision);
    }
}

fn show_decision(ui: &mut Ui, sight: &Sight, decision: &Decision) {
    let say = |phrase| sight.frame().say(phrase, sight.header());
    let leaf = branch::leaf(&decision.node);
    let what =
        decision.chosen.as_ref().map_or(leaf.to_owned(), |chosen| format!("{leaf} chose {}", say(chosen)));
    ui.label(format!("{what}: {}", decision.reason.as_ref().map(say).unwrap_or_default()));
    for loser in decision.rejected.iter().take(2) {
        ui.label(
            RichText::new(format!("not {}: {}", say(&loser.option), say(&loser.reason))).small().color(FAINT),
        );
    }
}
