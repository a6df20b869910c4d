//! Twenty seconds with something for every panel.
//!
//! ```text
//!            z = -6   blue-1 . . . . . . . .>  patrols, shoots from 0:08, dies at 0:12
//!                                     | roof |
//!            z =  0   red-1 . . . . . . . . >#   meets a wall that its path ignores at 0:06
//!            z =  6   red-2 . . . . . . . . . . . . . .>  is left with no goal at 0:10
//! ```

use std::path::Path;

use botscope_trace::{
    Arg, BotInfo, Cover, Draft, Geometry, Graph, Header, Layer, Navmesh, Objective, Pace, Recorder, Shape,
};

pub const FRAMES: u64 = 1200;
const GOAL: [f32; 3] = [28.0, 0.0, 0.0];

pub fn record(folder: &Path) {
    let mut recorder = start(folder);
    play(&mut recorder, 0..FRAMES);
    recorder.finish().unwrap();
}

pub fn start(folder: &Path) -> Recorder {
    Recorder::create_paced(folder, header(), Pace::Headless).unwrap()
}

pub fn play(recorder: &mut Recorder, frames: std::ops::Range<u64>) {
    play_with_wall_at(recorder, frames, 12.0);
}

pub fn play_with_wall_at(recorder: &mut Recorder, frames: std::ops::Range<u64>, wall: f32) {
    let mut draft = Draft::new();
    for frame in frames {
        draft
            .begin(frame)
            .camera([6.0, 7.0, 14.0], [10.0, 0.0, 0.0], 1.0)
            .score("red", 2.0)
            .score("blue", 1.0);
        soldier(&mut draft, frame, wall);
        dawdler(&mut draft, frame);
        sentry(&mut draft, frame);
        draft.shape("sphere", [[9.0, 1.0, 3.0]]).text("noise").layer("hearing");
        match frame {
            180 => _ = draft.event("bookmark").text("look here"),
            300 => _ = draft.event("capture").bot(2).text("takes A"),
            _ => {}
        }
        recorder.record(&draft).unwrap();
    }
}

fn soldier(draft: &mut Draft, frame: u64, wall: f32) {
    let x = (frame as f32 / 30.0).min(wall).min(GOAL[0]);
    let mut bot = draft.bot(1, [x, 0.0, 0.0]);
    bot.yaw(0.0).want([2.0, 0.0, 0.0]).force("seek", [2.0, 0.0, 0.0]).goal(Some(GOAL)).waypoint(Some(1));
    bot.path("complete", [[0.0; 3], GOAL]).planned_frame(0).rooms([0]);
    bot.blackboard([("ammo", Arg::from(if frame < 240 { 30 } else { 29 })), ("squad", Arg::from("left"))]);
    match frame {
        0..120 => bot.behaviour("Root/Wander"),
        _ => bot.behaviours(["Root/Capture/GoTo", "Root/Capture/LookOut"]),
    };
    match frame {
        120 => _ = bot.decision("start", "Root/Capture").reason("A is free").rejected("Combat", "no enemy"),
        200 => _ = bot.decision("choice", "Root/Capture").chosen("cover 0").rejected("cover 1", "too far"),
        _ if x == wall => _ = bot.contact("wall").normal([-1.0, 0.0, 0.0]),
        _ => {}
    }
}

fn dawdler(draft: &mut Draft, frame: u64) {
    let goal = [28.0, 0.0, 6.0];
    let mut bot = draft.bot(2, [(frame as f32 / 30.0).min(20.0), 0.0, 6.0]);
    bot.want([if frame < 600 { 2.0 } else { 0.0 }, 0.0, 0.0]).behaviour("Root/Wander").hold(None);
    bot.goal((frame < 600).then_some(goal));
}

fn sentry(draft: &mut Draft, frame: u64) {
    let is_fighting = (480..720).contains(&frame);
    let mut bot = draft.bot(3, [(frame as f32 / 30.0).min(16.0), 0.0, -6.0]);
    bot.alive(frame < 720).behaviour(if frame < 480 { "Patrol" } else { "Attack" }).goal(None);
    bot.target(is_fighting.then_some(1.into()));
    if frame == 480 {
        bot.decision("start", "Attack").from("Patrol").reason("sees red-1");
    }
    match frame {
        720 => _ = draft.event("death").bot(3).other(2),
        _ if is_fighting && frame.is_multiple_of(30) => _ = draft.event("shot").bot(3).other(1),
        _ => {}
    }
}

fn header() -> Header {
    let mut header = Header::new(60.0).with_game("skirmish").with_level("yard");
    for (id, name, team, graph) in
        [(1, "red-1", "red", "soldier"), (2, "red-2", "red", "soldier"), (3, "blue-1", "blue", "sentry")]
    {
        let mut bot = BotInfo::new(id, name).with_team(team);
        (bot.graph, bot.field_of_view) = (Some(graph.into()), Some(2.0));
        header.bots.push(bot);
    }
    let branches = [
        ["Root", "Wander"],
        ["Root", "Capture"],
        ["Root", "Combat"],
        ["Capture", "GoTo"],
        ["Capture", "LookOut"],
    ];
    let changes = [["Patrol", "Attack"], ["Attack", "Flee"], ["Flee", "Patrol"]];
    header.graphs = vec![
        Graph::new("soldier", "tree", &["Root", "Wander", "Capture", "Combat", "GoTo", "LookOut"], &branches),
        Graph::new("sentry", "states", &["Patrol", "Attack", "Flee"], &changes),
    ];
    let mut geometry = Geometry::new(Vec::new(), Vec::new());
    add_block(&mut geometry, [-4.0, -1.0, -10.0], [32.0, 0.0, 10.0]);
    add_block(&mut geometry, [12.4, 0.0, -2.0], [13.0, 3.0, 2.0]);
    add_block(&mut geometry, [9.0, 3.0, -2.0], [13.0, 3.3, 2.0]);
    header.geometry = Some(geometry);
    let floor = vec![[-3.0, 0.0, -9.0], [-3.0, 0.0, 9.0], [31.0, 0.0, 9.0], [31.0, 0.0, -9.0]];
    header.navmesh = Some(Navmesh::new(vec![floor]));
    header.cover = vec![Cover::new("corner", [12.0, 0.0, 2.6]), Cover::new("corner", [12.0, 0.0, -2.6])];
    header.objectives = vec![Objective::new("A", "domination", GOAL)];
    header.layers = vec![Layer::new("grid", vec![Shape::new("box", vec![[4.0, 0.0, 2.0], [6.0, 1.0, 4.0]])])];
    header
}

/// Each face is two triangles with corners of its own.
fn add_block(geometry: &mut Geometry, min: [f32; 3], max: [f32; 3]) {
    for (axis, side) in (0..3).flat_map(|axis| [(axis, min), (axis, max)]) {
        let first = geometry.vertices.len() as u32;
        for (u, v) in [(min, min), (min, max), (max, max), (max, min)] {
            geometry.vertices.push([0, 1, 2].map(|each| [side, u, v][(each + 3 - axis) % 3][each]));
        }
        geometry.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
}
