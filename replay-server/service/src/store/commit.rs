//! Committing together the batches that arrive while the disk is busy with those before.
//!
//! A commit waits for the disk, however little it holds. So whoever is next to write takes every batch that
//! is waiting, and the more sessions are live, the more share each wait.

use std::{mem, sync::Mutex};

use tokio::sync::{Mutex as AsyncMutex, oneshot};

use super::{Batch, Key, Store, batch};
use crate::{
    error::{HttpError, Result},
    slots::lock,
};

#[derive(Default)]
pub(super) struct Commits {
    waiting: Mutex<Vec<Waiting>>,
    turn: AsyncMutex<()>,
}

struct Waiting {
    session: Option<Key>,
    batch: Batch,
    import_digest: Option<Vec<u8>>,
    outcome: oneshot::Sender<Result<Key>>,
}

impl Store {
    /// Creates the session if it has no key. Once this returns, a power cut loses none of it.
    pub async fn commit(
        &self,
        session: Option<Key>,
        batch: Batch,
        import_digest: Option<Vec<u8>>,
    ) -> Result<Key> {
        let (outcome, told) = oneshot::channel();
        lock(&self.commits.waiting).push(Waiting { session, batch, import_digest, outcome });
        let turn = self.commits.turn.lock().await;
        if told.is_empty() {
            let group = mem::take(&mut *lock(&self.commits.waiting));
            self.commit_and_tell(group).await;
        }
        drop(turn);
        told.await.map_err(HttpError::internal)?
    }

    async fn commit_and_tell(&self, group: Vec<Waiting>) {
        let together = if group.len() > 1 { self.commit_together(&group).await.ok() } else { None };
        for (index, waiting) in group.into_iter().enumerate() {
            let outcome = match &together {
                Some(keys) => Ok(keys[index]),
                // It is alone, or the group has failed, and one session's fault must not fail the others.
                None => self.commit_together(std::slice::from_ref(&waiting)).await.map(|keys| keys[0]),
            };
            // It fails when the server is stopping, and nobody waits any longer.
            let _ = waiting.outcome.send(outcome);
        }
    }

    async fn commit_together(&self, group: &[Waiting]) -> Result<Vec<Key>> {
        let (mut writing, mut keys) = (self.write().await?, Vec::new());
        for Waiting { session, batch, import_digest, .. } in group {
            keys.push(batch::store(&mut writing, *session, batch, import_digest.as_deref()).await?);
        }
        writing.commit().await?;
        Ok(keys)
    }
}
