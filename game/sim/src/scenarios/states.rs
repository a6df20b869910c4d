//! Every change of state of the state machine, and what each state does meanwhile.

use std::collections::BTreeSet;

use botscope_world::Body;
use glam::{Vec2, Vec3};

use super::stage::{DEPOT, ENEMY, HERO, OPEN, Stage, TOWER, TWO_POINTS, with_blocks, yard};
use crate::Ai;
use crate::bot::TACTICS;
use crate::rules::{RULES, Slot, Team, accuracy};

/// Brings a bot into a state by play.
fn stage_in(state: &str, source: &str) -> Stage {
    let mut stage = Stage::new(Ai::Fsm, source);
    match state {
        "Start" => stage.kill(HERO),
        "Guard" => stage.give_points_to(Team::Red),
        "Attack" => stage.put_ahead(ENEMY, 12.0),
        "FindResupplyPoint" | "GetAmmo" => stage.body(HERO).ammo = 0,
        _ => {}
    }
    stage.until(20.0, |stage| stage.running() == [state]);
    stage.story.clear();
    stage
}

/// Keeps it by the other point until it next reviews its task.
fn detain_at_b(stage: &mut Stage) {
    for _ in 0..=(TACTICS.review_interval / 0.05) as u32 {
        stage.put(HERO, 0.0, 39.0);
        stage.play(0.05);
    }
}

/// Makes a test of each change of state, and one that fails if the machine has a change that is not here.
macro_rules! changes {
    ($($name:ident: $from:literal -> $to:literal, $reason:literal, $source:expr, $cause:expr;)*) => {
        $(#[test]
        fn $name() {
            let (mut stage, cause): (_, fn(&mut Stage)) = (stage_in($from, &$source), $cause);
            cause(&mut stage);
            stage.expect(20.0, concat!($from, " -> ", $to, ": ", $reason));
        })*

        #[test]
        fn every_change_of_state_has_a_scenario() {
            let graph = Ai::Fsm.graph();
            let changes = BTreeSet::from_iter(graph.edges.iter().map(|[from, to]| (&**from, &**to)));
            assert_eq!(changes, BTreeSet::from([$(($from, $to)),*]));
            assert_eq!(graph.nodes.len(), 8);
        }
    };
}

changes! {
    a_living_bot_leaves_start: "Start" -> "Roam", "it is alive", OPEN, |_| {};
    roam_leads_to_the_point: "Roam" -> "GoToDominationPoint", "it is assigned to point A", TOWER, |_| {};
    roam_sends_an_empty_bot_to_resupply: "Roam" -> "FindResupplyPoint", "it has no ammunition", TOWER,
        |stage| stage.body(HERO).ammo = 0;

    a_near_enemy_on_the_way_is_attacked: "GoToDominationPoint" -> "Attack", "blue-1 is 20 m away", OPEN,
        |stage| stage.put_ahead(ENEMY, 20.0);
    a_point_in_sight_is_captured: "GoToDominationPoint" -> "Capture", "point A is in sight, and not ours", OPEN,
        |_| {};
    our_point_in_sight_is_guarded: "GoToDominationPoint" -> "Guard", "point A is in sight, and ours", OPEN,
        |stage| stage.give_points_to(Team::Red);
    a_point_out_of_reach_is_given_up: "GoToDominationPoint" -> "Roam", "it cannot get to point A", TOWER, |_| {};

    capture_watches_for_enemies: "Capture" -> "Attack", "blue-1 is", OPEN, |stage| stage.put_ahead(ENEMY, 20.0);
    a_captured_point_is_guarded: "Capture" -> "Guard", "point A is ours", OPEN, |_| {};
    capture_gives_up_out_of_sight: "Capture" -> "GoToDominationPoint", "it has lost sight of point A",
        with_blocks(&[([0.0, 10.0], [20.0, 4.0, 1.0])]), |stage| stage.put(HERO, 0.0, 12.0);
    capture_heeds_a_new_assignment: "Capture" -> "Roam", "it has been reassigned", TWO_POINTS,
        detain_at_b;

    guard_watches_for_enemies: "Guard" -> "Attack", "blue-1 is", OPEN, |stage| {
        stage.until(5.0, |stage| stage.holds("guard"));
        stage.put(ENEMY, -15.0, 0.0);
    };
    a_lost_point_is_captured_again: "Guard" -> "Capture", "the enemy has taken point A", OPEN,
        |stage| stage.give_points_to(Team::Blue);
    guard_heeds_a_new_assignment: "Guard" -> "Roam", "it has been reassigned", TWO_POINTS,
        detain_at_b;

    a_won_fight_leads_back_to_the_point: "Attack" -> "GoToDominationPoint", "the enemy is dead", OPEN,
        |stage| stage.dummies_die = true;
    the_last_round_ends_a_fight: "Attack" -> "Roam", "it has fired its last round", OPEN,
        |stage| stage.body(HERO).ammo = 2;

    a_depot_in_sight_is_approached: "FindResupplyPoint" -> "GetAmmo", "the resupply point is in sight", OPEN,
        |_| {};
    a_depot_out_of_reach_is_given_up: "FindResupplyPoint" -> "Roam", "it cannot get to the resupply point",
        with_blocks(&[([0.0, -20.0], [96.0, 4.0, 1.0])]), |_| {};
    a_full_bot_roams_again: "GetAmmo" -> "Roam", "its ammunition is full", OPEN, |_| {};

    death_ends_roam: "Roam" -> "Start", "it died", TOWER, |stage| stage.kill(HERO);
    death_ends_the_way_to_a_point: "GoToDominationPoint" -> "Start", "it died", OPEN, |stage| stage.kill(HERO);
    death_ends_capture: "Capture" -> "Start", "it died", OPEN, |stage| stage.kill(HERO);
    death_ends_guard: "Guard" -> "Start", "it died", OPEN, |stage| stage.kill(HERO);
    death_ends_attack: "Attack" -> "Start", "it died", OPEN, |stage| stage.kill(HERO);
    death_ends_the_way_to_a_depot: "FindResupplyPoint" -> "Start", "it died", OPEN, |stage| stage.kill(HERO);
    death_ends_get_ammo: "GetAmmo" -> "Start", "it died", OPEN, |stage| stage.kill(HERO);
}

