//! Events, in one session and across many.

use std::collections::BTreeMap;

use botscope_api::{EventEntry, EventFilter, EventKind, LogFilter, Page, Scope, SessionEvent};
use botscope_diagnose::{EventHotspot, EventTally, Example, Gathering, Located, Spot};
use botscope_trace::{BotId, Header, Vec3};
use futures_util::TryStreamExt;
use sqlx::{FromRow, Row, sqlite::SqliteRow};

use super::{
    Store, Stored, Window,
    select::{Select, checked_search, containing},
};
use crate::error::Result;

const SEARCH: &str = "concat_ws(' ', bot, kind, text, other) GLOB ?";

/// Sessions first, so that those out of scope cost nothing.
const ACROSS: &str = "SELECT sessions.key, id, level, build, events.*
                      FROM sessions CROSS JOIN events ON session = sessions.key WHERE true";

/// The header of the session that an answer has got to. One may be large, so only one is kept.
#[derive(Default)]
struct Headers(Option<Header>);

impl Headers {
    async fn of(&mut self, store: &Store, id: &str) -> Result<&Header> {
        let header = match self.0.take().filter(|header| *header.id == *id) {
            Some(header) => header,
            None => store.header(store.get(id).await?.key, false).await?,
        };
        Ok(self.0.insert(header))
    }
}

fn across(scope: &Scope, filter: &EventFilter) -> Result<Select> {
    let mut select = Select::new(ACROSS);
    (select.in_scope(scope)?)
        .and("kind = ?", filter.kind.clone())
        .and("bot = ? OR CAST(bot_id AS TEXT) = ?", filter.bot.clone())
        .and(SEARCH, checked_search(&filter.text)?.map(containing));
    Ok(select)
}

fn located(row: &SqliteRow) -> Result<Option<Located>> {
    let point = |[x, y, z]: [&str; 3]| -> Result<Option<Vec3>> {
        let Some(x) = row.try_get(x)? else { return Ok(None) };
        Ok(Some([x, row.try_get(y)?, row.try_get(z)?]))
    };
    let fell_from = point(["fell_x", "fell_y", "fell_z"])?;
    Ok(point(["x", "y", "z"])?.map(|position| Located { position, fell_from }))
}

fn entry(row: &SqliteRow, header: &Header) -> Result<EventEntry> {
    let (located, bot_id) = (located(row)?, row.try_get::<Option<i64>, _>("bot_id")?);
    let spot = |position| Spot::new(position, bot_id.map(BotId), header);
    let here = located.map(|located| spot(located.position));
    Ok(EventEntry {
        frame: row.try_get("frame")?,
        seconds: row.try_get("seconds")?,
        bot: row.try_get("bot")?,
        bot_id,
        kind: row.try_get("kind")?,
        text: row.try_get("text")?,
        other: row.try_get("other")?,
        position: here.as_ref().map(|here| here.position),
        region: here.as_ref().and_then(|here| here.region.clone()),
        game_position: here.map(|here| here.game_position),
        fell_from: located.and_then(|located| located.fell_from).map(spot),
    })
}

impl Store {
    pub async fn events_of(
        &self,
        stored: &Stored,
        filter: &LogFilter,
        window: Window,
    ) -> Result<Page<EventEntry>> {
        let header = self.header(stored.key, false).await?;
        self.entries("events", SEARCH, stored, filter, window, |row| entry(row, &header)).await
    }

    /// Those of the session that was received last come first. A cursor is a session's key and how many of
    /// its events have been seen, which holds while it grows and after it is deleted.
    pub async fn events(
        &self,
        scope: &Scope,
        filter: &EventFilter,
        window: Window,
    ) -> Result<Page<SessionEvent>> {
        let (key, seen) = window.after.map_or((i64::MAX, 0), |(key, seen)| (key as i64, seen));
        let mut rows = Vec::new();
        for (sessions, skipped) in [("sessions.key = ?", seen), ("sessions.key < ?", 0)] {
            let mut select = across(scope, filter)?;
            (select.and(sessions, Some(key)).sql(" ORDER BY sessions.key DESC, frame, number"))
                .with(" LIMIT ?", (window.limit + 1 - rows.len()) as i64)
                .with(" OFFSET ?", skipped);
            rows.extend(select.rows(&self.readers).await?);
        }
        let has_more = rows.len() > window.limit;
        rows.truncate(window.limit);

        let (mut headers, mut items, mut last) = (Headers::default(), Vec::new(), (key, seen));
        for row in &rows {
            let (key, session, level, build): (i64, String, _, _) = FromRow::from_row(row)?;
            last = (key, if key == last.0 { last.1.saturating_add(1) } else { 1 });
            let event = entry(row, headers.of(self, &session).await?)?;
            items.push(SessionEvent { session, level, build, event });
        }
        Ok(Page { items, next: has_more.then(|| Window::cursor((last.0 as f64, last.1))) })
    }

    /// With the commonest first.
    pub async fn event_kinds(&self, scope: &Scope) -> Result<Vec<EventKind>> {
        let mut select =
            Select::new("SELECT kind, count(*) FROM sessions CROSS JOIN events ON session = key WHERE true");
        let rows =
            select.in_scope(scope)?.sql(" GROUP BY kind ORDER BY 2 DESC, 1").rows(&self.readers).await?;
        let kind = |row| FromRow::from_row(row).map(|(kind, events)| EventKind { kind, events });
        Ok(rows.iter().map(kind).collect::<Result<_, _>>()?)
    }

    /// The example at each place is from the session that was received last.
    pub async fn tally_events(&self, scope: &Scope, filter: &EventFilter) -> Result<EventTally> {
        let (mut select, mut tally) = (across(scope, filter)?, EventTally::default());
        let mut rows = select.sql(" ORDER BY sessions.key DESC, frame, number").stream(&self.readers);
        while let Some(row) = rows.try_next().await? {
            let Some(located) = located(&row)? else { continue };
            tally.add(row.try_get("level")?, located, || Example {
                recording: row.get("id"),
                frame: row.get::<u64, _>("frame").into(),
                seconds: row.get("seconds"),
                bot_id: row.get::<Option<i64>, _>("bot_id").map(BotId),
                text: row.get("text"),
            });
        }
        Ok(tally)
    }

    pub async fn describe_hotspots(&self, kind: &str, page: Page<Gathering>) -> Result<Page<EventHotspot>> {
        let mut by_session = Vec::from_iter(page.items.into_iter().enumerate());
        by_session.sort_by(|a, b| a.1.recording().cmp(b.1.recording()));
        let (mut headers, mut items) = (Headers::default(), BTreeMap::new());
        for (place, gathering) in by_session {
            let header = headers.of(self, gathering.recording()).await?;
            items.insert(place, gathering.describe(kind, header));
        }
        Ok(Page { items: items.into_values().collect(), next: page.next })
    }
}
