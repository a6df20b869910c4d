//! The numbers of the game, the same for every player.

/// Lengths are metres, times seconds and angles radians.
pub struct Rules {
    pub run_speed: f32,
    pub walk_speed: f32,
    pub crouch_speed: f32,
    /// High enough that a runner stops within its own radius, and so short of a ledge.
    pub acceleration: f32,
    /// A body that has fallen for this long is dead.
    pub fatal_fall: f32,

    pub health: f32,
    /// Health returns after this long without a hit.
    pub healing_delay: f32,
    /// Health a second.
    pub healing_rate: f32,
    pub respawn_delay: f32,

    pub ammo: u32,
    pub damage: f32,
    pub shot_interval: f32,
    pub shot_range: f32,
    /// How far a shot strays to each side at best.
    pub spread: f32,
    /// What a full run adds to the spread.
    pub spread_running: f32,
    /// What firing with no time spent aiming adds to the spread.
    pub spread_hurried: f32,
    /// Aiming for this long steadies the weapon fully.
    pub aim_time: f32,
    /// Turning faster than this, in radians a second, spoils the aim.
    pub steady_turn_rate: f32,
    pub resupply_radius: f32,
    /// Ticks for each round taken on.
    pub resupply_ticks: u32,

    pub sight_range: f32,
    /// The whole horizontal angle.
    pub field_of_view: f32,
    /// How far a shot is heard.
    pub hearing_range: f32,
    /// Another body this near is noticed whichever way a bot faces.
    pub touch_range: f32,
    /// How long an enemy that is out of sight is remembered.
    pub memory: f32,

    pub point_radius: f32,
    /// For one bot alone.
    pub capture_time: f32,
    /// What each further bot adds to the rate of capture, up to double.
    pub capture_help: f32,
    /// Each point scores 1 a second for its owner.
    pub score_limit: u32,
    pub time_limit: f32,

    /// A door opens for anybody this near.
    pub door_range: f32,
    /// How long it takes to open or shut.
    pub door_time: f32,
    /// A lift comes for anybody this near to a landing.
    pub lift_call_range: f32,
    /// How long it waits before it sets off, so that more can get on.
    pub lift_pause: f32,
    /// The longest that it waits for its riders to get off.
    pub lift_unloading: f32,
    pub lift_speed: f32,
}

pub const RULES: Rules = Rules {
    run_speed: 5.0,
    walk_speed: 2.2,
    crouch_speed: 1.8,
    acceleration: 40.0,
    fatal_fall: 10.0,

    health: 100.0,
    healing_delay: 4.0,
    healing_rate: 15.0,
    respawn_delay: 6.0,

    ammo: 60,
    damage: 15.0,
    shot_interval: 0.2,
    shot_range: 70.0,
    spread: 0.025,
    spread_running: 0.06,
    spread_hurried: 0.05,
    aim_time: 0.7,
    steady_turn_rate: 2.5,
    resupply_radius: 2.0,
    resupply_ticks: 2,

    sight_range: 40.0,
    field_of_view: 2.1,
    hearing_range: 25.0,
    touch_range: 2.2,
    memory: 6.0,

    point_radius: 3.5,
    capture_time: 5.0,
    capture_help: 0.25,
    score_limit: 300,
    time_limit: 300.0,

    door_range: 3.0,
    door_time: 0.5,
    lift_call_range: 3.0,
    lift_pause: 1.25,
    lift_unloading: 3.0,
    lift_speed: 2.5,
};
