use serde_json::json;

use crate::scene::*;

#[test]
fn a_planned_leg_into_a_step_is_a_mismatch_with_its_numbers() {
    let step = json!({"contact": {"kind": "step", "normal": [-1, 0, 0], "measured": 0.62, "limit": 0.45}});
    let incident = only("navmesh-mismatch", |t| halted_with(t, step.clone()));
    assert!(incident.summary.contains("step 0.62 m, limit 0.45 m"), "{}", incident.summary);
    assert!((2.5..=3.1).contains(&incident.start_seconds), "{incident:?}");
}

#[test]
fn a_mismatch_is_judged_at_first_contact_however_far_the_bot_then_slides() {
    only("navmesh-mismatch", |t| {
        let slid = json!({
            "pos": [9, 0, (t - 3.0).min(4.0)], "contact": {"kind": "wall", "normal": [-0.9, 0, 0.43]},
        });
        halted_with(t, slid)
    });
}

#[test]
fn a_bot_that_meets_a_wall_off_its_leg_is_snagged() {
    only("snagged", |t| with(against_wall(t), json!({"pos": [(SPEED * t).min(9.0), 0, (t / 3.0).min(1.0)]})));
}

#[test]
fn geometry_shows_that_a_leg_crosses_the_wall_that_a_straying_bot_met() {
    let fence = |from_z: f64| {
        let vertices = [[9.4, 0.0, from_z], [9.4, 0.0, 5.0], [9.4, 3.0, 5.0], [9.4, 3.0, from_z]];
        Scene::new().with(json!({"geometry": {"vertices": vertices, "triangles": [[0, 1, 2], [0, 2, 3]]}}))
    };
    let strays =
        |t: f64| with(against_wall(t), json!({"pos": [(SPEED * t).min(9.0), 0, (t / 3.0).min(1.0)]}));
    assert_eq!(fence(-5.0).incidents(strays)[0].cause, "navmesh-mismatch");
    assert_eq!(fence(0.8).incidents(strays)[0].cause, "snagged");
}

#[test]
fn a_leg_that_passes_too_near_the_end_of_a_wall_for_the_body_is_at_fault() {
    let cause = |end: f64| {
        let strays = strays_along(&[STILL, [30.0, 0.0, 0.0]], 1);
        panels(&[([end, 5.0], [0.0, 3.0])]).incidents(strays).remove(0).cause
    };
    assert_eq!([0.1, 0.4].map(cause), ["navmesh-mismatch", "snagged"]);
}

#[test]
fn scraping_along_a_wall_over_fresh_ground_is_no_progress() {
    let scrapes = |t: f64| with(against_wall(t), json!({"pos": [(SPEED * t).min(9.0), 0, 0.4 * t]}));
    assert!(only("snagged", scrapes).start_seconds < 3.2);
}

#[test]
fn two_bots_face_to_face_are_each_in_a_jam_without_touching() {
    let incidents =
        Scene::new().incidents(|t| json!([halted(t), walker(2, (19.4 - SPEED * t).max(10.4), -5.0)]));
    let found: Vec<_> =
        incidents.iter().map(|it| (&*it.cause, &*it.bot, &*it.others[0], it.behind.is_some())).collect();
    assert_eq!(found, [("jam", "red-1", "red-2", false), ("jam", "red-2", "red-1", false)]);
}

#[test]
fn a_bot_behind_a_stuck_one_points_to_its_incident() {
    let incidents =
        Scene::new().incidents(|t| json!([against_wall(t), walker(2, (SPEED * t - 3.0).min(8.1), 30.0)]));
    assert_eq!((&*incidents[0].cause, &*incidents[1].cause), ("navmesh-mismatch", "jam"));
    assert_eq!(incidents[1].behind.as_ref(), Some(&incidents[0].id));
}

#[test]
fn a_guard_in_the_way_jams_a_bot_and_is_not_stuck_itself() {
    let incident =
        only("jam", |t| json!([halted(t), {"id": 2, "pos": [9.9, 0, 0], "want": STILL, "hold": "guard"}]));
    assert!(
        incident.summary.ends_with("red-2, which stood there on purpose (guard)"),
        "{}",
        incident.summary
    );
}

