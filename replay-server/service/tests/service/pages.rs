use std::fs;

use botscope_api::Upload;
use serde_json::json;

use crate::{
    browser::Browser,
    firefox::MARK,
    marked,
    play::Play,
    site::{READ_TOKEN, Site, route_of},
};

const RIGHT_ARROW: &str = "\u{e014}";
const MARKUP: &str = "<img src=x onerror=alert(1)>\"&amp;";

/// The frame that the video's picture is marked with, once it has stopped seeking.
fn frame_in_video(browser: &Browser) -> u64 {
    browser.wait_for("(video = document.querySelector('video')).readyState >= 2 && !video.seeking");
    browser.value(MARK).as_u64().unwrap()
}

/// Whether the map has a pixel of the blue team's colour.
const SHOWS_BLUE_BOT: &str = "(map = document.querySelector('canvas.map'))?.width > 0 &&
    new Uint32Array(map.getContext('2d').getImageData(0, 0, map.width, map.height).data.buffer).includes(0xffe07e1c)";

#[test]
fn a_teammate_finds_an_incident_scrubs_takes_a_note_and_downloads_a_clip() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    let route = site.upload_with_video("match", &Play::new(10).with("tags", json!(["nightly"])), 300);
    site.import(&Play::new(3).with("level", "docks"));
    browser.open(&site.url());
    browser.see("tbody", "docks");
    browser.type_in("[name=text]", "nightly");
    browser.wait_for("document.querySelectorAll('tbody tr').length == 1");
    browser.click("tbody a", "yard");

    let incident = site.get(&format!("{route}/incidents"))["items"][0].clone();
    let evidence = incident["evidence"].as_array().unwrap().last().unwrap();
    let frame = evidence["frame"].as_u64().unwrap();
    browser.click(".incidents .head", "pusher");
    browser.see(".evidence", evidence["text"].as_str().unwrap());
    browser.click(".evidence li:last-child button", "");
    browser.wait_for(&format!("location.search.startsWith('?frame={frame}&bot_id=2')"));
    assert_eq!(frame_in_video(&browser), frame);
    browser.see(".inspector", "Attack");

    browser.open(&format!("{}/api/v1{route}?frame=119&bot=walker", site.url()));
    browser.see(".inspector", "Duty › Patrol");
    assert_eq!(frame_in_video(&browser), 119);
    browser.type_in("body", RIGHT_ARROW);
    browser.see(".inspector", "post 7 reached");
    assert_eq!(frame_in_video(&browser), 120);

    browser.type_in(".notes textarea", "It stops here");
    browser.click(".notes button", "Add");
    browser.see(".note", "It stops here");
    let note = &site.get(&format!("{route}/notes"))["items"][0];
    assert_eq!((&note["frame"], &note["bot"]), (&json!(120), &json!("walker")));

    browser.type_in("[name=from]", "3");
    browser.type_in("[name=to]", "0:04");
    browser.click(".clip button", "Make a clip");
    browser.see(".files a", ".mp4");
    let link = browser.value("document.querySelector('.files a').pathname");
    fs::write(site.path("clip.mp4"), site.send("GET", &link.as_str().unwrap()["/api/v1".len()..], "").body)
        .unwrap();
    assert_eq!(marked::numbers(&site.path("clip.mp4"), marked::SIZE), Vec::from_iter(90..120));

    browser.click(".transport button", "Play");
    browser.see("output", "frame 299");
    assert_eq!(browser.errors(), json!([]));
}

#[test]
fn a_live_session_with_no_video_and_no_level_is_replayed_as_it_grows() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    let play = Play::new(10).with("geometry", json!(null));
    let mut writer = play.start(&site.path("match"));
    let mut upload = Upload::new(&site.client(), &site.path("match")).unwrap();
    upload.catch_up().unwrap();
    browser.open(&(site.url() + route_of(upload.session()).as_str()));
    browser.see(".heading", "live");
    browser.see(".incidents", "nothing was checked");

    play.write(&mut writer, 0..240);
    upload.catch_up().unwrap();
    browser.see(".incidents .head", "pusher");
    browser.wait_for(SHOWS_BLUE_BOT);
    writer.finish().unwrap();
    upload.catch_up().unwrap();
    browser.wait_for("!document.querySelector('.chip.live')");
    assert_eq!(browser.errors(), json!([]));
}

