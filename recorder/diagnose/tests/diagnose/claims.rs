//! A `target`, `hold` or `link` excuses a bot only while it is borne out.

use std::sync::Arc;

use botscope_diagnose::{Diagnoser, Settings};
use botscope_trace::Frame;
use serde_json::{Value, json};

use crate::scene::*;

/// Bot 1 stands 20 m from bot 2 and has it as its target. `events` come every two seconds.
fn duel(t: f64, foe: Value, events: Value) -> Value {
    let me = json!({"id": 1, "pos": STILL, "want": STILL, "goal": null, "hold": null, "target": 2});
    let foe = with(json!({"id": 2, "pos": [20, 0, 0], "hold": "cover", "health": 100}), foe);
    json!({"bots": [me, foe], "events": if t % 2.0 == 0.0 { events } else { json!([]) }})
}

fn shot(to: f64) -> Value {
    json!({"kind": "shot", "bot": 1, "other": 2, "to": [to, 1.5, 0]})
}

#[test]
fn a_duel_is_borne_out_by_hits_or_by_damage() {
    let hit = |by, on| json!([shot(20.0), {"kind": "hit", "bot": by, "other": on}]);
    assert_healthy(Scene::at, |t| duel(t, json!({}), hit(1, 2)));
    assert_healthy(Scene::at, |t| duel(t, json!({}), hit(2, 1)));
    assert_healthy(Scene::at, |t| duel(t, json!({"health": 100.0 - t.floor()}), json!([])));
}

#[test]
fn shots_that_end_at_a_wall_are_a_futile_fight() {
    let incident = only("futile-fight", |t| duel(t, json!({}), json!([shot(6.0)])));
    assert!(incident.summary.ends_with("something in between stopped its shots"), "{}", incident.summary);
    assert!(says(&incident, "its shot ends at (6.0, 1.5, 0.0)"), "{incident:?}");
    assert!(incident.suggestion.contains("line of fire") && incident.others == ["red-2"], "{incident:?}");
}

#[test]
fn a_target_that_is_dead_or_gone_is_a_futile_fight_unless_it_is_dropped() {
    let dead = only("futile-fight", |t| duel(t, json!({"alive": t < 3.0}), json!([])));
    assert!(dead.summary.ends_with("though red-2 was dead"), "{}", dead.summary);

    let aims = json!({"id": 1, "pos": STILL, "target": 2});
    let leaves = |t: f64| json!([aims, {"id": 2, "pos": [9, 0, 0], "hold": "cover", "left": t == 3.0}]);
    let gone = only("futile-fight", |t| if t <= 3.0 { leaves(t) } else { aims.clone() });
    assert!(gone.summary.ends_with("though red-2 had left"), "{}", gone.summary);
    assert_healthy(Scene::at, |t| match t {
        ..=3.0 => leaves(t),
        ..4.0 => aims.clone(),
        _ => with(walker(1, SPEED * (t - 4.0), 99.0), json!({"target": null})),
    });
}

#[test]
fn a_trace_that_could_not_show_a_hit_is_not_told_that_there_was_none() {
    let besieges = |t: f64, events: Value| {
        let events = if t % 1.0 == 0.0 { events } else { json!([]) };
        json!({"bots": [{"id": 1, "pos": STILL, "target": 99}], "events": events})
    };
    assert_healthy(Scene::at, |t| besieges(t, json!([{"kind": "shot", "bot": 1}])));
    let silent = only("unknown", |t| besieges(t, json!([])));
    assert!(silent.suggestion.contains("`hit` events"), "{}", silent.suggestion);
}

#[test]
fn shooting_on_the_way_does_not_excuse_running_in_circles() {
    only("orbit", |t| {
        let errand = json!({"goal": [60, 0, 0], "path": path("complete", &[], 0)});
        let me = with(json!({"id": 1, "pos": circling(2.0 * t, 1.5), "target": 2}), errand);
        let hits = Vec::from_iter((t % 1.0 == 0.0).then(|| json!({"kind": "hit", "bot": 1, "other": 2})));
        json!({"bots": [me, {"id": 2, "pos": [0, 0, 30], "hold": "cover"}], "events": hits})
    });
}

