//! Doors, lifts, crates, decks, and the named parts of a level.

use serde_json::{Value, json};

use crate::scene::*;

fn with_prop(name: &str, kind: &str, size: [f64; 3]) -> Scene {
    Scene::new().with(json!({"props": [{"id": 1, "name": name, "kind": kind, "shape": {"box": size}}]}))
}

fn frame(bot: Value, prop: Value) -> Value {
    json!({"bots": [bot], "props": [with(json!({"id": 1}), prop)]})
}

fn door() -> Scene {
    with_prop("Door_North", "door", [0.2, 3.0, 2.0])
}

#[test]
fn a_shut_door_is_named_with_its_state_whether_the_bot_pushes_waits_or_records_nothing() {
    let bots: [fn(f64) -> Value; 3] =
        [against_wall, |t| halted_with(t, json!({"want": STILL, "link": "door"})), halted];
    for bot in bots {
        let incidents = door().incidents(|t| frame(bot(t), json!({"pos": [9.5, 1.5, 0], "state": "shut"})));
        assert_eq!(causes(&incidents), ["blocked-by-object"]);
        let summary = &incidents[0].summary;
        assert!(summary.contains("blocked by Door_North, which was shut throughout"), "{summary}");
        assert_eq!(incidents[0].object.as_deref(), Some("Door_North"));
    }
}

#[test]
fn a_door_that_is_open_or_out_of_the_way_is_not_blamed() {
    for prop in
        [json!({"pos": [9.5, 1.5, 0], "state": "open"}), json!({"pos": [9.5, 1.5, 3], "state": "shut"})]
    {
        let incidents = door().incidents(|t| frame(against_wall(t), prop.clone()));
        assert_eq!((causes(&incidents), &incidents[0].object), (vec!["navmesh-mismatch"], &None));
    }
}

#[test]
fn a_lift_that_never_comes_is_named_with_where_it_stayed() {
    let waits = |t| halted_with(t, json!({"want": STILL, "link": "lift"}));
    let lift = with_prop("Lift_East", "lift", [2.0, 0.2, 2.0]);
    let incidents = lift.incidents(|t| frame(waits(t), json!({"pos": [11, 4, 0]})));
    assert_eq!(
        (causes(&incidents), incidents[0].object.as_deref()),
        (vec!["stuck-on-link"], Some("Lift_East"))
    );
    assert!(incidents[0].summary.ends_with("the lift is Lift_East, which never moved"), "{incidents:#?}");
    assert!(says(&incidents[0], "4.0 m above it"), "{incidents:#?}");
}

/// The deck goes the bot's own way at the speed that it asks for, so only the prop tells walking from riding.
#[test]
fn a_bot_on_a_deck_is_judged_relative_to_the_deck() {
    let aboard = |t: f64, walked: f64, goal: f64| {
        let bot = json!({
            "id": 1, "pos": [2.0 * t + walked, 0, 0], "goal": [goal, 0, 0], "want": [2, 0, 0],
            "contact": null,
        });
        frame(bot, json!({"pos": [2.0 * t + 30.0, -0.5, 0]}))
    };
    let ferry = with_prop("Ferry", "vehicle", [70.0, 1.0, 9.0]);
    assert_eq!(ferry.incidents(|t| aboard(t, 2.0 * t, 2.0 * t + 60.0)), []);
    let riding = ferry.incidents(|t| aboard(t, 0.0, 2.0 * t + 60.0));
    assert_eq!(causes(&riding), ["move-not-applied"]);
    assert!(says(&riding[0], "is on Ferry") && riding[0].position[0] < 5.0, "{riding:#?}");
    // A passenger whose goal is ashore is getting there.
    assert_eq!(ferry.incidents(|t| aboard(t, 0.0, 999.0)), []);
}

#[test]
fn the_part_of_the_level_that_stops_a_bot_is_named() {
    let mut scene = panels(&[([2.0, 9.0], [0.0, 3.0]), ([-2.0, 2.0], [0.0, 3.0])]);
    scene.header["geometry"]["parts"] =
        json!([{"name": "Wall_3", "first": 0, "count": 2}, {"name": "Crate_12", "first": 2, "count": 2}]);
    let incident = scene.incidents(against_wall).remove(0);
    assert_eq!((&*incident.cause, incident.object.as_deref()), ("navmesh-mismatch", Some("Crate_12")));
    assert!(incident.summary.contains("into Crate_12"), "{}", incident.summary);
}

#[test]
fn a_door_that_says_it_has_opened_and_still_holds_the_bot_is_at_fault() {
    let state = |t: f64| if t < 7.0 { "shut" } else { "open" };
    let incidents =
        door().incidents(|t| frame(against_wall(t), json!({"pos": [9.5, 1.5, 0], "state": state(t)})));
    assert_eq!(
        (causes(&incidents), incidents[0].object.as_deref()),
        (vec!["blocked-by-object"], Some("Door_North"))
    );
}

#[test]
fn with_no_contacts_the_level_shows_what_a_bot_stands_against() {
    let cause = |across: [f64; 2], by: [f64; 3]| {
        let plan = path("complete", &[STILL, by, [30.0, 0.0, 0.0]], 0);
        let bot = |t: f64| with(halted(t), json!({"path": plan, "waypoint": 2}));
        panels(&[(across, [0.0, 3.0])]).incidents(bot).remove(0).cause
    };
    assert_eq!(cause([-2.0, 2.0], [5.0, 0.0, 0.0]), "navmesh-mismatch");
    assert_eq!(cause([-2.0, 2.0], [9.4, 0.0, 5.0]), "snagged");
    assert_eq!(cause([3.0, 6.0], [5.0, 0.0, 0.0]), "move-not-applied");
}