#[test]
fn a_guard_that_leaves_is_not_blamed_for_the_rest_of_the_jam() {
    let guard = |id: u32, is_there: bool| json!({"id": id, "pos": [9.9, 0, if is_there { 0 } else { 10 * id }], "want": STILL, "hold": "guard"});
    let incident = only("jam", |t| json!([halted(t), guard(2, t < 14.0), guard(3, t >= 14.0)]));
    assert!(
        incident.summary.ends_with("on purpose (guard), and from 0:14.0 by red-3"),
        "{}",
        incident.summary
    );
}

#[test]
fn opposing_steering_terms_are_named() {
    let forces = json!({"forces": {"seek": [3, 0, 0], "avoid walls": [-2.9, 0, 0.2]}});
    assert!(
        only("forces-cancel", |t| halted_with(t, forces.clone())).summary.contains("seek and avoid walls")
    );
}

#[test]
fn circling_a_goal_is_an_orbit_even_for_a_bot_that_keeps_planning() {
    for plans_per_second in [0.0, 4.0] {
        only("orbit", |t| {
            let plan = path("complete", &[[9.0, 0.0, 0.0], STILL], (t * plans_per_second) as u64);
            json!({"id": 1, "pos": circling(t, 1.8), "goal": STILL, "path": plan, "waypoint": 1})
        });
    }
}

#[test]
fn trying_one_way_again_and_again_is_a_retry_loop_however_long_the_way() {
    for length in [4.0, 12.0] {
        only("retry-loop", |t| {
            let (x, pass) = to_and_fro(t, length);
            let end = if pass % 2 == 0 { 30.0 } else { 0.0 };
            with(
                walker(1, x, end),
                json!({
                    "goal": [30, 0, 0], "path": path("complete", &[[x, 0.0, 0.0], [end, 0.0, 0.0]], pass),
                }),
            )
        });
    }
}

#[test]
fn alternating_goals_are_a_flip_flop() {
    only("flip-flop", |t| {
        let (x, pass) = to_and_fro(t, 3.0);
        walker(1, x, if pass % 2 == 0 { 20.0 } else { -20.0 })
    });
}

#[test]
fn alternating_behaviours_are_a_flip_flop_though_each_goal_is_new() {
    let incident = only("flip-flop", |t| {
        let (x, pass) = to_and_fro(t, 3.0);
        let (name, goal) =
            if pass % 2 == 0 { ("Approach", 20.0 + t.floor()) } else { ("Flee", -20.0 - t.floor()) };
        with(walker(1, x, goal), json!({"behaviour": name}))
    });
    assert!(
        incident.summary.contains("Approach") && incident.summary.contains("Flee"),
        "{}",
        incident.summary
    );
}

#[test]
fn a_path_that_stops_short_is_unreachable_whatever_its_status() {
    let short = |status, goal: [f64; 3], planned: u64| {
        json!({
            "want": STILL, "goal": goal, "path": path(status, &[STILL, [9.0, 0.0, 0.0]], planned),
        })
    };
    only("unreachable", |t| halted_with(t, short("partial", [30.0, 0.0, 0.0], 0)));
    let above = only("unreachable", |t| halted_with(t, short("complete", [9.0, 3.0, 0.0], 0)));
    assert!(above.summary.contains("3.0 m too low"), "{}", above.summary);
    only("unreachable", |t| halted_with(t, json!({"want": STILL, "path": path("failed", &[], 1)})));
    only("replanning", |t| halted_with(t, short("partial", [30.0, 0.0, 0.0], (t * 5.0) as u64)));
    let replans = only("replanning", |t| halted_with(t, short("partial", [9.0, 3.5, 0.0], (t * 5.0) as u64)));
    assert!(replans.summary.ends_with("its paths stop 3.5 m too low"), "{}", replans.summary);
}

#[test]
fn standing_still_is_told_apart_by_what_the_bot_lacks() {
    only("waiting-for-path", |t| halted_with(t, json!({"want": STILL, "path": path("pending", &[], 1)})));
    only("off-navmesh", |t| {
        halted_with(t, json!({"want": STILL, "path": path("failed", &[], 1), "on_navmesh": false}))
    });
    only("no-intent", |t| halted_with(t, json!({"want": STILL, "path": null, "goal": null})));
}

#[test]
fn a_bot_that_never_moved_did_not_walk_off_the_navmesh() {
    for (since, how) in [(0.15, "spawned or was placed"), (2.0, "found itself")] {
        let lost = json!({"want": STILL, "path": path("failed", &[], 1)});
        let script = |t| with(with(halted(9.0), lost.clone()), json!({"on_navmesh": t < since}));
        assert!(only("off-navmesh", script).summary.contains(how));
    }
}

