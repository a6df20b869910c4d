use botscope_sim::Fault;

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
    assert_eq!(found["incidents"], serde_json::json!([incident]));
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
