//! The list of sessions, and what every page shares.

use botscope_api::Upload;
use serde_json::json;

use crate::{browser::Browser, play::Play, site::Site};

const ROWS: &str = "tbody tr";

#[test]
fn a_days_sessions_of_one_build_and_cause_are_listed_worst_first() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    let on = |day: u8, build: &str, play: Play| {
        site.import(&play.with("date", format!("2026-03-{day}T11:30:00Z")).with("build", build))
    };
    let [worst, mild] = [12, 8].map(|seconds| on(14, "42", Play::new(seconds)));
    on(14, "42", Play::new(8).without_incident());
    for (day, build) in [(14, "41"), (13, "42"), (15, "42")] {
        on(day, build, Play::new(8));
    }
    let cause = site.get(&format!("{worst}/incidents/1"))["cause"].as_str().unwrap().to_owned();

    browser.open(&site.url());
    browser.wait_for_count(ROWS, 6);
    browser.click("[name=cause] option", &cause);
    browser.click("[name=sort] option", "Most time lost");
    for (name, value) in [("build", "42"), ("since", "2026-03-14"), ("until", "2026-03-14")] {
        browser.fill(&format!("[name={name}]"), value);
    }
    browser.wait_for("location.search.includes('until=2026-03-14')");
    browser.open(browser.value("location.href").as_str().unwrap());
    browser.see("td[data-label='Time lost']", "0:10");
    assert_eq!(
        browser.value("[...document.querySelectorAll('tbody a')].map((it) => it.pathname)"),
        json!([worst, mild])
    );

    browser.open(&format!("{}/?level=nowhere", site.url()));
    browser.see("main", "No session matches");
}

#[test]
fn the_list_follows_new_and_growing_sessions_also_through_an_outage() {
    let (Some(browser), mut site) = (Browser::start(), Site::new()) else { return };
    browser.open(&site.url());
    browser.see("h1", "No sessions yet");
    let play = Play::new(10);
    let mut writer = play.start(&site.path("match"));
    let mut upload = Upload::new(&site.client(), &site.path("match")).unwrap();
    play.write(&mut writer, 0..61);
    upload.catch_up().unwrap();
    browser.see("td[data-label=Length]", "0:02");

    site.stop();
    browser.see("#alert", "does not answer");
    site.restart();
    play.write(&mut writer, 61..151);
    Upload::new(&site.client(), &site.path("match")).unwrap().catch_up().unwrap();
    browser.see("td[data-label=Length]", "0:05");
    assert_eq!(browser.value("document.querySelector('#alert').hidden"), true);
}

#[test]
fn an_error_shows_no_old_values_and_goes_when_it_is_mended() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    site.import(&Play::new(1));
    browser.open(&site.url());
    browser.wait_for_count(ROWS, 1);
    browser.fill("[name=text]", &"long ".repeat(50));
    browser.see("#alert", "text");
    browser.wait_for_count(ROWS, 0);
    browser.fill("[name=text]", "yard");
    browser.wait_for_count(ROWS, 1);
    assert_eq!(browser.value("document.querySelector('#alert').hidden"), true);
}

#[test]
fn every_page_fits_a_phone() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    let route = site.upload_with_video("match", &Play::new(8).with("build", "a-long-name-".repeat(6)), 30);
    browser.become_a_phone();
    for (path, sign) in [
        ("/", ROWS),
        ("/hotspots", ROWS),
        ("/builds", ROWS),
        ("/reference#Session", ROWS),
        (&format!("{route}?incident=1"), ".evidence"),
    ] {
        browser.open(&(site.url() + path));
        browser.see(sign, "");
        let widths = "[document.documentElement, document.querySelector('main')].map((it) => it.scrollWidth - it.clientWidth)";
        assert_eq!(browser.value(widths), json!([0, 0]), "{path}");
    }
    browser.value("document.querySelector('.clip').scrollIntoView()");
    let is_seen = "(({x, y}) => document.elementFromPoint(x + 20, y + 20).closest('.video') !== null)";
    assert_eq!(
        browser.value(&format!("{is_seen}(document.querySelector('video').getBoundingClientRect())")),
        true
    );
}

#[test]
fn the_reference_has_the_causes_the_types_of_pages_and_what_is_required() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    browser.open(&format!("{}/reference#Page_Note", site.url()));
    browser.see("#Page_Note tr", "itemsrequiredlist of Note");
    browser.wait_for_count("#causes + table tbody tr", botscope_diagnose::CAUSES.len());
    browser.click("#Page_Note a", "Note");
    browser.see("#Note tr", "textrequired");
    browser.see("#Note tr", "frameinteger");
    let dead = "[...document.querySelectorAll('a[href^=\"#\"]')].map((it) => it.hash).filter((it) => !document.querySelector(it))";
    assert_eq!(browser.value(dead), json!([]));
}