#[test]
fn a_fall_is_placed_where_the_bot_left_the_floor() {
    let falls = |t: f64| halted_with(t, json!({"pos": [9, -4.9 * (t - 3.0).powi(2), 0]}));
    assert!(only("fell-out-of-world", falls).position[1] > -0.5);

    let floor =
        json!({"geometry": {"vertices": [[0, 0, 0], [0, 0, 9], [9, 0, 0]], "triangles": [[0, 1, 2]]}});
    let incidents = Scene::new().with(floor).incidents(|t| with(falls(t), json!({"alive": t < 5.5})));
    assert_eq!((&*incidents[0].cause, &*incidents[0].ending), ("fell-out-of-world", "it died"));
}

#[test]
fn positions_alone_give_unknown_and_the_fields_that_would_settle_it() {
    let stands = only("unknown", |t| json!({"id": 1, "pos": halted(t)["pos"]}));
    assert_eq!(stands.needs, ["goal", "want", "hold"]);
    assert!(stands.summary.ends_with("perhaps on purpose"), "{}", stands.summary);
    assert_eq!(
        only("unknown", |t| json!({"id": 1, "pos": circling(t, 1.8)})).needs,
        ["goal", "path", "target"]
    );
    assert_eq!(
        only("unknown", |t| json!({
            "id": 1, "pos": halted(t)["pos"], "want": [if t < 3.0 { SPEED } else { 0.0 }, 0, 0],
            "goal": null,
        }))
        .needs[0],
        "hold"
    );
}

fn strays_along(points: &[[f64; 3]], waypoint: u32) -> impl Fn(f64) -> serde_json::Value {
    move |t| {
        let pos = [(SPEED * t).min(9.0), 0.0, (t / 3.0).min(1.0)];
        with(against_wall(t), json!({"pos": pos, "path": path("complete", points, 0), "waypoint": waypoint}))
    }
}

#[test]
fn a_lintel_is_a_mismatch_when_the_bot_already_heads_for_a_point_beyond_it() {
    let points = [[0.0; 3], [9.8, 0.0, 0.0], [30.0, 0.0, 0.0]];
    assert_eq!(
        panels(&[([-2.0, 2.0], [1.4, 3.0])]).incidents(strays_along(&points, 2))[0].cause,
        "navmesh-mismatch"
    );
}

#[test]
fn a_path_that_passes_the_wall_by_a_threshold_or_by_stairs_is_not_at_fault() {
    let doorway = panels(&[([0.8, 5.0], [0.0, 3.0]), ([-5.0, 0.8], [0.0, 0.6])]);
    assert_eq!(doorway.incidents(strays_along(&[[0.0; 3], [30.0, 0.6, 0.0]], 1))[0].cause, "snagged");
    let stairs = [[0.0, 0.0, -3.0], [12.0, 3.0, -3.0], [30.0, 0.0, 0.0]];
    assert_eq!(panels(&[([-5.0, 5.0], [0.0, 2.2])]).incidents(strays_along(&stairs, 1))[0].cause, "snagged");
}

#[test]
fn a_loop_starts_at_its_first_failure_and_not_a_lap_later() {
    let incident = only("retry-loop", |t| {
        let (back, pass) = to_and_fro((t - 3.0).max(0.0), 4.0);
        let x = (SPEED * t).min(9.0) - back;
        with(
            walker(1, x, 30.0),
            json!({"path": path("complete", &[[5.0, 0.0, 0.0], [30.0, 0.0, 0.0]], pass)}),
        )
    });
    assert!((2.5..=3.2).contains(&incident.start_seconds), "{incident:?}");
}

#[test]
fn a_corner_does_not_hide_the_wall_that_the_plan_goes_through() {
    let (lintel, points) = (panels(&[([-2.0, 0.8], [1.4, 3.0])]), [[0.0; 3], [30.0, 0.0, 0.0]]);
    let corner = json!({"contact": {"kind": "ceiling", "normal": [-0.7, 0.0, 0.7]}});
    let incidents = lintel
        .incidents(|t| with(strays_along(&points, 1)(t), if t < 3.0 { json!({}) } else { corner.clone() }));
    assert_eq!(incidents[0].cause, "navmesh-mismatch");
}

#[test]
fn hovering_before_a_wall_that_the_plan_goes_through_is_a_mismatch() {
    let hovers = |t: f64| if t % 2.0 > 1.9 { against_wall(t) } else { halted(t) };
    assert_eq!(panels(&[([-2.0, 2.0], [0.0, 3.0])]).incidents(hovers)[0].cause, "navmesh-mismatch");
    assert_eq!(Scene::new().incidents(hovers)[0].cause, "unknown");
}

