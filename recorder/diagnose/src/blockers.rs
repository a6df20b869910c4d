//! Who is in whose way.

use botscope_trace::{Bot, BotId, Frame, Text};
use glam::{Vec3, Vec3Swizzles};

use crate::{Settings, route};

/// A longer chain is taken to end at its last link.
const LONGEST_CHAIN: usize = 24;

/// The bots in a bot's way: the one ahead of it, the one ahead of that, and so on.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    /// Never empty.
    pub links: Vec<(BotId, Text)>,
    /// Metres between the bot's body and the first link's.
    pub gap: f32,
    pub end: End,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum End {
    /// The last link is getting somewhere, so this is a queue.
    Moving,
    /// The last link waits for the bot itself.
    Cycle,
    /// The last link is going nowhere, with the `hold` that it gives as its reason.
    Stopped(Option<Text>),
}

pub(crate) fn chain(
    frame: &Frame,
    bot: &Bot,
    settings: &Settings,
    is_getting_somewhere: impl Fn(BotId) -> bool,
) -> Option<Chain> {
    let mut last = ahead_of(frame, bot, settings)?;
    let (gap, mut links) = (gap(bot, last), vec![(last.id, last.info.name.clone())]);
    let end = loop {
        let next = ahead_of(frame, last, settings);
        if next.is_some_and(|next| next.id == bot.id) {
            break End::Cycle;
        }
        if is_getting_somewhere(last.id) {
            break End::Moving;
        }
        match next.filter(|next| links.len() < LONGEST_CHAIN && links.iter().all(|link| link.0 != next.id)) {
            Some(next) => last = next,
            None => break End::Stopped(last.state.hold.get().cloned()),
        }
        links.push((last.id, last.info.name.clone()));
    };
    Some(Chain { links, gap, end })
}

/// The nearest bot that this one touches on its way, or would walk into in the next few radii.
fn ahead_of<'a>(frame: &'a Frame, bot: &Bot, settings: &Settings) -> Option<&'a Bot> {
    let heading = route::heading(bot)?;
    let contacts = bot.contacts.get().map_or(&[][..], Vec::as_slice);
    let is_in_the_way = |other: &&Bot| {
        let offset = Vec3::from(other.pos) - Vec3::from(bot.pos);
        let (ahead, aside) = (offset.xz().dot(heading), offset.xz().perp_dot(heading).abs());
        let is_near = gap(bot, other) <= settings.blocker_radii * route::radius(bot)
            && aside <= 1.25 * (route::radius(bot) + route::radius(other))
            && offset.y.abs() < bot.info.height()
            && other.state.is_alive();
        ahead > 0.0 && (is_near || contacts.iter().any(|contact| contact.bot == Some(other.id)))
    };
    frame.bots.iter().filter(is_in_the_way).min_by(|a, b| gap(bot, a).total_cmp(&gap(bot, b)))
}

fn gap(a: &Bot, b: &Bot) -> f32 {
    let apart = Vec3::from(a.pos).xz().distance(Vec3::from(b.pos).xz());
    (apart - a.info.radius() - b.info.radius()).max(0.0)
}
