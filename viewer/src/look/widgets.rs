//! Small widgets that several panels use: those of every window, and the viewer's own.

pub use botscope_window::widgets::*;
use egui::{Response, RichText, Sense, Ui, vec2};

use super::icons::Icon;
use super::theme::{ACCENT, STRONG};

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

/// A time that seeks to itself. Returns whether it was clicked.
pub fn time_link(ui: &mut Ui, seconds: f64) -> bool {
    ui.link(RichText::new(botscope_diagnose::clock(seconds)).monospace()).clicked()
}
