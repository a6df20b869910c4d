//! Traces that hold far too much.

use botscope_diagnose::{Diagnoser, Overview, Report, Settings};
use botscope_trace::{Error, Reader, Writer, memory::Scale};
use serde_json::{Value, json};

use crate::scene::*;

/// The script as a recording, diagnosed within this many kilobytes.
fn within(kilobytes: usize, scene: &Scene, script: impl Fn(f64) -> Value) -> Result<Report, Error> {
    let (folder, (header, frames)) = (tempfile::tempdir().unwrap(), scene.frames(script));
    let mut writer = Writer::create(&folder, (*header).clone())?;
    frames.into_iter().try_for_each(|frame| writer.write(frame))?;
    writer.finish()?;
    let mut diagnoser = Diagnoser::new(header, Settings::default()).within(kilobytes << 10);
    Reader::open(&folder)?.frames(..).try_for_each(|frame| diagnoser.push_within_limits(&*frame?))?;
    Ok(diagnoser.finish())
}

fn long(seconds: f64) -> String {
    format!("{seconds} {}", "x".repeat(10_000))
}

/// Each brings some kilobytes in every frame that the diagnosis has to keep.
const HEAVY_FRAMES: [fn(f64) -> Value; 12] = [
    |t| with(halted(t), json!({"path": path("complete", &[[t, 0.0, 0.0]; 800], 0)})),
    |t| with(halted(t), json!({"behaviour": long(t)})),
    |t| with(halted(t), json!({"hold": long(t)})),
    |t| with(halted(t), json!({"link": long(t)})),
    |t| {
        with(
            halted(t),
            json!({"forces": Value::from_iter((0..150).map(|it| (it.to_string(), json!([t, 0, 0]))))}),
        )
    },
    |t| with(halted(t), json!({"contact": {"kind": "wall", "object": long(t)}})),
    |t| {
        let decision = json!({"kind": "start", "node": "Go", "reason": long(t)});
        with(halted(t), json!({"goal": [30, 0, 99.0 * t], "decisions": [decision]}))
    },
    |t| json!({"bots": [halted(t)], "joined": [{"id": 1, "team": long(t)}]}),
    |t| {
        let crate_ahead = json!({"id": 1, "name": long(t), "shape": {"box": [1, 2, 1]}});
        json!({"bots": [halted(t)], "joined_props": [crate_ahead], "props": [{"id": 1, "pos": [10, 1, 0]}]})
    },
    |t| json!({"id": (10.0 * t).round() as u64, "pos": STILL, "blackboard": {"a": vec![json!({"b": 0}); 20]}}),
    |t| {
        let choice =
            json!({"kind": "choice", "node": "Go", "rejected": [{"option": "a", "reason": long(t)}]});
        json!({"time": 0, "bots": [{"id": (10.0 * t).round() as u64, "pos": STILL, "decisions": [choice]}]})
    },
    |t| {
        let spawn = |it: u64| json!({"id": (1000.0 * t).round() as u64 + it, "pos": STILL, "left": it >= 50});
        let leave = |it: u64| json!({"id": ((1000.0 * t).round() as u64 + it) as i64 - 100, "left": true});
        Value::from_iter((0..50).map(spawn).chain((0..50).map(leave)))
    },
];

#[test]
fn all_that_is_kept_is_weighed() {
    for (index, script) in HEAVY_FRAMES.into_iter().enumerate() {
        let mut diagnoser = None;
        let allocated = allocation_counter::measure(|| {
            let (header, frames) = Scene::at(10).frames(script);
            let diagnoser = diagnoser.insert(Diagnoser::new(header, Settings::default()));
            frames.iter().for_each(|frame| diagnoser.push(frame));
        });
        let (weighed, allocated) = (Scale::weigh(&diagnoser.unwrap()) as f64, allocated.bytes_current as f64);
        assert!((0.85..1.8).contains(&(weighed / allocated)), "{index}: {weighed} for {allocated}");
    }
}

#[test]
fn a_trace_that_would_take_more_than_the_limit_is_refused() {
    for (index, script) in HEAVY_FRAMES.into_iter().enumerate() {
        let refusal = within(1024, &Scene::at(10), script).err().map(|it| it.to_string());
        let right = "diagnosing it would take more memory than the limit of 1 MiB";
        assert_eq!(refusal.as_deref(), Some(right), "{index}");
        assert!(within(16 << 10, &Scene::at(10), script).is_ok(), "{index}");
    }
}

#[test]
fn a_crowd_that_is_stuck_for_long_is_judged_on_fewer_samples_and_alike() {
    let scene = lasting::<200>(10);
    let crowd = |t: f64| {
        let bot =
            |id: u32| with(against_wall(t), json!({"id": id, "pos": [(SPEED * t).min(9.0), 9 * id, 0]}));
        Value::from_iter((0..10).map(bot))
    };
    let gist = |report: Report| {
        Vec::from_iter(report.incidents.into_iter().map(|it| (it.id, it.cause, it.end_frame, it.position)))
    };
    let (header, frames) = scene.frames(crowd);
    let mut unlimited = Diagnoser::new(header, Settings::default());
    frames.iter().for_each(|frame| unlimited.push(frame));
    assert!(Scale::weigh(&unlimited) > 3 * (3000 << 10));

    let (limited, unlimited) = (within(3000, &scene, crowd).unwrap(), unlimited.finish());
    let summary = |report: &Report| Overview::new(&report.incidents, Some(&report.coverage)).summary;
    assert!(summary(&unlimited).ends_with("in 10 incidents."));
    assert_eq!(
        summary(&limited),
        summary(&unlimited) + " Memory ran short, so long episodes were judged on their first 11 s."
    );
    assert_eq!(gist(limited), gist(unlimited));
}

#[test]
fn a_behaviour_too_large_to_follow_is_refused() {
    let running = |branches: Value| {
        within(1 << 20, &lasting::<1>(10), |t| with(halted(t), json!({"behaviour": branches})))
    };
    assert!(running(Value::from_iter((0..256).map(|it| it.to_string()))).is_ok());
    for branches in [json!(vec!["a"; 257]), json!([long(0.0), long(1.0)])] {
        assert_eq!(
            running(branches).unwrap_err().to_string(),
            "the \"behaviour\" of bot 1 in frame 0 is over the limit of 256 branches or 16 KiB"
        );
    }
}

#[test]
fn an_incident_is_short_whatever_its_names_are() {
    let name = "é".repeat(100_000);
    let header = json!({"bots": [{"id": 1, "name": name}], "advice": {"navmesh-mismatch": name}});
    let incidents = Scene::at(10).with(header).incidents(|t| {
        let contact = json!({"kind": "wall", "normal": [-1, 0, 0], "object": name});
        let decisions =
            if t == 0.0 { json!([{"kind": "start", "node": name, "reason": name}]) } else { json!([]) };
        with(halted_with(t, json!({"contact": contact})), json!({"decisions": decisions}))
    });
    assert_eq!(causes(&incidents), ["navmesh-mismatch"]);
    assert_eq!(incidents[0].bot, "é".repeat(500) + "…");
    assert!(serde_json::to_string(&incidents).unwrap().chars().count() < 30_000);
}
