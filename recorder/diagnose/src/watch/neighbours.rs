//! Which bots of a frame are near each other, and which of them are getting somewhere.

use std::cell::OnceCell;

use botscope_trace::{Bot, Frame};
use glam::Vec3;

use crate::{route, spatial::Footprints};

/// Each index is made when it is first asked.
pub(crate) struct Neighbours<'a> {
    pub frame: &'a Frame,
    pub widest_radius: f32,
    /// These two are in the order of the frame's bots.
    is_getting_somewhere: Vec<bool>,
    ahead: Vec<OnceCell<Option<&'a Bot>>>,
    all: OnceCell<Footprints>,
    movers: OnceCell<Footprints>,
}

impl<'a> Neighbours<'a> {
    pub fn new(frame: &'a Frame, is_getting_somewhere: Vec<bool>) -> Self {
        Self {
            frame,
            widest_radius: frame.bots.iter().map(route::radius).fold(0.0, f32::max),
            is_getting_somewhere,
            ahead: vec![OnceCell::new(); frame.bots.len()],
            all: OnceCell::new(),
            movers: OnceCell::new(),
        }
    }

    /// `bot` is one of the frame's own.
    fn index_of(&self, bot: &Bot) -> usize {
        self.frame.bots.element_offset(bot).expect("the bot is in the frame")
    }

    pub fn is_getting_somewhere(&self, bot: &Bot) -> bool {
        self.is_getting_somewhere[self.index_of(bot)]
    }

    /// Those whose feet are within `reach` of a point from above, with that distance, the nearest first.
    pub fn outwards_from(&self, point: Vec3, reach: f32) -> impl Iterator<Item = (&'a Bot, f32)> {
        let bots = &self.frame.bots;
        let all = self.all.get_or_init(|| Footprints::new(bots.iter().map(|bot| [bot.pos.into()])));
        all.outwards_from(point)
            .take_while(move |it| it.1 <= reach)
            .map(|(index, metres)| (&bots[index], metres))
    }

    /// At least those within `reach` that are getting somewhere. In a jam they are few.
    pub fn movers_around(&self, point: Vec3, reach: f32) -> impl Iterator<Item = &'a Bot> {
        let bots = &self.frame.bots;
        let places =
            || bots.iter().zip(&self.is_getting_somewhere).map(|(bot, is)| is.then(|| bot.pos.into()));
        self.movers
            .get_or_init(|| Footprints::new(places()))
            .around(point, reach)
            .into_iter()
            .map(|index| &bots[index])
    }

    /// All in a queue ask who is ahead of those in front, so `find` is called once for each bot.
    pub fn ahead_of(&self, bot: &Bot, find: impl FnOnce() -> Option<&'a Bot>) -> Option<&'a Bot> {
        *self.ahead[self.index_of(bot)].get_or_init(find)
    }
}
