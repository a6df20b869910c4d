//! Every command on a trace that was never imported, and on a recording that has lost something.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use flate2::{Compression, write::GzEncoder};
use serde_json::json;

use crate::run::{Desk, words};

/// Twenty seconds at 10 Hz. A bot walks into a wall at the third, and pushes against it to the end.
pub fn stuck_trace() -> String {
    let floor = json!({"vertices": [[0, 0, -5], [0, 0, 5], [30, 0, 0]], "triangles": [[0, 1, 2]]});
    let header =
        json!({"botscope": 1, "tick_hz": 10, "geometry": floor, "bots": [{"id": -7, "name": "pusher"}]});
    let frames = (0..200).map(|frame| {
        let x = f64::from(frame.min(30)) * 0.3;
        let contact = (frame >= 30).then(|| json!({"kind": "wall", "normal": [-1, 0, 0]}));
        let bot =
            json!({"id": -7, "pos": [x, 0, 0], "want": [3, 0, 0], "goal": [25, 0, 0], "contact": contact});
        json!({"frame": frame, "bots": [bot]})
    });
    [header].into_iter().chain(frames).map(|line| format!("{line}\n")).collect()
}

#[test]
fn a_file_answers_as_its_import_does_and_nothing_is_left_behind() {
    let desk = Desk::new();
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(stuck_trace().as_bytes()).unwrap();
    desk.write("run.jsonl.gz", packed.finish().unwrap());
    for name in ["run.jsonl", "run.json", "run"] {
        desk.write(name, stuck_trace());
    }
    desk.run(&words("export run.jsonl -o run.csv"));

    for file in ["run.jsonl", "run.jsonl.gz", "run.json", "run", "run.csv"] {
        desk.run(&["import", file, "--out", "rec"]);
        let answers = |name| {
            let incidents = desk.json(&["why", name, "--json"])["incidents"].take();
            let frames = desk.json(&["info", name, "--json"])["frames"].take();
            desk.run(&["clip", name, "--incident", "1", "--save-edits", "ranges.csv", "--force"]);
            let ranges = fs::read_to_string(desk.path("ranges.csv")).unwrap();
            (incidents, frames, ranges, desk.run(&["export", name, "--format", "csv", "-o", "-"]))
        };
        let of_file = answers(file);
        assert_eq!((&of_file.0[0]["bot"], &of_file.1), (&json!("pusher"), &json!(200)), "{file}");
        assert_eq!(of_file, answers("rec"), "{file}");
        fs::remove_dir_all(desk.path("rec")).unwrap();
    }
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 6);
}

#[test]
fn a_file_is_never_replaced_by_what_is_made_of_it() {
    let desk = Desk::new();
    desk.write("run.jsonl", stuck_trace());
    desk.run(&words("export run.jsonl -o run.csv"));
    assert!(desk.error(&words("export run.jsonl --to 1 --force -o run.jsonl")).contains("another name"));
    assert!(desk.error(&words("clip run.csv --save-edits run.csv --force")).contains("another name"));
    assert_eq!(fs::read_to_string(desk.path("run.jsonl")).unwrap(), stuck_trace());
}

#[test]
fn every_command_says_what_a_recording_has_lost() {
    let desk = Desk::new();
    desk.write("run.jsonl", stuck_trace());
    desk.write("torn.jsonl", &stuck_trace()[..stuck_trace().len() - 20]);
    for name in ["whole", "torn", "damaged"] {
        desk.run(&["import", "run.jsonl", "--out", name]);
    }
    let read = |name: &str| fs::read(desk.path(name).join("trace.bst")).unwrap();
    let (torn, mut damaged) = (read("torn"), read("damaged"));
    desk.write("torn/trace.bst", &torn[..torn.len() - 200]);
    let late = damaged.len() - 500;
    damaged[late] ^= 0xff;
    desk.write("damaged/trace.bst", damaged);

    for command in ["why", "info", "export --force -o out.csv", "clip --force --save-edits out.toml"] {
        let said =
            |name| String::from_utf8(desk.exits_with(0, &[&words(command)[..], &[name]].concat()).stderr);
        assert_eq!(said("whole").unwrap(), "", "{command}");
        for (name, warning) in [
            ("torn", "warning: torn is incomplete, and stops at frame"),
            ("damaged", "warning: damaged lacks frames"),
            ("torn.jsonl", "warning: torn.jsonl: line 201 is cut short"),
        ] {
            let said = said(name).unwrap();
            assert!(said.contains(warning), "{command} {name} said: {said}");
        }
    }
}

