//! The loop that the level editor closes, in its real window.

use std::fs;

use botscope_editor::{Editor, Launch};
use botscope_render::Window;
use botscope_store::{Location, Recording, offline};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{
    display::{Display, Target},
    run::{Desk, wait_until},
};

/// The keep's one doorway has a sill that is too high to step over.
const KEEP: &str = r#"version = 1
name = "keep"
spawns = { red = [-14, 0, -12], blue = [14, 0, 12] }
point = [{ name = "A", at = [0, 0, 0] }]
resupply = [{ name = "north", at = [0, 0, -12] }]
terrain = { size = [40, 32], material = "grass" }

structure = [
  # The keep.
  { shape = "house", at = [0, 0, 0], size = [12, 3, 10], openings = [
    { side = "south", width = 2, floor = 0.6, clearance = 2 },
  ] },
]
"#;

fn record(desk: &Desk, out: &str) -> String {
    let command = "record --level keep.toml --seed 4 --team-size 2 --seconds 45 --no-video --out";
    desk.run(&Vec::from_iter(command.split(' ').chain([out])))
}

/// Lays the same window out with no display, to learn where the real one has its widgets.
fn rehearse<const CLICKS: usize>(desk: &Desk, labels: [&str; CLICKS]) -> [Target; CLICKS] {
    let mut launch = Launch::open(&desk.path("keep.toml")).unwrap();
    launch.recording = Some(Recording::open(&Location::Path(desk.path("before")), offline).unwrap());
    let window = Harness::builder().with_size(botscope_editor::SIZE).wgpu().with_render_cursor(false);
    let mut window = window.build_eframe(|creation| Editor::new(creation, Window::WithoutDepth, launch));
    labels.map(|label| {
        wait_until(label, || {
            window.run_steps(5);
            window.state().is_settled()
        });
        // A field comes after the tool and the caption that share its name.
        let image = window.render().unwrap();
        let widget =
            window.query_all_by_label(label).last().or(window.query_all_by_label_contains(label).last());
        let widget = widget.unwrap_or_else(|| panic!("the editor has no {label:?}"));
        let (x, y) = (widget.rect().left() as u32 + 4, widget.rect().center().y as u32);
        let [colour @ .., _] = image[(x, y)].0;
        widget.click();
        Target { x, y, colour }
    })
}

#[test]
fn a_doorway_that_stops_bots_is_mended_in_the_editor_and_the_same_seed_passes() {
    let desk = Desk::new();
    desk.write("keep.toml", KEEP);
    assert!(record(&desk, "before").contains("red 0, blue 0"));
    let causes = desk.causes("before");
    assert!(!causes.is_empty() && causes.iter().all(|(_, cause)| cause == "unreachable"), "{causes:?}");
    desk.exits_with(1, &["why", "before", "--fail-on", "stuck"]);

    let clicks = rehearse(&desk, ["Incident 1:", "Problem: point \"A\"", "Floor"]);
    let display = Display::start(&desk);
    let _editor = display.run(desk.command(&["level", "edit", "keep.toml", "--recording", "before"]));
    display.wait_for(clicks[0]);
    assert!(display.xdotool("search --class botscope-editor windowfocus --sync"));
    clicks.into_iter().for_each(|target| display.click(target));
    // The field turns dark when it takes the keys. The pointer hides the spot that was clicked.
    let [colour @ .., _] = botscope_ui::theme::DEEP.to_array();
    display.wait_for(Target { x: clicks[2].x + 30, y: clicks[2].y, colour });
    assert!(display.xdotool("key --delay 100 ctrl+a 0 period 2 5 Return ctrl+s"));
    let saved = || fs::read_to_string(desk.path("keep.toml")).unwrap();
    wait_until("the level is saved", || saved() != KEEP);
    assert_eq!(saved(), KEEP.replace("floor = 0.6", "floor = 0.25"));

    assert!(!record(&desk, "after").contains("red 0, blue 0"));
    desk.run(&["why", "after", "--fail-on", "stuck"]);
}

#[test]
fn what_cannot_be_edited_is_explained_before_any_window_opens() {
    let desk = Desk::new();
    desk.write("keep.toml", KEEP.replace("[12, 3, 10]", "[12, 3]"));
    assert!(desk.error(&["level", "edit", "keep.toml"]).contains("keep.toml line 10"));
    assert!(desk.error(&["level", "edit", "keep.obj"]).contains("only a level source can be edited"));
    assert!(desk.error(&["level", "edit", "new.toml", "--recording", "absent"]).contains("absent"));
    assert!(!desk.path("new.toml").exists());
}
