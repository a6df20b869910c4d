//! All that is made anew for each picture.

use std::sync::Arc;

use botscope_trace::{Bot, BotId};

use super::figure::Figure;
use super::{Mesh, capsule, objective, prop, tracer};
use crate::level::Level;
use crate::pose::Pose;
use crate::{History, Projector};

/// The game whose bots are soldiers.
const OUR_GAME: &str = "botscope";

/// In a crowd, the bots behind this many are plain blocks.
const MOST_MODELLED: usize = 48;
/// So are those that are lower on the screen than this many points.
const LEAST_MODELLED_HEIGHT: f32 = 10.0;

/// No prop hides the `focus`.
pub(crate) fn mesh(level: &Level, history: &History, projector: &Projector, focus: Option<BotId>) -> Mesh {
    let (header, frame) = (&level.header, history.frame().map(Arc::as_ref));
    let mut mesh = Mesh::default();
    for each in &header.objectives {
        objective::add(&mut mesh, each, header, frame);
    }
    let Some(frame) = frame else { return mesh };
    // A flat world's bots are discs, which are drawn over everything.
    let has_body = |bot: &&Bot| !level.is_flat() && Some(bot.id) != projector.camera.inside;
    let (mut seen, mut keep_in_sight) = (Vec::new(), Vec::new());
    for bot in frame.bots.iter().filter(has_body) {
        let pose = Pose::of(bot, history);
        let reach = bot.info.height().max(pose.radius);
        if !pose.is_lost && projector.may_see(pose.feet - reach, pose.feet + reach) {
            seen.push((bot, pose));
        }
        if focus == Some(bot.id) {
            keep_in_sight.extend([pose.at(0.4), pose.at(0.8)]);
        }
    }
    if seen.len() > MOST_MODELLED {
        let distance = |pose: &Pose| pose.feet.distance_squared(projector.camera.eye);
        seen.select_nth_unstable_by(MOST_MODELLED, |(_, a), (_, b)| distance(a).total_cmp(&distance(b)));
    }
    let is_crowd = seen.len() > MOST_MODELLED;
    for (place, (bot, pose)) in seen.into_iter().enumerate() {
        let is_tiny = is_crowd && pose.height * projector.scale_at(pose.feet) < LEAST_MODELLED_HEIGHT;
        let is_modelled = (place < MOST_MODELLED && !is_tiny) || focus == Some(bot.id);
        add_bot(&mut mesh, level, bot, pose, frame.time, is_modelled);
    }
    for each in &frame.props {
        prop::add(&mut mesh, each, projector, &keep_in_sight);
    }
    tracer::add_all(&mut mesh, header, history, projector);
    mesh
}

fn add_bot(mesh: &mut Mesh, level: &Level, bot: &Bot, pose: Pose, time: f64, is_modelled: bool) {
    let (colour, alive) = (level.colour_of(bot), bot.state.is_alive());
    if !is_modelled {
        capsule::add_distant(mesh, &pose, colour, alive);
    } else if level.header.game.as_deref() == Some(OUR_GAME) {
        let time = time + (bot.id.0 % 16) as f64 * 0.37;
        Figure { pose, standing_height: bot.info.height(), colour, alive, time }.add_to(mesh);
    } else {
        capsule::add(mesh, &pose, colour, alive);
    }
}
