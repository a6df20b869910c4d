//! Troubles that other bots get mixed up in.

use botscope_diagnose::Incident;
use serde_json::{Value, json};

use crate::scene::*;

/// A bot that stands in the way of one that has halted, until it walks off to the side.
fn guard(seconds: f64, until: f64) -> Value {
    json!({
        "id": 2, "pos": [9.9, 0, SPEED * (seconds - until).clamp(0.0, 3.0)], "want": STILL,
        "hold": "guard",
    })
}

fn at_step(bot: Value) -> Value {
    with(bot, json!({"contact": {"kind": "step", "normal": [-1, 0, 0], "measured": 0.62, "limit": 0.45}}))
}

fn by_a_step(script: impl Fn(f64) -> Value) -> Incident {
    let mut incidents = Scene { seconds: 40.0, ..panels(&[([-2.0, 2.0], [0.0, 0.62])]) }.incidents(script);
    assert_eq!(incidents.len(), 1, "{incidents:#?}");
    incidents.remove(0)
}

#[test]
fn a_bot_that_queues_and_then_meets_the_obstacle_has_the_obstacle_as_its_cause() {
    let incident =
        by_a_step(|t| json!([if t < 31.0 { halted(t) } else { at_step(halted(t)) }, guard(t, 31.0)]));
    assert_eq!(incident.cause, "navmesh-mismatch");
    assert!(incident.start_seconds < 3.1, "{incident:?}");
    assert!(incident.evidence.iter().any(|it| it.text.contains("other bots are in its way")), "{incident:?}");
}

#[test]
fn a_bot_that_queues_and_then_waits_for_a_path_is_not_unknown() {
    let waits = |t| halted_with(t, json!({"want": STILL, "path": path("pending", &[], 1)}));
    let incident = by_a_step(|t| json!([if t < 20.0 { halted(t) } else { waits(t) }, guard(t, 20.0)]));
    assert_eq!(incident.cause, "waiting-for-path");
}

#[test]
fn a_jam_names_the_obstacle_that_it_formed_at() {
    let is_at_the_front = |t: f64| (10.0..10.5).contains(&t);
    let incident = by_a_step(|t| {
        json!([if is_at_the_front(t) { at_step(halted(t)) } else { halted(t) }, guard(t, 99.0)])
    });
    assert_eq!(incident.cause, "jam");
    assert!(incident.summary.contains("step 0.62 m, limit 0.45 m"), "{}", incident.summary);
    assert!(incident.suggestion.starts_with("Lower the step"), "{}", incident.suggestion);
}

#[test]
fn a_bot_that_is_shoved_against_the_door_post_first_is_still_stopped_by_the_step() {
    let incident = by_a_step(|t| {
        let bot = with(halted(t), json!({"pos": [(SPEED * t).min(9.0), 0, (t / 3.0).min(1.0)]}));
        match t {
            ..3.0 => bot,
            ..3.5 => with(bot, json!({"contact": {"kind": "wall", "normal": [-0.3, 0, -0.95]}})),
            _ => at_step(bot),
        }
    });
    assert_eq!(incident.cause, "navmesh-mismatch");
}

/// Every four seconds it meets the step and plans again, with no room to move.
fn hemmed_in(backs_off: bool) -> Incident {
    by_a_step(|t| {
        let plan = path("complete", &[STILL, [30.0, 0.0, 0.0]], (t / 4.0) as u64);
        let bot = with(halted(t), json!({"path": plan}));
        let bot = match t % 4.0 {
            3.0..3.2 => at_step(bot),
            3.2.. if backs_off => with(bot, json!({"want": [-SPEED, 0, 0]})),
            _ => bot,
        };
        json!([bot, guard(t, 99.0)])
    })
}

#[test]
fn a_retry_loop_in_a_crowd_is_told_by_its_backing_off() {
    let incident = hemmed_in(true);
    assert_eq!(incident.cause, "retry-loop");
    assert!(incident.summary.contains("every 4.0 s") && incident.summary.contains("0.62 m"), "{incident:?}");
    assert_eq!(hemmed_in(false).cause, "jam");
}

#[test]
fn pacing_behind_a_bot_without_touching_it_is_a_jam() {
    let paces = |t: f64| halted_with(t, json!({"pos": [9, 0, to_and_fro(0.5 * t, 1.2).0 - 0.6]}));
    only("jam", |t| json!([paces(t), guard(t, 99.0)]));
}

#[test]
fn a_queue_behind_a_guard_is_told_to_move_the_guard() {
    let incidents = Scene::new()
        .incidents(|t| json!([halted(t), guard(t, 99.0), walker(3, (SPEED * t - 3.0).min(8.1), 30.0)]));
    assert_eq!(incidents[1].behind.as_ref(), Some(&incidents[0].id));
    assert!(incidents[1].suggestion.contains("have red-2 step aside"), "{}", incidents[1].suggestion);
}
