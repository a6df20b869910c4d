//! What the panes of the stage are drawn on: a picture, a bar, and a floating plate.

use botscope_render::palette::PLATE;
use egui::{Align, Align2, Color32, Frame, Painter, Rect, TextureHandle, Ui, UiBuilder, Vec2, pos2, vec2};

use crate::look::theme::{BODY, DEEP, FAINT, PANEL};

/// Paints a picture as large as fits in `rect`, and returns where. With none, says `why_not`.
pub fn paint_picture(
    painter: &Painter,
    rect: Rect,
    picture: Option<&TextureHandle>,
    why_not: &str,
) -> Option<Rect> {
    let Some(picture) = picture else {
        painter.rect_filled(rect, 0.0, DEEP);
        painter.text(rect.center(), Align2::CENTER_CENTER, why_not, BODY, FAINT);
        return None;
    };
    let size: Vec2 = picture.resolution_vec2();
    let fitted = Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem());
    // The window is cleared to the colour of the bars, so only the picture is painted.
    painter.image(picture.id(), fitted, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    Some(fitted)
}

/// A row of controls that fills the bar over the stage.
pub fn bar(ui: &mut Ui, rect: Rect) -> Ui {
    ui.painter().rect_filled(rect, 0.0, PANEL);
    let row = egui::Layout::left_to_right(Align::Center);
    ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(8.0, 6.0))).layout(row))
}

/// A row of controls that floats over a picture, at the top of `rect`.
pub fn plate(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink(6.0)));
    Frame::new().fill(PLATE).corner_radius(6).inner_margin(4).show(ui, |ui| ui.horizontal_wrapped(contents));
}
