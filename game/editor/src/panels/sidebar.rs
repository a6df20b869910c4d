//! The tools, over the level's contents or its incidents.

use egui::{Button, Ui, vec2};

use super::{contents, incidents};
use crate::state::{State, Tab, tool::Tool};

const COLUMNS: usize = 3;

pub fn show(ui: &mut Ui, state: &mut State) {
    let width_of = |ui: &Ui, columns: usize| {
        let gap = ui.spacing().item_spacing.x;
        ((ui.max_rect().width() + gap) / columns as f32 - gap).floor()
    };
    let tools = Vec::from_iter(Tool::all());
    // The two that add nothing have a row to themselves.
    let (looking, adding) = tools.split_at(2);
    for row in [looking].into_iter().chain(adding.chunks(COLUMNS)) {
        let width = width_of(ui, if row == looking { row.len() } else { COLUMNS });
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            for &tool in row {
                let button = Button::new(tool.name()).selected(state.tool == tool);
                if ui.add_sized(vec2(width, 23.0), button).on_hover_text(tool.how()).clicked() {
                    (state.tool, state.document.refusal) = (tool, None);
                }
            }
        });
    }
    ui.separator();
    ui.horizontal(|ui| {
        let incidents = match state.playtest.incidents().len() {
            0 => "Incidents".to_owned(),
            count => format!("Incidents ({count})"),
        };
        ui.selectable_value(&mut state.tab, Tab::Contents, "Contents");
        ui.selectable_value(&mut state.tab, Tab::Incidents, incidents);
    });
    ui.add_space(2.0);
    match state.tab {
        Tab::Contents => contents::show(ui, state),
        Tab::Incidents => incidents::show(ui, state),
    }
}
