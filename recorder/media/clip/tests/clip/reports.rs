//! Bug reports of other people's games.

use std::fs;

use botscope_trace::Reader;
use botscope_video::{Pair, PicturePlace, Size, attach};

use crate::desk::{self, Desk};
use crate::{dungeon, marked};

const SIZE: Size = Size::new(640, 360);
const REPORT: &str = "source = 'dungeon'\noutput = {size = '640x360', rate = 1}\nparts = [{incident = '1'}]";

/// The middle of the pixels of a colour, from the middle of the picture.
fn place_of(desk: &Desk, file: &str, is_it: fn([i32; 3]) -> bool) -> Option<[f64; 2]> {
    let picture = &marked::pictures(&desk.path(file), SIZE)[0];
    let pixels = picture.rgba().chunks(4).map(|pixel| [0, 1, 2].map(|channel| i32::from(pixel[channel])));
    let found =
        Vec::from_iter(pixels.enumerate().filter(|(_, colour)| is_it(*colour)).map(|(index, _)| index));
    let mean = |part: fn(&usize) -> usize| found.iter().map(part).sum::<usize>() as f64 / found.len() as f64;
    (found.len() > 50).then(|| [mean(|index| index % 640) - 320.0, mean(|index| index / 640) - 180.0])
}

fn is_door([red, green, blue]: [i32; 3]) -> bool {
    green > 100 && red < 50 && blue < 50
}

fn is_debug_shape([red, green, blue]: [i32; 3]) -> bool {
    blue > red + 60 && (red - green).abs() < 15
}

#[test]
fn a_flat_games_report_has_its_coordinates_its_door_and_its_debug_shapes() {
    let desk = Desk::new();
    dungeon::record(&desk.path("dungeon"), dungeon::header());
    desk.export(REPORT, "bug");
    let report = fs::read_to_string(desk.path("bug/report.md")).unwrap();
    assert!(report.contains("| Where | (243, 128) |"), "{report}");

    let [door_x, door_y] = place_of(&desk, "bug/clip.moment.png", is_door).unwrap();
    assert!((5.0..30.0).contains(&door_x) && door_y.abs() < 20.0, "the door is at {door_x}, {door_y}");
    let [shape_x, shape_y] = place_of(&desk, "bug/clip.moment.png", is_debug_shape).unwrap();
    assert!(
        shape_x > 60.0 && shape_y > 20.0,
        "a greater y is further down, but it is at {shape_x}, {shape_y}"
    );

    let slice = Reader::open(desk.path("bug/clip.trace")).unwrap();
    let whole = Reader::open(desk.path("dungeon")).unwrap();
    assert_eq!(slice.header().coordinates(), whole.header().coordinates());
    assert_eq!(slice.frame(60).unwrap().unwrap().props[0].state.get().map(|state| &**state), Some("shut"));
}

#[test]
fn a_camera_finds_a_place_by_the_games_own_numbers() {
    let desk = Desk::new();
    dungeon::record(&desk.path("dungeon"), dungeon::header());
    desk.export(
        "source = 'dungeon'\noutput.size = '640x360'\nparts = [{camera = 'around:262,128'}]",
        "door.png",
    );
    let [x, y] = place_of(&desk, "door.png", is_door).unwrap();
    assert!(x.abs() < 2.0 && y.abs() < 2.0, "the door is at {x}, {y}");
    let refusal = desk.refusal("source = 'match'\nparts = [{camera = 'around:262,128'}]", "other.png");
    assert!(refusal.contains("this game's places have three"), "{refusal}");
}

#[test]
fn an_obstacle_that_the_recording_lacks_gets_a_stand_in() {
    let is_stand_in = |[red, green, blue]: [i32; 3]| red > green + 15 && blue > green + 8;
    let has_stand_in = |has_door: bool| {
        let (desk, mut header) = (Desk::new(), dungeon::header());
        header.props.retain(|_| has_door);
        dungeon::record(&desk.path("dungeon"), header);
        desk.export(REPORT, "bug.png");
        let picture = &marked::pictures(&desk.path("bug.png"), SIZE)[0];
        // Beyond the door, and beside the path.
        is_stand_in(marked::colour_at(picture, 345.0 / 640.0, 189.0 / 360.0).map(i32::from))
    };
    assert_eq!([has_stand_in(true), has_stand_in(false)], [false, true]);
}

#[test]
fn a_pinned_bot_is_seen_from_the_side_so_that_it_does_not_hide_the_door() {
    let (desk, mut header) = (Desk::new(), dungeon::header());
    header.coordinates = None;
    dungeon::record(&desk.path("dungeon"), header);
    desk.export(REPORT, "bug.png");
    let is_bot = |[red, green, blue]: [i32; 3]| red > 2 * green && red > blue + 60;
    let [[bot_x, _], [door_x, _]] = [is_bot, is_door].map(|is_it| place_of(&desk, "bug.png", is_it).unwrap());
    assert!((bot_x - door_x).abs() > 25.0, "the bot at {bot_x} is in front of the door at {door_x}");
}

#[test]
fn an_attached_video_is_the_clip_and_the_picture_still_shows_the_bot() {
    let desk = Desk::new();
    desk.export("source = 'match'", "screen.mp4");
    dungeon::record(&desk.path("dungeon"), dungeon::header());
    desk::record(&desk.path("with a camera"), 0);
    for (name, tick_hz) in [("dungeon", 10.0), ("with a camera", 60.0)] {
        let together = Pair { picture: PicturePlace::Number(0), frame: 0 };
        attach(&desk.path(name), &desk.path("screen.mp4"), &[together], |frame| Some(frame as f64 / tick_hz))
            .unwrap();
        let part = "incident = '1', from = 5, to = 5.1";
        let exported = desk.export(
            &format!("source = '{name}'\noutput.size = '640x360'\nparts = [{{{part}}}]"),
            &format!("{name} bug"),
        );
        assert_eq!(exported.warnings, [""; 0]);
        // The banner and the overlays cover a part of the video's picture.
        let (shown, video) = (&marked::pictures(&exported.files[0], SIZE)[0], marked::picture(300, SIZE));
        let same = shown.rgba().iter().zip(video.rgba()).filter(|(a, b)| a.abs_diff(**b) < 12).count();
        assert!(same > video.rgba().len() * 2 / 3, "{name}: {same} bytes are the video's");
    }
    assert!(place_of(&desk, "dungeon bug/clip.moment.png", is_door).is_some());
}

#[test]
fn a_bot_that_the_games_camera_misses_is_drawn_from_the_trace() {
    let desk = Desk::new();
    desk::record_looking_at([5.0, 6.0, 20.0], &desk.path("away"), 0);
    desk.export("source = 'match'", "screen.mp4");
    let together = Pair { picture: PicturePlace::Number(0), frame: 0 };
    attach(&desk.path("away"), &desk.path("screen.mp4"), &[together], |frame| Some(frame as f64 / 60.0))
        .unwrap();
    let list = "source = 'away'\noutput.size = '640x360'\nparts = [{incident = '1', from = 5, to = 5.1}]";
    let warnings = desk.export(list, "bug.mp4").warnings;
    assert!(warnings[0].contains("does not show red-1"), "{warnings:?}");
    let [x, y] = place_of(&desk, "bug.mp4", |[red, green, blue]| red > 2 * green && red > blue + 60).unwrap();
    assert!(x.hypot(y) < 100.0, "the bot is at {x}, {y}");
}
