//! The pictures and sound of a clip, as an export would make them.

use std::sync::Arc;

use botscope_clip::{Clip, Error, Preview};
use botscope_video::{Cue, Size};
use egui::ColorImage;

use super::export::ExportRequest;
use super::pictures::image_of;

const PREVIEW_SIZE: Size = Size::new(960, 540);

pub struct Previewed {
    pub image: Arc<ColorImage>,
    /// Of the whole clip, as are its cues.
    pub seconds: f64,
    pub cues: Arc<[Cue]>,
}

/// Keeps its plan for as long as the edit list stays the same.
#[derive(Default)]
pub struct Previewer(Option<(Arc<ExportRequest>, Preview)>);

impl Previewer {
    /// The picture `seconds` into the clip.
    pub fn show(&mut self, request: &Arc<ExportRequest>, seconds: f64) -> Result<Previewed, Error> {
        let preview = match self.0.take().filter(|(planned, _)| planned == request) {
            Some((_, preview)) => preview,
            None => Clip::plan(&request.list, &**request)?.preview(PREVIEW_SIZE),
        };
        let (_, preview) = self.0.insert((request.clone(), preview));
        let image = image_of(&preview.picture_at(seconds)?);
        Ok(Previewed { image, seconds: preview.seconds(), cues: preview.cues().into() })
    }
}
