//! `add`, `run` and `soak` with a user's own game, which here is a shell script.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use botscope_trace::{Draft, Header, Pace, Reader, Recorder};
use serde_json::json;

use crate::run::{Desk, signal, wait_until, words};

/// Twelve seconds of a bot that walks east, unless a gate stops it.
pub fn trace(is_stuck: bool) -> String {
    let advice = json!({"blocked-by-object": "Oil the hinges."});
    let header = json!({"botscope": 1, "tick_hz": 10, "advice": advice, "bots": [{"id": 1, "name": "Orc"}]});
    let frames = (0..120).map(|frame| {
        let is_stopped = is_stuck && frame >= 20;
        let x = if is_stopped { 20 } else { frame };
        let contact = is_stopped.then(|| json!({"kind": "dynamic", "object": "Gate"}));
        let pos = [f64::from(x) * 0.4, 0.0, 0.0];
        let bot = json!({"id": 1, "pos": pos, "goal": [99, 0, 0], "want": [4, 0, 0], "contact": contact});
        json!({"frame": frame, "bots": [bot]})
    });
    [header].into_iter().chain(frames).map(|line| format!("{line}\n")).collect()
}

pub fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("stuck", trace(true));
    desk.write("healthy", trace(false));
    desk
}

pub fn with_game<'a>(options: &'a str, script: &'a str) -> Vec<&'a str> {
    [words(options), vec!["--", "sh", "-c", script]].concat()
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name()));
    names.sort();
    names.into_iter().map(|name| name.into_string().unwrap()).collect()
}

#[test]
fn a_game_is_recorded_and_told_with_its_own_advice() {
    let desk = desk();
    let script = r#"echo hello; here=$PWD; cd /; cat "$here/stuck" > "$BOTSCOPE_OUT""#;
    let told = desk.run(&with_game("run --out rec --build b7", script));
    assert!(told.starts_with("hello\n") && told.contains("Gate") && told.contains("hinges."), "{told}");
    assert_eq!(names_in(&desk.path("rec")), [botscope_trace::TRACE_FILE]);
    let reader = Reader::open(desk.path("rec")).unwrap();
    assert_eq!((reader.header().build.as_deref(), desk.frames("rec").len()), (Some("b7"), 120));
    assert!(desk.error(&with_game("run --out rec", "touch started")).contains("rec"));
    assert!(!desk.path("started").exists());
}

#[test]
fn a_game_that_cannot_be_diagnosed_is_still_recorded_to_its_end() {
    let desk = desk();
    let last = json!({"frame": 120, "bots": [{"id": 1, "pos": [48, 0, 0], "behaviour": vec!["a"; 257]}]});
    desk.write("large", format!("{}{last}\n", trace(false)));
    let script = r#"{ cat large; sleep 3; echo '{"frame": 121}'; } > "$BOTSCOPE_OUT""#;
    let failed = desk.exits_with(2, &with_game("run --out rec", script));
    let said = String::from_utf8_lossy(&failed.stderr);
    assert!(said.contains("cannot diagnose rec") && said.contains("limit of 256 branches"), "{said}");
    assert_eq!(desk.frames("rec").len(), 122);
}

