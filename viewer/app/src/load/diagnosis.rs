//! Finding a recording's incidents while the user is already looking at it.

use std::thread;
use std::time::{Duration, Instant};

use botscope_diagnose::{Coverage, Diagnoser, Incident, Overview, Settings};
use botscope_store::Recording;
use botscope_trace::Reader;
use botscope_ui::Reporter;
use serde::{Deserialize, Serialize};

use super::cache::Cache;

const REPORT_EVERY: Duration = Duration::from_millis(300);
const ASK_EVERY: Duration = Duration::from_secs(1);

/// The incidents so far.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub incidents: Vec<Incident>,
    pub overview: Overview,
    /// How much of what there is has been looked at, from 0 to 1.
    pub done: f32,
}

impl Diagnosis {
    fn new(incidents: Vec<Incident>, coverage: &Coverage, done: f32) -> Self {
        Self { overview: Overview::new(&incidents, Some(coverage)), incidents, done }
    }

    fn refused(incidents: Vec<Incident>, cause: &botscope_trace::Error) -> Self {
        let summary = format!("Only the start of this recording was diagnosed: {cause}.");
        let overview = Overview { summary, ..Overview::new(&incidents, None) };
        Self { overview, incidents, done: 1.0 }
    }
}

/// Reports for as long as the recording grows. The scan is what finds its new frames.
pub fn follow(recording: &Recording, settings: Settings, reporter: &Reporter<Diagnosis>) {
    if recording.is_session() {
        return ask(recording, reporter);
    }
    let cache = Cache::of(recording, "incidents", &(botscope_diagnose::VERSION, &settings));
    if let Some(known) = cache.as_ref().and_then(|cache| cache.load()?.pop()) {
        return reporter.tell(known);
    }
    let Some(diagnosis) = diagnose(recording.reader(), settings, reporter) else { return };
    if let Some(mut cache) = cache {
        cache.add(&diagnosis);
        cache.save();
    }
    reporter.tell(diagnosis);
}

/// A server has found them already, which spares fetching the whole trace.
fn ask(session: &Recording, reporter: &Reporter<Diagnosis>) {
    let mut told = None;
    while reporter.is_wanted() {
        let was_complete = session.reader().is_complete();
        // The window hears of a lost server from the workers that fetch frames.
        if let (Ok(incidents), Ok(overview)) = (session.incidents(), session.overview()) {
            let diagnosis = Diagnosis { incidents, overview, done: 1.0 };
            if told.as_ref() != Some(&diagnosis) {
                reporter.tell(told.insert(diagnosis).clone());
            }
            if was_complete {
                return;
            }
        }
        thread::sleep(ASK_EVERY);
    }
}

/// Reports the incidents so far, and returns them all once the recording has ended.
fn diagnose(reader: &Reader, settings: Settings, reporter: &Reporter<Diagnosis>) -> Option<Diagnosis> {
    let mut diagnoser = Diagnoser::new(reader.header().clone(), settings);
    let (mut frames, mut seen, mut reported) = (reader.frames(..), 0_u64, Instant::now());
    let mut is_told = false;
    while reporter.is_wanted() {
        let was_complete = reader.is_complete();
        let done = match frames.next() {
            // The scan reports a block that cannot be read.
            Some(Err(_)) => continue,
            Some(Ok(frame)) => {
                if let Err(cause) = diagnoser.push_within_limits(&frame) {
                    reporter.tell(Diagnosis::refused(diagnoser.incidents(), &cause));
                    return None;
                }
                (seen, is_told) = (seen + 1, false);
                if reported.elapsed() < REPORT_EVERY {
                    continue;
                }
                (seen as f32 / reader.extent().map_or(1, |extent| extent.frames) as f32).min(0.99)
            }
            None if was_complete => {
                let report = diagnoser.finish();
                return Some(Diagnosis::new(report.incidents, &report.coverage, 1.0));
            }
            None if std::mem::replace(&mut is_told, true) => {
                thread::sleep(REPORT_EVERY);
                reported = Instant::now();
                continue;
            }
            None => 1.0,
        };
        let (incidents, coverage) = diagnoser.so_far();
        reporter.tell(Diagnosis::new(incidents, &coverage, done));
        reported = Instant::now();
    }
    None
}
