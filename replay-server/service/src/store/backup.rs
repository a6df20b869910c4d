//! A copy of a data folder, made while a server may be using it.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::Path,
};

use botscope_api::ALIGNMENT_FILE;
use botscope_store::whole::NewFolder;
use botscope_video::VIDEO_FOLDER;
use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};

use super::{DATABASE, Key, deletion::mark_deleted, session_folder};
use crate::{
    Error,
    error::{HttpError, Result},
};

/// Makes `out` a data folder that holds every session as it was at one moment, and counts them.
/// `progress` is told how many video files are copied, and how many there are.
pub fn back_up(data: &Path, out: &Path, progress: &mut dyn FnMut(u64, u64)) -> Result<u64, Error> {
    if !data.join(DATABASE).is_file() {
        return Err(Error::folder(
            data,
            format!("it has no {DATABASE}, so it is not a server's data folder"),
        ));
    }
    if out.exists() {
        return Err(Error::folder(out, "it exists already; name a new folder"));
    }
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().build().map_err(Error::Threads)?;
    let made = (|| {
        let folder = NewFolder::create(out)?;
        let sessions = runtime.block_on(copy(data, folder.path(), progress))?;
        folder.finish()?;
        Ok(sessions)
    })();
    made.map_err(|cause: HttpError| Error::folder(out, cause))
}

async fn copy(data: &Path, out: &Path, progress: &mut dyn FnMut(u64, u64)) -> Result<u64> {
    let file = |folder: &Path| SqliteConnectOptions::new().filename(folder.join(DATABASE));
    let mut source = file(data).connect().await?;
    let target = std::path::absolute(out.join(DATABASE))?;
    File::create(&target)?;
    sqlx::query("VACUUM INTO ?").bind(target.to_string_lossy()).execute(&mut source).await?;
    source.close().await?;

    let mut copy = file(out).connect().await?;
    // A clip can be made again, so its files are left behind.
    sqlx::query("DELETE FROM jobs WHERE state = 'done'").execute(&mut copy).await?;
    // To restore it must not bring back a sign-in that has been ended since.
    sqlx::query("DELETE FROM sign_ins").execute(&mut copy).await?;
    let files: Vec<(Key, String, u64)> =
        sqlx::query_as("SELECT * FROM video_files").fetch_all(&mut copy).await?;
    for (index, (session, name, bytes)) in files.iter().enumerate() {
        let [from, to] = [data, out].map(|folder| session_folder(folder, *session).join(VIDEO_FOLDER));
        // The other files only grow, so their first bytes are still what the database describes.
        let bytes = if name == ALIGNMENT_FILE { u64::MAX } else { *bytes };
        match File::open(from.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound && is_gone(data, *session).await? => {
                mark_deleted(&mut copy, *session).await?;
            }
            opened => {
                let opened = opened
                    .map_err(|it| HttpError::internal(format!("{}: {it}", from.join(name).display())))?;
                fs::create_dir_all(&to)?;
                let mut file = File::create(to.join(name))?;
                io::copy(&mut opened.take(bytes), &mut file)?;
                file.sync_all()?;
            }
        }
        progress(index as u64 + 1, files.len() as u64);
    }
    let sessions = sqlx::query_scalar("SELECT count(*) FROM sessions").fetch_one(&mut copy).await?;
    copy.close().await?;
    File::options().write(true).open(target)?.sync_all()?;
    Ok(sessions)
}

/// Whether the server has deleted a session since the database was copied.
async fn is_gone(data: &Path, session: Key) -> Result<bool> {
    let mut source = SqliteConnectOptions::new().filename(data.join(DATABASE)).connect().await?;
    let row =
        sqlx::query("SELECT 1 FROM sessions WHERE key = ?").bind(session).fetch_optional(&mut source).await?;
    Ok(row.is_none())
}
