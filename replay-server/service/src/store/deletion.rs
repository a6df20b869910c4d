//! Deleting sessions without keeping the writer from uploads, and choosing which to prune.

use sqlx::SqliteConnection;

use super::{Key, Store, remove_folder, signed};
use crate::{app::blocking, fault::Result};

/// A session with this tag is never pruned.
const KEEP_TAG: &str = "keep";

/// Each takes some tens of milliseconds at most.
const PURGES: [&str; 4] = [
    "DELETE FROM pieces WHERE rowid IN (SELECT rowid FROM pieces WHERE session = ?1 LIMIT 100)",
    "DELETE FROM events WHERE (session, frame, number) IN
     (SELECT session, frame, number FROM events WHERE session = ?1 LIMIT 5000)",
    "DELETE FROM decisions WHERE (session, frame, number) IN
     (SELECT session, frame, number FROM decisions WHERE session = ?1 LIMIT 5000)",
    "DELETE FROM spans WHERE (session, frame, number) IN
     (SELECT session, frame, number FROM spans WHERE session = ?1 LIMIT 5000)",
];

impl Store {
    /// The session is gone at once. [`purge`](Self::purge) frees its space.
    pub async fn delete(&self, session: Key) -> Result<()> {
        let mut writing = self.write().await?;
        mark_deleted(&mut writing, session).await?;
        Ok(writing.commit().await?)
    }

    pub async fn purge(&self, session: Key) -> Result<()> {
        let folder = self.folder_of(session);
        blocking(move || Ok(remove_folder(&folder)?)).await?;
        for statement in PURGES {
            while sqlx::query(statement).bind(session).execute(&self.writer).await?.rows_affected() > 0 {
                sqlx::query("PRAGMA incremental_vacuum").execute(&self.writer).await?;
            }
        }
        sqlx::query("DELETE FROM deleted WHERE session = ?").bind(session).execute(&self.writer).await?;
        Ok(())
    }

    /// Those that a crash or a full disk cut short.
    pub async fn finish_deletions(&self) -> Result<()> {
        for session in sqlx::query_scalar("SELECT session FROM deleted").fetch_all(&self.readers).await? {
            self.purge(session).await?;
        }
        Ok(())
    }

    /// An import is stored whole or not at all, and nobody can resume one.
    pub(super) async fn delete_unfinished_imports(&self) -> Result<()> {
        let query = sqlx::query_scalar(
            "SELECT key FROM sessions WHERE import_digest IS NOT NULL AND state != 'complete'",
        );
        for session in query.fetch_all(&self.readers).await? {
            self.delete(session).await?;
        }
        Ok(())
    }

    /// The sessions to prune, with their ids: those received before `oldest`, and as many more of
    /// the first received as it takes for the rest to fit in `most_bytes`.
    pub async fn surplus(&self, oldest: Option<i64>, most_bytes: Option<u64>) -> Result<Vec<(Key, String)>> {
        if oldest.is_none() && most_bytes.is_none() {
            return Ok(Vec::new());
        }
        let query = sqlx::query_as(
            "SELECT key, id FROM (
                SELECT key, id, received, (SELECT sum(trace_bytes + video_bytes) FROM sessions)
                    - total(trace_bytes + video_bytes) OVER earlier AS bytes_until_pruned
                FROM sessions WHERE state != 'live' AND key NOT IN (SELECT session FROM tags WHERE tag = ?)
                WINDOW earlier AS (ORDER BY received, key ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
             ) WHERE received < ? OR bytes_until_pruned > ?",
        );
        Ok(query.bind(KEEP_TAG).bind(oldest).bind(most_bytes.map(signed)).fetch_all(&self.readers).await?)
    }
}

pub(super) async fn mark_deleted(writing: &mut SqliteConnection, session: Key) -> Result<()> {
    sqlx::query("INSERT OR IGNORE INTO deleted VALUES (?)").bind(session).execute(&mut *writing).await?;
    sqlx::query("DELETE FROM sessions WHERE key = ?").bind(session).execute(writing).await?;
    Ok(())
}
