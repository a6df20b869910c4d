//! The body is held, slowed, lost, or steps too far.

use std::sync::Arc;

use botscope_diagnose::{Diagnoser, Settings};
use serde_json::{Value, json};

use crate::scene::*;

#[test]
fn a_shut_door_is_named_and_one_that_opens_is_no_incident() {
    let door = json!({"contact": {"kind": "dynamic", "normal": [-1, 0, 0], "object": "Door_North"}});
    let incident = only("blocked-by-object", |t| halted_with(t, door.clone()));
    assert!(incident.summary.contains("was blocked by Door_North"), "{}", incident.summary);
    assert_eq!(incident.object.as_deref(), Some("Door_North"));
    assert_healthy(Scene::at, |t| {
        if t < 6.0 { halted_with(t, door.clone()) } else { walker(1, SPEED * (t - 3.0), 99.0) }
    });
}

#[test]
fn stepping_over_a_waypoint_in_every_tick_is_an_overshoot_at_its_true_speed() {
    let plan = path("complete", &[STILL, [9.0, 0.0, 0.0], [9.0, 0.0, 99.0]], 0);
    let runner = |pos: [f64; 3], waypoint: u32| {
        json!({
            "id": 1, "pos": pos, "goal": [9, 0, 99], "path": plan, "waypoint": waypoint,
        })
    };
    let incidents = Scene::at(60).incidents(|t| {
        let jitter = if ((t * 60.0).round() as u64).is_multiple_of(2) { 8.9 } else { 9.1 };
        runner([if t < 0.75 { 12.0 * t } else { jitter }, 0.0, 0.0], 1)
    });
    assert_eq!(causes(&incidents), ["overshoot"]);
    assert!(says(&incidents[0], "travels 289 m in the next 24 s"), "{incidents:#?}");
    let passes = |t: f64| {
        if t < 0.75 { runner([12.0 * t, 0.0, 0.0], 1) } else { runner([9.0, 0.0, 12.0 * t - 9.0], 2) }
    };
    assert_healthy(lasting::<8>, passes);
}

fn in_the_open(bot: Value) -> Value {
    with(bot, json!({"contact": null}))
}

#[test]
fn a_wish_that_never_reaches_the_body_is_not_applied_and_a_hiccup_is_nothing() {
    let incident = only("move-not-applied", |t| in_the_open(halted(t)));
    assert!(incident.summary.contains("asked for 3.0 m/s and did not move"), "{}", incident.summary);
    let never_asks = only("move-not-applied", |t| halted_with(t, json!({"want": STILL})));
    assert!(never_asks.summary.contains("never asked to move"), "{}", never_asks.summary);
    let hiccups = |t: f64| SPEED * (2.0 * (t / 4.0).floor() + (t % 4.0).min(2.0));
    assert_healthy(Scene::at, |t| in_the_open(walker(1, hiccups(t), 99.0)));
}

#[test]
fn making_a_small_part_of_the_speed_asked_for_is_creeping_and_asking_for_little_is_not() {
    for (share, percent) in [(0.03, "3% of"), (0.1, "10% of")] {
        let creeps = |t: f64| SPEED * (t.min(3.0) + share * (t - 3.0).max(0.0));
        let incident = only("creeping", |t| in_the_open(walker(1, creeps(t), 99.0)));
        assert!(incident.summary.contains(percent), "{}", incident.summary);
    }
    for size in [json!({"id": 1, "radius": 1.5, "speed": 0.08}), json!({"id": 1, "radius": 1.5})] {
        let heavy = |t: f64| with(walker(1, 0.08 * t, 99.0), json!({"want": [0.08, 0, 0]}));
        assert_eq!(lasting::<90>(10).with(json!({"bots": [size]})).incidents(heavy), []);
    }
}

/// A bot that asks for this speed towards a goal, and makes it.
fn ambling(t: f64, speed: f64, goal: f64) -> Value {
    in_the_open(with(walker(1, (speed * t).min(goal), goal), json!({"want": [speed, 0, 0]})))
}

#[test]
fn asking_for_a_crawl_is_creeping_unless_the_bot_is_small_or_near_or_said_to_be_slow() {
    for speed in [0.02, 0.05, 0.2] {
        let incident = only("creeping", |t| ambling(t, speed, 20.0));
        assert!(incident.suggestion.contains("applied twice"), "{}", incident.suggestion);
        only("creeping", |t| json!({"id": 1, "pos": [speed * t, 0, 0], "goal": [20, 0, 0]}));
    }
    assert_healthy(Scene::at, |t| ambling(t, 0.3, 20.0));
    assert_healthy(Scene::at, |t| ambling(t, 0.15, 4.0));
    for bot in [json!({"id": 1, "radius": 0.05}), json!({"id": 1, "speed": 0.15})] {
        assert_eq!(Scene::new().with(json!({"bots": [bot]})).incidents(|t| ambling(t, 0.15, 20.0)), []);
    }
}

#[test]
fn a_goal_for_which_no_path_is_ever_asked_is_not_applied() {
    let incident = only("move-not-applied", |t| halted_with(t, json!({"want": STILL, "path": null})));
    assert!(incident.summary.contains("never asked for a path"), "{}", incident.summary);
}

