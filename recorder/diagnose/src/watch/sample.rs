use std::sync::Arc;

use botscope_trace::{Bot, Contact, Path};
use glam::{Vec3, Vec3Swizzles};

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

/// A contact with something other than a bot, in the frame where it happened.
#[derive(Clone, Debug)]
pub(crate) struct Touch {
    pub when: When,
    pub pos: Vec3,
    pub contact: Contact,
    /// How squarely it opposes the bot, from 0 to 1, if the normal is known.
    pub head_on: Option<f32>,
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
            head_on: head_on(contact),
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

    pub fn path_status(&self) -> Option<&str> {
        self.bot.state.path.get().map(|path| &*path.status)
    }
}

/// The length of the diagonal of the box that holds these samples.
pub(crate) fn extent<'a>(samples: impl IntoIterator<Item = &'a Sample>) -> f32 {
    let grow = |(low, high): (Vec3, Vec3), sample: &Sample| (low.min(sample.pos()), high.max(sample.pos()));
    let (low, high) = samples.into_iter().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), grow);
    (high - low).max(Vec3::ZERO).length()
}
