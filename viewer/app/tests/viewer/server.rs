//! Sessions on a server of the test's own.

use std::time::Duration;

use botscope_api::{Client, Remote, SessionChange, Upload};
use botscope_service::{Config, Server};
use botscope_store::Location;
use botscope_trace::Reader;
use botscope_viewer::Launch;
use egui::Key;

use crate::marked;
use crate::skirmish;
use crate::video::{hide_overlays, picture};
use crate::window::{Desk, Window};

fn serve(desk: &Desk) -> Server {
    Server::start(Config::new(desk.path("data"))).unwrap()
}

fn start_upload(server: &Server, desk: &Desk, name: &str) -> Upload {
    Upload::new(&Client::new(&server.url()).unwrap(), &desk.path(name)).unwrap()
}

fn finish(mut upload: Upload) -> Remote {
    upload.finish(Duration::from_secs(60), &mut |_| {}).unwrap();
    upload.session().clone()
}

fn open(desk: &Desk, url: String, is_drawn: bool) -> Window {
    desk.launch(Launch::at(Location::Url(url)), is_drawn)
}

#[test]
fn a_servers_sessions_are_browsed_and_filtered() {
    let desk = Desk::new();
    let mut calm = skirmish::start(&desk.path("calm"));
    skirmish::play(&mut calm, 0..120);
    calm.finish().unwrap();
    let server = serve(&desk);
    for (name, title) in [("match", "Stuck at the wall"), ("calm", "All is well")] {
        let change = SessionChange { title: Some(title.to_owned()), ..SessionChange::default() };
        finish(start_upload(&server, &desk, name)).change(&change).unwrap();
    }

    let mut window = open(&desk, server.url(), false);
    window.assert_says(&["Stuck at the wall", "All is well"]);
    window.fill("Filter", "colour:red");
    window.assert_says(&["\"colour\" is not a filter"]);
    window.fill("Filter", "level:yard cause:no-intent");
    assert!(!window.says("All is well"));
    window.click("Stuck at the wall");
    window.assert_says(&["Incident 2: red-2 no-intent", "Lane of red-1"]);
}

#[test]
fn a_session_shows_its_video_and_shares_its_notes() {
    let desk = Desk::with_video();
    let server = serve(&desk);
    let session = finish(start_upload(&server, &desk, "match"));
    let mut window = open(&desk, session.url(), true);
    hide_overlays(&mut window);
    window.seek(15.0);
    assert_eq!(marked::number(&picture(&mut window)), 900);

    window.press(Key::M);
    window.type_text("Zoë's door");
    let notes = Vec::from_iter(session.notes().unwrap().into_iter().map(|note| (note.frame, note.text)));
    assert_eq!(notes, [(Some(900), "Zoë's door".to_owned())]);
    let mut other = open(&desk, session.url(), false);
    other.click("Notes");
    assert_eq!(other.widget("Note 1").value().unwrap(), "Zoë's door");
}

#[test]
fn only_what_is_in_view_is_read_and_a_lost_server_is_a_message_until_it_is_back() {
    let desk = Desk::empty();
    let mut recorder = skirmish::start(&desk.path("match"));
    skirmish::play(&mut recorder, 0..18_000);
    recorder.finish().unwrap();
    let server = serve(&desk);
    let listen = server.url().trim_start_matches("http://").parse().unwrap();
    let mut window = open(&desk, finish(start_upload(&server, &desk, "match")).url(), false);
    let tiles = &window.document().recording.as_ref().unwrap().scanned.tiles;
    assert_eq!(Vec::from_iter(tiles.keys().copied()), [0, 1]);

    drop(server);
    window.harness.key_press(Key::End);
    window.wait_for("cannot reach");
    window.wait_until("no other frame stands in", |window| window.shown_frame().is_none());
    let _server = Server::start(Config { listen, ..Config::new(desk.path("data")) }).unwrap();
    window.wait_until("the last frame", |window| {
        window.shown_frame() == Some(17_999) && !window.says("cannot reach")
    });
}

#[test]
fn a_live_session_is_followed() {
    let desk = Desk::empty();
    let (server, mut recorder) = (serve(&desk), skirmish::start(&desk.path("match")));
    skirmish::play(&mut recorder, 0..130);
    let mut window = desk.open("");
    window.wait_until("the first block", |_| {
        Reader::open(desk.path("match")).is_ok_and(|it| it.extent().is_some())
    });
    let mut upload = start_upload(&server, &desk, "match");
    upload.catch_up().unwrap();
    window.fill("Address", &upload.session().url());

    skirmish::play(&mut recorder, 130..900);
    window.wait_until("the newest frames", |window| {
        upload.catch_up().unwrap();
        window.says("Live") && window.shown_frame() > Some(800) && window.says("red-1 navmesh-mismatch")
    });
    recorder.finish().unwrap();
    finish(upload);
    window.wait_until("the end", |window| !window.says("Live") && window.frame() == 899);
}
