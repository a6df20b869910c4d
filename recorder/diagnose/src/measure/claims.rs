//! What the game said that the bot was busy with, and what came of it.

use botscope_trace::Text;

use super::spell::Spell;
use crate::watch::{Episode, FoeState, Sample, Wait, is_shot_short};

pub(crate) struct Claims<'a> {
    /// Known to have no goal and no hold.
    pub idle: Spell<'a>,
    pub on_link: Spell<'a>,
    /// The link that it claimed for longest.
    pub link: Option<Text>,
    /// How often it took one up.
    pub link_uses: u32,
    /// In a death loop, a jump in position was from a link, and no rescue from a fall.
    pub is_put_back_by_link: bool,
    /// With a target, and no errand of its own.
    pub fight: Spell<'a>,
    /// Of that, with a target that is dead or has left.
    pub with_no_foe: Spell<'a>,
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
            link_uses: episode.count(|sample| sample.since.link_uses),
            is_put_back_by_link: episode.samples.iter().any(is_sent_by_link),
            fight: Spell::of(episode, is_fighting),
            with_no_foe: Spell::of(episode, |sample| is_fighting(sample) && has_no_foe(sample)),
            shows_damage: episode.stuck().any(|sample| sample.foe.is_some_and(|foe| foe.shows_damage)),
            shots: episode.count(|sample| sample.since.shots),
            hits: episode.count(|sample| sample.since.hits),
            short_shots: episode.stuck().filter(|sample| is_shot_short(sample)).collect(),
        }
    }
}
