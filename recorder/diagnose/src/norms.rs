//! How long each kind of wait lasts in this trace, and so whether one is out of the ordinary.
//!
//! A drink of a minute is a fault where drinks take seven seconds, and a minute's stand is none in a
//! game of workers. No number of seconds tells them apart: only the rest of the trace does.

use std::collections::{BTreeMap, VecDeque};

use botscope_trace::weigh_fields;

use crate::{
    Settings,
    tuning::norms::*,
    watch::{Ending, Sample, Stop, Wait},
};

#[derive(Debug, Default)]
pub(crate) struct Norms {
    /// The newest stops of each kind.
    stops: BTreeMap<Wait, VecDeque<Stop>>,
    /// Seconds that bots have spent with somewhere to go, and the part in which they did not try to.
    errand_seconds: f64,
    turn_seconds: f64,
}

weigh_fields! { Norms { stops } }

/// How long the stops of one kind last that come to their end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usual {
    pub count: usize,
    pub lower_quartile: f32,
    median: f32,
    pub upper_quartile: f32,
    /// The longest that is no outlier itself: each from the upper quartile on is not far above the last.
    reach: f32,
}

/// The norms, with the stops that are still going on and the quartiles worked out.
pub(crate) struct Yardstick<'a> {
    norms: &'a Norms,
    open: &'a [Stop],
    settings: &'a Settings,
    usual: BTreeMap<&'a Wait, Usual>,
}

impl Norms {
    pub fn add_sample(&mut self, sample: &Sample) {
        let dt = f64::from(sample.dt);
        match sample.wait {
            Some(Wait::Turn) => self.turn_seconds += dt,
            None => self.errand_seconds += dt,
            Some(_) => {}
        }
    }

    pub fn add(&mut self, stop: &Stop) {
        let Some(wait) = &stop.wait else { return };
        let stops = self.stops.entry(wait.clone()).or_default();
        if stops.len() == REMEMBERED_WAITS {
            stops.pop_front();
        }
        stops.push_back(stop.clone());
    }

    pub fn count(&self, wait: &Wait) -> usize {
        self.stops.get(wait).map_or(0, VecDeque::len)
    }

    pub fn yardstick<'a>(&'a self, open: &'a [Stop], settings: &'a Settings) -> Yardstick<'a> {
        let usual = self.stops.iter().filter_map(|(wait, stops)| Some((wait, Usual::of(stops)?))).collect();
        Yardstick { norms: self, open, settings, usual }
    }
}

impl Usual {
    fn of(stops: &VecDeque<Stop>) -> Option<Self> {
        let mut seconds =
            Vec::from_iter(stops.iter().filter(|stop| is_fulfilled(stop)).map(|stop| stop.seconds));
        seconds.sort_by(f32::total_cmp);
        let last = seconds.len().checked_sub(1)?;
        let (lower_quartile, upper_quartile) = (seconds[last / 4], seconds[3 * last / 4]);
        let step_up =
            |reach: f32, &next: &f32| if next <= TAIL_STEP * reach { reach.max(next) } else { reach };
        let reach = seconds.iter().fold(upper_quartile, step_up);
        Some(Self { count: seconds.len(), lower_quartile, median: seconds[last / 2], upper_quartile, reach })
    }

    /// Whether a stop lasts far longer than these do.
    fn is_outlasted_by(self, stop: &Stop) -> bool {
        let spread = self.upper_quartile / self.median.max(f32::EPSILON);
        let factor =
            spread.powf(SPREAD_POWER).clamp(FAR_LONGER, MOST_ROOM) + FEW_PEERS_MARGIN / self.count as f32;
        stop.seconds > f32::max(factor * self.upper_quartile, FAR_LONGER * self.reach)
    }
}

