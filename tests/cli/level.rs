use std::fs;

use serde_json::{Value, json};

use crate::run::Desk;

/// Two rooms joined by a gap one metre wide, and a cell that is cut off.
const MAP: &str = "type octile\nheight 3\nwidth 9\nmap\n...@...@.\n.......@.\n...@...@.\n";
const PAIRS: &str = "sx,sy,sz,gx,gy,gz,note\n1.5,0,1.5,5.5,0,1.5,through\n1.5,0,1.5,8.5,0,1.5,cut off\n-9,0,0,1.5,0,1.5,outside\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("rooms.map", MAP);
    desk.write("pairs.csv", PAIRS);
    desk
}

fn paths(desk: &Desk, extra: &[&str]) -> Vec<Value> {
    let output = desk.run(&[&["level", "paths", "rooms.level", "--pairs", "pairs.csv"], extra].concat());
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_map_is_baked_and_its_paths_are_found_and_walked() {
    let desk = desk();
    let report = desk.run(&["level", "bake", "rooms.map", "-o", "rooms.level", "--radius", "0"]);
    assert!(report.contains("22 cells of 1 m, 4 rooms, 2 doorways"), "{report}");

    let lines = paths(&desk, &["--walk"]);
    let outcomes: Vec<_> = lines.iter().map(|line| json!([line["status"], line["arrived"]])).collect();
    assert_eq!(json!(outcomes), json!([["complete", true], ["partial", false], ["failed", false]]));
    assert_eq!(lines[0]["points"], json!([[1.5, 0.0, 1.5], [5.5, 0.0, 1.5]]));
    assert!(lines[0]["micros"].is_f64());
    assert_eq!(paths(&desk, &[])[0].get("arrived"), None);
}

#[test]
fn the_radius_decides_which_gaps_are_open() {
    let desk = desk();
    for (radius, status) in [("0.4", "complete"), ("0.6", "partial")] {
        desk.run(&["level", "bake", "rooms.map", "-o", "rooms.level", "--radius", radius]);
        assert_eq!(paths(&desk, &[])[0]["status"], status);
    }
    let message = desk.error(&["level", "bake", "rooms.map", "-o", "rooms.level", "--radius", "-1"]);
    assert!(message.contains("the radius must be from 0 to 8 m, not -1"), "{message}");
}

#[test]
fn baking_warns_of_an_objective_that_cannot_be_reached_or_has_a_namesake() {
    let desk = Desk::new();
    let source = r#"version = 1
        name = "tower"
        terrain.size = [16, 16]
        point = [{ name = "top", at = [0, 4, 0] }, { name = "top", at = [5, 0, 0] }]
        structure = [{ shape = "box", at = [0, 0, 0], size = [4, 4, 4] }]"#;
    desk.write("tower.toml", source);
    let output = desk.exits_with(0, &["level", "bake", "tower.toml", "-o", "tower.level"]);
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains(r#"warning: point "top" at (0.0, 4.0, 0.0) cannot be reached"#), "{said}");
    assert!(said.contains(r#"point "top" at (5.0, 0.0, 0.0) has the name of another point"#), "{said}");
}

#[test]
fn a_bad_file_gets_its_line_and_nothing_is_written() {
    let desk = desk();
    desk.write("bad.obj", "v 0 0 0\nv 0 0 x\n");
    let message = desk.error(&["level", "bake", "bad.obj", "-o", "bad.level"]);
    assert!(message.contains(r#"bad.obj line 2: "x" is not a finite number"#), "{message}");
    assert!(!desk.path("bad.level").exists());
}

#[test]
fn baking_never_overwrites_a_file_that_is_not_a_baked_level() {
    let desk = desk();
    let message = desk.error(&["level", "bake", "rooms.map", "-o", "rooms.map"]);
    assert!(message.contains("rooms.map exists and is not a baked level"), "{message}");
    assert_eq!(fs::read_to_string(desk.path("rooms.map")).unwrap(), MAP);
}
