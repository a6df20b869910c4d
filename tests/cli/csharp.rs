//! The C# writer, built and run under Mono. Every scene plays in a culture with a decimal comma.

use std::{fs, path::Path, process::Command};

use botscope_trace::Reader;
use serde_json::{Value, json};

use crate::run::Desk;

const TRACE: &str = "trace.jsonl";

/// Builds `game.exe` on the desk, from `Botscope.cs` and one of the programs in its `tests`.
fn build(desk: &Desk, program: &str, flags: &[&str]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("recorder/engines/csharp");
    let mut mcs = Command::new("mcs");
    mcs.args(["-langversion:7.2", "-warn:4", "-warnaserror", "-optimize", "-out:game.exe"]).args(flags);
    mcs.arg(folder.join("Botscope.cs")).arg(folder.join("tests").join(program));
    let built = mcs.current_dir(desk.path("")).output().expect("mcs, of the package mono-mcs");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
}

fn desk_with_scenes() -> Desk {
    let desk = Desk::new();
    build(&desk, "Scenes.cs", &[]);
    desk
}

/// What a scene printed and logged, with `BOTSCOPE_OUT` as `out`.
fn play(desk: &Desk, scene: &str, out: Option<&str>) -> (String, String) {
    let mut game = Command::new("timeout");
    game.args(["120", "mono", "game.exe", scene]).current_dir(desk.path("")).env_remove("BOTSCOPE_OUT");
    let ran = game.envs(out.map(|path| ("BOTSCOPE_OUT", path))).output().unwrap();
    let logged = String::from_utf8(ran.stderr).unwrap();
    assert_eq!(ran.status.code(), Some(0), "{logged}");
    (String::from_utf8(ran.stdout).unwrap(), logged)
}

fn exported(desk: &Desk, trace: &str) -> Vec<Value> {
    let lines = desk.run(&["export", trace, "--coordinates", "game", "-o", "-"]);
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

/// The number of gaps, having checked that they and the frames account for all that was played.
fn gaps_among(desk: &Desk, played: &str) -> usize {
    desk.run(&["import", TRACE, "--out", "rec"]);
    let reader = Reader::open(desk.path("rec")).unwrap();
    let mut numbers = Vec::new();
    for frame in reader.frames(..).map(Result::unwrap) {
        assert_eq!(frame.bots[99].pos, [(frame.number.0 % 1000) as f32, 0.0, 99.0]);
        numbers.extend(frame.gap.iter().flat_map(|gap| gap.from.0..gap.to.0));
        numbers.push(frame.number.0);
    }
    assert_eq!(numbers, Vec::from_iter(0..played.parse::<u64>().unwrap()));
    reader.gaps().len()
}

#[test]
fn every_field_of_the_formats_example_is_written_in_any_order() {
    let desk = desk_with_scenes();
    play(&desk, "every-field", None);
    desk.write("example.jsonl", include_str!("../../recorder/convert/traces/tests/convert/version-1.jsonl"));
    assert_eq!(exported(&desk, TRACE), exported(&desk, "example.jsonl")[..3]);
}

#[test]
fn awkward_text_and_numbers_arrive_whatever_the_locale() {
    let desk = desk_with_scenes();
    play(&desk, "awkward-values", None);
    let lines = exported(&desk, TRACE);
    let [header, first, second, third] = &lines[..] else { panic!("{lines:?}") };

    assert_eq!(header["game"], "a \"b\"\\\n\0é🤖 \u{fffd} \u{fffd}");
    assert_eq!(header["tick_hz"], 29.97);
    assert_eq!(header["bots"], json!([{"id": -4, "name": "scout"}]));
    let expected = json!({
        "id": -4, "pos": [0.1, 16777216.0, -1e-7],
        "blackboard": {"third": 1.0 / 3.0, "least": i64::MIN, "tiny": -2.5e-300, "\"": true},
        "decisions": [{"kind": "start", "node": "Flee", "reason": ["{} > {}", "Infinity", 2.5]}],
    });
    assert_eq!(first["bots"][0], expected);
    assert_eq!(second["bots"][0]["pos"], json!([null, 0.0, 0.0]));
    assert_eq!(third["bots"][0], json!({"id": -4, "stale": true, "behaviour": "Hide"}));
}

#[test]
fn why_names_the_gate_that_blocks_a_guard_in_a_flat_world() {
    let desk = desk_with_scenes();
    assert_eq!(play(&desk, "flat", Some(TRACE)).0, "recording");
    assert_eq!(desk.causes(TRACE), [("guard".to_owned(), "blocked-by-object".to_owned())]);
    let incident = &desk.json(&["why", TRACE, "--json"])["incidents"][0];
    assert_eq!((&incident["object"], &incident["place"]), (&json!("Gate"), &json!("(200, 48)")));
}

#[test]
fn the_game_plays_on_with_nowhere_to_write_and_no_file_is_overwritten() {
    let desk = desk_with_scenes();
    for unset in [None, Some("")] {
        assert_eq!(play(&desk, "flat", unset), ("off".to_owned(), String::new()));
    }
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);

    desk.write(TRACE, "precious");
    for path in [TRACE, "absent/trace.jsonl"] {
        let (printed, logged) = play(&desk, "flat", Some(path));
        assert_eq!(printed, "failed");
        assert!(logged.starts_with("Botscope is not recording: ") && logged.contains(path), "{logged}");
    }
    assert_eq!(fs::read_to_string(desk.path(TRACE)).unwrap(), "precious");
}

