//! Traces written as a function of time.

use std::sync::Arc;

use botscope_diagnose::{Diagnoser, Incident, Report, Settings};
use botscope_trace::{Assembler, Frame, Header};
use serde_json::{Value, json};

pub const SPEED: f64 = 3.0;
pub const STILL: [f64; 3] = [0.0; 3];

/// A trace whose header and frames are given as trace lines.
pub struct Scene {
    pub header: Value,
    pub seconds: f64,
}

impl Scene {
    pub fn at(tick_hz: u32) -> Self {
        let bots = [1, 2, 3].map(|id| json!({"id": id, "name": format!("red-{id}")}));
        Self { header: json!({"tick_hz": tick_hz, "bots": bots}), seconds: 25.0 }
    }

    pub fn new() -> Self {
        Self::at(30)
    }

    pub fn with(mut self, fields: Value) -> Self {
        self.header = with(self.header, fields);
        self
    }

    /// `script` gives a frame, a list of bots, or the one bot.
    pub fn frames(&self, script: impl Fn(f64) -> Value) -> (Arc<Header>, Vec<Arc<Frame>>) {
        let header: Arc<Header> = Arc::new(serde_json::from_value(self.header.clone()).unwrap());
        let mut assembler = Assembler::new(header.clone());
        let frames = (0..(self.seconds * header.tick_hz) as u64).map(|number| {
            let frame = match script(number as f64 / header.tick_hz) {
                bots @ Value::Array(_) => json!({"bots": bots}),
                bot if bot.get("id").is_some() => json!({"bots": [bot]}),
                frame => frame,
            };
            assembler.apply(serde_json::from_value(with(frame, json!({"frame": number}))).unwrap()).unwrap()
        });
        (header.clone(), frames.collect())
    }

    pub fn report(&self, script: impl Fn(f64) -> Value) -> Report {
        let (header, frames) = self.frames(script);
        let mut diagnoser = Diagnoser::new(header, Settings::default());
        frames.iter().for_each(|frame| diagnoser.push(frame));
        diagnoser.finish()
    }

    pub fn incidents(&self, script: impl Fn(f64) -> Value) -> Vec<Incident> {
        self.report(script).incidents
    }
}

/// The one incident of a script, which must have this cause at every tick rate.
pub fn only(cause: &str, script: impl Fn(f64) -> Value) -> Incident {
    let found = [10, 240, 30].map(|tick_hz| Scene::at(tick_hz).incidents(&script));
    for incidents in &found {
        assert_eq!(
            incidents.iter().map(|it| it.cause.as_str()).collect::<Vec<_>>(),
            [cause],
            "{incidents:#?}"
        );
    }
    found[2][0].clone()
}

pub fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

/// A bot at `x` that is on its way along the x axis from 0 to `goal`.
pub fn walker(id: i64, x: f64, goal: f64) -> Value {
    json!({"id": id, "pos": [x, 0, 0], "want": [SPEED * (goal - x).signum(), 0, 0], "goal": [goal, 0, 0], "hold": null,
           "path": path("complete", &[[0.0, 0.0, 0.0], [goal, 0.0, 0.0]], 0), "waypoint": 1})
}

/// A walker that comes to a halt at x = 9, three seconds in.
pub fn halted(seconds: f64) -> Value {
    walker(1, (SPEED * seconds).min(9.0), 30.0)
}

/// A walker that has these fields once it has halted.
pub fn halted_with(seconds: f64, fields: Value) -> Value {
    if seconds < 3.0 { halted(seconds) } else { with(halted(seconds), fields) }
}

pub fn against_wall(seconds: f64) -> Value {
    halted_with(seconds, json!({"contact": {"kind": "wall", "normal": [-1, 0, 0]}}))
}

pub fn path(status: &str, points: &[[f64; 3]], planned_frame: u64) -> Value {
    json!({"status": status, "points": points, "planned_frame": planned_frame})
}

/// Goes from 0 to `length` and back, again and again. Also says which pass it is on.
pub fn to_and_fro(seconds: f64, length: f64) -> (f64, u64) {
    let (pass, along) = ((SPEED * seconds / length) as u64, SPEED * seconds % length);
    (if pass % 2 == 0 { along } else { length - along }, pass)
}

/// A point that goes round the origin at walking speed.
pub fn circling(seconds: f64, radius: f64) -> [f64; 3] {
    let (sin, cos) = (SPEED * seconds / radius).sin_cos();
    [radius * cos, 0.0, radius * sin]
}

/// A wall across x = 9.4, made of panels that each span a range of z and a range of y.
pub fn panels(panels: &[([f64; 2], [f64; 2])]) -> Scene {
    let corners = panels
        .iter()
        .flat_map(|&([z0, z1], [y0, y1])| [[9.4, y0, z0], [9.4, y0, z1], [9.4, y1, z1], [9.4, y1, z0]]);
    let triangles = (0..panels.len())
        .flat_map(|panel| [[0, 1, 2], [0, 2, 3]].map(|it| it.map(|corner| 4 * panel + corner)));
    Scene::new().with(
        json!({"geometry": {"vertices": Vec::from_iter(corners), "triangles": Vec::from_iter(triangles)}}),
    )
}

pub fn assert_healthy(scene: fn(u32) -> Scene, script: impl Fn(f64) -> Value) {
    for tick_hz in [10, 60] {
        assert_eq!(scene(tick_hz).incidents(&script), []);
    }
}

/// A scene of this many seconds, at the tick rate that it is given.
pub fn lasting<const SECONDS: u32>(tick_hz: u32) -> Scene {
    Scene { seconds: SECONDS.into(), ..Scene::at(tick_hz) }
}

pub fn causes(incidents: &[Incident]) -> Vec<&str> {
    incidents.iter().map(|incident| &*incident.cause).collect()
}

pub fn says(incident: &Incident, words: &str) -> bool {
    incident.evidence.iter().any(|evidence| evidence.text.contains(words))
}

/// A number from 0 to 1 that looks random, and is always the same for the same keys.
pub fn chance(a: u64, b: u64) -> f64 {
    (43_758.5 * (12.9 * a as f64 + 78.3 * b as f64 + 1.0).sin()).rem_euclid(1.0)
}
