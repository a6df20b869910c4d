//! Notes and bookmarks.

use botscope_api::{Note, Page};
use jiff::Timestamp;
use sqlx::{Row, sqlite::SqliteRow};

use super::{
    Key, Store, Window, now,
    select::{Listing, Order},
    signed,
};
use crate::error::{HttpError, Result, http_error, require};

/// A note as it is stored.
pub struct NewNote {
    pub frame: Option<u64>,
    pub bot: Option<String>,
    pub bot_id: Option<i64>,
    pub text: String,
    /// What a note that it replaces must say.
    pub old_text: Option<String>,
}

fn note(row: &SqliteRow) -> Result<Note> {
    let created = Timestamp::from_millisecond(row.try_get("created")?).map_err(HttpError::internal)?;
    Ok(Note {
        id: row.try_get("id")?,
        frame: row.try_get("frame")?,
        bot: row.try_get("bot")?,
        bot_id: row.try_get("bot_id")?,
        text: row.try_get("text")?,
        created: format!("{created:.0}"),
    })
}

/// The one note that a statement changed.
fn changed(rows: &[SqliteRow], id: i64) -> Result<Note> {
    note(rows.first().ok_or_else(|| http_error!(NOT_FOUND, "this session has no note {id}"))?)
}

// Each statement is read to its end, where SQLite commits it and would report a full disk.
impl Store {
    pub async fn notes(&self, session: Key, window: Window) -> Result<Page<Note>> {
        let listing = Listing::whole_rows("notes", Order::rising("coalesce(frame, -1)", "id"));
        let mut select = listing.select();
        select.and("session = ?", Some(session));
        listing.page(select, &self.readers, window, note).await
    }

    pub async fn add_note(&self, session: Key, new: NewNote) -> Result<Note> {
        let insert =
            sqlx::query("INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING *").bind(session);
        let insert = insert.bind(new.frame.map(signed)).bind(new.bot).bind(new.text).bind(now());
        changed(&insert.bind(new.bot_id).fetch_all(&self.writer).await?, 0)
    }

    pub async fn replace_note(&self, session: Key, id: i64, new: NewNote) -> Result<Note> {
        let mut writing = self.write().await?;
        let read = sqlx::query_scalar("SELECT text FROM notes WHERE session = ? AND id = ?");
        let now: Option<String> = read.bind(session).bind(id).fetch_optional(&mut *writing).await?;
        let is_expected = now.zip(new.old_text).is_none_or(|(now, old)| now == old || now == new.text);
        require!(is_expected, CONFLICT, "text: someone has changed this note meanwhile");
        let update = sqlx::query(
            "UPDATE notes SET frame = ?, bot = ?, bot_id = ?, text = ? WHERE session = ? AND id = ? RETURNING *",
        );
        let update = update.bind(new.frame.map(signed)).bind(new.bot).bind(new.bot_id).bind(new.text);
        let rows = update.bind(session).bind(id).fetch_all(&mut *writing).await?;
        writing.commit().await?;
        changed(&rows, id)
    }

    pub async fn delete_note(&self, session: Key, id: i64) -> Result<()> {
        let delete = sqlx::query("DELETE FROM notes WHERE session = ? AND id = ? RETURNING *");
        changed(&delete.bind(session).bind(id).fetch_all(&self.writer).await?, id).map(drop)
    }
}
