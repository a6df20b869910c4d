//! The thread that bakes the level and tries the path, whenever either changes.

use std::sync::Arc;

use botscope_ui::Worker;
use botscope_world::{Body, LevelError, source::LevelSource};
use egui::Context;

use super::baked::Baked;
use super::trip::{Outcome, Trip};

pub type Baker = Worker<(LevelSource, Body, Trip), Result<(Arc<Baked>, Option<Outcome>), LevelError>>;

/// `last` is a bake that need not be made again.
pub fn start(window: &Context, mut last: Arc<Baked>) -> Baker {
    Worker::new(window, move |(source, body, trip): &(LevelSource, Body, Trip)| {
        if (&last.source, last.level.body()) != (source, body) {
            last = Arc::new(Baked::new(source, body)?);
        }
        Ok((last.clone(), trip.outcome(&last)))
    })
}
