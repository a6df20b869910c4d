//! The optional parts of what a draft has just added.

use super::{Arg, Op, PhraseRef, Tape};
use crate::{BotId, FrameNumber, Rgb, Vec3};

/// The rest of a [`Path`](crate::Path).
#[derive(Debug)]
pub struct PathDraft<'a>(pub(super) &'a mut Tape);

impl PathDraft<'_> {
    /// The navmesh polygons that it crosses.
    #[inline]
    pub fn rooms(&mut self, rooms: impl IntoIterator<Item = u32>) -> &mut Self {
        self.0.ops.extend(rooms.into_iter().map(Op::Room));
        self
    }

    /// When it was planned, if not in this frame.
    #[inline]
    pub fn planned_frame(&mut self, frame: impl Into<FrameNumber>) -> &mut Self {
        self.0.op(Op::Planned(frame.into()));
        self
    }
}

/// The rest of a [`Contact`](crate::Contact).
#[derive(Debug)]
pub struct ContactDraft<'a>(pub(super) &'a mut Tape);

impl ContactDraft<'_> {
    /// The bot in the way.
    #[inline]
    pub fn bot(&mut self, bot: impl Into<BotId>) -> &mut Self {
        self.0.op(Op::ContactBot(bot.into()));
        self
    }

    /// The name of the collider that was hit.
    #[inline]
    pub fn object(&mut self, name: &str) -> &mut Self {
        self.0.op(Op::ContactObject).text(name);
        self
    }

    /// The direction away from the obstacle.
    #[inline]
    pub fn normal(&mut self, normal: impl Into<Vec3>) -> &mut Self {
        self.0.op(Op::Normal(normal.into()));
        self
    }

    /// The step's height, slope's angle or ceiling's clearance, and the limit that it broke.
    #[inline]
    pub fn measured(&mut self, measured: f32, limit: f32) -> &mut Self {
        self.0.op(Op::Measured(measured, limit));
        self
    }
}

/// The rest of a [`Decision`](crate::Decision).
#[derive(Debug)]
pub struct DecisionDraft<'a>(pub(super) &'a mut Tape);

impl DecisionDraft<'_> {
    /// The state that was left, or the node that this one replaces.
    #[inline]
    pub fn from(&mut self, node: &str) -> &mut Self {
        self.0.op(Op::From).text(node);
        self
    }

    /// How the node ended: `success`, `failure` or `interrupted`.
    #[inline]
    pub fn result(&mut self, result: &str) -> &mut Self {
        self.0.op(Op::Result).text(result);
        self
    }

    /// What a choice picked.
    #[inline]
    pub fn chosen<'t>(&mut self, option: impl Into<PhraseRef<'t>>) -> &mut Self {
        self.0.op(Op::Chosen).phrase(option.into());
        self
    }

    /// Why, with the values that were tested.
    #[inline]
    pub fn reason<'t>(&mut self, reason: impl Into<PhraseRef<'t>>) -> &mut Self {
        self.0.op(Op::Reason).phrase(reason.into());
        self
    }

    /// Adds an option that lost, and why.
    #[inline]
    pub fn rejected<'t>(
        &mut self,
        option: impl Into<PhraseRef<'t>>,
        reason: impl Into<PhraseRef<'t>>,
    ) -> &mut Self {
        self.0.op(Op::Rejected).phrase(option.into()).phrase(reason.into());
        self
    }
}

/// The rest of an [`Event`](crate::Event).
#[derive(Debug)]
pub struct EventDraft<'a>(pub(super) &'a mut Tape);

impl EventDraft<'_> {
    /// Who did it, or whom it happened to.
    #[inline]
    pub fn bot(&mut self, bot: impl Into<BotId>) -> &mut Self {
        self.0.op(Op::EventBot(bot.into()));
        self
    }

    /// The other party.
    #[inline]
    pub fn other(&mut self, bot: impl Into<BotId>) -> &mut Self {
        self.0.op(Op::EventOther(bot.into()));
        self
    }

    /// What to tell the user.
    #[inline]
    pub fn text<'t>(&mut self, text: impl Into<PhraseRef<'t>>) -> &mut Self {
        self.0.op(Op::EventText).phrase(text.into());
        self
    }

    /// Where it happened, or where a shot starts.
    #[inline]
    pub fn pos(&mut self, pos: impl Into<Vec3>) -> &mut Self {
        self.0.op(Op::EventPos(pos.into()));
        self
    }

    /// Where a shot ends.
    #[inline]
    pub fn to(&mut self, pos: impl Into<Vec3>) -> &mut Self {
        self.0.op(Op::EventTo(pos.into()));
        self
    }

    /// An amount, such as damage.
    #[inline]
    pub fn value<'t>(&mut self, value: impl Into<Arg<'t>>) -> &mut Self {
        self.0.op(Op::EventValue).value(value.into());
        self
    }
}

/// The rest of a [`Shape`](crate::Shape).
#[derive(Debug)]
pub struct ShapeDraft<'a>(pub(super) &'a mut Tape);

impl ShapeDraft<'_> {
    /// A sphere's or point's size.
    #[inline]
    pub fn radius(&mut self, radius: f32) -> &mut Self {
        self.0.op(Op::ShapeRadius(radius));
        self
    }

    /// Its colour.
    #[inline]
    pub fn color(&mut self, color: Rgb) -> &mut Self {
        self.0.op(Op::ShapeColor(color));
        self
    }

    /// Words drawn at its first point.
    #[inline]
    pub fn text<'t>(&mut self, text: impl Into<PhraseRef<'t>>) -> &mut Self {
        self.0.op(Op::ShapeText).phrase(text.into());
        self
    }

    /// The bot that it is about.
    #[inline]
    pub fn bot(&mut self, bot: impl Into<BotId>) -> &mut Self {
        self.0.op(Op::ShapeBot(bot.into()));
        self
    }

    /// A name to switch it on and off by.
    #[inline]
    pub fn layer(&mut self, layer: &str) -> &mut Self {
        self.0.op(Op::ShapeLayer).text(layer);
        self
    }
}
