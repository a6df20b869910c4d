//! Stored sessions as the sources of a clip.

use std::{io, ops::Range, path::PathBuf};

use botscope_api::IncidentFilter;
use botscope_clip::{Clip, Source, SourceError, Sources};
use botscope_edit::EditList;
use botscope_trace::{BlockSource, Reader, block::BlockInfo};
use botscope_video::Video;
use tokio::runtime::Handle;

use crate::{
    app::App,
    fault::{Fault, Result},
    store::{Key, Window},
};

/// All that a job can name: the ids of stored sessions. It is used from a blocking thread.
#[derive(Clone)]
pub(super) struct Sessions {
    app: App,
    runtime: Handle,
}

impl Sessions {
    pub fn new(app: &App) -> Self {
        Self { app: app.clone(), runtime: Handle::current() }
    }

    pub fn refusal(&self, error: botscope_clip::Error) -> Fault {
        Fault::unusable(self.app.store.without_paths(&error.to_string()))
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
