//! Each behaviour of the tree, in a test that starts with its name.

use botscope_world::{Body, Stance};
use glam::Vec3;

use super::stage::{
    DEPOT, ENEMY, HERO, MATE, OPEN, SECOND_ENEMY, Stage, TOWER, TWO_POINTS, with_blocks, yard,
};
use crate::Ai;
use crate::bot::PILOTING;
use crate::clock::TICK;
use crate::rules::{RULES, Team};
use crate::space::{facing, wrap};

/// A waist-high wall 3.5 m in front of red's spawn.
const LOW_WALL: ([f32; 2], [f32; 3]) = ([-26.5, 0.0], [0.5, 1.25, 4.0]);

fn tree(source: &str) -> Stage {
    Stage::new(Ai::Tree, source)
}

/// Red-1 at its spawn, in a fight with a dummy 15 m to the east.
fn fight(source: &str) -> Stage {
    let mut stage = tree(source);
    stage.put_ahead(ENEMY, 15.0);
    stage.expect(0.5, "start Combat/Shoot");
    stage
}

fn on_guard() -> Stage {
    let mut stage = tree(OPEN);
    stage.give_points_to(Team::Red);
    stage.put(HERO, -2.0, 0.0);
    stage.until(2.0, |stage| stage.holds("guard"));
    stage
}

/// Wounded and outnumbered, with a tall block just behind it and to one side.
fn losing_fight() -> Stage {
    let mut stage = tree(&with_blocks(&[([-30.0, 3.0], [1.0, 3.0, 4.0])]));
    stage.wound(HERO, 20.0);
    stage.put(ENEMY, -15.0, 0.0);
    stage.put(SECOND_ENEMY, -15.0, 1.0);
    stage
}

fn is_crouching(stage: &mut Stage) -> bool {
    stage.body(HERO).stance.crouched
}

#[test]
fn every_behaviour_has_a_scenario() {
    let graph = Ai::Tree.graph();
    for name in &graph.nodes {
        let test = format!("#[test]\nfn {}_", name.to_lowercase().replace(' ', "_"));
        assert!(include_str!("behaviours.rs").contains(&test), "{name} has no test");
    }
    assert_eq!(graph.nodes.len(), 16);
}

#[test]
fn find_something_to_do_picks_the_cheapest_point_and_says_what_lost() {
    let mut stage = tree(TWO_POINTS);
    let choice = stage.expect(0.1, "Find Something To Do chooses point A: costs 6 s");
    assert!(choice.contains("; not point B: costs 10 s"), "{choice}");
    let activity = stage.expect(0.1, "start Take Point: point A is not safely ours, 30 m away");
    assert!(activity.ends_with("; not Resupply: ammo 60"), "{activity}");
}

#[test]
fn take_point_runs_there_facing_its_way_and_stays_until_the_point_is_won() {
    let mut stage = tree(OPEN);
    stage.play(2.0);
    let me = *stage.body(HERO);
    assert!(me.velocity.x > 0.99 * RULES.run_speed && facing(me.yaw).x > 0.85, "{me:?}");
    stage.until(6.0, |stage| stage.holds("capture"));
    stage.expect(RULES.capture_time, "success Take Point: point A is ours");
    assert_eq!(stage.world().points[0].owner, Some(Team::Red));
}

#[test]
fn guard_stands_watch_until_the_enemy_starts_on_the_point() {
    let mut stage = on_guard();
    assert_eq!(stage.running(), ["Guard/Look Out"]);
    (stage.world().points[0].taker, stage.world().points[0].progress) = (Some(Team::Blue), 0.5);
    stage.expect(0.2, "failure Guard: the enemy is taking the point");
    stage.expect(0.2, "start Take Point");
}

#[test]
fn wander_walks_about_a_quiet_point_looking_out() {
    let mut stage = on_guard();
    stage.expect(10.0, "start Wander: point A is quiet");
    stage.play(0.4);
    assert_eq!(stage.running(), ["Wander/Look Out"]);
    assert!((stage.body(HERO).speed() - RULES.walk_speed).abs() < 0.01);
    stage.expect(4.0, "success Wander");
    stage.expect(0.2, "start Guard");
}

