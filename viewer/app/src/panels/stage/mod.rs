//! The middle of the window: the scene, the video, both, or the clip's preview.

mod preview;
mod scene;
mod surfaces;
mod toolbar;
mod video;

use egui::Ui;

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
    match document.stage(layout) {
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
