//! Seeing where bots got stuck, and playing the match again.

use std::path::Path;

use botscope_sim::{Fault, Match, Setup};
use botscope_store::{Location, Recording, offline};
use botscope_trace::{Draft, Header, Pace, Recorder};
use botscope_world::Level;

use crate::window::{KEEP, Window};

fn record(level: &Path, setup: Setup, describe: impl FnOnce(&mut Header)) -> Recording {
    let mut game = Match::new(Level::open(level).unwrap(), setup).unwrap();
    let (mut header, folder, mut draft) = (game.header(), level.with_file_name("match"), Draft::new());
    describe(&mut header);
    let mut recorder = Recorder::create_paced(&folder, header, Pace::Headless).unwrap();
    while game.outcome().is_none() {
        game.step(&mut draft);
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
    Recording::open(&Location::Path(folder), offline).unwrap()
}

fn short(fault: Option<Fault>) -> Setup {
    Setup { seed: 7, team_size: 2, seconds: Some(30.0), fault, ..Setup::default() }
}

fn on_recording(level: &str, fault: Option<Fault>, describe: impl FnOnce(&mut Header)) -> Window {
    Window::launch(level, false, |launch, file| {
        launch.recording = Some(record(&file, short(fault), describe))
    })
}

#[test]
fn an_incident_is_opened_from_its_card_or_its_dot_and_the_view_goes_there() {
    for by_dot in [false, true] {
        let mut position = None;
        let mut window = Window::launch(KEEP, false, |launch, file| {
            let recording = record(&file, short(None), |_| {});
            position = Some(recording.incidents().unwrap()[0].position);
            launch.recording = Some(recording);
        });
        let (position, middle) = (position.unwrap(), window.widget("3D scene").rect().center());
        assert!(window.says("could not reach objective A") && !window.says("going to objective A"));
        if by_dot {
            window.click_on(position)
        } else {
            window.click("Incident 1:")
        }
        window.assert_says("going to objective A");
        assert!(window.on_screen(position).distance(middle) < 1.0);
    }
}

#[test]
fn a_match_is_played_on_the_level_as_it_is_now() {
    let mut window = Window::on(KEEP);
    window.click("Incidents");
    window.fill("Seed", "3");
    window.click("Play a match");
    window.assert_says("Incident 1:");

    window.click("Opening");
    window.click_on([-3.5, 1.5, 4.0]);
    window.assert_says("The level has changed since");
    window.click("Play the same match again");
    window.assert_says("Seed 3 again: no bot got stuck");
    assert_eq!(window.saved(), KEEP);
}

#[test]
fn a_planted_fault_is_planted_again_until_it_is_switched_off() {
    let as_data: fn(&mut Header) = |header| {
        let options = [("seconds", "30"), ("fault", "waiting-for-path")];
        header.replay_options = options.map(|(name, value)| (name.into(), value.into())).into();
    };
    let as_older_recordings_have_it: fn(&mut Header) = |header| {
        let command =
            "botscope record --level 'a --fault jam' --seconds 30 --fault waiting-for-path --out again";
        header.command = Some(command.into());
    };
    let sound = KEEP.replace("floor = 0.6", "floor = 0");
    for describe in [as_data, as_older_recordings_have_it] {
        let mut window = on_recording(&sound, Some(Fault::WaitingForPath), describe);
        window.click("Play the same match again");
        window.assert_says("Seed 7 again: ");
        window.assert_says("stood waiting for a path");
        window.click("Plant the fault waiting-for-path");
        window.click("Play a match");
        window.assert_says("Seed 7: no bot got stuck");
    }
}

#[test]
fn a_recording_and_its_rematch_are_diagnosed_with_the_settings_that_it_keeps() {
    let mut window = Window::launch(KEEP, false, |launch, file| {
        let recording = record(&file, short(None), |header| {
            header.replay_options.insert("seconds".into(), "30".into());
        });
        assert!(!recording.incidents().unwrap().is_empty());
        let patient = "stuck_seconds = 99\nidle_seconds = 99\nunclear_seconds = 99";
        std::fs::write(recording.settings_path().unwrap(), patient).unwrap();
        launch.recording = Some(recording);
    });
    window.assert_says("In the recording: no bot got stuck");
    window.click("Play the same match again");
    window.assert_says("Seed 7 again: no bot got stuck");
}

#[test]
fn a_recording_that_does_not_fit_says_so() {
    on_recording(KEEP, None, |it| it.level = Some("docks".into()))
        .assert_says("recorded on another level: docks");
    let window = on_recording(KEEP, None, |it| it.game = Some("another game".into()));
    window.assert_says("Only a match between Botscope's bots can be played again");
    assert!(!window.says("Play the same match again"));
}

#[test]
fn a_level_that_cannot_be_played_says_why() {
    let mut window = Window::on(&KEEP.replace("red = [-14, 0, 8]", "red = [-14, 9, 8]"));
    window.press(egui::Key::F5);
    window.assert_says("cannot be played: the red spawn is not where a bot can stand");
}
