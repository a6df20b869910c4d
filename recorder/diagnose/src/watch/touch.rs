use std::sync::Arc;

use botscope_trace::{Bot, Contact, Frame, Path, Prop, weigh_fields};
use glam::{Vec3, Vec3Swizzles};

use super::props;
use crate::{
    incident::When,
    route::{self, Leg, Route},
    tuning::body::*,
};

/// A contact with something other than a bot, in the frame where it happened.
#[derive(Clone, Debug)]
pub(crate) struct Touch {
    pub when: When,
    pub pos: Vec3,
    pub contact: Contact,
    pub prop: Option<Prop>,
    /// Its normal is known, and opposes the bot squarely.
    pub is_head_on: bool,
    /// The leg that it was on, and the path that that is part of.
    pub plan: Option<(Leg, Arc<Path>)>,
}

weigh_fields! { Touch { contact, prop, plan } }

impl Touch {
    /// The contact that most opposes the way that the bot wants to go. Brushing a wall is none.
    pub fn of(bot: &Bot, frame: &Frame, when: When) -> Option<Self> {
        let mut obstacles = bot.contacts.get()?.iter().filter(|contact| &*contact.kind != "bot").peekable();
        obstacles.peek()?;
        let (heading, wish) = (route::heading(bot), route::wish(bot).and_then(Vec3::try_normalize));
        let climb = wish.filter(|wish| wish.y > SAME_WAY_COSINE);
        if heading.is_none() && climb.is_none() {
            return None;
        }
        let cosine = |contact: &Contact| match (Vec3::from(contact.normal?), climb) {
            (normal, Some(climb)) if normal.y < -SAME_WAY_COSINE => Some(-climb.dot(normal)),
            (normal, _) => Some(-heading.unwrap_or_default().dot(normal.xz().try_normalize()?)),
        };
        let rank = |contact: &Contact| cosine(contact).unwrap_or(1.0);
        let contact = obstacles.max_by(|a, b| rank(a).total_cmp(&rank(b)))?;
        (rank(contact) > OPPOSING_COSINE).then(|| Self {
            when,
            pos: bot.pos.into(),
            contact: contact.clone(),
            prop: props::touched(frame, bot, contact).cloned(),
            is_head_on: cosine(contact).is_some_and(|cosine| cosine > HEAD_ON_COSINE),
            plan: plan_of(bot),
        })
    }

    /// One that the trace does not have, with a wall that the bot is heading into.
    pub fn with_wall(bot: &Bot, normal: Vec3, when: When) -> Self {
        let contact = Contact::with_wall(normal.into());
        Self { when, pos: bot.pos.into(), contact, prop: None, is_head_on: true, plan: plan_of(bot) }
    }

    /// Whether it is with something that is neither level nor bot.
    pub fn is_dynamic(&self) -> bool {
        &*self.contact.kind == "dynamic" || self.prop.is_some()
    }
}

fn plan_of(bot: &Bot) -> Option<(Leg, Arc<Path>)> {
    Route::of(bot).map(|route| (route.leg(), route.path.clone()))
}
