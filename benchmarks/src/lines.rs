//! Trace lines of any size, as another game would write them: 20 frames a second, to three decimals.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
};

use serde_json::{Value, json};

pub const TICK_HZ: usize = 20;

/// In metres a second.
const SPEED: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Crowd {
    /// Each walks to and fro in a lane of its own.
    Healthy,
    /// Two columns of this many bots in all meet head on, and stand. Each pair of columns is one jam.
    Queues(usize),
    /// All press towards one point.
    OneJam,
}

/// Writes a header with these fields, and then the frames.
pub fn write(file: &Path, mut header: Value, frames: impl Iterator<Item = Value>) {
    let mut out = BufWriter::new(File::create(file).unwrap());
    (header["botscope"], header["tick_hz"]) = (1.into(), TICK_HZ.into());
    writeln!(out, "{header}").unwrap();
    for (number, mut frame) in frames.enumerate() {
        frame["frame"] = number.into();
        writeln!(out, "{frame}").unwrap();
    }
}

pub fn point(x: f64, z: f64) -> Value {
    json!([(x * 1e3).round() / 1e3, 0.0, (z * 1e3).round() / 1e3])
}

impl Crowd {
    pub fn write(self, file: &Path, bots: usize, seconds: usize) {
        let team = |id: usize| ["north", "south"][id % 2];
        let roster = Vec::from_iter(
            (0..bots).map(|id| json!({"id": id, "name": format!("unit-{id}"), "team": team(id)})),
        );
        let frame = |tick| json!({"bots": Vec::from_iter((0..bots).map(|id| self.bot(id, tick)))});
        write(file, json!({"bots": roster}), (0..seconds * TICK_HZ).map(frame));
    }

    fn bot(self, id: usize, tick: usize) -> Value {
        let (place, goal, ahead) = match self {
            Self::Healthy => return walker(id, tick),
            Self::Queues(length) => {
                let (jam, rank) = (id / length, id % length);
                let (x, z, side) = ((jam % 8) as f64 * 60.0, (jam / 8) as f64 * 12.0, [1.0, -1.0][rank % 2]);
                let ahead = id - rank + if rank < 2 { 1 - rank } else { rank - 2 };
                ([x + side * (0.4 + 0.8 * (rank / 2) as f64), z], [x - side * 25.0, z], ahead)
            }
            Self::OneJam => {
                // A sunflower's spiral packs them evenly, and a neighbour further in is one of these many back.
                let (radius, angle) = (0.45 * (id as f64 + 0.5).sqrt(), id as f64 * 2.399_963);
                let back = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233]
                    .into_iter()
                    .rfind(|back| back * back <= 12 * id && *back <= id);
                let (x, z) = (angle.cos(), angle.sin());
                ([x * radius, z * radius], [x * -40.0, z * -40.0], back.map_or(1, |back| id - back))
            }
        };
        let length = (goal[0] - place[0]).hypot(goal[1] - place[1]);
        let [x, z] = [0, 1].map(|axis| (goal[axis] - place[axis]) / length);
        let shove = 0.02 * (tick as f64 * 0.7 + id as f64).sin();
        let mut bot = json!({
            "id": id, "pos": point(place[0] + x * shove, place[1] + z * shove), "vel": point(x * shove, z * shove),
            "want": point(x * SPEED, z * SPEED), "contact": {"kind": "bot", "bot": ahead},
        });
        if tick == 0 {
            set_out(&mut bot, point(goal[0], goal[1]));
        }
        bot
    }
}

fn walker(id: usize, tick: usize) -> Value {
    const LEG_TICKS: usize = 10 * TICK_HZ;
    let (start, z, length) = ((id % 8) as f64 * 36.0, (id / 8) as f64 * 1.5, 10.0 * SPEED);
    let (leg, step) = ((tick + id * 7) / LEG_TICKS, (tick + id * 7) % LEG_TICKS);
    let (from, way) = if leg % 2 == 0 { (start, 1.0) } else { (start + length, -1.0) };
    let (x, velocity) = (from + way * length * step as f64 / LEG_TICKS as f64, point(way * SPEED, 0.0));
    let mut bot = json!({"id": id, "pos": point(x, z), "vel": velocity, "want": velocity});
    if tick == 0 || step == 0 {
        set_out(&mut bot, point(from + way * length, z));
    }
    bot
}

/// Gives it a straight path to a goal.
pub fn set_out(bot: &mut Value, goal: Value) {
    bot["path"] = json!({"status": "complete", "points": [bot["pos"], goal]});
    (bot["goal"], bot["waypoint"], bot["behaviour"]) = (goal, 1.into(), "March".into());
}
