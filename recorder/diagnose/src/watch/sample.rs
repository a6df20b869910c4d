use std::sync::Arc;

use botscope_trace::{
    Bot, BotId, Prop, Text,
    memory::{Scale, Weigh},
    weigh_fields,
};
use glam::{Vec3, Vec3Swizzles};

use super::{blockers::Chain, touch::Touch};
use crate::{
    incident::When,
    reasons::Noted,
    route::{self, Route},
    tuning::{body::*, norms::OPEN_ENDED_HOLDS},
};

/// A bot as it is looked at about ten times a second, with what happened since the look before.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub when: When,
    /// Seconds of play so far, without pauses and gaps.
    pub played: f64,
    /// Seconds of play since the sample before.
    pub dt: f32,
    /// Without its contacts, forces and decisions. Only the samples of a hold have its blackboard and percepts.
    pub bot: Bot,
    /// Kept if there are several, which may oppose each other.
    pub forces: Option<Arc<[(Text, botscope_trace::Vec3)]>>,
    /// Where it is on whatever carries it. On firm ground, that is its position.
    pub spot: Vec3,
    /// Its own movement since the sample before: none for being carried.
    pub step: Vec3,
    pub is_carried: bool,
    /// The name of the moving prop that it stands on.
    pub deck: Option<Text>,
    /// Its top speed, as the trace gives or shows it.
    pub pace: f32,
    /// How near it must come to its goal.
    pub range: f32,
    pub since: Since,
    /// Looked for only while it makes no progress.
    pub chain: Option<Chain>,
    /// The prop in its way, and the one that is its link. Looked for only while it makes no progress.
    pub prop_ahead: Option<Arc<Prop>>,
    pub link_prop: Option<Arc<Prop>>,
    pub foe: Option<Foe>,
    pub wait: Option<Wait>,
    /// It stands short of its goal by its own choice, and near enough for that to be its range.
    pub is_near_enough: bool,
    /// It had a good reason to get nowhere: a hold, or a queue that moves.
    pub excused: bool,
    /// For how many seconds it may get nowhere like this.
    pub patience: f32,
    /// Where a jump in position took it next. Only the samples of a death loop have this.
    pub put_back_to: Option<Vec3>,
    /// The decisions that gave it its goal.
    pub sent_by: Arc<[Arc<Noted>]>,
}

weigh_fields! { Sample { bot, forces, deck, since, chain, prop_ahead, link_prop, wait, sent_by } }

/// What is counted in every frame, since a bot can change its mind faster than it is sampled.
#[derive(Clone, Debug, Default)]
pub(crate) struct Since {
    pub plans: u32,
    /// Changes back to a goal that it had just before.
    pub goal_returns: u32,
    /// Changes back to a behaviour that it had just before.
    pub behaviour_returns: u32,
    /// The goal that it has just been given, if it had not had it before.
    pub new_goal: Option<Vec3>,
    /// The goal that it has reached, or stands at.
    pub arrived: Option<Vec3>,
    /// Its position has jumped.
    pub has_jumped: bool,
    /// Metres from frame to frame. For a bot that jitters, this is far more than its step.
    pub travelled: f32,
    /// The most metres in one tick.
    pub longest_tick: f32,
    /// How often it turned right round from one frame to the next.
    pub reversals: u32,
    /// How often it took up a link.
    pub link_uses: u32,
    /// The first obstacle that opposed it.
    pub touch: Option<Arc<Touch>>,
    /// It was held back by a bot, whether or not the trace says which.
    pub bumped: bool,
    pub shots: u32,
    /// Where its last shot ended, if the trace says.
    pub shot_to: Option<Vec3>,
    /// Hits that it dealt to anyone, or took from its target.
    pub hits: u32,
    /// Events of the game's own kinds that it had a part in, such as a pickup or a trade.
    pub deeds: u32,
}

weigh_fields! { Since { touch } }

/// What a bot claims, or seems, to be waiting for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wait {
    Hold(Text),
    Link(Text),
    /// It has a target, and no errand of its own.
    Fight,
    /// Its path is pending.
    Path,
    /// It is known to have no goal and no hold.
    Errand,
    /// It has a way to go and does not try to, as when another player has the turn.
    Turn,
    /// It stands at the end of a good path, some way from a goal that may be large.
    Visit,
    /// The same at the end of a partial path, which is all that some engines give into a building.
    DeadEnd,
    /// It stands where it was put or sent, or where it chose to stop.
    Post,
    /// The trace does not say what it wants.
    Unexplained,
}

