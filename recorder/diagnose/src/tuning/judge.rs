//! How much of a sign it takes to name a cause. Shares are of an episode's time.

/// What is true for this share of an episode is true of the episode.
pub const MOSTLY: f32 = 0.6;

/// What is true for this share is one side of a tug of war, or the state that a bot keeps coming back to.
pub const HALF: f32 = 0.5;

/// What is true for this share is no accident, and may be the cause if nothing stronger is.
pub const OFTEN: f32 = 0.3;

/// What is true for less than this share is incidental, as when another bot passes by.
pub const HARDLY: f32 = 0.15;

/// A body that rests against an obstacle reports contact only now and then, as it is pushed clear in between.
pub const PRESSED_SHARE: f32 = 0.3;

/// A link that is claimed for this share is in use throughout:
/// the flag drops while the bot backs off or lands.
pub const LINK_SHARE: f32 = 0.3;

/// Once is an accident and twice a retry. This many times is a habit.
pub const AGAIN_AND_AGAIN: u32 = 3;

/// An episode begins after the first failure, so this many more within it make a habit too.
pub const TWICE_MORE: u32 = 2;

/// Bots that touch others for this share are struggling with them.
pub const STRUGGLING_SHARE: f32 = 0.25;

/// With avoidance on, a bot may pace about behind another and never touch it,
/// if it is blocked for this share.
pub const PACING_SHARE: f32 = 0.75;

/// A bot has one goal if it keeps it for this share. Many games drop it for a moment now and then.
pub const ONE_GOAL_SHARE: f32 = 0.8;

/// A tree that looks around every few seconds returns to its behaviours too, but less often than this.
pub const DITHERING_PER_SECOND: f32 = 0.3;

/// A bot circles a point if it goes round it this often, which allows for an episode of one lap.
pub const CIRCLING_TURNS: f32 = 0.9;

/// And if going round is this share of its travel. One that shuttles winds round its waypoints a little too.
pub const CIRCLING_SHARE: f32 = 0.4;

/// A square body that is against a point has its middle up to this many radii from it.
pub const TOUCHING_AIM_RADII: f32 = 1.5;

/// A retry needs room to back off: this many radii.
pub const RETRY_RADII: f32 = 3.0;

/// A bot rocks at most this many radii about the point where its steering terms balance.
pub const ROCKING_RADII: f32 = 6.0;

/// For half of each swing the pull has the upper hand,
/// so the terms of a rocking bot cancel for only this share.
pub const ROCKING_SHARE: f32 = 0.4;

/// A bot that turns back this often a second is jittering from tick to tick, and not walking to and fro.
pub const JITTER_PER_SECOND: f32 = 3.0;

/// A bot creeps if this share of its travel is in one direction. Shaking on the spot gets nowhere.
pub const STEADY_SHARE: f32 = 0.6;

/// And if it steadily gains this many radii, which rounding and depenetration cannot add up to.
pub const CREEPING_RADII: f32 = 0.3;

/// Samples in each of the windows in which a mixed episode is judged again: some five seconds.
pub const WINDOW_SAMPLES: usize = 50;

/// A bot that dithers makes one pass for each change of goal, or up to this many if it is jostled.
pub const PASSES_PER_CHANGE: f32 = 4.0;

/// A bot that overshoots comes within this share of the distance at which it turns back.
/// One in orbit keeps off.
pub const PASSING_SHARE: f32 = 0.25;

/// A move of less than this many radii in a tick is rounding, and steps over nothing.
pub const LEAST_TICK_RADII: f32 = 0.05;
