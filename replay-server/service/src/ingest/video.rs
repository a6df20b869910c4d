//! Storing a recording's video files.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

use axum::body::Bytes;
use botscope_api::ALIGNMENT_FILE;

use super::{overlap, require_same};
use crate::{
    app::App,
    error::{Result, require},
    threads::{blocking, to_the_end},
};

/// Returns the length of the stored file. `name` must be one that a video file can have.
pub async fn append_video(app: &App, id: &str, name: &str, offset: u64, bytes: Bytes) -> Result<u64> {
    let (app, id, name) = (app.clone(), id.to_owned(), name.to_owned());
    to_the_end(async move {
        let _slot = app.arriving.lock(&id).await;
        let session = app.store.get(&id).await?.key;
        let stored = app.store.video_file_bytes(session, &name).await?;
        let (path, file_name) = (app.store.video_path(session, &name), name.clone());
        let written = blocking(move || match file_name.as_str() {
            ALIGNMENT_FILE => replace(&path, offset, &bytes, stored.is_some()),
            name => append(&path, name, offset, &bytes, stored.unwrap_or(0)),
        });
        let Some(length) = written.await? else { return Ok(stored.unwrap_or(0)) };
        app.store.commit_video(session, &name, length).await?;
        app.changed(session);
        Ok(length)
    })
    .await
}

/// The new length, if there was anything new.
fn append(path: &Path, name: &str, offset: u64, sent: &[u8], length: u64) -> Result<Option<u64>> {
    let (known, new) = sent.split_at(overlap(name, offset, sent, length)?);
    if sent.is_empty() {
        return Ok(None);
    }
    let folder = made_folder(path)?;
    let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let mut stored = vec![0; known.len()];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut stored)?;
    require_same(name, offset, &stored, known)?;
    if new.is_empty() {
        return Ok(None);
    }
    let end = length + new.len() as u64;
    if let Err(error) = file.write_all(new).and_then(|()| file.set_len(end)).and_then(|()| file.sync_data()) {
        // The error that matters is the one from writing.
        let _ = if length == 0 { fs::remove_file(path) } else { file.set_len(length) };
        return Err(error.into());
    }
    if length == 0 {
        sync_names(folder)?;
    }
    Ok(Some(end))
}

fn replace(path: &Path, offset: u64, sent: &[u8], is_stored: bool) -> Result<Option<u64>> {
    require!(offset == 0, CONFLICT, "offset: {ALIGNMENT_FILE} is small, and is sent whole");
    if sent.is_empty() || (is_stored && fs::read(path).is_ok_and(|stored| stored == sent)) {
        return Ok(None);
    }
    let folder = made_folder(path)?;
    botscope_store::whole::write(path, sent)?;
    sync_names(folder)?;
    Ok(Some(sent.len() as u64))
}

fn made_folder(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).map(|()| folder)
}

/// A new file survives a power cut only if the folders that lead to it do, up to the data folder.
fn sync_names(folder: &Path) -> io::Result<()> {
    folder.ancestors().take(4).try_for_each(|folder| botscope_platform::sync_folder(&folder.join(".")))
}
