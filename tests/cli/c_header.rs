use std::{path::Path, process::Command};

use botscope_trace::Reader;
use serde_json::{Value, json};

use crate::run::Desk;

/// Builds a program against `c/botscope.h` with warnings denied, runs it on the desk, and returns what it printed.
fn build_and_run(desk: &Desk, compiler: &str, source: &str, flags: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut build = Command::new(compiler);
    build.args(["-Wall", "-Wextra", "-pedantic", "-Werror", "-I"]).arg(root.join("c")).arg(root.join(source));
    let built = build.args(flags.split(' ')).arg("-o").arg(desk.path("program")).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let ran = Command::new("timeout").args(["60", "./program"]).current_dir(desk.path("")).output().unwrap();
    assert_eq!(ran.status.code(), Some(0));
    String::from_utf8(ran.stdout).unwrap()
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
            "goal_radius": 6.0, "contact": {"kind": "dynamic", "object": "crate-7"},
            "path": {"points": [[0.0, 0.0, 0.0]], "planned_frame": 7},
            "decisions": [{"kind": "start", "node": "Resupply", "reason": ["ammo {} < 1", 0]}],
        });
        assert_eq!(first["bots"], json!([expected, {"id": 2, "pos": [0.0, 0.0, 0.0]}]));
        assert_eq!(second, &json!({"frame": 8, "bots": [{"id": 1, "pos": [null, 0.0, 0.0]}]}));
    }
}

#[test]
fn a_flat_world_with_props_is_written_without_its_nans_under_fast_maths() {
    let compiler = std::env::var("CC").unwrap_or_else(|_| "cc".into());
    let desk = Desk::new();
    build_and_run(&desk, &compiler, "tests/cli/flat_with_props.c", "-std=c99 -O2 -ffast-math");
    let exported = desk.run(&["export", "trace.jsonl", "--coordinates", "game", "-o", "-"]);
    assert_eq!(
        exported.lines().last().unwrap().parse::<Value>().unwrap(),
        json!({
            "frame": 0, "bots": [{"id": 1, "pos": [16.0, 48.0], "goal": [64.0, 48.0]}],
            "props": [{"id": 1, "pos": [40.0, 48.0], "state": "shut"}],
        })
    );
    let written = std::fs::read_to_string(desk.path("trace.jsonl")).unwrap();
    assert!(!written.contains("nan") && !written.contains("inf"), "{written}");
    let info = desk.run(&["info", "trace.jsonl"]);
    assert!(
        info.contains("Gate") && info.contains("flat with y down the screen, 32 px to the metre"),
        "{info}"
    );
}

#[test]
fn a_program_of_the_first_release_still_builds_and_writes_the_same() {
    for (compiler, flags) in [("cc", "-std=c99 -pthread"), ("c++", "-std=c++11 -pthread")] {
        let desk = Desk::new();
        build_and_run(&desk, compiler, "tests/cli/release-0.1.0/program.c", flags);
        desk.run(&["import", "trace.jsonl", "--out", "rec"]);
        let lines = std::fs::read_to_string(desk.path("trace.jsonl")).unwrap();
        let bot = json!({
            "id": 1, "pos": [1, 0, 2], "want": [3, 0, 0], "alive": true, "hold": null, "health": 87.5,
            "path": {"points": [[0, 0, 0], [9, 0, 2]]},
            "decisions": [{"kind": "start", "node": "Patrol", "reason": ["ammo {}", 12]}],
        });
        assert_eq!(
            lines.lines().last().unwrap().parse::<Value>().unwrap(),
            json!({"frame": 2, "bots": [bot, {"id": 2, "stale": true}], "events": [{"kind": "bookmark"}]})
        );
        assert_eq!(desk.frames("rec").len(), 3);
    }
}

#[test]
fn a_stalled_disk_costs_a_game_with_a_thread_a_marked_gap_and_no_wait() {
    for (compiler, flags) in [
        ("cc", "-std=c99 -Wconversion -pthread"),
        ("cc", "-std=c11 -O2 -pthread -DBOTSCOPE_C11_THREADS_"),
        ("c++", "-std=c++11 -O2 -pthread"),
    ] {
        let desk = Desk::new();
        let played: u64 = build_and_run(&desk, compiler, "tests/cli/stalled_sink.c", flags).parse().unwrap();
        desk.run(&["import", "trace.jsonl", "--out", "rec"]);

        let reader = Reader::open(desk.path("rec")).unwrap();
        let mut numbers = Vec::new();
        for frame in reader.frames(..).map(Result::unwrap) {
            assert_eq!(frame.bots[0].pos[0], (frame.number.0 % 1000) as f32);
            numbers.extend(frame.gap.iter().flat_map(|gap| gap.from.0..gap.to.0));
            numbers.push(frame.number.0);
        }
        assert!(numbers.into_iter().eq(0..played), "the frames and gaps do not add up to {played}");
        assert!(reader.gaps().len() >= 2);
    }
}
