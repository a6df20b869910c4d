//! Incidents, in one session and across many.

use std::collections::BTreeMap;

use botscope_api::{IncidentFilter, IncidentOrder, Page, Scope, SessionIncident};
use botscope_diagnose::{Coverage, HOTSPOT_RADIUS, Incident, Overview, Run};
use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    Key, Store, Window,
    select::{Listing, Order, Select, checked_cause},
    signed,
};
use crate::error::{Result, http_error, require};

pub(super) async fn replace(
    writing: &mut SqliteConnection,
    session: Key,
    all: &[(Incident, bool)],
) -> Result<()> {
    let ids = serde_json::to_string(&Vec::from_iter(all.iter().map(|(incident, _)| &incident.id)))?;
    let delete =
        sqlx::query("DELETE FROM incidents WHERE session = ? AND id NOT IN (SELECT value FROM json_each(?))");
    delete.bind(session).bind(ids).execute(&mut *writing).await?;
    for (incident, _) in all.iter().filter(|(_, has_changed)| *has_changed) {
        // It keeps its key, and with that its place among the pages that someone is reading.
        let replace = sqlx::query(
            "REPLACE INTO incidents VALUES ((SELECT key FROM incidents WHERE session = ?1 AND id = ?2), ?1, ?2,
             (SELECT date FROM sessions WHERE key = ?1), ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
        );
        let [x, y, z] = incident.position.map(f64::from);
        (replace.bind(session).bind(&incident.id).bind(signed(incident.start_frame.0)))
            .bind(incident.bot_id.0)
            .bind(&incident.bot)
            .bind(&incident.cause)
            .bind(f64::from(incident.seconds_lost))
            .bind(x)
            .bind(y)
            .bind(z)
            .bind(serde_json::to_string(incident)?)
            .execute(&mut *writing)
            .await?;
    }
    Ok(())
}

fn narrow(select: &mut Select, filter: &IncidentFilter) -> Result<()> {
    let sizes =
        [("min_seconds", filter.min_seconds), ("max_seconds", filter.max_seconds), ("radius", filter.radius)];
    for (name, size) in sizes {
        require!(
            size.is_none_or(|it| it.is_finite() && it >= 0.0),
            BAD_REQUEST,
            "{name}: it must be 0 or more"
        );
    }
    (select.and("cause = ?", checked_cause(filter.cause.clone())?))
        .and("bot = ? OR CAST(bot_id AS TEXT) = ?", filter.bot.clone())
        .and("+seconds_lost >= ?", filter.min_seconds)
        .and("+seconds_lost <= ?", filter.max_seconds);
    let Some(near) = &filter.near else {
        require!(filter.radius.is_none(), BAD_REQUEST, "radius: it needs \"near\"");
        return Ok(());
    };
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let (x, y, z) = match near.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, z]) => (x, Some(y), z),
        Some(&[x, z]) => (x, None, z),
        _ => return Err(http_error!(BAD_REQUEST, "near: {near:?} is not X,Y,Z or X,Z")),
    };
    (select.with(" AND (x - ?) * (x - ?)", x).with(" + coalesce((y - ?) * (y - ?), 0)", y))
        .with(" + (z - ?) * (z - ?)", z)
        .with(" <= ? * ?", filter.radius.unwrap_or(HOTSPOT_RADIUS.into()));
    Ok(())
}

fn listing(table: &'static str, order: Order) -> Listing {
    let outer = "SELECT rank, tie, body, sessions.id, level, build FROM page
                 CROSS JOIN incidents ON incidents.key = found CROSS JOIN sessions ON sessions.key = session";
    Listing { table, columns: "key AS found", outer, order }
}

fn body(row: &SqliteRow) -> Result<Incident> {
    Ok(serde_json::from_str(row.try_get("body")?)?)
}

const LONGEST: Order = Order::falling("seconds_lost", "key");

impl Store {
    pub async fn incidents_of(
        &self,
        session: Key,
        filter: &IncidentFilter,
        window: Window,
    ) -> Result<Page<Incident>> {
        let order = match filter.sort {
            None => Order::rising("start_frame", "bot_id"),
            Some(IncidentOrder::Newest) => Order::falling("start_frame", "bot_id"),
            Some(IncidentOrder::Longest) => LONGEST,
        };
        let listing = listing("incidents", order);
        let mut select = listing.select();
        narrow(select.and("session = ?", Some(session)), filter)?;
        listing.page(select, &self.readers, window, body).await
    }

    pub async fn overview(&self, session: Key) -> Result<Overview> {
        let incidents =
            self.incidents_of(session, &IncidentFilter::default(), Window::EVERYTHING).await?.items;
        let query = sqlx::query_scalar("SELECT coverage FROM summaries WHERE session = ?");
        let stored: Option<Option<String>> = query.bind(session).fetch_optional(&self.readers).await?;
        let coverage: Option<Coverage> =
            stored.flatten().map(|json| serde_json::from_str(&json)).transpose()?;
        Ok(Overview::new(&incidents, coverage.as_ref()))
    }

    pub async fn incidents(
        &self,
        scope: &Scope,
        filter: &IncidentFilter,
        window: Window,
    ) -> Result<Page<SessionIncident>> {
        // Left to itself the planner goes by cause, and reads the row of every incident that has it.
        let listing = match filter.sort {
            Some(IncidentOrder::Longest) => listing("incidents INDEXED BY incidents_by_length", LONGEST),
            _ => listing("incidents INDEXED BY incidents_by_date", Order::falling("date", "key")),
        };
        let mut select = listing.select();
        narrow(&mut select, filter)?;
        if *scope != Scope::default() {
            select.sql(" AND +session IN (SELECT key FROM sessions WHERE true").in_scope(scope)?.sql(")");
        }
        let placed = |row: &SqliteRow| {
            let (session, level, build) = (row.try_get("id")?, row.try_get("level")?, row.try_get("build")?);
            Ok(SessionIncident { session, level, build, incident: body(row)? })
        };
        listing.page(select, &self.readers, window, placed).await
    }

    /// The sessions in scope, with as much of each incident as hotspots are made from.
    pub async fn runs(&self, scope: &Scope, cause: Option<String>) -> Result<Vec<Run>> {
        let mut select = Select::new(
            "SELECT sessions.id, level, build, seed, seconds, bot_seconds,
             (SELECT coverage ->> 'fingerprint' FROM summaries WHERE summaries.session = sessions.key) AS fingerprint,
             json_set(body, '$.evidence', json('[]'), '$.summary', '', '$.trying', '', '$.suggestion', '') AS body
             FROM sessions LEFT JOIN incidents ON session = sessions.key",
        );
        select
            .and("cause = ?", checked_cause(cause)?)
            .sql(" WHERE true")
            .in_scope(scope)?
            .sql(" ORDER BY start_frame");
        let mut runs = BTreeMap::<String, Run>::new();
        for row in select.rows(&self.readers).await? {
            let (recording, body): (String, Option<String>) = (row.try_get("id")?, row.try_get("body")?);
            let run = runs.entry(recording.clone()).or_insert(Run {
                recording,
                level: row.try_get("level")?,
                build: row.try_get("build")?,
                seed: row.try_get::<Option<i64>, _>("seed")?.map(i64::cast_unsigned),
                seconds: row.try_get("seconds")?,
                bot_seconds: row.try_get("bot_seconds")?,
                fingerprint: row.try_get("fingerprint")?,
                ..Run::default()
            });
            run.incidents.extend(body.map(|body| serde_json::from_str::<Incident>(&body)).transpose()?);
        }
        Ok(runs.into_values().collect())
    }
}