#[test]
fn wander_fills_the_time_when_no_point_can_be_reached() {
    let mut stage = tree(TOWER);
    stage.expect(1.0, "Take Point chooses go as near as it can: no path leads to the goal");
    stage.expect(7.0 + PILOTING.give_up_after, "failure Take Point: it cannot get to point A");
    assert!(stage.here().length() < 3.0, "it waited at {}", stage.here());
    stage.expect(0.2, "start Wander: it can reach no point");
    stage.expect(PILOTING.shun + 1.0, "start Take Point");
}

#[test]
fn look_out_turns_to_find_an_enemy_behind_and_replaces_its_parent() {
    let mut stage = on_guard();
    stage.put(ENEMY, -15.0, 0.0);
    stage.play(0.3);
    assert_eq!(stage.running(), ["Guard/Look Out"]);
    stage.expect(3.0, "Guard -> Combat: it sees blue-1");
}

#[test]
fn combat_runs_two_children_at_once_and_ends_with_the_enemy() {
    let mut stage = fight(OPEN);
    stage.play(0.3);
    assert_eq!(stage.running(), ["Combat/Dart", "Combat/Shoot"]);
    stage.dummies_die = true;
    stage.expect(6.0, "success Combat: the enemy is dead");
    assert!(!stage.body(ENEMY).is_alive());
}

#[test]
fn shoot_takes_the_nearest_enemy_and_names_the_other() {
    let mut stage = tree(OPEN);
    stage.put(ENEMY, -10.0, 3.0);
    stage.put(SECOND_ENEMY, -20.0, -2.0);
    let line = stage.expect(0.5, "Combat/Shoot chooses target blue-2: the nearest in sight, at 10 m");
    assert!(line.ends_with("; not target blue-1: 20 m away"), "{line}");
}

#[test]
fn shoot_aims_smoothly_and_upwards_too() {
    let mut stage = tree(&with_blocks(&[([-22.0, 8.0], [1.0, 6.0, 1.0])]));
    stage.body(ENEMY).stance = Stance::standing_at(Vec3::new(-22.0, 6.0, 8.0));
    let mut before = *stage.body(HERO);
    stage.until(3.0, |stage| {
        let me = *stage.body(HERO);
        let turn = wrap(me.yaw - before.yaw).hypot(me.pitch - before.pitch);
        assert!(turn < 1.01 * PILOTING.turn_rate * TICK);
        before = me;
        stage.has("hit")
    });
    assert!(before.pitch > 0.35 && before.yaw < -0.6, "{before:?}");
}

#[test]
fn shoot_turns_the_fight_into_resupply_with_its_last_round() {
    let mut stage = fight(OPEN);
    stage.body(HERO).ammo = 2;
    stage.expect(3.0, "Combat -> Resupply: it has fired its last round");
}

#[test]
fn choose_position_takes_cover_that_faces_the_enemy() {
    fight(&with_blocks(&[LOW_WALL])).expect(0.5, "Combat/Choose Position chooses cover");
    let behind = ([-33.5, 0.0], LOW_WALL.1);
    fight(&with_blocks(&[behind]))
        .expect(0.5, "failure Combat/Choose Position: no cover within 4 m faces blue-1");
}

#[test]
fn choose_position_turns_down_cover_that_the_enemy_looks_over() {
    let mut stage = tree(&with_blocks(&[LOW_WALL, ([-20.0, 0.0], [1.0, 8.0, 1.0])]));
    stage.body(ENEMY).stance = Stance::standing_at(Vec3::new(-20.0, 8.0, 0.0));
    let line = stage.expect(0.5, "Combat/Choose Position chooses no cover");
    assert!(line.contains("the enemy would see it there"), "{line}");
}

#[test]
fn take_cover_shoots_on_the_run_then_ducks_and_rises_to_fire() {
    let mut stage = tree(&with_blocks(&[LOW_WALL]));
    stage.put_ahead(ENEMY, 10.0);
    stage.expect(0.5, "start Combat/Take Cover");
    stage.until(1.0, |stage| stage.has("shot") && stage.body(HERO).speed() > RULES.walk_speed);
    stage.until(1.0, |stage| stage.holds("cover"));

    stage.until(3.0, is_crouching);
    let (level, body) = (yard(&with_blocks(&[LOW_WALL])), Body::default());
    assert!(!level.sees(stage.body(ENEMY).eyes(&body), stage.body(HERO).eyes(&body)));
    stage.until(1.5, |stage| stage.has("hit") && !is_crouching(stage));

    stage.put(ENEMY, -27.0, 1.8);
    stage.expect(2.0, "failure Combat/Take Cover: blue-1 has come round the side");
}

