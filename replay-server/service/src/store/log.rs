//! The index of events, decisions and behaviour spans.

use botscope_api::{BehaviourTime, DecisionEntry, LogFilter, Loser, Page, SpanEntry};
use botscope_diagnose::Located;
use sqlx::{QueryBuilder, Row, Sqlite, SqliteConnection, query_builder::Separated, sqlite::SqliteRow};

use super::{
    Key, Store, Stored, Window,
    select::{Listing, Order, Select, checked_search, containing},
    signed,
};
use crate::error::{Result, require};

const IN_TURN: Order = Order::rising("frame", "number");

/// Rows go in this many to a statement, and the rest in powers of two, so that statements are reused.
const ROWS_AT_ONCE: usize = 128;

/// Each comes with a number that orders it among those of its frame.
#[derive(Default)]
pub struct Entries {
    pub events: Vec<(u32, NewEvent)>,
    pub decisions: Vec<(u32, DecisionEntry)>,
    /// One that goes on comes again in each batch, longer.
    pub spans: Vec<(u32, SpanEntry)>,
}

/// An event as it is stored. Its place is put in the game's terms when it is read.
pub struct NewEvent {
    pub frame: u64,
    pub seconds: f64,
    pub bot: Option<String>,
    pub bot_id: Option<i64>,
    pub kind: String,
    pub text: Option<String>,
    pub other: Option<String>,
    pub located: Option<Located>,
}

pub(super) async fn add(writing: &mut SqliteConnection, session: Key, entries: &Entries) -> Result<()> {
    insert(writing, "REPLACE INTO events ", session, &entries.events, |row, number, it| {
        row.push_bind(signed(it.frame)).push_bind(number).push_bind(it.seconds).push_bind(it.bot_id);
        row.push_bind(&it.bot).push_bind(&it.kind).push_bind(&it.text).push_bind(&it.other);
        for point in [it.located.map(|at| at.position), it.located.and_then(|at| at.fell_from)] {
            for axis in 0..3 {
                row.push_bind(point.map(|point| point[axis]));
            }
        }
    })
    .await?;
    insert(writing, "REPLACE INTO decisions ", session, &entries.decisions, |row, number, it| {
        let pairs = Vec::from_iter(it.rejected.iter().map(|loser| [&loser.option, &loser.reason]));
        let rejected = (!pairs.is_empty()).then(|| serde_json::json!(pairs).to_string());
        row.push_bind(signed(it.frame)).push_bind(number).push_bind(it.seconds).push_bind(it.bot_id);
        row.push_bind(&it.bot)
            .push_bind(&it.kind)
            .push_bind(&it.node)
            .push_bind(&it.from)
            .push_bind(&it.result);
        row.push_bind(&it.chosen).push_bind(&it.reason).push_bind(rejected);
    })
    .await?;
    insert(writing, "REPLACE INTO spans ", session, &entries.spans, |row, number, it| {
        row.push_bind(signed(it.start_frame))
            .push_bind(number)
            .push_bind(it.start_seconds)
            .push_bind(it.bot_id);
        row.push_bind(&it.bot).push_bind(&it.behaviour).push_bind(signed(it.end_frame));
        row.push_bind(it.end_seconds).push_bind(it.play_seconds);
    })
    .await
}

async fn insert<T>(
    writing: &mut SqliteConnection,
    statement: &'static str,
    session: Key,
    entries: &[(u32, T)],
    fill: impl Fn(&mut Separated<'_, Sqlite, &'static str>, u32, &T),
) -> Result<()> {
    let mut entries = entries.iter();
    while let Some(power) = entries.len().min(ROWS_AT_ONCE).checked_ilog2() {
        let mut query = QueryBuilder::new(statement);
        query.push_values(entries.by_ref().take(1 << power), |mut row, (number, entry)| {
            fill(row.push_bind(session), *number, entry);
        });
        query.build().execute(&mut *writing).await?;
    }
    Ok(())
}

/// The conditions that the three tables share, but for where the range starts.
fn narrow(select: &mut Select, stored: &Stored, filter: &LogFilter) -> Result<()> {
    let is_in_order = filter.from.unwrap_or(0) <= filter.to.unwrap_or(u64::MAX);
    require!(is_in_order, BAD_REQUEST, "to: it is before \"from\"");
    (select.and("session = ?", Some(stored.key)))
        .and("frame < ?", filter.to.map(signed))
        .and("bot_id = ?", stored.bot(filter.bot.as_deref())?.map(|bot| bot.id.0));
    Ok(())
}

