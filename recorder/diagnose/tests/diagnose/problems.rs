//! One problem is one report, and silence says what it rests on.

use std::collections::BTreeSet;

use botscope_diagnose::{Incident, Overview};
use serde_json::{Value, json};

use crate::scene::*;

/// Grunts who press in a spiral around the one that got to their rally point.
fn crowd(t: f64) -> Value {
    let grunt = |id: u32| {
        let (ring, (z, x)) =
            (0.3 * f64::from(id.min(1)) + 0.5 * f64::from(id).sqrt(), (2.4 * f64::from(id)).sin_cos());
        let out = ring + SPEED * (3.0 - t).max(0.0);
        let want = if id == 0 && t >= 3.0 { STILL } else { [-SPEED * x, 0.0, -SPEED * z] };
        json!({"id": id, "pos": [out * x, 0, out * z], "want": want, "goal": STILL})
    };
    json!(Vec::from_iter((0..66).map(grunt)))
}

fn grunts() -> Vec<Incident> {
    let roster = Vec::from_iter((0..66).map(|id| json!({"id": id, "name": "Grunt"})));
    Scene::at(10).with(json!({"bots": roster})).incidents(crowd)
}

#[test]
fn a_crowd_at_a_rally_point_is_one_problem_with_an_incident_for_each_bot() {
    let incidents = grunts();
    let roots = BTreeSet::from_iter(incidents.iter().map(|it| it.root.as_ref().unwrap_or(&it.id)));
    assert_eq!((incidents.len(), roots.len()), (65, 1));

    let overview = Overview::new(&incidents, None);
    let [problem] = &overview.problems[..] else { panic!("{overview:#?}") };
    assert_eq!((&*problem.cause, problem.bot_count, problem.incidents.len()), ("jam", 65, 65));
    assert!(problem.bots.starts_with("Grunt #") && problem.bots.ends_with("and 60 more"), "{}", problem.bots);
    let lead = incidents.iter().find(|it| it.id == problem.incident).unwrap();
    assert!(lead.suggestion.starts_with("Give each bot its own place"), "{}", lead.suggestion);
}

#[test]
fn bots_that_share_a_name_are_told_apart_in_words_and_keep_it_in_data() {
    let incident = grunts().pop().unwrap();
    assert_eq!(incident.bot, "Grunt");
    assert!(says(&incident, &format!("Grunt #{} → Grunt #", incident.bot_id)), "{incident:?}");
}

#[test]
fn a_queue_has_the_bot_at_the_obstacle_as_its_root() {
    let follower = |id: i64, t: f64| walker(id, (SPEED * t).min(9.0) - 0.9 * (id - 1) as f64, 30.0);
    let incidents = Scene::new().incidents(|t| json!([against_wall(t), follower(2, t), follower(3, t)]));
    let head = incidents.iter().find(|it| it.cause == "navmesh-mismatch").unwrap();
    let roots = Vec::from_iter(incidents.iter().filter_map(|it| it.root.as_ref()));
    assert_eq!(roots, [&head.id; 2]);
    assert_eq!(Overview::new(&incidents, None).problems[0].incident, head.id);
}

#[test]
fn problems_are_ranked_by_time_lost_and_a_fault_of_the_ai_is_one_wherever_it_strikes() {
    let incident = |id: &str, cause: &str, x: f32, seconds_lost: f32| Incident {
        id: id.into(),
        cause: cause.into(),
        position: [x, 0.0, 0.0],
        seconds_lost,
        ..Incident::default()
    };
    let incidents = [
        incident("a", "snagged", 0.0, 9.0),
        incident("b", "snagged", 50.0, 20.0),
        incident("c", "snagged", 1.0, 6.0),
        incident("d", "no-intent", 0.0, 8.0),
        incident("e", "no-intent", 90.0, 30.0),
    ];
    let overview = Overview::new(&incidents, None);
    let told = Vec::from_iter(overview.problems.iter().map(|it| (&*it.incident, it.seconds_lost)));
    assert_eq!(told, [("e", 38.0), ("b", 20.0), ("a", 15.0)]);
    assert_eq!(overview.summary, "3 problems cost 1 bot 1 min 13 s, in 5 incidents.");
}

#[test]
fn silence_says_what_was_checked_what_was_excused_and_what_came_nearest() {
    let report = Scene::new().report(|t| {
        let pauses = walker(1, SPEED * (t.min(3.0) + (t - 7.0).max(0.0)), 99.0);
        json!([pauses, {"id": 2, "pos": [0, 0, 9], "hold": "guard"}])
    });
    let overview = Overview::new(&report.incidents, Some(&report.coverage));
    let [checked, excused, unseen] = &overview.assurances[..] else { panic!("{overview:#?}") };
    assert!(checked.text.starts_with("2 bots over 25 s of play"), "{}", checked.text);
    assert_eq!(excused.text, "50% of their time: 25 s holding (guard)");
    assert!(unseen.text.contains("snagged") && unseen.text.contains("contact"), "{}", unseen.text);
    let [miss] = &overview.nearest_misses[..] else { panic!("{overview:#?}") };
    assert!(miss.summary.starts_with("red-1 made no progress for 4."), "{miss:?}");
    assert!(miss.summary.ends_with("too short to count"), "{miss:?}");
}

#[test]
fn giving_up_for_a_goal_nearby_is_not_arriving() {
    let incident = only("navmesh-mismatch", |t| match t {
        ..12.0 => against_wall(t),
        _ => with(walker(1, (9.0 - SPEED * (t - 12.0)).max(8.5), 8.5), json!({"hold": "cover"})),
    });
    assert_eq!(incident.ending, "it gave up and left for another goal");
}

/// Whatever a bot claims from second to second, the same time is never reported twice.
#[test]
fn no_two_stalls_share_an_id_or_overlap() {
    for seed in 0..40 {
        let incidents = lasting::<90>(10).incidents(|t| {
            // Each field changes at its own beat.
            let pick = |field: u64| {
                (3.0 * chance(9 * seed + field, (t / (1.0 + 2.5 * field as f64)) as u64)) as usize
            };
            let want = [STILL, STILL, [SPEED, 0.0, 0.0]][pick(0)];
            let goal = [None, Some([30, 0, 0]), Some([-30, 0, 0])][pick(1)];
            let plan = path(["complete", "pending", "failed"][pick(2)], &[STILL, [30.0, 0.0, 0.0]], 0);
            let link = [None, None, Some("lift")][pick(3)];
            let pos = [[9.0, 0.0, 0.0], circling(t, 2.0), [9.0, -t * t, 0.0]][pick(4)];
            json!({"id": 1, "pos": pos, "want": want, "goal": goal, "path": plan, "link": link, "hold": null})
        });
        let stalls = Vec::from_iter(incidents.iter().filter(|it| says(it, "last progress")));
        assert!(!stalls.is_empty());
        for pair in stalls.windows(2) {
            assert!(
                pair[0].id != pair[1].id && pair[0].end_frame <= pair[1].start_frame,
                "seed {seed}: {pair:#?}"
            );
        }
    }
}
