//! A server in a folder of its own, and plain requests to it.

use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use botscope_api::{Client, Remote, Upload};
use botscope_service::{Config, Server};
use botscope_video::{Capture, CaptureSettings};
use serde_json::Value;
use sqlx::{ConnectOptions, sqlite::SqliteConnectOptions};
use tempfile::TempDir;
use ureq::http::{HeaderMap, Request};

use crate::{
    marked,
    play::{Play, TICK_HZ},
};

pub const WRITE_TOKEN: &str = "a-token-that-can-write";
pub const READ_TOKEN: &str = "a-token-that-can-read";

pub struct Site {
    server: Option<Server>,
    pub config: Config,
    folder: TempDir,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Site {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with_tokens() -> Self {
        Self::with(|config| {
            (config.tokens, config.read_tokens) = (vec![WRITE_TOKEN.into()], vec![READ_TOKEN.into()])
        })
    }

    pub fn with(change: impl FnOnce(&mut Config)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut config = Config::new(folder.path().join("data"));
        change(&mut config);
        Self { server: Some(Server::start(config.clone()).unwrap()), config, folder }
    }

    /// Its port is kept for [`restart`](Self::restart).
    pub fn stop(&mut self) {
        self.config.listen = self.url().trim_start_matches("http://").parse().unwrap();
        self.server = None;
    }

    /// With `config` as it is by now.
    pub fn restart(&mut self) {
        self.server = None;
        self.server = Some(Server::start(self.config.clone()).unwrap());
    }

    /// `sql` makes the database what an older release would have left.
    pub fn restart_after(&mut self, sql: &'static str) {
        self.stop();
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let options = SqliteConnectOptions::new().filename(self.config.data.join("botscope.sqlite"));
            sqlx::raw_sql(sql).execute(&mut options.connect().await.unwrap()).await.unwrap();
        });
        self.restart();
    }

    pub fn url(&self) -> String {
        self.server.as_ref().unwrap().url()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn client(&self) -> Client {
        Client::new(&self.url()).unwrap().with_token(Some(WRITE_TOKEN))
    }

    /// With no header but those given. `route` is under `/api/v1`.
    pub fn bare(&self, method: &str, route: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Reply {
        let request = Request::builder().method(method).uri(format!("{}/api/v1{route}", self.url()));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let agent = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let (parts, mut body) =
            agent.build().new_agent().run(request.body(body.as_ref()).unwrap()).unwrap().into_parts();
        Reply {
            status: parts.status.as_u16(),
            headers: parts.headers,
            body: body.with_config().read_to_vec().unwrap(),
        }
    }

    pub fn send(&self, method: &str, route: &str, body: impl AsRef<[u8]>) -> Reply {
        self.bare(method, route, &[("authorization", &format!("Bearer {WRITE_TOKEN}"))], body)
    }

    pub fn get(&self, route: &str) -> Value {
        self.send("GET", route, "").json()
    }

    /// One field of each item of a list.
    pub fn each(&self, field: &str, route: &str) -> Value {
        self.get(route)["items"].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
    }

    /// Returns the session's route.
    pub fn import(&self, play: &Play) -> String {
        format!(
            "/sessions/{}",
            self.send("POST", "/sessions/import", play.lines()).json()["id"].as_str().unwrap()
        )
    }

    pub fn upload(&self, recording: &Path) -> Remote {
        let mut upload = Upload::new(&self.client(), recording).unwrap();
        upload.finish(Duration::ZERO, &mut |_| {}).unwrap();
        upload.session().clone()
    }

    /// Records into the folder `name`, with a video whose pictures show their frames, and returns the route.
    pub fn upload_with_video(&self, name: &str, play: &Play, frames: u64) -> String {
        play.record(&self.path(name));
        let settings =
            CaptureSettings { size: marked::SIZE, segment_seconds: 3.0, ..CaptureSettings::default() };
        let mut capture = Capture::create(&self.path(name), TICK_HZ as f64, settings).unwrap();
        for frame in 0..frames {
            capture.push(frame, &marked::picture(frame, marked::SIZE)).unwrap();
        }
        capture.finish().unwrap();
        route_of(&self.upload(&self.path(name)))
    }
}

impl Reply {
    /// Of a success.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(self.status < 300, "{}: {}", self.status, String::from_utf8_lossy(&self.body));
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    pub fn is_refused(&self, status: u16, words: &str) {
        let text = String::from_utf8_lossy(&self.body);
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, "application/problem+json"),
            "{text}"
        );
        let problem: Value = serde_json::from_str(&text).unwrap();
        assert!(problem["detail"].as_str().unwrap().contains(words), "{text} lacks {words:?}");
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

pub fn route_of(session: &Remote) -> String {
    session.url().split_once("/api/v1").unwrap().1.to_owned()
}

/// Every file under a folder, by its path inside it.
pub fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        match entry.path().is_dir() {
            true => files
                .extend(files_in(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes))),
            false => files.push((name, fs::read(entry.path()).unwrap())),
        }
    }
    files.sort();
    files
}

/// The limit only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(30));
    }
}