#[test]
fn trying_one_point_from_a_new_side_each_time_is_no_progress() {
    let incidents = Scene { seconds: 12.0, ..Scene::new() }.incidents(|t| {
        let (along, pass) = to_and_fro(t, 3.0);
        let (sin, cos) = (1.2 - 0.45 * pass.div_ceil(2) as f64).sin_cos();
        let plan = path("complete", &[[-3.0, 0.0, 0.0], [0.5, 0.0, 0.0], [30.0, 0.0, 0.0]], pass / 2 * 60);
        with(
            walker(1, 0.0, 30.0),
            json!({"pos": [(along - 3.0) * cos, 0, (along - 3.0) * sin], "path": plan}),
        )
    });
    assert_eq!(
        Vec::from_iter(incidents.iter().map(|it| (&*it.cause, it.start_seconds < 2.0))),
        [("retry-loop", true)]
    );
}

#[test]
fn passes_that_drift_sideways_are_still_a_loop_from_the_first_failure() {
    let drifts = |t: f64, goal: fn(u64) -> f64| {
        let (x, pass) = to_and_fro(t, 5.0);
        let (z, end) = (0.5 * t, if pass % 2 == 0 { 90.0 } else { -90.0 });
        let plan = path("complete", &[[x, 0.0, pass as f64], [end, 0.0, pass as f64]], pass);
        with(walker(1, x, end), json!({"pos": [x, 0, z], "goal": [goal(pass), 0, 0], "path": plan}))
    };
    let retries = only("retry-loop", |t| drifts(t, |_| 90.0));
    assert!(retries.start_seconds < 3.5, "{retries:?}");
    only("flip-flop", |t| drifts(t, |pass| if pass % 2 == 0 { 90.0 } else { -90.0 }));
}

#[test]
fn a_bot_whose_wish_is_turned_aside_by_separation_is_still_jammed() {
    let shies = |t| halted_with(t, json!({"want": [0.05, 0, 0.2]}));
    only("jam", |t| json!([shies(t), {"id": 2, "pos": [10.4, 0, 0], "want": STILL, "hold": "guard"}]));
}

#[test]
fn a_queue_that_never_clears_is_a_jam_from_the_last_progress() {
    let incidents = Scene::new().incidents(|t| {
        let creeps = walker(2, 9.82 + 0.3 * (t - 3.0).clamp(0.0, 3.9), 30.0);
        json!([halted(t), with(creeps, json!({"want": [if t < 7.0 { 0.3 } else { SPEED }, 0, 0]}))])
    });
    let jam = incidents.iter().find(|it| it.bot == "red-1").unwrap();
    assert!(jam.cause == "jam" && jam.start_seconds < 3.1, "{jam:?}");
}

#[test]
fn rocking_between_two_steering_terms_is_no_orbit() {
    only("forces-cancel", |t| {
        let x = 9.0 + 0.7 * (5.0 * (t - 3.0)).sin();
        halted_with(
            t,
            json!({"pos": [x, 0, 0], "forces": {"seek": [3, 0, 0], "fear": [3.0 * (8.0 - x), 0, 0]}}),
        )
    });
}

#[test]
fn a_short_path_to_back_off_along_does_not_make_the_goal_unreachable() {
    only("retry-loop", |t| {
        let is_backing_off = t % 2.0 > 0.6;
        let x = if is_backing_off { (2.0 - t % 2.0) * 1.8 / 1.4 } else { SPEED * (t % 2.0) };
        let (end, plan) = (if is_backing_off { -0.5 } else { 30.0 }, 2 * (t / 2.0) as u64);
        let plan = path("complete", &[[x, 0.0, 0.0], [end, 0.0, 0.0]], plan + u64::from(is_backing_off));
        with(walker(1, x, end), json!({"goal": [30, 0, 0], "path": plan}))
    });
}

#[test]
fn trying_two_goals_in_turn_is_no_flip_flop_when_neither_can_be_reached() {
    only("unreachable", |t| {
        let goal = if t % 4.0 < 2.0 { [30, 0, 9] } else { [30, 0, -9] };
        halted_with(
            t,
            json!({"want": STILL, "goal": goal, "path": path("partial", &[STILL, [9.0, 0.0, 0.0]], 0)}),
        )
    });
}
