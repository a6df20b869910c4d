//! Where a bot is and where it is heading, in the game's own numbers.

use botscope_trace::{Bot, Header, Vec3};
use egui::{Label, RichText, Ui};

use crate::look::theme::FAINT;
use crate::look::widgets::place_link;

/// The rows are always there, so that what is below stays put while goals come and go.
pub fn show(ui: &mut Ui, bot: &Bot, header: &Header) {
    let game = header.coordinates().for_bot(&bot.info);
    let away = |point: Vec3| game.length(glam::Vec3::from(point).distance(bot.pos.into()));
    let region = header.region_at(bot.pos).map_or(String::new(), |region| region.name.to_string());
    let waypoint = bot.state.path.get().zip(bot.state.waypoint.value()).and_then(|(path, index)| {
        let point = *path.points.get(index as usize)?;
        Some((point, format!("{} of {}, {}", index + 1, path.points.len(), away(point))))
    });
    let goal = bot.state.goal.value().map(|goal| (goal, away(goal)));
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (0.0, 2.0);
        for (name, place) in [("At", Some((bot.pos, region))), ("Waypoint", waypoint), ("Goal", goal)] {
            ui.horizontal(|ui| {
                ui.label(RichText::new(name).color(FAINT));
                let Some((point, remark)) = place else {
                    ui.label(RichText::new("none").color(FAINT));
                    return;
                };
                place_link(ui, &game, point);
                ui.add(Label::new(RichText::new(remark).small().color(FAINT)).truncate());
            });
        }
    });
}
