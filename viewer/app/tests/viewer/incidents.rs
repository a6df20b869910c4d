//! From the list of incidents to the evidence and the bug report.

use botscope_render::Overlays;
use botscope_render::keep_places_whole;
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
        window.click(&keep_places_whole(&evidence.text));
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
        desk.launch(Launch { incident: Some(incident.to_owned()), ..Launch::at(location) }, false)
    };
    let window = on("2");
    window.assert_says(&["Export bug report"]);
    assert_eq!(window.widget("Inspected bot").value().unwrap(), "red-2");
    on("3").assert_says(&["no incident \"3\""]);
}

/// 65 bots called Grunt, of which the even ones spawn at 0:02. All are left with no goal at 0:04.
fn idle_crowd() -> String {
    let roster = Vec::from_iter((1..=65).map(|id| format!(r#"{{"id": {id}, "name": "Grunt"}}"#)));
    let mut lines = format!(r#"{{"botscope": 1, "tick_hz": 10, "bots": [{}]}}"#, roster.join(","));
    for frame in 0..300 {
        let bot = |id: u32| {
            let is_alive = id % 2 == 1 || frame >= 20;
            let (x, goal) = if frame < 40 { (frame, format!("[20, 0, {id}]")) } else { (40, "null".into()) };
            let x = x as f32 / 5.0;
            format!(
                r#"{{"id": {id}, "pos": [{x}, 0, {id}], "alive": {is_alive}, "goal": {goal}, "hold": null}}"#
            )
        };
        lines +=
            &format!("\n{{\"frame\": {frame}, \"bots\": [{}]}}", Vec::from_iter((1..=65).map(bot)).join(","));
    }
    lines + "\n"
}

#[test]
fn a_crowd_is_one_problem_and_each_of_its_bots_is_a_click_away() {
    let desk = Desk::empty();
    std::fs::write(desk.path("crowd.jsonl"), idle_crowd()).unwrap();
    let mut window = desk.open("crowd.jsonl");
    window.assert_says(&["1 problem cost 65 bots"]);
    assert!(!window.says("Incident 2:"));
    window.click("Incident 1: Grunt #2 no-intent");
    window.click("Open incident 32: Grunt #64");
    assert_eq!(window.widget("Inspected bot").value().unwrap(), "Grunt #64");
    assert_eq!(window.frame(), 20, "the lead-up begins with its life");
}

#[test]
fn with_no_incident_it_says_what_was_checked_and_leads_to_the_nearest_miss() {
    // It walks for ten seconds, of which it spends from 0:03 to 0:05 on the spot.
    let mut lines = r#"{"botscope": 1, "tick_hz": 10, "bots": [{"id": 1, "name": "scout"}]}"#.to_owned();
    for frame in 0..=100 {
        let x = (frame.min(30) + frame.max(50) - 50) as f32 / 5.0;
        let bot = format!(r#"{{"id": 1, "pos": [{x}, 0, 0], "goal": [40, 0, 0], "want": [2, 0, 0]}}"#);
        lines += &format!("\n{{\"frame\": {frame}, \"bots\": [{bot}]}}");
    }
    let desk = Desk::empty();
    std::fs::write(desk.path("walk.jsonl"), lines + "\n").unwrap();
    let mut window = desk.open("walk.jsonl");
    window.assert_says(&["No bot got stuck in", "1 bot over 10 s of play"]);
    let miss = window.document().recording.as_ref().unwrap().problems.overview().nearest_misses[0].clone();
    window.click(&keep_places_whole(&miss.summary));
    assert_eq!(window.frame(), miss.start_frame.0);
    assert_eq!(window.widget("Inspected bot").value().unwrap(), miss.bot);
}

#[test]
fn a_diagnosis_that_meets_a_limit_says_so_and_does_not_call_the_bots_healthy() {
    let bot = format!(r#"{{"id": 1, "pos": [0, 0, 0], "behaviour": "{}"}}"#, "a".repeat(20_000));
    let desk = Desk::empty();
    let lines = format!("{{\"botscope\": 1, \"tick_hz\": 10}}\n{{\"frame\": 0, \"bots\": [{bot}]}}\n");
    std::fs::write(desk.path("large.jsonl"), lines).unwrap();
    let window = desk.open("large.jsonl");
    window
        .assert_says(&["Only the start of this recording was diagnosed", "limit of 256 branches or 16 KiB"]);
    assert!(!window.says("No bot got stuck"));
}
