//! Making the clips that were asked for, one at a time.

mod sessions;
mod worker;

use std::{
    fs::{self, File},
    io,
    path::{MAIN_SEPARATOR, Path, PathBuf},
    time::Duration,
};

use botscope_api::{Job, JobState, Page};
use botscope_edit::EditList;
pub use sessions::Sessions;
use tempfile::TempDir;
pub use worker::ClipWorker;
use worker::Running;

use crate::{
    app::App,
    error::{HttpError, Result},
    slots::lock,
    store::{Outcome, QueuedJob, Stored, Window, remove_folder},
    threads::blocking,
};

/// Queues a list that is found to be sound. A part that names no source is cut from `stored`.
pub async fn submit(app: &App, stored: &Stored, mut list: EditList) -> Result<Job> {
    list.source.get_or_insert_with(|| stored.id().to_owned());
    let sessions = Sessions::new(app);
    let list = blocking(move || sessions.plan(&list).map(|_| list)).await?;
    let id = app.store.add_job(stored.key, &list).await?;
    app.clips.added.notify_one();
    job(app, id).await
}

pub async fn job(app: &App, id: i64) -> Result<Job> {
    Ok(with_progress(app, app.store.job(id).await?.1))
}

pub async fn jobs_of(app: &App, stored: &Stored, window: Window) -> Result<Page<Job>> {
    let Page { items, next } = app.store.jobs_of(stored, window).await?;
    Ok(Page { items: items.into_iter().map(|job| with_progress(app, job)).collect(), next })
}

fn with_progress(app: &App, mut job: Job) -> Job {
    if let Some(running) = lock(&app.clips.running).as_ref().filter(|running| running.id == job.id) {
        job.progress = running.progress;
    }
    job
}

/// A job that has ended stays as it is.
pub async fn cancel(app: &App, id: i64) -> Result<Job> {
    app.store.settle_job(id, JobState::Cancelled, &Outcome::default()).await?;
    app.clips.stop_if(|running| running.id == id);
    job(app, id).await
}

pub async fn work(app: App) {
    while !app.is_stopping() {
        match next(&app).await {
            Ok(true) => {}
            Ok(false) => tokio::select! {
                () = app.clips.added.notified() => {}
                () = app.stopped() => {}
            },
            Err(error) => {
                tracing::error!(%error, "cannot work on clips");
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

/// Says whether there was a job.
async fn next(app: &App) -> Result<bool> {
    let Some(QueuedJob { id, session, list }) = app.store.take_job().await? else { return Ok(false) };
    *lock(&app.clips.running) = Some(Running { id, session, progress: 0.0 });
    let worker = app.clone();
    let made = blocking(move || {
        let folder = TempDir::new_in(worker.store.scratch())?;
        export(&worker, &list, folder.path()).map(|outcome| (folder, outcome))
    });
    let made = made.await;
    let is_wanted = lock(&app.clips.running).take().is_some();
    let target = app.store.job_folder(session, id);
    let kept = made.and_then(|(folder, outcome)| {
        Ok(is_wanted.then(|| keep(folder, &target)).transpose().map(|_| outcome)?)
    });
    let (state, outcome) = match kept {
        Ok(outcome) => (JobState::Done, outcome),
        Err(_) if app.is_stopping() => (JobState::Queued, Outcome::default()),
        Err(error) => (JobState::Failed, Outcome { error: Some(error.detail), ..Outcome::default() }),
    };
    if app.store.settle_job(id, state, &outcome).await? {
        tracing::info!(job = id, ?state, error = outcome.error, "clip");
    } else {
        remove_folder(&target)?;
    }
    Ok(true)
}

fn export(app: &App, list: &EditList, folder: &Path) -> Result<Outcome> {
    let sessions = Sessions::new(app);
    let exported = sessions.plan(list)?.export(folder, true, &mut |progress| {
        let is_wanted = lock(&app.clips.running).as_mut().map(|it| it.progress = progress).is_some();
        is_wanted && !app.is_stopping()
    });
    let exported = exported.map_err(|error| sessions.refusal(error))?;
    let mut files = Vec::new();
    for path in exported.files.into_iter().flat_map(files_of) {
        let file = File::options().write(true).open(&path)?;
        file.sync_all()?;
        let name = path.strip_prefix(folder).map_err(HttpError::internal)?.to_string_lossy();
        let name = name.replace(MAIN_SEPARATOR, "/");
        files.push((name, file.metadata()?.len()));
    }
    let warnings = exported.warnings.iter().map(|it| app.store.without_paths(it)).collect();
    Ok(Outcome { files, warnings, error: None })
}

/// A slice of the trace is a recording's folder.
fn files_of(exported: PathBuf) -> Vec<PathBuf> {
    if !exported.is_dir() {
        return vec![exported];
    }
    let names = [botscope_trace::TRACE_FILE, botscope_store::settings::FILE];
    names.iter().map(|name| exported.join(name)).filter(|file| file.exists()).collect()
}

fn keep(folder: TempDir, target: &Path) -> io::Result<()> {
    remove_folder(target)?;
    fs::create_dir_all(target.parent().unwrap_or(target))?;
    botscope_platform::rename(folder.path(), target)
}