#[test]
fn the_gate_covers_every_level() {
    let desk = desk();
    desk.exits_with(0, &with_game("run --out a --fail-on stuck", r#"cat healthy > "$BOTSCOPE_OUT""#));
    let two = r#"cat healthy > "$BOTSCOPE_OUT"; cat stuck > "$BOTSCOPE_OUT-2""#;
    desk.exits_with(1, &with_game("run --out b/ --fail-on stuck", two));
    assert_eq!((desk.causes("b").len(), desk.causes("b-2").len()), (0, 1));
}

#[test]
fn a_game_that_goes_wrong_fails_the_run_and_keeps_what_it_wrote() {
    let desk = desk();
    for (out, then, said) in [
        ("run --out crash", "kill -SEGV $$", "crashed"),
        ("run --out fail", "exit 3", "exit status: 3"),
        ("run --out hang --timeout 2", "trap '' TERM; sleep 600", "--timeout of 2 s"),
        ("run --out junk", r#"printf 'junk\n{}\n' >> "$BOTSCOPE_OUT""#, "line 122"),
    ] {
        let error = desk.error(&with_game(out, &format!(r#"cat stuck > "$BOTSCOPE_OUT"; {then}"#)));
        assert!(error.contains(said), "{error}");
        assert_eq!(desk.causes(words(out)[2]).len(), 1, "{out}");
    }
    assert!(desk.path("junk/from-the-game/trace").is_file());
    assert!(desk.error(&with_game("run --out none", "true")).contains("wrote no trace"));
    assert!(desk.error(&words("run --out none -- ./absent")).contains("cannot start ./absent"));
    assert!(!desk.path("none").exists());
}

#[test]
fn an_incident_is_told_while_the_game_runs_and_ctrl_c_ends_both() {
    let desk = desk();
    let script = r#"trap 'touch ended; exit' TERM; cat stuck > "$BOTSCOPE_OUT"; sleep 600 & wait"#;
    let mut command = desk.command(&with_game("run --out rec --timeout 170", script));
    let mut run = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(run.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("blocked-by-object: Orc")));
    signal(&run, "INT");
    assert_eq!(run.wait().unwrap().code(), Some(130));
    wait_until("the game has ended", || desk.path("ended").exists());
    assert_eq!(desk.causes("rec").len(), 1);
    assert!(!Reader::open(desk.path("rec")).unwrap().is_complete(), "a gate must see that it was cut short");
}

/// Under `botscope run` this is the game of the test below. By itself it checks that nothing is recorded.
#[test]
fn a_rust_game() {
    let recorder = Recorder::from_env(Header::new(60.0).with_game("rusty"), Pace::Headless).unwrap();
    assert_eq!(recorder.is_some(), env::var_os("BOTSCOPE_OUT").is_some());
    let (Some(mut recorder), mut draft) = (recorder, Draft::new()) else { return };
    for frame in 0..200_u16 {
        draft.begin(u64::from(frame)).bot(1, [f32::from(frame) / 15.0, 0.0, 0.0]);
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
}

#[test]
fn the_rust_crate_records_under_run() {
    let (desk, tests) = (Desk::new(), env::current_exe().unwrap());
    let game = [tests.to_str().unwrap(), "--exact", "own_game::a_rust_game"];
    desk.run(&[&words("run --out rec --tag mine --")[..], &game].concat());
    let reader = Reader::open(desk.path("rec")).unwrap();
    assert_eq!((reader.header().game.as_deref(), &*reader.header().tags[0]), (Some("rusty"), "mine"));
    assert_eq!((desk.frames("rec").len(), reader.is_complete()), (200, true));
}

#[test]
fn the_c_header_is_added_and_records_only_under_run() {
    let desk = Desk::new();
    desk.write("botscope.h", "/* mine */");
    desk.run(&words("add c"));
    assert_eq!(fs::read_to_string(desk.path("botscope.h.old1")).unwrap(), "/* mine */");
    let game = r#"#include "botscope.h"
        int main(void) {
            botscope *trace = botscope_open_env();
            botscope_header(trace, 60), botscope_write(trace);
            botscope_flat_bot(botscope_frame(trace, 7), 1, 2, 3), botscope_write(trace);
            return botscope_close(trace), trace ? 0 : 9;
        }"#;
    desk.write("game.c", game);
    let run = |line: &str| Command::new("sh").args(["-c", line]).current_dir(desk.path("")).status().unwrap();
    assert_eq!(run("cc game.c -lm -o game && BOTSCOPE_OUT= ./game").code(), Some(9));
    desk.run(&words("run --out rec -- ./game"));
    assert_eq!(desk.frames("rec")[0].number.0, 7);
}

#[test]
fn a_soak_keeps_the_seeds_that_went_wrong() {
    let desk = desk();
    let script = r#"echo seed {seed}; [ {seed} = 2 ] && f=stuck || f=healthy; cat $f > "$BOTSCOPE_OUT""#;
    desk.exits_with(1, &with_game("soak --seeds 3 --out soak --fail-on stuck", script));
    assert_eq!(names_in(&desk.path("soak")), ["seed-2", "seed-2.log", "summary.json"]);
    assert_eq!(fs::read_to_string(desk.path("soak/seed-2.log")).unwrap(), "seed 2\n");
    assert_eq!(Reader::open(desk.path("soak/seed-2")).unwrap().header().seed, Some(2));

    let crashing = r#"cat healthy > "$BOTSCOPE_OUT"; [ {seed} != 1 ]"#;
    let error = desk.error(&with_game("soak --seeds 2 --out crashing", crashing));
    assert!(error.contains("1 of 2 seeds failed") && error.contains("seed-1.log"), "{error}");
    assert_eq!(names_in(&desk.path("crashing")), ["seed-1", "seed-1.log", "summary.json"]);
}

#[test]
fn the_add_on_is_installed_whole_and_once() {
    let desk = Desk::new();
    let before = "config_version=5\r\n\r\n[autoload]\r\n\r\nMusic=\"*res://music.gd\"\r\n\r\n\
        [editor_plugins]\r\n\r\nenabled=PackedStringArray(\"res://addons/other/plugin.cfg\")\r\n";
    desk.write("project.godot", before);
    for project in [".", "project.godot"] {
        desk.run(&["add", "godot", project]);
        let after = before
            .replace("Music=", "Botscope=\"*res://addons/botscope/botscope.gd\"\r\nMusic=")
            .replace("Array(", "Array(\"res://addons/botscope/plugin.cfg\", ");
        assert_eq!(fs::read_to_string(desk.path("project.godot")).unwrap(), after);
    }
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("recorder/engines/godot/addons/botscope");
    let mut names = names_in(&source);
    names.retain(|name| !name.ends_with(".uid"));
    assert_eq!(names_in(&desk.path("addons/botscope")), names);
}

#[test]
fn a_project_that_cannot_take_the_add_on_is_left_alone() {
    let desk = Desk::new();
    assert!(desk.error(&words("add godot")).contains("no project.godot"));
    for (project, said) in
        [("config_version=4\n", "Godot 3"), ("[autoload]\nBotscope=\"res://a.gd\"\n", "rename")]
    {
        desk.write("project.godot", project);
        assert!(desk.error(&words("add godot")).contains(said));
        assert_eq!(names_in(&desk.path("")), ["project.godot"]);
    }
}
