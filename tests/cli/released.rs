//! Files that release 0.1.0 wrote or read, in `release-0.1.0`. They are never made again.

use std::{path::Path, process::Command};

use botscope_video::Video;
use serde_json::json;

use crate::run::{Desk, words};

/// A desk with a copy of those files on it.
fn desk() -> Desk {
    let desk = Desk::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/release-0.1.0/.");
    assert!(Command::new("cp").arg("-r").arg(stored).arg(desk.path("")).status().unwrap().success());
    desk
}

#[test]
fn a_recording_with_captured_video_opens_whole_and_its_edit_list_exports() {
    let desk = desk();
    let info = desk.json(&words("info captured --json"));
    let facts = ["level", "build", "seed", "tags", "frames", "result", "complete"].map(|name| &info[name]);
    assert_eq!(json!(facts), json!(["starter", "0.1.0", 4, ["old"], 180, "draw", true]));
    let last = desk.frames("captured").pop().unwrap();
    assert_eq!((&*last.bots[1].info.name, last.bots[1].pos), ("blue-1", [11.78925, 0.0, 5.4404416]));

    let mut video = Video::of_recording(&desk.path("captured")).unwrap().unwrap();
    assert_eq!((video.size().width, video.picture_times(0.0..3.0).unwrap().0.len()), (160, 30));
    desk.run(&words("clip --edits captured/edits.toml -o cut.mp4"));
    let mut cut = Video::of_file(&desk.path("cut.mp4")).unwrap();
    assert_eq!(cut.picture_times(0.0..9.0).unwrap().0.len(), 15);
}

/// The video is a second of red and a second of blue, and starts two seconds into the recording.
#[test]
fn an_attached_video_stays_lined_up() {
    let desk = desk();
    let mut video = Video::of_recording(&desk.path("attached")).unwrap().unwrap();
    let is_red = [2.9, 3.1].map(|seconds| video.picture_at(seconds).unwrap().1.rgba()[0] > 200);
    assert_eq!(is_red, [true, false]);
}

#[test]
fn an_incident_keeps_its_id_and_is_let_through_by_old_settings_or_an_old_accept_list() {
    let desk = desk();
    assert_eq!(desk.causes("attached"), [("Zoë".to_owned(), "waiting-for-path".to_owned())]);
    desk.run(&words("clip attached --incident 1-16 --save-edits incident.toml"));
    desk.exits_with(1, &words("why attached --fail-on stuck"));
    desk.exits_with(0, &words("why attached --fail-on stuck --accept accepted.toml"));
    desk.exits_with(0, &words("why attached --fail-on stuck --settings settings.toml"));
}

#[test]
fn a_soaks_summary_is_compared_against() {
    let desk = desk();
    desk.run(&words("record --out new --level quarry --seconds 2 --no-video"));
    let answer = desk.json(&words("why new --against summary.json --json"));
    let changes = answer["comparison"].as_array().unwrap();
    let old = changes.iter().find(|change| change["hotspot"]["region"] == "west stone yard").unwrap();
    assert_eq!(
        (&old["hotspot"]["cause"], old["before"].as_f64().unwrap().round()),
        (&json!("waiting-for-path"), 45.0)
    );
}
