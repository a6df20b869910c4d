use serde_json::json;

use crate::run::Desk;

/// `ann` runs out of `key` after 2 s of 6, and dies after 5 s.
pub fn hungry_trace(key: &str) -> String {
    let header = json!({"botscope": 1, "tick_hz": 10, "level": "yard", "bots": [{"id": 1, "name": "ann"}]});
    let frames = (0..60).map(|frame| {
        let ann = json!({"id": 1, "pos": [frame, 0, 0], "blackboard": {key: (20 - frame).max(0)}});
        let events = if frame == 50 { json!([{"kind": "death", "bot": 1}]) } else { json!([]) };
        json!({"frame": frame, "bots": [ann], "events": events})
    });
    [header].into_iter().chain(frames).map(|line| format!("{line}\n")).collect()
}

#[test]
fn spans_are_listed_and_a_key_must_be_in_some_recording() {
    let desk = Desk::new();
    desk.write("a.jsonl", hungry_trace("ammo"));
    desk.write("b.jsonl", hungry_trace("mana"));
    let ask = ["find", "a.jsonl", "--where", "blackboard.ammo == 0"];
    assert!(desk.run(&ask).contains("0:02.0    0:06.0    4.00 s  20-60           ann #1"));
    assert_eq!(desk.json(&[&ask[..], &["--for", "4.5", "--json"]].concat())["spans"], json!([]));

    let both = desk.json(&[&ask[..], &["b.jsonl", "--json"]].concat());
    let span = &both["spans"][0];
    let found = json!([span["recording"], span["bot"], span["start_frame"], span["end_frame"]]);
    assert_eq!(found, json!(["a.jsonl", "ann", 20, 60]));
    assert_eq!(both["warnings"], json!(["b.jsonl: no bot has blackboard.ammo. There is only mana"]));
    let error = desk.error(&["find", "a.jsonl", "b.jsonl", "--where", "blackboard.amo == 0"]);
    assert!(error.contains("Did you mean ammo?"), "{error}");
}

#[test]
fn deaths_are_counted_by_place_over_recordings() {
    let desk = Desk::new();
    desk.write("a.jsonl", hungry_trace("ammo"));
    desk.write("b.jsonl", hungry_trace("mana"));
    let table = desk.run(&["events", "a.jsonl", "b.jsonl"]);
    assert!(table.contains("2   100%      0  (50.0, 0.0, 0.0) on yard, as at 0:05.0 of a.jsonl"), "{table}");
    assert_eq!(desk.json(&["events", "a.jsonl", "--kind", "shot", "--json"]), json!({"hotspots": []}));
}

/// Most deaths on this map are falls into the void.
#[test]
#[ignore = "needs the outside test data"]
fn falls_on_an_openarena_map_gather_at_a_few_ledges() {
    let trace = crate::run::outside_data("traces/openarena").join("oa_ctf2-ctf.jsonl.gz");
    let answer = Desk::new().json(&["events", trace.to_str().unwrap(), "--json"]);
    let falls = answer["hotspots"].as_array().unwrap().iter().map(|it| it["falls"].as_u64().unwrap());
    assert!(falls.take(8).sum::<u64>() > 100, "{answer}");
}
