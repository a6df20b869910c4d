//! A lock for each session, with what is kept in memory for it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

pub struct Slots<T>(Mutex<HashMap<String, Arc<AsyncMutex<T>>>>);

impl<T: Default> Slots<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub async fn lock(&self, id: &str) -> OwnedMutexGuard<T> {
        let slot = lock(&self.0).entry(id.to_owned()).or_default().clone();
        slot.lock_owned().await
    }

    /// Drops the slots that nobody holds or waits for, unless `keep` wants them.
    pub fn retain(&self, mut keep: impl FnMut(&mut T) -> bool) {
        lock(&self.0).retain(|_, slot| Arc::get_mut(slot).is_none_or(|slot| keep(slot.get_mut())));
    }
}

/// What these mutexes guard is sound at every step, so a panic elsewhere does not spoil it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
