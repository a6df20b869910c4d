//! Storing more of a trace together with all that was learnt from it, in one transaction.

use std::collections::BTreeMap;

use botscope_api::SessionState;
use botscope_diagnose::{Coverage, Incident};
use botscope_trace::{
    Summary,
    block::{BlockInfo, BlockKind},
    memory::short_name,
};
use sqlx::SqliteConnection;

use super::{
    Key, incidents,
    log::{self, Entries},
    now, parse_date,
    sessions::set_tags,
    signed,
};
use crate::error::{Result, require};

pub struct Batch {
    /// They replace whatever is stored from the first one's offset on, which is no sound block.
    pub pieces: Vec<Piece>,
    pub entries: Entries,
    pub findings: Findings,
}

pub struct Piece {
    pub offset: u64,
    pub block: Option<BlockInfo>,
    pub data: Vec<u8>,
}

/// What is known of the whole session so far.
pub struct Findings {
    pub summary: Summary,
    pub geometry: String,
    pub state: SessionState,
    pub trace_bytes: u64,
    pub coverage: Coverage,
    /// Each with whether it differs from what was last stored.
    pub incidents: Vec<(Incident, bool)>,
}

/// Stores a batch in the transaction, and creates the session if it has no key.
pub(super) async fn store(
    writing: &mut SqliteConnection,
    session: Option<Key>,
    batch: &Batch,
    import_digest: Option<&[u8]>,
) -> Result<Key> {
    let session = match session {
        Some(session) => session,
        None => create(writing, &batch.findings, import_digest).await?,
    };
    update(writing, session, &batch.findings, !batch.pieces.is_empty()).await?;
    add_pieces(writing, session, &batch.pieces).await?;
    log::add(writing, session, &batch.entries).await?;
    incidents::replace(writing, session, &batch.findings.incidents).await?;
    Ok(session)
}

async fn create(
    writing: &mut SqliteConnection,
    findings: &Findings,
    import_digest: Option<&[u8]>,
) -> Result<Key> {
    let Findings { summary, geometry, .. } = findings;
    sqlx::query("DELETE FROM deleted_ids WHERE id = ?").bind(&*summary.id).execute(&mut *writing).await?;
    let insert = sqlx::query_scalar(
        "INSERT INTO sessions (id, game, level, build, seed, date, received, import_digest, geometry)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING key",
    );
    let session = (insert.bind(&*summary.id))
        .bind(summary.game.as_deref().map(short_name))
        .bind(summary.level.as_deref().map(short_name))
        .bind(summary.build.as_deref().map(short_name))
        .bind(summary.seed.map(u64::cast_signed))
        .bind(summary.date.as_deref().and_then(parse_date).unwrap_or_else(now))
        .bind(now())
        .bind(import_digest)
        .bind(geometry)
        .fetch_one(&mut *writing)
        .await?;
    set_tags(writing, session, &serde_json::to_string(&summary.tags)?).await?;
    Ok(session)
}

async fn update(
    writing: &mut SqliteConnection,
    session: Key,
    findings: &Findings,
    has_grown: bool,
) -> Result<()> {
    let Findings { summary, incidents, .. } = findings;
    let update = sqlx::query(
        "UPDATE sessions SET result = ?, state = ?, seconds = ?, bot_seconds = ?, incidents = ?, seconds_lost = ?,
         diagnosed_by = ?, diagnosis_version = ?, has_event_places = 1, trace_bytes = ?,
         received = coalesce(?, received) WHERE key = ?",
    );
    let updated = (update.bind(summary.result.as_deref()))
        .bind(findings.state.name())
        .bind(summary.seconds)
        .bind(findings.coverage.bot_seconds)
        .bind(incidents.len() as i64)
        .bind(incidents.iter().fold(0.0, |sum, (incident, _)| sum + f64::from(incident.seconds_lost)))
        .bind(env!("CARGO_PKG_VERSION"))
        .bind(botscope_diagnose::VERSION)
        .bind(signed(findings.trace_bytes))
        .bind(has_grown.then(now))
        .bind(session)
        .execute(&mut *writing)
        .await?;
    require!(updated.rows_affected() == 1, NOT_FOUND, "the session has just been deleted");

    let mut causes = BTreeMap::<&str, u32>::new();
    for (incident, _) in incidents {
        *causes.entry(&incident.cause).or_default() += 1;
    }
    let (causes, summary) = (serde_json::to_string(&causes)?, serde_json::to_string(summary)?);
    let coverage = serde_json::to_string(&findings.coverage)?;
    let replace = sqlx::query("REPLACE INTO summaries VALUES (?, ?, ?, ?)");
    replace.bind(session).bind(causes).bind(summary).bind(coverage).execute(writing).await?;
    Ok(())
}

async fn add_pieces(writing: &mut SqliteConnection, session: Key, pieces: &[Piece]) -> Result<()> {
    let Some(first) = pieces.first() else { return Ok(()) };
    let delete = sqlx::query("DELETE FROM pieces WHERE session = ? AND offset >= ?");
    delete.bind(session).bind(signed(first.offset)).execute(&mut *writing).await?;
    for Piece { offset, block, data } in pieces {
        let frames = block.filter(|block| block.kind == BlockKind::Frames);
        (sqlx::query("INSERT INTO pieces VALUES (?, ?, ?, ?, ?)").bind(session).bind(signed(*offset)))
            .bind(frames.map(|block| signed(block.last_frame.0)))
            .bind(block.as_ref().map(serde_json::to_string).transpose()?)
            .bind(data)
            .execute(&mut *writing)
            .await?;
    }
    Ok(())
}
