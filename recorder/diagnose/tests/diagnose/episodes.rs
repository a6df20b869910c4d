use botscope_diagnose::{Diagnoser, Settings};
use serde_json::json;

use crate::scene::*;

#[test]
fn an_incident_tells_who_sent_the_bot_where_and_how_it_ended() {
    let scene = Scene::new()
        .with(json!({"regions": [{"name": "north stairs", "min": [8, -1, -2], "max": [12, 3, 2]}]}));
    let incidents = scene.incidents(|t| {
        let decision = json!([{"kind": "start", "node": "Resupply", "reason": ["ammo {} < {}", 0, 1]}]);
        let fields = json!({
            "behaviour": ["Resupply/Go", "Resupply/Look"],
            "decisions": if t == 0.0 { decision } else { json!([]) }, "alive": t < 14.0,
        });
        json!({"clock": 600.0 - t, "bots": [with(against_wall(t), fields)]})
    });
    let [incident] = &incidents[..] else { panic!("{incidents:#?}") };
    assert_eq!(
        incident.trying,
        "going to (30.0, 0.0, 0.0), in Resupply/Go + Look; at 0:00.0 it started Resupply: ammo 0 < 1"
    );
    assert_eq!((incident.region.as_deref(), &*incident.ending), (Some("north stairs"), "it died"));
    assert_eq!(incident.clock.map(f32::round), Some(597.0));
    assert!((13.8..14.0).contains(&incident.end_seconds));
    assert!(incident.evidence.is_sorted_by_key(|evidence| evidence.frame));
}

#[test]
fn a_bot_that_lurches_on_and_sticks_again_has_one_incident() {
    let incident = only("navmesh-mismatch", |t| {
        let x = (SPEED * t).min(9.0) + (SPEED * (t - 12.0)).clamp(0.0, 2.0);
        with(against_wall(t), json!({"pos": [x, 0, 0]}))
    });
    assert_eq!(incident.ending, "still stuck when the recording ended");
}

#[test]
fn trouble_in_two_places_is_two_incidents() {
    let incidents = Scene::new().incidents(|t| {
        let x = (SPEED * t).min(9.0) + (SPEED * (t - 10.0)).clamp(0.0, 15.0);
        if (10.0..15.0).contains(&t) {
            walker(1, x, 30.0)
        } else {
            with(against_wall(t), json!({"pos": [x, 0, 0]}))
        }
    });
    assert_eq!(incidents.iter().map(|it| it.position[0]).collect::<Vec<_>>(), [9.0, 24.0]);
    assert_eq!(incidents[0].ending, "it got moving again");
}

#[test]
fn a_pause_neither_splits_an_incident_nor_counts_as_time_lost() {
    let phase = |t: f64| if (10.0..20.0).contains(&t) { "paused" } else { "play" };
    let incident = only("navmesh-mismatch", |t| json!({"phase": phase(t), "bots": [against_wall(t)]}));
    assert!((11.5..12.5).contains(&incident.seconds_lost), "{}", incident.seconds_lost);
}

#[test]
fn an_incident_is_reported_while_it_lasts_under_the_id_that_it_keeps() {
    let (header, frames) = Scene::new().frames(against_wall);
    let mut diagnoser = Diagnoser::new(header, Settings::default());
    frames[..270].iter().for_each(|frame| diagnoser.push(frame));
    let live = diagnoser.incidents();
    frames[270..].iter().for_each(|frame| diagnoser.push(frame));
    assert_eq!((&*live[0].ending, &live[0].id), ("still stuck", &diagnoser.finish().incidents[0].id));
}

#[test]
fn a_settings_file_sets_thresholds_and_its_faults_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let load = |text: &str| {
        std::fs::write(folder.path().join("why.toml"), text).unwrap();
        Settings::load(&folder.path().join("why.toml")).map_err(|error| error.to_string())
    };
    assert_eq!(
        load("\u{feff}version = 1\r\nstuck_seconds = 30\r\n"),
        Ok(Settings { stuck_seconds: 30.0, ..Settings::default() })
    );
    assert!(load("\nstuck_secs = 3").unwrap_err().contains("line 2"));
    assert!(load("idle_seconds = -1").unwrap_err().contains("idle_seconds is -1"));
    assert!(load("version = 2").unwrap_err().contains("version 2"));
}

#[test]
fn trouble_that_follows_the_end_of_a_wait_is_an_incident_of_its_own() {
    let waits = [
        ("no-intent", "it was given something to do", json!({"want": STILL, "goal": null, "path": null})),
        (
            "waiting-for-path",
            "the wait for a path ended",
            json!({"want": STILL, "path": path("pending", &[], 1)}),
        ),
    ];
    for (cause, ending, wait) in waits {
        let incidents =
            Scene::new().incidents(|t| if t < 12.0 { halted_with(t, wait.clone()) } else { against_wall(t) });
        let [first, second] = &incidents[..] else { panic!("{incidents:#?}") };
        assert_eq!((&*first.cause, &*first.ending, &*second.cause), (cause, ending, "navmesh-mismatch"));
        assert!(first.end_seconds <= 12.0 && (11.8..12.2).contains(&second.start_seconds), "{incidents:#?}");
    }
}

#[test]
fn a_request_that_times_out_and_is_made_again_is_one_wait() {
    let status = |t: f64| if (12.0..12.5).contains(&t) { "failed" } else { "pending" };
    let incident =
        only("waiting-for-path", |t| halted_with(t, json!({"want": STILL, "path": path(status(t), &[], 1)})));
    assert!(incident.end_seconds > 24.0, "{incident:?}");
}

#[test]
fn a_stride_that_is_finished_by_creeping_along_a_wall_does_not_delay_the_start() {
    for wall in [8.6, 8.8, 9.0, 9.2, 9.4] {
        let incident = only("navmesh-mismatch", |t| {
            let crept = 0.15 * (t - wall / SPEED).clamp(0.0, 6.0);
            let contact = json!((crept > 0.0).then(|| json!({"kind": "wall", "normal": [-1, 0, 0]})));
            with(walker(1, 0.0, 30.0), json!({"pos": [(SPEED * t).min(wall), 0, crept], "contact": contact}))
        });
        assert!(incident.start_seconds < 3.4, "{incident:?}");
    }
}

#[test]
fn a_trouble_that_outlasts_a_wait_is_one_incident() {
    let waits = |t: f64, bot| {
        if (3.0..14.0).contains(&t) { with(bot, json!({"path": path("pending", &[], 1)})) } else { bot }
    };
    only("fell-out-of-world", |t| waits(t, halted_with(t, json!({"pos": [9, -4.9 * (t - 3.0).powi(2), 0]}))));
    only("off-navmesh", |t| waits(t, halted_with(t, json!({"on_navmesh": false}))));
    assert_eq!(Scene::new().incidents(|t| waits(t, against_wall(t))).len(), 1);
}

#[test]
fn time_lost_is_right_after_eight_hours_and_after_a_clock_that_breaks() {
    let night = Scene { seconds: 8.0 * 3600.0, ..Scene::at(2) }.incidents(against_wall);
    assert!((night[0].seconds_lost - (8.0 * 3600.0 - 3.0)).abs() < 1.0, "{}", night[0].seconds_lost);

    let broken = |t: f64| json!({"time": if t < 20.0 { t } else { t * 1e39 }, "bots": [against_wall(t)]});
    let report = Scene::new().report(broken);
    assert!((report.incidents[0].seconds_lost - 17.0).abs() < 0.5, "{report:#?}");
    assert!(report.bot_seconds < 21.0);
}
