use std::{path::Path, process::Command};

use serde_json::{Value, json};

use crate::run::Desk;

/// Builds a program against `c/botscope.h` with warnings denied, and runs it on the desk.
fn build_and_run(desk: &Desk, compiler: &str, source: &str, flags: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut build = Command::new(compiler);
    build.args(["-Wall", "-Wextra", "-pedantic", "-Werror", "-I"]).arg(root.join("c")).arg(root.join(source));
    let built = build.args(flags.split(' ')).arg("-o").arg(desk.path("program")).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    assert_eq!(
        Command::new(desk.path("program")).current_dir(desk.path("")).status().unwrap().code(),
        Some(0)
    );
}

#[test]
fn detour_crowd_agents_are_recorded_and_diagnosed() {
    let desk = Desk::new();
    build_and_run(
        &desk,
        "c++",
        "c/detour_crowd.cpp",
        "-isystem /usr/include/recastnavigation -lDetourCrowd -lDetour",
    );
    desk.run(&["import", "crowd.jsonl", "--out", "crowd"]);
    assert_eq!(desk.causes("crowd"), [("castaway".to_owned(), "unreachable".to_owned())]);
}

#[test]
fn the_header_writes_what_it_is_given_in_any_order() {
    for flags in ["-std=c99 -Wconversion", "-std=c11 -O2 -ffast-math"] {
        let desk = Desk::new();
        build_and_run(&desk, "cc", "tests/cli/every_field.c", flags);
        desk.run(&["import", "trace.jsonl", "--out", "rec"]);
        let lines: Vec<Value> =
            desk.run(&["export", "rec", "-o", "-"]).lines().map(|line| line.parse().unwrap()).collect();
        let [header, first, second] = &lines[..] else { panic!("{lines:?}") };

        assert_eq!((&header["game"], &header["tick_hz"]), (&json!("a \"b\"\\\né"), &json!(29.97)));
        assert_eq!(header["geometry"]["triangles"], json!([[0, 1, 2]]));
        assert_eq!(first["events"], json!([{"kind": "bookmark"}]));
        let expected = json!({
            "id": 1, "pos": [0.1, 16777216.0, -1e-7], "hold": null, "blackboard": {"third": 1.0 / 3.0},
            "path": {"points": [[0.0, 0.0, 0.0]], "planned_frame": 7},
            "decisions": [{"kind": "start", "node": "Resupply", "reason": ["ammo {} < 1", 0]}],
        });
        assert_eq!(first["bots"], json!([expected, {"id": 2, "pos": [0.0, 0.0, 0.0]}]));
        assert_eq!(second, &json!({"frame": 8, "bots": []}));
    }
}
