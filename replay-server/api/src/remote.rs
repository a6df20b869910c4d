//! One session on a server.

use std::{io, ops::Range, time::Duration};

use botscope_diagnose::{Incident, Overview, SettingsFile};
use botscope_trace::{BlockSource, Reader, TRACE_FILE, block::BlockInfo};
use serde_json::json;

use crate::{
    Client, Error, Note, NoteText, Result, Session, SessionChange, StoredFile, VideoInfo, is_session_id,
};

/// For answers that take a pass over the whole session: its video put together, or a new diagnosis.
const LONG_TIMEOUT: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub struct Remote {
    client: Client,
    /// Under `/api/v1`.
    route: String,
}

impl Client {
    /// A session on this server, which need not exist yet.
    pub fn session(&self, id: &str) -> Result<Remote> {
        if !is_session_id(id) {
            return Err(Error::Address(format!("{id:?} is not a session's id")));
        }
        Ok(Remote { client: self.clone(), route: format!("/sessions/{id}") })
    }
}

impl Remote {
    /// By its URL, or by that of its page.
    pub fn at(url: &str) -> Result<Self> {
        let client = Client::new(url)?;
        let Some((_, rest)) = url.trim().split_once("/sessions/") else {
            return Err(Error::Address(format!(
                "{url} is not a session's URL; `botscope sessions --server {}` lists those",
                client.server()
            )));
        };
        client.session(rest.split(['/', '?', '#']).next().unwrap_or(rest))
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    /// What a command takes as `REC`. A browser is sent from there to the session's page.
    pub fn url(&self) -> String {
        self.client.url(&self.route)
    }

    pub fn get(&self) -> Result<Session> {
        self.client.get(&self.route, ())
    }

    /// Fetches only the blocks that are read. [`Reader::refresh`] follows a live session.
    pub fn reader(&self) -> Result<Reader> {
        // A session that is not there is told in the server's words, and not as a damaged trace.
        self.get()?;
        Ok(Reader::from_source(self.clone())?)
    }

    /// In order of their start.
    pub fn incidents(&self) -> Result<Vec<Incident>> {
        self.client.all(&self.route("incidents"), ())
    }

    /// Its problems, and what was checked and excused.
    pub fn overview(&self) -> Result<Overview> {
        match self.client.get(&self.route("overview"), ()) {
            // An older server has only the incidents.
            Err(error) if error.status() == Some(404) => Ok(Overview::new(&self.incidents()?, None)),
            overview => overview,
        }
    }

    /// Its video as it is now, with a whole URL. Ask again to see more of a live session's.
    pub fn video(&self) -> Result<Option<VideoInfo>> {
        let request = self.client.signed(self.client.agent.get(self.url_of("video/info")));
        match self
            .client
            .json::<VideoInfo>(request.config().timeout_per_read(Some(LONG_TIMEOUT)).build().call())
        {
            Ok(info) => Ok(Some(VideoInfo { url: self.client.server().to_owned() + &info.url, ..info })),
            Err(error) if error.status() == Some(404) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Those that it is diagnosed with, unless they are the defaults.
    pub fn settings(&self) -> Result<Option<SettingsFile>> {
        let url = self.url_of("settings");
        let bytes = match self.client.bytes(self.client.signed(self.client.agent.get(&url)).call()) {
            // An older server keeps none.
            Err(error) if error.status() == Some(404) => return Ok(None),
            bytes => bytes?,
        };
        let text = String::from_utf8(bytes).map_err(|cause| self.client.strange(cause))?;
        let settings = SettingsFile::parse(&text, url.as_ref()).map_err(botscope_store::Error::from)?;
        Ok(Some(settings).filter(|settings| *settings != SettingsFile::default()))
    }

    /// If they differ from its own, it has been diagnosed again by the time that this returns.
    pub fn replace_settings(&self, settings: &SettingsFile) -> Result<Session> {
        let request = self.client.signed(self.client.agent.put(self.url_of("settings")));
        let request = request.config().timeout_per_read(Some(LONG_TIMEOUT)).build();
        self.client.json(request.content_type("application/octet-stream").send(settings.to_toml()))
    }

    pub fn change(&self, change: &SessionChange) -> Result<Session> {
        self.client.json(self.client.signed(self.client.agent.patch(self.url())).send_json(change))
    }

    pub fn delete(&self) -> Result<()> {
        self.client.bytes(self.client.signed(self.client.agent.delete(self.url())).call()).map(drop)
    }

    /// In order of frame, after those that have none.
    pub fn notes(&self) -> Result<Vec<Note>> {
        self.client.all(&self.route("notes"), ())
    }

    pub fn add_note(&self, note: &NoteText) -> Result<Note> {
        self.client.json(self.client.signed(self.client.agent.post(self.url_of("notes"))).send_json(note))
    }

    pub fn replace_note(&self, id: i64, note: &NoteText) -> Result<Note> {
        let request = self.client.agent.put(self.url_of(&format!("notes/{id}")));
        self.client.json(self.client.signed(request).send_json(note))
    }

    pub fn delete_note(&self, id: i64) -> Result<()> {
        let request = self.client.agent.delete(self.url_of(&format!("notes/{id}")));
        self.client.bytes(self.client.signed(request).call()).map(drop)
    }

    /// How much the server has of each file of the recording: none, if it has no such session.
    pub fn files(&self) -> Result<Vec<StoredFile>> {
        match self.client.all(&self.route("files"), ()) {
            Err(error) if error.status() == Some(404) => Ok(Vec::new()),
            files => files,
        }
    }

    /// Sends the bytes that lie at `offset` in a file. `is_last` says that the trace ends with them.
    pub fn send(&self, name: &str, offset: u64, bytes: &[u8], is_last: bool) -> Result<StoredFile> {
        let request = self.client.signed(self.client.agent.put(self.url_of(&format!("files/{name}"))));
        let request =
            request.query("offset", offset.to_string()).query_pairs(is_last.then_some(("last", "true")));
        self.client.json(request.content_type("application/octet-stream").send(bytes))
    }

    /// Sends a part of a trace's header, which the server holds until [`send`](Self::send) brings the last.
    pub(crate) fn send_header_part(&self, offset: u64, bytes: &[u8]) -> Result<StoredFile> {
        let request = self.client.signed(self.client.agent.put(self.url_of(&format!("files/{TRACE_FILE}"))));
        let request = request.query("offset", offset.to_string()).query("hold", "true");
        self.client.json(request.content_type("application/octet-stream").send(bytes))
    }

    /// A range of one of the recording's files, which must not be empty.
    pub fn fetch(&self, name: &str, range: Range<u64>) -> Result<Vec<u8>> {
        self.client.fetch(&self.url_of(&format!("files/{name}")), range)
    }

    fn route(&self, part: &str) -> String {
        format!("{}/{part}", self.route)
    }

    fn url_of(&self, part: &str) -> String {
        self.client.url(&self.route(part))
    }

    fn unreadable(&self, cause: Error) -> botscope_trace::Error {
        botscope_trace::Error::Read { name: self.url(), cause: io::Error::other(cause) }
    }
}

impl BlockSource for Remote {
    fn name(&self) -> String {
        self.url()
    }

    fn blocks(&self, offset: u64) -> Result<Vec<BlockInfo>, botscope_trace::Error> {
        self.client.all(&self.route("blocks"), json!({ "offset": offset })).map_err(|it| self.unreadable(it))
    }

    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, botscope_trace::Error> {
        self.fetch(TRACE_FILE, range).map_err(|cause| self.unreadable(cause))
    }
}
