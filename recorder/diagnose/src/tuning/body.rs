//! What the plain words for a body's motion mean: still, held back, falling, head on.

/// A bot that is recorded as a point still needs some tolerance.
pub const LEAST_RADIUS_METRES: f32 = 0.05;

/// Steering seldom settles on exactly zero, so a wish below this is none.
pub const NO_WISH_METRES_PER_SECOND: f32 = 0.1;

/// The same as a share of the bot's top speed, for units so slow that the above is a brisk pace.
pub const NO_WISH_SHARE: f32 = 0.2;

/// A goal is often a point on another body, or a marker that floats, up to this share of the bot's height.
pub const GOAL_HEIGHT_SHARE: f32 = 0.6;

/// Goals this many radii apart are one: a body that stands on the first covers the second.
pub const SAME_GOAL_RADII: f32 = 2.0;

/// Goals further apart than this many radii are different places, even if one follows a body about.
pub const OTHER_GOAL_RADII: f32 = 5.0;

/// A bot within this many radii of the end of its path has got as far as a crowd there allows.
pub const PATH_END_RADII: f32 = 5.0;

/// Below this share of its pace a bot stands still. The rest is rounding and depenetration.
pub const STILL_SHARE: f32 = 0.05;

/// Below this share of the speed that it asks for, something holds a bot back. Turning costs less.
pub const HELD_BACK_SHARE: f32 = 0.35;

/// Below this speed a bot crawls, whatever it asks for. A sprint that is scaled by a tick's length is less.
pub const CRAWL_METRES_PER_SECOND: f32 = 0.25;

/// Unless that is more than this many of its radii a second, which is a walk for something small.
pub const CRAWL_RADII_PER_SECOND: f32 = 0.7;

/// Or its radius is more than this: a ship or a siege engine may be as slow as it likes.
pub const CRAWLER_RADIUS_METRES: f32 = 1.0;

/// Or it will be at its goal within this time, as when it eases in to a stop.
pub const CRAWL_SECONDS_TO_GO: f32 = 30.0;

/// Stairs and lifts take a body down more slowly than this.
pub const FALL_METRES_PER_SECOND: f32 = 2.0;

/// A fall drops at least this far for each metre along. A run down a ramp drops less.
pub const FALL_STEEPNESS: f32 = 0.7;

/// The first moments of a fall are this slow, and are told from a walk downhill only by what follows.
pub const SINKING_METRES_PER_SECOND: f32 = 0.5;

/// A contact opposes a bot from this cosine between its heading and the wall's inward normal: 81°.
pub const OPPOSING_COSINE: f32 = 0.15;

/// The same for a contact that is head on: 60°.
pub const HEAD_ON_COSINE: f32 = 0.5;

/// Two directions within this cosine are the same way: 45°.
pub const SAME_WAY_COSINE: f32 = 0.7;

/// A bot keeps moving if it makes this share of the speed that it asks for.
pub const MOVING_SHARE: f32 = 0.4;

/// And this many radii a second, for a bot whose wish is not recorded.
pub const MOVING_RADII_PER_SECOND: f32 = 0.75;

/// Motion within this many radii, which is its own width, is shaking on the spot.
pub const SPOT_RADII: f32 = 2.0;
