//! Exporting clips and their ranges, with the same code as `botscope clip`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use botscope_clip::{Clip, Error, Exported, Source, SourceError, Sources};
use botscope_diagnose::Incident;
use botscope_edit::EditList;
use botscope_ui::Reporter;

use super::anywhere::Anywhere;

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

/// A CSV gets the clip's ranges, for LosslessCut. No file is replaced: a name that is taken gets a
/// number.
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
            let out = numbered(out, number);
            let outcome = match botscope_edit::holds_only_ranges(&out) {
                true => save_ranges(&clip, out),
                false => clip.export(&out, false, &mut progress),
            };
            match outcome {
                Err(Error::Exists(_)) => number += 1,
                other => return other,
            }
        }
    });
    reporter.tell(News::Ended(exported));
}

fn save_ranges(clip: &Clip, out: PathBuf) -> Result<Exported, Error> {
    if out.exists() {
        return Err(Error::Exists(out));
    }
    let folder = out.with_file_name("");
    fs::create_dir_all(&folder).map_err(|cause| Error::File { path: folder, cause })?;
    clip.ranges().save(&out)?;
    Ok(Exported { files: vec![out], ..Exported::default() })
}

fn numbered(out: &Path, number: u32) -> PathBuf {
    let mut name = out.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    match number {
        1 => out.to_owned(),
        _ => out.with_file_name(name).with_added_extension(out.extension().unwrap_or_default()),
    }
}
