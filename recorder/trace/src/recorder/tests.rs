//! The recorder against disks that stall and fill up.

use std::{
    io::{self, Write},
    sync::{Mutex, RwLock},
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::*;
use crate::{BotInfo, Field, Reader, trace_file::Disk};

/// Takes no bytes while `gate` is locked for writing, and none past `space`.
struct Awkward {
    disk: Box<dyn Disk>,
    gate: Arc<RwLock<()>>,
    space: usize,
}

impl Write for Awkward {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _open = self.gate.read().unwrap();
        if self.space == 0 {
            return Err(io::ErrorKind::StorageFull.into());
        }
        let written = self.disk.write(&bytes[..bytes.len().min(self.space)])?;
        self.space -= written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.disk.flush()
    }
}

impl Disk for Awkward {
    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn recorder(pace: Pace, capacity: Capacity, space: usize) -> (Recorder, TempDir, Arc<RwLock<()>>) {
    let (folder, gate) = (TempDir::new().unwrap(), Arc::new(RwLock::new(())));
    let (builder, start) = BlockBuilder::start(Header::new(60.0)).unwrap();
    let TraceFile { path, disk } = TraceFile::create(folder.path(), &start).unwrap();
    let disk = Box::new(Awkward { disk, gate: gate.clone(), space });
    (Recorder::start(builder, TraceFile { path, disk }, pace, capacity).unwrap(), folder, gate)
}

/// A bot that walks, and whose health is written only when it changes.
fn record(recorder: &mut Recorder, frames: std::ops::Range<u64>) -> Result<(), Error> {
    let mut draft = Draft::new();
    frames.into_iter().try_for_each(|frame| {
        let mut bot = draft.begin(frame).bot(1, [frame as f32, 0.0, 0.0]);
        if frame % 500 == 0 {
            bot.health(frame as f32);
        }
        recorder.record(&draft)
    })
}

/// The frames that were read, having checked that they and the gaps account for exactly `0..end`.
fn account_for(folder: &TempDir, end: u64) -> Vec<Arc<crate::Frame>> {
    let reader = Reader::open(folder.path()).unwrap();
    let frames: Vec<_> = reader.frames(..).map(Result::unwrap).collect();
    let mut numbers: Vec<u64> = frames.iter().map(|frame| frame.number.0).collect();
    numbers.extend(reader.gaps().iter().flat_map(|gap| gap.from.0..gap.to.0));
    numbers.sort_unstable();
    assert_eq!(numbers, (0..end).collect::<Vec<_>>());
    assert!(reader.gaps().iter().all(|gap| &*gap.reason == "dropped"));
    frames
}

#[test]
fn a_stalled_disk_costs_a_real_time_game_a_marked_gap_and_no_held_field() {
    let (mut recorder, folder, gate) =
        recorder(Pace::RealTime, Capacity { disk_bytes: 500, ..CAPACITY }, usize::MAX);
    let stall = gate.write().unwrap();
    record(&mut recorder, 0..1200).unwrap();
    // The encoder has dealt with one tape when it comes for the next.
    for frame in 1200..1202 {
        while !recorder.queue.is_empty() {
            thread::sleep(Duration::from_millis(5));
        }
        record(&mut recorder, frame..frame + 1).unwrap();
    }
    drop(stall);
    recorder.finish().unwrap();

    let frames = account_for(&folder, 1202);
    assert!(frames.len() < 600, "{} frames fitted into 500 bytes", frames.len());
    assert_eq!(frames.last().unwrap().bots[0].state.health, Field::Set(1000.0));
}

#[test]
fn a_full_queue_costs_a_real_time_game_a_marked_gap_and_never_a_stale_field() {
    let (mut recorder, folder, _) =
        recorder(Pace::RealTime, Capacity { queue_bytes: 400, ..CAPACITY }, usize::MAX);
    record(&mut recorder, 0..50_000).unwrap();
    recorder.finish().unwrap();

    let frames = account_for(&folder, 50_000);
    assert!(frames.len() < 50_000);
    for frame in frames {
        let health = frame.bots[0].state.health;
        assert!(health.is_unknown() || health == Field::Set((frame.number.0 / 500 * 500) as f32));
    }
}

#[test]
fn bots_that_join_before_or_during_a_gap_keep_their_names() {
    let (mut recorder, folder, _) =
        recorder(Pace::RealTime, Capacity { queue_bytes: 400, ..CAPACITY }, usize::MAX);
    let mut draft = Draft::new();
    for frame in 0..20_000_u32 {
        // The game ends slowly, so that its last frames are not dropped.
        while frame >= 19_998 && !recorder.queue.is_empty() {
            thread::sleep(Duration::from_millis(5));
        }
        let newest = frame / 1000;
        draft.begin(u64::from(frame));
        if frame % 1000 == 0 {
            draft.join(BotInfo::new(newest, &format!("guest {newest}")));
        }
        (0..=newest).for_each(|id| _ = draft.bot(id, [0.0; 3]));
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();

    let frames = account_for(&folder, 20_000);
    assert!(frames.len() < 20_000 && frames.last().unwrap().bots.len() == 20);
    for bot in frames.iter().flat_map(|frame| &frame.bots) {
        assert_eq!(*bot.info.name, format!("guest {}", bot.id));
    }
}

#[test]
fn a_stalled_disk_makes_a_headless_run_wait_and_lose_nothing() {
    let capacity = Capacity { queue_bytes: 4096, disk_bytes: 500 };
    let (mut recorder, folder, gate) = recorder(Pace::Headless, capacity, usize::MAX);
    let (stall, done) = (gate.write().unwrap(), Mutex::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            record(&mut recorder, 0..3000).unwrap();
            *done.lock().unwrap() = true;
        });
        thread::sleep(Duration::from_millis(300));
        let finished_early = *done.lock().unwrap();
        drop(stall);
        assert!(!finished_early, "3000 frames do not fit in these queues");
    });
    recorder.finish().unwrap();
    assert_eq!(account_for(&folder, 3000).len(), 3000);
}

#[test]
fn a_full_disk_is_reported_and_leaves_a_readable_recording() {
    for pace in [Pace::RealTime, Pace::Headless] {
        let (mut recorder, folder, _) = recorder(pace, CAPACITY, 1000);
        record(&mut recorder, 0..1).unwrap();
        let failure = record(&mut recorder, 1..3000).and_then(|()| recorder.finish()).unwrap_err();
        assert!(matches!(&failure, Error::Write { cause, .. } if cause.kind() == io::ErrorKind::StorageFull));

        let reader = Reader::open(folder.path()).unwrap();
        assert!(!reader.is_complete());
        let end = reader.extent().unwrap().last_frame.0 + 1;
        assert!(end >= 60);
        account_for(&folder, end);
    }
}

#[test]
fn a_hung_game_still_gets_its_last_frames_written() {
    let (mut recorder, folder, _) = recorder(Pace::RealTime, CAPACITY, usize::MAX);
    record(&mut recorder, 0..10).unwrap();
    let (reader, started) = (Reader::open(folder.path()).unwrap(), Instant::now());
    while reader.extent().is_none() && started.elapsed() < Duration::from_secs(60) {
        thread::sleep(Duration::from_millis(20));
        reader.refresh().unwrap();
    }
    assert_eq!(reader.extent().unwrap().frames, 10);
}
