use std::{
    fs,
    io::Write,
    process::{Child, Stdio},
};

use crate::run::{Desk, wait_until};

const HEADER: &str = "{\"botscope\": 1, \"tick_hz\": 10}\n";

fn frames(numbers: std::ops::Range<u32>) -> String {
    numbers
        .map(|frame| format!("{{\"frame\": {frame}, \"bots\": [{{\"id\": 1, \"pos\": [{frame}, 0, 0]}}]}}\n"))
        .collect()
}

fn frames_in(desk: &Desk, recording: &str) -> Option<u64> {
    let output = desk.command(&["info", recording, "--json"]).output().unwrap();
    serde_json::from_slice::<serde_json::Value>(&output.stdout).ok()?["frames"].as_u64()
}

fn import_from_pipe(desk: &Desk) -> Child {
    desk.command(&["import", "-", "--out", "rec"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn a_fault_names_its_line_and_leaves_nothing() {
    let desk = Desk::new();
    desk.write(
        "trace.jsonl",
        [HEADER, &frames(0..50), "{\"frame\": 50, \"bots\": [{\"id\": 3}]}\n"].concat(),
    );
    let said = desk.error(&["import", "trace.jsonl", "--out", "rec"]);
    assert!(said.contains("trace.jsonl line 52") && said.contains("bot 3 has no \"pos\""), "{said}");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_recording_is_never_overwritten() {
    let desk = Desk::new();
    desk.write("trace.jsonl", [HEADER, &frames(0..5)].concat());
    desk.run(&["import", "trace.jsonl", "--out", "rec", "--tag", "nightly", "--build", "b7"]);
    let before = fs::read(desk.path("rec/trace.bst")).unwrap();
    for args in [
        &["import", "trace.jsonl", "--out", "rec"][..],
        &["record", "--no-video", "--out", "rec"],
        &["export", "rec", "--format", "recording", "--force", "-o", "rec"],
        &["export", "rec", "--force", "-o", "rec/trace.bst"],
    ] {
        assert!(desk.error(args).contains("recording"), "{args:?}");
    }
    assert_eq!(fs::read(desk.path("rec/trace.bst")).unwrap(), before);
    let info = desk.json(&["info", "rec", "--json"]);
    assert_eq!((&info["tags"][0], &info["build"]), (&"nightly".into(), &"b7".into()));
}

#[test]
fn a_pipe_is_readable_as_it_comes_and_keeps_what_came_before_a_fault() {
    let desk = Desk::new();
    let mut import = import_from_pipe(&desk);
    let mut pipe = import.stdin.take().unwrap();
    pipe.write_all([HEADER, &frames(0..3)].concat().as_bytes()).unwrap();
    wait_until("three frames can be read", || frames_in(&desk, "rec") == Some(3));

    pipe.write_all([&frames(3..5), "nonsense\n", &frames(5..9)].concat().as_bytes()).unwrap();
    drop(pipe);
    let output = import.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 7"));
    assert_eq!(frames_in(&desk, "rec"), Some(5));
}

#[test]
fn a_growing_file_is_followed_through_a_half_written_line() {
    let desk = Desk::new();
    let text = [HEADER, &frames(0..6)].concat();
    let (early, late) = text.split_at(text.len() - 20);
    desk.write("trace.jsonl", early);
    let mut import = desk.command(&["import", "trace.jsonl", "--follow", "--out", "rec"]).spawn().unwrap();
    wait_until("five frames can be read", || frames_in(&desk, "rec") == Some(5));
    fs::File::options()
        .append(true)
        .open(desk.path("trace.jsonl"))
        .unwrap()
        .write_all(late.as_bytes())
        .unwrap();
    wait_until("the sixth can be read", || frames_in(&desk, "rec") == Some(6));
    import.kill().and_then(|()| import.wait()).unwrap();
}

#[test]
fn check_says_which_causes_the_fields_could_reveal() {
    let desk = Desk::new();
    desk.write("bots.csv", "Patrol test\nTime;Bot;X;Y;Z\n0,0;alice;100;0;0\n0,1;alice;150,5;0;0\n");
    let said = desk.run(&["import", "bots.csv", "--engine", "unreal", "--check"]);
    let row = |cause: &str| said.lines().find(|line| line.trim_start().starts_with(cause)).unwrap();
    assert!(
        row("fell-out-of-world").ends_with("yes") && row("forces-cancel").contains("lacks forces"),
        "{said}"
    );
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn check_promises_nothing_from_a_path_with_no_points() {
    let desk = Desk::new();
    for (points, verdict) in [("[]", "its paths have no points"), ("[[1, 0, 0]]", "yes")] {
        let bot = format!(
            r#"{{"id": 1, "pos": [0, 0, 0], "contact": null, "path": {{"status": "complete", "points": {points}}}}}"#
        );
        desk.write(
            "trace.jsonl",
            format!("{{\"botscope\": 1, \"tick_hz\": 10}}\n{{\"frame\": 0, \"bots\": [{bot}]}}\n"),
        );
        let said = desk.run(&["import", "trace.jsonl", "--check"]);
        let row = |cause: &str| said.lines().find(|line| line.trim_start().starts_with(cause)).unwrap();
        assert!(row("snagged").ends_with(verdict) && row("waiting-for-path").ends_with("yes"), "{said}");
    }
}

#[test]
fn meshes_come_in_the_axes_of_the_trace() {
    let desk = Desk::new();
    desk.write(
        "trace.jsonl",
        "{\"botscope\": 1, \"tick_hz\": 10, \"up\": \"z\", \"units_per_metre\": 100}\n",
    );
    desk.write("level.obj", "v 0 0 100\nv 200 0 100\nv 0 300 100\nf 1 2 3\n");
    desk.run(&["import", "trace.jsonl", "--geometry", "level.obj", "--navmesh", "level.obj", "--out", "rec"]);
    let header = botscope_trace::Reader::open(desk.path("rec")).unwrap().header().clone();
    let corners = vec![[0.0, 1.0, 0.0], [2.0, 1.0, 0.0], [0.0, 1.0, -3.0]];
    assert_eq!(header.geometry.as_ref().unwrap().vertices, corners);
    assert_eq!(header.navmesh.as_ref().unwrap().polygons, [corners]);
}

#[test]
fn a_trace_that_was_cut_off_makes_an_incomplete_recording() {
    for (end, is_complete) in [("", true), ("{\"frame\": 50, \"bo", false)] {
        let (desk, text) = (Desk::new(), [HEADER, &frames(0..50), end].concat());
        desk.write("trace.jsonl", &text);
        desk.run(&["import", "trace.jsonl", "--out", "from-file"]);
        let mut import = import_from_pipe(&desk);
        import.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        assert!(import.wait().unwrap().success());
        for info in ["from-file", "rec"].map(|name| desk.json(&["info", name, "--json"])) {
            assert_eq!((&info["frames"], &info["complete"]), (&50.into(), &is_complete.into()));
        }
    }
}
