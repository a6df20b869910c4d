//! The other bots in its way.

use super::spell::Spell;
use crate::watch::{Episode, Sample};

pub(crate) struct Crowd<'a> {
    /// A bot is in its way, or it is held back by one that the trace does not name.
    pub blocked: Spell<'a>,
    /// Behind the bot that was in its way for longest.
    pub behind_blocker: Spell<'a>,
    /// Behind others, once the bot at the head of that queue is out of it for good.
    pub after_head: Spell<'a>,
    pub bumped_share: f32,
}

impl<'a> Crowd<'a> {
    pub fn of(episode: &'a Episode) -> Self {
        let ahead = |sample: &Sample| Some(sample.chain.as_ref()?.links[0]);
        let blocker = episode.usual(ahead).first().copied();
        let behind_blocker = Spell::of(episode, |sample| blocker.is_some() && ahead(sample) == blocker);
        let head = behind_blocker.settled.and_then(|sample| sample.chain.as_ref()?.links.last());
        let has_head = |it: &&Sample| {
            it.chain.as_ref().zip(head).is_some_and(|(chain, head)| chain.links.contains(head))
        };
        let head_left = episode.stuck().rfind(has_head).map(|sample| sample.when.frame);
        Self {
            blocked: Spell::of(episode, |it| it.chain.is_some() || (it.since.bumped && it.is_held_back())),
            behind_blocker,
            after_head: Spell::of(episode, |it| {
                it.chain.is_some() && head_left.is_some_and(|left| it.when.frame > left)
            }),
            bumped_share: episode.share(|sample| sample.since.bumped),
        }
    }
}
