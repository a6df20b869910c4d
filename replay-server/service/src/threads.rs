//! Moving work off the task that answers a request.

use std::time::{Duration, Instant};

use crate::error::Result;

/// Work that takes less time cannot have taken much memory.
const LONG_WORK: Duration = Duration::from_millis(500);

/// Runs work that computes or waits for a disk, away from the threads that answer requests.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let tidily = || {
        let (started, outcome) = (Instant::now(), work());
        if started.elapsed() > LONG_WORK {
            botscope_platform::give_memory_back();
        }
        outcome
    };
    tokio::task::spawn_blocking(tidily).await?
}

/// Runs work that must not be left half done, as a request's is when its client goes away.
pub async fn to_the_end<T: Send + 'static>(
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    tokio::spawn(work).await?
}
