use std::path::Path;

use botscope_diagnose::{Accepted, Incident, Run, Survey, Trend, compare, hotspots};

fn incident(cause: &str, x: f32, seconds_lost: f32) -> Incident {
    Incident {
        id: format!("{cause}-{x}"),
        cause: cause.into(),
        position: [x, 0.0, 0.0],
        seconds_lost,
        ..Incident::default()
    }
}

/// Twenty runs of one bot-hour each.
fn soak(incidents: impl Fn(u32) -> Vec<Incident>) -> Vec<Run> {
    let run = |seed| Run {
        level: Some("docks".into()),
        bot_seconds: 3600.0,
        incidents: incidents(seed),
        ..Run::default()
    };
    (0..20).map(run).collect()
}

fn trends(before: &[Run], after: &[Run]) -> Vec<Trend> {
    let mut trends: Vec<_> = compare(before, after).iter().map(|comparison| comparison.trend).collect();
    trends.dedup();
    trends
}

#[test]
fn hotspots_group_by_place_and_cause_and_rank_by_time_lost() {
    let runs = soak(|seed| match seed {
        0 => vec![incident("jam", 0.0, 6.0), incident("orbit", 0.0, 30.0)],
        1 => vec![incident("jam", 2.0, 8.0), incident("jam", 20.0, 7.0)],
        _ => vec![],
    });
    let found: Vec<_> = hotspots(&runs)
        .into_iter()
        .map(|it| (it.cause, it.incidents, it.seconds_lost, it.incidents_per_bot_hour))
        .collect();
    assert_eq!(
        found,
        [("orbit".into(), 1, 30.0, 0.05), ("jam".into(), 2, 14.0, 0.1), ("jam".into(), 1, 7.0, 0.05)]
    );
}

#[test]
fn rare_incidents_in_other_places_are_chance() {
    let rare =
        |x| soak(move |seed| Vec::from_iter((seed < 2).then(|| incident("jam", x + 9.0 * seed as f32, 6.0))));
    assert_eq!(trends(&rare(0.0), &rare(50.0)), [Trend::Same]);
}

#[test]
fn a_real_change_is_new_worse_better_or_gone() {
    let every =
        |nth: u32| soak(move |seed| Vec::from_iter((seed % nth == 0).then(|| incident("jam", 0.0, 6.0))));
    let healthy = soak(|_| vec![]);
    assert_eq!(trends(&healthy, &every(2)), [Trend::New]);
    assert_eq!(trends(&every(10), &every(1)), [Trend::Worse]);
    assert_eq!(trends(&every(1), &every(10)), [Trend::Better]);
    assert_eq!(trends(&every(2), &healthy), [Trend::Gone]);
}

#[test]
fn a_fault_that_strikes_somewhere_else_each_time_is_new() {
    let scattered = soak(|seed| vec![incident("orbit", 10.0 * seed as f32, 6.0)]);
    assert_eq!(trends(&soak(|_| vec![]), &scattered), [Trend::New]);
}

#[test]
fn an_accepted_hotspot_takes_its_queue_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let load = |text: &str| {
        std::fs::write(folder.path().join("accept.toml"), text).unwrap();
        Accepted::load(&folder.path().join("accept.toml"))
    };
    let queued = Incident { behind: Some("snagged-1".into()), ..incident("jam", 0.0, 6.0) };
    let runs = soak(|_| vec![incident("snagged", 1.0, 6.0), queued.clone(), incident("snagged", 9.0, 6.0)]);
    let accepted =
        load("[[accept]]\ncause = \"snagged\"\nlevel = \"docks\"\nposition = [0, 0, 0]\nnote = \"AI-12\"")
            .unwrap();
    assert_eq!(accepted.remove_from(&runs)[0].incidents, [incident("snagged", 9.0, 6.0)]);
    assert!(load("[[accept]]\ncause = \"snag\"").unwrap_err().to_string().contains("the causes are snagged"));
}

#[test]
fn a_summary_of_version_1_opens() {
    let survey =
        Survey::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/diagnose/summary-version-1.json"))
            .unwrap();
    assert_eq!(survey.hotspots, hotspots(&survey.runs));
    assert_eq!((survey.runs[0].seed, &*survey.hotspots[0].cause), (Some(1), "navmesh-mismatch"));
}
