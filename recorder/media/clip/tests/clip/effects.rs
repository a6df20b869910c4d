//! Transitions, titles, captions and music.

use botscope_video::Picture;

use crate::desk::Desk;
use crate::kinds::Kind;
use crate::marked::{self, SIZE, colour_at, number, run};

/// Of the green bar, which every marked picture has.
fn brightness(picture: &Picture) -> u8 {
    colour_at(picture, 0.375, 0.75)[1]
}

#[test]
fn a_crossfade_overlaps_its_parts_and_leaves_the_rest_alone() {
    let desk = Desk::new();
    let edits = "source = 'match'\ntransition = 'crossfade:0.5'\nparts = [{to = 2}, {from = 9, to = 11}]";
    assert!(desk.export(edits, "out.mp4").copied >= 85);
    let pictures = marked::pictures(&desk.path("out.mp4"), SIZE);
    assert_eq!(pictures.len(), 105);
    let untouched = pictures[..45].iter().chain(&pictures[60..]).map(number);
    assert!(untouched.eq((0..90).step_by(2).chain((570..660).step_by(2))));
    // Only the second part's frames have the bar for 512.
    let rising =
        Vec::from_iter(pictures[44..61].iter().map(|picture| colour_at(picture, 9.5 / 12.0, 0.25)[1]));
    assert!(rising.is_sorted() && rising[8].abs_diff(128) < 12, "{rising:?}");
}

#[test]
fn fades_go_through_black_and_keep_the_length() {
    let desk = Desk::new();
    let edits = "source = 'match'\nfade = 0.5\ntransition = 'fade:1'\nparts = [{to = 2}, {from = 4, to = 6}]";
    desk.export(edits, "out.mp4");
    let levels = Vec::from_iter(marked::pictures(&desk.path("out.mp4"), SIZE).iter().map(brightness));
    assert_eq!(levels.len(), 120);
    assert!([0, 60, 119].iter().all(|&dark| levels[dark] < 25), "{levels:?}");
    assert!([15, 45, 75, 105].iter().all(|&full| levels[full] > 245), "{levels:?}");
}

#[test]
fn titles_add_cards_and_a_caption_touches_only_the_foot() {
    let desk = Desk::new();
    let edits = r#"
        source = 'match'
        title_seconds = 0.5
        closing_title = 'End'
        output = {size = '480x320'}
        parts = [{to = 0.5, title = "Zoë's \"door\": 100%, again"}, {to = 0.5, caption = 'Watch: [a],b;c'}]
    "#;
    assert_eq!(desk.export(edits, "out.mp4").warnings, [""; 0]);
    let pictures = marked::pictures(&desk.path("out.mp4"), botscope_video::Size::new(480, 320));
    assert_eq!(pictures.len(), 60);
    let has_white = |picture: &Picture| picture.rgba().chunks(4).any(|pixel| pixel[2] > 200);
    assert!(
        [0, 14, 45, 59].iter().all(|&card| brightness(&pictures[card]) < 40 && has_white(&pictures[card]))
    );
    assert_eq!([number(&pictures[16]), number(&pictures[31])], [2, 2]);
    let foot = |picture| colour_at(picture, 0.45, 0.945)[1];
    assert!(foot(&pictures[16]) > 240 && foot(&pictures[31]) < 100);
}

#[test]
fn music_loops_fades_out_and_goes_under_the_sources_sound() {
    let desk = Desk::new();
    run("ffmpeg", "-f lavfi -i aevalsrc=0.4*sin(2000*t):d=1 {}", &[&desk.path("it's: a tune.wav")]);
    Kind::named("b-frames.mp4").write(desk.folder());
    let music = "music = {file = \"it's: a tune.wav\"}\nparts = [{to = 4}]";
    let peak = |samples: &[f32], from: f64| {
        samples[(from * 48_000.0) as usize..][..2400].iter().fold(0.0, |most, level| level.abs().max(most))
    };
    desk.export(&format!("source = 'match'\n{music}"), "alone.mp4");
    let alone = marked::samples(&desk.path("alone.mp4"));
    assert!(peak(&alone, 2.2) > 0.25 && peak(&alone, 3.93) < 0.04);
    desk.export(&format!("source = 'b-frames.mp4'\n{music}"), "mixed.mp4");
    let mixed = marked::samples(&desk.path("mixed.mp4"));
    assert!((0.05..0.15).contains(&peak(&mixed, 2.2)) && peak(&mixed, 2.5) > 0.4);
}

#[test]
fn a_preview_shows_what_the_export_would() {
    let desk = Desk::new();
    let mut preview = desk
        .plan("source = 'match'\nparts = [{from = 1, to = 2}, {from = 5, to = 6}]")
        .unwrap()
        .preview(SIZE);
    assert!((preview.seconds() - 2.0).abs() < 1e-3);
    assert_eq!([1.5, 0.1, 9.0].map(|at| number(&preview.picture_at(at).unwrap())), [330, 66, 358]);
}
