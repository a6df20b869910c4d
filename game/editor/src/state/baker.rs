//! The thread that bakes the level and tries the path, whenever either changes.

use std::sync::Arc;

use botscope_ui::Worker;
use botscope_world::{Body, LevelError, source::LevelSource};
use egui::Context;

use super::baked::Baked;
use super::path_test::{Outcome, PathTest};

pub type Baker = Worker<(LevelSource, Body, PathTest), Result<(Arc<Baked>, Option<Outcome>), LevelError>>;

/// `last` is a bake that need not be made again.
pub fn start(window: &Context, mut last: Arc<Baked>) -> Baker {
    Worker::new(window, move |(source, body, path_test): &(LevelSource, Body, PathTest)| {
        if (&last.source, last.level.body()) != (source, body) {
            last = Arc::new(Baked::new(source, body)?);
        }
        Ok((last.clone(), path_test.outcome(&last)))
    })
}
