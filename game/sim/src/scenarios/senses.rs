//! What a bot knows of its enemies.

use super::stage::{ENEMY, HERO, OPEN, Stage, with_blocks};
use crate::Ai;
use crate::rules::RULES;

/// A wall across the way east, to the north of red's spawn.
const WALL: ([f32; 2], [f32; 3]) = ([-25.0, -8.0], [1.0, 3.0, 10.0]);

fn sense_of_enemy(stage: &Stage) -> Option<&str> {
    let known = stage.hero().state.perceived.get()?;
    known.iter().find(|percept| percept.bot == ENEMY.id()).map(|percept| &*percept.sense)
}

#[test]
fn sight_needs_range_the_field_of_view_and_a_clear_line() {
    for (x, z, is_seen) in
        [(5.0, 3.0, true), (14.0, 3.0, false), (-40.0, 0.0, false), (-20.0, -10.0, false), (-31.5, 0.0, true)]
    {
        let mut stage = Stage::new(Ai::Tree, &with_blocks(&[WALL]));
        stage.put(ENEMY, x, z);
        stage.play(0.2);
        assert_eq!(sense_of_enemy(&stage), is_seen.then_some("sight"), "at {x}, {z}");
    }
}

#[test]
fn an_enemy_out_of_sight_is_remembered_where_it_was_and_then_forgotten() {
    let mut stage = Stage::new(Ai::Fsm, OPEN);
    stage.put_ahead(ENEMY, 10.0);
    stage.play(0.5);
    stage.put(ENEMY, 44.0, 44.0);
    stage.play(0.2);
    assert_eq!(sense_of_enemy(&stage), Some("memory"));
    assert_eq!(stage.hero().state.perceived.get().unwrap()[0].pos.map(|at| at[0]), Some(-20.0));
    let kept = stage.until(10.0, |stage| sense_of_enemy(stage).is_none());
    assert!((kept - RULES.memory).abs() < 0.4, "{kept} s");
}

#[test]
fn a_shot_from_behind_is_heard_and_the_bot_turns_to_fight() {
    let mut stage = Stage::new(Ai::Tree, OPEN);
    stage.put(ENEMY, -40.0, 3.0);
    stage.controls(ENEMY).fire = true;
    stage.until(0.3, |stage| sense_of_enemy(stage) == Some("sound"));
    stage.expect(1.0, "Take Point -> Combat: it sees blue-1");
}

#[test]
fn an_enemy_that_is_not_perceived_changes_nothing_that_a_bot_does() {
    for ai in Ai::ALL {
        let life = |x: f32, z: f32| {
            let mut stage = Stage::new(ai, &with_blocks(&[([-15.0, -4.0], [50.0, 3.0, 1.0])]));
            stage.put(ENEMY, x, z);
            stage.play(12.0);
            (format!("{:?}", stage.body(HERO)), stage.story)
        };
        assert_eq!(life(-10.0, -6.0), life(44.0, 44.0));
        assert_ne!(life(-10.0, -2.0), life(44.0, 44.0));
    }
}
