//! The typeface of every window and picture.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{FontData, FontDefinitions, FontFamily, FontTweak};

/// A little above regular, which survives a video's compression and a dark background.
const WEIGHT: f32 = 460.0;

/// Inter, by Rasmus Andersson under the SIL Open Font License, with egui's own fonts behind it.
pub fn fonts() -> FontDefinitions {
    let tweak = FontTweak { coords: VariationCoords::new([(b"wght", WEIGHT)]), ..FontTweak::default() };
    let inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak);
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert("Inter".to_owned(), Arc::new(inter));
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "Inter".to_owned());
    fonts
}
