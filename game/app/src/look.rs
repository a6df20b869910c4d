//! The game's plates, sheets and large buttons.

use botscope_render::palette::PLATE;
use botscope_ui::theme::{self, ACCENT, FAINT, PROBLEM, STRONG};
use egui::{
    Align2, Area, Button, Color32, Event, Frame, Id, Key, Margin, Modifiers, Order, RichText, Ui, vec2,
};

/// A dark patch over the scene, at an offset from a corner or an edge of the window.
pub fn plate<R>(
    ui: &Ui,
    name: &str,
    corner: Align2,
    offset: [f32; 2],
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let frame = Frame::new().fill(PLATE).corner_radius(6).inner_margin(Margin::symmetric(10, 7));
    let area = Area::new(Id::unique(name)).anchor(corner, offset).fade_in(false);
    area.show(ui.ctx(), |ui| frame.show(ui, contents).inner).inner
}

/// A card in the middle of a dimmed window.
pub fn sheet<R>(ui: &Ui, title: &str, colour: Color32, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.painter().rect_filled(ui.max_rect(), 0.0, Color32::from_black_alpha(120));
    let area = Area::new(Id::unique(title)).anchor(Align2::CENTER_CENTER, [0.0, 0.0]).fade_in(false);
    let card = |ui: &mut Ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.vertical_centered(|ui| ui.label(RichText::new(title).size(30.0).color(colour)));
        contents(ui)
    };
    let frame = theme::panel().corner_radius(10).inner_margin(22);
    area.order(Order::Foreground).show(ui.ctx(), |ui| frame.show(ui, card).inner).inner
}

/// As wide as there is room for. Its key works too, unless the user is typing.
pub fn button(ui: &mut Ui, text: &str, key: Key, is_main: bool) -> bool {
    let hint = RichText::new(if key == Key::Escape { "Esc" } else { key.name() });
    let button = Button::new(RichText::new(text).size(16.0).color(STRONG))
        .right_text(hint.color(if is_main { STRONG } else { FAINT }))
        .min_size(vec2(ui.available_width(), 34.0));
    ui.spacing_mut().button_padding.x = 12.0;
    let response = ui.add(if is_main { button.fill(ACCENT) } else { button });
    botscope_ui::widgets::as_button(response, text).clicked() || (ui.is_enabled() && is_pressed(ui, key))
}

/// Uses the press up, so that whatever it opens does not act on it as well.
pub fn is_pressed(ui: &Ui, key: Key) -> bool {
    let is_it = |event: &mut Event| fresh_press(event).is_some_and(|(pressed, _)| pressed == key);
    !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.events.extract_if(.., is_it).count() > 0)
}

/// A key going down, and not the repeats of one that is held.
pub fn fresh_press(event: &Event) -> Option<(Key, Modifiers)> {
    match *event {
        Event::Key { key, pressed: true, repeat: false, modifiers, .. } => Some((key, modifiers)),
        _ => None,
    }
}

pub fn problem(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).color(PROBLEM)).wrap());
}

/// A problem that goes on while the match does, under the scoreboard.
pub fn trouble(ui: &Ui, text: &str) {
    plate(ui, "trouble", Align2::CENTER_TOP, [0.0, 130.0], |ui| problem(ui, text));
}

/// A line along the foot of the window, of keys and what they do.
pub fn key_hints<'a>(ui: &Ui, keys: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let line = Vec::from_iter(keys.into_iter().map(|(key, what)| format!("{key} {what}"))).join("  ·  ");
    let text = ui.painter().layout_no_wrap(line, theme::SMALL, theme::TEXT);
    let spot =
        Align2::CENTER_BOTTOM.anchor_size(ui.max_rect().center_bottom() - vec2(0.0, 10.0), text.size());
    ui.painter().rect_filled(spot.expand2(vec2(8.0, 3.0)), 4.0, PLATE);
    ui.painter().galley(spot.min, text, theme::TEXT);
}

/// As `red` to `Red`.
pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
