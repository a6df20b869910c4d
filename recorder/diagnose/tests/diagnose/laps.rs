//! Laps through the air, or through a jump in position.

use serde_json::{Value, json};

use crate::scene::*;

/// The height of a bounce of three seconds.
fn bounce(seconds: f64) -> f64 {
    4.9 * seconds * (3.0 - seconds)
}

#[test]
fn bouncing_on_a_jump_pad_is_stuck_on_it_and_one_flight_is_not() {
    let flies = |t: f64, pos: [f64; 3], link: bool| {
        halted_with(t, json!({"pos": pos, "link": link.then_some("jump-pad")}))
    };
    let summary = only("stuck-on-link", |t| flies(t, [9.0, bounce((t - 3.0) % 3.0), 0.0], true)).summary;
    assert!(summary.contains("went 11 m up a link (jump-pad) and came back down"), "{summary}");
    assert_healthy(lasting::<10>, |t| flies(t, [SPEED * t, bounce((t - 3.0).min(3.0)), 0.0], t < 6.0));
}

#[test]
fn climbing_and_slipping_is_a_retry_loop() {
    let incident =
        only("retry-loop", |t| halted_with(t, json!({"pos": [9, 0.3 * bounce((t - 3.0) % 3.0), 0]})));
    assert!(incident.summary.contains("climbed up to 3.3 m and fell back"), "{}", incident.summary);
}

/// Lives of five seconds, each of which ends at `end(life)` along the way with these events,
/// and a second dead.
fn dying(t: f64, end: impl Fn(u64) -> f64, death: Value) -> Value {
    let (life, age) = ((t / 6.0) as u64, t % 6.0);
    let bot =
        with(walker(1, end(life) * age.min(5.0) / 5.0, 99.0), json!({"alive": age < 5.0, "target": null}));
    json!({"bots": [bot], "events": if age == 5.0 { death } else { json!([]) }})
}

#[test]
fn three_deaths_by_the_level_at_one_place_are_a_loop() {
    let lava = json!([{"kind": "death", "bot": 1}]);
    let incident = only("death-loop", |t| dying(t, |_| 15.0, lava.clone()));
    assert!(incident.summary.contains("was killed by the level 4 times in a row"), "{}", incident.summary);
    assert!((14.5..=15.0).contains(&incident.position[0]), "{incident:?}");

    assert_healthy(lasting::<16>, |t| dying(t, |_| 15.0, lava.clone()));
    assert_healthy(Scene::at, |t| dying(t, |life| 10.0 + 8.0 * life as f64, lava.clone()));
    assert_healthy(Scene::at, |t| dying(t, |_| 15.0, json!([{"kind": "death", "bot": 1, "other": 2}])));
}

#[test]
fn with_positions_alone_deaths_at_a_chokepoint_are_not_blamed_on_the_level() {
    assert_healthy(
        Scene::at,
        |t| json!({"id": 1, "pos": [SPEED * (t % 6.0).min(5.0), 0, 0], "alive": t % 6.0 < 5.0}),
    );
}

/// It walks off a ledge at x = 12, falls for a second and is put back at the start.
fn rescued(t: f64) -> Value {
    let age = t % 5.0;
    with(walker(1, 0.0, 99.0), json!({"pos": [SPEED * age.min(4.0), -4.9 * (age - 4.0).max(0.0).powi(2), 0]}))
}

#[test]
fn a_rescue_point_that_a_bot_keeps_needing_is_a_death_loop_and_one_rescue_is_nothing() {
    let incident = only("death-loop", rescued);
    assert!(incident.summary.contains("fell and was put back 4 times"), "{}", incident.summary);
    assert_healthy(Scene::at, |t| if t < 5.0 { rescued(t) } else { walker(1, SPEED * (t - 5.0), 99.0) });
}

#[test]
fn a_teleporter_is_a_loop_only_if_no_goal_is_reached_between_its_uses() {
    let laps = |t: f64, goal: f64| walker(1, SPEED * (t % 5.0), goal);
    assert!(only("death-loop", |t| laps(t, 99.0)).summary.contains("was put back 4 times"));
    only("stuck-on-link", |t| with(laps(t, 99.0), json!({"link": (t % 5.0 > 4.0).then_some("jump")})));
    assert_healthy(Scene::at, |t| laps(t, if t % 5.0 < 3.0 { 9.0 } else { 99.0 }));
}

#[test]
fn a_bot_that_is_put_back_from_just_short_of_its_goal_has_done_its_lap() {
    assert_healthy(Scene::at, |t| walker(1, SPEED * (t % 5.0), 16.5));
}

#[test]
fn the_lead_up_to_an_incident_begins_with_the_life_that_it_is_in() {
    let incident = only("navmesh-mismatch", |t| with(against_wall(t - 5.0), json!({"alive": t >= 5.0})));
    assert_eq!(incident.appeared_seconds, 5.0);
}

#[test]
fn a_long_fall_through_the_floor_is_one_incident_whatever_the_bot_claims_on_the_way_down() {
    let floor = json!({"navmesh": {"polygons": [[[0, 0, -2], [0, 0, 2], [30, 0, 2], [30, 0, -2]]]}});
    let incidents = Scene::new().with(floor).incidents(|t| {
        let claims = match t as u64 / 4 % 3 {
            0 => json!({"goal": null, "path": null, "want": STILL, "hold": null}),
            1 => json!({"goal": [30, 0, 0], "path": path("pending", &[], 1)}),
            _ => json!({"hold": "guard"}),
        };
        halted_with(t, with(claims, json!({"pos": [9, -4.9 * (t - 3.0).powi(2), 0]})))
    });
    assert_eq!(causes(&incidents), ["fell-out-of-world"]);
    assert!(says(&incidents[0], "goes through a floor that the navmesh has"), "{incidents:#?}");
}

#[test]
fn coming_down_from_a_bounce_as_the_recording_ends_is_no_fall_out_of_the_world() {
    let bounces = |t: f64| {
        halted_with(
            t,
            json!({"pos": [9, bounce((t - 3.0) % 3.0), 0], "link": (t % 3.0 < 1.0).then_some("pad")}),
        )
    };
    assert_eq!(causes(&Scene { seconds: 23.8, ..Scene::new() }.incidents(bounces)), ["stuck-on-link"]);
}
