//! The settings that a recording was diagnosed with travel with it.

use std::fs;

use botscope_service::{Config, Server};
use serde_json::json;

use crate::{
    files::stuck_trace,
    run::{Desk, words},
};

const PATIENT: &str = "# Our bots take their time.\nstuck_seconds = 60\n";
const KEPT: &str = "version = 1\nstuck_seconds = 60\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("run.jsonl", stuck_trace());
    desk.write("patient.toml", PATIENT);
    desk.run(&words("import run.jsonl --out rec"));
    desk
}

fn said(desk: &Desk, command: &str) -> String {
    String::from_utf8(desk.exits_with(0, &words(command)).stderr).unwrap()
}

fn kept(desk: &Desk, file: &str) -> Option<String> {
    fs::read_to_string(desk.path(file)).ok()
}

#[test]
fn why_keeps_them_once_and_deleting_the_file_undoes_it() {
    let desk = desk();
    for (name, file) in [("rec", "rec/diagnosis.toml"), ("run.jsonl", "run.jsonl.diagnosis.toml")] {
        let why = format!("why {name} --settings patient.toml");
        assert!(said(&desk, &why).contains(&format!("Kept these settings in {file}")));
        assert_eq!((said(&desk, &why).as_str(), kept(&desk, file).as_deref()), ("", Some(KEPT)));

        assert_eq!(desk.causes(name), []);
        assert!(desk.error(&["clip", name, "--incident", "1"]).contains("has no incidents"));
        assert_eq!(desk.json(&["info", name, "--json"])["settings"], json!({"stuck_seconds": 60}));
        fs::remove_file(desk.path(file)).unwrap();
        assert_eq!(desk.causes(name).len(), 1);
    }
}

#[test]
fn sessions_filters_by_what_they_find() {
    let desk = desk();
    let cause = desk.causes("rec").remove(0).1;
    desk.run(&words("import run.jsonl --out calm --settings patient.toml"));
    let listed = desk.json(&["sessions", ".", "--cause", &cause, "--json"])["items"].take();
    assert_eq!((listed.as_array().unwrap().len(), &listed[0]["recording"]), (1, &json!("rec")));
}

#[test]
fn a_baseline_is_never_written() {
    let desk = desk();
    desk.run(&words("import run.jsonl --out old"));
    desk.run(&words("why rec --against old --settings patient.toml"));
    assert_eq!(kept(&desk, "old/diagnosis.toml"), None);
    assert!(said(&desk, "why rec --against old").contains("the two builds keep different settings"));
}

#[test]
fn a_place_that_cannot_be_written_is_a_warning() {
    let desk = desk();
    fs::create_dir(desk.path("rec/diagnosis.toml")).unwrap();
    let said = said(&desk, "why rec --settings patient.toml --fail-on stuck");
    assert!(said.contains("warning: cannot write rec/diagnosis.toml"), "{said}");
}

#[test]
fn all_that_makes_a_recording_passes_them_on() {
    let desk = desk();
    desk.write("keen.toml", "stuck_seconds = 4");
    for (command, made) in [
        ("import run.jsonl --out a --settings keen.toml", "a"),
        ("import run.jsonl --out b --settings keen.toml --follow --idle 0", "b"),
        ("record --out c --seconds 1 --no-video --settings keen.toml", "c"),
        ("soak --out d --seeds 1 --seconds 25 --fault waiting-for-path --settings keen.toml", "d/seed-1"),
        ("export a --from 1 --format recording -o e", "e"),
        ("clip a --incident 1 --size 160x90 -o f.png", "f.trace"),
    ] {
        desk.run(&words(command));
        let kept = kept(&desk, &format!("{made}/diagnosis.toml"));
        assert_eq!(kept.as_deref(), Some("version = 1\nstuck_seconds = 4\n"), "{command}");
    }
    desk.run(&words("clip rec --incident 1 --size 160x90 -o f.png --force"));
    assert_eq!(kept(&desk, "f.trace/diagnosis.toml"), None);
}

#[test]
fn a_damaged_file_is_an_error_until_it_is_replaced() {
    let desk = desk();
    let server = Server::start(Config::new(desk.path("data"))).unwrap();
    let upload = format!("upload rec --server {}", server.url());
    for (contents, cause) in
        [("stuck_secs = 6", "stuck_secs"), ("version = 2", "version 2"), ("stuck_se", "line 1")]
    {
        desk.write("rec/diagnosis.toml", contents);
        for command in
            ["why rec", "info rec", "clip rec --incident 1", "export rec --format recording -o x", &upload]
        {
            let said = desk.error(&words(command));
            assert!(said.contains("rec/diagnosis.toml") && said.contains(cause), "{command}: {said}");
        }
    }
    desk.run(&words("why rec --settings patient.toml"));
    assert_eq!(desk.causes("rec"), []);
}

#[test]
fn a_session_has_those_of_its_last_upload() {
    let desk = desk();
    let server = Server::start(Config::new(desk.path("data"))).unwrap();
    let upload = || desk.run(&["upload", "rec", "--server", &server.url()]).trim().to_owned();
    let counts = |url: &str| {
        (desk.causes(url).len(), botscope_api::Remote::at(url).unwrap().incidents().unwrap().len())
    };
    desk.run(&words("why rec --settings patient.toml"));
    assert_eq!(counts(&upload()), (0, 0));
    fs::remove_file(desk.path("rec/diagnosis.toml")).unwrap();
    assert_eq!(counts(&upload()), (1, 1));

    let url = upload();
    assert!(said(&desk, &format!("why {url} --settings patient.toml")).contains("this answer only"));
    assert_eq!(counts(&url), (1, 1));
    desk.run(&words("why rec --settings patient.toml"));
    assert_eq!(counts(&upload()), (0, 0));
}