fn steers_by(stage: &Stage, term: &str) -> bool {
    stage.hero().forces.get().is_some_and(|forces| forces.contains_key(term))
}

#[test]
fn a_dead_bot_stays_in_start_until_it_respawns() {
    let mut stage = stage_in("Capture", OPEN);
    stage.kill(HERO);
    stage.expect(0.1, "Capture -> Start");
    assert_eq!(stage.count(RULES.respawn_delay - 0.2, |stage| stage.running() != ["Start"]), 0);
    stage.expect(0.5, "Start -> Roam");
}

#[test]
fn the_team_spreads_over_the_points() {
    let mut stage = Stage::with_cast(Ai::Fsm, 4, yard(TWO_POINTS));
    stage.play(20.0);
    let on_a = (0..4).filter(|&index| stage.body(Slot(index)).position().length() < 10.0).count();
    let owners = Vec::from_iter(stage.world().points.iter().map(|point| point.owner));
    assert_eq!((on_a, owners), (2, vec![Some(Team::Red); 2]));
}

#[test]
fn attack_holds_its_fire_until_a_hit_is_likely() {
    let mut stage = Stage::new(Ai::Fsm, OPEN);
    stage.put_ahead(ENEMY, 27.0);
    stage.expect(1.0, "GoToDominationPoint -> Attack");
    let waited = stage.until(5.0, |stage| stage.has("shot"));
    let (range, me) = (stage.here().distance(stage.body(ENEMY).position()), *stage.body(HERO));
    let chance = accuracy(&Body::default(), range, me.speed(), me.aimed);
    assert!(waited > 0.3 && chance >= TACTICS.least_accuracy, "{waited} s, {chance}");
}

#[test]
fn attack_pursues_an_enemy_that_draws_out_of_good_range() {
    let mut stage = stage_in("Attack", OPEN);
    stage.controls(ENEMY).velocity = Vec2::X * 3.0;
    let line = stage.expect(10.0, "Attack chooses pursue");
    assert!(line.contains("; not stand: "), "{line}");
    stage.until(0.5, |stage| steers_by(stage, "pursue") && stage.body(HERO).velocity.x > 1.0);
}

#[test]
fn attack_evades_when_wounded_and_close() {
    let mut stage = stage_in("Attack", OPEN);
    stage.wound(HERO, 20.0);
    stage.put_ahead(ENEMY, 3.0);
    stage.expect(1.0, "Attack chooses evade");
    stage.until(0.5, |stage| steers_by(stage, "evade") && stage.body(HERO).velocity.x < -1.0);
}

#[test]
fn attack_ends_when_the_enemy_is_lost_from_sight() {
    let mut stage = stage_in("Attack", OPEN);
    stage.put(ENEMY, 44.0, 44.0);
    stage.expect(1.0, "Attack -> GoToDominationPoint: it has lost sight of blue-1");
}

#[test]
fn the_resupply_states_ignore_enemies() {
    let mut stage = stage_in("FindResupplyPoint", OPEN);
    stage.put(ENEMY, DEPOT.x + 2.0, DEPOT.z - 5.0);
    stage.until(10.0, |stage| stage.body(HERO).ammo == RULES.ammo / 2);
    assert_eq!(stage.running(), ["GetAmmo"]);
    assert!(stage.hero().state.perceived.get().is_some_and(|known| known.len() == 1));
    assert!(!stage.story.iter().any(|line| line.contains("Attack")), "{:?}", stage.story);
}

#[test]
fn it_follows_a_grid_path_and_arrives() {
    let mut stage = Stage::new(Ai::Fsm, OPEN);
    stage.put(HERO, -20.5, 8.5);
    stage.until(1.0, |stage| steers_by(stage, "follow path"));
    let points = stage.hero().state.path.get().unwrap().points.clone();
    for leg in points[1..points.len() - 1].windows(2) {
        let step = (Vec3::from(leg[1]) - Vec3::from(leg[0])).abs();
        assert!(step.x == step.z || step.x == 0.0 || step.z == 0.0, "{points:?}");
    }
    assert!(points.len() > 2, "open ground needs no turn but on a grid: {points:?}");
    stage.until(10.0, |stage| steers_by(stage, "arrive"));
    stage.until(5.0, |stage| stage.holds("capture"));
}
