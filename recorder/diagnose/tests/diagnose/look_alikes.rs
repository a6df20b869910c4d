use serde_json::{Value, json};

use crate::scene::*;

#[test]
fn a_hold_a_death_and_a_pause_excuse_standing_still() {
    assert_healthy(Scene::at, |t| halted_with(t, json!({"hold": "capture"})));
    assert_healthy(Scene::at, |t| halted_with(t, json!({"alive": false})));
    assert_healthy(
        Scene::at,
        |t| json!({"phase": if t < 4.0 { "play" } else { "paused" }, "bots": [against_wall(t)]}),
    );
}

#[test]
fn a_human_is_never_stuck() {
    assert_healthy(
        |tick_hz| Scene::at(tick_hz).with(json!({"bots": [{"id": 1, "human": true}]})),
        against_wall,
    );
}

#[test]
fn a_wait_for_a_lift_and_the_ride_are_healthy() {
    assert_healthy(Scene::at, |t| {
        halted_with(t, json!({"link": "lift", "pos": [9, (t - 15.0).max(0.0), 0]}))
    });
}

#[test]
fn circling_a_live_target_is_a_fight_and_circling_a_dead_one_is_not() {
    let fight = |t: f64, alive: bool| {
        json!([
            {"id": 1, "pos": circling(t, 2.0), "target": 2},
            {"id": 2, "pos": [0, 0, 0], "alive": alive, "hold": "cover"},
        ])
    };
    assert_healthy(Scene::at, |t| fight(t, true));
    assert_eq!(Scene::new().incidents(|t| fight(t, false)).len(), 1);
}

#[test]
fn a_target_does_not_excuse_pushing_against_a_wall() {
    only("navmesh-mismatch", |t| with(against_wall(t), json!({"target": 99})));
}

#[test]
fn a_short_patrol_that_reaches_each_goal_is_healthy() {
    assert_healthy(Scene::at, |t| {
        let (x, pass) = to_and_fro(t, 3.0);
        walker(1, x, if pass % 2 == 0 { 3.0 } else { 0.0 })
    });
}

#[test]
fn turning_back_from_a_closed_door_to_go_the_long_way_is_healthy() {
    assert_healthy(Scene::at, |t| {
        let (x, pass) = to_and_fro(t, 40.0);
        let round = path("complete", &[[40.0, 0.0, 0.0], [0.0; 3], [0.0, 0.0, 9.0], [45.0, 0.0, 0.0]], 9);
        if pass == 0 {
            walker(1, x, 45.0)
        } else {
            with(walker(1, x, 0.0), json!({"goal": [45, 0, 0], "path": round}))
        }
    });
}

#[test]
fn following_a_moving_goal_round_and_round_is_healthy() {
    assert_healthy(Scene::at, |t| {
        let planned = (t * 4.0).floor();
        let goal = circling(planned / 4.0 + 1.0, 3.0);
        let plan = path("complete", &[circling(planned / 4.0, 3.0), goal], planned as u64);
        json!({"id": 1, "pos": circling(t, 3.0), "goal": goal, "path": plan, "waypoint": 1})
    });
}

#[test]
fn a_slow_walk_and_the_queue_behind_it_are_healthy() {
    assert_healthy(Scene::at, |t| {
        let leader = with(walker(1, 2.0 + 0.3 * t, 30.0), json!({"want": [0.3, 0, 0]}));
        json!([leader, walker(2, 1.1 + 0.15 * t + 0.15 * (t / 4.0).floor() * 4.0, 30.0)])
    });
}

#[test]
fn a_pause_between_errands_is_healthy() {
    assert_healthy(Scene::at, |t| match t {
        ..3.0 => walker(1, SPEED * t, 9.0),
        ..7.0 => json!({"id": 1, "pos": [9, 0, 0], "want": [0, 0, 0], "goal": null, "path": null}),
        _ => walker(1, 9.0 + SPEED * (t - 7.0), 99.0),
    });
}

