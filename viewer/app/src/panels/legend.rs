//! Which colour of the lanes is which activity.

use botscope_render::Activity;
use egui::{Color32, RichText, Ui};

use crate::look::theme::{FAINT, SMALL};
use crate::look::widgets::swatch;

/// What an entry takes beside its name, and what the count of the others does.
const SWATCH_ROOM: f32 = 25.0;
const COUNT_ROOM: f32 = 56.0;

/// From right to left: as many as fit, with the others in a tooltip.
pub fn show(ui: &mut Ui, activities: &[Activity]) {
    let mut room = ui.available_width() - COUNT_ROOM;
    let fitting = activities.iter().take_while(|activity| {
        let name = ui.painter().layout_no_wrap(activity.name.to_string(), SMALL, Color32::PLACEHOLDER);
        room -= name.size().x + SWATCH_ROOM;
        room > 0.0
    });
    let (fitting, others) = activities.split_at(fitting.count());
    if !others.is_empty() {
        ui.label(RichText::new(format!("{} more", others.len())).small()).on_hover_ui(|ui| {
            for Activity { name, colour } in others {
                ui.horizontal(|ui| {
                    swatch(ui, *colour);
                    ui.label(&**name);
                });
            }
        });
    }
    for Activity { name, colour } in fitting.iter().rev() {
        ui.add_space(4.0);
        ui.label(RichText::new(&**name).small().color(FAINT));
        swatch(ui, *colour);
    }
}
