use std::{fs, io::Write};

use botscope_diagnose::{Settings, diagnose};
use botscope_trace::{Reader, Summary};
use flate2::{Compression, write::GzEncoder};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::{
    play::Play,
    site::{Site, files_in, route_of},
};

fn recorded(site: &Site, name: &str) -> (String, Vec<u8>) {
    Play::new(10).record(&site.path(name));
    let id = Reader::open(site.path(name)).unwrap().header().id.clone();
    (format!("/sessions/{id}"), fs::read(site.path(name).join("trace.bst")).unwrap())
}

#[test]
fn a_session_downloads_as_the_recording_that_was_sent_however_often() {
    let site = Site::new();
    let route = site.upload_with_video("sent", &Play::new(10), 300);
    let before = site.get(&route);
    site.upload(&site.path("sent"));
    assert_eq!(site.get("/sessions")["items"], json!([before]));

    let archive = site.send("GET", &format!("{route}/recording"), "").body;
    tar::Archive::new(&archive[..]).unpack(site.path("back")).unwrap();
    let sent = files_in(&site.path("sent"));
    assert!(sent.len() > 1 && files_in(&site.path("back").join(before["id"].as_str().unwrap())) == sent);
}

#[test]
fn any_way_of_cutting_and_repeating_a_trace_stores_the_same_session() {
    let mut site = Site::new();
    let (route, trace) = recorded(&site, "match");
    let all = |site: &Site| {
        ["", "/events", "/decisions", "/spans", "/incidents"].map(|it| site.get(&format!("{route}{it}")))
    };
    site.send("PUT", &format!("{route}/files/trace.bst"), &trace).json();
    let whole = all(&site);
    let header_end = site.each("offset", &format!("{route}/blocks"))[1].as_u64().unwrap() as usize;

    for seed in 0..6 {
        assert_eq!(site.send("DELETE", &route, "").status, 204);
        let (mut random, mut stored) = (ChaCha8Rng::seed_from_u64(seed), 0usize);
        while stored < trace.len() {
            let start = stored.saturating_sub(random.random_range(0..100));
            stored = (stored + random.random_range(1..700)).clamp(header_end, trace.len());
            let last = random.random_bool(0.1);
            let sent = site.send(
                "PUT",
                &format!("{route}/files/trace.bst?offset={start}&last={last}"),
                &trace[start..stored],
            );
            assert_eq!(sent.json()["bytes"], stored);
            if random.random_bool(0.1) {
                site.restart();
            }
        }
        assert_eq!(all(&site), whole, "seed {seed}");
        assert!(site.send("GET", &format!("{route}/files/trace.bst"), "").body == trace);
    }
}

#[test]
fn the_server_sees_in_a_damaged_or_torn_trace_what_a_reader_sees() {
    let site = Site::new();
    for (name, damaged_at, kept) in
        [("sound", None, 1.0), ("middle", Some(0.6), 1.0), ("header", Some(0.02), 1.0), ("torn", None, 0.8)]
    {
        let (_, mut trace) = recorded(&site, name);
        let length = trace.len() as f64;
        damaged_at.inspect(|share| trace[(length * share) as usize] ^= 0xff);
        trace.truncate((length * kept) as usize);
        fs::write(site.path(name).join("trace.bst"), &trace).unwrap();

        let (session, reader) = (site.upload(&site.path(name)), Reader::open(site.path(name)).unwrap());
        let summary = Summary::of(&reader).unwrap();
        assert_eq!(summary.gaps.is_empty() && summary.complete && !reader.level_lost(), name == "sound");
        assert_eq!(session.get().unwrap().summary, summary, "{name}");
        assert_eq!(Summary::of(&session.reader().unwrap()).unwrap(), summary, "{name}");
        assert_eq!(
            session.incidents().unwrap(),
            diagnose(&reader, &Settings::default()).unwrap().incidents,
            "{name}"
        );
        assert_eq!(
            site.get(&route_of(&session))["state"],
            if name == "torn" { "incomplete" } else { "complete" }
        );
        assert!(session.fetch("trace.bst", 0..trace.len() as u64).unwrap() == trace);
    }
}

#[test]
fn bytes_that_do_not_belong_are_refused_and_change_nothing() {
    let site = Site::new();
    let ((route, trace), (_, other)) = (recorded(&site, "one"), recorded(&site, "other"));
    let put = |name: &str, bytes: &[u8]| site.send("PUT", &format!("{route}/files/{name}"), bytes);
    put("trace.bst", b"this is no trace").is_refused(422, "header");
    put("trace.bst", &other).is_refused(409, "send it to the session of that id");
    put("000000000000.mp4", b"video first").is_refused(404, "no session");
    assert_eq!(site.each("id", "/sessions"), json!([]));

    let half = trace.len() / 2;
    put("trace.bst", &trace[..half]).json();
    put(&format!("trace.bst?offset={}", half + 1), &trace[half + 1..])
        .is_refused(409, &format!("has {half} bytes"));
    put("trace.bst", &other).is_refused(409, "differs");
    put("notes.txt", b"text").is_refused(404, "no file called");
    put("..%2F..%2Fbotscope.sqlite", b"text").is_refused(404, "no file called");
    put("attached.json", &vec![b' '; 2 << 20]).is_refused(413, "1MiB");
    assert_eq!(site.get(&format!("{route}/files"))["items"], json!([{"name": "trace.bst", "bytes": half}]));
}

#[test]
fn trace_lines_are_stored_whole_or_not_at_all_and_only_once() {
    let (site, lines) = (Site::new(), Play::new(10).lines());
    let post = |body: &[u8]| site.send("POST", "/sessions/import", body);
    post((lines.clone() + "{\"frame\": 300, \"bots\": [{\"id\": 3}]}\n").as_bytes())
        .is_refused(422, "line 302");
    post(b"").is_refused(422, "empty");
    assert_eq!(site.each("id", "/sessions"), json!([]));

    let (first, again) = (post(lines.as_bytes()), post(lines.as_bytes()));
    assert_eq!((first.status, again.status), (201, 200));
    assert_eq!(first.json()["id"], again.json()["id"]);

    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(lines.as_bytes()).unwrap();
    post(&gzip.finish().unwrap()).json();
    assert_eq!(site.each("frames", "/sessions?state=complete"), json!([300, 300]));
    assert_eq!(files_in(&site.path("data/scratch")), []);
}

#[test]
fn torn_trace_lines_make_one_incomplete_session_that_outlives_a_restart() {
    let (mut site, lines) = (Site::new(), Play::new(10).lines());
    let torn = &lines[..lines.len() - 20];
    let first = site.send("POST", "/sessions/import", torn).json();
    assert_eq!((&first["state"], &first["frames"]), (&json!("incomplete"), &json!(299)));
    assert!(first["warnings"][0].as_str().unwrap().contains("line 301 is cut short"));

    site.restart();
    assert_eq!(site.send("POST", "/sessions/import", torn).status, 200);
    assert_eq!(site.each("id", "/sessions"), json!([first["id"]]));
}