#[test]
fn strafing_in_a_duel_is_healthy_though_an_old_goal_is_left_over() {
    assert_healthy(Scene::at, |t| {
        let (z, pass) = to_and_fro(t, 4.0);
        let want = [0.0, 0.0, if pass % 2 == 0 { SPEED } else { -SPEED }];
        let me = json!({"id": 1, "pos": [0, 0, z], "want": want, "goal": [-60, 0, 0], "target": 2});
        json!([me, {"id": 2, "pos": [20, 0, 0], "hold": "cover", "health": 100.0 - t.floor()}])
    });
}

/// Bots 2 and 3 hold for 4 to 6 s in every ten, and bot 1 holds from 10 s on for `seconds`.
fn holding(t: f64, hold: &str, seconds: f64) -> Value {
    let holder = |id: u64, is_holding: bool, x: f64| {
        let board = json!({"mana": (10.0 * (t - 10.0)).clamp(0.0, 50.0).floor()});
        json!({"id": id, "pos": [x, 0, 10 * id], "hold": is_holding.then_some(hold), "blackboard": board})
    };
    let regular = |id: u64| {
        let length = 4.0 + 2.0 * chance(id, (t / 10.0) as u64);
        let walked = (t / 10.0).floor() + (t % 10.0 - length).max(0.0) / (10.0 - length);
        holder(id, t % 10.0 < length, 15.0 * walked)
    };
    let x = SPEED * (t.min(10.0) + (t - 10.0 - seconds).max(0.0));
    json!([holder(1, (10.0..10.0 + seconds).contains(&t), x), regular(2), regular(3)])
}

#[test]
fn old_blackboards_and_percepts_are_let_go() {
    for hold in [json!(null), json!("drink")] {
        let mind =
            |t| json!({"hold": hold, "blackboard": {"time": t}, "perceived": [{"bot": 2, "pos": [t, 0, 0]}]});
        let (header, frames) = Scene::new().frames(|t| with(halted(t), mind(t)));
        let mut diagnoser = Diagnoser::new(header, Settings::default());
        let push = |frame: Arc<Frame>| {
            diagnoser.push(&frame);
            let state = &frame.bots[0].state;
            (Arc::downgrade(state.blackboard.get().unwrap()), Arc::downgrade(state.perceived.get().unwrap()))
        };
        let pushed = Vec::from_iter(frames.into_iter().map(push));
        let kept =
            pushed.iter().filter(|(board, percepts)| board.strong_count() + percepts.strong_count() > 0);
        assert!(kept.clone().count() <= 3, "{} are kept", kept.count());
    }
}

#[test]
fn a_hold_that_far_outlasts_the_others_of_its_kind_is_endless() {
    let incidents = lasting::<80>(10).incidents(|t| holding(t, "drink", 99.0));
    let [incident] = &incidents[..] else { panic!("{incidents:#?}") };
    assert_eq!((&*incident.cause, incident.start_seconds), ("endless-hold", 10.0));
    assert!(incident.summary.contains("where that usually takes"), "{}", incident.summary);
    assert!(says(incident, "changes for the last time: mana = 50"), "{incident:?}");

    assert_healthy(lasting::<80>, |t| holding(t, "drink", 12.0));
}

#[test]
fn a_guard_and_a_hold_with_none_to_compare_it_to_may_last_all_match() {
    assert_healthy(lasting::<80>, |t| holding(t, "guard", 99.0));
    assert_healthy(lasting::<80>, |t| halted_with(t, json!({"hold": "watch the gate"})));
}

#[test]
fn holds_that_vary_widely_excuse_a_long_one() {
    let lengths = [3.0, 9.0, 5.0, 20.0, 4.0, 45.0, 6.0, 100.0];
    assert_healthy(lasting::<120>, |t| {
        let fisher = |(id, length): (i64, f64)| {
            json!({
                "id": id, "pos": [SPEED * (t - length).max(0.0), 0, 9 * id],
                "hold": (t < length).then_some("fish"),
            })
        };
        json!(Vec::from_iter((1..).zip(lengths).map(fisher)))
    });
}

