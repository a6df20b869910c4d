//! Whole matches on the built-in levels. The scenarios for single rules and choices are in `src/scenarios`.

mod controls;
mod faults;
mod matches;
mod repeats;

use std::sync::{Arc, LazyLock};

use botscope_sim::Match;
use botscope_trace::{Assembler, Draft, Frame};
use botscope_world::{Level, source::LevelSource};

static LEVELS: LazyLock<Vec<Arc<Level>>> = LazyLock::new(|| {
    LevelSource::designed_names().map(|name| Arc::new(Level::open(name).unwrap())).collect()
});

/// Plays to the end.
fn frames(game: &mut Match) -> impl Iterator<Item = Arc<Frame>> {
    let (mut assembler, mut draft) = (Assembler::new(Arc::new(game.header())), Draft::new());
    std::iter::from_fn(move || {
        game.outcome().is_none().then(|| {
            game.step(&mut draft);
            assembler.apply(draft.to_update()).unwrap()
        })
    })
}
