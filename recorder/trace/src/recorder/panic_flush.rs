//! Writes out every live recorder when a thread panics.
//!
//! Dropping would not do: a game built with `panic = "abort"` drops nothing, and neither does one
//! that exits because another thread panicked.

use std::{
    panic,
    sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak},
    thread,
    time::Duration,
};

use super::queue::Queue;

/// A stalled disk delays the panic's message by no more than this.
const PATIENCE: Duration = Duration::from_secs(5);

fn live_queues() -> MutexGuard<'static, Vec<Weak<Queue>>> {
    static QUEUES: Mutex<Vec<Weak<Queue>>> = Mutex::new(Vec::new());
    QUEUES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Done once the hook has been added or declined.
static HOOK: Once = Once::new();

pub(super) fn decline() {
    HOOK.call_once(|| {});
}

pub(super) fn watch(queue: &Arc<Queue>) {
    // A thread that is panicking may not change the hook.
    if !thread::panicking() {
        HOOK.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                let queues: Vec<_> = live_queues().iter().filter_map(Weak::upgrade).collect();
                queues.iter().for_each(|queue| queue.flush(PATIENCE));
                earlier(panic);
            }));
        });
    }
    let mut queues = live_queues();
    queues.retain(|queue| queue.strong_count() > 0);
    queues.push(Arc::downgrade(queue));
}
