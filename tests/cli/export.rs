use std::{fs, process::Command};

use botscope_trace::Reader;

use crate::run::{Desk, signal, wait_until};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.run(&["record", "--out", "match", "--seconds", "20", "--no-video"]);
    desk
}

#[test]
fn a_real_match_survives_trace_lines() {
    let desk = desk();
    desk.run(&["export", "match", "-o", "match.jsonl"]);
    desk.run(&["import", "match.jsonl", "--out", "again"]);
    assert!(desk.frames("again") == desk.frames("match"));
    let header = |name| {
        let mut header = botscope_trace::Header::clone(Reader::open(desk.path(name)).unwrap().header());
        header.id = "".into();
        header
    };
    assert!(header("again") == header("match"));
    assert!(desk.error(&["export", "match", "-o", "match.jsonl"]).contains("--force"));
}

#[test]
fn a_range_is_a_recording_whose_first_frame_has_the_full_state() {
    let desk = desk();
    desk.run(&["export", "match", "--frames", "610-700", "--format", "recording", "-o", "part"]);
    assert!(desk.frames("part") == desk.frames("match")[610..=700]);
    assert!(desk.error(&["export", "match", "--from", "1:00", "-o", "-"]).contains("past the end"));
}

#[test]
fn an_export_that_is_stopped_leaves_nothing() {
    let desk = Desk::new();
    desk.run(&["record", "--out", "match", "--seconds", "300", "--no-video"]);
    let entries = || fs::read_dir(desk.path("")).unwrap().count();
    let mut export = desk.command(&["export", "match", "-o", "match.csv"]).spawn().unwrap();
    wait_until("it has begun", || entries() > 1);
    signal(&export, "INT");
    // On a busy machine it may be done before the signal comes.
    let is_done = export.wait().unwrap().success();
    assert_eq!((desk.path("match.csv").exists(), entries()), (is_done, 1 + usize::from(is_done)));
}

#[test]
fn duckdb_reads_the_same_from_parquet_and_csv_as_the_recording_holds() {
    let has_duckdb =
        Command::new("python3").args(["-c", "import duckdb"]).output().is_ok_and(|it| it.status.success());
    if !has_duckdb {
        return eprintln!("skipped: Python's duckdb is absent; scripts/test installs it");
    }
    let desk = desk();
    let frames = desk.frames("match");
    let bots = || frames.iter().flat_map(|frame| &frame.bots);
    let highest = bots().map(|bot| bot.pos[1]).fold(f32::MIN, f32::max);
    let expected = [
        bots().count(),
        12,
        bots().filter(|bot| bot.state.goal.get().is_some()).count(),
        (highest * 1e3) as usize,
    ];
    for file in ["match.parquet", "match.csv"] {
        desk.run(&["export", "match", "-o", file]);
        let query = format!(
            "select count(*), count(distinct bot), count(goal_x), floor(max(y::float) * 1000)::int from '{file}'"
        );
        let script = "import duckdb, sys; print(list(duckdb.sql(sys.argv[1]).fetchall()[0]))";
        let output =
            Command::new("python3").args(["-c", script, &query]).current_dir(desk.path("")).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), format!("{expected:?}"), "{file}: {said}");
    }
}
