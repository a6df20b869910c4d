//! The typeface of every window and picture.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{FontData, FontDefinitions, FontFamily, FontTweak, Painter, Rect};

/// A little above regular, which survives a video's compression and a dark background.
const WEIGHT: f32 = 460.0;

/// Inter, by Rasmus Andersson under the SIL Open Font License, with egui's own fonts behind it.
pub fn fonts() -> FontDefinitions {
    let tweak = FontTweak { coords: VariationCoords::new([(b"wght", WEIGHT)]), ..FontTweak::default() };
    let inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak);
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert("Inter".to_owned(), Arc::new(inter));
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "Inter".to_owned());
    // Its digits then stand on the line of the words beside them.
    if let Some(monospace) = fonts.font_data.get_mut("Hack") {
        Arc::make_mut(monospace).tweak.y_offset_factor += 0.1;
    }
    fonts
}

/// How much smaller than usual the words over a scene are. A small pane would be all words, but
/// those of a picture with few pixels have none to spare.
pub(crate) fn text_scale(painter: &Painter, scene: Rect) -> f32 {
    (scene.height() / 640.0).max(0.8 / painter.pixels_per_point().min(1.0)).min(1.0)
}
