//! Where the game's window records its matches, and how it gets to the viewer.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use anyhow::{Context, Result};
use botscope_game::{Choice, OpenRecording};
use botscope_sim::Match;
use botscope_trace::{Draft, Frame, Header, Pace};

use crate::{
    data_folder,
    labels::Labels,
    match_options,
    match_recorder::MatchRecorder,
    print,
    uploading::{BackgroundUpload, Uploading},
};

#[derive(Default)]
pub struct PlayedMatches {
    /// The first match's folder. Without it, each is named for its level and time.
    out: Option<PathBuf>,
    labels: Labels,
    uploading: Uploading,
    /// Each recording, with an upload that goes on while the next match is played.
    made: Mutex<Vec<(PathBuf, BackgroundUpload)>>,
}

impl PlayedMatches {
    pub fn new(out: Option<PathBuf>, labels: Labels, uploading: Uploading) -> Self {
        Self { out, labels, uploading, made: Mutex::default() }
    }

    /// Lists the recordings, and sends what is left of them.
    pub fn close(&self) -> Result<()> {
        let made = std::mem::take(&mut *self.made.lock().unwrap_or_else(PoisonError::into_inner));
        let closed = made.into_iter().map(|(folder, upload)| {
            print::line(format!("Recorded {}", folder.display()))?;
            upload.finish()?.map(print::line).transpose()?;
            Ok(())
        });
        // One upload's failure must not keep the others from being tried.
        Vec::from_iter(closed).into_iter().collect()
    }

    fn free_folder(&self, header: &Header) -> Result<PathBuf> {
        let first = match &self.out {
            Some(out) => out.components().collect(),
            None => {
                let level = header
                    .level
                    .as_deref()
                    .unwrap_or_default()
                    .replace(|it: char| !it.is_alphanumeric(), "-");
                data_folder::dated(&level)?
            }
        };
        Ok(first_free(&first))
    }
}

impl botscope_game::Recordings for PlayedMatches {
    fn record(&self, choice: &Choice, game: &Match) -> Result<Box<dyn OpenRecording>> {
        let header = match_options::header(game, &choice.level, &choice.setup, &self.labels);
        let folder = self.free_folder(&header)?;
        let recording = MatchRecorder::start(&folder, header, Some(Default::default()), Pace::RealTime)?;
        let upload = self.uploading.follow(&folder)?;
        self.made.lock().unwrap_or_else(PoisonError::into_inner).push((folder.clone(), upload));
        Ok(Box::new(PlayedMatch { folder, recording }))
    }

    fn replay(&self, recording: &Path) -> Result<()> {
        let viewer = env::current_exe()
            .and_then(|program| Command::new(program).args(["view", "--"]).arg(recording).spawn());
        let mut viewer = viewer.context("cannot start the viewer")?;
        thread::spawn(move || viewer.wait());
        Ok(())
    }
}

struct PlayedMatch {
    folder: PathBuf,
    recording: MatchRecorder,
}

impl OpenRecording for PlayedMatch {
    fn folder(&self) -> &Path {
        &self.folder
    }

    fn header(&self) -> Arc<Header> {
        self.recording.header().clone()
    }

    fn add(&mut self, draft: &Draft, frame: &Arc<Frame>) -> Result<()> {
        self.recording.add(draft, Some(frame))
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.recording.finish()
    }
}

/// `match`, or if that holds a recording `match-2`, and so on.
fn first_free(first: &Path) -> PathBuf {
    let mut folder = first.to_owned();
    for number in 2.. {
        if !botscope_store::is_recording(&folder) {
            break;
        }
        folder = first.to_owned();
        match first.file_name() {
            Some(_) => folder.as_mut_os_string().push(format!("-{number}")),
            None => folder.push(format!("match-{number}")),
        }
    }
    folder
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_matches_go_beside_the_first() {
        let desk = tempfile::tempdir().unwrap();
        for name in ["friday", "friday-2", "friday-3"] {
            let folder = first_free(&desk.path().join("friday"));
            assert_eq!(folder, desk.path().join(name));
            botscope_trace::Recorder::create(folder, Header::new(60.0)).unwrap();
        }
    }
}
