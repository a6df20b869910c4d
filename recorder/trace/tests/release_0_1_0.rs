//! A program written against release 0.1.0, which uses all of its API. Never edit it: if it stops
//! compiling or passing, a user's program has too.

use std::{
    collections::BTreeMap,
    fmt::{Debug, Display},
    fs,
    hash::Hash,
    io,
    ops::Range,
    path::PathBuf,
    sync::Arc,
};

use botscope_trace::{
    Arg, Assembler, BlockSource, Bot, BotDraft, BotId, BotInfo, BotState, BotUpdate, Camera, Contact,
    ContactDraft, Cover, Decision, DecisionDraft, Draft, Error, Event, EventDraft, Extent, Field, Frame,
    FrameNumber, Frames, Gap, Geometry, Graph, Header, Layer, MatchState, Navmesh, Objective, ObjectiveState,
    Pace, Path, PathDraft, Percept, Phrase, PhraseRef, Reader, Recorder, Region, Rejected, Rgb, Shape,
    ShapeDraft, Summary, TRACE_FILE, Text, Update, Value, Vec3, Writer,
    block::{self, BlockInfo, BlockKind, Scan},
    limits, phrase,
};
use serde::{Serialize, de::DeserializeOwned};
use tempfile::TempDir;

/// Compiles only while each type has these public fields.
macro_rules! fields {
    ($($owner:ident { $($field:ident: $type:ty,)* })*) => {$(
        const _: fn(&mut $owner) = |it| { $(let _: &mut $type = &mut it.$field;)* };
    )*};
}

