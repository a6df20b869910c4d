//! The last few seconds' news, in a corner.

use botscope_render::palette::{self, YELLOW};
use botscope_trace::{Event, Frame};
use botscope_ui::theme;
use egui::{Align2, Color32, Label, RichText, Ui};

use crate::live::Sight;
use crate::look;

const SECONDS: f32 = 5.0;
const LINES: usize = 6;

pub fn show(ui: &Ui, sight: &Sight) {
    let frames = sight.history.recent(SECONDS).map(|(_, frame)| frame);
    let news = frames.flat_map(|frame| frame.events.iter().filter_map(|event| line(sight, frame, event)));
    let news = Vec::from_iter(news.take(LINES));
    if !news.is_empty() {
        look::plate(ui, "feed", Align2::RIGHT_TOP, [-12.0, 12.0], |ui| {
            for (text, colour) in news {
                ui.add(Label::new(RichText::new(text).color(colour)).extend());
            }
        });
    }
}

/// In the colour of the team that it is good for.
fn line(sight: &Sight, frame: &Frame, event: &Event) -> Option<(String, Color32)> {
    let header = sight.header();
    let colour_of = |id| Some(palette::lighter(theme::team(header, &frame.bot(id)?.info)));
    let text = || Some(frame.say(event.text.as_ref()?, header));
    let (text, colour) = match &*event.kind {
        "death" => {
            (format!("{} {}", frame.name_of(event.bot?, header), text()?), event.other.and_then(colour_of))
        }
        "capture" => (text()?, event.bot.and_then(colour_of)),
        "bookmark" => (format!("{} dropped", text()?), Some(YELLOW)),
        _ => return None,
    };
    Some((text, colour.unwrap_or(theme::TEXT)))
}
