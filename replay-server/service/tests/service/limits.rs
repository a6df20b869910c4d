//! Small uploads that would take much memory.

use serde_json::{Value, json};

use crate::{
    play::Play,
    site::{Reply, Site, wait_until},
};

fn post(site: &Site, header: Value, frames: impl IntoIterator<Item = Value>) -> Reply {
    let lines = String::from_iter([header].into_iter().chain(frames).map(|line| format!("{line}\n")));
    site.send("POST", "/sessions/import", lines)
}

fn header_with(field: &str, value: Value) -> Value {
    json!({"botscope": 1, "tick_hz": 10, field: value})
}

#[test]
fn what_is_past_a_limit_is_refused_and_the_server_goes_on() {
    let site = Site::new();
    let named = || header_with("bots", json!([{"id": 1, "name": "🙂".repeat(1000)}]));

    let bot = json!({"id": 1, "pos": [0, 0, 0], "behaviour": vec!["a"; 257]});
    post(&site, named(), [json!({"frame": 0, "bots": [bot]})]).is_refused(413, "limit of 256 branches");

    let events = vec![json!({"kind": "", "bot": 1, "other": 1}); 70_000];
    post(&site, named(), [json!({"frame": 0, "events": events})])
        .is_refused(413, "more text than the limit of 512 MiB");

    let visitor = |id: u64| {
        let bots = json!([{"id": id, "pos": [0, 0, 0], "left": true}]);
        json!({"frame": id, "joined": [{"id": id, "name": "x".repeat(10 << 20)}], "bots": bots})
    };
    post(&site, named(), (2..6).map(visitor)).is_refused(413, "more memory than the limit of 32 MiB");

    post(&site, header_with("game", json!("x".repeat(33 << 20))), []).is_refused(413, "limit of 32 MiB");

    site.import(&Play::new(1));
    assert_eq!(site.each("frames", "/sessions"), json!([30]));
}

#[test]
fn a_page_of_large_items_ends_early() {
    let site = Site::new();
    for seed in 0..3 {
        let header = header_with("bots", json!([{"id": seed, "name": "x".repeat(9 << 20)}]));
        post(&site, header, [json!({"frame": 0})]).json();
    }
    let first = site.get("/sessions");
    let second = site.get(&format!("/sessions?cursor={}", first["next"].as_str().unwrap()));
    assert_eq!([&first, &second].map(|page| page["items"].as_array().unwrap().len()), [2, 1]);
    assert_eq!(second["next"], Value::Null);
}

/// Eight seconds of bots that get nowhere, and that each die where they stand.
fn stuck(bots: u32) -> impl Iterator<Item = Value> {
    (0..80).map(move |frame| {
        let bot = |id: u32| json!({"id": id, "pos": [20 * id, 0, 0], "want": [3, 0, 0], "goal": [20 * id + 9, 0, 0]});
        let events = (0..bots).filter(|_| frame == 0).map(|id| json!({"kind": "death", "pos": [20 * id, 0, 9]}));
        json!({"frame": frame, "bots": Value::from_iter((0..bots).map(bot)), "events": Value::from_iter(events)})
    })
}

#[test]
fn an_overview_counts_more_incidents_than_a_page_holds() {
    // JSON takes six bytes for this character.
    let (site, advice) = (Site::new(), "\u{1}".repeat(4000));
    let session = post(
        &site,
        header_with("advice", json!({"unknown": advice, "move-not-applied": advice})),
        stuck(1100),
    )
    .json();
    let route = format!("/sessions/{}", session["id"].as_str().unwrap());
    assert!(site.get(&format!("{route}/incidents?limit=1000"))["items"].as_array().unwrap().len() < 1000);
    let overview = site.get(&format!("{route}/overview"));
    assert!(overview["summary"].as_str().unwrap().ends_with("in 1100 incidents."), "{}", overview["summary"]);
}

#[test]
fn a_headers_long_names_are_short_in_every_item_even_if_an_older_release_stored_them() {
    let (mut site, long) = (Site::new(), "x".repeat(2000));
    let mut header =
        header_with("regions", json!([{"name": long, "min": [-99, -99, -99], "max": [99, 99, 99]}]));
    (header["level"], header["build"]) = (json!(long), json!(long));
    post(&site, header, stuck(1)).json();
    let routes = ["/incidents", "/hotspots", "/events", "/events/hotspots"];
    let are_short = |site: &Site| {
        let says = |route| site.get(&format!("{route}?level={long}")).to_string();
        routes
            .map(says)
            .iter()
            .all(|said| said.contains(&format!("{}…", &long[..500])) && !said.contains(&long[..501]))
    };
    assert!(are_short(&site));
    assert_eq!(site.each("level", "/sessions"), json!([long]));

    site.restart_after("UPDATE sessions SET level = printf('%.2000c', 'x')");
    wait_until("the name is cut", || are_short(&site));
}
