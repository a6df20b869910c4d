//! What the game said that the bot was busy with, and what came of it.

use botscope_trace::{BotId, Text};
use glam::{Vec3, Vec3Swizzles};

use super::spell::{Spell, median};
use crate::{
    tuning::measure::TURNED_BY_RADII,
    watch::{Episode, FoeState, Sample, Wait, is_shot_short},
};

pub(crate) struct Claims<'a> {
    /// Known to have no goal and no hold.
    pub idle: Spell<'a>,
    pub on_link: Spell<'a>,
    /// The link that it claimed for longest.
    pub link: Option<Text>,
    /// The lowest point of it, beneath the middle of the bot's time on it.
    pub link_foot: Option<Vec3>,
    /// How often it took one up.
    pub link_uses: u32,
    /// In a death loop, a jump in position was from a link, and no rescue from a fall.
    pub is_put_back_by_link: bool,
    /// With a target, and no errand of its own.
    pub fight: Spell<'a>,
    /// Of that, with a target that is dead or has left.
    pub with_no_foe: Spell<'a>,
    /// The one that it had for longest first.
    pub targets: Vec<BotId>,
    /// Whether the trace would have shown a hit.
    pub shows_damage: bool,
    pub shots: u32,
    pub hits: u32,
    /// Each sample with a shot that ended before its target.
    pub short_shots: Vec<&'a Sample>,
}

impl<'a> Claims<'a> {
    pub fn of(episode: &'a Episode) -> Self {
        let is_fighting = |sample: &Sample| sample.wait == Some(Wait::Fight);
        let has_no_foe = |sample: &Sample| sample.foe.is_some_and(|foe| foe.state != FoeState::Alive);
        let is_sent_by_link =
            |it: &Sample| it.put_back_to.is_some() && it.bot.state.link.get().is_some() && !it.is_dropping();
        Self {
            idle: Spell::of(episode, |sample| sample.wait == Some(Wait::Errand)),
            on_link: Spell::of(episode, |sample| sample.bot.state.link.get().is_some()),
            link: episode.usual(|sample| sample.bot.state.link.get().cloned()).first().cloned(),
            link_foot: link_foot(episode),
            link_uses: episode.count(|sample| sample.since.link_uses),
            is_put_back_by_link: episode.without_lead().any(is_sent_by_link),
            fight: Spell::of(episode, is_fighting),
            with_no_foe: Spell::of(episode, |sample| is_fighting(sample) && has_no_foe(sample)),
            targets: episode.usual(|sample| sample.foe.filter(|_| is_fighting(sample)).map(|foe| foe.id)),
            shows_damage: episode.stuck().any(|sample| sample.foe.is_some_and(|foe| foe.shows_damage)),
            shots: episode.count(|sample| sample.since.shots),
            hits: episode.count(|sample| sample.since.hits),
            short_shots: episode.stuck().filter(|sample| is_shot_short(sample)).collect(),
        }
    }
}

fn link_foot(episode: &Episode) -> Option<Vec3> {
    let on_link =
        || episode.with_lead().filter(|sample| sample.bot.state.link.get().is_some()).map(Sample::pos);
    let middle = Vec3::from([0, 1, 2].map(|axis| median(on_link().map(|pos| pos[axis]).collect())));
    let is_beneath = |pos: &Vec3| pos.xz().distance(middle.xz()) <= TURNED_BY_RADII * episode.last.radius();
    on_link().filter(is_beneath).min_by(|a, b| a.y.total_cmp(&b.y))
}
