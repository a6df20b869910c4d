//! Games that write a real match's blocks in real time, each with its uploader.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use botscope_api::{Client, Session, Upload};
use botscope_trace::{
    FrameNumber, TRACE_FILE,
    block::{self, BlockKind, Scan},
};
use rayon::prelude::*;

use crate::SECONDS;

pub struct Game {
    folder: PathBuf,
    trace: Vec<u8>,
    /// Games do not close their blocks in step.
    delay: Duration,
}

/// Each is the start of a stored match, under a new id.
pub fn prepare(client: &Client, matches: &[Session], count: usize, scratch: &Path) -> Vec<Game> {
    let game = |index: usize| {
        let (folder, summary) = (scratch.join(index.to_string()), &matches[index % matches.len()].summary);
        let end = FrameNumber(summary.first_frame.unwrap().0 + (SECONDS * summary.tick_hz) as u64);
        client.session(&summary.id).unwrap().reader().unwrap().save_range(..end, &folder).unwrap();
        let trace = fs::read(folder.join(TRACE_FILE)).unwrap();
        Game { folder, trace, delay: Duration::from_secs(1).mul_f64(index as f64 / count as f64) }
    };
    (0..count).into_par_iter().map(game).collect()
}

impl Game {
    /// For each block, the time from when it was due until the server had acknowledged it.
    pub fn play(&self, client: &Client, started: Instant) -> Vec<Duration> {
        let mut upload = Upload::new(client, &self.folder).unwrap();
        let mut file = File::create(self.folder.join(TRACE_FILE)).unwrap();
        let (mut offset, mut lags) = (0, Vec::new());
        while let Scan::Block(block) = block::scan(&self.trace[offset..], offset as u64) {
            let due = started + self.delay + Duration::from_secs_f64(block.last_time);
            thread::sleep(due.saturating_duration_since(Instant::now()));
            file.write_all(&self.trace[offset..block.end() as usize]).unwrap();
            offset = block.end() as usize;
            upload.catch_up().unwrap();
            lags.extend((block.kind == BlockKind::Frames).then(|| due.elapsed()));
        }
        lags
    }

    pub fn check_and_delete(&self, client: &Client) {
        let session = Upload::new(client, &self.folder).unwrap().session().clone();
        assert!(session.get().unwrap().summary.complete);
        assert!(session.fetch(TRACE_FILE, 0..self.trace.len() as u64).unwrap() == self.trace);
        session.delete().unwrap();
    }
}