impl Yardstick<'_> {
    /// `None` if too few others of its kind have come to their end.
    pub fn usual(&self, stop: &Stop) -> Option<Usual> {
        let usual = *self.usual.get(stop.wait.as_ref()?)?;
        let count = usual.count.saturating_sub(is_fulfilled(stop).into());
        (count >= LEAST_TIMED).then_some(Usual { count, ..usual })
    }

    /// Whether a stop is no more than what bots do in this trace.
    pub fn excuses(&self, stop: &Stop) -> bool {
        let Some(wait) = &stop.wait else { return false };
        let is_outlier = || self.usual(stop).is_some_and(|usual| usual.is_outlasted_by(stop));
        let ended_peers = |share| self.peers(stop, share).filter(|peer| is_fulfilled(peer));
        match wait {
            Wait::Post => true,
            Wait::Path => false,
            Wait::Hold(_) => wait.is_open_ended() || !is_outlier(),
            // Going over the same ground is no wait for the link, but a failure at it.
            Wait::Link(_) if stop.is_moving => false,
            Wait::Link(_) => {
                let (allowed, like) = match stop.ending.as_ref() {
                    _ if is_fulfilled(stop) => (self.settings.link_seconds, CLOSE_PEER_SHARE),
                    ending if Ending::is_cut_short(ending) => {
                        (CUT_SHORT_SHARE * self.settings.link_seconds, 1.0)
                    }
                    _ => (0.0, 1.0),
                };
                stop.seconds < allowed || is_common(ended_peers(like))
            }
            Wait::Fight => {
                let is_lull = is_fulfilled(stop) && stop.seconds < LULL * self.settings.fight_seconds;
                is_lull || is_common(ended_peers(if stop.is_blind { PEER_SHARE } else { CLOSE_PEER_SHARE }))
            }
            Wait::Errand => {
                is_widespread(stop, ended_peers(0.0)) && is_widespread(stop, self.peers(stop, PEER_SHARE))
            }
            Wait::Turn if stop.is_near_enough => true,
            Wait::Turn => {
                let Norms { errand_seconds, turn_seconds, .. } = *self.norms;
                let takes_turns = turn_seconds >= TURN_TAKING_SHARE * (errand_seconds + turn_seconds);
                takes_turns && is_common(ended_peers(PEER_SHARE).filter(|peer| !peer.is_blocked))
            }
            Wait::Visit => {
                let visits = || ended_peers(0.0).filter(|peer| !peer.is_blocked);
                is_common(visits()) && visits().any(|peer| is_elsewhere(peer, stop))
            }
            Wait::DeadEnd => {
                ended_peers(0.0).count() >= ROUTINE_STOPS
                    && is_widespread(stop, ended_peers(0.0))
                    && !is_outlier()
            }
            Wait::Unexplained => {
                let like = if stop.is_moving { CLOSE_PEER_SHARE } else { PEER_SHARE };
                let alike = || self.peers(stop, like).filter(|peer| peer.is_moving == stop.is_moving);
                let is_routine =
                    !stop.is_moving && alike().filter(|peer| is_fulfilled(peer)).count() >= ROUTINE_STOPS;
                is_routine || is_widespread(stop, alike())
            }
        }
    }

    /// The other stops of its kind that lasted at least a share as long.
    fn peers<'a>(&'a self, stop: &'a Stop, share: f32) -> impl Iterator<Item = &'a Stop> {
        let past = stop.wait.as_ref().and_then(|wait| self.norms.stops.get(wait)).into_iter().flatten();
        past.chain(self.open).filter(move |peer| {
            let is_itself = (peer.bot, peer.start.frame) == (stop.bot, stop.start.frame);
            !is_itself && peer.wait == stop.wait && peer.seconds >= share * stop.seconds
        })
    }
}

/// Whether what the bot waited for came.
fn is_fulfilled(stop: &Stop) -> bool {
    match stop.wait {
        Some(Wait::Link(_)) => matches!(stop.ending, Some(Ending::Crossed | Ending::Arrived)),
        Some(Wait::Fight) if !stop.is_blind => stop.ending == Some(Ending::Fought),
        _ => !Ending::is_cut_short(stop.ending.as_ref()),
    }
}

fn is_common<'a>(peers: impl Iterator<Item = &'a Stop>) -> bool {
    peers.take(LEAST_PEERS).count() == LEAST_PEERS
}

fn is_elsewhere(stop: &Stop, other: &Stop) -> bool {
    stop.position.distance(other.position) > ELSEWHERE_RADII * stop.radius
}

/// Whether there are such stops at enough places, its own among them, that no one place is at fault.
fn is_widespread<'a>(stop: &'a Stop, peers: impl Iterator<Item = &'a Stop>) -> bool {
    let mut places = vec![stop];
    for peer in peers {
        if places.iter().all(|place| is_elsewhere(peer, place)) {
            places.push(peer);
        }
        if places.len() >= LEAST_PEERS {
            return true;
        }
    }
    false
}
