//! The incidents of a recording, or of a match that the editor played itself.

use std::cell::Cell;

use botscope_diagnose::{Diagnoser, Incident, Settings};
use botscope_render::History;
use botscope_sim::Setup;
use botscope_store::Recording;
use botscope_trace::Reader;
use botscope_ui::{Reporter, Task};
use botscope_world::source::LevelSource;
use egui::Context;
use tempfile::TempDir;

use super::rematch;

/// An incident is shown this many seconds after its start, when the bot's trail shows how it got there.
const SHOWN_AFTER: f64 = 3.0;
/// Playing takes about this share of the time that playing and diagnosing take.
const PLAYING: f32 = 0.6;

pub struct Findings {
    pub incidents: Vec<Incident>,
    pub reader: Reader,
    /// The recording's own. Matches that are played after it take them over, so that the counts compare.
    settings: Settings,
    /// What the recording has lost.
    pub warnings: Vec<String>,
    /// The level and setup of a match that the editor played.
    pub played: Option<(LevelSource, Setup)>,
    /// How many incidents the same setup had the time before.
    pub before: Option<usize>,
    _folder: Option<TempDir>,
}

impl Findings {
    pub fn setup(&self) -> Option<Setup> {
        self.played.as_ref().map(|(_, setup)| *setup).or_else(|| rematch::setup_of(self.reader.header()))
    }
}

enum News {
    Progress(f32),
    Done(anyhow::Result<Box<Findings>>),
}

pub struct Playtest {
    /// What [`Self::play`] plays.
    pub setup: Setup,
    pub findings: Option<Findings>,
    /// The open incident's index, and the moment that shows it.
    pub shown: Option<(usize, History)>,
    pub failure: Option<String>,
    /// With the share of it that is done.
    work: Option<(Task<News>, f32)>,
    window: Context,
}

impl Playtest {
    pub fn new(window: &Context) -> Self {
        let window = window.clone();
        Self { setup: Setup::default(), findings: None, shown: None, failure: None, work: None, window }
    }

    /// `open` runs on the worker, since a trace may need importing.
    pub fn open(&mut self, open: impl FnOnce() -> botscope_store::Result<Recording> + Send + 'static) {
        self.start(move |go_on| {
            let recording = open()?;
            let (reader, settings) = (recording.reader().clone(), recording.settings()?);
            let incidents = diagnose(&reader, &settings, go_on);
            let warnings = recording.warnings();
            Ok(Findings { incidents, reader, settings, warnings, played: None, before: None, _folder: None })
        });
    }

    pub fn play(&mut self, source: LevelSource) {
        let setup = self.setup;
        let same = self.findings.as_ref().filter(|findings| findings.setup() == Some(setup));
        let before = same.map(|findings| findings.incidents.len());
        let settings = self.findings.as_ref().map(|findings| findings.settings.clone()).unwrap_or_default();
        self.start(move |go_on| {
            let (reader, folder) = rematch::play(&source, setup, |done| go_on(done * PLAYING))?;
            let incidents = diagnose(&reader, &settings, |done| go_on(PLAYING + done * (1.0 - PLAYING)));
            let (played, warnings) = (Some((source, setup)), Vec::new());
            Ok(Findings { incidents, reader, settings, warnings, played, before, _folder: Some(folder) })
        });
    }

    fn start(
        &mut self,
        work: impl FnOnce(&dyn Fn(f32) -> bool) -> anyhow::Result<Findings> + Send + 'static,
    ) {
        let task = Task::start(&self.window, |reporter: &Reporter<News>| {
            let told = Cell::new(0.0);
            let found = work(&|done| {
                // Each report draws the window again.
                if done > told.get() + 0.05 {
                    told.set(done);
                    reporter.tell(News::Progress(done));
                }
                reporter.is_wanted()
            });
            reporter.tell(News::Done(found.map(Box::new)));
        });
        (self.work, self.failure) = (Some((task, 0.0)), None);
    }

    /// Waits for the thread, so that it leaves no recording behind.
    pub fn stop(&mut self) {
        self.work.take().into_iter().for_each(|(mut task, _)| task.finish());
    }

    /// From 0 to 1, while there is work under way.
    pub fn progress(&self) -> Option<f32> {
        self.work.as_ref().map(|(_, done)| *done)
    }

    pub fn receive(&mut self) {
        let Some((task, progress)) = &mut self.work else { return };
        match task.news().pop() {
            Some(News::Progress(done)) => *progress = done,
            Some(News::Done(Ok(found))) => {
                if found.played.is_none() {
                    self.setup = found.setup().unwrap_or(self.setup);
                }
                (self.findings, self.shown, self.work) = (Some(*found), None, None);
            }
            Some(News::Done(Err(error))) => (self.failure, self.work) = (Some(format!("{error:#}")), None),
            None => {}
        }
    }

    pub fn incidents(&self) -> &[Incident] {
        self.findings.as_ref().map_or(&[], |findings| &findings.incidents)
    }

    /// An incident whose frames cannot be read is shown without its bots.
    pub fn show(&mut self, index: usize) {
        let Some(Findings { incidents, reader, .. }) = &self.findings else { return };
        let seconds = (incidents[index].start_seconds + SHOWN_AFTER).min(incidents[index].end_seconds);
        let mut history = History::default();
        let read =
            reader.frame_at(seconds).and_then(|frame| frame.map_or(Ok(()), |it| history.seek(reader, it)));
        (self.shown, self.failure) = (Some((index, history)), read.err().map(|error| error.to_string()));
    }
}

impl Drop for Playtest {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Blocks that cannot be read are left out, as they are when the recording is opened.
fn diagnose(reader: &Reader, settings: &Settings, go_on: impl Fn(f32) -> bool) -> Vec<Incident> {
    let mut diagnoser = Diagnoser::new(reader.header().clone(), settings.clone());
    let total = reader.extent().map_or(1, |extent| extent.frames) as f32;
    let frames = reader.frames(..).flatten().enumerate().take_while(|(seen, _)| go_on(*seen as f32 / total));
    frames.for_each(|(_, frame)| diagnoser.push(&frame));
    diagnoser.finish().incidents
}
