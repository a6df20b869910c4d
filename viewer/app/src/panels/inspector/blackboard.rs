//! The bot's named values, with those that have just changed marked.

use botscope_render::History;
use botscope_render::palette::ORANGE;
use botscope_trace::Bot;
use egui::{Grid, Label, RichText, Ui};

use crate::look::theme::{FAINT, TEXT};
use crate::look::widgets::hint;

const RECENT_SECONDS: f32 = 1.0;

pub fn show(ui: &mut Ui, bot: &Bot, history: &History) {
    let Some(entries) = bot.state.blackboard.get().filter(|entries| !entries.is_empty()) else {
        return hint(ui, "This trace records no blackboard for this bot.");
    };
    let earlier =
        history.recent(RECENT_SECONDS).filter_map(|(_, frame)| frame.bot(bot.id)?.state.blackboard.get());
    let earlier = Vec::from_iter(earlier);
    Grid::new("blackboard").num_columns(2).min_row_height(16.0).spacing([10.0, 2.0]).show(ui, |ui| {
        for (name, value) in entries.iter() {
            let before =
                earlier.iter().map(|entries| entries.get(name)).find(|before| *before != Some(value));
            ui.label(RichText::new(&**name).color(FAINT));
            let text = match before {
                None => RichText::new(value.to_string()).color(TEXT),
                Some(None) => RichText::new(format!("{value}  (new)")).color(ORANGE),
                Some(Some(before)) => RichText::new(format!("{value}  (was {before})")).color(ORANGE),
            };
            ui.add(Label::new(text).truncate());
            ui.end_row();
        }
    });
}
