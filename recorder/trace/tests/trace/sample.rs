//! A made-up match that uses everything a draft can say.

use std::{fs, path::Path, sync::Arc};

use botscope_trace::*;
use tempfile::TempDir;

pub fn header() -> Header {
    let mut header = Header::new(20.0).with_game("sample").with_level("yard");
    header = header.with_bot(BotInfo::new(1, "red-1").with_team("red").with_size(0.5, 2.0));
    header.geometry = Some(Geometry::new(vec![[0.0; 3], [0.0, 0.0, 9.0], [9.0, 0.0, 0.0]], vec![[0, 1, 2]]));
    header.regions.push(Region::new("north stairs", [0.0; 3], [4.0; 3]));
    header
}

pub fn describe(draft: &mut Draft, frame: u64) {
    let t = frame as f32 / 20.0;
    draft.begin(frame).clock(t).camera([t, 9.0, 0.0], [t, 0.0, 1.0], 1.0).phase("play");
    let mut red = draft.bot(1, [t * 3.0, 0.0, t * t]);
    red.vel([3.0, 0.0, 2.0 * t]).want([3.0, 0.0, 0.0]).yaw(t / 7.0).pitch(-0.25).alive(true);
    red.force("seek", [3.0, 0.0, t]).behaviours(["Combat/Shoot", "Combat/Move"]);
    if frame.is_multiple_of(7) {
        red.health(100.0 - t)
            .crouching(frame.is_multiple_of(2))
            .on_navmesh(true)
            .hold(None)
            .link(Some("door"));
        red.goal(Some([t, 0.0, 5.0])).waypoint(Some(1)).target(Some(BotId(-2)));
        red.path("complete", [[0.0; 3], [t, 0.0, 5.0]]).rooms([4, 9]);
        red.perceived([(BotId(-2), "sight", None), (BotId(3), "memory", Some([1.0, 2.0, 3.0]))]);
        red.blackboard([("ammo", 3.into()), ("aim", 0.1f32.into()), ("mood", "calm".into())]);
        red.contact("step").normal([0.0, 0.0, 1.0]).measured(0.62, 0.45);
        red.contact("bot").bot(-2);
        red.decision("end", "Combat/Hide").result("failure");
        red.decision("start", "Combat/Shoot")
            .from("Combat/Hide")
            .chosen("the ridge")
            .reason(phrase!("{bot} at {} m", BotId(1), 12.345f32))
            .rejected(phrase!("cover {}", 14), "cannot shoot over it");
        draft.event("hit").bot(1).other(-2).text("ouch").pos([1.0; 3]).to([2.0; 3]).value(12);
        draft.shape("sphere", [[t, 1.0, 0.0]]).radius(2.0).color([1, 2, 3]).text("here").bot(1).layer("ai");
        draft.score("red", t.floor()).objective("A", Some("red"), Some(("blue", 0.5)), true);
    }
    if frame % 3 == 1 {
        draft.bot(-2, [-t, 1.0, 0.0]).no_path().goal(None).target(None);
    }
}

pub fn record(folder: &Path, frames: u64) {
    let mut recorder = Recorder::create_paced(folder, header(), Pace::Headless).unwrap();
    let mut draft = Draft::new();
    for frame in 0..frames {
        describe(&mut draft, frame);
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
}

/// What `record` should give back, worked out with no file.
pub fn expected(frames: u64) -> Vec<Arc<Frame>> {
    let (mut assembler, mut draft) = (Assembler::new(Arc::new(header())), Draft::new());
    let assemble = |frame| {
        describe(&mut draft, frame);
        assembler.apply(draft.to_update()).unwrap()
    };
    (0..frames).map(assemble).collect()
}

/// The bytes of the sample's trace, in blocks of exactly 20 frames however slow the machine is.
pub fn trace_bytes(frames: u64) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    let mut writer = Writer::create(&folder, header()).unwrap();
    expected(frames).into_iter().for_each(|frame| writer.write(frame).unwrap());
    writer.finish().unwrap();
    fs::read(folder.path().join(TRACE_FILE)).unwrap()
}

pub fn open_bytes(folder: &TempDir, bytes: &[u8]) -> Result<Reader, Error> {
    fs::write(folder.path().join(TRACE_FILE), bytes).unwrap();
    Reader::open(folder)
}

pub fn blocks(bytes: &[u8]) -> Vec<block::BlockInfo> {
    let mut offset = 0;
    std::iter::from_fn(|| {
        let block::Scan::Block(info) = block::scan(&bytes[offset as usize..], offset) else { return None };
        offset = info.end();
        Some(info)
    })
    .collect()
}

pub fn read_all(reader: &Reader) -> Vec<Arc<Frame>> {
    reader.frames(..).map(Result::unwrap).collect()
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
