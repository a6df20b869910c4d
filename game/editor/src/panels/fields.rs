//! The rows of a form, and the button for a command.

use std::fmt::Debug;

use botscope_ui::theme::FAINT;
use botscope_ui::widgets::{choice, text_field};
use egui::{Align, Button, DragValue, Layout, RichText, Ui, vec2};

use crate::state::{State, command::Command, item::word};

const NAME_WIDTH: f32 = 66.0;

/// Greyed out when the command cannot run, and with its key as the tooltip.
pub fn command_button(ui: &mut Ui, button: Button, command: Command, state: &mut State) {
    let mut response = ui.add_enabled(command.is_possible(state), button);
    if let Some(shortcut) = command.shortcut() {
        response = response.on_hover_text(ui.ctx().format_shortcut(shortcut));
    }
    if response.clicked() {
        command.run(state);
    }
}

pub fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let room = vec2(NAME_WIDTH, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(NAME_WIDTH);
            ui.label(RichText::new(name).color(FAINT));
        });
        contents(ui);
    });
}

/// Adds a field that takes one of `columns` equal shares of a row.
pub fn share(ui: &mut Ui, columns: usize, field: DragValue, name: &str) {
    let room = ui.max_rect().width() - NAME_WIDTH;
    let size = vec2(room / columns as f32 - ui.spacing().item_spacing.x, ui.spacing().interact_size.y);
    ui.spacing_mut().button_padding.x = 1.0;
    ui.add_sized(size, field).accessible_name(name);
}

pub fn length(value: &mut f32) -> DragValue<'_> {
    DragValue::new(value)
        .speed(0.05)
        .custom_formatter(|metres, _| (metres as f32).to_string())
        .max_decimals(3)
}

pub fn metres(ui: &mut Ui, name: &str, value: &mut f32) {
    row(ui, name, |ui| share(ui, 1, length(value).suffix(" m"), name));
}

/// Two numbers are x and z.
pub fn vector(ui: &mut Ui, name: &str, values: &mut [f32]) {
    let axes: &[&str] = if values.len() == 2 { &["x", "z"] } else { &["x", "y", "z"] };
    row(ui, name, |ui| {
        for (axis, value) in axes.iter().zip(values) {
            share(ui, axes.len(), length(value).prefix(format!("{axis} ")), &format!("{name} {axis}"));
        }
    });
}

pub fn text(ui: &mut Ui, name: &str, value: &mut String) {
    row(ui, name, |ui| drop(text_field(ui, value, name, "")));
}

pub fn one_of<T: Copy + Debug + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, all: &[T]) {
    let options = all.iter().map(|option| (*option, word(option))).collect();
    row(ui, name, |ui| choice(ui, name, ui.available_width(), value, options, ""));
}

pub fn switch(ui: &mut Ui, name: &str, value: &mut bool, meaning: &str) {
    row(ui, "", |ui| drop(ui.checkbox(value, name).on_hover_text(meaning)));
}
