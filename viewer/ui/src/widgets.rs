//! Small widgets that several panels use.

use egui::accesskit::Role;
use egui::{
    Align, Button, CollapsingHeader, Color32, ComboBox, Layout, Response, RichText, Sense, TextEdit, Ui,
    UiBuilder, WidgetInfo, vec2,
};

use crate::theme::{self, ACCENT, FAINT, STRONG};

/// Names something that is painted by hand, for screen readers and tests.
pub fn as_button(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, response.enabled(), name));
    response
}

/// Gives what is painted by hand its words, for screen readers and tests.
pub fn as_label(response: &Response, words: impl Fn() -> String) {
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words()));
}

pub fn primary_button(text: &str) -> Button<'_> {
    Button::new(RichText::new(text).color(STRONG)).fill(ACCENT).min_size(vec2(0.0, 25.0))
}

/// A block that is one button as a whole, and may hold others.
pub fn clickable_card(ui: &mut Ui, name: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let card = ui.scope_builder(UiBuilder::new().id_salt(name).sense(Sense::click()), |ui| {
        let is_lit = !is_open && ui.response().hovered();
        let frame = theme::card().fill(if is_lit { theme::LINE } else { theme::RAISED });
        frame.stroke((1.0, if is_open { ACCENT } else { Color32::TRANSPARENT })).show(ui, |ui| {
            ui.take_available_width();
            contents(ui);
        });
    });
    as_button(card.response, name)
}

pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(RichText::new(title).color(STRONG))
        .default_open(true)
        .show_unindented(ui, contents);
    ui.add_space(3.0);
}

/// Says why there is nothing here.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).color(FAINT)).wrap());
}

pub fn swatch(ui: &mut Ui, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(9.0, 9.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.5, colour);
}

pub fn on_the_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// Inside [`on_the_right`], fills what room is left from the other end.
pub fn on_the_left<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), contents).inner
}

pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> Response {
    let field = TextEdit::singleline(text).hint_text(hint.to_owned()).margin(vec2(6.0, 3.0));
    ui.add(field.desired_width(f32::INFINITY)).accessible_name(name)
}

/// Empty is `None`.
pub fn optional_text_field(ui: &mut Ui, value: &mut Option<String>, name: &str, hint: &str) {
    let mut text = value.clone().unwrap_or_default();
    if text_field(ui, &mut text, name, hint).changed() {
        *value = Some(text).filter(|text| !text.is_empty());
    }
}

/// A drop-down of `options`, each with its label. A value that is none of them shows as `other`.
pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    options: Vec<(T, String)>,
    other: &str,
) {
    let chosen = options.iter().find(|(option, _)| option == value).map_or(other, |(_, label)| label);
    let menu = ComboBox::from_id_salt(name).selected_text(chosen).width(width).truncate();
    let menu = menu.show_ui(ui, |ui| {
        for (option, label) in options {
            ui.selectable_value(value, option, label);
        }
    });
    menu.response.accessible_name(name);
}
