//! Small widgets that several panels use.

use egui::accesskit::Role;
use egui::{
    Align, Button, CollapsingHeader, Color32, ComboBox, Layout, Response, RichText, Sense, TextEdit, Ui,
    UiBuilder, WidgetInfo, vec2,
};

use super::icons::Icon;
use super::theme::{self, ACCENT, FAINT, STRONG};

/// `name` is also its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(25.0, 21.0), Sense::click());
    let visuals = ui.style().interact(&response);
    if is_on || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4.0, if is_on { ACCENT } else { visuals.bg_fill });
    }
    icon.paint(ui.painter(), rect.center(), if is_on { STRONG } else { visuals.fg_stroke.color });
    as_button(response, name).on_hover_text(name)
}

/// Names something that is painted by hand, for screen readers and tests.
pub fn as_button(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, response.enabled(), name));
    response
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

/// A time that seeks to itself. Returns whether it was clicked.
pub fn time_link(ui: &mut Ui, seconds: f64) -> bool {
    ui.link(RichText::new(botscope_diagnose::clock(seconds)).monospace()).clicked()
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
