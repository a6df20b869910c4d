//! What the panes of the stage are drawn on: a picture, and bars over and under it.

use egui::{
    Align, Align2, Color32, Frame, Margin, Painter, Panel, Rect, TextureHandle, Ui, UiBuilder, Vec2, pos2,
    vec2,
};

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

/// Controls at the foot of `rect`, in as many rows as they need. Returns the room over them.
pub fn foot(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui)) -> Rect {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
    let frame = Frame::new().fill(PANEL).inner_margin(Margin::symmetric(8, 4));
    Panel::bottom("foot of the stage")
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| ui.horizontal_wrapped(contents));
    ui.available_rect_before_wrap()
}
