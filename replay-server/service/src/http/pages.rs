//! The pages. They hold no data, so they need no token.

use axum::{
    Router,
    extract::Request,
    http::{Method, header},
    response::{Html, Redirect},
    routing::get,
};
use botscope_api::{ROOT, is_session_id};

use crate::app::App;

macro_rules! files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files![
    "alert.js",
    "api.js",
    "badges.js",
    "builds.js",
    "coordinates.js",
    "dom.js",
    "hotspots.js",
    "icon.svg",
    "main.js",
    "map.js",
    "reference.js",
    "session/clips.js",
    "session/frames.js",
    "session/heading.js",
    "session/incidents.js",
    "session/inspector.js",
    "session/lanes.js",
    "session/legend.js",
    "session/notes.js",
    "session/page.js",
    "session/playback.js",
    "session/props.js",
    "session/replay.js",
    "session/transport.js",
    "session/video.js",
    "sessions.js",
    "style.css",
    "words.js",
];

/// `main.js` fills the one page in by its path.
const PAGES: [&str; 5] = ["/", "/sessions/{id}", "/hotspots", "/builds", "/reference"];

pub fn router() -> Router<App> {
    let page = get(async || Html(include_str!("../../web/index.html")));
    let router = PAGES.iter().fold(Router::new(), |router, path| router.route(path, page.clone()));
    FILES.iter().fold(router, |router, &(name, text)| {
        let kind = match name.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        router.route(&format!("/web/{name}"), get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    })
}

/// Sends a browser from a session's URL to its page, so that one link serves people and commands.
pub fn redirect(request: &Request) -> Option<Redirect> {
    let page = request.uri().path_and_query()?.as_str().strip_prefix(ROOT)?;
    let id = page.strip_prefix("/sessions/")?.split('?').next()?;
    let wants_page =
        request.headers().get(header::ACCEPT)?.as_bytes().starts_with(b"text/html,application/xhtml");
    (wants_page && request.method() == Method::GET && is_session_id(id)).then(|| Redirect::to(page))
}
