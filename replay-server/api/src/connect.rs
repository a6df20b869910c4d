//! Opening a session by its URL, as any other recording is opened.

use std::sync::Arc;

use botscope_diagnose::{Incident, Overview, SettingsFile};
use botscope_store::{Notebook, Result, Session};
use botscope_trace::Reader;
use botscope_video::{ATTACHED_VIDEO, Video};

use crate::{Remote, notebook::SessionNotes, video::ServedVideo};

/// The [`Connect`](botscope_store::Connect) that reaches servers over HTTP.
pub fn connect(url: &str) -> Result<Arc<dyn Session>> {
    Ok(Arc::new(Remote::at(url)?))
}

impl Session for Remote {
    fn reader(&self) -> Result<Reader> {
        Ok(Remote::reader(self)?)
    }

    fn video(&self) -> Result<Option<Video>> {
        let Some(info) = Remote::video(self)? else { return Ok(None) };
        Ok(Some(Video::of_remote(ServedVideo::open(self.client().clone(), info.url)?)?))
    }

    fn has_attached_video(&self) -> Result<bool> {
        Ok(self.files()?.iter().any(|file| file.name.ends_with(ATTACHED_VIDEO)))
    }

    fn incidents(&self) -> Result<Vec<Incident>> {
        Ok(Remote::incidents(self)?)
    }

    fn overview(&self) -> Result<Overview> {
        Ok(Remote::overview(self)?)
    }

    fn settings(&self) -> Result<Option<SettingsFile>> {
        Ok(Remote::settings(self)?)
    }

    fn notebook(&self, reader: &Reader) -> Option<Box<dyn Notebook>> {
        Some(Box::new(SessionNotes::new(self.clone(), reader.clone())))
    }
}
