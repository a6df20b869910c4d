use std::fs;

use crate::run::{Desk, words};

#[test]
fn other_seeds_of_one_build_pass_the_gate_and_a_planted_fault_fails_it() {
    let desk = Desk::new();
    let soak = |code, options: &str| {
        let line = format!("soak --seeds 8 --seconds 30 {options}");
        String::from_utf8(desk.exits_with(code, &words(&line)).stdout).unwrap()
    };
    soak(0, "--out main");
    soak(0, "--out again --first-seed 101 --against main --fail-on worse");
    let said = soak(1, "--out faulty --fault orbit --against main --fail-on new");
    assert!(said.lines().any(|line| line.starts_with("new") && line.contains("orbit")), "{said}");

    let summary: serde_json::Value =
        fs::read_to_string(desk.path("main/summary.json")).unwrap().parse().unwrap();
    assert_eq!(summary["runs"].as_array().unwrap().len(), 8);
    assert_eq!(fs::read_dir(desk.path("main")).unwrap().count(), 1, "healthy runs keep no recording");
    assert_eq!(desk.causes("faulty/seed-1")[0].1, "orbit");

    desk.write("accept.toml", "[[accept]]\ncause = \"orbit\"\nnote = \"AI-12\"\n");
    desk.exits_with(
        0,
        &["why", "faulty", "--against", "main", "--fail-on", "new", "--accept", "accept.toml"],
    );
    assert!(desk.run(&["why", "main", "--against", "faulty"]).lines().any(|line| line.starts_with("gone")));
}
