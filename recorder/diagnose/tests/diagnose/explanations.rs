//! An incident's words claim what the trace shows, and no more.

use serde_json::json;

use crate::scene::*;

#[test]
fn every_term_that_opposes_the_pull_is_named() {
    let forces = json!({
        "forces": {"seek": [3, 0, 0], "fear": [-1.7, 0, 0], "walls": [-1.3, 0, 0], "wander": [0, 0, 0.1]},
    });
    let incident = only("forces-cancel", |t| halted_with(t, forces.clone()));
    assert!(incident.summary.ends_with("steering terms seek, fear and walls cancel"), "{}", incident.summary);
    assert!(
        incident.evidence.iter().any(|it| it.text.starts_with("seek 3.0 against fear 1.7 and walls 1.3"))
    );
}

#[test]
fn dithering_between_three_goals_names_all_three() {
    let goals = [[20.0, 0.0, 0.0], [-10.0, 0.0, 17.0], [-10.0, 0.0, -17.0]];
    let incident = only("flip-flop", |t| json!({"id": 1, "pos": STILL, "goal": goals[t as usize % 3]}));
    assert_eq!(incident.summary.matches(", 0.0, ").count(), 4, "{}", incident.summary);
    assert!(incident.summary.ends_with("getting to none"), "{}", incident.summary);
}

#[test]
fn overshooting_a_goal_to_and_fro_is_not_called_circling() {
    let incident = only("overshoot", |t| {
        let plan = path("complete", &[[9.0, 0.0, 0.0], STILL], 0);
        json!({
            "id": 1, "pos": [to_and_fro(t, 4.0).0 - 2.0, 0, 1.5], "goal": STILL, "path": plan,
            "waypoint": 1,
        })
    });
    assert!(incident.summary.contains("swung to and fro"), "{}", incident.summary);
    assert!(!incident.evidence.iter().any(|it| it.text.contains("goes round")), "{incident:?}");
}

#[test]
fn the_ground_of_a_loop_is_as_wide_as_the_loop() {
    let incident = only("unknown", |t| json!({"id": 1, "pos": circling(t, 1.8)}));
    assert!(incident.summary.contains("the same 3.6 m of ground"), "{}", incident.summary);
}

#[test]
fn a_field_that_the_trace_has_is_not_asked_for() {
    let incident =
        only("move-not-applied", |t| if (1.0..1.2).contains(&t) { touching(t) } else { halted(t) });
    assert!(incident.needs.is_empty(), "{:?}", incident.needs);
    assert!(only("unknown", halted).needs.contains(&"contact".to_owned()));
}

fn touching(seconds: f64) -> serde_json::Value {
    with(halted(seconds), json!({"contact": {"kind": "wall", "normal": [0, 0, 1]}}))
}

#[test]
fn a_kill_plane_is_suggested_only_where_none_caught_the_bot() {
    let falls = |t: f64| halted_with(t, json!({"pos": [9, -4.9 * (t - 3.0).powi(2), 0]}));
    assert!(only("fell-out-of-world", falls).suggestion.contains("kill plane"));
    let caught = only("fell-out-of-world", |t| with(falls(t), json!({"alive": t < 12.0})));
    assert!(!caught.suggestion.contains("kill plane"), "{}", caught.suggestion);
}

#[test]
fn a_contact_that_outlasts_the_new_plan_is_one_attempt() {
    let incident = only("retry-loop", |t| {
        let (back, pass) = to_and_fro((t - 3.0).max(0.0), 4.5);
        let (x, is_backing_off) = ((SPEED * t).min(9.0) - back, t >= 3.0 && pass % 2 == 0);
        let plan = path("complete", &[STILL, [30.0, 0.0, 0.0]], (t * 10.0) as u64 * u64::from(x > 7.9));
        let contact = json!((x > 8.4).then(|| json!({"kind": "wall"})));
        let want = [if is_backing_off { -SPEED } else { SPEED }, 0.0, 0.0];
        with(walker(1, x, 30.0), json!({"path": plan, "want": want, "contact": contact}))
    });
    assert!(incident.summary.contains("every 3.0 s"), "{}", incident.summary);
}

#[test]
fn a_bot_off_the_navmesh_is_told_how_it_got_there_and_where_the_mesh_is() {
    let mesh = json!({"navmesh": {"polygons": [[[0, 0, -2], [0, 0, 2], [9, 0, 2], [9, 0, -2]]]}});
    for (y, how, where_to) in [(1.5, "was lifted", "1.5 m lower"), (-1.5, "landed", "1.5 m higher")] {
        let lost = json!({"pos": [9, y, 0], "want": STILL, "path": null, "on_navmesh": false});
        let incident = Scene::new().with(mesh.clone()).incidents(|t| halted_with(t, lost.clone())).remove(0);
        assert!(incident.summary.contains(how), "{}", incident.summary);
        assert!(incident.evidence.iter().any(|it| it.text.ends_with(where_to)), "{incident:?}");
    }
}

#[test]
fn a_bot_that_was_jostled_into_a_wall_is_not_told_to_stop_cutting_corners() {
    let strays =
        |t: f64| with(against_wall(t), json!({"pos": [(SPEED * t).min(9.0), 0, (t / 3.0).min(1.0)]}));
    assert!(only("snagged", strays).suggestion.contains("next waypoint"));
    let bump = |t: f64| if (2.4..2.9).contains(&t) { json!({"contact": {"kind": "bot"}}) } else { json!({}) };
    assert!(only("snagged", |t| with(strays(t), bump(t))).suggestion.contains("pushed it off its path"));
}

#[test]
fn a_jitter_is_given_exactly_only_if_no_tick_of_it_is_skipped() {
    let incident = |stride: u64| {
        let script = |t: f64| {
            let tick = (t * 60.0).round() as u64;
            let x = if tick.is_multiple_of(2) { 9.95 } else { 10.07 };
            let bot = json!({"id": 1, "pos": [x, 0, 0], "goal": [30, 0, 0], "contact": null});
            if tick.is_multiple_of(stride) { bot } else { json!({"id": 1, "stale": true}) }
        };
        Scene::at(60).incidents(script).remove(0)
    };
    let (whole, sampled) = (incident(1), incident(3));
    assert!(whole.summary.contains("at 7.2 m/s for") && says(&whole, "round 60 times"), "{whole:?}");
    assert!(
        sampled.summary.contains("2.4 m/s or more") && says(&sampled, "at least 20 times"),
        "{sampled:?}"
    );
    assert!(!says(&sampled, "all within"), "{sampled:?}");
}

#[test]
fn a_contact_is_placed_by_the_bot_and_both_of_two_colliders_are_named() {
    let post = |t: f64| if t < 3.5 { "LeftPost" } else { "RightPost" };
    let contact = |t: f64| json!({"contact": {"kind": "wall", "normal": [-1, 0, 0], "object": post(t)}});
    let incident = only("navmesh-mismatch", |t| halted_with(t, contact(t)));
    assert!(incident.summary.contains("into LeftPost and was held by RightPost"), "{}", incident.summary);
    assert!(says(&incident, "is at (9.0, 0.0, 0.0) when it first touches LeftPost"), "{incident:?}");
}
