//! A seed plays one match, and playing it takes no new memory.

use botscope_sim::{Ai, Fault, Match, Setup, TICK_HZ};
use botscope_trace::Draft;

use crate::{LEVELS, frames};

/// The first frame in which two setups' traces differ.
fn first_difference(level: usize, a: Setup, b: Setup) -> Option<usize> {
    let [mut a, mut b] = [a, b].map(|setup| Match::new(LEVELS[level].clone(), setup).unwrap());
    frames(&mut a).zip(frames(&mut b)).position(|(a, b)| a != b)
}

#[test]
fn a_seed_gives_the_same_trace_threaded_or_not() {
    for (level, fault) in [None, None, Some(Fault::Jam)].into_iter().enumerate() {
        let setup = Setup { seed: 5, seconds: Some(40.0), fault, ..Setup::default() };
        assert_eq!(first_difference(level, setup, Setup { threads: true, ..setup }), None);
    }
}

#[test]
fn another_seed_gives_another_match() {
    assert!(first_difference(0, Setup::default(), Setup { seed: 2, ..Setup::default() }).is_some());
}

#[test]
fn a_tick_allocates_nothing_once_warm() {
    for (level, blue) in LEVELS.iter().zip([Ai::Fsm, Ai::Baseline, Ai::Fsm]) {
        let mut game = Match::new(level.clone(), Setup { blue, ..Setup::default() }).unwrap();
        let mut draft = Draft::new();
        let warming = allocation_counter::measure(|| (0..5 * TICK_HZ).for_each(|_| game.step(&mut draft)));
        let warm = allocation_counter::measure(|| {
            while game.outcome().is_none() {
                game.step(&mut draft);
            }
        });
        assert!(warming.count_total > 0, "the counter counts");
        assert_eq!(warm.count_total, 0, "{}", level.name());
    }
}
