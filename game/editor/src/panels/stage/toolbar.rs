//! The camera, the slice and the layers.

use botscope_ui::Mode;
use egui::{Button, Ui};

use crate::panels::fields::{command_button, length};
use crate::state::{State, baked::Layer, command::Command};

pub fn show(ui: &mut Ui, state: &mut State) {
    ui.horizontal_wrapped(|ui| {
        for (mode, name, how) in
            Mode::ALL.into_iter().filter(|(mode, ..)| matches!(mode, Mode::Orbit | Mode::Top))
        {
            if ui.selectable_label(state.viewport.director.mode == mode, name).on_hover_text(how).clicked() {
                state.viewport.set_mode(mode, &state.baked.scene);
            }
        }
        command_button(ui, Button::new("Whole level"), Command::ShowLevel, state);
        let viewport = &mut state.viewport;
        ui.checkbox(&mut viewport.is_sliced, "Slice at")
            .on_hover_text("Leave out what is higher, to work indoors");
        viewport.is_sliced |= ui
            .add(length(&mut viewport.slice).range(-1024.0..=1024.0).suffix(" m"))
            .accessible_name("Slice height")
            .changed();
        ui.separator();
        for (layer, is_on) in Layer::ALL.into_iter().zip(&mut viewport.layers) {
            let words = egui::RichText::new(layer.name()).color(layer.colour());
            ui.checkbox(is_on, words).on_hover_text(layer.meaning());
        }
    });
}
