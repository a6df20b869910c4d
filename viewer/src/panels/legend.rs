//! Which colour of the lanes is which activity.

use egui::{Color32, RichText, Ui};

use crate::look::theme::{self, FAINT, SMALL};
use crate::look::widgets::swatch;
use crate::state::survey::Survey;

/// What an entry takes beside its name, and what the count of the others does.
const SWATCH_ROOM: f32 = 25.0;
const COUNT_ROOM: f32 = 56.0;

/// From right to left: as many as fit, with the others in a tooltip.
pub fn show(ui: &mut Ui, survey: &Survey) {
    let (names, mut room) = (&survey.activities, ui.available_width() - COUNT_ROOM);
    let fitting = names.iter().take_while(|name| {
        room -=
            ui.painter().layout_no_wrap(name.to_string(), SMALL, Color32::PLACEHOLDER).size().x + SWATCH_ROOM;
        room > 0.0
    });
    let fitting = fitting.count();
    if fitting < names.len() {
        ui.label(RichText::new(format!("{} more", names.len() - fitting)).small()).on_hover_ui(|ui| {
            for (index, name) in names.iter().enumerate().skip(fitting) {
                ui.horizontal(|ui| {
                    swatch(ui, theme::activity(Some(index)));
                    ui.label(&**name);
                });
            }
        });
    }
    for (index, name) in names[..fitting].iter().enumerate().rev() {
        ui.add_space(4.0);
        ui.label(RichText::new(&**name).small().color(FAINT));
        swatch(ui, theme::activity(Some(index)));
    }
}
