//! The numbers that shape how bots move and fight. Lengths are metres, times seconds and angles radians.

/// Budgets, and getting about: the same for every AI.
pub(crate) struct Piloting {
    /// A bot looks and thinks once in this many ticks, and the bots take turns.
    pub think_ticks: u32,
    /// Sight rays for one thought.
    pub rays: u32,
    /// How many of those may go on looking for enemies.
    pub lookout_rays: u32,
    /// Nodes of each bot's path search in a tick.
    pub search_nodes: u32,

    pub arrive_radius: f32,
    /// A turn is always taken this near to its waypoint.
    pub waypoint_radius: f32,
    /// A turn is taken this early if the way is clear.
    pub corner_radius: f32,
    /// How long the old route is followed while a new one is being found.
    pub coast: f32,
    /// The least time between two plans for one goal.
    pub replan_interval: f32,
    /// The least gain along a route that counts as progress.
    pub stride: f32,
    /// After this long without progress a bot steps to one side, and as long again to the other.
    pub sidestep_after: f32,
    /// After this long without progress it gives the goal up.
    pub give_up_after: f32,
    /// How long it then leaves that goal alone.
    pub shun: f32,
    /// A lift is taken if it saves at least this much walking.
    pub lift_cost: f32,

    /// How far ahead it feels for walls and ledges.
    pub feeler: f32,
    /// The gap that it likes between its body and another.
    pub elbow_room: f32,
    /// How long one bot must be held up before another gives way to it.
    pub patience: f32,
    /// A bot that has no room to give way for this long takes the right of way.
    pub cornered_after: f32,

    /// The fastest that it turns its head, in radians a second.
    pub turn_rate: f32,
    /// The share of the remaining turn that it makes in a tick.
    pub turn_easing: f32,
}

pub(crate) const PILOTING: Piloting = Piloting {
    think_ticks: 6,
    rays: 24,
    lookout_rays: 6,
    search_nodes: 1000,

    arrive_radius: 0.5,
    waypoint_radius: 0.15,
    corner_radius: 1.2,
    coast: 0.25,
    replan_interval: 0.6,
    stride: 0.25,
    sidestep_after: 1.0,
    give_up_after: 12.0,
    shun: 15.0,
    lift_cost: 2.0,

    feeler: 0.6,
    elbow_room: 0.3,
    patience: 0.2,
    cornered_after: 0.6,

    turn_rate: 8.0,
    turn_easing: 0.3,
};

/// Choosing and fighting, for the tree and the state machine.
pub(crate) struct Tactics {
    /// How often a bot reconsiders which point is its own.
    pub review_interval: f32,
    /// The costs of a point are in seconds of running. This is for the whole team being there already.
    pub crowding_cost: f32,
    /// For a point that the team owns and nobody is taking.
    pub safe_cost: f32,
    /// For changing its mind.
    pub change_cost: f32,

    /// An enemy in sight and this near is worth stopping for.
    pub engage_range: f32,
    /// A fight is broken off beyond this.
    pub disengage_range: f32,
    /// The least chance of a hit that is worth a round.
    pub least_accuracy: f32,
    /// An enemy unseen for this long is lost.
    pub lost_after: f32,
    /// With less health than this a bot looks after itself.
    pub low_health: f32,
    /// Between fights, the tree resupplies with no more rounds than this.
    pub low_ammo: u32,
    /// A point or a depot that is in sight and this near has been found.
    pub approach_range: f32,
    /// How far a bot goes for cover.
    pub cover_range: f32,
    /// How far from its point it chases an enemy.
    pub leash: f32,
}

pub(crate) const TACTICS: Tactics = Tactics {
    review_interval: 2.0,
    crowding_cost: 24.0,
    safe_cost: 6.0,
    change_cost: 7.0,

    engage_range: 28.0,
    disengage_range: 33.0,
    least_accuracy: 0.25,
    lost_after: 0.7,
    low_health: 35.0,
    low_ammo: 8,
    approach_range: 14.0,
    cover_range: 4.0,
    leash: 18.0,
};
