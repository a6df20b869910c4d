//! How much of each video file is stored.

use std::path::PathBuf;

use botscope_api::StoredFile;
use botscope_video::VIDEO_FOLDER;

use super::{Key, Store, now, signed};
use crate::error::Result;

impl Store {
    /// `name` must be one that a video file can have.
    pub fn video_path(&self, session: Key, name: &str) -> PathBuf {
        self.folder_of(session).join(VIDEO_FOLDER).join(name)
    }

    pub async fn video_files(&self, session: Key) -> Result<Vec<StoredFile>> {
        let query = sqlx::query_as("SELECT name, bytes FROM video_files WHERE session = ? ORDER BY name");
        let files = query.bind(session).fetch_all(&self.readers).await?;
        Ok(files.into_iter().map(|(name, bytes)| StoredFile { name, bytes }).collect())
    }

    pub async fn video_file_bytes(&self, session: Key, name: &str) -> Result<Option<u64>> {
        let query = sqlx::query_scalar("SELECT bytes FROM video_files WHERE session = ? AND name = ?");
        Ok(query.bind(session).bind(name).fetch_optional(&self.readers).await?)
    }

    /// Notes that this much of a file has reached the disk.
    pub async fn commit_video(&self, session: Key, name: &str, bytes: u64) -> Result<()> {
        let mut writing = self.write().await?;
        let replace = sqlx::query("REPLACE INTO video_files VALUES (?, ?, ?)");
        replace.bind(session).bind(name).bind(signed(bytes)).execute(&mut *writing).await?;
        let update = sqlx::query(
            "UPDATE sessions SET video_bytes = (SELECT sum(bytes) FROM video_files WHERE session = ?1),
             video_version = video_version + 1, received = ?2 WHERE key = ?1",
        );
        update.bind(session).bind(now()).execute(&mut *writing).await?;
        Ok(writing.commit().await?)
    }
}
