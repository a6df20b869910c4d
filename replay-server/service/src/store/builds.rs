//! What each build's sessions add up to.

use std::collections::BTreeMap;

use botscope_api::{Build, Scope};
use jiff::Timestamp;
use sqlx::FromRow;

use super::{Store, select::Select};
use crate::error::Result;

impl Store {
    /// With the one that was first played last first. To play an old build again does not move it.
    pub async fn builds(&self, scope: &Scope) -> Result<Vec<Build>> {
        let mut select = Select::new(
            "SELECT build, date, bot_seconds, seconds_lost, causes FROM sessions
             CROSS JOIN summaries ON session = key WHERE build IS NOT NULL",
        );
        let rows = select.in_scope(scope)?.sql(" ORDER BY date, key").rows(&self.readers).await?;
        let (mut builds, mut indices) = (Vec::new(), BTreeMap::new());
        for row in &rows {
            let (name, date, bot_seconds, seconds_lost, causes): (&str, i64, f64, f64, &str) =
                FromRow::from_row(row)?;
            let index = *indices.entry(name).or_insert_with(|| {
                let date = Timestamp::from_millisecond(date).unwrap_or_default().to_string();
                builds.push(Build { build: name.to_owned(), date, ..Build::default() });
                builds.len() - 1
            });
            let build = &mut builds[index];
            build.sessions += 1;
            build.bot_hours += bot_seconds / 3600.0;
            build.seconds_lost += seconds_lost;
            for (cause, incidents) in serde_json::from_str::<BTreeMap<String, u32>>(causes)? {
                *build.causes.entry(cause).or_default() += incidents;
                build.incidents += incidents;
            }
        }
        for build in builds.iter_mut().filter(|build| build.bot_hours > 0.0) {
            build.incidents_per_bot_hour = Some(f64::from(build.incidents) / build.bot_hours);
        }
        builds.reverse();
        Ok(builds)
    }
}
