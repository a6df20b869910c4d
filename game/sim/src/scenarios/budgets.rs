//! No bot can take another's share of a tick.

use botscope_trace::Draft;
use botscope_world::Level;

use super::stage::{ENEMY, HERO, MATE, OPEN, Stage, with_blocks, yard};
use crate::bot::PILOTING;
use crate::clock::Tick;
use crate::rules::Slot;
use crate::{Ai, Match, Setup};

fn crowd(level: Level, team_size: usize) -> Match {
    Match::new(level, Setup { team_size, ..Setup::default() }).unwrap()
}

#[test]
fn each_tick_has_the_same_share_of_the_thinking_and_each_bot_the_same_share_of_the_ticks() {
    let mut game = crowd(yard(OPEN), 12);
    (0..2).for_each(|_| game.step(&mut Draft::new()));
    let minds = game.minds.wait();
    let is_due = |index: usize, tick: i64| {
        minds.bots[index].as_ref().unwrap().is_due(&minds.world.characters[index], Tick(tick))
    };
    assert!((0..60).all(|tick| (0..24).filter(|&index| is_due(index, tick)).count() == 4));
    assert!((0..24).all(|index| (0..60).filter(|&tick| is_due(index, tick)).count() == 10));
}

#[test]
fn a_bot_short_of_rays_looks_at_every_enemy_in_turn() {
    const TEAM: usize = 20;
    let level = yard(&with_blocks(&[([-20.0, 6.0], [1.0, 3.0, 10.0])]));
    let mut game = crowd(level.clone(), TEAM);
    let mut world = game.referee.world.clone();
    // All are behind the wall but the last.
    for (index, enemy) in world.characters[TEAM..].iter_mut().enumerate() {
        enemy.stance.position = [-15.0, 0.0, if index + 1 < TEAM { 6.0 } else { -6.0 }].into();
    }
    let senses = &mut game.minds.wait().bots[0].as_mut().unwrap().senses;
    let looks = (1..10).find(|&look| {
        senses.update(
            &world.characters[0],
            None,
            &world.characters[TEAM..],
            &level,
            &world.fixtures,
            Tick(look),
        );
        senses.recall(Slot(2 * TEAM - 1)).is_some()
    });
    assert_eq!(looks, Some(TEAM.div_ceil(PILOTING.lookout_rays as usize) as i64));
}

#[test]
fn a_long_search_delays_no_other_bot() {
    // Grid A* fills the whole west of the yard before it finds the way round this wall.
    let level = yard(&with_blocks(&[([-10.0, -2.0], [1.0, 3.0, 92.0])]));
    let has_path = |stage: &Stage, slot: Slot| {
        stage.frame.bot(slot.id()).unwrap().state.path.get().is_some_and(|path| &*path.status == "complete")
    };
    let mut stage = Stage::with_cast(Ai::Fsm, 2, level);
    stage.put(HERO, -12.0, -40.0);
    stage.put(MATE, 10.0, 20.0);
    stage.until(0.1, |stage| has_path(stage, MATE));
    assert!(!has_path(&stage, HERO));

    stage.put(ENEMY, 11.0, 20.0);
    stage.until(0.2, |stage| stage.frame.bot(MATE.id()).unwrap().state.target.get().is_some());
    stage.until(0.2, |stage| has_path(stage, HERO));
}
