//! The queue of clips to make.

use std::path::PathBuf;

use botscope_api::{Job, JobFile, JobState, Page, ROOT};
use botscope_edit::{EditList, Part, format_time};
use botscope_trace::TRACE_FILE;
use serde::{Deserialize, Serialize};
use sqlx::{Row, sqlite::SqliteRow};

use super::{
    Key, Store, Stored, Window, now, remove_folder,
    select::{Listing, Order},
};
use crate::{
    error::{Result, http_error, require},
    limits,
    threads::blocking,
};

/// A job that was running this often when the server died is taken to be the cause.
const ATTEMPTS: i64 = 3;

pub struct QueuedJob {
    pub id: i64,
    pub session: Key,
    pub list: EditList,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outcome {
    /// Paths inside the job's folder, with their sizes.
    pub files: Vec<(String, u64)>,
    pub warnings: Vec<String>,
    pub error: Option<String>,
}

fn job(row: &SqliteRow, session: &str) -> Result<Job> {
    let Outcome { files, warnings, error } = serde_json::from_str(row.try_get("outcome")?)?;
    let list: EditList = serde_json::from_str(row.try_get("list")?)?;
    let (id, state) = (row.try_get("id")?, serde_json::from_value(row.try_get::<&str, _>("state")?.into())?);
    let url = format!("{ROOT}/jobs/{id}");
    let file = |(number, (name, bytes)): (usize, (String, u64))| JobFile {
        saved_as: saved_as(&name),
        url: format!("{url}/files/{number}"),
        name,
        bytes,
    };
    Ok(Job {
        files: files.into_iter().enumerate().map(file).collect(),
        session: session.to_owned(),
        subject: subject(&list.parts),
        incident: if let [part] = &list.parts[..] { part.incident.clone() } else { None },
        progress: if state == JobState::Done { 1.0 } else { 0.0 },
        id,
        url,
        state,
        warnings,
        error,
    })
}

fn subject(parts: &[Part]) -> String {
    match parts {
        [Part { incident: Some(incident), .. }] => format!("Incident {incident}"),
        [] | [Part { from: None, to: None, .. }] => "The whole session".to_owned(),
        [Part { from, to, .. }] => {
            format!(
                "{} to {}",
                format_time(from.unwrap_or(0.0)),
                to.map_or("the end".to_owned(), format_time)
            )
        }
        parts => format!("{} parts", parts.len()),
    }
}

/// A browser saves no folders. A slice's trace takes the name that the report gives its folder, and opens as
/// that would; its settings take the name that they have beside a trace which is a file.
fn saved_as(name: &str) -> String {
    let name = name.replace('\\', "/");
    name.strip_suffix(&format!("/{TRACE_FILE}")).unwrap_or(&name).replace('/', ".")
}

impl Store {
    pub fn job_folder(&self, session: Key, job: i64) -> PathBuf {
        self.folder_of(session).join("clips").join(job.to_string())
    }

    pub async fn add_job(&self, session: Key, list: &EditList) -> Result<i64> {
        let mut writing = self.write().await?;
        let count = sqlx::query_scalar("SELECT count(*) FROM jobs WHERE state = 'queued'");
        let waiting: i64 = count.fetch_one(&mut *writing).await?;
        require!(
            waiting < limits::WAITING_JOBS,
            TOO_MANY_REQUESTS,
            "{waiting} clips are waiting; try again later"
        );
        let insert = sqlx::query("INSERT INTO jobs (session, changed, list) VALUES (?, ?, ?)");
        let added = insert
            .bind(session)
            .bind(now())
            .bind(serde_json::to_string(list)?)
            .execute(&mut *writing)
            .await?;
        writing.commit().await?;
        Ok(added.last_insert_rowid())
    }

    /// With the key of its session.
    pub async fn job(&self, id: i64) -> Result<(Key, Job)> {
        let query = sqlx::query(
            "SELECT jobs.*, sessions.id AS session_id FROM jobs JOIN sessions ON key = session WHERE jobs.id = ?",
        );
        let found = query.bind(id).fetch_optional(&self.readers).await?;
        let row = found.ok_or_else(|| http_error!(NOT_FOUND, "there is no job {id}"))?;
        Ok((row.try_get("session")?, job(&row, row.try_get("session_id")?)?))
    }

    /// The newest first.
    pub async fn jobs_of(&self, stored: &Stored, window: Window) -> Result<Page<Job>> {
        let listing = Listing::whole_rows("jobs", Order::falling("id", "id"));
        let mut select = listing.select();
        select.and("session = ?", Some(stored.key));
        listing.page(select, &self.readers, window, |row| job(row, stored.id())).await
    }

    /// Marks the job that has waited longest as running.
    pub async fn take_job(&self) -> Result<Option<QueuedJob>> {
        let update = sqlx::query_as(
            "UPDATE jobs SET state = 'running', attempts = attempts + 1
             WHERE id = (SELECT min(id) FROM jobs WHERE state = 'queued') RETURNING id, session, list",
        );
        let taken: Option<(i64, Key, String)> = update.fetch_all(&self.writer).await?.pop();
        taken
            .map(|(id, session, list)| Ok(QueuedJob { id, session, list: serde_json::from_str(&list)? }))
            .transpose()
    }

    /// Says whether the job was still to be done, and had not been cancelled or deleted.
    pub async fn settle_job(&self, id: i64, state: JobState, outcome: &Outcome) -> Result<bool> {
        let update = sqlx::query(
            "UPDATE jobs SET state = ? ->> '$', outcome = ?, changed = ?, attempts = 0
             WHERE id = ? AND state IN ('queued', 'running')",
        );
        let update = update.bind(serde_json::to_string(&state)?).bind(serde_json::to_string(outcome)?);
        Ok(update.bind(now()).bind(id).execute(&self.writer).await?.rows_affected() == 1)
    }

    pub(super) async fn requeue_jobs(&self) -> Result<()> {
        let error = Some(format!("the server died {ATTEMPTS} times while making this clip"));
        let update = sqlx::query(
            "UPDATE jobs SET state = iif(attempts < ?1, 'queued', 'failed'), outcome = iif(attempts < ?1, '{}', ?2)
             WHERE state = 'running'",
        );
        let given_up = serde_json::to_string(&Outcome { error, ..Outcome::default() })?;
        update.bind(ATTEMPTS).bind(given_up).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn expire_jobs(&self, ended_before: i64) -> Result<()> {
        let query = sqlx::query_as(
            "SELECT id, session FROM jobs WHERE state NOT IN ('queued', 'running') AND changed < ?",
        );
        let expired: Vec<(i64, Key)> = query.bind(ended_before).fetch_all(&self.readers).await?;
        for (id, session) in expired {
            let folder = self.job_folder(session, id);
            blocking(move || Ok(remove_folder(&folder)?)).await?;
            sqlx::query("DELETE FROM jobs WHERE id = ?").bind(id).execute(&self.writer).await?;
        }
        Ok(())
    }
}
