//! What everyone is doing, for when no bot is selected.

use botscope_render::branch;
use botscope_trace::{Bot, BotId};
use egui::{Align2, ScrollArea, Sense, Ui, vec2};

use crate::look::theme::{self, BODY, FAINT, RAISED, STRONG, TEXT};
use crate::look::widgets::{as_button, elided, hint};
use crate::state::recording::RecordingState;

const ROW: f32 = 22.0;
const NAME_WIDTH: f32 = 100.0;

/// Returns the bot that was clicked.
pub fn show(ui: &mut Ui, recording: &RecordingState) -> Option<BotId> {
    hint(ui, "Click a bot here, in the scene or on the timeline to see what it is thinking.");
    let frame = recording.at_cursor.history.frame()?;
    let bots = Vec::from_iter(recording.scanned.bots.iter().filter_map(|listed| frame.bot(listed.info.id)));
    let mut clicked = None;
    ui.add_space(2.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, bots.len(), |ui, rows| {
        for bot in &bots[rows] {
            if row(ui, bot, recording) {
                clicked = Some(bot.id);
            }
        }
    });
    clicked
}

fn row(ui: &mut Ui, bot: &Bot, recording: &RecordingState) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let painter = ui.painter();
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 4.0, RAISED);
    }
    let dot = Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(4.0, 0.0), vec2(8.0, 8.0));
    painter.rect_filled(dot, 4.0, theme::team(recording.reader.header(), &bot.info));
    let (name, rest) = rect.with_min_x(dot.right() + 6.0).split_left_right_at_x(rect.left() + NAME_WIDTH);
    let label = recording.scanned.name_of(Some(bot.id));
    elided(painter, name, label, BODY, STRONG);
    let (doing, ink) = match bot.state.branches().first() {
        _ if !bot.state.is_alive() => ("dead".to_owned(), FAINT),
        Some(first) => (branch::spelled(first, recording.reader.header()), TEXT),
        None => (String::new(), TEXT),
    };
    elided(painter, rest, &doing, BODY, ink);
    as_button(response, &format!("Inspect {label}: {doing}")).clicked()
}
