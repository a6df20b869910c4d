//! Trace lines as a request's body: made into a recording, and then taken in as any other.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use botscope_convert::Options;
use botscope_store::{Importer, Input};
use botscope_trace::TRACE_FILE;
use flate2::bufread::MultiGzDecoder;
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::{
    Chunk, append_trace, has_header,
    turns::{InTurn, Turn},
};
use crate::{
    app::App,
    error::{HttpError, Result, require},
    http::Incoming,
    limits,
    threads::{blocking, to_the_end},
};

const LINES: &str = "lines";
const GZIP: [u8; 2] = [0x1f, 0x8b];

pub struct Imported {
    pub id: String,
    /// False if the same bytes were imported before.
    pub is_new: bool,
    pub warnings: Vec<String>,
}

pub async fn import(app: &App, mut body: Incoming) -> Result<Imported> {
    let scratch = TempDir::new_in(app.store.scratch())?;
    let mut file = tokio::fs::File::create(scratch.path().join(LINES)).await?;
    let mut digest = Sha256::new();
    while let Some(bytes) = body.next().await? {
        digest.update(&bytes);
        file.write_all(&bytes).await?;
    }
    file.flush().await?;
    let digest = digest.finalize().to_vec();

    let app = app.clone();
    to_the_end(async move {
        // No session has this id, so the slot serves to make a repeat wait for the first attempt.
        let _turn = app.arriving.lock(&format!("{digest:?}")).await;
        if let Some(id) = app.store.imported_from(&digest).await? {
            return Ok(Imported { id, is_new: false, warnings: Vec::new() });
        }
        let folder = scratch.path().to_owned();
        let turn = app.converting.take().await?;
        let imported = blocking(move || convert(&folder, turn)).await?;
        let stored = store(&app, &imported.id, &scratch.path().join(TRACE_FILE), digest).await;
        if stored.is_err()
            && let Some(part) = app.store.find(&imported.id).await?
        {
            app.delete(part.key, &imported.id).await?;
        }
        stored.map(|()| imported)
    })
    .await
}

fn too_long() -> String {
    format!(
        "it unpacks to over the limit of {} GiB; use `botscope import --upload`",
        limits::UPLOAD_BYTES >> 30
    )
}

fn convert(folder: &Path, turn: Turn) -> Result<Imported> {
    let mut lines: Box<dyn BufRead + Send> = Box::new(BufReader::new(File::open(folder.join(LINES))?));
    // The importer would unpack it too, but with no limit.
    if lines.fill_buf()?.starts_with(&GZIP) {
        lines = Box::new(BufReader::new(Limited(MultiGzDecoder::new(lines).take(limits::UPLOAD_BYTES))));
        let mut start = Vec::new();
        lines
            .by_ref()
            .take(2)
            .read_to_end(&mut start)
            .map_err(|it| HttpError::unusable(format!("the body's gzip: {it}")))?;
        require!(start != GZIP, UNPROCESSABLE_ENTITY, "the body is gzipped twice");
        lines = Box::new(Read::chain(io::Cursor::new(start), lines));
    }
    // As if followed, so that nothing is held in memory to be sorted.
    let options = Options { is_followed: true, ..Options::default() };
    let importer = Importer::new(Input::stream("the body", InTurn::new(lines, turn)), &options)
        .map_err(HttpError::unusable)?;
    let imported = importer.write_whole(folder, &mut |_, _| true).map_err(HttpError::unusable)?;
    Ok(Imported { id: imported.reader.header().id.to_string(), is_new: true, warnings: imported.warnings })
}

/// The last chunk ends the session: complete, or incomplete if the lines were torn.
async fn store(app: &App, id: &str, trace: &Path, digest: Vec<u8>) -> Result<()> {
    let (mut file, mut offset, mut bytes) = (tokio::fs::File::open(trace).await?, 0, Vec::new());
    loop {
        let wanted = bytes.len().max(limits::BATCH_BYTES);
        let is_last = (&mut file).take(wanted as u64).read_to_end(&mut bytes).await? < wanted;
        if offset > 0 || is_last || has_header(&bytes)? {
            let (bytes, import_digest) = (std::mem::take(&mut bytes).into(), Some(digest.clone()));
            offset = append_trace(app, id, Chunk { offset, bytes, is_last, import_digest }).await?;
        }
        if is_last {
            return Ok(());
        }
    }
}

/// Fails at its limit, where `Take` would seem to end.
struct Limited<R>(io::Take<R>);

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 { Err(io::Error::other(too_long())) } else { self.0.read(buffer) }
    }
}
