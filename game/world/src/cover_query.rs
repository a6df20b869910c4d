//! Trying places to hide against the enemy of the moment.

use glam::{Vec3, Vec3Swizzles};

use crate::{Body, Cover, CoverKind, Level};

/// The cosine of the widest angle between a spot's facing and the enemy that is worth testing.
const WIDEST: f32 = 0.5;

/// Why a spot will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoverFlaw {
    /// The body is taller than the obstacle.
    TooLow,
    /// The enemy can see the hidden body's head or shoulders.
    Exposed,
    /// It hides the body, but the enemy cannot be seen from the firing position.
    NoShot,
}

impl Level {
    /// Fills `candidates` with the spots within `range` metres of a body that it can walk to and that
    /// face the enemy, nearest first. It casts no rays: try each in turn with [`Self::test_cover`].
    pub fn cover_near(&self, position: Vec3, range: f32, enemy: Vec3, candidates: &mut Vec<Cover>) {
        candidates.clear();
        let Some(home) = self.navmesh().locate(position) else { return };
        let spots = self.cover();
        let first = spots.partition_point(|spot| spot.position.x < position.x - range);
        let strip = spots[first..].iter().take_while(|spot| spot.position.x <= position.x + range);
        candidates.extend(strip.filter(|spot| {
            spot.position.distance(position) <= range
                && spot.facing.xz().dot((enemy - spot.position).xz().normalize_or_zero()) >= WIDEST
                && self.navmesh().connects(home.room, spot.room)
        }));
        // The key leaves no ties, so an unstable sort, which allocates nothing, gives one order everywhere.
        candidates.sort_unstable_by_key(|spot| {
            let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
            (
                spot.position.distance_squared(position).to_bits(),
                bits(spot.position),
                bits(spot.facing),
                spot.kind,
            )
        });
    }

    /// Whether a spot hides this body from an enemy's eyes and lets it shoot back. Casts up to four rays.
    pub fn test_cover(&self, spot: &Cover, body: &Body, enemy_eyes: Vec3) -> Result<(), CoverFlaw> {
        let hidden_eyes = body.eye_height(spot.kind == CoverKind::Low);
        if hidden_eyes > spot.height {
            return Err(CoverFlaw::TooLow);
        }
        let head = spot.position + Vec3::Y * hidden_eyes;
        let shoulder = (enemy_eyes - head).cross(Vec3::Y).normalize_or_zero() * body.radius;
        let chest = head - Vec3::Y * hidden_eyes / 4.0;
        if [head, chest + shoulder, chest - shoulder].into_iter().any(|part| self.sees(enemy_eyes, part)) {
            return Err(CoverFlaw::Exposed);
        }
        if !self.sees(spot.firing_position + Vec3::Y * body.eye_height(false), enemy_eyes) {
            return Err(CoverFlaw::NoShot);
        }
        Ok(())
    }
}
