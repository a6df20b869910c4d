use botscope_sim::Fault;
use serde_json::json;

use crate::run::{Desk, words};

fn record(desk: &Desk, out: &str, fault: &str) {
    let seconds = fault.parse::<Fault>().unwrap().seconds_to_show().to_string();
    desk.run(&["record", "--out", out, "--seconds", &seconds, "--no-video", "--fault", fault]);
}

#[test]
fn each_planted_fault_is_named() {
    let desk = Desk::new();
    for fault in Fault::ALL.map(Fault::name) {
        record(&desk, "match", fault);
        let causes = desk.causes("match");
        assert!(causes.iter().any(|(_, cause)| cause == fault), "{fault}: {causes:?}");
        std::fs::remove_dir_all(desk.path("match")).unwrap();
    }
}

#[test]
fn an_incident_is_found_by_bot_time_and_place_and_a_miss_says_how_it_missed() {
    let desk = Desk::new();
    record(&desk, "match", "orbit");
    let incident = desk.json(&["why", "match", "--json"])["incidents"][0].take();
    let (bot, start) = (incident["bot"].as_str().unwrap(), incident["start_seconds"].as_f64().unwrap());
    let place = incident["position"].to_string().replace(['[', ']'], "");
    let (before, during) = ((start - 0.5).max(0.0).to_string(), (start + 3.0).to_string());

    let found = desk.json(&["why", "match", "--json", "--bot", bot, "--near", &place, "--to", &during]);
    assert_eq!(found["incidents"], json!([incident]));
    let missed = desk.json(&["why", "match", "--json", "--bot", bot, "--to", &before]);
    assert_eq!(
        (missed["incidents"].as_array().unwrap().len(), &missed["nearest_misses"][0]["id"]),
        (0, &incident["id"])
    );

    let moment = desk.run(&["why", "match", "--bot", bot, "--at", &during]);
    assert!(moment.contains("Running") && moment.contains("Why") && moment.contains("orbit"), "{moment}");
    assert!(desk.error(&["why", "match", "--bot", "nobody"]).contains("red-1, red-2"));
    assert!(desk.error(&["why", "match", "--at", "9:00"]).contains("past the end"));
}

#[test]
fn a_gate_fails_even_if_nobody_reads_the_findings() {
    let desk = Desk::new();
    let soak = "soak --out soak --seeds 1 --seconds 25 --fault waiting-for-path --fail-on stuck";
    for (command, code) in [(soak, 1), ("why soak --fail-on stuck", 1), ("why soak --json", 0)] {
        let (_, unread) = std::io::pipe().unwrap();
        let status = desk.command(&words(command)).stdout(unread).status().unwrap();
        assert_eq!(status.code(), Some(code), "{command}");
    }
}

#[test]
fn thresholds_come_from_a_file() {
    let desk = Desk::new();
    record(&desk, "match", "waiting-for-path");
    desk.write("patient.toml", "stuck_seconds = 60\n");
    desk.write("typo.toml", "stuck_secs = 60\n");
    desk.exits_with(1, &["why", "match", "--fail-on", "stuck"]);
    desk.exits_with(0, &["why", "match", "--fail-on", "stuck", "--settings", "patient.toml"]);
    assert!(desk.error(&["why", "match", "--settings", "typo.toml"]).contains("stuck_secs"));
}

/// Two guards with one name, in Quake's units, who push against a wall at x = 320.
fn quake_trace() -> String {
    let roster = r#"[{"id": 1, "name": "Guard", "radius": 15}, {"id": 2, "name": "Guard", "radius": 15}]"#;
    let header =
        format!(r#"{{"botscope": 1, "tick_hz": 10, "up": "z", "units_per_metre": 32, "bots": {roster}}}"#);
    let frames = (0..200).map(|frame| {
        let guard = |id: i32| {
            let contact = (frame >= 32).then(|| json!({"kind": "dynamic", "normal": [-1, 0, 0], "object": "Gate"}));
            json!({"id": id, "pos": [(10 * frame).min(320), 640 + 64 * id, 0], "want": [100, 0, 0], "contact": contact})
        };
        json!({"frame": frame, "bots": [guard(1), guard(2)]}).to_string()
    });
    Vec::from_iter([header].into_iter().chain(frames)).join("\n")
}

#[test]
fn a_report_is_in_the_games_own_numbers_and_is_searched_by_them() {
    let desk = Desk::new();
    desk.write("quake.jsonl", quake_trace());
    let incident = desk.json(&words("why quake.jsonl --json --around 300,700"))["incidents"][0].take();
    assert_eq!(
        (&incident["position"], &incident["game_position"]),
        (&json!([10.0, 0.0, -22.0]), &json!([320.0, 704.0, 0.0]))
    );
    let missed = desk.run(&words("why quake.jsonl --around 10,0,-22"));
    assert!(missed.starts_with("No incident matches") && missed.contains("units away"), "{missed}");
    assert!(desk.error(&words("why quake.jsonl --around gate")).contains("is no place"));
}

#[test]
fn a_problem_is_told_once_unless_all_is_asked_for() {
    let desk = Desk::new();
    desk.write("quake.jsonl", quake_trace());
    let told = desk.run(&words("why quake.jsonl"));
    assert!(told.starts_with("1 problem cost 2 bots") && told.contains("Guard #1 and Guard #2"), "{told}");
    assert_eq!(told.matches("\nIncident ").count(), 1, "{told}");
    assert_eq!(desk.run(&words("why quake.jsonl --all")).matches("\nIncident ").count(), 2);
}

#[test]
fn with_nothing_to_report_it_says_what_it_checked_and_excused() {
    let desk = Desk::new();
    desk.run(&words("record --out match --seconds 20 --no-video"));
    let told = desk.run(&words("why match"));
    assert!(told.starts_with("No bot got stuck") && told.contains("12 bots over 20 s"), "{told}");
    assert!(told.contains("Excused") && told.contains("holding (capture)"), "{told}");
}
