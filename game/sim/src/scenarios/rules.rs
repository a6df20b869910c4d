//! Domination, death, ammunition and accuracy, played by dummies; and the baseline's three rules.

use botscope_world::Body;
use glam::Vec2;

use super::stage::{DEPOT, ENEMY, HERO, MATE, OPEN, Stage, TWO_POINTS, with_blocks, yard};
use crate::rules::{RULES, Team, accuracy};
use crate::{Ai, Outcome};

fn dummies(source: &str) -> Stage {
    Stage::with_cast(Ai::Baseline, 0, yard(source))
}

fn seconds_to_capture(stage: &mut Stage) -> f32 {
    stage.until(10.0, |stage| stage.has("capture"))
}

#[test]
fn a_point_is_taken_by_standing_on_it_and_faster_with_help() {
    let (mut alone, mut helped) = (dummies(OPEN), dummies(OPEN));
    alone.put(HERO, 3.0, 0.0);
    helped.put(HERO, 3.0, 0.0);
    helped.put(MATE, -3.0, 0.0);
    assert!((seconds_to_capture(&mut alone) - 5.0).abs() < 0.05);
    assert!((seconds_to_capture(&mut helped) - 4.0).abs() < 0.05);
}

#[test]
fn a_point_scores_each_second_unless_it_is_contested() {
    let mut stage = dummies(OPEN);
    stage.give_points_to(Team::Red);
    stage.play(3.0);
    assert_eq!(stage.world().score, [3, 0]);

    stage.put(HERO, 1.0, 0.0);
    stage.put(ENEMY, -1.0, 0.0);
    stage.play(10.0);
    let point = &stage.frame.state.objectives["A"];
    assert_eq!((point.owner.as_deref(), point.contested), (Some("red"), true));
    assert_eq!(stage.world().score, [3, 0]);

    stage.kill(HERO);
    seconds_to_capture(&mut stage);
    assert_eq!(stage.world().points[0].owner, Some(Team::Blue));
}

#[test]
fn a_match_ends_at_the_score_limit_or_the_time_limit() {
    let mut stage = dummies(OPEN);
    stage.give_points_to(Team::Blue);
    stage.world().score = [7, RULES.score_limit - 2];
    stage.until(2.1, |stage| stage.game.outcome().is_some());
    assert_eq!(stage.game.outcome(), Some(Outcome { winner: Some(Team::Blue), score: [7, 300] }));
    assert_eq!(stage.frame.state.result.get().map(|result| &**result), Some("blue"));

    let mut stage = dummies(OPEN);
    assert_eq!(stage.game.play_out(), Outcome { winner: None, score: [0, 0] });
    assert_eq!(stage.world().now.0, 300 * 60);
}

#[test]
fn seven_hits_kill_and_the_dead_respawn_whole() {
    let mut stage = dummies(OPEN);
    stage.dummies_die = true;
    let spawn = stage.body(ENEMY).position();
    stage.put_ahead(ENEMY, 2.0);
    stage.controls(HERO).fire = true;
    stage.until(2.0, |stage| stage.has("death"));
    assert_eq!(stage.body(HERO).ammo, RULES.ammo - 7);
    let wait = stage.until(10.0, |stage| stage.has("teleport"));
    assert!((wait - RULES.respawn_delay).abs() < 0.05);
    assert_eq!((stage.body(ENEMY).position(), stage.body(ENEMY).health), (spawn, RULES.health));
}

#[test]
fn walls_stop_shots() {
    let mut stage = dummies(&with_blocks(&[([-28.0, 0.0], [0.25, 3.0, 4.0])]));
    stage.put(HERO, -30.0, 0.0);
    stage.put_ahead(ENEMY, 3.0);
    stage.controls(HERO).fire = true;
    assert_eq!(stage.count(2.0, |stage| stage.has("hit")), 0);
    assert_eq!(stage.body(HERO).ammo, RULES.ammo - 10);
}

#[test]
fn ammunition_runs_out_and_comes_back_only_at_a_resupply_point() {
    let mut stage = dummies(OPEN);
    stage.controls(HERO).fire = true;
    assert_eq!(stage.count(20.0, |stage| stage.has("shot")), RULES.ammo as usize);
    stage.controls(HERO).fire = false;
    stage.put(HERO, DEPOT.x + 1.0, DEPOT.z);
    stage.play(3.0);
    assert_eq!(stage.body(HERO).ammo, RULES.ammo);
}

#[test]
fn range_movement_and_haste_each_spoil_a_shot_as_much_as_the_bots_reckon() {
    let share_that_hit = |range: f32, speed: f32, aims: bool| {
        let mut stage = dummies(OPEN);
        let controls = stage.controls(HERO);
        (controls.fire, controls.aim, controls.velocity) = (true, aims, Vec2::X * speed);
        controls.pitch = (-0.75 / range).atan();
        let hits = stage.count(80.0, |stage| {
            stage.put(HERO, -30.0, 0.0);
            stage.put_ahead(ENEMY, range);
            stage.body(HERO).ammo = RULES.ammo;
            stage.has("hit")
        });
        let share = hits as f32 * RULES.shot_interval / 80.0;
        let reckoned = accuracy(&Body::default(), range, speed, if aims { RULES.aim_time } else { 0.0 });
        assert!((share - reckoned).abs() < 0.07, "{share} hit, against {reckoned}");
        share
    };
    let steady = share_that_hit(15.0, 0.0, true);
    for spoilt in [(35.0, 0.0, true), (15.0, RULES.run_speed, true), (15.0, 0.0, false)] {
        assert!(share_that_hit(spoilt.0, spoilt.1, spoilt.2) < 0.6 * steady);
    }
}

#[test]
fn the_baseline_goes_to_the_nearest_point_that_its_team_does_not_own() {
    let mut stage = Stage::new(Ai::Baseline, TWO_POINTS);
    stage.expect(0.1, "Advance chooses point A: 30 m away; not point B: 50 m away");
    stage.expect(12.0, "Advance chooses point B: 40 m away; not point A: the team owns it");
}

#[test]
fn the_baseline_fires_at_any_enemy_in_sight_and_resupplies_when_empty() {
    let mut stage = Stage::new(Ai::Baseline, OPEN);
    stage.put(ENEMY, 8.0, 5.0);
    stage.body(HERO).ammo = 3;
    stage.until(0.5, |stage| stage.has("shot"));
    stage.expect(1.0, "Advance -> Resupply: it has no ammunition");
    stage.expect(15.0, "Resupply -> Advance: its ammunition is full");
}
