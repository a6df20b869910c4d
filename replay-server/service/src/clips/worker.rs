use std::sync::Mutex;

use tokio::sync::Notify;

use crate::{slots::lock, store::Key};

/// What the routes know of the task that makes clips.
#[derive(Default)]
pub struct ClipWorker {
    pub(super) added: Notify,
    /// Emptying it stops the job.
    pub(super) running: Mutex<Option<Running>>,
}

pub struct Running {
    pub id: i64,
    pub session: Key,
    pub(super) progress: f64,
}

impl ClipWorker {
    pub fn stop_if(&self, is_meant: impl FnOnce(&mut Running) -> bool) {
        lock(&self.running).take_if(is_meant);
    }
}