#[test]
fn a_dash_is_standard_output() {
    let desk = desk_with_scenes();
    let (printed, _) = play(&desk, "flat", Some("-"));
    desk.write(TRACE, printed);
    assert_eq!(exported(&desk, TRACE).len(), 601);
}

#[test]
fn no_thread_makes_garbage_once_warm_whether_recording_or_not() {
    let desk = desk_with_scenes();
    for scene in ["garbage", "garbage-when-off"] {
        let bytes: Value = play(&desk, scene, None).0.parse().unwrap();
        assert_eq!(bytes, json!({"game": 0, "writer": 0, "can_tell": true}));
    }
    assert_eq!(fs::read_to_string(desk.path(TRACE)).unwrap().lines().count(), 501);
}

#[test]
fn a_stalled_disk_costs_a_marked_gap_and_no_wait() {
    let desk = desk_with_scenes();
    let (played, _) = play(&desk, "stalled-disk", None);
    assert!(gaps_among(&desk, &played) >= 2);
}

#[test]
fn a_headless_game_waits_for_the_disk_and_loses_nothing() {
    let desk = desk_with_scenes();
    let (played, _) = play(&desk, "headless", None);
    assert_eq!(gaps_among(&desk, &played), 0);
}

#[test]
fn a_full_disk_is_logged_once_and_keeps_what_was_written() {
    let desk = desk_with_scenes();
    let (printed, logged) = play(&desk, "full-disk", None);
    assert_eq!(printed, "False No space left on device");
    assert_eq!(logged, "Botscope is not recording: No space left on device\n");
    let whole_lines = fs::read_to_string(desk.path(TRACE)).unwrap().matches('\n').count();
    assert!(whole_lines > 2);
    assert_eq!(exported(&desk, TRACE).len(), whole_lines);
}

#[test]
fn misuse_is_refused_with_its_cause_and_leaves_a_sound_trace() {
    let desk = desk_with_scenes();
    let (printed, _) = play(&desk, "misuse", None);
    let expected = [
        "Call BeginHeader before BeginFrame.",
        "Call BeginHeader before Join.",
        "Call BeginHeader before Prop.",
        "The frames in a second must be above 0.",
        "A trace has one header, and BeginHeader was called twice.",
        "Call BeginFrame before Bot. In the header, Join introduces a bot.",
        "Frame numbers cannot be negative.",
        "Frame numbers must rise, and the last was 6.",
        "This belongs to the header or to an earlier frame, which is already written.",
        "This belongs to the header or to an earlier frame, which is already written.",
        "TraceWriter itself writes the field \"id\".",
        "TraceWriter itself writes the field \"bots\".",
        "Value cannot be null.",
        "The field \"path\" has since been set to something else.",
        "Objects and lists can be nested only 30 deep.",
        "Only the thread that began the header or a frame may fill it.",
    ];
    assert_eq!(Vec::from_iter(printed.lines()), expected);
    let lines = exported(&desk, TRACE);
    let [_, first, second] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(first, &json!({"frame": 5, "bots": [{"id": 1, "pos": [1.0, 0.0, 0.0]}]}));
    assert_eq!(second["bots"][0]["pos"], json!([2.0, 0.0, 0.0]));
}

#[test]
fn the_manuals_unity_script_records_a_stand_in_agent() {
    let desk = Desk::new();
    let mut examples =
        include_str!("../../docs/csharp.md").split("```").filter_map(|it| it.strip_prefix("csharp"));
    desk.write("Recorder.cs", examples.find(|example| example.contains("MonoBehaviour")).unwrap());
    build(&desk, "UnityStandIns.cs", &["-define:UNITY_5_3_OR_NEWER", "Recorder.cs"]);
    play(&desk, "", Some(TRACE));
    assert_eq!(desk.causes(TRACE), [("Guard".to_owned(), "unreachable".to_owned())]);
    assert_eq!(desk.json(&["why", TRACE, "--json"])["incidents"][0]["game_position"], json!([1.0, 0.0, 2.0]));
}
