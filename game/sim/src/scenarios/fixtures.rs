//! Doors and lifts.

use glam::{Vec2, Vec3};

use super::stage::{ENEMY, HERO, OPEN, Stage, yard};
use crate::clock::TICK_HZ;
use crate::rules::Slot;
use crate::{Ai, Fault, Match, Setup};

/// A wall across the way to the point, with a door in it.
const DOOR: &str = r#"door = [{ name = "Gate", at = [-15, 0, 0], size = [0.2, 2.25, 1.5] }]
    structure = [{ name = "Wall", shape = "box", at = [-15, 0, 0], size = [60, 3, 0.5], turn = 90, openings = [
        { width = 1.5, clearance = 2.25 }] }]"#;
/// The point is on a tower, with a lift on the near side and stairs on the far one.
const LIFT: &str = r#"point = [{ name = "A", at = [0, 4, 0] }]
    lift = [{ name = "Hoist", at = [-7.25, 0, 0], size = [2.5, 2.5], rise = 4, exit = "east" }]
    structure = [{ shape = "box", at = [0, 0, 0], size = [12, 4, 12] },
        { shape = "stairs", at = [10, 0, 0], size = [8, 4, 3], turn = 180 }]"#;

/// The first prop's state and red-1's link, each time that either changes.
fn story(stage: &mut Stage, seconds: u32, mut check: impl FnMut(&Stage)) -> Vec<String> {
    let mut story = Vec::new();
    for _ in 0..seconds * TICK_HZ {
        stage.tick();
        check(stage);
        let link = stage.frame.bots[HERO.0].state.link.get().map_or("none", |link| link);
        story.push(format!("{} {link}", stage.frame.props[0].state.get().unwrap()));
    }
    story.dedup();
    story
}

#[test]
fn a_door_opens_for_a_bot_and_shuts_behind_it() {
    let mut stage = Stage::new(Ai::Tree, &format!("{OPEN}\n{DOOR}"));
    let story = story(&mut stage, 8, |_| {});
    let states = Vec::from_iter(story.iter().filter(|line| line.ends_with("none")).map(String::as_str));
    assert_eq!(
        (states[0], &states[states.len() - 3..]),
        ("shut none", &["open none", "moving none", "shut none"][..])
    );
    assert!(story.contains(&"open door".to_owned()), "{story:?}");
    assert!(stage.here().x > -4.0);
    let geometry = stage.game.header().geometry.unwrap();
    assert_eq!(geometry.part_of(geometry.triangles.len() - 1).map(|name| &**name), Some("Wall"));
}

#[test]
fn a_door_on_the_only_way_is_what_a_planted_object_fault_breaks() {
    let setup =
        Setup { fault: Some(Fault::BlockedByObject), team_size: 1, seconds: Some(30.0), ..Setup::default() };
    let mut game = Match::new(yard(&format!("{OPEN}\n{DOOR}")), setup).unwrap();
    let (mut draft, mut pushes) = (botscope_trace::Draft::new(), 0);
    while game.outcome().is_none() {
        game.step(&mut draft);
        let update = draft.to_update();
        assert!(update.props.iter().filter_map(|door| door.state.get()).all(|state| &**state == "shut"));
        let mut contacts = update.bots.iter().filter_map(|bot| bot.contact.get()).flatten();
        pushes +=
            u32::from(contacts.any(|it| &*it.kind == "dynamic" && it.object.as_deref() == Some("Gate")));
    }
    assert!(pushes > 5 * TICK_HZ, "{pushes}");
}

#[test]
fn a_shut_door_stops_sight_and_shots() {
    let source = format!("{OPEN}\n{DOOR}");
    let (level, mut stage) = (yard(&source), Stage::new(Ai::Tree, &source));
    let [west, east] = [-20.0, -10.0].map(|x| Vec3::new(x, 1.5, 0.0));
    assert!(level.sees(west, east));
    let fixtures = &mut stage.world().fixtures;
    assert!((fixtures.cast(&level, west, east).unwrap().x + 15.1).abs() < 1e-3);
    fixtures.doors[0].openness = 1.0;
    assert_eq!(fixtures.cast(&level, west, east), None);
}

#[test]
fn every_ai_rides_a_lift_standing_on_its_deck() {
    for ai in Ai::ALL {
        let mut stage = Stage::new(ai, LIFT);
        let story = story(&mut stage, 12, |stage| {
            let (lift, hero) = (&stage.frame.props[0], &stage.frame.bots[HERO.0]);
            if lift.state.get().is_some_and(|state| &**state == "moving") {
                assert_eq!(hero.pos[1], lift.pos[1]);
            }
        });
        assert_eq!(story[..5], ["down none", "down lift", "moving lift", "up lift", "up none"], "{ai}");
        assert!(stage.here().distance(Vec3::Y * 4.0) < 3.5, "{ai} is at {}", stage.here());
        assert_eq!(stage.game.episodes(), []);
    }
}

#[test]
fn a_whole_team_gets_up_by_one_lift() {
    let mut stage = Stage::with_cast(Ai::Baseline, ENEMY.0, yard(LIFT));
    story(&mut stage, 25, |_| {});
    assert!((0..ENEMY.0).all(|slot| stage.body(Slot(slot)).position().y > 3.9));
    assert_eq!(stage.game.episodes(), []);
}

#[test]
fn nobody_walks_into_a_shaft_and_the_lift_comes_for_them() {
    let mut stage = Stage::with_cast(Ai::Tree, 0, yard(LIFT));
    stage.body(ENEMY).stance.position = Vec3::new(-5.0, 4.0, 0.0);
    stage.controls(ENEMY).velocity = Vec2::NEG_X * 2.0;
    story(&mut stage, 2, |_| {});
    let body = &stage.frame.bots[ENEMY.0];
    assert!((body.pos[0] + 5.6).abs() < 0.01 && body.pos[1] == 4.0, "{:?}", body.pos);
    assert_eq!(body.contacts.get().unwrap()[0].object.as_deref(), Some("Hoist"));
    assert!(story(&mut stage, 1, |_| {}).contains(&"up none".to_owned()));
}
