//! Taking a lift, and passing through a door.

use botscope_world::{Level, Stop};
use glam::Vec3;

use super::route::Ride;
use super::{Navigator, PILOTING};
use crate::rules::{Character, Fixtures, RULES, World};
use crate::space::within;

/// A rider stands this many metres from the middle of the deck…
const ABOARD: f32 = 0.4;
/// …or this many from a rider who is further in.
const SHOULDER_TO_SHOULDER: f32 = 0.9;
/// A body this many metres from a lift or a doorway is clear of it.
const CLEAR: f32 = 0.25;

/// How far a bot has got with a lift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Riding {
    #[default]
    No,
    /// At the landing, until the deck is there and its riders are off.
    Waiting(Ride),
    /// Making for the middle of the deck, which is here.
    Boarding(Vec3),
    /// On the deck, which is moving or about to.
    Standing { has_moved: bool },
    /// Making for this lift's landing.
    Leaving(usize, Stop),
}

impl Riding {
    /// Whether the bot has left the navmesh for the deck, so that no path can start where it is.
    pub fn is_on_link(self) -> bool {
        !matches!(self, Self::No | Self::Waiting(_))
    }

    /// Where its legs should take it, while the lift has the say. `None` is to stand.
    pub fn destination(self, level: &Level) -> Option<Vec3> {
        match self {
            Self::Boarding(deck) => Some(deck),
            Self::Leaving(lift, stop) => Some(level.lifts()[lift].landing(stop)),
            Self::No | Self::Waiting(_) | Self::Standing { .. } => None,
        }
    }

    /// Keeps up with the bot and the lifts, every tick.
    pub fn update(&mut self, me: &Character, navigator: &mut Navigator, level: &Level, world: &World) {
        let ride = navigator.route().and_then(|route| route.ride_at_hand());
        let next = match world.fixtures.lift_under(level, me.position()) {
            Some(lift) => self.on_deck(me, lift, ride, world),
            None => self.off_deck(me, ride, navigator.stalled(world.now), level, &world.fixtures),
        };
        match next {
            Self::Standing { has_moved } => navigator.track_ride(1 + usize::from(has_moved), world.now),
            Self::Leaving(..) => navigator.track_ride(3, world.now),
            _ if matches!(self, Self::Standing { .. } | Self::Leaving(..)) => {
                navigator.replan_from_landing(me.position(), world.now);
                *self = Self::No;
                return;
            }
            _ => {}
        }
        *self = next;
    }

    fn on_deck(self, me: &Character, lift: usize, ride: Option<Ride>, world: &World) -> Self {
        let state = world.fixtures.lifts[lift];
        let Some(stop) = state.parked_at() else { return Self::Standing { has_moved: true } };
        let is_bound_away = ride.is_some_and(|ride| (ride.lift, ride.from) == (lift, stop));
        let to_middle = |body: &Character| body.position().distance(state.deck);
        let is_behind_another =
            world.around(me, SHOULDER_TO_SHOULDER).any(|other| to_middle(other) < to_middle(me));
        match self {
            Self::Standing { has_moved: false } => self,
            Self::Standing { has_moved: true } | Self::Leaving(..) => Self::Leaving(lift, stop),
            _ if !is_bound_away => Self::Leaving(lift, stop),
            _ if to_middle(me) <= ABOARD || is_behind_another => Self::Standing { has_moved: false },
            _ => Self::Boarding(state.deck),
        }
    }

    fn off_deck(
        self,
        me: &Character,
        ride: Option<Ride>,
        stalled: f32,
        level: &Level,
        fixtures: &Fixtures,
    ) -> Self {
        let here = me.position();
        if let Self::Leaving(lift, _) = self
            && touches(here, level.lifts()[lift].shaft(), level)
        {
            return self;
        }
        let Some(ride) = ride else { return Self::No };
        let (lift, state) = (&level.lifts()[ride.lift], fixtures.lifts[ride.lift]);
        let landing = lift.landing(ride.from);
        // Those who find the landing taken wait where they are.
        let has_joined_queue = matches!(self, Self::Waiting(_)) || stalled > 2.0 * PILOTING.patience;
        let is_at_landing = within(here, landing, PILOTING.corner_radius);
        if state.parked_at() == Some(ride.from) && !state.is_unloading() {
            let is_on_its_way =
                matches!(self, Self::Boarding(_)) && within(here, landing, RULES.lift_call_range);
            if is_at_landing || is_on_its_way { Self::Boarding(state.deck) } else { Self::No }
        } else if is_at_landing || has_joined_queue && within(here, landing, RULES.lift_call_range) {
            Self::Waiting(ride)
        } else {
            Self::No
        }
    }
}

/// Whether a bot is going through a door, or is about to as soon as it has opened.
pub(super) fn is_using_door(me: &Character, level: &Level, fixtures: &Fixtures) -> bool {
    let mut doors = fixtures.doors.iter().zip(level.doors());
    doors.any(|(state, door)| {
        let gets_through =
            if state.is_open() { me.speed() > RULES.crouch_speed / 2.0 } else { !state.is_shut() };
        gets_through && touches(me.position(), door.bounds(), level)
    })
}

fn touches(feet: Vec3, (min, max): (Vec3, Vec3), level: &Level) -> bool {
    within(feet, feet.clamp(min, max), level.body().radius + CLEAR)
}
