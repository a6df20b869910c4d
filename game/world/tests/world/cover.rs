use botscope_world::{Body, Cover, CoverFlaw, CoverKind, Level};
use glam::{Vec3, vec3};

use crate::worlds::yard;

const HIDER: Vec3 = vec3(-3.0, 0.0, 0.5);
const ENEMY_EYES: Vec3 = vec3(10.0, 1.65, 0.0);

fn screen(height: f32) -> Level {
    yard(&format!(r#"structure = [{{ shape = "box", at = [0, 0, 0], size = [0.5, {height}, 4] }}]"#))
}

fn candidates(level: &Level) -> Vec<Cover> {
    let mut found = Vec::new();
    level.cover_near(HIDER, 10.0, ENEMY_EYES, &mut found);
    found
}

#[test]
fn a_low_wall_is_cover_to_shoot_over() {
    let level = screen(1.2);
    let spots = candidates(&level);
    assert!(spots.len() > 1 && spots.is_sorted_by_key(|spot| spot.position.distance(HIDER)));
    for spot in spots {
        assert_eq!((spot.kind, spot.facing, spot.height), (CoverKind::Low, Vec3::X, 1.2));
        assert_eq!(level.test_cover(&spot, level.body(), ENEMY_EYES), Ok(()));
    }
}

#[test]
fn a_high_wall_is_cover_only_at_its_corners() {
    let level = screen(3.0);
    let spots = candidates(&level);
    assert_eq!(spots.len(), 2);
    for spot in spots {
        assert_eq!(spot.kind, CoverKind::Corner);
        assert!(spot.position.z.abs() < 2.0 && spot.firing_position.z.abs() > 2.0, "{spot:?}");
        assert_eq!(level.test_cover(&spot, level.body(), ENEMY_EYES), Ok(()));
    }
}

#[test]
fn a_kerb_is_no_cover() {
    assert_eq!(screen(0.6).cover(), []);
}

#[test]
fn a_spot_is_tried_against_the_bots_size_and_where_the_enemy_is_now() {
    let level = screen(1.2);
    let spot = candidates(&level)[0];
    let giant = Body { height: 2.6, crouch_height: 1.6, ..Body::default() };
    let dwarf = Body { height: 1.0, crouch_height: 0.7, ..Body::default() };
    assert_eq!(level.test_cover(&spot, &giant, ENEMY_EYES), Err(CoverFlaw::TooLow));
    assert_eq!(level.test_cover(&spot, &dwarf, ENEMY_EYES), Err(CoverFlaw::NoShot));
    for enemy_eyes in [vec3(-1.0, 1.65, 10.0), ENEMY_EYES.with_y(12.0)] {
        assert_eq!(level.test_cover(&spot, level.body(), enemy_eyes), Err(CoverFlaw::Exposed));
    }
}
