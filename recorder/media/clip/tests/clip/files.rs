//! What an export leaves on disk.

use std::fs;

use botscope_clip::Error;
use botscope_video::Size;

use crate::desk::Desk;
use crate::kinds::Kind;
use crate::marked::{self, SIZE, probe, run};

#[test]
fn separate_parts_get_their_own_names() {
    let desk = Desk::new();
    let parts = "[{from = 1, to = 2, name = '../Zoë: 100%, \"again\"'}, {from = 9, to = 10.5}]";
    let edits = format!("source = 'match'\noutput = {{separate = true}}\nparts = {parts}");
    desk.export(&edits, "out");
    assert_eq!(desk.listing("out"), ["01-.._Zoë: 100%, \"again\".mp4", "02-0m09s-0m10s.mp4"]);
    assert_eq!(marked::numbers(&desk.path("out/02-0m09s-0m10s.mp4"), SIZE)[0], 540);
    assert!(desk.export(&edits, "best.gif").files[1].ends_with("best-02-0m09s-0m10s.gif"));
}

#[test]
fn an_mp4_is_what_youtube_asks_for_and_a_gif_keeps_its_pictures() {
    let desk = Desk::new();
    Kind::named("ten-bit.mkv").write(desk.folder());
    desk.export("source = 'ten-bit.mkv'\noutput = {size = '360p', rate = 25}\nparts = [{to = 1}]", "out.mp4");
    let out = desk.path("out.mp4");
    let entries = "stream=codec_name,profile,width,height,pix_fmt,color_space,avg_frame_rate";
    assert_eq!(probe(&out, "v", entries), ["h264", "High", "640", "360", "yuv420p", "bt709", "25/1"]);
    assert_eq!(probe(&out, "a", "stream=profile,sample_rate"), ["LC", "48000"]);

    desk.export("source = 'match'\nparts = [{from = 1, to = 2}]", "out.gif");
    assert_eq!(marked::numbers(&desk.path("out.gif"), SIZE), Vec::from_iter((60..120).step_by(4)));
}

#[test]
fn a_size_limit_is_kept_or_the_export_fails() {
    let desk = Desk::new();
    let noise = "-f lavfi -i testsrc2=s=320x180:d=3,noise=alls=30:allf=t -preset ultrafast {}";
    run("ffmpeg", noise, &[&desk.path("noise.mp4")]);
    for (name, limit) in [("out.mp4", 60_000), ("out.gif", 300_000)] {
        desk.export(&format!("source = 'noise.mp4'\noutput = {{max_size = '{limit}B'}}"), name);
        let bytes = desk.path(name).metadata().unwrap().len();
        assert!((limit / 3..=limit).contains(&bytes), "{name} takes {bytes} bytes");
        run("ffmpeg", "-i {} -f null -", &[&desk.path(name)]);
    }
    assert!(
        desk.refusal("source = 'noise.mp4'\noutput = {max_size = '1kB'}", "tiny.mp4").contains("not fit")
    );
    assert!(!desk.path("tiny.mp4").exists());
}

#[test]
fn a_size_limit_is_nearly_filled() {
    let desk = Desk::new();
    // Stillness at the end leaves an encoder's first try well short.
    let source = "-f lavfi -i testsrc2=s=320x180:d=1,tpad=stop_mode=clone:stop=50 -preset ultrafast {}";
    run("ffmpeg", source, &[&desk.path("calm.mp4")]);
    for limit in [20_000, 35_000] {
        desk.export(&format!("source = 'calm.mp4'\noutput = {{max_size = '{limit}B'}}"), "out/a.mp4");
        let bytes = desk.path("out/a.mp4").metadata().unwrap().len();
        assert!((limit * 85 / 100..=limit).contains(&bytes), "{bytes} of {limit} bytes");
    }
    assert_eq!(desk.listing("out"), ["a.mp4"]);
    let sized = "source = 'calm.mp4'\noutput = {size = '320x180', max_size = '60kB'}";
    assert!(desk.refusal(sized, "out.gif").contains("not fit"));
}

#[test]
fn cancelling_leaves_nothing_and_keeps_the_old_file() {
    let desk = Desk::new();
    let mut clip = desk.plan("source = 'match'").unwrap();
    fs::write(desk.path("old.mp4"), "old").unwrap();
    let before = desk.listing(".");
    for out in ["new/folder/out.mp4", "old.mp4", "out.gif"] {
        let result = clip.export(&desk.path(out), true, &mut |done| done < 0.7);
        assert!(matches!(result, Err(Error::Cancelled)), "{result:?}");
    }
    assert_eq!(desk.listing("."), before);
    assert!(matches!(clip.export(&desk.path("old.mp4"), false, &mut |_| true), Err(Error::Exists(_))));
    assert_eq!(fs::read(desk.path("old.mp4")).unwrap(), b"old");

    let mut steps = Vec::new();
    let mut note = |done| {
        steps.push(done);
        true
    };
    clip.export(&desk.path("old.mp4"), true, &mut note).unwrap();
    assert!(steps.len() > 10 && steps.is_sorted() && steps.last() == Some(&1.0));
}

#[test]
fn a_source_is_never_overwritten() {
    let desk = Desk::new();
    Kind::named("b-frames.mp4").write(desk.folder());
    for (source, out) in [
        ("b-frames.mp4", "match/../b-frames.mp4"),
        ("match", "match/video/000000000000.mp4"),
        ("match", "match/video"),
    ] {
        assert!(desk.refusal(&format!("source = '{source}'"), out).contains("belongs to a source"), "{out}");
    }
    assert!(desk.refusal("source = 'match'", "out.mkv").contains("end it in .mp4"));
    assert_eq!(marked::pictures(&desk.path("b-frames.mp4"), Size::new(96, 64)).len(), 120);
}
