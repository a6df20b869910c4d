//! Recording a ten-minute match beside MCAP with zstd and one MessagePack message a frame.
//!
//! Both start from the same `Update`, which holds only what changed in the frame. What is timed is all
//! that a game's thread does from there: for Botscope, describing the frame and queueing it. A second pass
//! takes the time of all threads together.

mod describe;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::BufWriter,
    path::Path,
    process::ExitCode,
    sync::Arc,
    time::Duration,
};

use botscope_benchmarks::{Targets, least_process_time, least_time, real_match};
use botscope_trace::{Assembler, Draft, Frame, Header, Pace, Reader, Recorder, TRACE_FILE, Update};
use mcap::records::MessageHeader;

const SECONDS: f64 = 600.0;

/// Frames after which buffers should have grown to their size.
const WARM: usize = 60;

struct Mcap {
    writer: mcap::Writer<BufWriter<File>>,
    channel: u16,
    buffer: Vec<u8>,
}

impl Mcap {
    fn create(file: &Path, header: &Header) -> Self {
        let options = mcap::WriteOptions::new().compression(Some(mcap::Compression::Zstd));
        let mut writer = options.create(BufWriter::new(File::create(file).unwrap())).unwrap();
        let channel = writer.add_channel(0, "match", "msgpack", &BTreeMap::new()).unwrap();
        let mut mcap = Self { writer, channel, buffer: Vec::new() };
        mcap.write(0, header);
        mcap
    }

    fn write(&mut self, frame: u64, message: &impl serde::Serialize) {
        self.buffer.clear();
        rmp_serde::encode::write_named(&mut self.buffer, message).unwrap();
        let time = frame * 1_000_000_000 / 60;
        let head = MessageHeader {
            channel_id: self.channel,
            sequence: frame as u32,
            log_time: time,
            publish_time: time,
        };
        self.writer.write_to_known_channel(&head, &self.buffer).unwrap();
    }
}

/// What each frame cost the game's thread.
#[derive(Default)]
struct Cost {
    times: Vec<Duration>,
    /// How much of all those times is the clock's own.
    clock: Duration,
    allocations: u64,
}

impl Cost {
    /// Reading the thread's clock is a system call that takes about as long as recording a frame, and
    /// varies. So each frame also times doing nothing, and the quicker of two such times is taken off.
    fn measure(&mut self, mut work: impl FnMut()) {
        let mut time = Duration::ZERO;
        self.clock += least_time(2, || ());
        let counted = allocation_counter::measure(|| time = least_time(1, &mut work));
        self.allocations += if self.times.len() < WARM { 0 } else { counted.count_total };
        self.times.push(time);
    }

    fn mean(&self) -> Duration {
        (self.times.iter().sum::<Duration>() - self.clock) / self.times.len() as u32
    }

    fn print(&self, name: &str, total: Duration, bytes: u64) {
        let times = [self.mean(), *self.times.iter().max().unwrap(), total / self.times.len() as u32];
        let [mean, worst, total] = times.map(|time| time.as_secs_f64() * 1e6);
        let (allocations, megabytes) = (self.allocations, bytes as f64 / 1e6);
        println!("| {name} | {mean:.2} | {worst:.0} | {total:.2} | {allocations} | {megabytes:.2} |");
    }
}

/// Plays the match, and returns its header and frames.
fn play() -> (Arc<Header>, impl Iterator<Item = Arc<Frame>>) {
    let (mut game, mut draft) = (real_match(SECONDS), Draft::new());
    let header = Arc::new(game.header());
    let mut assembler = Assembler::new(header.clone());
    let frames = std::iter::from_fn(move || {
        game.outcome().is_none().then(|| {
            game.step(&mut draft);
            assembler.apply(draft.to_update()).unwrap()
        })
    });
    (header, frames)
}

/// The CPU time of every thread, from creating the file to finishing it, with no game in between.
fn totals(header: &Header, updates: &[(Update, Arc<Frame>)]) -> [Duration; 2] {
    let ours = least_process_time(3, || {
        let (folder, mut draft) = (tempfile::tempdir().unwrap(), Draft::new());
        let mut recorder = Recorder::create_paced(&folder, header.clone(), Pace::Headless).unwrap();
        for (update, frame) in updates {
            describe::frame(update, frame, &mut draft);
            recorder.record(&draft).unwrap();
        }
        recorder.finish().unwrap();
    });
    let theirs = least_process_time(3, || {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut mcap = Mcap::create(file.path(), header);
        updates.iter().for_each(|(update, _)| mcap.write(update.frame.0, update));
        mcap.writer.finish().unwrap();
    });
    [ours, theirs]
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let (our_file, their_file) = (folder.path().join(TRACE_FILE), folder.path().join("match.mcap"));
    let (header, frames) = play();
    let mut recorder = Recorder::create_paced(folder.path(), Header::clone(&header), Pace::Headless).unwrap();
    let (mut mcap, mut draft) = (Mcap::create(&their_file, &header), Draft::new());

    let (mut ours, mut theirs) = (Cost::default(), Cost::default());
    let (mut before, mut updates) = (None, Vec::new());
    for frame in frames {
        let update = Update::between(before.as_deref(), &frame, &header);
        ours.measure(|| {
            describe::frame(&update, &frame, &mut draft);
            recorder.record(&draft).unwrap();
        });
        theirs.measure(|| mcap.write(update.frame.0, &update));
        updates.push((update.clone(), frame.clone()));
        before = Some(frame);
    }
    recorder.finish().unwrap();
    mcap.writer.finish().unwrap();
    drop(mcap);

    let [our_bytes, their_bytes] = [our_file, their_file].map(|file| fs::metadata(file).unwrap().len());
    let [our_total, their_total] = totals(&header, &updates);
    println!(
        "| | Game's thread, µs a frame | Worst frame, µs | All threads, µs a frame | Allocations once warm | File, MB |"
    );
    println!("|---|---|---|---|---|---|");
    ours.print("Botscope", our_total, our_bytes);
    theirs.print("MCAP", their_total, their_bytes);
    let (time, size) = (ours.mean().div_duration_f64(theirs.mean()), our_bytes as f64 / their_bytes as f64);
    let total = our_total.div_duration_f64(their_total);
    println!("| Ratio | {time:.2} | | {total:.2} | | {size:.2} |");

    let mut targets = Targets::default();
    targets.check(time <= 0.15, "0.15 of MCAP's time on the game's thread");
    targets.check(total < 1.0, "less CPU than MCAP in all");
    targets.check(ours.allocations == 0, "no allocation once warm");
    targets.check(size <= 0.35, "0.35 of MCAP's bytes");
    let read_back = Reader::open(folder.path()).unwrap().frames(..).map(Result::unwrap);
    targets.check(read_back.eq(play().1), "every frame reads back as it was played");
    targets.verdict()
}
