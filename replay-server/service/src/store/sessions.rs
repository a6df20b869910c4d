//! Finding sessions, and editing what users say of them.

use botscope_api::{Level, Page, Scope, Session, SessionChange, SessionFilter, SessionOrder, SessionState};
use botscope_diagnose::CAUSES;
use botscope_trace::{
    BotInfo, Summary,
    memory::{NAME_CHARACTERS, short_name},
};
use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    Key, Store, Window,
    select::{Listing, Order, Select, checked_cause, checked_search, containing},
};
use crate::{
    error::{Result, http_error, require},
    limits,
};

/// A session, with what the server alone needs to know of it.
pub struct Stored {
    pub key: Key,
    pub session: Session,
    pub video_version: i64,
    pub received: i64,
    /// False if an older release stored it, until its trace has been read again.
    pub has_event_places: bool,
}

impl Stored {
    pub fn id(&self) -> &str {
        &self.session.summary.id
    }

    /// One of its bots, by name or else by id. An id may follow a `#`, in case a name is a number.
    pub fn bot(&self, wanted: Option<&str>) -> Result<Option<&BotInfo>> {
        let Some(wanted) = wanted else { return Ok(None) };
        let bots = &self.session.summary.bots;
        let numbered = || bots.iter().find(|bot| wanted.trim_start_matches('#').parse() == Ok(bot.id.0));
        bots.iter().find(|bot| *bot.name == *wanted).or_else(numbered).map(Some).ok_or_else(|| {
            let names = Vec::from_iter(bots.iter().take(24).map(|bot| &*bot.name)).join(", ");
            http_error!(BAD_REQUEST, "bot: this session has no {wanted:?}; it has {names}")
        })
    }

    fn of(row: &SqliteRow) -> Result<Self> {
        let mut summary: Summary = serde_json::from_str(row.try_get("summary")?)?;
        summary.tags = serde_json::from_str(row.try_get("tags")?)?;
        let state = match row.try_get("state")? {
            "live" => SessionState::Live,
            "complete" => SessionState::Complete,
            _ => SessionState::Incomplete,
        };
        let session = Session {
            summary,
            title: row.try_get("title")?,
            state,
            incidents: row.try_get("incidents")?,
            causes: serde_json::from_str(row.try_get("causes")?)?,
            seconds_lost: row.try_get("seconds_lost")?,
            diagnosed_by: row.try_get("diagnosed_by")?,
            diagnosis_version: row.try_get("diagnosis_version")?,
            trace_bytes: row.try_get("trace_bytes")?,
            video_bytes: row.try_get("video_bytes")?,
        };
        let (video_version, received) = (row.try_get("video_version")?, row.try_get("received")?);
        let has_event_places = row.try_get("has_event_places")?;
        Ok(Self { key: row.try_get("key")?, session, video_version, received, has_event_places })
    }
}

fn listing(order: SessionOrder) -> Listing {
    Listing {
        table: "sessions",
        columns: "key AS found",
        outer:
            "SELECT *, (SELECT json_group_array(tag ORDER BY rowid) FROM tags WHERE session = found) AS tags
                FROM page CROSS JOIN sessions ON key = found CROSS JOIN summaries ON session = found",
        order: match order {
            SessionOrder::Newest => Order::falling("date", "key"),
            SessionOrder::Oldest => Order::rising("date", "key"),
            SessionOrder::Longest => Order::falling("seconds", "key"),
            SessionOrder::Largest => Order::falling("trace_bytes + video_bytes", "key"),
            SessionOrder::Worst => Order::falling("seconds_lost", "key"),
        },
    }
}

impl Store {
    pub async fn find(&self, id: &str) -> Result<Option<Stored>> {
        let row = sqlx::query(
            "SELECT *, (SELECT json_group_array(tag ORDER BY rowid) FROM tags WHERE session = key) AS tags
             FROM sessions JOIN summaries ON session = key WHERE id = ?",
        );
        row.bind(id).fetch_optional(&self.readers).await?.as_ref().map(Stored::of).transpose()
    }

    pub async fn get(&self, id: &str) -> Result<Stored> {
        self.find(id).await?.ok_or_else(|| http_error!(NOT_FOUND, "there is no session {id:?}"))
    }

    pub async fn sessions(
        &self,
        scope: &Scope,
        filter: &SessionFilter,
        window: Window,
    ) -> Result<Page<Session>> {
        let listing = listing(filter.sort.unwrap_or_default());
        let mut select = listing.select();
        (select.in_scope(scope)?)
            .and("seed = ?", filter.seed.map(u64::cast_signed))
            .and("result = ?", filter.result.clone())
            .and("state = ?", filter.state.map(|state| state.name().to_owned()))
            .and(
                "key IN (SELECT session FROM incidents WHERE cause = ?)",
                checked_cause(filter.cause.clone())?,
            );
        for word in checked_search(&filter.text)?.unwrap_or_default().split_whitespace() {
            require_word(&mut select, word)?;
        }
        listing.page(select, &self.readers, window, |row| Ok(Stored::of(row)?.session)).await
    }

    /// Cuts the names that an older release kept whole in the columns, from where each incident and event
    /// gets a copy. A session's summary still has them whole.
    pub async fn shorten_older_names(&self) -> Result<()> {
        let long = sqlx::query_as(
            "SELECT key, substr(game, 1, ?1), substr(level, 1, ?1), substr(build, 1, ?1) FROM sessions
             WHERE length(game) > ?1 OR length(level) > ?1 OR length(build) > ?1",
        );
        type Name = Option<String>;
        let long: Vec<(Key, Name, Name, Name)> =
            long.bind(NAME_CHARACTERS as i64 + 1).fetch_all(&self.readers).await?;
        for (session, game, level, build) in &long {
            let [game, level, build] = [game, level, build].map(|name| name.as_deref().map(short_name));
            let update = sqlx::query("UPDATE sessions SET game = ?, level = ?, build = ? WHERE key = ?");
            update.bind(game).bind(level).bind(build).bind(session).execute(&self.writer).await?;
        }
        Ok(())
    }

