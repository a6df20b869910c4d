use std::{fs, io, time::Duration};

use botscope_service::{Server, back_up};
use flate2::read::GzDecoder;
use serde_json::json;

use crate::{
    play::Play,
    site::{Site, files_in, wait_until},
};

#[test]
fn deleting_frees_the_video_and_the_recording_can_be_sent_again() {
    let site = Site::new();
    let route = site.upload_with_video("match", &Play::new(10), 300);
    site.send("POST", &format!("{route}/notes"), r#"{"text": "gone too"}"#).json();
    site.get(&format!("{route}/video/info"));
    assert_eq!(site.send("DELETE", &route, "").status, 204);
    site.send("GET", &route, "").is_refused(404, "no session");
    assert_eq!([files_in(&site.path("data/sessions")), files_in(&site.path("data/scratch"))], [[], []]);
    assert_eq!(site.each("id", "/incidents"), json!([]));

    assert_eq!(site.upload(&site.path("match")).notes().unwrap(), []);
    assert_eq!(site.get(&route)["incidents"], 1);
}

#[test]
fn pruning_takes_the_oldest_and_spares_those_to_keep() {
    let mut site = Site::new();
    site.import(&Play::new(5).with("seed", 1).with("tags", json!(["keep"])));
    for seed in 2..=5 {
        site.import(&Play::new(5).with("seed", seed));
    }
    let bytes = site.each("trace_bytes", "/sessions")[0].as_u64().unwrap();

    (site.config.keep_for, site.config.keep_bytes) = (Some(Duration::from_secs(3600)), Some(bytes * 7 / 2));
    site.restart();
    wait_until("three fit", || site.each("seed", "/sessions") == json!([5, 4, 1]));
    (site.config.keep_for, site.config.keep_bytes) = (Some(Duration::ZERO), None);
    site.restart();
    wait_until("only the kept one is left", || site.each("seed", "/sessions") == json!([1]));
}

#[test]
fn a_backup_of_a_running_server_is_served_as_it_was() {
    let mut site = Site::new();
    let route = site.upload_with_video("match", &Play::new(10), 300);
    site.send("POST", &format!("{route}/notes"), r#"{"text": "kept"}"#).json();
    let all = |site: &Site| {
        ["", "/notes", "/incidents", "/recording"]
            .map(|it| site.send("GET", &format!("{route}{it}"), "").body)
    };
    let before = all(&site);
    assert_eq!(back_up(&site.path("data"), &site.path("backup"), &mut |_, _| {}).unwrap(), 1);
    assert!(back_up(&site.path("data"), &site.path("backup"), &mut |_, _| {}).is_err());
    assert_eq!(site.send("DELETE", &route, "").status, 204);

    site.config.data = site.path("backup");
    site.restart();
    assert!(all(&site) == before);
    site.import(&Play::new(1));
}

#[test]
fn two_servers_cannot_share_a_folder() {
    let site = Site::new();
    assert!(Server::start(site.config.clone()).err().unwrap().to_string().contains("another server"));
}

/// The file holds ten seconds of a bot against a wall, with a title and a note. Its incidents are missing,
/// as if version 0.0.1 had found none.
#[test]
fn a_database_of_version_1_opens_and_is_diagnosed_again() {
    let mut site = Site::new();
    site.config.data = site.path("old");
    fs::create_dir(site.path("old")).unwrap();
    let mut packed = GzDecoder::new(&include_bytes!("version-1.sqlite.gz")[..]);
    io::copy(&mut packed, &mut fs::File::create(site.path("old/botscope.sqlite")).unwrap()).unwrap();
    site.restart();

    wait_until("it is diagnosed", || {
        site.each("diagnosed_by", "/sessions") == json!([env!("CARGO_PKG_VERSION")])
    });
    let route = format!("/sessions/{}", site.each("id", "/sessions?text=first")[0].as_str().unwrap());
    assert_eq!(site.each("bot", &format!("{route}/incidents")), json!(["pusher"]));
    assert_eq!(site.each("text", &format!("{route}/notes")), json!(["It pushes here"]));
    assert_eq!(site.each("frame", &format!("{route}/frames?from=299")), json!([299]));
}
