//! The numbers that trade a path's length against the time to find it and the time to load a level.

pub(super) struct Tuning {
    /// Overrates the landmarks' bound a little, so that a search follows one of many nearly equal ways
    /// instead of trying them all.
    pub haste: f32,
    /// Another way to a doorway must save this many metres to be worth following.
    pub search_saving: f32,
    /// The same when signs are put up. The straighter their ways, the fewer passes each query needs.
    pub sign_saving: f32,
    /// With fewer doorways than this, an island is searched quickly enough with no landmarks, and a level
    /// with no hubs.
    pub few_doorways: usize,
    /// A walk of fewer metres is searched for. That is quick, and a hub's detour would be much of its length.
    pub short_walk: f32,
    /// A doorway up to this many metres wide has a single hub.
    pub narrow: f32,
    /// Metres between the hubs of a wider doorway.
    pub hub_spacing: f32,
    /// A very wide one spreads them out to leave no more gaps than this.
    pub most_gaps: u32,
    /// A hub within this many metres of an earlier one is left out.
    pub hubs_apart: f32,
    /// What going by a hub may add to a walk.
    pub detour: Detour,
    /// The same on a level that is quick to sign, and so can afford more signs.
    pub small_detour: Detour,
    /// A level is quick to sign if the rooms in its hubs' districts add up to no more than this.
    pub little_work: usize,
    /// A level gets no hubs if they add up to more than this. Time and memory grow with that sum.
    pub most_work: usize,
    /// Each pass shortens a corridor's line, and few need more than five. This bounds the time for the rest.
    pub most_passes: usize,
}

pub(super) const TUNING: Tuning = Tuning {
    haste: 1.025,
    search_saving: 0.3,
    sign_saving: 0.05,
    few_doorways: 100,
    short_walk: 12.0,
    narrow: 2.0,
    hub_spacing: 6.0,
    most_gaps: 8,
    hubs_apart: 0.75,
    detour: Detour { early_share: 0.15, early_metres: 1.0, share: 0.02 },
    small_detour: Detour { early_share: 0.1, early_metres: 0.4, share: 0.005 },
    little_work: 50_000,
    most_work: 3_000_000,
    most_passes: 24,
};

/// An allowance that grows quickly over a walk's first metres, and slowly all along it.
#[derive(Clone, Copy)]
pub(super) struct Detour {
    early_share: f32,
    /// The most that `early_share` comes to.
    early_metres: f32,
    share: f32,
}

impl Detour {
    /// The most that a walk of some metres may become.
    #[inline]
    pub fn added_to(&self, walk: f32) -> f32 {
        walk + (walk * self.early_share).min(self.early_metres) + walk * self.share
    }
}
