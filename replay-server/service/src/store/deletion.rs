//! Deleting sessions without keeping the writer from uploads, and choosing which to prune.

use std::{fs, io};

use axum::http::StatusCode;
use sqlx::SqliteConnection;

use super::{Key, Store, now, remove_folder, signed};
use crate::{error::Result, threads::blocking};

/// A session with this tag is never pruned.
const KEEP_TAG: &str = "keep";

/// Deleting writes to the log too. On a full disk this file is given up to make room for that.
const RESERVE: &str = "reserve";
const RESERVE_BYTES: u64 = 16 << 20;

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
        self.with_room(|| async {
            let mut writing = self.write().await?;
            let remember = sqlx::query("REPLACE INTO deleted_ids SELECT id, ? FROM sessions WHERE key = ?");
            remember.bind(now()).bind(session).execute(&mut *writing).await?;
            mark_deleted(&mut writing, session).await?;
            Ok(writing.commit().await?)
        })
        .await
    }

    pub async fn purge(&self, session: Key) -> Result<()> {
        let folder = self.folder_of(session);
        blocking(move || Ok(remove_folder(&folder)?)).await?;
        self.with_room(|| self.purge_rows(session)).await
    }

    pub async fn was_deleted(&self, id: &str) -> Result<bool> {
        let query = sqlx::query("SELECT 1 FROM deleted_ids WHERE id = ?");
        Ok(query.bind(id).fetch_optional(&self.readers).await?.is_some())
    }

    pub async fn forget_deletions(&self, before: i64) -> Result<()> {
        sqlx::query("DELETE FROM deleted_ids WHERE deleted < ?").bind(before).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn fill_reserve(&self) -> Result<()> {
        let path = self.folder.join(RESERVE);
        blocking(move || {
            let mut file = fs::File::options().append(true).create(true).open(path)?;
            let lacking = RESERVE_BYTES.saturating_sub(file.metadata()?.len());
            Ok(io::copy(&mut io::Read::take(io::repeat(0), lacking), &mut file).map(drop)?)
        })
        .await
    }

    pub(super) async fn with_room<F: Future<Output = Result<()>>>(&self, work: impl Fn() -> F) -> Result<()> {
        let outcome = work().await;
        let is_full = outcome.as_ref().is_err_and(|error| error.status == StatusCode::INSUFFICIENT_STORAGE);
        if is_full && fs::remove_file(self.folder.join(RESERVE)).is_ok() { work().await } else { outcome }
    }

    async fn purge_rows(&self, session: Key) -> Result<()> {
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

    /// An import is stored whole or not at all, and nobody can resume one. It is live until it is all stored.
    pub(super) async fn delete_unfinished_imports(&self) -> Result<()> {
        let query =
            sqlx::query_scalar("SELECT key FROM sessions WHERE import_digest IS NOT NULL AND state = 'live'");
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
