//! Events and decisions, to search and to seek by.

use botscope_diagnose::clock;
use botscope_render::branch;
use botscope_render::palette::lighter;
use egui::{Align2, RichText, ScrollArea, Sense, Ui, pos2, vec2};

use crate::load::tile::Entry;
use crate::look::theme::{self, ACCENT, BODY, FAINT, RAISED, TEXT};
use crate::look::widgets::{TIME_WIDTH, as_button, elided, hint, on_the_right, text_field};
use crate::state::document::Document;
use crate::state::recording::RecordingState;

const ROW: f32 = 19.0;

pub fn show(ui: &mut Ui, document: &mut Document) {
    let Some(recording) = &mut document.recording else { return };
    let query = &mut recording.search.query;
    text_field(ui, &mut query.words, "Search the log", "Search: a bot, a kind, any words");
    ui.horizontal(|ui| {
        let (query, mut is_narrowed) = (&mut recording.search.query, recording.search.is_narrowed);
        ui.checkbox(&mut query.with_decisions, "Decisions");
        ui.checkbox(&mut is_narrowed, "Selected bot");
        query.bot = recording.bot.filter(|_| is_narrowed);
        recording.search.is_narrowed = is_narrowed;
        if recording.search.advance(&recording.scanned) {
            ui.ctx().request_repaint();
        }
        on_the_right(ui, |ui| ui.label(RichText::new(recording.search.count().to_string()).color(FAINT)));
    });
    let (count, past) = (recording.search.count(), recording.search.count_until(document.playback.cursor));
    if count == 0 {
        return hint(ui, "No event matches.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut list = ScrollArea::vertical().auto_shrink(false);
    // The list follows the cursor, unless the cursor moved because the list was clicked. It is told
    // twice, because egui holds an offset against the length that the list had a frame before.
    ui.spacing_mut().scroll.kinetic.rubber_band = false;
    let has_moved = ui.data_mut(|data| {
        let before = data.get_temp_mut_or(ui.scope_id().with("past"), [usize::MAX; 2]);
        let latest = [before[1], past];
        std::mem::replace(before, latest) != [past; 2]
    });
    if has_moved && !ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
        ui.ctx().request_repaint();
        list = list.vertical_scroll_offset((past as f32 * ROW - ui.available_height() / 2.0).max(0.0));
    }
    let mut clicked = None;
    list.show_rows(ui, ROW, count, |ui, rows| {
        for (index, entry) in rows.clone().zip(recording.search.lines_from(rows.start)) {
            if row(ui, recording, entry, index + 1 == past) {
                clicked = Some((entry.seconds, entry.bot));
            }
        }
    });
    if let Some((seconds, bot)) = clicked {
        recording.select(bot.or(recording.bot));
        document.playback.stop_at(seconds);
    }
}

/// `is_latest` if it is the last line at or before the cursor.
fn row(ui: &mut Ui, recording: &RecordingState, entry: &Entry, is_latest: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let painter = ui.painter_at(rect);
    if is_latest || response.hovered() {
        painter.rect_filled(rect, 3.0, if is_latest { ACCENT.gamma_multiply(0.45) } else { RAISED });
    }
    let info = entry.bot.and_then(|id| recording.scanned.info(id));
    let (time, name) = (clock(entry.seconds), recording.scanned.name_of(entry.bot));
    let node = entry.node.as_deref().map(|node| branch::below_root(node, recording.reader.header()));
    let what =
        Vec::from_iter(node.into_iter().chain([entry.reason()]).filter(|part| !part.is_empty())).join(": ");
    let tint = info.map_or(TEXT, |info| lighter(theme::team(recording.reader.header(), info)));
    let mut left = rect.left() + 3.0;
    for (text, least, colour) in
        [(&*time, TIME_WIDTH, FAINT), (name, TIME_WIDTH, tint), (&entry.kind, 0.0, FAINT)]
    {
        let written = painter.text(pos2(left, rect.center().y), Align2::LEFT_CENTER, text, BODY, colour);
        left += written.width().max(least) + 6.0;
    }
    elided(&painter, rect.with_min_x(left), &what, BODY, TEXT);
    let line = format!("{time} {name} {} {what}", entry.kind);
    as_button(response, &line).on_hover_text(line).clicked()
}
