//! Each mistake beside the sound trace that it is made from.

use serde_json::{Value, json};

use crate::read::*;

/// A bot that walks along x at 2.5 m/s over a floor, after `change` has been at each of its samples.
fn warnings(mut header: Value, change: impl Fn(f64, &mut Value)) -> Vec<String> {
    if header.get("geometry").is_none() {
        header["geometry"] = floor(|corner| corner);
    }
    let frame = |step: u32| {
        let x = 1.0 + f64::from(step) / 4.0;
        let mut bot = json!({"id": 1, "pos": [x, 0, 6], "vel": [2.5, 0, 0], "yaw": 0.1, "pitch": -0.2});
        change(x, &mut bot);
        json!({"bots": [bot]})
    };
    read(lines(header, (0..20).map(frame))).warnings
}

fn floor(moved: impl Fn([f64; 3]) -> [f64; 3]) -> Value {
    let corners = [[0.5, 0.0, 4.0], [0.5, 0.0, 8.0], [8.0, 0.0, 8.0], [8.0, 0.0, 4.0]];
    json!({"vertices": corners.map(moved), "triangles": [[0, 1, 2], [0, 2, 3]]})
}

#[track_caller]
fn assert_only(warnings: Vec<String>, words: [&str; 2]) {
    assert!(warnings.len() == 1 && words.iter().all(|it| warnings[0].contains(it)), "{warnings:?}");
}

#[test]
fn a_sound_trace_has_no_warning() {
    let sound = [
        warnings(json!({}), |_, _| {}),
        warnings(json!({"origin": "centre"}), |_, bot| bot["pos"][1] = 0.9.into()),
        read(lines(
            json!({"units_per_metre": 32, "walls": [[0, 0, 64, 0]]}),
            [json!({"bots": [{"id": 1, "pos": [16, 48]}]})],
        ))
        .warnings,
        // It flies, it has turned round many times, it is stuck, and it falls out of the world.
        warnings(json!({}), |x, bot| bot["pos"][1] = (1.0 + x.sin().abs()).into()),
        warnings(json!({}), |_, bot| bot["yaw"] = (10.0 * std::f64::consts::TAU).into()),
        warnings(json!({}), |_, bot| bot["pos"][0] = 2.into()),
        warnings(json!({}), |x, bot| bot["pos"][1] = (-50.0 * (x - 3.0).max(0.0)).into()),
    ];
    assert_eq!(sound.concat(), [""; 0]);
}

#[test]
fn bots_off_the_floor_are_warned_of() {
    assert_only(
        warnings(json!({}), |_, bot| bot["pos"][1] = 0.9.into()),
        ["float 0.90 m", "--origin centre"],
    );
    assert_only(warnings(json!({"origin": "centre"}), |_, _| {}), ["sunk 0.90 m", "--origin"]);
}

#[test]
fn a_level_that_is_not_under_the_bots_is_warned_of() {
    let moved = |by: fn([f64; 3]) -> [f64; 3]| warnings(json!({"geometry": floor(by)}), |_, _| {});
    assert_only(moved(|[x, y, z]| [x, z, y]), ["lies on its side", "--up"]);
    assert_only(moved(|[x, y, z]| [-x, y, -z]), ["turned half round", "--engine"]);
    assert_only(moved(|corner| corner.map(|it| it * 100.0)), ["100 times too large", "--units-per-metre"]);
    assert_only(moved(|[x, y, z]| [x + 70.0, y, z]), ["misses the bots", "(70.5, 0.0, 4.0)"]);
}

#[test]
fn wrong_units_and_velocities_are_warned_of() {
    let in_centimetres = json!({"geometry": floor(|corner| corner.map(|it| it * 100.0))});
    let fast = warnings(in_centimetres, |x, bot| bot["pos"] = json!([x * 100.0, 0, 600]));
    assert_only(fast, ["about 250 m/s", "--units-per-metre"]);
    assert_only(
        warnings(json!({"units_per_metre": 100}), |_, _| {}),
        ["faster than 0.025", "--units-per-metre"],
    );
    assert_only(
        warnings(json!({}), |_, bot| bot["vel"][0] = 0.25.into()),
        ["0.100 times as fast", "per second"],
    );
    assert_only(
        warnings(json!({}), |_, bot| bot["vel"] = json!([0, 0, 2.5])),
        ["points another way", "axes"],
    );
}

#[test]
fn angles_in_the_wrong_unit_are_warned_of() {
    assert_only(warnings(json!({}), |_, bot| bot["yaw"] = 90.into()), ["reaches 90", "--angles degrees"]);
    assert_only(warnings(json!({}), |_, bot| bot["pitch"] = 30.into()), ["reaches 30", "--angles degrees"]);
    let mut turning = Vec::new();
    for step in 0..20 {
        let yaw = f64::from(step) / 4.0;
        turning.push(json!({"bots": [{"id": 1, "pos": [yaw.sin(), 0, yaw.cos()], "yaw": yaw}]}));
    }
    assert_only(
        read(lines(json!({"angles": "degrees"}), turning)).warnings,
        ["never passes", "--angles radians"],
    );

    let camera = json!({"camera": {"pos": [0, 5, 8], "target": [0, 0, 0], "fov": 60}});
    assert_eq!(read(lines(json!({}), [camera])).frames[0].camera.value().unwrap().fov, 60_f32.to_radians());
}