impl Store {
    /// Replaces a session's events with the same ones, as this version indexes them.
    pub async fn replace_events(&self, session: Key, events: Vec<(u32, NewEvent)>) -> Result<()> {
        let mut writing = self.write().await?;
        add(&mut writing, session, &Entries { events, ..Entries::default() }).await?;
        Ok(writing.commit().await?)
    }

    pub async fn decisions(
        &self,
        stored: &Stored,
        filter: &LogFilter,
        window: Window,
    ) -> Result<Page<DecisionEntry>> {
        let search = "concat_ws(' ', bot, node, former, result, chosen, reason, rejected) GLOB ?";
        self.entries("decisions", search, stored, filter, window, |row| {
            let rejected: Option<&str> = row.try_get("rejected")?;
            let rejected: Vec<[String; 2]> = serde_json::from_str(rejected.unwrap_or("[]"))?;
            Ok(DecisionEntry {
                frame: row.try_get("frame")?,
                seconds: row.try_get("seconds")?,
                bot: row.try_get("bot")?,
                bot_id: row.try_get("bot_id")?,
                kind: row.try_get("kind")?,
                node: row.try_get("node")?,
                from: row.try_get("former")?,
                result: row.try_get("result")?,
                chosen: row.try_get("chosen")?,
                reason: row.try_get("reason")?,
                rejected: rejected.into_iter().map(|[option, reason]| Loser { option, reason }).collect(),
            })
        })
        .await
    }

    pub(super) async fn entries<T>(
        &self,
        table: &'static str,
        search: &'static str,
        stored: &Stored,
        filter: &LogFilter,
        window: Window,
        entry: impl Fn(&SqliteRow) -> Result<T>,
    ) -> Result<Page<T>> {
        let listing = Listing::whole_rows(table, IN_TURN);
        let mut select = listing.select();
        narrow(&mut select, stored, filter)?;
        (select.and("frame >= ?", filter.from.map(signed)))
            .and("kind = ?", filter.kind.clone())
            .and(search, checked_search(&filter.text)?.map(containing));
        listing.page(select, &self.readers, window, entry).await
    }

    /// Those that overlap the range.
    pub async fn spans(
        &self,
        stored: &Stored,
        filter: &LogFilter,
        window: Window,
    ) -> Result<Page<SpanEntry>> {
        let listing = Listing::whole_rows("spans", IN_TURN);
        let mut select = listing.select();
        narrow(&mut select, stored, filter)?;
        (select.and("end_frame > ?", filter.from.map(signed)))
            .and("instr('/' || behaviour || '/', '/' || ? || '/')", filter.kind.clone())
            .and("behaviour GLOB ?", checked_search(&filter.text)?.map(containing));
        let span = |row: &SqliteRow| {
            Ok(SpanEntry {
                bot: row.try_get("bot")?,
                bot_id: row.try_get("bot_id")?,
                behaviour: row.try_get("behaviour")?,
                start_frame: row.try_get("frame")?,
                end_frame: row.try_get("end_frame")?,
                start_seconds: row.try_get("seconds")?,
                end_seconds: row.try_get("end_seconds")?,
                play_seconds: row.try_get("play_seconds")?,
            })
        };
        listing.page(select, &self.readers, window, span).await
    }

    /// In the order in which they first ran.
    pub async fn branches(&self, session: Key) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT behaviour FROM spans WHERE session = ? GROUP BY behaviour ORDER BY min(frame), number",
        );
        Ok(query.bind(session).fetch_all(&self.readers).await?)
    }

    /// By bot, with the behaviour that took most of its time first.
    pub async fn behaviour_times(&self, stored: &Stored, bot: Option<String>) -> Result<Vec<BehaviourTime>> {
        let mut select =
            Select::new("SELECT bot, bot_id, behaviour, total(play_seconds), count(*) FROM spans WHERE true");
        narrow(&mut select, stored, &LogFilter { bot, ..LogFilter::default() })?;
        let rows =
            select.sql(" GROUP BY bot_id, behaviour ORDER BY bot_id, 4 DESC").rows(&self.readers).await?;
        let time = |row: &SqliteRow| {
            let (bot, bot_id, behaviour, play_seconds, spans) = sqlx::FromRow::from_row(row)?;
            Ok(BehaviourTime { bot, bot_id, behaviour, play_seconds, spans })
        };
        rows.iter().map(time).collect()
    }
}
