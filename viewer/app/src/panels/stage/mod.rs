//! The middle of the window: the scene, the video, both, or the clip's preview.

mod preview;
mod scene;
mod toolbar;
mod video;

use botscope_render::palette::PLATE;
use egui::{Align, Align2, Color32, Frame, Painter, Rect, TextureHandle, Ui, UiBuilder, Vec2, pos2, vec2};

use crate::look::theme::{BODY, DEEP, FAINT, PANEL};
use crate::state::document::Document;
use crate::state::layout::{Layout, Stage};

/// The shape that each half would have best.
const PANE_ASPECT: f32 = 16.0 / 9.0;
/// Labels would hide a video that is narrower than this many points, and the scene beside it has them.
const LABELLED_FROM: f32 = 420.0;

pub fn show(ui: &mut Ui, document: &mut Document, layout: &mut Layout) {
    let whole = ui.max_rect();
    if document.preview.is_some() {
        return preview::show(ui, whole, document);
    }
    let mut rest = whole;
    if document.recording.is_some() {
        let bar;
        (bar, rest) = whole.split_top_bottom_at_y(whole.top() + toolbar::HEIGHT);
        toolbar::show(ui, bar, document, layout);
    }
    match shown(document, layout) {
        Stage::Scene => scene::show(ui, rest, document),
        Stage::Video => video::show(ui, rest, document, true),
        Stage::Both => {
            let (scene, video) = match rest.aspect_ratio() > PANE_ASPECT {
                true => rest.split_left_right_at_fraction(0.55),
                false => rest.split_top_bottom_at_y(
                    rest.bottom() - (rest.width() / PANE_ASPECT).min(rest.height() * 0.42),
                ),
            };
            scene::show(ui, scene, document);
            video::show(
                ui,
                video,
                document,
                video.size().x.min(video.size().y * PANE_ASPECT) >= LABELLED_FROM,
            );
        }
    }
}

/// What the user chose, as far as there is such a thing to show.
pub fn shown(document: &Document, layout: &Layout) -> Stage {
    match (&document.recording, document.film.has_video) {
        (None, _) => Stage::Video,
        (_, false) => Stage::Scene,
        _ => layout.stage,
    }
}

/// Paints a picture as large as fits in `rect`, and returns where. With none, says `why_not`.
fn paint_picture(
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
fn bar(ui: &mut Ui, rect: Rect) -> Ui {
    ui.painter().rect_filled(rect, 0.0, PANEL);
    let row = egui::Layout::left_to_right(Align::Center);
    ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(8.0, 6.0))).layout(row))
}

/// A row of controls that floats over a picture, at the top of `rect`.
fn plate(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink(6.0)));
    Frame::new().fill(PLATE).corner_radius(6).inner_margin(4).show(ui, |ui| ui.horizontal_wrapped(contents));
}
