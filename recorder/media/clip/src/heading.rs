//! Which way a bot is trying to go.

use botscope_trace::{Bot, Contact};
use glam::Vec3;

/// The level direction from a bot to something that it touches.
pub(crate) fn way_to(contact: &Contact, bot: &Bot) -> Option<Vec3> {
    let way = contact.normal.map(|normal| -Vec3::from(normal)).or(bot.want.value().map(Vec3::from))?;
    way.with_y(0.0).try_normalize()
}

/// Its waypoint, or else its goal.
pub(crate) fn aim_of(bot: &Bot) -> Option<Vec3> {
    let path = bot.state.path.get().zip(bot.state.waypoint.value());
    let waypoint = path.and_then(|(path, index)| path.points.get(index as usize).copied());
    waypoint.or(bot.state.goal.value()).map(Vec3::from)
}

/// The level direction in which its route goes on.
pub(crate) fn way_on(bot: &Bot) -> Vec3 {
    let offsets = [aim_of(bot), bot.state.goal.value().map(Vec3::from)].into_iter().flatten();
    let mut ways = offsets.map(|aim| aim - Vec3::from(bot.pos)).chain(bot.want.value().map(Vec3::from));
    ways.find_map(|way| way.with_y(0.0).try_normalize()).unwrap_or(Vec3::X)
}
