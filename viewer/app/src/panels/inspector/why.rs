//! Why what is running was chosen, and what lost.

use botscope_render::branch;
use botscope_render::keep_places_whole;
use botscope_trace::Bot;
use egui::{Label, RichText, Ui};

use crate::load::tile::Entry;
use crate::look::theme::{FAINT, STRONG};
use crate::look::widgets::{hint, time_link};
use crate::state::playback::Playback;
use crate::state::recording::{RECALL_SECONDS, RecordingState};

pub fn show(ui: &mut Ui, bot: &Bot, recording: &RecordingState, playback: &mut Playback) {
    let now = recording.at_cursor.seconds;
    let lately = recording.scanned.decisions_in(bot.id, (now - RECALL_SECONDS).max(0.0)..now);
    let reasons = standing(lately.rev(), bot);
    if reasons.is_empty() {
        return hint(ui, "No decision is recorded for what is running.");
    }
    for entry in reasons.into_iter().rev() {
        ui.horizontal_top(|ui| {
            if time_link(ui, entry.seconds) {
                playback.stop_at(entry.seconds);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let node = entry.node.as_deref().map_or("", branch::leaf);
                let verb = if &*entry.kind == "choice" { " chose" } else { "" };
                ui.label(RichText::new(format!("{node}{verb}")).color(STRONG));
                if !entry.reason().is_empty() {
                    ui.add(Label::new(keep_places_whole(entry.reason())).wrap());
                }
                for loser in entry.losers() {
                    ui.add(Label::new(RichText::new(format!("not {loser}")).small().color(FAINT)).wrap());
                }
            });
        });
    }
}

/// Of decisions given newest first, those that still stand: the start of each running node, and
/// the last choice that it has made since.
fn standing<'a>(decisions: impl Iterator<Item = &'a Entry>, bot: &Bot) -> Vec<&'a Entry> {
    let is_running = |node: &str| {
        let is_under = |branch: &str| {
            branch.strip_prefix(node).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        bot.state
            .branches()
            .iter()
            .any(|branch| is_under(branch) || branch.split('/').any(|name| name == node))
    };
    let mut found: Vec<&Entry> = Vec::new();
    for entry in
        decisions.filter(|entry| &*entry.kind != "end" && entry.node.as_deref().is_some_and(is_running))
    {
        let replaces = |newer: &&Entry| {
            newer.node == entry.node && (&*newer.kind != "choice" || newer.kind == entry.kind)
        };
        if !found.iter().any(replaces) {
            found.push(entry);
        }
    }
    found.retain(|entry| !entry.text.is_empty());
    found
}
