//! The queue of clips to make.

use std::path::PathBuf;

use botscope_api::{Job, JobFile, JobState, ROOT};
use botscope_edit::EditList;
use serde::{Deserialize, Serialize};

use super::{Key, Store, now, remove_folder};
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
        let query = sqlx::query_as(
            "SELECT key, sessions.id, jobs.state, outcome FROM jobs JOIN sessions ON key = session WHERE jobs.id = ?",
        );
        let found: Option<(Key, String, String, String)> =
            query.bind(id).fetch_optional(&self.readers).await?;
        let (key, session, state, outcome) =
            found.ok_or_else(|| http_error!(NOT_FOUND, "there is no job {id}"))?;
        let Outcome { files, warnings, error } = serde_json::from_str(&outcome)?;
        let (url, state) = (format!("{ROOT}/jobs/{id}"), serde_json::from_value(state.into())?);
        let file = |(number, (name, bytes))| JobFile { name, bytes, url: format!("{url}/files/{number}") };
        let files = files.into_iter().enumerate().map(file).collect();
        let progress = if state == JobState::Done { 1.0 } else { 0.0 };
        Ok((key, Job { id, url, session, state, progress, files, warnings, error }))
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
