//! Small uploads that would take much memory.

use serde_json::{Value, json};

use crate::{
    play::Play,
    site::{Reply, Site},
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
