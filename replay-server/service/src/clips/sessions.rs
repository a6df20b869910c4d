//! Stored sessions as recordings, and as the sources of a clip.

use std::{io, ops::Range, path::PathBuf, sync::Arc};

use botscope_api::IncidentFilter;
use botscope_clip::{Clip, Source, SourceError, Sources};
use botscope_diagnose::{Incident, Overview, SettingsFile};
use botscope_edit::EditList;
use botscope_store::{self as recordings, Recording, Session};
use botscope_trace::{BlockSource, Reader, block::BlockInfo};
use botscope_video::Video;
use tokio::runtime::Handle;

use crate::{
    app::App,
    error::{HttpError, Result},
    store::{Key, Window},
};

/// All that a job can name: the ids of stored sessions. It is used from a blocking thread.
#[derive(Clone)]
pub struct Sessions {
    app: App,
    runtime: Handle,
}

impl Sessions {
    pub fn new(app: &App) -> Self {
        Self { app: app.clone(), runtime: Handle::current() }
    }

    pub fn refusal(&self, error: botscope_clip::Error) -> HttpError {
        HttpError::unusable(self.app.store.without_paths(&error.to_string()))
    }

    pub fn recording(&self, session: Key, id: &str) -> recordings::Result<Recording> {
        Recording::of_session(
            id,
            Arc::new(StoredSession { sessions: self.clone(), session, id: id.to_owned() }),
        )
    }

    pub fn plan(&self, list: &EditList) -> Result<Clip> {
        Clip::plan(list, self).map_err(|error| self.refusal(error))
    }
}

impl Sources for Sessions {
    fn open(&self, name: &str) -> Result<Source, SourceError> {
        let store = &self.app.store;
        let unknown = || format!("source: {name:?} is not the id of a session on this server");
        let session = self.runtime.block_on(store.find(name))?.ok_or_else(unknown)?.key;
        Ok(Source::of_recording(self.recording(session, name)?))
    }

    fn music(&self, _: &str) -> Result<PathBuf, SourceError> {
        Err("music: the server stores none; `botscope clip` can add it to a session's clip".into())
    }
}

#[derive(Clone)]
struct StoredSession {
    sessions: Sessions,
    session: Key,
    id: String,
}

impl StoredSession {
    fn wait<T>(&self, query: impl Future<Output = Result<T>>) -> Result<T, botscope_trace::Error> {
        let unreadable =
            |error| botscope_trace::Error::Read { name: self.name(), cause: io::Error::other(error) };
        self.sessions.runtime.block_on(query).map_err(unreadable)
    }
}

impl Session for StoredSession {
    fn reader(&self) -> recordings::Result<Reader> {
        Ok(Reader::from_source(self.clone())?)
    }

    fn video(&self) -> recordings::Result<Option<Video>> {
        Ok(Video::of_recording(&self.sessions.app.store.folder_of(self.session))?)
    }

    fn has_attached_video(&self) -> recordings::Result<bool> {
        Ok(botscope_video::has_attached(&self.sessions.app.store.folder_of(self.session)))
    }

    fn incidents(&self) -> recordings::Result<Vec<Incident>> {
        let all = IncidentFilter::default();
        Ok(self.wait(self.sessions.app.store.incidents_of(self.session, &all, Window::EVERYTHING))?.items)
    }

    fn overview(&self) -> recordings::Result<Overview> {
        Ok(self.wait(self.sessions.app.store.overview(self.session))?)
    }

    fn settings(&self) -> recordings::Result<Option<SettingsFile>> {
        let settings = self.wait(self.sessions.app.store.settings(self.session))?;
        Ok(Some(settings).filter(|settings| *settings != SettingsFile::default()))
    }
}

impl BlockSource for StoredSession {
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
