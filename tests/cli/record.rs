use botscope_trace::Reader;
use botscope_video::{Picture, Size};

use crate::{
    marked,
    run::{Desk, signal, wait_until, words},
};

/// The mean difference of two pictures' bytes.
fn difference(a: &Picture, b: &Picture) -> f64 {
    a.rgba().iter().zip(b.rgba()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.rgba().len() as f64
}

#[test]
fn a_clip_of_a_recorded_match_shows_the_moments_that_were_kept() {
    let (desk, size) = (Desk::new(), Size::new(320, 180));
    desk.run(&["record", "--out", "match", "--seconds", "6", "--size", "320x180", "--rate", "10"]);
    let info = desk.json(&["info", "match", "--json"]);
    assert_eq!((&info["frames"], &info["complete"]), (&360.into(), &true.into()));

    desk.run(&["clip", "match", "-o", "whole.mp4"]);
    desk.run(&["clip", "match", "--keep", "1.3-2,4.5-5", "-o", "clip.mp4"]);
    let [whole, clip] = ["whole.mp4", "clip.mp4"].map(|name| marked::pictures(&desk.path(name), size));
    let most_like = |picture| {
        (0..whole.len())
            .min_by(|&a, &b| difference(&whole[a], picture).total_cmp(&difference(&whole[b], picture)))
    };
    assert_eq!(whole.len(), 60);
    assert_eq!(Vec::from_iter(clip.iter().flat_map(most_like)), Vec::from_iter((13..20).chain(45..50)));

    // Drawn again from the trace alone, the moment looks as it did in the video.
    desk.run(&["export", "match", "--format", "recording", "-o", "bare"]);
    desk.run(&words("clip bare --at 4.5 --size 320x180 --camera recorded -o drawn.png"));
    assert_eq!(most_like(&marked::pictures(&desk.path("drawn.png"), size)[0]), Some(45));
}

#[test]
fn a_seed_plays_the_same_match_and_the_header_says_how() {
    let desk = Desk::new();
    desk.run(&words("record --out first --seed 7 --seconds 20 --blue baseline --no-video"));
    desk.run(&words("record --out other --seed 8 --seconds 20 --blue baseline --no-video"));
    let command = Reader::open(desk.path("first")).unwrap().header().command.clone().unwrap();
    desk.run(&Vec::from_iter(command.split(' ').skip(1).chain(["--no-video"])));
    assert!(desk.frames("again") == desk.frames("first"));
    assert!(desk.frames("other") != desk.frames("first"));
}

#[test]
fn every_command_opens_what_a_killed_game_left() {
    let desk = Desk::new();
    let mut game = desk
        .command(&["record", "--out", "match", "--seconds", "3600", "--size", "160x90", "--rate", "10"])
        .spawn()
        .unwrap();
    let frames = || Reader::open(desk.path("match")).ok()?.extent().map(|extent| extent.frames);
    wait_until("ten seconds are recorded", || frames() > Some(600));
    game.kill().and_then(|()| game.wait()).unwrap();

    let info = desk.json(&["info", "match", "--json"]);
    assert_eq!((&info["complete"], &info["gaps"]), (&false.into(), &serde_json::json!([])));
    assert_eq!(desk.run(&["export", "match", "-o", "-"]).lines().count() as u64, 1 + frames().unwrap());
    assert_eq!(desk.causes("match"), []);
    desk.run(&["clip", "match", "--keep", "1-2", "-o", "clip.mp4"]);
    assert_eq!(marked::times(&desk.path("clip.mp4")).len(), 10);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_leaves_a_readable_recording() {
    let desk = Desk::new();
    // A limit on file size fails a write part way through, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 2000; exec \"$0\" record --out match --seconds 3600 --no-video";
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_botscope")])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && said.contains("trace.bst") && said.contains("too large"),
        "{said}"
    );
    let info = desk.json(&["info", "match", "--json"]);
    assert!(info["frames"].as_u64() > Some(60) && info["complete"] == false, "{info}");
}

#[test]
fn asked_to_stop_a_match_finishes_its_recording() {
    for name in ["INT", "TERM"] {
        let desk = Desk::new();
        let mut game =
            desk.command(&["record", "--out", "match", "--seconds", "36000", "--no-video"]).spawn().unwrap();
        wait_until("there is a frame", || {
            Reader::open(desk.path("match")).is_ok_and(|it| it.extent().is_some())
        });
        signal(&game, name);
        assert!(game.wait().unwrap().success());
        assert_eq!(desk.json(&["info", "match", "--json"])["complete"], true);
    }
}
