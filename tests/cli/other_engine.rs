//! The traces of DetourCrowd agents in `../shared/traces`, against their expected results.

use std::{fs, path::Path};

use serde_json::Value;

use crate::run::{Desk, outside_data};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn agree(expected: &Value, found: &Value) -> bool {
    let frame = |value: &Value| value.as_u64().unwrap();
    expected["bot"] == found["bot"]
        && list(&expected["causes"]).contains(&found["cause"])
        && frame(&found["start_frame"]) <= frame(&expected["to_frame"])
        && frame(&expected["from_frame"]) <= frame(&found["end_frame"])
}

fn check(trace: &Path, case: &Value) {
    // The file's name gives the answer away.
    let desk = Desk::new();
    fs::copy(trace, desk.path("trace")).unwrap();
    desk.run(&["import", "trace", "--out", "rec"]);
    let answer = desk.json(&["why", "rec", "--json"]);
    let (found, expected) = (list(&answer["incidents"]), list(&case["incidents"]));
    for expected in expected {
        let matches = found.iter().filter(|found| agree(expected, found)).count();
        assert_eq!(matches, 1, "{}: {expected} in {found:#?}", trace.display());
    }
    for found in found {
        let is_allowed =
            expected.iter().any(|it| agree(it, found)) || list(&case["may_also"]).contains(&found["bot"]);
        assert!(is_allowed, "{}: {found:#}", trace.display());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_trace_gives_its_expected_incidents_and_no_others() {
    let traces = outside_data("traces");
    let mut checked = 0;
    for folder in
        fs::read_dir(traces).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
    {
        let cases: Value = fs::read_to_string(folder.join("expected.json")).unwrap().parse().unwrap();
        for (name, case) in cases.as_object().unwrap() {
            check(&folder.join(format!("{name}.jsonl.gz")), case);
            checked += 1;
        }
    }
    assert!(checked > 0);
}
