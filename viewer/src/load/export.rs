//! Exporting and previewing clips, which use the same code as `botscope clip`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use botscope_clip::{Clip, Error, Exported, Preview, Source, SourceError, Sources};
use botscope_diagnose::Incident;
use botscope_edit::EditList;
use botscope_video::Size;
use botscope_window::Reporter;
use egui::ColorImage;

use super::pictures::image_of;
use super::place::Anywhere;

const PREVIEW_SIZE: Size = Size::new(960, 540);

/// An edit list, with the incidents that the window already knows its source to have.
#[derive(Clone, PartialEq)]
pub struct Order {
    pub list: EditList,
    pub incidents: Arc<[Incident]>,
}

impl Sources for Order {
    fn open(&self, name: &str) -> Result<Source, SourceError> {
        let source = Anywhere.open(name)?;
        let is_known = self.list.source.as_deref() == Some(name);
        Ok(if is_known { source.with_incidents(self.incidents.to_vec()) } else { source })
    }

    fn music(&self, name: &str) -> Result<PathBuf, SourceError> {
        Anywhere.music(name)
    }
}

pub enum News {
    /// From 0 to 1.
    Progress(f32),
    Ended(Result<Exported, Error>),
}

/// Never replaces a file: a name that is taken gets a number.
pub fn export(order: &Order, out: &Path, reporter: &Reporter<News>) {
    let mut told = 0.0;
    let mut progress = |done: f64| {
        // Each report redraws the window, which takes from the export.
        if done - told >= 0.02 {
            told = done;
            reporter.tell(News::Progress(done as f32));
        }
        reporter.is_wanted()
    };
    let exported = Clip::plan(&order.list, order).and_then(|mut clip| {
        let mut number = 1;
        loop {
            match clip.export(&numbered(out, number), false, &mut progress) {
                Err(Error::Exists(_)) => number += 1,
                other => return other,
            }
        }
    });
    reporter.tell(News::Ended(exported));
}

fn numbered(out: &Path, number: u32) -> PathBuf {
    let mut name = out.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    match number {
        1 => out.to_owned(),
        _ => out.with_file_name(name).with_added_extension(out.extension().unwrap_or_default()),
    }
}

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
