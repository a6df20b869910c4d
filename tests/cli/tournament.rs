use serde_json::{Value, json};

use crate::run::{Desk, words};

fn tournament(desk: &Desk, red: &str, blue: &str, extra: &[&str]) -> String {
    desk.run(&[&["tournament", "--red", red, "--blue", blue, "--matches", "4"], extra].concat())
}

fn column(results: &Value, field: &str) -> Value {
    results["matches"].as_array().unwrap().iter().map(|played| played[field].clone()).collect()
}

#[test]
fn each_seed_is_played_from_both_sides_and_a_match_can_be_recorded_again() {
    let desk = Desk::new();
    let results: Value =
        tournament(&desk, "fsm", "baseline", &["--seconds", "60", "--json"]).parse().unwrap();
    assert_eq!(column(&results, "seed"), json!([1, 1, 2, 2]));
    assert_eq!(column(&results, "level"), json!(["harbour", "harbour", "citadel", "citadel"]));
    let (first, second) = (json!(["fsm", "baseline"]), json!(["baseline", "fsm"]));
    assert_eq!(column(&results, "ais"), json!([first, second, first, second]));
    let scores: Vec<[u32; 2]> = serde_json::from_value(column(&results, "score")).unwrap();
    let wins =
        |side: usize| (0..4).filter(|&n| scores[n][(n + side) % 2] > scores[n][(n + side + 1) % 2]).count();
    assert_eq!(results["wins"], json!({"fsm": wins(0), "baseline": wins(1)}));
    assert_eq!(results["draws"], 4 - wins(0) - wins(1));

    let again =
        "record --out again --no-video --level citadel --seed 2 --red baseline --blue fsm --seconds 60";
    let said = desk.run(&words(again));
    assert!(said.contains(&format!("red {}, blue {}", scores[3][0], scores[3][1])), "{said}");
}

#[test]
fn matches_too_short_for_a_score_are_draws() {
    let table = tournament(&Desk::new(), "tree", "fsm", &["--seconds", "1", "--level", "quarry"]);
    let rows = [
        "level       tree       fsm  draws  won by tree",
        "quarry         0         0      4    0.0%",
        "all            0         0      4    0.0%",
    ];
    assert_eq!(Vec::from_iter(table.lines()), rows);
}

#[test]
fn an_ai_against_itself_plays_each_seed_once_and_is_counted_by_side() {
    let desk = Desk::new();
    let results: Value = tournament(&desk, "fsm", "fsm", &["--seconds", "1", "--json"]).parse().unwrap();
    assert_eq!(column(&results, "seed"), json!([1, 2, 3, 4]));
    assert!(tournament(&desk, "fsm", "fsm", &["--seconds", "1"]).contains("won by red"));
}

#[test]
fn an_unknown_ai_is_refused_with_the_choices() {
    let message = Desk::new().error(&["tournament", "--red", "trees", "--blue", "fsm", "--matches", "2"]);
    assert!(message.contains("choose from tree, fsm, baseline"), "{message}");
}