/// It climbs a ladder at x = 9 from 3 s on, and stops at `top`.
fn climbing(t: f64, top: f64) -> Value {
    let plan = path("complete", &[STILL, [9.0, 0.0, 0.0], [9.0, 30.0, 0.0]], 0);
    let (pos, is_on) = ([(SPEED * t).min(9.0), (t - 3.0).clamp(0.0, top), 0.0], t >= 3.0);
    let errand = json!({"goal": [9, 30, 0], "path": plan, "waypoint": 1 + u32::from(is_on)});
    with(json!({"id": 1, "pos": pos, "link": is_on.then_some("ladder")}), errand)
}

#[test]
fn hanging_on_a_ladder_is_stuck_and_a_long_climb_is_not() {
    let summary = only("stuck-on-link", |t| climbing(t, 4.0)).summary;
    assert!(summary.contains("went 4.0 m up a link (ladder), and then stayed on it"), "{summary}");
    assert_healthy(Scene::at, |t| climbing(t, 30.0));
}

#[test]
fn a_wait_for_a_lift_is_borne_out_only_by_getting_across() {
    let waits = |t: f64| halted_with(t, json!({"link": "lift", "want": STILL}));
    let rides = |t: f64| with(waits(t), json!({"pos": [9, 2.0 * (t - 13.0), 0]}));
    let gives_up = |t: f64| with(walker(1, 9.0 - SPEED * (t - 13.0), -99.0), json!({"link": null}));
    assert_healthy(Scene::at, |t| if t < 13.0 { waits(t) } else { rides(t) });
    let incident = only("stuck-on-link", |t| if t < 13.0 { waits(t) } else { gives_up(t) });
    assert_eq!(incident.ending, "it gave up and left for another goal");
}

#[test]
fn a_slow_lift_is_healthy_when_everyone_waits_as_long_for_it() {
    let rider = |id: i64, t: f64| {
        let t = t - 5.0 * id as f64;
        let pos = [9.0 + SPEED * (t - 34.0).max(0.0), 2.0 * (t - 30.0).clamp(0.0, 4.0), 5.0 * id as f64];
        json!({"id": id, "pos": pos, "goal": [199, 8, 5 * id], "link": (t < 34.0).then_some("lift")})
    };
    assert_healthy(lasting::<70>, |t| json!([0, 1, 2, 3].map(|id| rider(id, t))));
    assert_eq!(causes(&lasting::<70>(10).incidents(|t| rider(0, t))), ["stuck-on-link"]);
}

#[test]
fn a_bot_stranded_on_a_lift_is_not_told_to_add_hysteresis() {
    only("stuck-on-link", |t| {
        let (goal, behaviour) = if t % 2.0 < 1.0 { ([30, 0, 0], "Attack") } else { ([-30, 0, 0], "Collect") };
        halted_with(t, json!({"link": "lift", "want": STILL, "goal": goal, "behaviour": behaviour}))
    });
}

#[test]
fn a_breather_between_two_tries_only_stops_the_clock() {
    only("navmesh-mismatch", |t| match t % 4.5 {
        _ if t < 3.0 => halted(t),
        ..1.5 => against_wall(t),
        _ => with(halted(t), json!({"want": STILL, "hold": "wait"})),
    });
}

#[test]
fn where_hits_are_recorded_circling_cannot_stand_in_for_them_for_ever() {
    let circles = |t: f64, hits_until: f64| {
        let hits = Vec::from_iter(
            (t % 5.0 == 0.0 && t <= hits_until).then(|| json!({"kind": "hit", "bot": 1, "other": 2})),
        );
        json!({
            "bots": [{"id": 1, "pos": circling(t, 3.0), "target": 2}, {"id": 2, "pos": STILL, "hold": "guard"}],
            "events": hits,
        })
    };
    assert_healthy(lasting::<70>, |t| circles(t, 99.0));
    assert_eq!(causes(&lasting::<70>(10).incidents(|t| circles(t, 0.0))), ["futile-fight"]);
}
