//! From a match to a bug report, with nothing but the zip.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
};

use serde_json::Value;

use crate::{
    desk::{Desk, Running, folder_in, program, wait_until},
    screen::{INCIDENT, see},
};

/// The body of a reply that must be a success.
fn ask(server: &str, request: &str, body: &str) -> Vec<u8> {
    let address = server.strip_prefix("http://").unwrap();
    let mut stream = TcpStream::connect(address).unwrap();
    let headers =
        format!("Host: {address}\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
    write!(stream, "{request} HTTP/1.0\r\n{headers}\r\n\r\n{body}").unwrap();
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).unwrap();
    assert!(reply[9] == b'2', "{request}: {}", String::from_utf8_lossy(&reply));
    reply.split_off(reply.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4)
}

fn ask_json(server: &str, request: &str, body: &str) -> Value {
    serde_json::from_slice(&ask(server, request, body)).unwrap()
}

fn serve(desk: &Desk, data: &str) -> (Running, String) {
    let mut server = desk.start(&["serve", "--data", data, "--listen", "127.0.0.1:0"]);
    let url = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, url)
}

#[test]
fn the_zip_has_its_version_and_its_licences() {
    let version = Desk::new().run(&["--version"]);
    assert!(version.starts_with(concat!("botscope ", env!("CARGO_PKG_VERSION"))), "{version}");
    let read =
        |name: &str| fs::read_to_string(folder_in("BOTSCOPE_UNPACKED").join("licences").join(name)).unwrap();
    assert!(read("SOURCE.txt").contains("x264_") && !read("SOURCE.txt").contains('@'));
    assert!(read("COPYING.GPLv3").contains("Version 3") && read("crates.txt").contains("\negui "));
}

#[test]
fn the_demo_finishes_and_the_viewer_shows_its_incident() {
    let desk = Desk::new();
    let told = desk.run(&["demo", "--no-window", "--out", "demo"]);
    assert!(told.contains("navmesh-mismatch") && desk.path("demo/bug-report/report.md").exists(), "{told}");

    let again = told.lines().find(|line| line.trim().starts_with("botscope view")).unwrap();
    let _viewer = Running(desk.command(&Vec::from_iter(again.split_whitespace().skip(1))).spawn().unwrap());
    see(&desk, "Botscope", INCIDENT, "incident.png");
}

#[test]
#[ignore = "needs ../shared"]
fn an_openarena_trace_is_diagnosed() {
    let traces = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/traces/openarena");
    let answer = Desk::new().json(&["why", traces.join("am_lavactfxl-ctf.jsonl.gz").to_str().unwrap()]);
    let labels: Value = serde_json::from_slice(&fs::read(traces.join("expected.json")).unwrap()).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    for episode in list(&labels["am_lavactfxl-ctf"]["incidents"]) {
        let is_it = |found: &Value| {
            found["bot"] == episode["bot"] && list(&episode["causes"]).contains(&found["cause"])
        };
        assert!(list(&answer["incidents"]).iter().any(is_it), "{episode}");
    }
}

#[test]
fn the_server_takes_a_session_cuts_a_clip_is_backed_up_and_stops_at_ctrl_c() {
    let desk = Desk::with_trace();
    let (server, url) = serve(&desk, "team data");
    assert_eq!(ask_json(&url, "GET /api/v1/health", "")["status"], "ok");
    desk.run(&["record", "--out", "own", "--seconds", "2", "--size", "320x180", "--upload", &url]);
    desk.run(&["import", "trace.jsonl", "--out", "rec"]);
    let session = desk.run(&["upload", "rec", "--server", &url]);
    assert_eq!(desk.incidents(session.trim()), 1);

    let clips = format!("POST /api/v1/sessions/{}/clips", session.trim().rsplit('/').next().unwrap());
    let mut job = ask_json(&url, &clips, r#"{"parts": [{"incident": "1"}], "output": {"size": "320x180"}}"#);
    wait_until("the clip is made", || {
        job = ask_json(&url, &format!("GET {}", job["url"].as_str().unwrap()), "");
        job["state"] == "done" || job["state"] == "failed"
    });
    assert_eq!(job["state"], "done", "{job}");
    for file in job["files"].as_array().unwrap() {
        assert!(!ask(&url, &format!("GET {}", file["url"].as_str().unwrap()), "").is_empty());
    }

    desk.run(&["backup", "--data", "team data", "--out", "copy"]);
    assert_eq!(server.ctrl_c(), 0);
    let (_restored, url) = serve(&desk, "copy");
    assert_eq!(desk.json(&["sessions", "--server", &url])["items"].as_array().unwrap().len(), 2);
}

#[test]
fn the_other_commands_run() {
    let desk = Desk::with_trace();
    fs::create_dir(desk.path("my game")).unwrap();
    desk.run(&["record", "--out", "own", "--seconds", "4", "--size", "320x180"]);
    for (line, expected) in [
        ("botscope add c \"my game\"", "botscope.h"),
        ("botscope find trace.jsonl --where \"speed < 0.2\" --for 3", "1"),
        ("botscope record --out long --seconds 30 --no-video && botscope events long", "shot by"),
        ("botscope diff trace.jsonl trace.jsonl", "1 incident is in both runs"),
        ("botscope export trace.jsonl -o bots.parquet && dir /b", "bots.parquet"),
        ("botscope clip own --keep 0-1,2-3 --save-edits edits.toml -o cut.mp4", "cut.mp4"),
        ("botscope clip --edits edits.toml --speed 2 --caption Zoë -o cut.gif", "cut.gif"),
        ("botscope clip own --max-size 40kB -o small.mp4", "small.mp4"),
        ("botscope import trace.jsonl --video cut.mp4 --out joined && botscope info joined", "320x180"),
        ("botscope sessions .", "joined"),
        ("botscope level bake harbour -o harbour.level", "baked harbour"),
        ("botscope tournament --red tree --blue baseline --matches 2 --seconds 10", "baseline"),
        ("botscope soak --seeds 2 --seconds 10 --out ours && dir /b ours", "summary.json"),
        ("botscope completions powershell", "Register-ArgumentCompleter"),
    ] {
        let printed = desk.typed(line);
        assert!(printed.contains(expected), "{line} printed {printed}");
    }
    desk.run(&["soak", "--seeds", "2", "--out", "theirs", "--", &program("game"), "quick"]);
    assert_eq!(desk.incidents(r"theirs\seed-1"), 1);
}
