//! Giving way, and recovering when blocked.

use botscope_world::{Alteration, Site, Stance};
use glam::Vec3;

use super::stage::{HERO, MATE, OPEN, Stage, TWO_POINTS, with_blocks, yard};
use crate::Ai;
use crate::bot::PILOTING;
use crate::rules::{RULES, Slot};

/// A wall 10 m thick across the yard, with a passage for one at z = 0 from x = -20 to -10.
fn passage() -> String {
    with_blocks(&[([-15.0, 24.25], [10.0, 3.0, 47.5]), ([-15.0, -24.25], [10.0, 3.0, 47.5])])
}

#[test]
fn bots_that_meet_in_a_passage_for_one_all_get_through() {
    for (ai, each_way) in Ai::ALL.into_iter().flat_map(|ai| [(ai, 1), (ai, 2)]) {
        let mut stage = Stage::with_cast(ai, 2 * each_way, yard(&passage()));
        let pairs = || (0..each_way).map(|index| (Slot(2 * index), Slot(2 * index + 1), index as f32));
        for (eastward, westward, behind) in pairs() {
            stage.put(eastward, -21.0 - behind, 0.0);
            stage.put(westward, -9.0 + behind, 0.0);
            stage.body(westward).ammo = 0;
        }
        stage.expect(3.0, "Navigation chooses give way");
        stage.until(10.0, |stage| {
            pairs().all(|(eastward, westward, _)| {
                stage.body(eastward).position().x > -9.0 && stage.body(westward).position().x < -21.0
            })
        });
    }
}

#[test]
fn a_bot_on_its_post_makes_way_and_goes_back() {
    let source = passage().replace("at = [0, 0, 0] }]", "at = [-10.5, 0, 0] }]");
    let mut stage = Stage::with_cast(Ai::Fsm, 2, yard(&source));
    stage.put(HERO, -11.0, 0.0);
    stage.kill(MATE);
    stage.until(1.0, |stage| stage.holds("capture"));
    (stage.body(MATE).health, stage.body(MATE).ammo) = (RULES.health, 0);
    stage.put(MATE, -5.0, 0.0);
    stage.expect(3.0, "Navigation chooses give way: red-2 is held up, and this bot is only standing");
    stage.until(10.0, |stage| stage.body(MATE).position().x < -21.0);
    stage.until(6.0, |stage| stage.here().distance(Vec3::X * -10.5) < RULES.point_radius);
}

#[test]
fn a_bot_goes_round_a_body_in_its_way() {
    let mut stage = Stage::new(Ai::Tree, OPEN);
    stage.put(MATE, -20.0, 0.0);
    stage.until(6.5, |stage| stage.holds("capture"));
}

#[test]
fn a_bot_that_is_moved_behind_a_wall_plans_again() {
    let mut stage = Stage::new(Ai::Tree, &with_blocks(&[([-15.0, 4.0], [16.0, 3.0, 1.0])]));
    stage.play(1.0);
    stage.put(HERO, -18.0, 6.0);
    stage.expect(1.0, "Navigation chooses plan again");
    stage.until(6.0, |stage| stage.holds("capture"));
}

#[test]
fn a_bot_off_the_navmesh_walks_back_to_it() {
    for ai in Ai::ALL {
        let mut stage = Stage::new(ai, &with_blocks(&[([-20.0, 0.0], [0.5, 1.5, 6.0])]));
        stage.body(HERO).stance = Stance::standing_at(Vec3::new(-20.0, 1.5, 0.0));
        stage.tick();
        stage.until(0.1, |stage| stage.hero().state.on_navmesh.get() == Some(&false));
        stage.until(8.0, |stage| stage.holds("capture"));
        assert_eq!(stage.game.episodes(), [], "{ai}");
    }
}

#[test]
fn a_point_that_no_path_reaches_is_given_up_at_once_while_there_is_another() {
    let tower = r#"point = [{ name = "A", at = [0, 4, 0] }, { name = "B", at = [0, 0, 40] }]
        structure = [{ shape = "box", at = [0, 0, 0], size = [4, 4, 4] }]"#;
    let mut stage = Stage::new(Ai::Tree, tower);
    stage.expect(0.5, "Take Point chooses give up: no path leads to the goal");
    stage.until(12.0, |stage| stage.holds("capture"));
}

#[test]
fn a_bot_that_stays_blocked_gives_up_and_takes_another_point() {
    let house = r#"structure = [{ shape = "house", at = [0, 0, 0], size = [12, 3, 12], openings = [
        { side = "west", width = 1.5, clearance = 2.25 }] }]"#;
    let mut level = yard(&format!("{TWO_POINTS}\n{house}"));
    let door = Site { at: Vec3::X * -5.75, through: Vec3::X, width: 1.5, enclosed: true, traffic: 0 };
    level.alter(&door, Alteration::RaiseStep { rise: 0.7 });
    let mut stage = Stage::with_cast(Ai::Tree, 1, level);

    stage.until(6.0, |stage| stage.hero().contacts.get().is_some_and(|contacts| !contacts.is_empty()));
    let contact = &stage.hero().contacts.get().unwrap()[0];
    assert_eq!((&*contact.kind, contact.limit), ("step", Some(0.45)));
    stage.expect(PILOTING.give_up_after + 1.0, "Take Point chooses give up: no progress for 12");
    let line = stage.expect(0.5, "Find Something To Do chooses point B");
    assert!(line.ends_with("not point A: it has just failed to get there"), "{line}");
    stage.until(12.0, |stage| stage.holds("capture"));
}