fields! {
    Bot {
        id: BotId, info: Arc<BotInfo>, sampled: bool, left: bool, pos: Vec3, vel: Field<Vec3>,
        want: Field<Vec3>, yaw: Field<f32>, pitch: Field<f32>, contacts: Field<Vec<Contact>>,
        forces: Field<BTreeMap<Text, Vec3>>, decisions: Vec<Decision>, state: Arc<BotState>,
    }
    BotState {
        alive: Field<bool>, health: Field<f32>, crouching: Field<bool>, on_navmesh: Field<bool>,
        behaviour: Field<Arc<[Text]>>, hold: Field<Text>, link: Field<Text>, goal: Field<Vec3>,
        path: Field<Arc<Path>>, waypoint: Field<u32>, target: Field<BotId>,
        perceived: Field<Arc<[Percept]>>, blackboard: Field<Arc<BTreeMap<Text, Value>>>,
    }
    Path {
        status: Text, points: Vec<Vec3>, rooms: Vec<u32>, planned_frame: Option<FrameNumber>,
    }
    Contact {
        kind: Text, bot: Option<BotId>, normal: Option<Vec3>, measured: Option<f32>, limit: Option<f32>,
    }
    Percept {
        bot: BotId, sense: Text, pos: Option<Vec3>,
    }
    Decision {
        kind: Text, node: Text, from: Option<Text>, result: Option<Text>, chosen: Option<Phrase>,
        reason: Option<Phrase>, rejected: Vec<Rejected>,
    }
    Rejected {
        option: Phrase, reason: Phrase,
    }
    Graph {
        name: Text, kind: Text, nodes: Vec<Text>, edges: Vec<[Text; 2]>,
    }
    Event {
        bot: Option<BotId>, kind: Text, text: Option<Phrase>, other: Option<BotId>, pos: Option<Vec3>,
        to: Option<Vec3>, value: Option<Value>,
    }
    Frame {
        number: FrameNumber, time: f64, timed: bool, gap: Option<Gap>, clock: Field<f32>,
        camera: Field<Camera>, state: Arc<MatchState>, bots: Vec<Bot>, events: Vec<Event>,
        shapes: Vec<Shape>,
    }
    MatchState {
        phase: Field<Text>, score: BTreeMap<Text, f32>, objectives: BTreeMap<Text, ObjectiveState>,
        result: Field<Text>,
    }
    ObjectiveState {
        owner: Option<Text>, taker: Option<Text>, progress: f32, contested: bool,
    }
    Camera {
        pos: Vec3, target: Vec3, fov: f32,
    }
    Gap {
        from: FrameNumber, to: FrameNumber, reason: Text,
    }
    Header {
        id: Text, game: Option<Text>, level: Option<Text>, build: Option<Text>, seed: Option<u64>,
        command: Option<Text>, date: Option<Text>, tags: Vec<Text>, tick_hz: f64, bots: Vec<BotInfo>,
        geometry: Option<Geometry>, navmesh: Option<Navmesh>, cover: Vec<Cover>,
        objectives: Vec<Objective>, regions: Vec<Region>, graphs: Vec<Graph>, layers: Vec<Layer>,
    }
    Geometry {
        vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>, colors: Vec<Rgb>,
    }
    Navmesh {
        polygons: Vec<Vec<Vec3>>,
    }
    Cover {
        kind: Text, pos: Vec3, facing: Option<Vec3>, height: Option<f32>,
    }
    Objective {
        name: Text, kind: Text, pos: Vec3, radius: Option<f32>, team: Option<Text>,
    }
    Region {
        name: Text, min: Vec3, max: Vec3,
    }
    Phrase {
        template: Text, values: Vec<Value>,
    }
    BotInfo {
        id: BotId, name: Text, team: Option<Text>, human: bool, radius: Option<f32>, height: Option<f32>,
        arrive_radius: Option<f32>, speed: Option<f32>, step_height: Option<f32>,
        field_of_view: Option<f32>, sight_range: Option<f32>, graph: Option<Text>,
    }
    Shape {
        kind: Text, points: Vec<Vec3>, radius: Option<f32>, color: Option<Rgb>, text: Option<Phrase>,
        bot: Option<BotId>, layer: Option<Text>,
    }
    Layer {
        name: Text, shapes: Vec<Shape>,
    }
    Update {
        frame: FrameNumber, time: Option<f64>, gap: Option<Gap>, phase: Field<Text>, clock: Field<f32>,
        camera: Field<Camera>, score: BTreeMap<Text, f32>, objectives: BTreeMap<Text, ObjectiveState>,
        result: Field<Text>, joined: Vec<BotInfo>, bots: Vec<BotUpdate>, events: Vec<Event>,
        shapes: Vec<Shape>,
    }
    BotUpdate {
        id: BotId, pos: Option<Vec3>, stale: bool, left: bool, vel: Field<Vec3>, want: Field<Vec3>,
        yaw: Field<f32>, pitch: Field<f32>, contact: Field<Vec<Contact>>,
        forces: Field<BTreeMap<Text, Vec3>>, alive: Field<bool>, health: Field<f32>,
        crouching: Field<bool>, on_navmesh: Field<bool>, behaviour: Field<Arc<[Text]>>, hold: Field<Text>,
        link: Field<Text>, goal: Field<Vec3>, path: Field<Arc<Path>>, waypoint: Field<u32>,
        target: Field<BotId>, perceived: Field<Arc<[Percept]>>,
        blackboard: Field<Arc<BTreeMap<Text, Value>>>, decisions: Vec<Decision>,
    }
    Extent {
        frames: u64, first_frame: FrameNumber, last_frame: FrameNumber, first_time: f64, last_time: f64,
    }
    Summary {
        id: Text, game: Option<Text>, level: Option<Text>, build: Option<Text>, seed: Option<u64>,
        date: Option<Text>, tags: Vec<Text>, tick_hz: f64, frames: u64, first_frame: Option<FrameNumber>,
        last_frame: Option<FrameNumber>, seconds: f64, bots: Vec<BotInfo>, score: BTreeMap<Text, f32>,
        result: Option<Text>, complete: bool, gaps: Vec<Gap>, first_time: f64,
    }
    BlockInfo {
        kind: BlockKind, offset: u64, bytes: u32, frames: u32, first_frame: FrameNumber,
        last_frame: FrameNumber, first_time: f64, last_time: f64,
    }
}

/// Compiles only while the types have these traits.
macro_rules! traits {
    ([$($bounds:tt)*]: $($type:ty),*) => {
        const _: fn() = || {
            fn has<T: $($bounds)*>() {}
            $(has::<$type>();)*
        };
    };
}