    pub async fn change(&self, session: Key, change: &SessionChange) -> Result<()> {
        let mut writing = self.write().await?;
        if let Some(title) = &change.title {
            let read = sqlx::query_scalar("SELECT coalesce(title, '') FROM sessions WHERE key = ?");
            let now: Option<String> = read.bind(session).fetch_optional(&mut *writing).await?;
            let now = now.unwrap_or_default();
            let is_expected = change.old_title.as_ref().is_none_or(|old| now == *old || now == title.trim());
            require!(is_expected, CONFLICT, "title: someone has changed it to {now:?} meanwhile");
            let update = sqlx::query("UPDATE sessions SET title = nullif(?, '') WHERE key = ?");
            update.bind(title.trim()).bind(session).execute(&mut *writing).await?;
        }
        if let Some(tags) = &change.tags {
            set_tags(&mut writing, session, &serde_json::to_string(tags)?).await?;
        }
        for tag in &change.remove_tags {
            let delete = sqlx::query("DELETE FROM tags WHERE session = ? AND tag = ?");
            delete.bind(session).bind(tag).execute(&mut *writing).await?;
        }
        if !change.add_tags.is_empty() {
            add_tags(&mut writing, session, &serde_json::to_string(&change.add_tags)?).await?;
            let count = sqlx::query_scalar("SELECT count(*) FROM tags WHERE session = ?");
            let (tags, most): (u32, _) = (count.bind(session).fetch_one(&mut *writing).await?, limits::TAGS);
            require!(
                tags as usize <= most,
                UNPROCESSABLE_ENTITY,
                "add_tags: a session has at most {most} tags"
            );
        }
        Ok(writing.commit().await?)
    }

    /// With the one that was played last first.
    pub async fn levels(&self) -> Result<Vec<Level>> {
        let rows: Vec<(String, Option<String>, u32, u32)> = sqlx::query_as(
            "SELECT level, build, count(*), sum(incidents) FROM sessions WHERE level IS NOT NULL
             GROUP BY level, build ORDER BY max(max(date)) OVER (PARTITION BY level) DESC, level, max(date) DESC",
        )
        .fetch_all(&self.readers)
        .await?;
        let level = |builds: &[(String, Option<String>, u32, u32)]| Level {
            level: builds[0].0.clone(),
            builds: builds.iter().filter_map(|build| build.1.clone()).collect(),
            sessions: builds.iter().map(|build| build.2).sum(),
            incidents: builds.iter().map(|build| build.3).sum(),
        };
        Ok(rows.chunk_by(|a, b| a.0 == b.0).map(level).collect())
    }

    /// The id of the session that was made from the trace lines which have this digest.
    pub async fn imported_from(&self, digest: &[u8]) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT id FROM sessions WHERE import_digest = ? AND state != 'live'");
        Ok(query.bind(digest).fetch_optional(&self.readers).await?)
    }

    /// Imports are left out: they end by themselves, however slowly they are stored.
    pub async fn live_and_quiet(&self, since: i64) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM sessions WHERE state = 'live' AND received < ? AND import_digest IS NULL",
        );
        Ok(query.bind(since).fetch_all(&self.readers).await?)
    }

    /// Those that another `version` of the diagnosis, or an older index, was made for.
    pub async fn outdated(&self, version: u32) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM sessions WHERE diagnosis_version != ? OR NOT has_event_places ORDER BY date DESC",
        );
        Ok(query.bind(version).fetch_all(&self.readers).await?)
    }
}

fn require_word(select: &mut Select, word: &str) -> Result<()> {
    // LIKE is several times faster than the pattern that knows every alphabet's cases.
    if word.bytes().all(|byte| byte.is_ascii_graphic() && !b"%_".contains(&byte)) {
        let sql = " AND (concat_ws(' ', id, title, game, level, build) LIKE ? \
                   OR key IN (SELECT session FROM tags WHERE tag LIKE ?)";
        select.with(sql, format!("%{word}%"));
    } else {
        let sql = " AND (concat_ws(' ', id, title, game, level, build) GLOB ? \
                   OR key IN (SELECT session FROM tags WHERE tag GLOB ?)";
        select.with(sql, containing(word));
    }
    let causes = CAUSES.iter().map(|cause| cause.0).filter(|cause| cause.contains(&word.to_lowercase()));
    let sql = " OR key IN (SELECT session FROM incidents WHERE cause IN (SELECT value FROM json_each(?))))";
    select.with(sql, serde_json::to_string(&Vec::from_iter(causes))?);
    Ok(())
}

/// `tags` is a list in JSON.
pub(super) async fn set_tags(writing: &mut SqliteConnection, session: Key, tags: &str) -> Result<()> {
    sqlx::query("DELETE FROM tags WHERE session = ?").bind(session).execute(&mut *writing).await?;
    add_tags(writing, session, tags).await
}

async fn add_tags(writing: &mut SqliteConnection, session: Key, tags: &str) -> Result<()> {
    let insert = sqlx::query("INSERT OR IGNORE INTO tags SELECT ?, value FROM json_each(?) ORDER BY key");
    insert.bind(session).bind(tags).execute(writing).await?;
    Ok(())
}
