//! The props that had a part in it.

use botscope_trace::{Prop, Text};
use glam::Vec3;

use super::spell::Spell;
use crate::watch::{Episode, Sample};

pub(crate) struct Props<'a> {
    /// The one that it touched or stood before for longest.
    pub in_the_way: Option<Part<'a>>,
    /// The lift or door that it used or waited for.
    pub link: Option<Part<'a>>,
}

/// One prop's part in an episode.
pub(crate) struct Part<'a> {
    pub spell: Spell<'a>,
    /// As it was when the trouble had set in.
    pub prop: &'a Prop,
    /// Its states in that time, the longest first.
    pub states: Vec<Text>,
    /// How far it ever was from where it first stood, in metres.
    pub travel: f32,
}

impl<'a> Props<'a> {
    pub fn of(episode: &'a Episode) -> Self {
        Self {
            in_the_way: Part::of(episode, |it| {
                it.touch().and_then(|touch| touch.prop.as_ref()).or(it.prop_ahead.as_deref())
            }),
            link: Part::of(episode, |sample| sample.link_prop.as_deref()),
        }
    }
}

impl<'a> Part<'a> {
    fn of(episode: &'a Episode, find: fn(&Sample) -> Option<&Prop>) -> Option<Self> {
        let id = *episode.usual(|sample| Some(find(sample)?.id)).first()?;
        let sightings = || episode.stuck().filter_map(find).filter(move |prop| prop.id == id);
        let spell = Spell::of(episode, |sample| find(sample).is_some_and(|prop| prop.id == id));
        // A door on a hinge turns about its position, so it is its middle that moves.
        let middle = |prop: &Prop| Vec3::from(prop.to_world([0.0; 3]));
        let first = middle(sightings().next()?);
        Some(Self {
            spell,
            prop: find(spell.settled?)?,
            states: episode.usual(|sample| find(sample).filter(|prop| prop.id == id)?.state.get().cloned()),
            travel: sightings().map(|prop| middle(prop).distance(first)).fold(0.0, f32::max),
        })
    }
}
