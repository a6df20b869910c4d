use botscope_diagnose::{Logic, Place, Search, explain};
use botscope_trace::{BotId, Header, Reader, Writer};
use serde_json::{Value, json};

use crate::scene::*;

/// Patrols for over a minute, and tries to reload every ten seconds.
fn patrol(t: f64) -> Value {
    let lost = json!([{"option": "Combat", "reason": ["enemies {} < {}", 0, 1]}]);
    let decisions = match t {
        0.0 => json!([{"kind": "start", "node": "Patrol", "reason": "nothing else to do", "rejected": lost}]),
        _ if t % 10.0 == 0.0 => {
            json!([{"kind": "start", "node": "Patrol/Reload", "reason": "magazine half empty"}])
        }
        _ if t % 10.0 == 1.0 => json!([{"kind": "end", "node": "Patrol/Reload", "result": "failure"}]),
        _ => json!([]),
    };
    let behaviour = if t >= 10.0 && t % 10.0 < 1.0 { "Patrol/Reload" } else { "Patrol/Walk" };
    with(walker(1, t, 999.0), json!({"behaviour": behaviour, "decisions": decisions}))
}

fn long_scene() -> Scene {
    let graph = json!({"name": "guard", "nodes": ["Patrol", "Walk", "Reload", "Combat"]});
    Scene { seconds: 75.0, ..Scene::at(10).with(json!({"graphs": [graph]})) }
}

#[test]
fn a_moment_has_the_reasons_of_what_is_running_however_long_ago_it_began() {
    let folder = tempfile::tempdir().unwrap();
    let (header, frames) = long_scene().frames(patrol);
    let mut writer = Writer::create(folder.path(), Header::clone(&header)).unwrap();
    frames.iter().for_each(|frame| writer.write(frame.clone()).unwrap());
    writer.finish().unwrap();
    let reader = Reader::open(folder.path()).unwrap();

    let moment = |frame: usize| explain(&reader, &frames[frame], BotId(1)).unwrap().unwrap();
    let sentences = |frame| moment(frame).reasons.iter().map(|reason| reason.sentence()).collect::<Vec<_>>();
    assert_eq!(
        sentences(705),
        ["started Patrol: nothing else to do", "started Patrol/Reload: magazine half empty"]
    );
    assert_eq!(sentences(730), ["started Patrol: nothing else to do"]);
    assert_eq!(moment(730).reasons[0].rejected[0].because, "enemies 0 < 1");
}

#[test]
fn holes_in_the_logic_are_listed_and_changes_counted() {
    let logic = long_scene().report(patrol).logic;
    assert_eq!(
        (&*logic[0].never_ran, &*logic[0].always_failed),
        (&["Combat".into()][..], &["Reload".into()][..])
    );
    assert_eq!((logic[0].behaviours["Reload"].started, logic[0].behaviours["Patrol"].started), (7, 1));

    let twice = Logic::merged(logic.iter().chain(&logic));
    assert_eq!((&*twice[0].changes[0].from, twice[0].changes[0].count), ("Patrol/Reload", 14));
    assert_eq!(twice[0].never_ran, logic[0].never_ran);
}

#[test]
fn a_restart_counts_and_one_failure_among_interruptions_is_no_hole() {
    let starts_over = |t: f64| {
        let result = if t == 10.0 { "failure" } else { "interrupted" };
        let again =
            json!([{"kind": "end", "node": "Walk", "result": result}, {"kind": "start", "node": "Walk"}]);
        let decisions = if t > 0.0 && t % 10.0 == 0.0 { again } else { json!([]) };
        with(walker(1, t, 999.0), json!({"behaviour": "Walk", "decisions": decisions}))
    };
    let logic = long_scene().report(starts_over).logic.remove(0);
    let walks = &logic.behaviours["Walk"];
    assert_eq!((walks.started, walks.failed, logic.always_failed.len()), (8, 1, 0));
}

#[test]
fn a_search_says_how_an_incident_misses() {
    let regions = json!([
        {"name": "North Stairs", "min": [8, -1, -2], "max": [12, 3, 2]},
        {"name": "yard", "min": [29, 0, 0], "max": [40, 3, 9]},
    ]);
    let scene = Scene::new().with(json!({"regions": regions}));
    let (header, incident) = (scene.frames(halted).0, scene.incidents(against_wall).remove(0));
    let miss = |near: &str, from| {
        Search { near: Some(Place::find(near, &header).unwrap()), from, ..Search::default() }.miss(&incident)
    };
    assert_eq!(miss("the stairs", Some(20.0)), None);
    assert_eq!(miss("10, 1", None), None);
    assert_eq!(miss("yard", Some(55.0)).unwrap().how, "30 s earlier and 20.0 m away");
    assert_eq!(
        Place::find("roof", &header).unwrap_err(),
        "no place is called \"roof\"; give x,y,z or one of North Stairs and yard"
    );
}
