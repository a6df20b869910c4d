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
        watch::{BESIDE_RADII, EDGE_RADII, LINK_DOUBT_SHARE, PATIENT_STRIDES},
    },
};

/// What else is known of a bot's errand.
pub(super) struct Circumstances {
    pub is_at_post: bool,
    pub is_nearly_there: bool,
    /// It has lately been landing hits.
    pub is_attacking: bool,
}

/// `None` for a bot that is trying to get somewhere, or has something else wrong with it.
pub(super) fn wait(sample: &Sample, circumstances: Circumstances) -> Option<Wait> {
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
    // What it attacks may be a building, which is no `target`.
    if circumstances.is_attacking && sample.is_still() {
        return Some(Wait::Fight);
    }
    if route::next_point(bot).is_some() && !state.goal.is_empty() {
        // One that is known to ask for nothing may still be nudged about by others.
        let is_at_rest = match bot.want.is_unknown() {
            true => sample.is_still() && !sample.since.bumped,
            false => sample.speed() < MOVING_SHARE * sample.pace || sample.is_still(),
        };
        on_errand(sample, circumstances).filter(|_| is_at_rest)
    } else if state.goal.is_empty() && state.hold.is_empty() && (!bot.want.is_unknown() || sample.is_still())
    {
        Some(Wait::Errand)
    } else if circumstances.is_at_post && state.hold.is_unknown() {
        Some(Wait::Post)
    } else {
        Some(Wait::Unexplained)
    }
}

/// The wait of a bot that has somewhere to go, and stands with no wish to move.
fn on_errand(sample: &Sample, circumstances: Circumstances) -> Option<Wait> {
    let bot = &sample.bot;
    if sample.since.arrived.is_some() {
        return Some(Wait::Post);
    }
    if sample.is_at_dead_end() {
        let may_be_at_edge = circumstances.is_nearly_there || is_within(sample, EDGE_RADII);
        let wait = if sample.path_status() == Some("partial") { Wait::DeadEnd } else { Wait::Visit };
        return may_be_at_edge.then_some(wait);
    }
    // With its wish unknown, a bot near its goal may have been stopped or may have chosen to stop.
    let may_have_arrived =
        bot.want.is_unknown() && (circumstances.is_nearly_there || is_within(sample, BESIDE_RADII));
    Some(if may_have_arrived { Wait::Visit } else { Wait::Turn })
}

/// Whether a bot that could go on, and is known not to ask to, has come as near as it means to.
pub(super) fn is_near_enough(sample: &Sample, is_nearly_there: bool) -> bool {
    let may_be_in_range = is_nearly_there && sample.bot.state.hold.is_unknown();
    !sample.bot.want.is_unknown() && (may_be_in_range || is_within(sample, BESIDE_RADII))
}

fn is_within(sample: &Sample, radii: f32) -> bool {
    let is_near = |goal: Vec3| goal.distance(sample.pos()) <= radii * sample.radius();
    route::goal(&sample.bot)
        .is_some_and(|goal| is_near(goal) && route::is_level(&sample.bot, sample.pos(), goal))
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
        Some(Wait::Hold(_) | Wait::Path | Wait::Turn | Wait::Visit | Wait::DeadEnd) | None => usual,
    }
}