#[test]
fn dart_strafes_between_bursts_along_a_route() {
    let mut stage = fight(OPEN);
    stage.expect(3.0, "Combat/Dart chooses step aside: it has stood in one place long enough");
    stage.until(0.5, |stage| stage.body(HERO).velocity.z.abs() > 3.0);
    assert!(facing(stage.body(HERO).yaw).x > 0.95);
    assert_eq!(stage.hero().state.path.get().map(|path| path.points.len()), Some(2));
    stage.expect(1.0, "success Combat/Dart");
}

#[test]
fn dart_jostles_for_a_shot_when_the_enemy_steps_behind_a_post() {
    let mut stage = fight(&with_blocks(&[([-22.5, 0.75], [0.5, 3.0, 0.5])]));
    stage.until(1.0, |stage| stage.has("shot"));
    stage.put(ENEMY, -15.0, 1.5);
    stage.expect(0.5, "Combat/Dart chooses step aside: it has no shot from here");
    stage.until(2.0, |stage| stage.has("hit"));
}

#[test]
fn chase_runs_to_where_the_enemy_was_last_seen_and_finds_it() {
    let mut stage = fight(&with_blocks(&[([-18.0, 6.0], [1.0, 3.0, 8.0])]));
    stage.put(ENEMY, -16.0, 7.0);
    stage.expect(2.0, "start Combat/Chase: blue-1 slipped out of sight near the point");
    stage.play(0.2);
    assert_eq!(stage.hero().state.goal.get(), Some(&[-15.0, 0.0, 0.0]));
    stage.put(ENEMY, -10.0, 0.0);
    stage.expect(1.0, "success Combat/Chase: it sees blue-1");
}

#[test]
fn return_to_task_paths_back_when_the_trail_goes_cold() {
    let mut stage = tree(OPEN);
    stage.put(HERO, -30.0, 10.0);
    stage.put(ENEMY, -14.0, 10.0);
    stage.expect(0.5, "start Combat/Shoot");
    stage.put(ENEMY, 44.0, 44.0);
    stage.expect(6.0, "Combat -> Return To Task: it has lost blue-1");
    stage.expect(5.0, "success Return To Task: it is back at point A");
    stage.until(5.0, |stage| stage.holds("capture"));
}

#[test]
fn evade_runs_out_of_sight_when_wounded_and_outnumbered() {
    let mut stage = losing_fight();
    stage.expect(0.5, "start Combat/Evade: health 20 < 35, against 2 enemies");
    let line = stage.expect(0.2, "Combat/Evade chooses run to");
    assert!(line.contains("blue-1 can see it"), "{line}");
    stage.expect(3.0, "success Combat/Evade");
    assert!(stage.here().x < -30.5 && stage.here().z > 1.0, "{}", stage.here());
}

#[test]
fn hide_crouches_until_it_has_healed() {
    let mut stage = losing_fight();
    stage.expect(3.0, "start Combat/Hide");
    stage.until(0.2, |stage| stage.holds("hide") && is_crouching(stage));
    stage.expect(10.0, "success Combat/Hide: health 7");
}

#[test]
fn hide_ends_when_the_bot_is_found() {
    let mut stage = losing_fight();
    stage.expect(3.0, "start Combat/Hide");
    let here = stage.here();
    stage.put(ENEMY, here.x - 2.0, here.z);
    stage.expect(0.5, "failure Combat/Hide: blue-1 has found it");
}

#[test]
fn follow_trails_a_teammate_to_the_point() {
    let mut stage = Stage::with_cast(Ai::Tree, 2, yard(OPEN));
    stage.kill(HERO);
    stage.put(MATE, -44.0, -30.0);
    stage.play(RULES.respawn_delay - 0.1);
    stage.put(MATE, -23.0, 0.0);
    stage.expect(0.5, "Follow chooses follow red-2");
    stage.expect(5.0, "success Follow: they will arrive together");
}

#[test]
fn resupply_fills_up_between_fights_before_the_last_round() {
    let mut stage = tree(OPEN);
    stage.body(HERO).ammo = 5;
    stage.expect(0.1, "start Resupply: ammo 5 <= 8");
    stage.until(8.0, |stage| stage.holds("resupply"));
    assert!(stage.here().distance(DEPOT) < RULES.resupply_radius);
    stage.expect(3.0, "success Resupply: ammo 60");
    stage.expect(0.2, "start Take Point");
}