#[test]
fn thresholds_scale_with_the_body() {
    let crawls = |t: f64| json!({"id": 1, "pos": [0.05 * t, 0, 0], "goal": [9, 0, 0]});
    let ant = |tick_hz| Scene::at(tick_hz).with(json!({"bots": [{"id": 1, "radius": 0.05, "speed": 0.5}]}));
    assert_healthy(ant, crawls);
    let runner = Scene::new().with(json!({"bots": [{"id": 1, "speed": SPEED}]}));
    assert_eq!(runner.incidents(crawls)[0].cause, "creeping");
}

#[test]
fn a_pause_between_errands_and_a_wait_for_the_next_path_do_not_add_up() {
    let waits = |goal: Value, path: Value| {
        json!({
            "id": 1, "pos": [9, 0, 0], "want": [0, 0, 0], "goal": goal, "path": path,
        })
    };
    let (idle, asks) = (waits(Value::Null, Value::Null), waits(json!([99, 0, 0]), path("pending", &[], 1)));
    assert_healthy(Scene::at, |t| match t {
        ..3.0 => walker(1, SPEED * t, 9.0),
        ..7.0 => idle.clone(),
        ..10.0 => asks.clone(),
        _ => walker(1, 9.0 + SPEED * (t - 10.0), 99.0),
    });
    let never_sets_out = Scene::new().incidents(|t| if t % 3.0 < 2.0 { idle.clone() } else { asks.clone() });
    assert_eq!(never_sets_out.len(), 1);
}

#[test]
fn facing_each_other_beside_a_door_is_a_queue_while_others_get_through() {
    let beside = |id: i64, z: f64| {
        let plan = path("complete", &[[0.0, 0.0, z], [9.0, 0.0, 0.0], [30.0, 0.0, 0.0]], 0);
        with(walker(id, 9.0, 30.0), json!({"pos": [9, 0, z], "want": [0, 0, -z * SPEED], "path": plan}))
    };
    assert_healthy(Scene::at, |t| {
        let passes = walker(3 + (t / 2.0) as i64, 9.5 + SPEED * (t % 2.0), 30.0);
        let gone = json!({"id": 2 + (t / 2.0) as i64, "left": true});
        let mut bots = vec![beside(1, -0.7), beside(2, 0.7), passes];
        bots.extend((t >= 2.0 && t % 2.0 == 0.0).then_some(gone));
        json!(bots)
    });
    assert_eq!(Scene::new().incidents(|_| json!([beside(1, -0.7), beside(2, 0.7)])).len(), 2);
}

#[test]
fn an_escort_that_stops_and_starts_is_healthy_on_its_second_lap_too() {
    let laps = |tick_hz| Scene { seconds: 60.0, ..Scene::at(tick_hz) };
    assert_healthy(laps, |t| {
        let walked = 0.6 * t.floor() + t.fract().min(0.6);
        let (pos, leader) = (circling(walked, 5.0), circling(walked + 1.0, 5.0));
        if t.fract() < 0.6 {
            json!({"id": 1, "pos": pos, "goal": leader, "behaviour": "Follow"})
        } else {
            json!({"id": 1, "pos": pos, "goal": null, "behaviour": "Wait"})
        }
    });
}

#[test]
fn a_fast_bot_that_keeps_its_distance_behind_a_slow_one_is_queueing() {
    assert_healthy(Scene::at, |t| {
        let leader = with(walker(1, 3.5 + 0.3 * t, 30.0), json!({"want": [0.3, 0, 0]}));
        json!([leader, with(walker(2, 0.3 * t, 30.0), json!({"want": [9, 0, 0]}))])
    });
}

#[test]
fn with_positions_alone_one_slow_pass_over_old_ground_is_no_loop() {
    assert_healthy(Scene::at, |t| {
        let x = if t < 4.0 { to_and_fro(t, 6.0).0 } else { 0.6 * (t - 4.0) };
        json!({"id": 1, "pos": [x, 0, 0]})
    });
}
