//! Which bots of a frame are near each other.

use std::cell::OnceCell;

use botscope_trace::{Bot, Frame};
use glam::Vec3;

use crate::{route, spatial::Footprints};

/// It costs nothing until it is asked, which in most frames it is not.
pub(crate) struct Neighbours<'a> {
    pub frame: &'a Frame,
    index: OnceCell<Index<'a>>,
}

struct Index<'a> {
    footprints: Footprints,
    widest_radius: f32,
    /// For each bot, who is in its way.
    ahead: Vec<OnceCell<Option<&'a Bot>>>,
}

impl<'a> Neighbours<'a> {
    pub fn new(frame: &'a Frame) -> Self {
        Self { frame, index: OnceCell::new() }
    }

    fn index(&self) -> &Index<'a> {
        let bots = &self.frame.bots;
        self.index.get_or_init(|| Index {
            footprints: Footprints::new(bots.iter().map(|bot| [bot.pos.into()])),
            widest_radius: bots.iter().map(route::radius).fold(0.0, f32::max),
            ahead: vec![OnceCell::new(); bots.len()],
        })
    }

    pub fn widest_radius(&self) -> f32 {
        self.index().widest_radius
    }

    /// At least those whose feet are within `reach` of a point, in order of id.
    pub fn around(&self, point: Vec3, reach: f32) -> impl Iterator<Item = &'a Bot> + use<'a> {
        let bots = &self.frame.bots;
        self.index().footprints.around(point, reach).into_iter().map(|index| &bots[index])
    }

    /// All in a queue ask who is ahead of those in front, so `find` is called once for each bot.
    pub fn ahead_of(&self, bot: &Bot, find: impl FnOnce() -> Option<&'a Bot>) -> Option<&'a Bot> {
        let index = self.frame.bots.binary_search_by_key(&bot.id, |it| it.id).ok()?;
        *self.index().ahead[index].get_or_init(find)
    }
}
