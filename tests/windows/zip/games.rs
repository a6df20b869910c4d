//! Games that write with the C header, and `run` round them.

use std::fs;

use crate::desk::{Desk, Running, program, wait_until};

fn has_frames(desk: &Desk, recording: &str) -> bool {
    let info = desk.command(&["info", recording, "--json"]).output().unwrap();
    serde_json::from_slice::<serde_json::Value>(&info.stdout)
        .is_ok_and(|info| info["frames"].as_u64() > Some(0))
}

#[test]
fn the_header_takes_utf_8_paths_and_replaces_no_file() {
    let desk = Desk::new();
    let play = || desk.program(&program("game")).args(["quick", "utf-8"]).status().unwrap().code();
    const EEXIST: i32 = 17;
    assert_eq!([play(), play()], [Some(0), Some(EEXIST)]);
    assert_eq!(desk.incidents("敵.jsonl"), 1);
}

#[test]
fn a_program_of_the_first_release_writes_with_its_thread() {
    for name in ["released", "released++"] {
        let desk = Desk::new();
        assert!(desk.program(&program(name)).status().unwrap().success());
        assert_eq!(desk.json(&["info", "trace.jsonl"])["frames"], 3);
    }
}

#[test]
fn a_game_is_recorded_even_if_it_locks_its_file() {
    let desk = Desk::new();
    for how in ["quick", "locked"] {
        let said = desk.said(0, &["run", "--out", how, "--", &program("game"), how]);
        assert_eq!(said.contains("lets no other program read"), how == "locked", "{said}");
        assert_eq!(desk.incidents(how), 1);
    }
}

#[test]
fn a_crash_is_called_one_and_its_frames_are_kept() {
    let desk = Desk::new();
    let said = desk.said(2, &["run", "--out", "rec", "--", &program("game"), "crash"]);
    assert!(said.contains("crashed (exit code: 0xc0000005)"), "{said}");
    assert_eq!(desk.incidents("rec"), 1);
}

#[test]
fn a_game_beside_us_is_not_started_by_its_bare_name() {
    let desk = Desk::new();
    fs::copy(program("game"), desk.path("my-game.exe")).unwrap();
    assert!(desk.said(2, &["run", "--out", "rec", "--", "my-game"]).contains(r"write .\my-game"));
    desk.run(&["run", "--out", "rec", "--", r".\my-game", "quick"]);
}

#[test]
fn a_timeout_closes_the_window_so_that_the_game_can_save() {
    let desk = Desk::new();
    let said = desk.said(2, &["run", "--out", "rec", "--timeout", "5", "--", &program("game"), "window"]);
    assert!(said.contains("--timeout") && desk.path("saved.txt").exists(), "{said}");
}

#[test]
fn a_hung_game_behind_a_batch_file_is_killed() {
    let desk = Desk::new();
    fs::copy(program("game"), desk.path("hung.exe")).unwrap();
    fs::write(desk.path("launch.bat"), "@hung.exe hang\r\n").unwrap();
    let _run = desk.start(&["run", "--out", "rec", "--timeout", "6", "--", r".\launch.bat"]);
    // Windows keeps the file of a running program.
    wait_until("it plays", || has_frames(&desk, "rec"));
    assert!(fs::remove_file(desk.path("hung.exe")).is_err());
    wait_until("it has been killed", || fs::remove_file(desk.path("hung.exe")).is_ok());
}

#[test]
fn ctrl_c_ends_a_run_and_lets_the_game_save() {
    let desk = Desk::new();
    let run = desk.start(&["run", "--out", "rec", "--", &program("game"), "window"]);
    wait_until("it plays", || has_frames(&desk, "rec"));
    assert_eq!(run.ctrl_c(), 130);
    assert!(desk.path("saved.txt").exists());
}

#[test]
fn a_file_that_a_game_holds_open_is_followed_until_ctrl_c() {
    let desk = Desk::new();
    let import = desk.start(&["import", "live.jsonl", "--follow", "--out", "rec"]);
    let _game = Running(
        desk.program(&program("game"))
            .arg("hang")
            .env("BOTSCOPE_OUT", desk.path("live.jsonl"))
            .spawn()
            .unwrap(),
    );
    wait_until("frames arrive", || has_frames(&desk, "rec"));
    assert_eq!(import.ctrl_c(), 0);
    assert_eq!(desk.json(&["info", "rec"])["complete"], true);
}
