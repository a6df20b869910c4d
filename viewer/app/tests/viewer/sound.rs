//! What the window shows of sound. The binary's tests listen to it.

use botscope_edit::Tracks;

use crate::kinds::{BEEP_AT, Kind};
use crate::marked::{colour_at, run};
use crate::window::Desk;

#[test]
fn the_waveform_stands_where_the_beeps_are() {
    let desk = Desk::empty();
    Kind::named("b-frames.mp4").write(&desk.path(""));
    let mut window = desk.open_drawn("b-frames.mp4");
    let (lane, picture) = (window.rect("Sound lane"), window.picture_of("Sound lane"));
    let is_loud = |seconds: f64| {
        let across = (window.place_of(seconds, "Sound lane").x - lane.left()) / lane.width();
        colour_at(&picture, across.into(), 0.3)[1] > 100
    };
    for second in [0.0, 1.0, 2.0, 3.0] {
        assert_eq!([-0.05, 0.025, 0.1].map(|after| is_loud(second + BEEP_AT + after)), [false, true, false]);
    }
}

#[test]
fn tracks_and_music_are_in_sight_and_a_silent_video_has_no_lane() {
    let desk = Desk::empty();
    let inputs = "-f lavfi -i color=s=64x64:d=2 -f lavfi -i sine=d=2";
    run("ffmpeg", &format!("{inputs} -map 0 -map 1 -map 1 {{}}"), &[&desk.path("two.mkv")]);
    run("ffmpeg", &format!("{inputs} -an {{}}"), &[&desk.path("none.mkv")]);

    let mut window = desk.open("two.mkv");
    assert!(window.rect("Music file").bottom() <= window.rect("Export clip").top());
    window.choose("Sound tracks", "Only track 2");
    assert_eq!(window.document().edits.now.list.output.tracks, Tracks::Pick(vec![2]));

    let silent = desk.open("none.mkv");
    assert!(!silent.says("Sound lane") && !silent.says("Mute") && !silent.says("Sound tracks"));
}
