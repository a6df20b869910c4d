//! The doors, lifts and other props of the frame, each with its state.

use botscope_trace::{Bot, Frame, Header};
use egui::{Label, RichText, Ui};

use crate::look::theme::{FAINT, STRONG};
use crate::look::widgets::{hint, on_the_left, on_the_right, place_link, section};

const MOST_LISTED: usize = 12;

/// With a bot, those nearest to it come first.
pub fn show(ui: &mut Ui, frame: &Frame, header: &Header, bot: Option<&Bot>) {
    if frame.props.is_empty() {
        return;
    }
    let game = header.coordinates().for_level();
    let mut props =
        Vec::from_iter(frame.props.iter().map(|prop| (bot.map_or(0.0, |bot| prop.distance(bot.pos)), prop)));
    props.sort_by(|a, b| a.0.total_cmp(&b.0));
    section(ui, "Props", |ui| {
        for (_, prop) in props.iter().take(MOST_LISTED) {
            ui.horizontal(|ui| {
                on_the_right(ui, |ui| {
                    place_link(ui, &game, prop.pos);
                    let state = prop.state.get().unwrap_or(&prop.info.kind);
                    ui.label(RichText::new(&**state).color(if prop.state.get().is_some() {
                        STRONG
                    } else {
                        FAINT
                    }));
                    on_the_left(ui, |ui| ui.add(Label::new(&*prop.info.name).truncate()));
                });
            });
        }
        if props.len() > MOST_LISTED {
            hint(ui, &format!("and {} more", props.len() - MOST_LISTED));
        }
    });
}