#[test]
fn planning_all_the_time_is_not_blamed_when_the_paths_are_good_and_the_body_is_at_fault() {
    let plan = |t: f64| json!({"path": path("complete", &[STILL, [30.0, 0.0, 0.0]], (t * 5.0) as u64)});
    only("move-not-applied", |t| with(in_the_open(halted(t)), plan(t)));
    only("creeping", |t| with(ambling(t, 0.05, 30.0), plan(t)));
}

#[test]
fn a_bot_that_will_not_set_out_along_a_partial_path_cannot_reach_its_goal() {
    let refuses = json!({"want": STILL, "path": path("partial", &[STILL, [20.0, 0.0, 0.0]], 0)});
    let incident = only("unreachable", |_| with(walker(1, 0.0, 30.0), refuses.clone()));
    assert!(incident.summary.contains("stops 10 m short"), "{}", incident.summary);
}

#[test]
fn a_wall_at_the_very_end_of_a_partial_path_is_no_fault_of_the_navmesh() {
    let ending_at = |x: f64| json!({"path": path("partial", &[STILL, [x, 0.0, 0.0]], 0)});
    only("unreachable", |t| with(against_wall(t), ending_at(9.4)));
    only("navmesh-mismatch", |t| with(against_wall(t), ending_at(20.0)));
}

/// On a deck that moves at `deck`, a bot has walked so many metres towards a post 60 m along x.
fn on_deck(t: f64, deck: [f64; 2], walked: f64) -> Value {
    let (x, z) = (deck[0] * t, deck[1] * t);
    json!({"id": 1, "pos": [x + walked, 0, z], "goal": [x + 60.0, 0, z], "want": [2, 0, 0], "contact": null})
}

#[test]
fn a_bot_on_a_moving_deck_is_judged_by_its_own_steps() {
    for deck in [[0.0, 2.0], [-2.0, 0.0], [-5.0, 0.0], [5.0, 0.0], [1.0, -3.0]] {
        assert_healthy(Scene::at, |t| on_deck(t, deck, 2.0 * t));
        let incident = only("move-not-applied", |t| on_deck(t, deck, 2.0 * t.min(3.0)));
        assert!(says(&incident, "it is only carried"), "{deck:?}: {incident:?}");
    }
}

#[test]
fn a_position_that_is_no_number_is_reported_where_the_bot_was_last_seen() {
    let (header, mut frames) = Scene::new().frames(|t| walker(1, SPEED * t, 99.0));
    for frame in &mut frames[90..] {
        Arc::make_mut(frame).bots[0].pos = [f32::NAN; 3];
    }
    let mut diagnoser = Diagnoser::new(header, Settings::default());
    frames.iter().for_each(|frame| diagnoser.push(frame));
    let incidents = diagnoser.finish().incidents;
    assert_eq!(causes(&incidents), ["invalid-position"]);
    assert_eq!((incidents[0].start_frame.0, incidents[0].end_frame.0), (90, 749));
    assert_eq!(incidents[0].position, [8.9, 0.0, 0.0]);
}

#[test]
fn a_bot_that_is_not_sampled_for_a_while_has_no_invalid_position() {
    assert_healthy(Scene::at, |t| match t {
        3.0..15.0 => json!({"id": 1, "stale": true}),
        _ => walker(1, SPEED * t, 99.0),
    });
}

#[test]
fn a_bot_on_an_earlier_leg_than_its_waypoint_says_has_not_left_its_path() {
    let plan = path("complete", &[STILL, [9.6, 0.0, 0.0], [10.2, 0.0, 0.0], [30.0, 0.0, 9.0]], 0);
    let incident = only("navmesh-mismatch", |t| with(against_wall(t), json!({"path": plan, "waypoint": 3})));
    assert!(
        says(&incident, "0.00 m from the planned leg (0.0, 0.0, 0.0) to (9.6, 0.0, 0.0)"),
        "{incident:?}"
    );
}

#[test]
fn the_headers_navmesh_shows_that_a_bot_inside_a_rock_was_never_on_it() {
    let mesh = |from: f64| {
        json!({
            "navmesh": {"polygons": [[[from, 0, -9], [from, 0, 9], [30, 0, 9], [30, 0, -9]]]},
        })
    };
    let plan = path("complete", &[[10.5, 0.0, 2.0], [30.0, 0.0, 0.0]], 0);
    let in_rock = |_| with(against_wall(9.0), json!({"path": plan}));
    let incidents = Scene::new().with(mesh(10.5)).incidents(in_rock);
    assert_eq!(causes(&incidents), ["off-navmesh"]);
    assert!(incidents[0].summary.contains("spawned or was placed"), "{}", incidents[0].summary);
    assert_eq!(causes(&Scene::new().with(mesh(0.0)).incidents(in_rock)), ["snagged"]);
}

#[test]
fn a_flyer_is_stopped_by_a_ceiling() {
    only("navmesh-mismatch", |t| {
        let contact = (t >= 3.0).then(|| json!({"kind": "ceiling", "normal": [0, -1, 0]}));
        let errand = json!({"goal": [0, 60, 0], "path": path("complete", &[STILL, [0.0, 60.0, 0.0]], 0)});
        with(
            json!({"id": 1, "pos": [0, (SPEED * t).min(9.0), 0], "want": [0, SPEED, 0], "contact": contact}),
            errand,
        )
    });
}
