//! What is counted as one attempt, one struggle or one lap.

/// Contacts with less than this between them are one struggle with an obstacle.
pub const LAPSE_SECONDS: f64 = 1.0;

/// How many contacts are held against the geometry, each of which takes a pass over all of it.
pub const GLANCES: usize = 5;

/// The sample that evidence quotes is this many into the trouble, when those around have come to a halt too.
pub const SETTLED_SAMPLES: usize = 20;

/// By how many radii a body may overlap a wall along its leg, or stray from that leg, and still be fine.
pub const LEEWAY_RADII: f32 = 0.35;

/// A wall within this many radii of a bot's centre is the one that it touches. Bodies may be square.
pub const TOUCHING_RADII: f32 = 2.0;

/// With no contact to go by, a wall must be this near to be taken for one: the corner of a square body.
pub const AGAINST_RADII: f32 = 1.45;

/// A path that crosses a wall within this many radii of a contact crosses it here,
/// on any floor of the storey.
pub const NEAR_CONTACT_RADII: f32 = 4.0;

/// Up to this many radii away it must be level with the contact, or it may be on stairs.
pub const FAR_CONTACT_RADII: f32 = 15.0;

/// A bot steps over this share of its height, unless the trace gives its `step_height`.
pub const STEP_SHARE: f32 = 0.25;

/// A wall is looked for this far above the highest step, so that the step itself is none.
pub const ABOVE_STEP_METRES: f32 = 0.05;

/// And at these shares of the bot's height: its waist, and just below the top of its head.
pub const BODY_SHARES: [f32; 2] = [0.5, 0.95];

/// A triangle is a wall if the upward part of its normal is less than this: steeper than 60°.
pub const WALL_COSINE: f32 = 0.5;

/// At a corner, a contact's normal lies between those of two walls, up to this cosine along either.
pub const CORNER_COSINE: f32 = 0.8;

/// A navmesh ends a radius short of the walls, so a bot is off it only from this many radii out.
pub const OFF_MESH_RADII: f32 = 1.5;

/// A game may learn where a bot stands only when it first plans, this long after placing it.
pub const PLACING_SECONDS: f64 = 0.5;

/// A plan that comes this soon after a contact is a reaction to it.
pub const BACK_OFF_SECONDS: f64 = 2.0;

/// A bot backs off when it heads against its leg by more than this cosine: 120°.
pub const BACKING_COSINE: f32 = -0.5;

/// A contact may outlast the plan that it led to. One this soon after is the same attempt.
pub const SAME_ATTEMPT_SECONDS: f64 = 0.6;

/// An approach begins within the first share of a loop's depth and ends beyond the second, so that
/// wobbling about one line does not count twice.
pub const APPROACH_DEPTHS: [f32; 2] = [0.3, 0.6];

/// A contact within this many radii of where a bot turns back is what turned it.
pub const TURNED_BY_RADII: f32 = 6.0;

/// A steering term opposes the pull if it takes away this share of it.
pub const OPPOSING_SHARE: f32 = 0.1;

/// Terms cancel if less than this share of the pull is left. It may shake the bot, but not take it forward.
pub const LEFT_OVER_SHARE: f32 = 0.4;

/// A bot that drops by this share of its height has fallen back, and not merely hopped or bobbed.
pub const DROP_HEIGHTS: f32 = 1.0;

/// A shot that ends before this share of the way to its target was stopped by something in between.
pub const SHORT_SHOT_SHARE: f32 = 0.8;

/// A bot's patch holds this share of its samples. The rest may be the way there and the way out.
pub const PATCH_SHARE: f32 = 0.8;

/// A slow speed is measured over this many samples, since rounded positions hide it from one to the next.
pub const STEADY_SAMPLES: usize = 10;

/// A bot that is seen to turn round on this share of all ticks has had none of them skipped.
pub const EVERY_TICK_SHARE: f32 = 0.95;

/// The navmesh covers a point that is within this many radii of it, seen from above.
pub const COVERED_RADII: f32 = 0.05;
