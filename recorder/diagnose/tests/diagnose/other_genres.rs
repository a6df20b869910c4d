//! Games of workers, traders and turns, where standing about is what bots do.

use serde_json::{Value, json};

use crate::scene::*;

#[test]
fn in_a_trace_with_no_holds_a_guard_stays_where_it_was_put_or_sent_or_chose_to_stop() {
    let sent_to = |t: f64, x: f64| {
        json!({
            "id": 1, "pos": halted(t)["pos"], "goal": (t < 3.0).then_some([x, 0.0, 0.0]),
        })
    };
    assert_healthy(Scene::at, |_| json!({"id": 1, "pos": STILL, "goal": null}));
    assert_healthy(Scene::at, |_| json!({"id": 1, "pos": STILL}));
    assert_healthy(Scene::at, |t| sent_to(t, 9.0));
    assert_healthy(Scene::at, |t| sent_to(t, 99.0));
    only("unknown", |t| json!({"id": 1, "pos": halted(t)["pos"], "goal": null}));
}

#[test]
fn a_bot_that_comes_to_rest_and_then_drops_its_goal_is_at_its_post() {
    assert_healthy(Scene::at, |t| {
        let (want, goal) = (if t < 3.0 { SPEED } else { 0.0 }, (t < 6.0).then_some([99, 0, 0]));
        json!({"id": 1, "pos": halted(t)["pos"], "want": [want, 0, 0], "goal": goal})
    });
}

/// Four units take turns of three seconds. One that is `frozen` does not move from its fourth turn on.
fn turns(t: f64, tile: f64, frozen: i64) -> Value {
    let unit = |id: i64| {
        let own = t - 3.0 * id as f64;
        let moved = 3.0 * (own / 12.0).floor() + own.rem_euclid(12.0).min(3.0).floor();
        let is_frozen = id == frozen && moved >= 9.0;
        let is_moving = own.rem_euclid(12.0) < 3.0 && !is_frozen;
        let (x, z) = (tile * if is_frozen { 9.0 } else { moved }, 20.0 * id as f64);
        let errand =
            json!({"goal": [999, 0, z], "path": path("complete", &[[-9.0, 0.0, z], [999.0, 0.0, z]], 0)});
        with(
            json!({"id": id, "pos": [x, 0, z], "want": [tile * f64::from(is_moving), 0, 0], "contact": null}),
            errand,
        )
    };
    json!([0, 1, 2, 3].map(unit))
}

#[test]
fn a_unit_may_await_its_turn_but_not_sit_out_several() {
    for tile in [1.0, 5.0] {
        assert_eq!(lasting::<120>(1).incidents(|t| turns(t, tile, -1)), []);
        let incidents = lasting::<120>(1).incidents(|t| turns(t, tile, 2));
        assert_eq!((causes(&incidents), incidents[0].bot_id.0), (vec!["move-not-applied"], 2));
    }
}

#[test]
fn units_that_want_each_others_tile_are_in_a_jam() {
    let unit = |id: i64, x: f64, next: f64, goal: f64| {
        let plan = path("complete", &[[x, 0.0, 0.0], [next, 0.0, 0.0], [goal, 0.0, 0.0]], 0);
        with(walker(id, x, goal), json!({"path": plan}))
    };
    let incidents = Scene::new().incidents(|_| json!([unit(1, 0.0, 3.0, 30.0), unit(2, 3.0, 0.0, -30.0)]));
    assert_eq!(causes(&incidents), ["jam", "jam"]);
}

/// It goes between markets at x = 0 and x = `apart`, and turns round `edge` metres from the centre of each.
fn trader(t: f64, apart: f64, edge: f64) -> Value {
    let (along, pass) = to_and_fro(t, apart - 2.0 * edge);
    json!({"id": 1, "pos": [edge + along, 0, 0], "goal": [if pass % 2 == 0 { apart } else { 0.0 }, 0, 0]})
}

#[test]
fn a_trader_that_turns_at_the_edge_of_each_market_has_arrived() {
    for (apart, edge) in [(60.0, 8.0), (30.0, 9.0), (12.0, 2.5)] {
        assert_healthy(lasting::<150>, |t| trader(t, apart, edge));
    }
    only("flip-flop", |t| trader(t, 30.0, 13.0));
}

#[test]
fn a_goals_own_radius_or_its_objectives_says_when_it_is_reached() {
    assert_healthy(Scene::at, |t| with(trader(t, 30.0, 13.0), json!({"goal_radius": 13.5})));
    let markets = [0, 30]
        .map(|x| json!({"name": format!("market {x}"), "kind": "market", "pos": [x, 0, 0], "radius": 13.5}));
    assert_eq!(Scene::new().with(json!({"objectives": markets})).incidents(|t| trader(t, 30.0, 13.0)), []);
}

