use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use crate::{
    run::{Desk, words},
    serve::Serving,
};

#[test]
fn recordings_and_sessions_are_filtered_alike() {
    let desk = Desk::new();
    let server = Serving::start(&desk, "data");
    for (seed, hours_ago, level, out) in
        [(2, 1, "docks", "runs/a"), (3, 100, "yard\u{1b}[2J", "data-home/botscope/recordings/b")]
    {
        let date = Timestamp::now() - hours_ago.hours();
        desk.write(
            "trace.jsonl",
            json!({"botscope": 1, "tick_hz": 10, "seed": seed, "level": level, "date": date}).to_string()
                + "\n{\"frame\": 0}\n",
        );
        desk.run(&["import", "trace.jsonl", "--out", out, "--tag", "imported", "--upload", &server.url]);
    }
    desk.run(&words(&format!(
        "record --out c --seconds 20 --fault navmesh-mismatch --no-video --upload {}",
        server.url
    )));

    for (filter, seeds) in [
        (&[][..], &[1, 2, 3][..]),
        (&["--since", "yesterday"], &[1, 2]),
        (&["--until", "2 days"], &[3]),
        (&["--tag", "imported", "--limit", "1"], &[2]),
        (&["--level", "docks"], &[2]),
        (&["--seed", "3"], &[3]),
        (&["--cause", "navmesh-mismatch"], &[1]),
        (&["--build", "absent"], &[]),
    ] {
        for place in [&[][..], &["--server", &server.url]] {
            let listed = desk.json(&[&["sessions", "--json"], place, filter].concat());
            let found: Value =
                listed["items"].as_array().unwrap().iter().map(|it| it["seed"].clone()).collect();
            assert_eq!(found, json!(seeds), "{place:?} {filter:?}");
        }
    }
    let table = desk.run(&["sessions"]);
    assert!(table.lines().nth(2).unwrap().ends_with("runs/a") && !table.contains('\u{1b}'), "{table}");
    assert!(desk.run(&["info", "data-home/botscope/recordings/b"]).contains("yard [2J"));
    assert!(desk.error(&["sessions", "--since", "soonish"]).contains("yesterday"));
}
