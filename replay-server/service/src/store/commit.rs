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

#[cfg(test)]
mod tests {
    use axum::http::StatusCode;
    use botscope_api::SessionState;
    use botscope_trace::{Header, Summary};

    use super::*;
    use crate::store::Findings;

    fn empty_batch(id: &str) -> Batch {
        let mut header = Header::new(10.0);
        header.id = id.into();
        let findings = Findings {
            summary: Summary::new(&header),
            geometry: String::new(),
            state: SessionState::Live,
            trace_bytes: 0,
            coverage: Default::default(),
            incidents: Vec::new(),
        };
        Batch { pieces: Vec::new(), entries: Default::default(), findings }
    }

    #[tokio::test]
    async fn a_batch_that_fails_spares_the_rest_of_its_group() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).await.unwrap();
        let busy = store.commits.turn.lock().await;
        let (before, deleted, after, ()) = tokio::join!(
            store.commit(None, empty_batch("before"), None),
            store.commit(Some(Key(99)), empty_batch("deleted"), None),
            store.commit(None, empty_batch("after"), None),
            async {
                assert_eq!(lock(&store.commits.waiting).len(), 3);
                drop(busy);
            }
        );
        assert_eq!(deleted.unwrap_err().status, StatusCode::NOT_FOUND);
        assert_eq!(before.unwrap(), store.get("before").await.unwrap().key);
        assert_eq!(after.unwrap(), store.get("after").await.unwrap().key);
    }
}