traits! { [Send + Sync + Debug]: Recorder, Reader, Frames, Assembler, Draft, Error, Frame, Header }
traits! { [Send + Debug]: Writer }
traits! { [Clone]: Reader, Draft }
traits! { [std::error::Error]: Error }
traits! { [Default]: Draft, Pace, Frame, BotState, MatchState, ObjectiveState, Update, BotUpdate }
traits! { [Default]: Phrase, Value, Field<f32>, BotId, FrameNumber }
traits! { [Copy + PartialEq]: Arg, PhraseRef, Pace, Camera, Extent, Field<f32>, BlockInfo, BlockKind }
traits! { [Copy + Ord + Hash + Display + Serialize + DeserializeOwned]: BotId, FrameNumber }
traits! { [Clone + Debug + PartialEq]: Frame, Bot, BotState, MatchState }
traits! {
    [Clone + Debug + PartialEq + Serialize + DeserializeOwned]: Header, BotInfo, Geometry, Navmesh, Cover,
    Objective, Region, Graph, Layer, Shape, Update, BotUpdate, Path, Contact, Percept, Decision, Rejected,
    Event, Phrase, Value, Camera, Gap, ObjectiveState, Summary, Field<f32>, BlockInfo, BlockKind
}
traits! { [From<i32> + From<u32> + From<i64>]: BotId }
traits! { [From<i8> + From<u8> + From<i16> + From<u16> + From<u32> + From<i64> + From<usize>]: Arg }
traits! { [From<bool> + From<f64> + From<Vec3> + From<Option<f32>>]: Arg }

