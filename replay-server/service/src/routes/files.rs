//! A recording's files, going in and coming out unchanged.

use std::{io::SeekFrom, ops::Range};

use axum::{
    Json,
    body::{Body, Bytes},
    extract::{Path, Query, State},
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
};
use botscope_api::{ALIGNMENT_FILE, Page, Paging, StoredFile, is_session_id};
use botscope_diagnose::SettingsFile;
use botscope_store::settings;
use botscope_trace::{TRACE_FILE, block::BlockInfo};
use botscope_video::{VIDEO_FOLDER, is_video_file_name};
use futures_util::{StreamExt, TryStreamExt, stream, stream::BoxStream};
use serde::Deserialize;
use tokio::io::{AsyncReadExt, AsyncSeekExt};
use tokio_util::io::ReaderStream;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::types::{Binary, Routes};
use crate::{
    app::App,
    error::{HttpError, Result, http_error, require},
    http::{Incoming, SessionId, attachment, ranged},
    ingest, limits,
    store::{Key, Stored, Window},
};

const TAR_RECORD_BYTES: u64 = 512;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_files))
        .routes(routes!(get_file, put_file))
        .routes(routes!(list_blocks))
        .routes(routes!(download_recording))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct FilePath {
    /// The recording's id, as `botscope info` prints it.
    id: String,
    /// `trace.bst`, or the name of a file in the recording's `video` folder.
    #[param(example = "trace.bst")]
    name: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Offset {
    /// A place in the file, in bytes: 0 unless given.
    offset: Option<u64>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Sending {
    /// These bytes of the trace end within its header. They are held in memory, for five minutes, until a
    /// request without `hold` brings the rest of it.
    hold: Option<bool>,
    /// Nothing follows, so a trace that has no end is marked incomplete at once.
    last: Option<bool>,
}

/// A part of the trace file that can be read with the header alone.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes BlockInfo, whose crate knows nothing of OpenAPI")]
struct Block {
    kind: String,
    offset: u64,
    bytes: u32,
    frames: u32,
    first_frame: u64,
    last_frame: u64,
    /// On the recording's own clock, as a session's `first_time` is.
    first_time: f64,
    last_time: f64,
}

/// List how much of each file is stored
#[utoipa::path(get, path = "/sessions/{id}/files", tag = "Uploading", params(SessionId, Paging),
    responses((status = OK, body = Page<StoredFile>)))]
async fn list_files(
    State(app): State<App>,
    stored: Stored,
    window: Window,
) -> Result<Json<Page<StoredFile>>> {
    Ok(Json(window.of(files(&app, &stored).await?)))
}

/// Send the bytes that lie at an offset in a file
///
/// The start of the trace creates the session. Bytes that are stored already are compared and dropped, so any
/// request can be repeated. What the answer counts is on disk, unless it was to be held. To go on with a
/// session that has been deleted answers 410, and to start it anew is allowed.
#[utoipa::path(put, path = "/sessions/{id}/files/{name}", tag = "Uploading", params(FilePath, Offset, Sending),
    request_body(content = Option<Binary>, content_type = "application/octet-stream"),
    responses((status = OK, body = StoredFile)))]
async fn put_file(
    State(app): State<App>,
    Path(FilePath { id, name }): Path<FilePath>,
    Query(Offset { offset }): Query<Offset>,
    Query(Sending { hold, last }): Query<Sending>,
    body: Body,
) -> Result<Json<StoredFile>> {
    let limit = if name == ALIGNMENT_FILE { limits::JSON_BODY_BYTES } else { limits::UPLOAD_BYTES };
    let mut body = Incoming::new(body, limit);
    let stored = async {
        require!(is_session_id(&id), NOT_FOUND, "{id:?} is not a recording's id");
        if hold == Some(true) {
            require!(name == TRACE_FILE, BAD_REQUEST, "hold: only {TRACE_FILE} has a header");
            return ingest::receive_header_part(&app, &id, offset.unwrap_or(0), &mut body).await;
        }
        if name == TRACE_FILE {
            return ingest::receive_trace(&app, &id, offset.unwrap_or(0), &mut body, last == Some(true))
                .await;
        }
        require!(is_video_file_name(&name), NOT_FOUND, "a recording has no file called {name:?}");
        ingest::receive_video(&app, &id, &name, offset.unwrap_or(0), &mut body).await
    };
    let stored = stored.await;
    body.finish(stored).await.map(|bytes| Json(StoredFile { name, bytes }))
}