#[test]
fn info_lists_the_video_the_geometry_and_the_navmesh() {
    let desk = Desk::new();
    desk.write("run.jsonl", stuck_trace());
    let said = desk.run(&words("info run.jsonl"));
    assert!(said.contains("video     none\ngeometry  1 triangle\nnavmesh   none\n"), "{said}");

    desk.run(&words("record --out match --seconds 1 --size 160x90"));
    let info = desk.json(&words("info match --json"));
    assert_eq!((&info["video"]["width"], &info["video"]["rate"]), (&json!(160), &json!(30.0)));
    assert!(info["navmesh"]["polygons"].as_u64() > Some(0));
}

#[test]
fn following_waits_for_a_file_that_the_game_has_yet_to_make() {
    let desk = Desk::new();
    let mut import = desk.command(&words("import run.jsonl --follow --out rec"));
    let mut import = import.stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(import.stderr.take().unwrap()).lines();
    assert_eq!(said.next().unwrap().unwrap(), "Waiting for run.jsonl");
    desk.write("run.jsonl", stuck_trace());
    let frames = || botscope_trace::Reader::open(desk.path("rec")).ok()?.extent().map(|extent| extent.frames);
    crate::run::wait_until("all its frames are there", || frames() == Some(200));
    crate::run::signal(&import, "INT");
    assert!(import.wait().unwrap().success());

    let said = desk.error(&words("import never.jsonl --follow --idle 0.1 --out other"));
    assert!(said.contains("nothing was written to never.jsonl") && !desk.path("other").exists(), "{said}");
}

#[test]
fn an_id_whose_frame_has_moved_still_names_its_incident() {
    let desk = Desk::new();
    desk.write("run.jsonl", stuck_trace());
    let ranges = |id: &str| {
        desk.run(&["clip", "run.jsonl", "--incident", id, "--save-edits", "ranges.csv", "--force"]);
        fs::read_to_string(desk.path("ranges.csv")).unwrap()
    };
    assert_eq!([ranges("-7-0"), ranges("-7-150")], [ranges("1"), ranges("1")]);
    let said = desk.error(&words("clip run.jsonl --incident 7-150"));
    assert!(said.contains("run.jsonl has no incident \"7-150\""), "{said}");
}

#[test]
fn a_full_disk_is_an_error_that_promises_nothing() {
    let desk = Desk::new();
    desk.write("trace.jsonl", stuck_trace());
    let mut import = desk.command(&words("import trace.jsonl --out kept"));
    let output = import.stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
    for (line, code) in [("import trace.jsonl --out unheard", 0), ("why nothing", 2)] {
        let output =
            desk.command(&words(line)).stderr(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}");
    }

    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" import trace.jsonl --out lost"#]);
    let output = limited.arg(env!("CARGO_BIN_EXE_botscope")).current_dir(desk.path("")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.contains("error: cannot write lost: ") && !said.contains("can be read"), "{said}");
    assert!(!desk.path("lost").exists());
}

#[test]
fn a_traces_text_neither_steers_the_terminal_nor_breaks_a_table() {
    let desk = Desk::new();
    let gap = json!({"frame": 300, "gap": {"from": 200, "to": 300, "reason": "\u{1b}[2Jlost"}});
    let tags = format!(r#"{{"tags":["{}"],"#, "x".repeat(70_000));
    desk.write("trace.jsonl", format!("{}\n{gap}\n", stuck_trace().replacen('{', &tags, 1)));
    desk.run(&words("import trace.jsonl --out match"));
    let said = desk.exits_with(0, &["why", "match"]).stderr;
    assert!(!said.is_empty() && !said.contains(&0x1b), "{}", String::from_utf8_lossy(&said));
    assert!(desk.run(&["sessions", "."]).contains("match"));
}
