//! What a bot that gets nowhere claims to be waiting for, and how long that may take.

use botscope_trace::Field;
use glam::Vec3;

use super::{
    fight,
    sample::{Sample, Wait},
};
use crate::{
    Settings,
    route::{self, Route},
    tuning::{
        body::MOVING_SHARE,
        watch::{EDGE_RADII, LINK_DOUBT_SHARE, PATIENT_STRIDES},
    },
};

/// Where a bot is on its errand.
pub(super) struct Whereabouts {
    pub is_at_post: bool,
    pub is_nearly_there: bool,
}

/// `None` for a bot that is trying to get somewhere, or has something else wrong with it.
pub(super) fn wait(sample: &Sample, whereabouts: Whereabouts) -> Option<Wait> {
    let (bot, state) = (&sample.bot, &sample.bot.state);
    if let Some(hold) = state.hold.get() {
        return Some(Wait::Hold(hold.clone()));
    }
    if let Some(link) = state.link.get() {
        return Some(Wait::Link(link.clone()));
    }
    if sample.is_falling() || state.on_navmesh == Field::Set(false) {
        return None;
    }
    if sample.foe.is_some_and(|foe| fight::is_engaged(sample, foe)) {
        return Some(Wait::Fight);
    }
    if sample.touch().is_some() {
        return None;
    }
    match sample.path_status() {
        Some("pending") => return Some(Wait::Path),
        Some("failed") => return None,
        _ if route::wish(bot).is_some() => return None,
        _ => {}
    }
    if route::next_point(bot).is_some() && !state.goal.is_empty() {
        on_errand(sample, whereabouts).filter(|_| sample.is_still() && !sample.since.bumped)
    } else if state.goal.is_empty() && state.hold.is_empty() && (!bot.want.is_unknown() || sample.is_still())
    {
        Some(Wait::Errand)
    } else if whereabouts.is_at_post && state.hold.is_unknown() {
        Some(Wait::Post)
    } else {
        Some(Wait::Unexplained)
    }
}

/// The wait of a bot that has somewhere to go, and stands with no wish to move.
fn on_errand(sample: &Sample, whereabouts: Whereabouts) -> Option<Wait> {
    let has_way_left = Route::of(&sample.bot).is_some() && !sample.is_at_dead_end();
    if sample.since.arrived.is_some() {
        Some(Wait::Post)
    } else if has_way_left {
        Some(Wait::Turn)
    } else if sample.path_status() == Some("partial") {
        None
    } else if whereabouts.is_nearly_there || is_beside_goal(sample) {
        Some(Wait::Visit)
    } else {
        (!sample.is_at_dead_end()).then_some(Wait::Turn)
    }
}

/// Whether its path has brought it as near to its goal as the edge of a building may be.
fn is_beside_goal(sample: &Sample) -> bool {
    let is_beside = |goal: Vec3| {
        goal.distance(sample.pos()) <= EDGE_RADII * sample.radius()
            && route::is_level(&sample.bot, sample.pos(), goal)
    };
    sample.is_at_dead_end() && route::goal(&sample.bot).is_some_and(is_beside)
}

/// For how many seconds a bot in this state may get nowhere. `stride` is the least progress, in metres.
pub(super) fn patience(sample: &Sample, stride: f32, settings: &Settings) -> f32 {
    let for_strides = route::wanted_speed(&sample.bot).map_or(0.0, |speed| PATIENT_STRIDES * stride / speed);
    let usual = settings.stuck_seconds.max(for_strides);
    let is_running = sample.speed() > MOVING_SHARE * sample.pace;
    match sample.wait {
        // Going over the same ground again is no wait, on a link or off it.
        Some(Wait::Link(_)) if is_running => usual,
        Some(Wait::Link(_)) => usual.max(LINK_DOUBT_SHARE * settings.link_seconds),
        Some(Wait::Fight) => usual.max(settings.fight_seconds),
        Some(Wait::Errand) => settings.idle_seconds,
        Some(Wait::Post | Wait::Unexplained) => settings.unclear_seconds,
        // With no points to hold its course against, it takes longer to tell a loop from a way round.
        None if is_running && Route::of(&sample.bot).is_none() => {
            usual.max(usual.midpoint(settings.unclear_seconds))
        }
        Some(Wait::Hold(_) | Wait::Path | Wait::Turn | Wait::Visit) | None => usual,
    }
}