/// Get a file, or a `Range` of it
#[utoipa::path(get, path = "/sessions/{id}/files/{name}", tag = "Downloading", params(FilePath), responses(
    (status = OK, body = Binary, content_type = "application/octet-stream"),
    (status = PARTIAL_CONTENT, body = Binary, content_type = "application/octet-stream"),
))]
async fn get_file(
    State(app): State<App>,
    stored: Stored,
    Path(FilePath { name, .. }): Path<FilePath>,
    headers: HeaderMap,
) -> Result<Response> {
    let length = match &*name {
        TRACE_FILE => Some(stored.session.trace_bytes),
        name => app.store.video_file_bytes(stored.key, name).await?,
    };
    let length = length.ok_or_else(|| http_error!(NOT_FOUND, "this session has no file called {name:?}"))?;
    Ok(ranged(&headers, length, |range| Body::from_stream(read(app, stored.key, &name, range))))
}

/// List the trace's sound blocks from an offset on
#[utoipa::path(get, path = "/sessions/{id}/blocks", tag = "Downloading", params(SessionId, Offset, Paging),
    responses((status = OK, body = Page<Block>)))]
async fn list_blocks(
    State(app): State<App>,
    stored: Stored,
    Query(Offset { offset }): Query<Offset>,
    window: Window,
) -> Result<Json<Page<BlockInfo>>> {
    app.store.blocks(stored.key, offset.unwrap_or(0), window).await.map(Json)
}

/// Download the recording that was sent
///
/// It is a tar file that holds one folder, named by the id.
#[utoipa::path(get, path = "/sessions/{id}/recording", tag = "Downloading", params(SessionId),
    responses((status = OK, body = Binary, content_type = "application/x-tar")))]
async fn download_recording(State(app): State<App>, stored: Stored) -> Result<impl IntoResponse> {
    let once = |bytes: Vec<u8>| stream::iter([Ok(Bytes::from(bytes))]).boxed();
    let mut entries = Vec::new();
    for StoredFile { name, bytes } in files(&app, &stored).await? {
        let path = if name == TRACE_FILE { name.clone() } else { format!("{VIDEO_FOLDER}/{name}") };
        entries.push((path, bytes, read(app.clone(), stored.key, &name, 0..bytes)));
    }
    let kept = app.store.settings(stored.key).await?;
    if kept != SettingsFile::default() {
        let text = kept.to_toml();
        entries.push((settings::FILE.to_owned(), text.len() as u64, once(text.into_bytes())));
    }

    let (mut parts, mut length) = (Vec::new(), 2 * TAR_RECORD_BYTES);
    for (path, bytes, contents) in entries {
        let mut head = tar::Header::new_gnu();
        head.set_path(format!("{}/{path}", stored.id()))?;
        head.set_size(bytes);
        head.set_mode(0o644);
        head.set_mtime(stored.received.unsigned_abs() / 1000);
        head.set_cksum();
        let padded = bytes.next_multiple_of(TAR_RECORD_BYTES);
        parts.extend([once(head.as_bytes().to_vec()), contents, once(vec![0; (padded - bytes) as usize])]);
        length += TAR_RECORD_BYTES + padded;
    }
    parts.push(once(vec![0; 2 * TAR_RECORD_BYTES as usize]));
    let headers =
        [(header::CONTENT_TYPE, "application/x-tar".into()), (header::CONTENT_LENGTH, length.to_string())];
    Ok((
        headers,
        attachment(&format!("{}.tar", stored.id())),
        Body::from_stream(stream::iter(parts).flatten()),
    ))
}

async fn files(app: &App, stored: &Stored) -> Result<Vec<StoredFile>> {
    let trace = StoredFile { name: TRACE_FILE.to_owned(), bytes: stored.session.trace_bytes };
    Ok([trace].into_iter().chain(app.store.video_files(stored.key).await?).collect())
}

/// A range of a stored file, a little at a time.
fn read(app: App, session: Key, name: &str, range: Range<u64>) -> BoxStream<'static, Result<Bytes>> {
    if name == TRACE_FILE {
        let next = move |(app, range): (App, Range<u64>)| async move {
            if range.is_empty() {
                return Ok(None);
            }
            let bytes = Bytes::from(app.store.read_some(session, range.clone()).await?);
            let rest = range.start + bytes.len() as u64..range.end;
            Ok(Some((bytes, (app, rest))))
        };
        return stream::try_unfold((app, range), next).boxed();
    }
    let path = app.store.video_path(session, name);
    let opened = async move {
        let mut file = tokio::fs::File::open(path).await?;
        file.seek(SeekFrom::Start(range.start)).await?;
        std::io::Result::Ok(ReaderStream::with_capacity(
            file.take(range.end - range.start),
            limits::BATCH_BYTES,
        ))
    };
    stream::once(opened).try_flatten().map_err(HttpError::from).boxed()
}
