//! The settings that sessions are diagnosed with.

use botscope_diagnose::SettingsFile;

use super::{Key, Store};
use crate::error::{HttpError, Result};

impl Store {
    /// It sets nothing for a session that has the defaults.
    pub async fn settings(&self, session: Key) -> Result<SettingsFile> {
        let query = sqlx::query_scalar("SELECT toml FROM settings WHERE session = ?");
        let toml: Option<String> = query.bind(session).fetch_optional(&self.readers).await?;
        SettingsFile::parse(&toml.unwrap_or_default(), "the stored settings".as_ref())
            .map_err(HttpError::internal)
    }

    /// Also marks its diagnosis as out of date, so that a crash before the next one leaves no stale answer.
    pub async fn replace_settings(&self, session: Key, settings: &SettingsFile) -> Result<()> {
        let mut writing = self.write().await?;
        let replace = sqlx::query("REPLACE INTO settings VALUES (?, ?)");
        replace.bind(session).bind(settings.to_toml()).execute(&mut *writing).await?;
        let outdate = sqlx::query("UPDATE sessions SET diagnosis_version = 0 WHERE key = ?");
        outdate.bind(session).execute(&mut *writing).await?;
        Ok(writing.commit().await?)
    }
}
