//! The pictures of a clip, as an export would make them.

use std::sync::Arc;

use botscope_clip::{Clip, Error, Preview};
use botscope_video::Size;
use egui::ColorImage;

use super::export::Order;
use super::pictures::image_of;

const PREVIEW_SIZE: Size = Size::new(960, 540);

/// Keeps its plan for as long as the edit list stays the same.
#[derive(Default)]
pub struct Previewer(Option<(Arc<Order>, Preview)>);

impl Previewer {
    /// The picture `seconds` into the clip, and the clip's length.
    pub fn show(&mut self, order: &Arc<Order>, seconds: f64) -> Result<(Arc<ColorImage>, f64), Error> {
        let preview = match self.0.take().filter(|(planned, _)| planned == order) {
            Some((_, preview)) => preview,
            None => Clip::plan(&order.list, &**order)?.preview(PREVIEW_SIZE),
        };
        let (_, preview) = self.0.insert((order.clone(), preview));
        Ok((image_of(&preview.picture_at(seconds)?), preview.seconds()))
    }
}
