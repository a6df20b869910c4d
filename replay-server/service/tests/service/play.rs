//! A small match as trace lines.

use std::{ops::Range, path::Path};

use botscope_convert::{Import, Options};
use botscope_trace::{Header, Writer};
use serde_json::{Value, json};

pub const TICK_HZ: u64 = 30;

/// `walker` patrols along z = 2, then guards. `pusher` walks along z = 6 into a wall at x = 6, after
/// two seconds, and pushes against it to the end.
pub struct Play {
    header: Value,
    frames: u64,
    has_wall: bool,
    /// When the wall gives way, in seconds.
    wall_until: f64,
    /// How many more push at the wall, side by side. They have ids from 3, and all are called `grunt`.
    grunts: u64,
}

impl Play {
    pub fn new(seconds: u64) -> Self {
        let floor = [[0, 0, 0], [0, 0, 10], [30, 0, 10], [30, 0, 0]];
        let header = json!({
            "botscope": 1, "tick_hz": TICK_HZ, "game": "demo", "level": "yard",
            "bots": [{"id": 1, "name": "walker", "team": "red"}, {"id": 2, "name": "pusher", "team": "blue"}],
            "geometry": {"vertices": floor, "triangles": [[0, 1, 2], [0, 2, 3]]},
        });
        Self { header, frames: seconds * TICK_HZ, has_wall: true, wall_until: f64::INFINITY, grunts: 0 }
    }

    /// Sets a field of the header.
    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.header[field] = value.into();
        self
    }

    pub fn without_incident(self) -> Self {
        Self { has_wall: false, ..self }
    }

    pub fn with_wall_until(self, seconds: f64) -> Self {
        Self { wall_until: seconds, ..self }
    }

    pub fn with_grunts(mut self, grunts: u64) -> Self {
        let roster = self.header["bots"].as_array_mut().unwrap();
        roster.extend((3..3 + grunts).map(|id| json!({"id": id, "name": "grunt"})));
        Self { grunts, ..self }
    }

    pub fn lines(&self) -> String {
        let lines = [self.header.clone()].into_iter().chain((0..self.frames).map(|frame| self.frame(frame)));
        lines.map(|line| format!("{line}\n")).collect()
    }

    pub fn record(&self, folder: &Path) {
        let mut writer = self.start(folder);
        self.write(&mut writer, 0..self.frames);
        writer.finish().unwrap();
    }

    pub fn start(&self, folder: &Path) -> Writer {
        Writer::create(folder, Header::clone(self.import().header())).unwrap()
    }

    pub fn write(&self, writer: &mut Writer, frames: Range<u64>) {
        let wanted = self.import().map(Result::unwrap).filter(|frame| frames.contains(&frame.number.0));
        wanted.for_each(|frame| writer.write(frame).unwrap());
        writer.flush().unwrap();
    }

    fn import(&self) -> Import<'static> {
        Import::open("the play", std::io::Cursor::new(self.lines()), &Options::default()).unwrap()
    }

    fn frame(&self, frame: u64) -> Value {
        let seconds = frame as f64 / TICK_HZ as f64;
        let mut walker = json!({"id": 1, "pos": [2.0 * seconds.min(4.0), 0, 2]});
        let mut pusher = json!({"id": 2, "pos": [3.0 * seconds, 0, 6], "want": [3, 0, 0], "contact": null});
        let mut events = Vec::new();
        if frame == 0 {
            walker["behaviour"] = json!("Duty/Patrol");
            pusher["behaviour"] = json!("Attack");
            pusher["goal"] = json!([200, 0, 6]);
            pusher["path"] = json!({"status": "complete", "points": [[0, 0, 6], [200, 0, 6]]});
            pusher["waypoint"] = json!(1);
        } else if frame == 4 * TICK_HZ {
            walker["behaviour"] = json!("Duty/Guard");
            walker["hold"] = json!("guard");
            walker["decisions"] = json!([{"kind": "start", "node": "Duty/Guard", "reason": ["post {} reached", 7],
                "rejected": [{"option": "Flee", "reason": "health is full"}]}]);
        }
        if seconds >= self.wall_until {
            pusher["pos"][0] = json!(6.0 + 3.0 * (seconds - self.wall_until));
        } else if self.has_wall && seconds >= 2.0 {
            pusher["pos"] = json!([6, 0, 6]);
            pusher["contact"] = json!({"kind": "wall", "normal": [-1, 0, 0]});
        }
        if frame.is_multiple_of(TICK_HZ) {
            events.push(json!({"bot": 1, "kind": "shot", "text": format!("Über shot {seconds}")}));
        }
        if frame == 45 {
            events.push(json!({"bot": 2, "kind": "taunt", "text": "100% [sure]"}));
        }
        let grunt = |index: u64| {
            let mut grunt = pusher.clone();
            grunt["id"] = json!(3 + index);
            grunt["pos"][2] = json!(6.9 + 0.9 * index as f64);
            if frame == 0 {
                let z = grunt["pos"][2].clone();
                grunt["goal"][2] = z.clone();
                grunt["path"]["points"] = json!([[0, 0, z], [200, 0, z]]);
            }
            grunt
        };
        let bots = Vec::from_iter([walker, pusher.clone()].into_iter().chain((0..self.grunts).map(grunt)));
        let mut line = json!({"frame": frame, "bots": bots, "events": events});
        if frame + 1 == self.frames {
            line["result"] = json!(if self.has_wall { "red" } else { "blue" });
        }
        line
    }
}
