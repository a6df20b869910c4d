//! From the list of incidents to the evidence and the bug report.

use botscope_render::Overlays;
use botscope_store::Location;
use botscope_video::Size;
use botscope_viewer::Launch;

use crate::marked;
use crate::window::Desk;

const WALL: &str = "Incident 1: red-1 navmesh-mismatch";
const IDLE: &str = "Incident 2: red-2 no-intent";

#[test]
fn one_click_shows_the_lead_up_the_bot_the_overlays_and_the_evidence() {
    let mut window = Desk::new().open_drawn("match");
    window.click(WALL);
    let recording = window.document().recording.as_ref().unwrap();
    let incident = recording.incidents[0].clone();
    assert_eq!(recording.overlays, Overlays::explaining("navmesh-mismatch"));
    assert_eq!(window.frame(), incident.start_frame.0 - 240);
    assert_eq!(window.widget("Inspected bot").value().unwrap(), "red-1");
    assert!(window.is_on("Follow"));

    assert!(incident.evidence.len() > 1);
    for evidence in &incident.evidence {
        window.click(&evidence.text);
        assert_eq!(window.frame(), evidence.frame.0);
    }
    window.snapshot("incident");
}

#[test]
fn one_more_click_exports_the_bug_report_and_never_replaces_one() {
    let desk = Desk::new();
    std::fs::write(desk.path("match/edits.toml"), "output = {size = '160x90', rate = 1}").unwrap();
    let mut window = desk.open("match");
    window.click(WALL);
    window.click("Export bug report");
    window.assert_says(&["Exported", "clip.mp4, report.md, clip.trace"]);
    window.click("Export bug report");

    let start = window.document().recording.as_ref().unwrap().incidents[0].start_frame;
    for folder in ["", "-2"].map(|end| format!("match/clips/red-1-navmesh-mismatch-{start}{end}")) {
        assert!(window.desk.read(&format!("{folder}/report.md")).starts_with("# red-1 is stuck"));
        let clip = window.desk.path(&format!("{folder}/clip.mp4"));
        assert!(marked::pictures(&clip, Size::new(160, 90)).len() >= 18);
    }
}

#[test]
fn the_list_is_filtered_by_bot_and_by_cause() {
    let mut window = Desk::new().open("match");
    window.assert_says(&[WALL, IDLE]);
    window.choose("Filter by bot", "red-2");
    assert!(window.says(IDLE) && !window.says(WALL));
    window.choose("Filter by cause", "navmesh-mismatch");
    window.assert_says(&["No incident has this bot and this cause"]);
    window.choose("Filter by bot", "Every bot");
    assert!(window.says(WALL) && !window.says(IDLE));
}

#[test]
fn the_window_can_open_on_an_incident() {
    let desk = Desk::new();
    let on = |incident: &str| {
        let location = Location::Path(desk.path("match"));
        desk.launch(Launch { location, incident: Some(incident.to_owned()) }, false)
    };
    let window = on("2");
    window.assert_says(&["Export bug report"]);
    assert_eq!(window.widget("Inspected bot").value().unwrap(), "red-2");
    on("3").assert_says(&["no incident \"3\""]);
}
