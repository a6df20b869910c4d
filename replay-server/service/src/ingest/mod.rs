//! Taking recordings in.
//!
//! A file arrives as bytes at an offset. What the server has already is compared and dropped, and
//! the rest is stored in a transaction with everything that is learnt from it. What is kept in
//! memory for a live session can always be made again from the stored trace, so a crash, a failed
//! transaction and a session that comes back after a week are all the same case.

mod arriving;
mod held_header;
mod import;
mod indexer;
mod piece_source;
mod receive;
mod resent;
mod spans;
mod texts;
mod turns;
mod video;

pub use arriving::{Arriving, has_header};
use axum::body::Bytes;
use botscope_api::SessionState;
use botscope_diagnose::SettingsFile;
use botscope_trace::TRACE_FILE;
pub use held_header::HeldHeader;
pub use import::import;
pub use receive::{receive_header_part, receive_trace, receive_video};
use resent::{overlap, require_same};
pub use turns::Turns;

use crate::{
    app::App,
    error::{Result, require},
    store::Stored,
    threads::to_the_end,
};

/// Some bytes of a trace file.
pub struct Chunk {
    pub offset: u64,
    pub bytes: Bytes,
    /// Nothing follows, so a trace that has no end by now is incomplete.
    pub is_last: bool,
    pub import_digest: Option<Vec<u8>>,
}

/// Returns the length of the stored trace. The first chunk must hold the whole header.
pub async fn append_trace(app: &App, id: &str, chunk: Chunk) -> Result<u64> {
    let (app, id) = (app.clone(), id.to_owned());
    to_the_end(async move {
        let mut slot = app.arriving.lock(&id).await;
        let stored = app.store.find(&id).await?;
        if stored.is_none() && chunk.offset > 0 {
            require!(!app.store.was_deleted(&id).await?, GONE, "the session has been deleted");
        }
        let length = stored.as_ref().map_or(0, |stored| stored.session.trace_bytes);
        let known = overlap(TRACE_FILE, chunk.offset, &chunk.bytes, length)?;
        if let Some(stored) = &stored {
            let old = app.store.read(stored.key, chunk.offset..chunk.offset + known as u64).await?;
            require_same(TRACE_FILE, chunk.offset, &old, &chunk.bytes)?;
            if known == chunk.bytes.len() && !(chunk.is_last && stored.session.state == SessionState::Live) {
                return Ok(length);
            }
        }
        let chunk = Chunk { offset: length, bytes: chunk.bytes.slice(known..), ..chunk };
        advance(&app, &id, &mut slot, stored.as_ref(), chunk).await
    })
    .await
}

/// Marks a live session as incomplete, unless something has come for it since `quiet_since`.
pub async fn abandon(app: &App, id: &str, quiet_since: i64) -> Result<()> {
    let mut slot = app.arriving.lock(id).await;
    let stored = app.store.find(id).await?;
    if let Some(stored) =
        stored.filter(|it| it.session.state == SessionState::Live && it.received < quiet_since)
    {
        advance(app, id, &mut slot, Some(&stored), Chunk::nothing(&stored, true)).await?;
    }
    Ok(())
}

pub async fn diagnose_again(app: &App, id: &str) -> Result<()> {
    let (app, id) = (app.clone(), id.to_owned());
    to_the_end(async move {
        let mut slot = app.arriving.lock(&id).await;
        diagnose(&app, &mut slot, &app.store.get(&id).await?).await
    })
    .await
}

/// Diagnoses the session again, unless it has been diagnosed with these.
pub async fn replace_settings(app: &App, id: &str, settings: SettingsFile) -> Result<()> {
    let (app, id) = (app.clone(), id.to_owned());
    to_the_end(async move {
        let mut slot = app.arriving.lock(&id).await;
        let stored = app.store.get(&id).await?;
        let is_same = app.store.settings(stored.key).await.is_ok_and(|kept| kept == settings);
        if is_same && stored.session.diagnosis_version == botscope_diagnose::VERSION {
            return Ok(());
        }
        app.store.replace_settings(stored.key, &settings).await?;
        diagnose(&app, &mut slot, &stored).await
    })
    .await
}

async fn diagnose(app: &App, slot: &mut Option<Arriving>, stored: &Stored) -> Result<()> {
    *slot = None;
    let nothing = Chunk::nothing(stored, stored.session.state != SessionState::Live);
    advance(app, stored.id(), slot, Some(stored), nothing).await.map(drop)
}

impl Chunk {
    fn nothing(stored: &Stored, is_last: bool) -> Self {
        Self { offset: stored.session.trace_bytes, bytes: Bytes::new(), is_last, import_digest: None }
    }
}

/// Stores a chunk that is all new. After a failure the slot is empty, and nothing has changed.
async fn advance(
    app: &App,
    id: &str,
    slot: &mut Option<Arriving>,
    stored: Option<&Stored>,
    chunk: Chunk,
) -> Result<u64> {
    let arriving = match (slot.take(), stored) {
        (Some(arriving), Some(_)) if arriving.length() == chunk.offset => arriving,
        (_, Some(stored)) => replay(app, stored).await?,
        (_, None) => Arriving::default(),
    };
    let Chunk { bytes, is_last, import_digest, .. } = chunk;
    let (arriving, batch) = app.index(move || arriving.take(&bytes, is_last)).await?;
    let findings = &batch.findings;
    let (length, state, found) = (findings.trace_bytes, findings.state, findings.summary.id.clone());
    require!(
        *found == *id,
        CONFLICT,
        "this trace is of recording {found:?}, so send it to the session of that id"
    );

    let key = app.store.commit(stored.map(|stored| stored.key), batch, import_digest).await?;
    *slot = arriving;
    app.changed(key);
    if stored.is_none_or(|stored| stored.session.state != state) {
        tracing::info!(session = id, "{}", state.name());
    }
    Ok(length)
}

async fn replay(app: &App, stored: &Stored) -> Result<Arriving> {
    let mut arriving = Arriving::new(app.store.settings(stored.key).await?.settings().clone());
    while arriving.length() < stored.session.trace_bytes {
        require!(!app.is_stopping(), SERVICE_UNAVAILABLE, "the server is stopping");
        let bytes = app.store.read_some(stored.key, arriving.length()..stored.session.trace_bytes).await?;
        let entries;
        (arriving, entries) = app.index(move || arriving.recall(&bytes)).await?;
        if !stored.has_event_places {
            app.store.replace_events(stored.key, entries.events).await?;
        }
    }
    Ok(arriving)
}