#[test]
fn an_absurd_clock_and_a_far_origin_are_warned_of() {
    assert_only(
        read("t,bot,x,y,z\n0,a,0,0,0\n100,a,1,0,0\n200,a,2,0,0\n").warnings,
        ["0.010 frames", "time (ms)"],
    );
    let in_milliseconds = (0..5).map(|step| json!({"time": step * 100}));
    assert_only(read(lines(json!({}), in_milliseconds)).warnings, ["tick rate is 10", "seconds"]);
    let far = warnings(json!({"geometry": null}), |x, bot| bot["pos"][0] = (2e7 + x).into());
    assert_only(far, ["steps of 2.0 m", "subtract"]);
}

#[test]
fn a_prop_that_was_never_introduced_is_warned_of() {
    let placed = json!({"props": [{"id": 4, "pos": [0, 0, 0]}]});
    assert_only(read(lines(json!({}), [placed])).warnings, ["prop 4 has no \"shape\"", "header"]);
}

#[test]
fn a_bot_that_a_prop_carries_is_not_warned_of() {
    let ride = |[along, up]: [f64; 2], vel: f64| {
        let deck = json!({"id": 1, "name": "Deck", "shape": {"box": [3, 0.2, 3]}});
        let frame = |step: u32| {
            let (x, y) = (2.0 + along * f64::from(step), 0.5 + up * f64::from(step));
            json!({"props": [{"id": 1, "pos": [x, y - 0.1, 6]}], "bots": [{"id": 1, "pos": [x, y, 6], "vel": [vel, 0, 0]}]})
        };
        read(lines(json!({"geometry": floor(|corner| corner), "props": [deck]}), (0..100).map(frame)))
            .warnings
    };
    assert_eq!([ride([0.0, 0.3], 0.0), ride([0.2, 0.0], 0.0), ride([0.2, 0.0], 2.0)].concat(), [""; 0]);
    assert_only(ride([0.2, 0.0], 60.0), ["30.0 times as fast", "per second"]);
}

#[test]
fn a_wrong_up_axis_is_warned_of_with_no_level() {
    let walk = |header: Value, place: fn(f64) -> [f64; 3]| {
        let frame = |step: u32| json!({"bots": [{"id": 1, "pos": place(f64::from(step) / 10.0)}]});
        read(lines(header, (0..60).map(frame))).warnings
    };
    assert_only(walk(json!({"engine": "unity"}), |t| [2.0 * t, 2.0 * t, 0.0]), ["--up z", "\"flat\": true"]);
    assert_only(walk(json!({}), |t| [4.0 * t.cos(), 4.0 * t.sin(), t / 10.0]), ["z looks like up", "--up z"]);
    assert_only(walk(json!({"up": "z"}), |t| [2.0 * t, 0.0, 2.0 * t]), ["y looks like up", "--up y"]);
    // It is flat, it climbs stairs, and it runs off a ledge.
    let sound = [
        walk(json!({"engine": "unity", "flat": true}), |t| [2.0 * t, 2.0 * t, 0.0]),
        walk(json!({}), |t| [2.0 * t, 1.4 * t, 0.0]),
        walk(json!({}), |t| [2.0 * t, -4.9 * (t - 4.0).max(0.0).powi(2), 0.0]),
        walk(json!({}), |t| [2.0 * t, -4.9 * (t - 1.0).max(0.0).powi(2), 0.0]),
    ];
    assert_eq!(sound.concat(), [""; 0]);
}

#[test]
fn bots_that_walk_inside_solid_wall_are_warned_of() {
    let walk = |mut header: Value, speed: f64| {
        header["units_per_metre"] = 1.into();
        let frame = |step: u32| json!({"bots": [{"id": 1, "pos": [1.1 + speed * f64::from(step), 1.5]}]});
        read(lines(header, (0..10).map(frame))).warnings
    };
    let (outline, rows) =
        (json!([0, 0, 9, 0, 9, 5, 0, 5]), json!([[1, 1, 1, 1], [1, 2, 2, 1], [1, 1, 1, 1]]));
    assert_only(walk(json!({"walls": [outline]}), 0.2), ["inside solid wall", "\"solid\": false"]);
    assert_only(walk(json!({"tiles": {"rows": rows}}), 0.2), ["inside solid wall", "\"tiles\""]);
    let sound = [
        walk(json!({"walls": [{"points": outline, "solid": false}]}), 0.2),
        walk(json!({"tiles": {"rows": rows, "solid": [1]}}), 0.2),
        walk(json!({"walls": [outline]}), 0.0),
    ];
    assert_eq!(sound.concat(), [""; 0]);
}
