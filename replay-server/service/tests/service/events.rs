use serde_json::{Value, json};

use crate::{
    browser::Browser,
    play::Play,
    site::{Site, wait_until},
};

/// In centimetres with z up. `lemming` walks off a ledge at x = 10 m four times, and dies 20 m below and
/// further on each time. `victim` is killed once where it stands, and respawns in the same frame.
fn cliff(build: &str) -> String {
    let header = json!({
        "botscope": 1, "tick_hz": 30, "level": "cliff", "build": build, "up": "z", "units_per_metre": 100,
        "bots": [{"id": 1, "name": "lemming"}, {"id": 2, "name": "victim"}],
        "regions": [{"name": "ledge", "min": [500, -200, -100], "max": [1100, 200, 200]}],
    });
    let frame = |frame: u32| {
        let (life, seconds) = (frame / 121, f64::from(frame % 121) / 30.0);
        let falling = (seconds - 2.0).max(0.0);
        let x = 500.0 * seconds + 300.0 * f64::from(life) * falling;
        let lemming = json!({"id": 1, "pos": [x, 0, -500.0 * falling * falling]});
        let victim = json!({"id": 2, "pos": [if frame < 50 { -2000 } else { -4000 }, 0, 0]});
        let events = match frame {
            50 => json!([{"bot": 2, "kind": "death", "other": 1, "text": "rocket"}, {"kind": "score"}]),
            _ if frame % 121 == 120 => json!([{"bot": 1, "kind": "death", "text": "void"}]),
            _ => json!([]),
        };
        json!({"frame": frame, "bots": [lemming, victim], "events": events})
    };
    [header].into_iter().chain((0..484).map(frame)).map(|line| format!("{line}\n")).collect()
}

fn import_cliff(site: &Site, build: &str) -> String {
    site.send("POST", "/sessions/import", cliff(build)).json()["id"].as_str().unwrap().to_owned()
}

#[test]
fn events_are_listed_across_sessions_with_their_places() {
    let site = Site::new();
    let [old, new] = ["old", "new"].map(|build| import_cliff(&site, build));
    site.import(&Play::new(3));
    assert_eq!(site.each("session", "/events?bot=victim"), json!([new, old]));
    assert_eq!(site.each("frame", "/events?kind=death&build=old&text=VOID"), json!([120, 241, 362, 483]));
    assert_eq!(site.each("position", "/events?kind=score&build=old"), json!([null]));
    assert_eq!(site.each("kind", "/events/kinds"), json!(["death", "shot", "score", "taunt"]));

    let killed = &site.get("/events?kind=death&bot=2")["items"][0];
    assert_eq!([&killed["position"], &killed["fell_from"]], [&json!([-20.0, 0.0, 0.0]), &Value::Null]);
    let fallen = &site.get(&format!("/sessions/{old}/events?bot=lemming"))["items"][0];
    assert_eq!(fallen["game_position"], json!([2000.0, 0.0, -2000.0]));
    assert_eq!(fallen["fell_from"]["region"], "ledge");
}

#[test]
fn pages_of_events_hold_while_sessions_come_and_go() {
    let site = Site::new();
    let [_, new] = ["old", "new"].map(|build| import_cliff(&site, build));
    let after =
        |page: &Value| format!("/events?kind=death&limit=2&cursor={}", page["next"].as_str().unwrap());
    let second = site.get(&after(&site.get("/events?kind=death&limit=2")));
    assert_eq!(site.each("frame", &after(&second)), json!([483, 50]));
    assert_eq!(site.each("frame", &after(&site.get(&after(&second)))), json!([120, 241]));

    import_cliff(&site, "newer");
    site.send("DELETE", &format!("/sessions/{new}"), "");
    assert_eq!(site.each("frame", &after(&second)), json!([50, 120]));
    assert_eq!(site.each("build", &after(&second)), json!(["old", "old"]));
}

#[test]
fn falls_that_end_far_apart_make_one_hotspot_at_the_ledge() {
    let site = Site::new();
    let [_, new] = ["old", "new"].map(|build| import_cliff(&site, build));
    let each = |field| site.each(field, "/events/hotspots?level=cliff");
    assert_eq!([each("events"), each("falls")], [json!([8, 2]), json!([8, 0])]);
    assert_eq!([each("share"), each("region")], [json!([0.8, 0.2]), json!(["ledge", null])]);
    assert_eq!(each("recording"), json!([new, new]));
    assert_eq!(site.each("events", "/events/hotspots?kind=score"), json!([]));

    let map = |query: &str| site.send("GET", &format!("/events/map?{query}"), "");
    assert_eq!(map("level=cliff").header("content-type"), "image/png");
    assert_ne!(map("level=cliff").body, map("level=cliff&bot=victim").body);
    map("kind=death").is_refused(400, "level: name the level");
}

/// The first release wrote the file, and kept no event's place.
#[test]
fn what_an_earlier_release_did_not_index_is_made_up_for_on_start() {
    let mut site = Site::new();
    site.import(&Play::new(10));
    let shapes = site.each("geometry", "/geometries");
    site.restart_after(
        "UPDATE events SET x = NULL, y = NULL, z = NULL; UPDATE sessions SET has_event_places = 0, geometry = NULL",
    );

    wait_until("the level has a shape", || site.each("geometry", "/geometries") == shapes);
    wait_until("they have places", || site.each("position", "/events?kind=shot")[0].is_array());
    let expected = json!([[0.0, 0.0, 2.0], [2.0, 0.0, 2.0], [4.0, 0.0, 2.0]]);
    assert_eq!(site.each("position", "/events?kind=shot&limit=3"), expected);
    assert_eq!(site.each("events", "/events/kinds"), json!([10, 1]));
}

#[test]
fn a_designer_sees_where_bots_fall_and_watches_one() {
    let (Some(browser), site) = (Browser::start(), Site::new()) else { return };
    import_cliff(&site, "old");
    browser.open(&format!("{}/hotspots", site.url()));
    browser.click("[name=event] option", "death");
    browser.see("tbody tr", "4 falls from here");
    browser.see("tbody tr", "80%");
    browser.wait_for("location.search == '?level=cliff&event=death'");
    browser.click("tbody a", "falls");
    browser.wait_for("document.querySelector('[name=bot]')?.selectedOptions[0].text == 'lemming'");
    assert_eq!(browser.errors(), json!([]));
}
