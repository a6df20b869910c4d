use botscope_world::{Alteration, Level, Walk};
use glam::vec3;

use crate::worlds::{assert_near, find, wall_with, yard};

/// Alters the only doorway, then walks the path that the navmesh still offers through it.
fn walk_after(alteration: Alteration) -> (Level, Walk) {
    let spawns = "spawns = { red = [0, 0, -9], blue = [0, 0, 9] }";
    let places = r#"point = [{ name = "A", at = [6, 0, 6] }]
        resupply = [{ name = "depot", at = [-6, 0, -6] }]"#;
    let mut level = yard(&format!("{spawns}\n{places}\n{}", wall_with("{ width = 2, clearance = 2.5 }")));
    let site = level.sites()[0];
    assert!(site.enclosed && site.width == 2.0, "{site:?}");
    assert_near(site.at, vec3(0.0, 0.0, 0.0), 0.25);
    level.alter(&site, alteration);
    let walk = level.walk(&find(&level, vec3(0.0, 0.0, -5.0), vec3(0.0, 0.0, 5.0)));
    (level, walk)
}

#[test]
fn an_alteration_stops_a_walker_that_the_navmesh_still_sends() {
    for (alteration, reason) in [
        (Alteration::LowerLintel { clearance: 1.0 }, "clearance 1.00 m, height 1.80 m"),
        (Alteration::RaiseStep { rise: 0.6 }, "step 0.60 m, limit 0.45 m"),
        (Alteration::AddCrate, "step 1.50 m, limit 0.45 m"),
    ] {
        let (_, walk) = walk_after(alteration);
        assert_eq!((walk.arrived, walk.refusal.unwrap().obstacle.to_string().as_str()), (false, reason));
    }
}

#[test]
fn a_hole_swallows_a_walker_and_can_be_seen_through() {
    let (level, walk) = walk_after(Alteration::CutHole);
    assert!(!walk.arrived && walk.end.y < -10.0, "{walk:?}");
    assert!(level.sees(vec3(0.0, 1.0, 0.0), vec3(0.0, -5.0, 0.0)));
}
