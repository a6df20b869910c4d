use std::path::Path;

use botscope_diagnose::{Accepted, Incident, Run, Survey, Trend, compare, hotspots, method};
use rand::{RngExt, SeedableRng};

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

/// A minute of twelve bots, which goes in the way that `course` stands for.
fn seeded(seed: u64, course: u64, incidents: Vec<Incident>) -> Run {
    let (seed, fingerprint) = (Some(seed), Some(course as u32));
    Run { seed, fingerprint, seconds: Some(60.0), bot_seconds: 720.0, incidents, ..Run::default() }
}

fn jam_if(is_stuck: bool) -> Vec<Incident> {
    Vec::from_iter(is_stuck.then(|| incident("jam", 0.0, 6.0)))
}

fn words(before: &[Run], after: &[Run]) -> Vec<&'static str> {
    compare(before, after).iter().map(|comparison| comparison.word()).collect()
}

#[test]
fn one_seed_shows_trouble_where_there_was_none() {
    let (clean, stuck) = ([seeded(1, 1, vec![])], [seeded(1, 2, jam_if(true))]);
    assert_eq!((words(&clean, &stuck), words(&stuck, &clean)), (vec!["new"], vec!["gone"]));
    assert_eq!(words(&stuck, &stuck), ["same"]);
    assert!(method(&clean, &stuck).contains("takes it that the game repeats itself"));
    assert_eq!(words(&stuck, &[seeded(1, 3, vec![incident("orbit", 9.0, 6.0)])]), ["new", "gone"]);
}

#[test]
fn one_pair_of_many_counts_only_if_the_others_repeat() {
    let build = |noise: u64, stuck: &[u64]| {
        Vec::from_iter((0..10).map(|seed| seeded(seed, seed + noise, jam_if(stuck.contains(&seed)))))
    };
    assert_eq!(words(&build(0, &[]), &build(0, &[3])), ["new"]);
    assert!(compare(&build(0, &[]), &build(0, &[3]))[0].evidence.contains("seed 3 had none before"));
    assert_eq!(words(&build(0, &[1]), &build(0, &[1, 3])), ["worse"]);
    assert_eq!(words(&build(0, &[]), &build(100, &[3])), ["too few to tell"]);
    assert_eq!(words(&build(0, &[1]), &build(0, &[3, 4])), ["too few to tell"]);
    assert_eq!(words(&build(0, &[])[..5], &build(100, &[0, 1, 2])[..5]), ["new"]);
    let twice = [build(0, &[]), build(100, &[])].concat();
    assert!(method(&twice, &build(0, &[3])).contains("more than one way"));
}

#[test]
fn trouble_after_the_other_run_had_ended_is_not_new() {
    let late = Incident { start_seconds: 40.0, end_seconds: 46.0, ..incident("jam", 0.0, 6.0) };
    let short = Run { seconds: Some(30.0), bot_seconds: 360.0, ..seeded(1, 1, vec![]) };
    assert_eq!(words(&[short], &[seeded(1, 1, vec![late])]), ["too few to tell"]);
}

#[test]
fn five_faulty_runs_against_five_clean_ones_need_no_pairs() {
    let build =
        |first: u64, is_stuck| Vec::from_iter((first..first + 5).map(|it| seeded(it, it, jam_if(is_stuck))));
    let found = compare(&build(0, false), &build(100, true));
    assert_eq!(
        found[0].evidence,
        "in 0 of 5 runs before, and 5 of 5 after; which chance gives once in 252 times"
    );
    assert_eq!(found[0].trend, Trend::New);
}

#[test]
fn too_few_runs_say_how_many_would_do_and_that_many_do() {
    let build = |first: u64, runs, is_stuck| {
        Vec::from_iter((first..first + runs).map(|it| seeded(it, it, jam_if(is_stuck))))
    };
    let found = &compare(&build(0, 1, false), &build(100, 1, true))[0];
    assert_eq!((found.trend, found.too_few, found.runs_to_settle), (Trend::Same, true, Some(4)));
    assert_eq!(words(&build(0, 3, false), &build(100, 3, true)), ["too few to tell"]);
    assert_eq!(words(&build(0, 4, false), &build(100, 4, true)), ["new"]);
}

#[test]
fn a_hotspot_is_not_blamed_for_its_cause_rising_elsewhere() {
    let before = soak(|seed| jam_if(seed > 0))[..10].to_vec();
    let after = soak(|seed| [jam_if(true), vec![incident("jam", 20.0 + 10.0 * seed as f32, 6.0)]].concat());
    let (old, others): (Vec<_>, Vec<_>) =
        compare(&before, &after).into_iter().partition(|it| it.before > 0.0);
    assert_eq!(old[0].word(), "same");
    assert!(others.len() == 20 && others.iter().all(|it| it.trend == Trend::New));
}

#[test]
fn a_crowd_is_one_root_cause_and_a_long_run_is_many() {
    let hour =
        |incidents| [Run { seconds: Some(3600.0), bot_seconds: 43_200.0, incidents, ..Run::default() }];
    let at = |minute: u32| Incident {
        id: minute.to_string(),
        start_seconds: f64::from(minute) * 60.0,
        ..incident("jam", 0.0, 6.0)
    };
    assert_eq!(words(&hour(vec![]), &hour((0..60).map(at).collect())), ["new"]);
    let crowd = (0..60).map(|minute| Incident { root: Some("0".into()), ..at(minute) });
    assert_eq!(words(&hour(vec![]), &hour(crowd.collect())), ["too few to tell"]);
}

#[test]
fn longer_runs_of_one_build_are_not_worse() {
    let runs = |minutes: u32| {
        let jams = (0..minutes).map(|minute| Incident {
            id: minute.to_string(),
            start_seconds: f64::from(minute) * 60.0 + 20.0,
            ..incident("jam", 0.0, 6.0)
        });
        let seconds = f64::from(minutes) * 60.0;
        vec![
            Run {
                seconds: Some(seconds),
                bot_seconds: seconds * 12.0,
                incidents: jams.collect(),
                ..Run::default()
            };
            20
        ]
    };
    assert_eq!(words(&runs(1), &runs(3)), ["same"]);
}

#[test]
fn a_game_of_chance_with_many_hotspots_seldom_fails_against_itself() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(18);
    let mut build = |runs: u64| {
        Vec::from_iter((0..runs).map(|seed| {
            let course = random.random();
            let struck = (0..30_u16).filter(|&place| random.random_bool(0.6 / f64::from(place + 1)));
            let cause = |place| ["jam", "snagged", "orbit"][usize::from(place % 3)];
            seeded(
                seed,
                course,
                struck.map(|place| incident(cause(place), f32::from(place) * 10.0, 6.0)).collect(),
            )
        }))
    };
    for runs in [5, 20] {
        let alarms = (0..200)
            .filter(|_| compare(&build(runs), &build(runs)).iter().any(|it| it.trend <= Trend::Worse));
        assert!(alarms.count() < 10, "with {runs} runs");
    }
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
