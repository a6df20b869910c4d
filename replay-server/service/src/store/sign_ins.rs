//! The browsers that are signed in, each by a digest.

use super::{Store, before_now, now};
use crate::{error::Result, limits};

impl Store {
    /// Also forgets those that have run out.
    pub async fn sign_in(&self, digest: &[u8]) -> Result<()> {
        self.with_room(|| async {
            let mut writing = self.write().await?;
            let expire = sqlx::query("DELETE FROM sign_ins WHERE created < ?");
            expire.bind(before_now(limits::SIGN_IN)).execute(&mut *writing).await?;
            let insert = sqlx::query("INSERT INTO sign_ins VALUES (?, ?)");
            insert.bind(digest).bind(now()).execute(&mut *writing).await?;
            Ok(writing.commit().await?)
        })
        .await
    }

    pub async fn is_signed_in(&self, digest: &[u8]) -> Result<bool> {
        let query = sqlx::query("SELECT 1 FROM sign_ins WHERE digest = ? AND created >= ?");
        let found =
            query.bind(digest).bind(before_now(limits::SIGN_IN)).fetch_optional(&self.readers).await?;
        Ok(found.is_some())
    }

    pub async fn sign_out(&self, digest: &[u8]) -> Result<()> {
        self.with_room(|| async {
            sqlx::query("DELETE FROM sign_ins WHERE digest = ?").bind(digest).execute(&self.writer).await?;
            Ok(())
        })
        .await
    }
}
