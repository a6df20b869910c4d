//! When a wait is as long as such waits are in the same trace.

/// Waits of one kind that are remembered, which bounds memory and is plenty for a quartile.
pub const REMEMBERED_WAITS: usize = 512;

/// It takes this many other waits to say what is usual.
pub const LEAST_PEERS: usize = 3;

/// A wait is like another that lasts this share as long. Tasks and turns vary by about so much.
pub const PEER_SHARE: f32 = 1.0 / 3.0;

/// The same for a loop, a wait at a link or a lull between two hits, which vary less.
pub const CLOSE_PEER_SHARE: f32 = 0.6;

/// Waits this many radii apart are at different places, so one fault in the level cannot be behind both.
pub const ELSEWHERE_RADII: f32 = 15.0;

/// A stop that bots make and leave this often is routine, even at one place: a mine, a depot.
pub const ROUTINE_STOPS: usize = 5;

/// In a game of turns, bots spend at least this share of their errands standing. With two players it is half.
pub const TURN_TAKING_SHARE: f64 = 0.3;

/// A wait far outlasts others of its kind from this many times the longest.
pub const FAR_LONGER: f32 = 3.0;

/// A few waits are a poor guide, so this many times the quartile are added, shared among them.
pub const FEW_PEERS_MARGIN: f32 = 15.0;

/// Waits that vary widely, as guard duty does, get room to this power of the upper quartile over the median.
/// It is Tukey's fence on a logarithmic scale, from the upper half alone: interruptions crowd the lower.
pub const SPREAD_POWER: f32 = 3.0;

/// A wait at a link that is cut short by a death or the recording's end counts from this share of
/// `link_seconds`.
pub const CUT_SHORT_SHARE: f32 = 0.6;

/// A lull that a hit ends is part of the fight, up to this many times `fight_seconds`.
pub const LULL: f32 = 2.0;

/// After this many waits of one kind, more are unlikely to change what is usual.
pub const SETTLED_WAITS: usize = 64;

/// How many near misses are kept. More would be noise.
pub const NEAR_MISSES: usize = 3;

/// A long wait is part of the usual tail, and no outlier, if another lasted at least 1 / this as long.
pub const TAIL_STEP: f32 = 2.5;

/// These holds have no end of their own. They last until something happens, however soon that is elsewhere.
pub const OPEN_ENDED_HOLDS: [&str; 2] = ["guard", "idle"];

/// That room is at most this many times the upper quartile.
/// A wider spread comes from waits that were broken off.
pub const MOST_ROOM: f32 = 6.0;

/// It takes this many other holds or crossings to say how long one takes.
/// The margin above makes up for so few.
pub const LEAST_TIMED: usize = 2;