#[test]
fn a_viewer_signs_in_and_sees_every_name_as_text() {
    let (Some(browser), site) = (Browser::start(), Site::with_tokens()) else { return };
    let bots = json!([{"id": 1, "name": "walker"}, {"id": 2, "name": MARKUP, "team": "blue"}]);
    let play = Play::new(10)
        .with("level", MARKUP)
        .with("build", MARKUP)
        .with("tags", json!([MARKUP]))
        .with("bots", bots);
    let route = site.import(&play.with("seed", u64::MAX));
    site.send("PATCH", &route, json!({ "title": MARKUP }).to_string()).json();
    site.send("POST", &format!("{route}/notes"), json!({ "text": MARKUP }).to_string()).json();
    let has_only_the_logo = "document.images.length == 1";

    browser.open(&site.url());
    browser.type_in("[name=token]", &format!("{READ_TOKEN}\n"));
    browser.see("tbody a", MARKUP);
    browser.see("tbody", &u64::MAX.to_string());
    browser.wait_for(has_only_the_logo);
    browser.click("nav a", "Hotspots");
    browser.see("[name=level]", MARKUP);
    browser.wait_for(has_only_the_logo);
    browser.click(".hotspots td a", "");
    for part in ["h1", ".incidents .head", ".note", "[name=bot]"] {
        browser.see(part, MARKUP);
    }
    browser.see(".evidence", "");
    browser.wait_for(SHOWS_BLUE_BOT);
    browser.wait_for(&format!("{has_only_the_logo} && !document.querySelector('textarea')"));

    browser.click("nav a", "API");
    browser.click("summary", "/sessions/{id}/frames");
    browser.see("td", "The frame after the last.");
    assert_eq!(browser.errors(), json!([]));
    browser.open(&site.url());
    browser.click("#account button", "Sign out");
    browser.see("h1", "Sign in");
}

#[test]
fn a_link_from_an_earlier_diagnosis_opens_the_same_episode() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    let route = site.import(&Play::new(10));
    let incident = site.get(&format!("{route}/incidents/1"));
    browser.open(&format!("{}{route}?incident=2-1", site.url()));
    browser.see(".evidence", incident["evidence"][0]["text"].as_str().unwrap());
    browser.wait_for(&format!("location.search.endsWith('incident={}')", incident["id"].as_str().unwrap()));

    browser.open(&format!("{}{route}?incident=9-1", site.url()));
    browser.see("body", "has no incident \"9-1\"");
    browser.see(".incidents .head", "pusher");
}

#[test]
fn a_problem_is_one_card_and_bots_of_one_name_are_told_apart() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    let route = site.import(&Play::new(10).with_grunts(2));
    browser.open(&(site.url() + route.as_str()));
    browser.see(".incidents", "1 problem cost 3 bots");
    browser.wait_for("document.querySelectorAll('.incidents .card').length == 1");
    browser.click(".incidents .head", "3 bots");
    browser.click(".members button", "grunt #4");
    browser.wait_for("location.search.includes('bot_id=4&incident=4-')");

    browser.open(&format!("{}{route}?bot=4", site.url()));
    browser.wait_for("document.querySelector('[name=bot]')?.selectedOptions[0].text == 'grunt #4'");
    assert_eq!(browser.errors(), json!([]));
}

#[test]
fn an_incident_that_proves_to_be_none_gives_way_to_what_was_checked() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    let play = Play::new(12).with_wall_until(8.0);
    let mut writer = play.start(&site.path("match"));
    let mut upload = Upload::new(&site.client(), &site.path("match")).unwrap();
    play.write(&mut writer, 0..360);
    upload.catch_up().unwrap();
    let route = route_of(upload.session());
    browser.open(&(site.url() + route.as_str()));
    browser.see(".incidents .head", "pusher");

    site.send("PUT", &format!("{route}/settings"), "stuck_seconds = 10").json();
    browser.see(".incidents dl", "2 bots over 12 s of play");
    browser.wait_for("!document.querySelector('.marks i')");
    let miss = &upload.session().overview().unwrap().nearest_misses[0];
    browser.click(".incidents .evidence button", "");
    browser.wait_for(&format!("location.search == '?frame={}&bot_id=2'", miss.start_frame));
    assert_eq!(browser.errors(), json!([]));
}
