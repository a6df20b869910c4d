//! What the routes and the background tasks share.

use std::{sync::Arc, thread};

use tokio::sync::{Semaphore, broadcast, watch};

use crate::{
    Config,
    clips::ClipWorker,
    error::{HttpError, Result},
    ingest::{Arriving, HeldHeader, Turns},
    remux::Remux,
    slots::Slots,
    store::{Key, Store},
    threads::{blocking, to_the_end},
};

pub type App = Arc<Shared>;

pub struct Shared {
    pub config: Config,
    pub store: Store,
    /// Whoever changes a session's files holds its slot.
    pub arriving: Slots<Option<Arriving>>,
    pub held_headers: Slots<HeldHeader>,
    pub remuxes: Slots<Vec<Remux>>,
    pub clips: ClipWorker,
    /// Each session that has changed.
    pub changes: broadcast::Sender<Key>,
    pub stopping: watch::Sender<bool>,
    /// Leaves a core for questions, however much is being uploaded.
    indexing: Semaphore,
    pub converting: Turns,
}

impl Shared {
    pub fn new(config: Config, store: Store) -> App {
        let cores = thread::available_parallelism().map_or(2, usize::from);
        Arc::new(Self {
            config,
            store,
            arriving: Slots::new(),
            held_headers: Slots::new(),
            remuxes: Slots::new(),
            clips: ClipWorker::default(),
            changes: broadcast::Sender::new(1024),
            stopping: watch::Sender::new(false),
            indexing: Semaphore::new((cores - 1).max(1)),
            converting: Turns::new(cores.max(2)),
        })
    }

    pub fn changed(&self, session: Key) {
        // It fails when nobody is following.
        let _ = self.changes.send(session);
    }

    pub fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    pub async fn stopped(&self) {
        // The sender is ours, so it cannot have gone.
        let _ = self.stopping.subscribe().wait_for(|is_stopping| *is_stopping).await;
    }

    /// As [`blocking`], in turn with other work on uploads.
    pub async fn index<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _turn = self.indexing.acquire().await.map_err(HttpError::internal)?;
        blocking(work).await
    }

    /// Removes a session with all that is stored, cached or being made for it.
    pub async fn delete(self: &Arc<Self>, key: Key, id: &str) -> Result<()> {
        let (app, id) = (self.clone(), id.to_owned());
        to_the_end(async move {
            let mut arriving = app.arriving.lock(&id).await;
            app.clips.stop_if(|running| running.session == key);
            app.store.delete(key).await?;
            *arriving = None;
            drop(arriving);
            app.changed(key);
            app.remuxes.lock(&id).await.clear();
            app.store.purge(key).await
        })
        .await
    }
}
