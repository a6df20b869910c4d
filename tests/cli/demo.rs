use std::fs;

use crate::{marked, run::Desk};

#[test]
fn the_demo_explains_a_lowered_doorway_and_leaves_a_bug_report() {
    let desk = Desk::new();
    let said = desk.run(&["demo", "--out", "demo", "--no-window"]);
    assert!(said.contains("navmesh-mismatch") && said.contains("a low ceiling (clearance"), "{said}");

    let report = fs::read_to_string(desk.path("demo/bug-report/report.md")).unwrap();
    assert!(report.contains("--fault navmesh-mismatch"), "{report}");
    assert!(marked::times(&desk.path("demo/bug-report/clip.mp4")).last() > Some(&5.0));
    assert!(desk.error(&["demo", "--out", "demo"]).contains("recording"));
}
