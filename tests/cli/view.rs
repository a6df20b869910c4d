//! The real window, on a display of its own.

use std::path::PathBuf;

use botscope_render::Window;
use botscope_store::Location;
use botscope_video::{Size, Video};
use botscope_viewer::{Launch, Viewer};
use egui_kittest::{Harness, Node, kittest::Queryable};

use crate::{
    capture::{Workstation, loudest},
    clip::record_a_stuck_bot,
    display::{Display, SIZE, Target},
    marked,
    run::{Desk, wait_until},
};

fn widget<'a>(window: &'a Harness<Viewer>, label: &'a str) -> Node<'a> {
    window.query_by_label(label).unwrap_or_else(|| window.get_by_label_contains(label))
}

/// Lays the same window out with no display, to learn where the real one has its widgets.
fn rehearse<const CLICKS: usize>(recording: PathBuf, labels: [&str; CLICKS]) -> [Target; CLICKS] {
    let launch = Launch::at(Location::Path(recording));
    let window = Harness::builder().with_size(SIZE.map(|side| side as f32)).wgpu();
    let mut window = window.build_eframe(|creation| Viewer::new(creation, Window::WithoutDepth, launch));
    labels.map(|label| {
        wait_until(label, || {
            window.run_steps(5);
            window.state().is_settled()
        });
        let rect = widget(&window, label).rect();
        let (x, y) = (rect.left() as u32 + 4, rect.center().y as u32);
        let [colour @ .., _] = window.render().unwrap()[(x, y)].0;
        if Some(&label) != labels.last() {
            widget(&window, label).click();
        }
        Target { x, y, colour }
    })
}

#[test]
fn two_clicks_lead_from_an_open_recording_to_an_incidents_clip() {
    let desk = Desk::new();
    record_a_stuck_bot(&desk.path("match"));
    desk.write("match/edits.toml", "output = {size = '320x180', rate = 2}");
    let clicks = rehearse(desk.path("match"), ["Incident 1:", "Export bug report"]);

    let display = Display::start(&desk);
    let _viewer = display.run(desk.command(&["view", "match"]));
    clicks.into_iter().for_each(|target| display.click(target));

    let start = &desk.json(&["why", "match", "--json"])["incidents"][0]["start_frame"];
    let report = desk.path(&format!("match/clips/red-1-navmesh-mismatch-{start}"));
    wait_until("the report is exported", || report.join("report.md").exists());
    assert_eq!(marked::pictures(&report.join("clip.mp4"), Size::new(320, 180)).len(), 20);
}

#[test]
fn a_missing_recording_or_display_is_explained() {
    let desk = Desk::new();
    assert!(desk.error(&["view", "absent"]).contains("absent does not exist"));
    let output =
        desk.command(&["view"]).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains("cannot open a window"), "{said}");
    assert!(!said.contains(".rs:"), "{said}");
}

#[test]
fn a_video_is_heard_when_it_plays() {
    let workstation = Workstation::new(Desk::new());
    let inputs = "-f lavfi -i color=s=64x64:d=120:r=5 -f lavfi -i aevalsrc=0.8*sin(3000*t):d=120:s=8000";
    marked::run("ffmpeg", &format!("{inputs} -c:a pcm_s16le {{}}"), &[&workstation.desk.path("tone.mkv")]);
    let [play] = rehearse(workstation.desk.path("tone.mkv"), ["Play"]);

    let heard = workstation.desk.path("heard.mkv");
    let _viewer = workstation.display.run(workstation.command(&["view", "tone.mkv"]));
    let _listener =
        workstation.display.run(workstation.command(&["capture", "--region", "16x16", "-o", "heard.mkv"]));
    wait_until("a second is recorded", || Video::of_file(&heard).is_ok_and(|it| it.span().end > 1.0));
    let loudest_so_far = || {
        workstation.desk.run(&["clip", "heard.mkv", "--force", "-o", "so-far.mp4"]);
        loudest(&workstation.desk.path("so-far.mp4"), 0)
    };
    assert!(loudest_so_far() < 0.01);
    workstation.display.click(play);
    wait_until("the tone is heard", || loudest_so_far() > 0.4);
}
