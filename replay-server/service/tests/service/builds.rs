use serde_json::json;

use crate::{browser::Browser, play::Play, site::Site};

/// Build `a` has an incident in one session of two, and `<b>` in its only one. `a` was played again last.
fn stock(site: &Site) {
    let play = |build: &str, day: u32| {
        Play::new(10).with("build", build).with("date", format!("2026-03-{day:02}T12:00:00Z"))
    };
    site.import(&play("a", 1));
    site.import(&play("<b>", 2).with("level", "docks"));
    site.import(&play("a", 3).without_incident());
    site.import(&Play::new(10));
}

#[test]
fn builds_add_up_their_sessions_and_keep_the_order_of_their_first() {
    let site = Site::new();
    stock(&site);
    let cause = site.each("cause", "/incidents")[0].as_str().unwrap().to_owned();
    assert_eq!(site.each("build", "/builds"), json!(["<b>", "a"]));
    assert_eq!(site.each("sessions", "/builds"), json!([1, 2]));
    let build = &site.get("/builds?level=yard")["items"][0];
    assert_eq!([&build["causes"], &build["date"]], [&json!({ cause: 1 }), &json!("2026-03-01T12:00:00Z")]);
    assert_eq!((build["bot_hours"].as_f64().unwrap() * 3600.0).round(), 40.0);
    assert_eq!(build["incidents_per_bot_hour"].as_f64().unwrap().round(), 90.0);
}

#[test]
fn the_chart_shows_the_rate_doubling_and_leads_to_the_sessions() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    browser.open(&format!("{}/builds", site.url()));
    browser.see("h1", "No builds yet");
    stock(&site);
    browser.click("nav a", "Builds");
    browser.see(".bar:last-child", "<b>");
    browser.wait_for(
        "([a, b] = document.querySelectorAll('.stack a'), Math.abs(b.offsetHeight - 2 * a.offsetHeight) < 3)",
    );
    browser.click("[name=level] option", "yard");
    browser.wait_for("document.querySelectorAll('.bar').length == 1");
    browser.click(".stack a", "");
    browser.wait_for("location.pathname == '/' && document.querySelectorAll('tbody tr').length == 1");
    assert_eq!(browser.errors(), json!([]));
}
