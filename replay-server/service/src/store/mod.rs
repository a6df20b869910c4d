//! The data folder: an SQLite file, and beside it each session's video and clips.

mod backup;
mod batch;
mod builds;
mod commit;
mod deletion;
mod events;
mod geometries;
mod incidents;
mod jobs;
mod log;
mod notes;
mod select;
mod sessions;
mod settings;
mod sign_ins;
mod trace;
mod video;

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

pub use backup::back_up;
pub use batch::{Batch, Findings, Piece};
pub use geometries::geometry_digest;
use jiff::Timestamp;
pub use jobs::{Outcome, QueuedJob};
pub use log::{Entries, NewEvent};
pub use notes::NewNote;
pub use select::{Window, parse_date};
pub use sessions::Stored;
use sqlx::{
    Connection, Sqlite, SqlitePool, Transaction,
    migrate::MigrateError,
    sqlite::{
        SqliteAutoVacuum, SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous,
    },
};

use crate::error::{HttpError, Result};

const DATABASE: &str = "botscope.sqlite";
const READERS: u32 = 8;

/// A session's row. Unlike its id, it is not the same for a recording that is deleted and sent again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(transparent)]
pub struct Key(i64);

pub struct Store {
    folder: PathBuf,
    readers: SqlitePool,
    /// One connection, so writers queue here in order and never meet in SQLite.
    writer: SqlitePool,
    commits: commit::Commits,
    /// Keeps a second server out of the folder.
    lock: File,
}

impl Store {
    /// Creates or migrates the folder, and clears away what a crash left half done.
    pub async fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let folder = &botscope_platform::real_path(folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => HttpError::internal("another server is using it"),
            TryLockError::Error(error) => error.into(),
        })?;

        let file = SqliteConnectOptions::new().filename(folder.join(DATABASE));
        let durable = (file.clone().create_if_missing(true))
            .auto_vacuum(SqliteAutoVacuum::Incremental)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("journal_size_limit", "67108864");
        let pool = |size| SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
        // SQLite ends a transaction by itself when the disk is full, and sqlx then loses count.
        let writer = pool(1).after_release(|connection, _| {
            Box::pin(async move { connection.ping().await.map(|()| !connection.is_in_transaction()) })
        });
        let writer = writer.connect_with(durable).await?;
        sqlx::migrate!("../../migrations").run(&writer).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => {
                HttpError::internal("a newer Botscope wrote it: update Botscope")
            }
            other => HttpError::internal(other),
        })?;
        let readers = pool(READERS).connect_with(file.read_only(true)).await?;

        let store = Self { folder: folder.to_owned(), readers, writer, commits: Default::default(), lock };
        remove_folder(&store.scratch())?;
        fs::create_dir_all(store.scratch())?;
        store.delete_unfinished_imports().await?;
        store.requeue_jobs().await?;
        Ok(store)
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
        // It is also released when the file is closed.
        let _ = self.lock.unlock();
    }

    /// For files that need not outlive the server.
    pub fn scratch(&self) -> PathBuf {
        self.folder.join("scratch")
    }

    /// Laid out as a recording's folder, without the trace.
    pub fn folder_of(&self, session: Key) -> PathBuf {
        session_folder(&self.folder, session)
    }

    /// A library's message, fit for a client: where the data folder lies is none of its business.
    pub fn without_paths(&self, message: &str) -> String {
        message.replace(&*self.folder.join("").to_string_lossy(), "")
    }

    pub async fn check(&self) -> Result<()> {
        sqlx::query("SELECT 1 FROM sessions LIMIT 1").fetch_optional(&self.readers).await?;
        Ok(())
    }

    /// Brings the query planner's statistics up to date, where the tables have changed much.
    pub async fn optimise(&self) -> Result<()> {
        sqlx::query("PRAGMA optimize = 0x10012").execute(&self.writer).await?;
        Ok(())
    }

    async fn write(&self) -> Result<Transaction<'static, Sqlite>> {
        Ok(self.writer.begin_with("BEGIN IMMEDIATE").await?)
    }
}

fn session_folder(data: &Path, session: Key) -> PathBuf {
    data.join("sessions").join(session.0.to_string())
}

pub fn remove_folder(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder)
        .or_else(|it| if it.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(it) })
}

/// In milliseconds since 1970, as every time in the database is.
fn now() -> i64 {
    Timestamp::now().as_millisecond()
}

pub fn before_now(age: Duration) -> i64 {
    now().saturating_sub(age.as_millis().try_into().unwrap_or(i64::MAX))
}

/// SQLite's integers are signed. No frame or offset comes near the difference.
fn signed(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}