impl Weigh for Wait {
    fn put_on(&self, scale: &mut Scale) {
        if let Self::Hold(text) | Self::Link(text) = self {
            text.put_on(scale);
        }
    }
}

impl Wait {
    /// Whether it is a hold with no end of its own.
    pub fn is_open_ended(&self) -> bool {
        matches!(self, Self::Hold(hold) if OPEN_ENDED_HOLDS.iter().any(|it| hold.eq_ignore_ascii_case(it)))
    }
}

/// A bot's target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foe {
    pub id: BotId,
    pub state: FoeState,
    pub pos: Option<Vec3>,
    /// Whether the trace would show it if either were hurt.
    pub shows_damage: bool,
    /// One of the two has lost health since the sample before.
    pub is_damage_done: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FoeState {
    /// A target that the trace does not follow, such as a player, is taken to be alive.
    Alive,
    Dead,
    Gone,
}

impl Sample {
    pub fn pos(&self) -> Vec3 {
        self.bot.pos.into()
    }

    pub fn radius(&self) -> f32 {
        route::radius(&self.bot)
    }

    pub fn touch(&self) -> Option<&Touch> {
        self.since.touch.as_deref()
    }

    pub fn speed(&self) -> f32 {
        if self.dt > 0.0 { self.step.length() / self.dt } else { 0.0 }
    }

    /// It neither walks nor jitters.
    pub fn is_still(&self) -> bool {
        let travelled = if self.is_carried { self.step.length() } else { self.since.travelled };
        travelled <= STILL_SHARE * self.pace * self.dt
    }

    /// It wants to move, and achieves little of it.
    pub fn is_held_back(&self) -> bool {
        route::wanted_speed(&self.bot).is_some_and(|wanted| self.speed() < HELD_BACK_SHARE * wanted)
    }

    /// It goes about as fast as it asks to, and that is too slow to be meant.
    /// A game that gives its top speed is taken at its word.
    pub fn is_crawling(&self) -> bool {
        let (speed, radius) = (self.speed(), self.radius());
        let asked = self.bot.want.value().map_or(speed, |want| Vec3::from(want).length());
        let is_too_slow = asked.max(speed) < CRAWL_METRES_PER_SECOND.min(CRAWL_RADII_PER_SECOND * radius);
        let may_be_slow = self.bot.info.speed.is_some() || radius > CRAWLER_RADIUS_METRES;
        is_too_slow
            && !may_be_slow
            && asked.min(speed) > HELD_BACK_SHARE * asked.max(speed)
            && route::remaining(&self.bot).is_some_and(|way| way > CRAWL_SECONDS_TO_GO * speed)
    }

    /// It goes down faster than stairs or a lift would take it.
    pub fn is_dropping(&self) -> bool {
        let drop = -self.step.y;
        drop > FALL_METRES_PER_SECOND * self.dt && drop > FALL_STEEPNESS * self.step.xz().length()
    }

    /// It drops, and no link accounts for that.
    pub fn is_falling(&self) -> bool {
        self.is_dropping() && self.bot.state.link.get().is_none()
    }

    pub fn is_stopped_head_on(&self) -> bool {
        self.touch().is_some_and(|touch| touch.is_head_on)
    }

    /// It has just come into the game, or been put somewhere else.
    pub fn is_placed(&self) -> bool {
        self.dt == 0.0
    }

    /// Whether the trace would show it reaching a goal.
    pub fn has_errands(&self) -> bool {
        !self.bot.state.goal.is_unknown()
    }

    /// Whether it is at its goal, or a few steps from it. Many games allow more room than they declare.
    pub fn is_about_to_arrive(&self) -> bool {
        route::remaining(&self.bot).is_some_and(|way| way <= self.range + OTHER_GOAL_RADII * self.radius())
    }

    pub fn path_status(&self) -> Option<&str> {
        route::path_status(&self.bot)
    }

    /// Whether it has a path that ends at its goal.
    pub fn has_way_to_goal(&self) -> bool {
        let way = Route::of(&self.bot).zip(route::goal(&self.bot));
        way.is_some_and(|(route, goal)| route::reaches(&self.bot, route.end(), goal, self.range))
    }

    /// Its path failed, or it is at the end of one that stops short of its goal.
    pub fn is_at_dead_end(&self) -> bool {
        let Some(route) = Route::of(&self.bot) else { return self.path_status() == Some("failed") };
        let stops_short = match route::goal(&self.bot) {
            Some(_) => !self.has_way_to_goal(),
            None => self.bot.state.goal.is_unknown() && &*route.path.status == "partial",
        };
        stops_short && route.remaining() <= self.bot.info.arrive_radius() + PATH_END_RADII * self.radius()
    }
}
