//! The replay page keeps people's work, and keeps up with its session.

use std::time::Duration;

use botscope_api::Upload;
use serde_json::json;

use crate::{
    browser::Browser,
    play::Play,
    site::{Site, route_of, wait_until},
};

const RIGHT_ARROW: &str = "\u{e014}";

/// A browser on the page of this play, and its route.
fn open(play: &Play, query: &str) -> Option<(Browser, Site, String)> {
    let (browser, site) = (Browser::start()?, Site::new());
    let route = site.import(play);
    browser.open(&format!("{}{route}{query}", site.url()));
    Some((browser, site, route))
}

#[test]
fn an_edit_keeps_what_another_tab_saved_and_asks_before_it_replaces_a_title() {
    let Some((browser, site, route)) = open(&Play::new(2).with("tags", json!(["a, b", "old"])), "") else {
        return;
    };
    browser.click(".heading button", "Edit");
    site.send("PATCH", &route, r#"{"title": "Theirs", "add_tags": ["keep"]}"#).json();
    browser.fill("[name=tags]", "a, b, mine");
    browser.click(".heading button", "Save");
    browser.see("h1", "Theirs");
    assert_eq!(site.get(&route)["tags"], json!(["a, b", "keep", "mine"]));

    browser.click(".heading button", "Edit");
    site.send("PATCH", &route, r#"{"title": "Theirs again"}"#).json();
    browser.fill("[name=title]", "Mine");
    browser.click(".heading button", "Save");
    browser.see(".heading .problem", "“Theirs again”");
    assert_eq!(site.get(&route)["title"], "Theirs again");
    browser.click(".heading button", "Save");
    browser.see("h1", "Mine");
}

#[test]
fn a_bug_report_outlasts_another_incident_and_a_restart_and_is_saved_under_its_own_names() {
    let Some((browser, mut site, route)) = open(&Play::new(8).with_grunts(1), "?incident=1") else { return };
    browser.click(".report button", "Make a bug report");
    browser.see(".report .job", "");
    site.stop();
    browser.see("#alert", "does not answer");
    site.restart();
    browser.click(".members button", "grunt");
    browser.see(".clip .files", "report.md");
    browser.wait_for_count(".report .files", 0);
    browser.click(".members button", "pusher");
    browser.see(".report a[download='clip.trace']", "clip.trace");

    let files = site.get(&format!("{route}/clips"))["items"][0]["files"].clone();
    let fetch = |name: &str| {
        let file = files.as_array().unwrap().iter().find(|file| file["saved_as"] == name).unwrap();
        site.send("GET", &file["url"].as_str().unwrap()["/api/v1".len()..], "")
    };
    assert!(String::from_utf8(fetch("report.md").body).unwrap().contains("clip.trace"));
    let trace = fetch("clip.trace");
    assert_eq!(trace.header("content-disposition"), "attachment; filename=\"clip.trace\"");
    std::fs::write(site.path("clip.trace"), trace.body).unwrap();
    let location = botscope_store::Location::Path(site.path("clip.trace"));
    let saved = botscope_store::Recording::open(&location, botscope_store::offline).unwrap();
    assert!(!saved.incidents().unwrap().is_empty());
}

#[test]
fn a_session_that_pauses_is_followed_again_and_a_click_lasts_through_its_updates() {
    let Some(browser) = Browser::start() else { return };
    let (site, play) = (Site::with(|config| config.abandoned_after = Duration::from_secs(2)), Play::new(12));
    let mut writer = play.start(&site.path("match"));
    let mut upload = Upload::new(&site.client(), &site.path("match")).unwrap();
    let mut send = |frames| {
        play.write(&mut writer, frames);
        upload.catch_up().map(|_| route_of(upload.session())).unwrap()
    };
    browser.open(&(site.url() + send(0..30).as_str()));
    browser.see(".heading", "incomplete");
    send(30..241);
    browser.see(".incidents .head", "6 s");
    browser.click_slowly(".incidents .head", "pusher", 1, || {
        send(241..301);
        browser.see(".incidents .head", "8 s");
    });
    browser.click(".report button", "Make a bug report");
    send(301..331);
    browser.see(".report a", "clip.mp4");
}

#[test]
fn a_deleted_session_does_not_come_back_from_its_uploader() {
    let (Some(browser), site, play) = (Browser::start(), Site::new(), Play::new(4)) else { return };
    let mut writer = play.start(&site.path("match"));
    let mut upload = Upload::new(&site.client(), &site.path("match")).unwrap();
    upload.catch_up().unwrap();
    browser.open(&(site.url() + route_of(upload.session()).as_str()));
    browser.see(".heading", "live");
    upload.session().delete().unwrap();
    browser.see("#alert", "no session");

    play.write(&mut writer, 0..60);
    for _ in 0..2 {
        assert!(upload.catch_up().unwrap_err().is_deletion());
    }
    assert_eq!(site.each("id", "/sessions"), json!([]));
    writer.finish().unwrap();
    assert_eq!(site.upload(&site.path("match")).get().unwrap().summary.frames, 60);
}

#[test]
fn notes_keep_their_text_their_moment_and_their_bot() {
    let Some((browser, site, route)) = open(&Play::new(10).with_grunts(2), "?frame=30&bot_id=4") else {
        return;
    };
    let notes = format!("{route}/notes");
    browser.type_in(".notes textarea", "Begun here");
    browser.click(".transport button", "Play");
    browser.wait_for("Number(new URLSearchParams(location.search).get('frame')) > 40");
    browser.click_slowly(".notes button", "Add at 0:01.0", 2, || ());
    browser.click(".notes button", "Edit");
    browser.type_in(".notes .card textarea", ", and more");
    browser.type_in(".notes > form textarea", "Another");
    browser.click(".notes button", "Add");
    browser.see(".note", "Another");
    site.send("PUT", &format!("{notes}/1"), r#"{"frame": 30, "text": "Theirs"}"#).json();
    browser.click(".notes button", "Save");
    browser.see(".notes .problem", "Theirs");
    assert_eq!(site.each("text", &notes)[0], "Theirs");
    browser.click(".notes button", "Save");
    wait_until("it is saved", || site.each("text", &notes)[0] != "Theirs");
    assert_eq!(site.each("text", &notes), json!(["Begun here, and more", "Another"]));
    assert_eq!((&site.each("frame", &notes)[0], &site.each("bot_id", &notes)[0]), (&json!(30), &json!(4)));

    browser.open(&format!("{}{route}?bot=walker", site.url()));
    browser.click(".notes .time", "0:01.0");
    browser.wait_for("location.search == '?frame=30&bot_id=4'");
}

#[test]
fn keys_work_after_a_click_and_the_bot_stays_in_view() {
    let Some((browser, site, route)) = open(&Play::new(60).with_grunts(3), "") else { return };
    let start = site.get(&format!("{route}/incidents/1"))["start_frame"].as_u64().unwrap();
    browser.click(".incidents .head", "4 bots");
    browser.press(RIGHT_ARROW);
    browser.see("output", &format!("frame {}", start + 1));
    browser.click("[name=bot] option", "walker");
    browser.press(RIGHT_ARROW);
    browser.see("output", &format!("frame {}", start + 2));
    browser.click(".members button", "grunt #5");
    browser.press(" ");
    browser.see(".transport button", "Pause");
    let top = |part| browser.value(&format!("document.querySelector('{part}').getBoundingClientRect().top"));
    assert_eq!(top(".inspector"), top(".stage"));
}

#[test]
fn with_a_variable_time_step_an_incident_opens_on_its_own_frame() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    let uneven = |line: &str| {
        let mut line: serde_json::Value = serde_json::from_str(line).unwrap();
        if let Some(frame) = line["frame"].as_f64() {
            line["time"] = json!(frame / 25.0 - 0.1 * (frame / 8.0).sin().abs());
        }
        format!("{line}\n")
    };
    let lines: String = Play::new(10).lines().lines().map(uneven).collect();
    let route =
        format!("/sessions/{}", site.send("POST", "/sessions/import", lines).json()["id"].as_str().unwrap());
    let incident = site.get(&format!("{route}/incidents/1"));
    browser.open(&format!("{}{route}?incident=1", site.url()));
    browser.wait_for(&format!("location.search.startsWith('?frame={}&')", incident["start_frame"]));
    let shown = format!(
        "Math.abs(document.querySelector('[type=range]').value - {}) < 1e-4",
        incident["start_seconds"]
    );
    browser.wait_for(&shown);
}

#[test]
fn the_page_speaks_the_users_words_in_the_viewers_colours() {
    let advice = json!({"navmesh-mismatch": "Lower `agent_radius`."});
    let tree = json!([{"name": "duty", "kind": "tree", "nodes": ["Duty", "Duty/Patrol", "Duty/Guard"]}]);
    let play = Play::new(10).with("advice", advice).with("graphs", tree);
    let Some((browser, site, route)) = open(&play, "?incident=1&bot=walker") else { return };
    browser.see(".incidents dd code", "agent_radius");
    browser.fill("[name=from]", "soon");
    browser.click(".clip button", "Make a clip");
    browser.see(".clip .problem", "From: \"soon\" is not a time");
    assert_eq!(browser.value("/`|column|Recorded|-0\\.0\\b/.exec(document.body.textContent)"), json!(null));

    browser.wait_for("document.querySelector('.inspector dd').textContent == 'Patrol'");
    let legend = site.get(&format!("{route}/legend"));
    let patrol = legend["branches"].as_array().unwrap().iter().find(|it| it["activity"] == "Patrol").unwrap();
    let pixel = u32::from_str_radix(&patrol["colour"].as_str().unwrap()[1..], 16).unwrap().swap_bytes() >> 8
        | 0xff << 24;
    browser.wait_for(&format!(
        "(it = document.querySelector('.lanes canvas'),
          new Uint32Array(it.getContext('2d').getImageData(0, 0, it.width, it.height).data.buffer).includes({pixel}))"
    ));
}
