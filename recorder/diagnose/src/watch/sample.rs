use std::{f32::consts::FRAC_1_SQRT_2, sync::Arc};

use botscope_trace::{Bot, Contact, Path};
use glam::{Vec3, Vec3Swizzles, Vec4};

use crate::{
    blockers::Chain,
    incident::When,
    reasons::Noted,
    route::{self, Leg, Route},
};

/// A bot as it is looked at about ten times a second, with what happened since the look before.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub when: When,
    pub bot: Bot,
    /// Seconds of play since the sample before.
    pub dt: f32,
    /// Its movement since the sample before.
    pub step: Vec3,
    pub since: Since,
    /// Looked for only while it makes no progress.
    pub chain: Option<Chain>,
    /// It had a good reason to get nowhere.
    pub excused: bool,
    /// The decisions that gave it its goal.
    pub sent_by: Arc<[Arc<Noted>]>,
}

/// What is counted in every frame, since a bot can change its mind faster than it is sampled.
#[derive(Clone, Debug, Default)]
pub(crate) struct Since {
    pub plans: u32,
    /// Changes back to a goal that it had just before.
    pub goal_returns: u32,
    /// Changes back to a behaviour that it had just before.
    pub behaviour_returns: u32,
    pub arrived: bool,
    pub teleported: bool,
    /// The first obstacle that opposed it.
    pub touch: Option<Touch>,
    /// It was held back by a bot, whether or not the trace says which.
    pub bumped: bool,
}

/// What a bot is known to lack before it can set out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wait {
    ForErrand,
    ForPath,
}

/// A contact with something other than a bot, in the frame where it happened.
#[derive(Clone, Debug)]
pub(crate) struct Touch {
    pub when: When,
    pub pos: Vec3,
    pub contact: Contact,
    /// Its normal is known, and opposes the bot within 60°.
    pub is_head_on: bool,
    /// The leg that it was on, and the path that that is part of.
    pub plan: Option<(Leg, Arc<Path>)>,
}

impl Touch {
    /// The contact that most opposes the way that the bot wants to go. Brushing a wall is none.
    pub fn of(bot: &Bot, when: When) -> Option<Self> {
        let mut obstacles = bot.contacts.get()?.iter().filter(|contact| &*contact.kind != "bot").peekable();
        obstacles.peek()?;
        let heading = route::heading(bot)?;
        let head_on =
            |contact: &Contact| Some(-heading.dot(Vec3::from(contact.normal?).xz().try_normalize()?));
        let rank = |contact: &Contact| head_on(contact).unwrap_or(1.0);
        let contact = obstacles.max_by(|a, b| rank(a).total_cmp(&rank(b))).filter(|it| rank(it) > 0.15)?;
        Some(Self {
            when,
            pos: bot.pos.into(),
            contact: contact.clone(),
            is_head_on: head_on(contact).is_some_and(|it| it > 0.5),
            plan: Route::of(bot).map(|route| (route.leg(), route.path.clone())),
        })
    }
}

impl Sample {
    pub fn pos(&self) -> Vec3 {
        self.bot.pos.into()
    }

    pub fn speed(&self) -> f32 {
        self.step.length() / self.dt.max(1e-3)
    }

    /// It wants to move, and achieves little of it.
    pub fn is_held_back(&self) -> bool {
        route::wanted_speed(&self.bot).is_some_and(|wanted| self.speed() < 0.35 * wanted)
    }

    /// It drops faster than stairs or a lift would take it.
    pub fn is_falling(&self) -> bool {
        self.step.y < -2.0 * self.dt
            && -self.step.y > 0.7 * self.step.xz().length()
            && self.bot.state.link.get().is_none()
    }

    pub fn is_stopped_head_on(&self) -> bool {
        self.since.touch.as_ref().is_some_and(|touch| touch.is_head_on)
    }

    /// What it waits for, if nothing else is wrong with it.
    pub fn wait(&self) -> Option<Wait> {
        let (bot, state) = (&self.bot, &self.bot.state);
        if self.is_falling() || self.since.touch.is_some() || state.on_navmesh.value() == Some(false) {
            return None;
        }
        let has_no_wish = !bot.want.is_unknown() && route::wanted_speed(bot).is_none();
        if state.goal.is_empty() && state.hold.is_empty() && state.link.get().is_none() && has_no_wish {
            Some(Wait::ForErrand)
        } else {
            (self.path_status() == Some("pending")).then_some(Wait::ForPath)
        }
    }

    pub fn path_status(&self) -> Option<&str> {
        self.bot.state.path.get().map(|path| &*path.status)
    }
}

/// How far apart the farthest two of these samples are, measured along both axes and both diagonals.
pub(crate) fn extent<'a>(samples: impl IntoIterator<Item = &'a Sample>) -> f32 {
    let (mut low, mut high) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
    let (mut bottom, mut top) = (f32::INFINITY, f32::NEG_INFINITY);
    for Vec3 { x, y, z } in samples.into_iter().map(Sample::pos) {
        let along = Vec4::new(x, z, (x + z) * FRAC_1_SQRT_2, (x - z) * FRAC_1_SQRT_2);
        (low, high, bottom, top) = (low.min(along), high.max(along), bottom.min(y), top.max(y));
    }
    (high - low).max_element().max(0.0).hypot((top - bottom).max(0.0))
}