/// A worker's round: to a tree, 8 to 40 s of work, back to a depot, and a moment there. Both are 4 m wide.
fn worker(id: u64, t: f64) -> Value {
    let way = 5.0 + 25.0 * chance(id, 0);
    let (mut left, mut round) = (t + 60.0 * chance(id, 1), 2);
    let work = loop {
        let work = 8.0 + 32.0 * chance(id, round);
        if left < 2.0 * way / SPEED + work + 1.0 {
            break work;
        }
        (left, round) = (left - 2.0 * way / SPEED - work - 1.0, round + 1);
    };
    let back = left - way / SPEED - work;
    let (x, z) = ((SPEED * left).min(way) - (SPEED * back).clamp(0.0, way), 12.0 * id as f64);
    let (end, goal) = if back < 0.0 { (way, way + 2.0) } else { (0.0, -2.0) };
    let plan = path("complete", &[[way - end, 0.0, z], [end, 0.0, z]], 2 * round + u64::from(back >= 0.0));
    let want = if x == end { 0.0 } else { SPEED * (end - x).signum() };
    json!({"id": id, "pos": [x, 0, z], "goal": [goal, 0, z], "path": plan, "want": [want, 0, 0]})
}

#[test]
fn with_positions_alone_standing_is_an_incident_only_where_it_is_unusual() {
    let positions = |t: f64, freezes_at: f64| {
        let unit = |id: u64| {
            json!({
                "id": id, "pos": worker(id, if id == 0 { t.min(freezes_at) } else { t })["pos"],
            })
        };
        json!(Vec::from_iter((0..8).map(unit)))
    };
    assert_eq!(lasting::<450>(5).incidents(|t| positions(t, f64::MAX)), []);
    let incidents = lasting::<450>(5).incidents(|t| positions(t, 100.0));
    assert_eq!((causes(&incidents), incidents[0].bot_id.0), (vec!["unknown"], 0));
}

#[test]
fn workers_at_the_edges_of_their_goals_have_not_failed_to_reach_them() {
    assert_eq!(lasting::<450>(5).incidents(|t| json!(Vec::from_iter((0..8).map(|id| worker(id, t))))), []);
}

#[test]
fn a_unit_that_stops_beside_its_goal_and_asks_for_nothing_has_arrived() {
    let beside = |t: f64, want: [f64; 3]| {
        with(walker(1, (SPEED * t).min(9.0), 11.0), if t < 3.0 { json!({}) } else { json!({"want": want}) })
    };
    let leader = json!({"id": 2, "pos": [10.5, 0, 0], "hold": "guard"});
    assert_healthy(Scene::at, |t| json!([beside(t, STILL), leader]));
    only("jam", |t| json!([beside(t, [SPEED, 0.0, 0.0]), leader]));
}

#[test]
fn landing_hits_on_a_building_is_work_though_it_is_no_target() {
    let catapult = |t: f64, fires_until: f64| {
        let hits =
            Vec::from_iter((t % 8.0 == 4.0 && t < fires_until).then(|| json!({"kind": "hit", "bot": 1})));
        json!({"bots": [halted_with(t, json!({"want": STILL}))], "events": hits})
    };
    assert_healthy(lasting::<60>, |t| catapult(t, 99.0));
    assert_eq!(causes(&lasting::<90>(10).incidents(|t| catapult(t, 20.0))), ["move-not-applied"]);
}

#[test]
fn a_ship_may_take_its_time_to_turn_round() {
    let ship = |tick_hz| Scene::at(tick_hz).with(json!({"bots": [{"id": 1, "radius": 2.5}]}));
    assert_healthy(ship, |t| {
        let half_turn = 7.0 * std::f64::consts::PI / SPEED;
        let [x, _, z] = circling(t.min(half_turn), 7.0);
        let plan = path("complete", &[[7.0, 0.0, 0.0], [-7.0, 0.0, -199.0]], 0);
        json!({
            "id": 1, "pos": [x, 0, z - SPEED * (t - half_turn).max(0.0)], "goal": [-7, 0, -199],
            "path": plan,
        })
    });
}

#[test]
fn a_queue_at_a_counter_is_healthy_while_each_is_served_in_turn() {
    let guest = |id: i64, t: f64, serves: f64| {
        let (served, into) = ((t / serves).floor(), t % serves);
        let ahead = id as f64 - served - ((into - serves + 0.5) * 2.0).max(0.0);
        let x = if ahead >= 0.0 { -ahead } else { SPEED * (t + 0.5 - serves * (id + 1) as f64) };
        with(walker(id, x, 999.0), json!({"hold": (ahead == 0.0).then_some("pay")}))
    };
    assert_healthy(Scene::at, |t| json!([0, 1, 2, 3].map(|id| guest(id, t, 7.0))));
    assert_eq!(causes(&Scene::new().incidents(|t| json!([0, 1].map(|id| guest(id, t, 99.0))))), ["jam"]);
}
