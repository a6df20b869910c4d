//! Games that die. Each test runs itself again as the game, in a process of its own.

use std::{
    env,
    io::{BufRead, BufReader},
    panic::{self, PanicHookInfo},
    process::{self, Child, Command, Stdio},
    ptr, thread,
    time::Duration,
};

use botscope_trace::*;
use tempfile::TempDir;

use crate::sample;

const FOLDER: &str = "BOTSCOPE_TEST_GAME_FOLDER";

fn recorder_if_game() -> Option<Recorder> {
    env::var_os(FOLDER).map(|folder| Recorder::create(folder, sample::header()).unwrap())
}

fn start_game(test: &str, folder: &TempDir) -> Child {
    Command::new(env::current_exe().unwrap())
        .args(["--exact", &format!("crashes::{test}"), "--nocapture"])
        .env(FOLDER, folder.path())
        .env("RUST_BACKTRACE", "0")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn play(recorder: &mut Recorder, frames: u64, mut after_each: impl FnMut(u64)) {
    let mut draft = Draft::new();
    for frame in 0..frames {
        sample::describe(&mut draft, frame);
        recorder.record(&draft).unwrap();
        after_each(frame);
    }
}

fn assert_all_kept_and_incomplete(test: &str) {
    let folder = TempDir::new().unwrap();
    assert!(!start_game(test, &folder).wait_with_output().unwrap().status.success());
    let reader = Reader::open(&folder).unwrap();
    assert_eq!(sample::read_all(&reader), sample::expected(47));
    assert!(!reader.is_complete());
}

#[test]
fn a_panic_that_unwinds_loses_nothing() {
    if let Some(mut recorder) = recorder_if_game() {
        play(&mut recorder, 47, drop);
        panic!("the game has a bug");
    }
    assert_all_kept_and_incomplete("a_panic_that_unwinds_loses_nothing");
}

#[test]
fn a_panic_that_drops_nothing_loses_nothing() {
    if let Some(mut recorder) = recorder_if_game() {
        play(&mut recorder, 47, drop);
        thread::spawn(|| panic!("a worker has a bug")).join().unwrap_err();
        process::exit(101);
    }
    assert_all_kept_and_incomplete("a_panic_that_drops_nothing_loses_nothing");
}

#[test]
fn a_game_that_declines_the_panic_hook_keeps_its_own_and_its_frames() {
    if env::var_os(FOLDER).is_some() {
        let address = |hook: &dyn Fn(&PanicHookInfo)| ptr::from_ref(hook).addr();
        let game = String::from("the game");
        let own = Box::new(move |panic: &PanicHookInfo| eprintln!("{game} {panic}"));
        let own_address = address(&*own);
        panic::set_hook(own);

        Recorder::decline_panic_hook();
        let mut recorder = recorder_if_game().unwrap();
        assert_eq!(address(&*panic::take_hook()), own_address);
        play(&mut recorder, 47, drop);
        panic!("the game has a bug");
    }
    assert_all_kept_and_incomplete("a_game_that_declines_the_panic_hook_keeps_its_own_and_its_frames");
}

#[test]
fn a_kill_loses_at_most_a_second_and_a_half() {
    if let Some(mut recorder) = recorder_if_game() {
        return play(&mut recorder, 600, |frame| {
            eprintln!("{frame}");
            thread::sleep(Duration::from_millis(50));
        });
    }
    let folder = TempDir::new().unwrap();
    let mut game = start_game("a_kill_loses_at_most_a_second_and_a_half", &folder);
    let mut last = 0;
    for line in BufReader::new(game.stderr.take().unwrap()).lines() {
        last = line.unwrap().parse().unwrap();
        // Just before a block closes, when there is most to lose.
        if last == 59 {
            game.kill().unwrap();
        }
    }
    game.wait().unwrap();

    let reader = Reader::open(&folder).unwrap();
    let frames = sample::read_all(&reader);
    assert!(frames.len() + 30 > last, "{} frames kept of {last}, at 20 Hz", frames.len());
    assert_eq!(frames, sample::expected(frames.len() as u64));
    assert!(!reader.is_complete());
}
