use glam::Vec3;

/// Where the other team's copy of something stands.
pub fn half_turn(at: Vec3) -> Vec3 {
    Vec3::new(-at.x, at.y, -at.z)
}
