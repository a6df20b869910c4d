//! Exporting clips and their ranges, with the same code as `botscope clip`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use botscope_clip::{Anywhere, Clip, Error, Exported, Source, SourceError, Sources};
use botscope_diagnose::Incident;
use botscope_edit::EditList;
use botscope_store::Recording;
use botscope_ui::Reporter;

const ANYWHERE: Anywhere = Anywhere(botscope_api::connect);

/// An edit list, with what the window already knows of its source.
#[derive(Clone)]
pub struct ExportRequest {
    pub list: EditList,
    /// A bare video has none.
    pub recording: Option<Recording>,
    pub incidents: Arc<[Incident]>,
}

/// A document's requests all have the same recording.
impl PartialEq for ExportRequest {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
            && (Arc::ptr_eq(&self.incidents, &other.incidents) || self.incidents == other.incidents)
    }
}

impl Sources for ExportRequest {
    fn open(&self, name: &str) -> Result<Source, SourceError> {
        match self.recording.clone().filter(|_| self.list.source.as_deref() == Some(name)) {
            Some(recording) => Ok(Source::of_recording(recording).with_incidents(self.incidents.to_vec())),
            None => ANYWHERE.open(name),
        }
    }

    fn music(&self, name: &str) -> Result<PathBuf, SourceError> {
        ANYWHERE.music(name)
    }
}

pub enum News {
    /// From 0 to 1.
    Progress(f32),
    Ended(Result<Exported, Error>),
}

/// A CSV gets the clip's ranges, for LosslessCut. No file is replaced: a name that is taken gets a
/// number.
pub fn export(request: &ExportRequest, out: &Path, reporter: &Reporter<News>) {
    let mut told = 0.0;
    let mut progress = |done: f64| {
        // Each report redraws the window, which takes from the export.
        if done - told >= 0.02 {
            told = done;
            reporter.tell(News::Progress(done as f32));
        }
        reporter.is_wanted()
    };
    let exported = Clip::plan(&request.list, request).and_then(|mut clip| {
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
