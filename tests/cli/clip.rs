use std::{fs, path::Path};

use botscope_service::{Config, Server};
use botscope_trace::{BotInfo, Draft, Header, Pace, Recorder};

use crate::{
    marked,
    run::{Desk, words},
};

/// Ten seconds with video, in which `red-1` walks into a wall at the third.
pub fn record_a_stuck_bot(folder: &Path) {
    let header = Header::new(60.0).with_bot(BotInfo::new(1, "red-1"));
    let mut recorder = Recorder::create_paced(folder, header, Pace::Headless).unwrap();
    let (mut draft, goal) = (Draft::new(), [30.0, 0.0, 0.0]);
    for frame in 0..600 {
        let mut bot = draft.begin(frame).bot(1, [frame.min(180) as f32 / 20.0, 0.0, 0.0]);
        bot.want([3.0, 0.0, 0.0]).goal(Some(goal)).path("complete", [[0.0; 3], goal]).planned_frame(0);
        if frame >= 180 {
            bot.contact("wall");
        }
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
    marked::capture(folder, (0..600).step_by(2));
}

fn desk() -> Desk {
    let desk = Desk::new();
    record_a_stuck_bot(&desk.path("match"));
    desk
}

fn frames(desk: &Desk, name: &str) -> Vec<u64> {
    marked::numbers(&desk.path(name), marked::SIZE)
}

#[test]
fn ranges_are_kept_and_cut_and_a_clip_can_be_trimmed_again() {
    let desk = desk();
    let printed =
        desk.run(&["clip", "match", "--keep", "-0.1,0:09.8-", "--cut", "9.9-9.95", "-o", "a: 1%.mp4"]);
    assert_eq!(printed, "a: 1%.mp4\n");
    assert_eq!(frames(&desk, "a: 1%.mp4"), [0, 2, 4, 588, 590, 592, 598]);
    desk.run(&["clip", "a: 1%.mp4", "--cut", "0-0.1", "-o", "b.mp4"]);
    assert_eq!(frames(&desk, "b.mp4"), [588, 590, 592, 598]);
    desk.run(&["clip", "match", "--at", "5", "-o", "c.png"]);
    assert_eq!(frames(&desk, "c.png"), [300]);
}

#[test]
fn a_png_is_the_picture_on_show_at_its_time() {
    let desk = desk();
    for (time, frame) in [("5.02", 300), ("5.034", 302), ("9.98", 598)] {
        desk.run(&["clip", "match", "--at", time, "-o", "at.png", "--force"]);
        assert_eq!(frames(&desk, "at.png"), [frame], "at {time}");
    }
}

#[test]
fn lossless_cut_gets_what_cuts_and_open_ends_leave() {
    let desk = desk();
    desk.run(&["clip", "match", "--keep", "-3,8-9", "--cut", "1-2.5", "--save-edits", "a.csv"]);
    assert_eq!(fs::read_to_string(desk.path("a.csv")).unwrap(), "Start,End,Name\n0,1,\n2.5,3,\n8,9,\n");
    desk.run(&["clip", "match", "--keep", "-3", "--cut", "1-2.5", "--save-edits", "a.TSV"]);
    assert_eq!(fs::read_to_string(desk.path("a.TSV")).unwrap(), "Start\tEnd\tName\n0\t1\t\n2.5\t3\t\n");
    desk.run(&["clip", "match", "--keep", "9.9-", "--save-edits", "b.csv"]);
    desk.run(&["clip", "match", "--edits", "b.csv", "-o", "b.mp4"]);
    assert_eq!(frames(&desk, "b.mp4"), [594, 596, 598]);
}

#[test]
fn an_edit_list_goes_to_lossless_cut_and_back() {
    let desk = desk();
    desk.run(&["clip", "match", "--keep", "1-1.1,5-5.1", "--save-edits", "cuts.csv"]);
    assert_eq!(fs::read_to_string(desk.path("cuts.csv")).unwrap(), "Start,End,Name\n1,1.1,\n5,5.1,\n");
    desk.run(&["clip", "match", "--edits", "cuts.csv", "--save-edits", "edits.toml"]);
    desk.write("sheet.csv", "My cuts\nStart;End;Name\n1,5;2,5;a\n");
    desk.run(&["clip", "match", "--edits", "sheet.csv", "--save-edits", "plain.csv"]);
    assert_eq!(fs::read_to_string(desk.path("plain.csv")).unwrap(), "Start,End,Name\n1.5,2.5,a\n");
    desk.run(&["clip", "--edits", "edits.toml", "-o", "out.mp4"]);
    assert_eq!(frames(&desk, "out.mp4"), [60, 62, 64, 300, 302, 304]);
}

#[test]
fn an_incident_needs_nothing_but_its_number() {
    let printed = desk().run(&["clip", "match", "--incident", "1", "--size", "160x90", "--rate", "1"]);
    assert_eq!(
        printed,
        "incident-1/clip.mp4\nincident-1/report.md\nincident-1/clip.trace\nincident-1/clip.moment.png\n"
    );
}

#[test]
fn a_session_is_cut_and_reported_like_a_recording() {
    let desk = desk();
    let server = Server::start(Config::new(desk.path("data"))).unwrap();
    let printed = desk.run(&["upload", "match", "--server", &server.url()]);
    let session = printed.lines().last().unwrap();
    desk.run(&["clip", session, "--keep", "5.1-5.2,1-1.1", "-o", "cut.mp4"]);
    assert_eq!(frames(&desk, "cut.mp4"), [306, 308, 310, 60, 62, 64]);

    desk.run(&["clip", session, "--incident", "1", "--size", "160x90", "--rate", "1"]);
    assert!(fs::read_to_string(desk.path("incident-1/report.md")).unwrap().contains(session));
    assert_eq!(desk.causes("incident-1/clip.trace"), desk.causes("match"));
}

#[test]
fn mistakes_are_named_and_nothing_is_written() {
    let desk = desk();
    desk.write("taken.mp4", "mine");
    for (options, cause) in [
        ("--keep 5-4 -o out.mp4", "reversed"),
        ("--keep 5-11 -o out.mp4", "ends at 0:10"),
        ("--overlay paht -o out.mp4", "not an overlay"),
        ("--music absent.ogg -o out.mp4", "absent.ogg"),
        ("--at 1 -o out.mp4", "NAME.png"),
        ("--title a --title b -o out.mp4", "2 titles"),
        ("-o -", "standard output"),
        ("-o taken.mp4", "--force"),
        ("--save-edits match/trace.bst --force", "is a source"),
    ] {
        let said = desk.error(&words(&format!("clip match {options}")));
        assert!(said.contains(cause), "{options}: {said}");
    }
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
    desk.run(&["clip", "match", "-o", "taken.mp4", "--force"]);
    assert_eq!(frames(&desk, "taken.mp4").len(), 300);
}
