//! In what way a body does not fit where its path goes.

use botscope_trace::Bot;
use glam::{Vec3, Vec3Swizzles};

use super::surfaces;
use crate::{
    level::Level,
    route,
    tuning::measure::{BODY_SHARES, COVERED_RADII, LEEWAY_RADII, TOUCHING_RADII},
    watch::Touch,
};

#[derive(Clone, Copy)]
pub(crate) enum Misfit {
    TooTall,
    TooWide,
    Step,
    Slope,
}

impl Misfit {
    /// `None` if the navmesh seems not to know the obstacle at all, or the trace does not tell.
    pub fn of(level: &Level, bot: &Bot, touch: &Touch) -> Option<Self> {
        match &*touch.contact.kind {
            "ceiling" => Some(Self::TooTall),
            "step" => Some(Self::Step),
            "slope" => Some(Self::Slope),
            "wall" => Self::by_the_level(level, bot, touch),
            _ => None,
        }
    }

    /// Many engines call the side of a beam or a step a wall.
    fn by_the_level(level: &Level, bot: &Bot, touch: &Touch) -> Option<Self> {
        let (solid, radius) = (level.solid()?, route::radius(bot));
        let inward = -Vec3::from(touch.contact.normal?).with_y(0.0).try_normalize()?;
        let surface = touch.pos + inward * radius;
        let (bottom, top) = surfaces::wall_heights(solid, surface, bot)?;
        let [waist, _] = BODY_SHARES.map(|share| share * bot.info.height());
        if bottom > waist {
            return Some(Self::TooTall);
        }
        if top <= surfaces::knee(bot) {
            return Some(Self::Step);
        }
        // A square body may touch with a corner, and have open ground straight ahead.
        let inside = surfaces::nearest_wall(solid, surface, bot)? + inward * LEEWAY_RADII * radius;
        let to_navmesh = level.nearest_on_navmesh(inside)?.xz().distance(inside.xz());
        (COVERED_RADII * radius..=TOUCHING_RADII * radius).contains(&to_navmesh).then_some(Self::TooWide)
    }
}