fn header() -> Header {
    let red = BotInfo::new(1, "red-1").with_team("red").with_size(0.5, 2.0);
    let mut header = Header::new(10.0).with_game("first release").with_level("yard").with_bot(red);
    let corners = vec![[0.0; 3], [0.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
    header.geometry = Some(Geometry::new(corners.clone(), vec![[0, 1, 2]]));
    header.navmesh = Some(Navmesh::new(vec![corners.clone()]));
    header.cover.push(Cover::new("low", [1.0; 3]));
    header.objectives.push(Objective::new("A", "domination", [2.0; 3]));
    header.regions.push(Region::new("stairs", [0.0; 3], [4.0; 3]));
    header.graphs.push(Graph::new("soldier", "tree", &["Combat", "Shoot"], &[["Combat", "Shoot"]]));
    header.layers.push(Layer::new("grid", vec![Shape::new("line", corners)]));
    header
}

fn describe(draft: &mut Draft, tick: u64) {
    draft.begin(tick).time(tick as f64 / 10.0).phase("play").clock(5.0).camera([0.0; 3], [1.0; 3], 1.0);
    draft.score("red", 3.0).objective("A", Some("red"), Some(("blue", 0.5)), true).result("red");

    let mut bot: BotDraft = draft.bot(1, [tick as f32, 0.0, 2.0]);
    bot.vel([1.0; 3]).want([2.0; 3]).yaw(0.5).pitch(0.25).force("seek", [3.0; 3]);
    bot.alive(true).health(80.0).crouching(false).on_navmesh(true).hold(None).link(Some("door"));
    bot.behaviour("Combat").behaviours(["Combat/Shoot"]).goal(Some([9.0; 3])).waypoint(Some(1));
    bot.target(Some(BotId(2))).perceived([(BotId(2), "sight", None)]).blackboard([("ammo", Arg::from(12))]);
    let mut path: PathDraft = bot.no_path().path("complete", [[0.0; 3], [9.0; 3]]);
    path.rooms([0]).planned_frame(0);
    let mut contact: ContactDraft = bot.contact("bot");
    contact.bot(2).normal([1.0, 0.0, 0.0]).measured(0.6, 0.4);
    let mut decision: DecisionDraft = bot.decision("choice", "Combat");
    decision.from("Wander").result("success").chosen("the ridge").reason(phrase!(
        "{bot} at {} m",
        BotId(1),
        4.5f32
    ));
    decision.rejected(PhraseRef::new("cover {}", &[Arg::Int(0)]), "too low");
    let mut event: EventDraft = draft.event("hit");
    event.bot(1).other(2).text("ouch").pos([1.0; 3]).to([2.0; 3]).value(20);
    let mut shape: ShapeDraft = draft.shape("sphere", [[0.0; 3]]);
    shape.radius(1.0).color([1, 2, 3]).text("here").bot(1).layer("ai");

    let mut other = Draft::new();
    other.join(BotInfo::new(2, "blue-1")).bot(2, [5.0; 3]).leave();
    draft.append(&other);
}

fn record() -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut recorder = Recorder::create_paced(&folder, header(), Pace::Headless).unwrap();
    assert!(!recorder.header().id.is_empty());
    let mut draft = Draft::new();
    for tick in 0..30 {
        describe(&mut draft, tick);
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
    folder
}

#[test]
fn it_records_and_reads() {
    let folder = record();
    let reader = Reader::open(&folder).unwrap();
    let header: &Arc<Header> = reader.header();
    header.check().unwrap();
    assert_eq!((&*header.name_of(BotId(1)), &*header.region_at([1.0; 3]).unwrap().name), ("red-1", "stairs"));
    assert!(reader.is_complete() && !reader.level_lost() && reader.gaps().is_empty());
    assert_eq!((reader.refresh().unwrap(), reader.extent().unwrap().frames), (false, 30));

    let frame = reader.frame(15).unwrap().unwrap();
    assert_eq!(Some(&frame), reader.frame_at(1.5).unwrap().as_ref());
    let bot = frame.bot(BotId(1)).unwrap();
    assert_eq!((bot.pos, bot.yaw.value(), bot.state.health), ([15.0, 0.0, 2.0], Some(0.5), Field::Set(80.0)));
    assert_eq!((bot.info.radius(), bot.info.height(), bot.info.arrive_radius()), (0.5, 2.0, 0.5));
    assert!(frame.is_play() && bot.state.is_alive() && bot.state.hold.is_empty() && !bot.vel.is_unknown());
    assert_eq!((&*bot.state.branches()[0], &*frame.name_of(BotId(2), header)), ("Combat/Shoot", "blue-1"));
    assert_eq!(bot.state.blackboard.get().unwrap()["ammo"].as_f64(), Some(12.0));
    let reason = bot.decisions[0].reason.as_ref().unwrap();
    assert_eq!(frame.say(reason, header), "red-1 at 4.5 m");
    assert_eq!(reason.format(|_| "somebody".into()), "somebody at 4.5 m");

    let part = folder.path().join("part");
    reader.save_range(FrameNumber(10)..FrameNumber(20), &part).unwrap();
    assert_eq!(Summary::of(&Reader::open(part).unwrap()).unwrap().frames, 10);
}

#[test]
fn it_converts() {
    let folder = TempDir::new().unwrap();
    let mut writer = Writer::create(&folder, header()).unwrap();
    let (mut assembler, mut summary) =
        (Assembler::new(writer.header().clone()), Summary::new(writer.header()));
    let mut draft = Draft::new();
    describe(&mut draft, 0);
    let mut second = Update::new(1);
    second.bots.push(BotUpdate::new(1, [1.0; 3]));
    second.events.push(Event::new("bookmark"));
    second.clock = Field::from(Some(1.0));
    *second.clock.get_mut().unwrap() += 1.0;
    for update in [draft.to_update(), second] {
        let frame = assembler.apply(update).unwrap();
        summary.add(&frame);
        writer.write(frame).unwrap();
    }
    writer.flush().unwrap();
    writer.finish().unwrap();

    let reader = Reader::open(&folder).unwrap();
    let frames = Vec::from_iter(reader.frames(..).map(Result::unwrap));
    let change = Update::between(Some(&frames[0]), &frames[1], reader.header());
    assert_eq!((change.clock, change.bots[0].goal, summary.frames), (Field::Set(2.0), Field::Unknown, 2));
}

struct InMemory(Vec<u8>);

impl BlockSource for InMemory {
    fn name(&self) -> String {
        "memory".to_owned()
    }

    fn blocks(&self, mut offset: u64) -> Result<Vec<BlockInfo>, Error> {
        let mut blocks = Vec::new();
        loop {
            match block::scan(&self.0[offset as usize..], offset) {
                Scan::Block(info) => {
                    offset = info.end();
                    blocks.push(info);
                }
                Scan::Damaged(bytes) => offset += bytes as u64,
                Scan::Newer(version) => return Err(Error::NewerVersion(version)),
                Scan::Needs(_) => return Ok(blocks),
                other => panic!("{other:?}"),
            }
        }
    }

    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, Error> {
        Ok(self.0[range.start as usize..range.end as usize].to_vec())
    }
}

#[test]
fn it_keeps_blocks_elsewhere() {
    let source = InMemory(fs::read(record().path().join(TRACE_FILE)).unwrap());
    let blocks = source.blocks(0).unwrap();
    let mut kinds = Vec::from_iter(blocks.iter().map(|info| info.kind));
    kinds.dedup();
    assert_eq!(kinds, [BlockKind::Header, BlockKind::SpareHeader, BlockKind::Frames, BlockKind::End]);
    assert!(!kinds.contains(&BlockKind::Gap) && !kinds.contains(&BlockKind::Unknown));

    let bytes = |info: &BlockInfo| source.read(info.offset..info.end()).unwrap();
    let header = Arc::new(block::decode_header(&blocks[0], &bytes(&blocks[0])).unwrap());
    let frames = block::decode_frames(&header, &blocks[2], &bytes(&blocks[2])).unwrap();
    assert_eq!(Reader::from_source(source).unwrap().frame(0).unwrap().as_ref(), frames.first());
}

#[test]
fn it_tells_errors_apart_and_keeps_within_the_limits() {
    let folder = record();
    assert!(matches!(Recorder::create(&folder, header()), Err(Error::Exists(_))));
    assert_eq!(Pace::default(), Pace::RealTime);
    const { assert!(limits::BOTS >= 4096 && limits::HEADER_BYTES >= 256 << 20 && limits::FRAME_NUMBER >= 1 << 52) };

    let (path, cause, text, frame) = (PathBuf::new, || io::Error::other("why"), String::new, FrameNumber(1));
    let errors = [
        Error::NotFound(path()),
        Error::Create { path: path(), cause: cause() },
        Error::Write { path: path(), cause: cause() },
        Error::Read { name: text(), cause: cause() },
        Error::NoHeader(text()),
        Error::BadBlock { offset: 0, cause: text() },
        Error::BadHeader(text()),
        Error::FrameOrder { frame, previous: frame },
        Error::FrameTooHigh(frame),
        Error::TimeOrder { frame, time: 0.0, previous: 1.0 },
        Error::NoPosition(BotId(1)),
        Error::DuplicateBot(BotId(1)),
        Error::TooManyBots,
        Error::TooLarge { what: text(), bytes: 2, limit: 1 },
        Error::Stopped(text()),
    ];
    assert!(errors.iter().all(|error| !error.to_string().is_empty()));
}

#[test]
fn every_kind_of_value_is_shown() {
    let args =
        [Arg::Null, Arg::Bool(true), Arg::Float(0.5), Arg::Double(1.5), Arg::Point([1.0; 3]), Arg::Text("a")];
    let mut draft = Draft::default();
    draft.event("note").text(PhraseRef::new("{} {} {} {} {} {}", &args));
    let text = draft.to_update().events.remove(0).text.unwrap();
    assert_eq!(text.format(|_| Text::default()), "none true 0.5 1.5 (1, 1, 1) a");

    let numbers = vec![Value::Int(-1), Value::Unsigned(2), Value::Float(0.5), Value::Double(1.5)];
    let others = [("b", Value::Bool(true)), ("n", Value::Null), ("t", Value::Text("a".into()))];
    let map = Value::Map(BTreeMap::from(others.map(|(name, value)| (name.into(), value))));
    assert_eq!(format!("{} {map}", Value::List(numbers)), "(-1, 2, 0.5, 1.5) {b: true, n: none, t: a}");
    assert_eq!((Phrase::from("plain").values.len(), Field::<f32>::Empty.get()), (0, None));
}
