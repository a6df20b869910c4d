//! The advice fits the fault, and a header's own comes first.

use serde_json::{Value, json};

use crate::scene::*;

const WIDE: [f64; 2] = [-5.0, 5.0];

fn suggestion(scene: Scene, script: impl Fn(f64) -> Value) -> String {
    scene.incidents(script).remove(0).suggestion
}

fn floor_up_to(x: f64) -> Value {
    json!({"navmesh": {"polygons": [[[0, 0, -5], [0, 0, 5], [x, 0, 5], [x, 0, -5]]]}})
}

#[test]
fn a_beam_a_step_a_tight_fit_and_an_unbaked_wall_each_have_their_own_remedy() {
    for (heights, navmesh_end, remedy) in [
        ([1.5, 3.0], 30.0, "this bot's height"),
        ([0.0, 0.3], 30.0, "step height"),
        ([0.0, 3.0], 9.3, "Make more room"),
        ([0.0, 3.0], 30.0, "with this obstacle in it"),
    ] {
        let said = suggestion(panels(&[(WIDE, heights)]).with(floor_up_to(navmesh_end)), against_wall);
        assert!(said.contains(remedy), "{heights:?}: {said}");
    }
}

#[test]
fn a_headers_advice_leads_and_its_advice_for_a_variant_stands_alone() {
    let advice = json!({"advice": {"navmesh-mismatch": "Rebake.", "navmesh-mismatch/step": "Add a ramp."}});
    let said = |top: f64| suggestion(panels(&[(WIDE, [0.0, top])]).with(advice.clone()), against_wall);
    assert!(said(3.0).starts_with("Rebake. Bake the navmesh"), "{}", said(3.0));
    assert_eq!(said(0.3), "Add a ramp.");
}

#[test]
fn a_bot_that_stays_under_its_waypoint_is_told_of_the_height() {
    let plan = path("complete", &[[0.0, 0.5, 0.0], [30.0, 0.5, 0.0]], 0);
    let fields = json!({"want": STILL, "path": plan, "waypoint": 0, "contact": null});
    let incident = only("move-not-applied", |_| with(walker(1, 0.0, 30.0), fields.clone()));
    assert!(incident.suggestion.contains("difference in height"), "{}", incident.suggestion);
}

#[test]
fn a_fall_from_a_link_is_not_blamed_on_the_floor() {
    let link = |t: f64| json!((t < 4.0).then_some("jump"));
    let falls = |t: f64| halted_with(t, json!({"pos": [9, -4.9 * (t - 3.0).powi(2), 0], "link": link(t)}));
    assert!(only("fell-out-of-world", falls).suggestion.contains("across the link"));
}
