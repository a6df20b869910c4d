//! Other games' traces in `../shared/traces`, against their expected results.

use std::{fs, path::Path};

use serde_json::Value;

use crate::run::{Desk, outside_data};

#[derive(Debug, Default)]
struct Score {
    episodes: usize,
    found: usize,
    right: usize,
    reported: usize,
    false_alarms: usize,
    /// Episodes that were reported more than once.
    split: usize,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn overlap(span: &Value, incident: &Value) -> bool {
    let frame = |value: &Value| value.as_u64().unwrap();
    span["bot"] == incident["bot"]
        && frame(&incident["start_frame"]) <= frame(&span["to_frame"])
        && frame(&span["from_frame"]) <= frame(&incident["end_frame"])
}

impl Score {
    fn of(set: &str) -> Self {
        let folder = outside_data("traces").join(set);
        let cases: Value = fs::read_to_string(folder.join("expected.json")).unwrap().parse().unwrap();
        let mut score = Self::default();
        for (name, case) in cases.as_object().unwrap() {
            score.add(&folder.join(format!("{name}.jsonl.gz")), case);
        }
        assert!(score.episodes > 0);
        score
    }

    fn add(&mut self, trace: &Path, case: &Value) {
        // The file's name gives the answer away.
        let desk = Desk::new();
        fs::copy(trace, desk.path("trace")).unwrap();
        let answer = desk.json(&["why", "trace", "--json"]);
        let (reported, episodes) = (list(&answer["incidents"]), list(&case["incidents"]));
        for episode in episodes {
            let found = Vec::from_iter(reported.iter().filter(|incident| overlap(episode, incident)));
            self.episodes += 1;
            self.found += usize::from(!found.is_empty());
            self.split += usize::from(found.len() > 1);
            self.right += usize::from(found.iter().any(|it| list(&episode["causes"]).contains(&it["cause"])));
        }
        for incident in reported {
            let is_allowed = list(&case["may_also"]).contains(&incident["bot"])
                || episodes.iter().chain(list(&case["ignore"])).any(|span| overlap(span, incident));
            self.reported += 1;
            self.false_alarms += usize::from(!is_allowed);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn traces_whose_truth_is_known_give_their_incidents_and_no_others() {
    for set in ["a", "b", "godot", "stories"] {
        let score = Score::of(set);
        assert_eq!(
            (score.right, score.split, score.false_alarms),
            (score.episodes, 0, 0),
            "{set}: {score:?}"
        );
    }
}

/// Its labels are a model's, so it has targets and not an answer.
#[test]
#[ignore = "needs ../shared"]
fn a_shipped_games_bots_are_diagnosed_within_the_targets() {
    let score = Score::of("openarena");
    assert!(10 * score.found >= 9 * score.episodes, "{score:?}");
    assert!(10 * score.right >= 8 * score.episodes, "{score:?}");
    assert!(10 * score.false_alarms < score.reported, "{score:?}");
}
