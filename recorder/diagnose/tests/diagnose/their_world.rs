//! Places and lengths are in the game's own axes and units.

use botscope_diagnose::{Accepted, Incident, Place, Run, Search};
use botscope_trace::Coordinates;
use serde_json::{Value, json};

use crate::scene::*;

fn unreal() -> Value {
    json!({"z_up": true, "left_handed": true, "units_per_metre": 100, "unit": "centimetres"})
}

fn pixels() -> Value {
    json!({"z_up": true, "left_handed": true, "flat": true, "units_per_metre": 32, "unit": "pixels"})
}

/// It meets a step at (9, 0, 2) in our metres.
fn at_a_step(coordinates: &Value) -> (Incident, Coordinates) {
    let step = json!({"kind": "step", "normal": [-1, 0, 0], "measured": 0.62, "limit": 0.45});
    let incidents = Scene::new().with(json!({"coordinates": coordinates})).incidents(|t| {
        let errand =
            json!({"goal": [30, 0, 2], "path": path("complete", &[[0.0, 0.0, 2.0], [30.0, 0.0, 2.0]], 0)});
        with(
            with(halted_with(t, json!({"contact": step})), errand),
            json!({"pos": [(SPEED * t).min(9.0), 0, 2]}),
        )
    });
    (incidents[0].clone(), serde_json::from_value(coordinates.clone()).unwrap())
}

#[test]
fn every_word_of_a_report_is_in_the_games_terms_and_position_stays_in_metres() {
    let (incident, _) = at_a_step(&unreal());
    assert_eq!((incident.position, &incident.game_position[..]), ([9.0, 0.0, 2.0], &[900.0, 200.0, 0.0][..]));
    assert!(incident.summary.contains("(step 62 cm, limit 45 cm)"), "{}", incident.summary);
    assert!(incident.trying.contains("(3000, 200, 0)") && says(&incident, "wants 300 cm/s"), "{incident:?}");
    let text = format!("{incident:?}");
    assert!(!text.contains(" m ") && !text.contains(" m/s") && !text.contains(" m,"), "{text}");

    let (incident, _) = at_a_step(&pixels());
    assert_eq!((&incident.game_position[..], &*incident.place), (&[288.0, 64.0][..], "(288, 64)"));
}

#[test]
fn a_place_is_read_as_the_games_editor_copies_it() {
    let is_found = |game: Value, text: &str| {
        let (incident, coordinates) = at_a_step(&game);
        let search = Search { near: Some(Place::around(text, coordinates).unwrap()), ..Search::default() };
        search.miss(&incident).is_none()
    };
    for text in ["900,200,0", "(X=900.0,Y=200.0,Z=0.0)", "900 200", "[1000, 250, 90]"] {
        assert!(is_found(unreal(), text), "{text}");
    }
    assert!(is_found(pixels(), "Vector2(288, 64)"));
    assert!(
        !is_found(unreal(), "9,0,2") && !is_found(unreal(), "900,-900,0") && !is_found(pixels(), "64,288")
    );
    for text in ["stairs", "1", "1,2,3,4", "1,nan"] {
        assert!(Place::around(text, Coordinates::default()).unwrap_err().contains("is no place"), "{text}");
    }
}

#[test]
fn an_incident_is_accepted_by_the_place_that_its_report_gives() {
    let (incident, coordinates) = at_a_step(&unreal());
    let runs = [Run { coordinates: Some(coordinates), incidents: vec![incident], ..Run::default() }];
    let folder = tempfile::tempdir().unwrap();
    let left = |entry: &str| {
        std::fs::write(folder.path().join("accepted.toml"), format!("[[accept]]\n{entry}")).unwrap();
        Accepted::load(&folder.path().join("accepted.toml")).unwrap().remove_from(&runs)[0].incidents.len()
    };
    assert_eq!(left("game_position = [1000, 200, 0]"), 0);
    assert_eq!(left("game_position = [1000, 200, 0]\nradius = 50"), 1);
}
