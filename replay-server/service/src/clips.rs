//! Making the clips that were asked for, one at a time.

use std::{
    fs::{self, File},
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use botscope_api::{IncidentFilter, Job, JobState};
use botscope_clip::{Clip, Source, SourceError, Sources};
use botscope_edit::EditList;
use botscope_trace::{BlockSource, Reader, block::BlockInfo};
use botscope_video::Video;
use tempfile::TempDir;
use tokio::{runtime::Handle, sync::Notify};

use crate::{
    app::{App, blocking},
    fault::{Fault, Result},
    slots::lock,
    store::{Key, Outcome, Stored, Task, Window, remove_folder},
};

#[derive(Default)]
pub struct Clips {
    added: Notify,
    /// Emptying it stops the job.
    running: Mutex<Option<Running>>,
}

pub struct Running {
    pub id: i64,
    pub session: Key,
    progress: f64,
}

impl Clips {
    pub fn stop_if(&self, is_meant: impl FnOnce(&mut Running) -> bool) {
        lock(&self.running).take_if(is_meant);
    }
}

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
    let (_, mut job) = app.store.job(id).await?;
    if let Some(running) = lock(&app.clips.running).as_ref().filter(|running| running.id == id) {
        job.progress = running.progress;
    }
    Ok(job)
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
    let Some(Task { id, session, list }) = app.store.take_job().await? else { return Ok(false) };
    *lock(&app.clips.running) = Some(Running { id, session, progress: 0.0 });
    let (sessions, scratch) = (Sessions::new(app), app.store.scratch());
    let made = blocking(move || {
        let folder = TempDir::new_in(scratch)?;
        sessions.export(&list, folder.path()).map(|outcome| (folder, outcome))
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
        Err(fault) => (JobState::Failed, Outcome { error: Some(fault.detail), ..Outcome::default() }),
    };
    if app.store.settle_job(id, state, &outcome).await? {
        tracing::info!(job = id, ?state, error = outcome.error, "clip");
    } else {
        remove_folder(&target)?;
    }
    Ok(true)
}

fn keep(folder: TempDir, target: &Path) -> io::Result<()> {
    remove_folder(target)?;
    fs::create_dir_all(target.parent().unwrap_or(target))?;
    fs::rename(folder.path(), target)
}

/// All that a job can name: the ids of stored sessions. It is used from a blocking thread.
#[derive(Clone)]
struct Sessions {
    app: App,
    runtime: Handle,
}

impl Sessions {
    fn new(app: &App) -> Self {
        Self { app: app.clone(), runtime: Handle::current() }
    }

    fn refusal(&self, error: botscope_clip::Error) -> Fault {
        Fault::unusable(self.app.store.without_paths(&error.to_string()))
    }

    fn plan(&self, list: &EditList) -> Result<Clip> {
        Clip::plan(list, self).map_err(|error| self.refusal(error))
    }

    fn export(&self, list: &EditList, folder: &Path) -> Result<Outcome> {
        let exported = self.plan(list)?.export(folder, true, &mut |progress| {
            let is_wanted = lock(&self.app.clips.running).as_mut().map(|it| it.progress = progress).is_some();
            is_wanted && !self.app.is_stopping()
        });
        let exported = exported.map_err(|error| self.refusal(error))?;
        let mut files = Vec::new();
        for path in exported.files {
            // A slice of the trace is a recording's folder.
            let path = if path.is_dir() { path.join(botscope_trace::TRACE_FILE) } else { path };
            let file = File::open(&path)?;
            file.sync_all()?;
            let name = path.strip_prefix(folder).map_err(Fault::internal)?.to_string_lossy().into_owned();
            files.push((name, file.metadata()?.len()));
        }
        let warnings = exported.warnings.iter().map(|it| self.app.store.without_paths(it)).collect();
        Ok(Outcome { files, warnings, error: None })
    }
}

impl Sources for Sessions {
    fn open(&self, name: &str) -> Result<Source, SourceError> {
        let store = &self.app.store;
        let unknown = || format!("source: {name:?} is not the id of a session on this server");
        let session = self.runtime.block_on(store.find(name))?.ok_or_else(unknown)?.key;
        let incidents = self.runtime.block_on(store.incidents_of(
            session,
            &IncidentFilter::default(),
            Window::EVERYTHING,
        ))?;
        let reader =
            Reader::from_source(StoredTrace { sessions: self.clone(), session, id: name.to_owned() })?;
        let mut source = Source::recording(reader, None).with_incidents(incidents.items);
        match Video::of_recording(&store.folder_of(session)) {
            Ok(video) => source.video = video,
            Err(error) => source.video_fault = Some(error.to_string()),
        }
        Ok(source)
    }

    fn music(&self, _: &str) -> Result<PathBuf, SourceError> {
        Err("music: the server stores none; `botscope clip` can add it to a session's clip".into())
    }
}

struct StoredTrace {
    sessions: Sessions,
    session: Key,
    id: String,
}

impl StoredTrace {
    fn wait<T>(&self, query: impl Future<Output = Result<T>>) -> Result<T, botscope_trace::Error> {
        let unreadable =
            |fault| botscope_trace::Error::Read { name: self.name(), cause: io::Error::other(fault) };
        self.sessions.runtime.block_on(query).map_err(unreadable)
    }
}

impl BlockSource for StoredTrace {
    fn name(&self) -> String {
        self.id.clone()
    }

    fn blocks(&self, offset: u64) -> Result<Vec<BlockInfo>, botscope_trace::Error> {
        Ok(self.wait(self.sessions.app.store.blocks(self.session, offset, Window::EVERYTHING))?.items)
    }

    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, botscope_trace::Error> {
        self.wait(self.sessions.app.store.read(self.session, range))
    }
}
