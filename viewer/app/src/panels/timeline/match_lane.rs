//! What belongs to no one bot: menus and pauses, captures, bookmarks and the user's notes.

use botscope_diagnose::clock;
use botscope_render::palette::{NEUTRAL, PINK, SKY, lighter};
use egui::{Color32, Id, Painter, Pos2, Rect, Sense, Ui, pos2};

use super::{axis::Axis, markers, scrub::scrub};
use crate::look::theme::{self, FAINT, RAISED};
use crate::look::widgets::as_button;
use crate::state::document::Document;

/// The pointer is on a marker this many points away.
const REACH: f32 = 7.0;
/// A capture fewer points than this after another is left out, because their diamonds would merge.
const CAPTURES_APART: f64 = 6.0;

pub fn show(ui: &mut Ui, axis: &Axis, rect: Rect, document: &mut Document) {
    let painter = ui.painter_at(rect);
    let response = ui.interact(rect, Id::unique("match lane"), Sense::click_and_drag());
    let pointer = response.hover_pos().or(response.interact_pointer_pos());
    let mut pointed = None;
    let mut mark = |seconds: f64, paint: fn(&Painter, Pos2, Color32), colour, words: &dyn Fn() -> String| {
        let at = pos2(axis.x_of(seconds), rect.center().y);
        if rect.contains(at) {
            paint(&painter, at, colour);
            if pointer.is_some_and(|pointer| (pointer.x - at.x).abs() < REACH) {
                pointed = Some((seconds, format!("{}  {}", clock(seconds), words())));
            }
        }
    };
    if let Some(recording) = &document.recording {
        let mut next_capture = axis.seconds.start;
        for tile in recording.scanned.tiles_in(&axis.seconds) {
            for (phase, rect) in
                tile.phases.iter().filter_map(|phase| Some((phase, axis.rect(&phase.seconds, rect)?)))
            {
                painter.rect_filled(rect, 0.0, RAISED);
                markers::label(&painter, rect, &phase.name, FAINT);
            }
            for entry in tile.landmarks.iter().map(|&index| &tile.entries[index]) {
                let words =
                    || format!("{} {} {}", recording.scanned.name_of(entry.bot), entry.kind, entry.text);
                if &*entry.kind != "capture" {
                    mark(entry.seconds, markers::flag, SKY, &words);
                } else if entry.seconds >= next_capture {
                    next_capture = entry.seconds + CAPTURES_APART * axis.seconds_a_point();
                    let info = entry.bot.and_then(|id| recording.scanned.info(id));
                    let team =
                        info.map_or(NEUTRAL, |info| lighter(theme::team(recording.reader.header(), info)));
                    mark(entry.seconds, markers::diamond, team, &words);
                }
            }
        }
    }
    for note in &document.edits.now.notes {
        mark(note.seconds, markers::flag, PINK, &|| note.text.clone());
    }
    scrub(&response, axis, document);
    let response = as_button(response, "Match lane");
    if let Some((seconds, words)) = pointed
        && response.on_hover_text_at_pointer(words).clicked()
    {
        document.playback.seek(seconds);
    }
}
