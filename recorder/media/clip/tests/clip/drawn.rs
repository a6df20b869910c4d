//! Pictures that are drawn from the trace: cameras, overlays, bug reports and a game's own video.

use std::fs;
use std::sync::Arc;

use botscope_clip::{Filmed, Filming, Load};
use botscope_trace::Reader;
use botscope_video::{CaptureSettings, Picture, Size, Video};

use crate::desk::{self, Desk};
use crate::marked;

const SMALL: Size = Size::new(320, 180);

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > green.saturating_add(40) && red > blue.saturating_add(40)
}

/// How far across the picture the red bot is.
fn bot_x(picture: &Picture) -> f64 {
    let width = picture.size().width as usize;
    let reds =
        picture.rgba().chunks(4).enumerate().filter(|(_, pixel)| is_red([pixel[0], pixel[1], pixel[2]]));
    let columns = Vec::from_iter(reds.map(|(index, _)| index % width));
    assert!(columns.len() > 10, "the bot is not in the picture");
    columns.iter().sum::<usize>() as f64 / (columns.len() * width) as f64
}

#[test]
fn a_following_camera_keeps_the_bot_in_the_middle_and_a_fixed_one_sees_it_pass() {
    let desk = Desk::new();
    let places = |camera: &str| {
        let part = format!("from = 1.5, to = 4, camera = '{camera}'");
        desk.export(
            &format!("source = 'match'\noutput = {{size = '320x180', rate = 4}}\nparts = [{{{part}}}]"),
            "out.mp4",
        );
        Vec::from_iter(marked::pictures(&desk.path("out.mp4"), SMALL).iter().map(bot_x))
    };
    for camera in ["follow:red-1", "top:1"] {
        assert!(places(camera).iter().all(|x| (x - 0.5).abs() < 0.06), "{camera}");
    }
    let passing = places("fixed:5,3,8:5,0,0");
    assert!(passing.is_sorted() && passing[0] < 0.35 && passing[9] > 0.65, "{passing:?}");
}

#[test]
fn slow_motion_glides_between_frames() {
    let desk = Desk::new();
    let part = "from = 2.6, to = 2.64, speed = 0.1, camera = 'fixed:4.8,1,2:4.8,1,0'";
    desk.export(&format!("source = 'match'\noutput = {{size = '320x180'}}\nparts = [{{{part}}}]"), "out.mp4");
    let places = Vec::from_iter(marked::pictures(&desk.path("out.mp4"), SMALL).iter().map(bot_x));
    let longest_step = places.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
    assert!(longest_step < (places[11] - places[0]) / 4.0, "{places:?}");
}

#[test]
fn overlays_are_burned_into_the_video() {
    let desk = Desk::new();
    let picture = |overlays: &str| {
        let part = format!("from = 3, overlays = [{overlays}]");
        desk.export(
            &format!("source = 'match'\noutput = {{size = '480x320'}}\nparts = [{{{part}}}]"),
            "out.png",
        );
        marked::pictures(&desk.path("out.png"), Size::new(480, 320)).remove(0)
    };
    let (plain, overlaid) = (picture(""), picture("'path', 'behaviour'"));
    assert_eq!(marked::number(&plain), 180);
    let changed = plain.rgba().chunks(4).zip(overlaid.rgba().chunks(4)).filter(|(a, b)| a != b).count();
    assert!((500..15_000).contains(&changed), "{changed} pixels changed");
}

#[test]
fn an_incident_becomes_a_clip_a_report_and_a_slice_of_trace() {
    let desk = Desk::new();
    desk::record(&desk.path("no video"), 0);
    let edits = "source = 'no video'\noutput = {size = '320x180', rate = 1}\nparts = [{incident = '1'}]";
    desk.export(edits, "bug");
    assert_eq!(desk.listing("bug"), ["clip.moment.png", "clip.mp4", "clip.trace", "report.md"]);
    let pictures = marked::pictures(&desk.path("bug/clip.mp4"), SMALL);
    assert!(pictures.len() >= 11 && (bot_x(&pictures[8]) - 0.5).abs() < 0.1);

    let report = fs::read_to_string(desk.path("bug/report.md")).unwrap();
    for wanted in [
        "# red-1 is stuck: navmesh-mismatch",
        r"| Build | a\|1 |",
        "| Seed | 7 |",
        "    game --seed 7",
        "(frame ",
        "![The moment](clip.moment.png)",
        "botscope clip 'no video' --incident",
    ] {
        assert!(report.contains(wanted), "{wanted:?} is not in {report}");
    }
    assert!(!report.contains(desk.folder().to_str().unwrap()), "{report}");
    let (whole, slice) =
        (Reader::open(desk.path("no video")).unwrap(), Reader::open(desk.path("bug/clip.trace")).unwrap());
    assert_eq!(slice.frame(400).unwrap(), whole.frame(400).unwrap());

    desk.export(edits, "bug/second.png");
    desk.export(edits, "bug");
    assert_eq!(fs::read_to_string(desk.path("bug/report.md")).unwrap(), report);
    assert_eq!(desk.listing("bug")[4..], ["second.png", "second.report.md", "second.trace"]);
}

#[test]
fn filming_stamps_each_picture_with_the_frame_that_it_shows() {
    let desk = Desk::new();
    let reader = Reader::open(desk.path("match")).unwrap();
    let film = |name: &str, load| {
        let settings = CaptureSettings { size: SMALL, rate: 10.0, ..CaptureSettings::default() };
        let frames: Vec<Arc<_>> = reader.frames(..).take(240).map(Result::unwrap).collect();
        let mut filming = Filming::start(&desk.path(name), reader.header().clone(), settings, load).unwrap();
        frames.into_iter().for_each(|frame| filming.push(frame).unwrap());
        (filming.finish().unwrap(), Video::of_recording(&desk.path(name)).unwrap().unwrap())
    };
    let (filmed, mut whole) = film("waited", Load::Wait);
    assert_eq!(filmed, Filmed { pictures: 40, dropped: 0 });
    assert!(bot_x(&whole.picture_at(1.0).unwrap().1) + 0.2 < bot_x(&whole.picture_at(3.9).unwrap().1));

    let (filmed, mut hurried) = film("hurried", Load::Drop);
    assert!(filmed.dropped > 0 && filmed.pictures + filmed.dropped == 40, "{filmed:?}");
    for time in hurried.picture_times(0.0..4.0).unwrap().0 {
        let [found, expected] =
            [&mut hurried, &mut whole].map(|video| bot_x(&video.picture_at(time).unwrap().1));
        assert!((found - expected).abs() < 0.004, "at {time} s");
    }
}
