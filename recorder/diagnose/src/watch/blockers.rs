//! Who is in whose way.

use std::sync::Arc;

use botscope_trace::{
    Bot, BotId, Text,
    memory::{Scale, Weigh},
    weigh_fields,
};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Neighbours;
use crate::{
    Settings,
    route::{self, Leg, Route},
    tuning::{
        body::{OTHER_GOAL_RADII, SAME_WAY_COSINE, SPOT_RADII},
        watch::{IN_THE_WAY_WIDTHS, LEAD_RADII, LONGEST_CHAIN, TILE_RADII},
    },
};

/// The bots in a bot's way: the one ahead of it, the one ahead of that, and so on.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    /// Never empty.
    pub links: Arc<[BotId]>,
    /// Metres between the bot's body and the first link's.
    pub gap: f32,
    pub end: End,
    /// Other bots stand on its very goal.
    pub ends_at_goal: bool,
}

weigh_fields! { Chain { links, end } }

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum End {
    /// The last link is getting somewhere, or others get through, so this is a queue.
    Moving,
    /// The last link waits for the bot itself.
    Cycle,
    /// The last link is going nowhere, with the `hold` that it gives as its reason.
    Stopped(Option<Text>),
}

impl Weigh for End {
    fn put_on(&self, scale: &mut Scale) {
        if let Self::Stopped(hold) = self {
            hold.put_on(scale);
        }
    }
}

pub(crate) fn chain(others: &Neighbours, bot: &Bot, settings: &Settings) -> Option<Chain> {
    let mut last = ahead_of(others, bot, settings)?;
    let (gap, mut links) = (gap(bot, last), Vec::with_capacity(LONGEST_CHAIN));
    links.push(last.id);
    let end = loop {
        let next = ahead_of(others, last, settings);
        if next.is_some_and(|next| next.id == bot.id) {
            break End::Cycle;
        }
        if others.is_getting_somewhere(last) {
            break End::Moving;
        }
        match next.filter(|next| links.len() < LONGEST_CHAIN && !links.contains(&next.id)) {
            Some(next) => last = next,
            None => break End::Stopped(last.state.hold.get().cloned()),
        }
        links.push(last.id);
    };
    let is_through = |other: &Bot| other.id != bot.id && leads(other, bot);
    let is_draining = matches!(end, End::Cycle | End::Stopped(None))
        && others.movers_around(bot.pos.into(), LEAD_RADII * route::radius(bot)).any(is_through);
    let ends_at_goal = route::destination(bot).is_some_and(|goal| is_crowded(others, goal, last, bot));
    Some(Chain { links: links.into(), gap, end: if is_draining { End::Moving } else { end }, ends_at_goal })
}

/// Whether the head of a bot's chain stands on its goal, or in a crowd that shares the goal and stands on it.
fn is_crowded(others: &Neighbours, goal: Vec3, head: &Bot, bot: &Bot) -> bool {
    let is_within = |it: &Bot, radii: f32| goal.distance(it.pos.into()) <= radii * route::radius(it);
    let shares_it =
        route::destination(head).is_some_and(|theirs| theirs.distance(goal) <= route::radius(head));
    let is_taken = || {
        let mut near = others.outwards_from(goal, SPOT_RADII * others.widest_radius);
        near.any(|(other, _)| other.id != bot.id && is_within(other, SPOT_RADII))
    };
    is_within(head, OTHER_GOAL_RADII) || (shares_it && is_within(head, LEAD_RADII) && is_taken())
}

/// Whether `other` is a little further along the bot's own route, and going the same way.
///
/// A crowd at a narrow entrance has no single line, and those at its sides face each other. It is
/// still a queue while others get through.
fn leads(other: &Bot, bot: &Bot) -> bool {
    let (Some(route), Some(heading)) = (Route::of(bot), route::heading(other)) else { return false };
    let (pos, radius) = (Vec3::from(other.pos), route::radius(bot));
    let is_on = |leg: Leg| {
        leg.nearest(pos).distance(pos) <= SPOT_RADII * radius
            && leg.direction().dot(heading) > SAME_WAY_COSINE
    };
    pos.distance(bot.pos.into()) <= LEAD_RADII * radius && route.legs_ahead().any(is_on)
}

/// The bot in the way that this one wants to go. Separation may have turned that wish aside, so
/// failing that, the one in the way of its plan.
fn ahead_of<'a>(others: &Neighbours<'a>, bot: &Bot, settings: &Settings) -> Option<&'a Bot> {
    let towards = |heading| nearest_towards(others, bot, heading, settings);
    let find =
        || route::heading(bot).and_then(towards).or_else(|| route::planned_heading(bot).and_then(towards));
    others.ahead_of(bot, find)
}

/// The nearest bot that this one touches on its way, or would walk into in the next few radii.
fn nearest_towards<'a>(
    others: &Neighbours<'a>,
    bot: &Bot,
    heading: Vec2,
    settings: &Settings,
) -> Option<&'a Bot> {
    let contacts = bot.contacts.get().map_or(&[][..], Vec::as_slice);
    // Avoidance keeps a fast bot further back.
    let reach = f32::max(
        settings.blocker_radii * route::radius(bot),
        settings.progress_seconds * route::wanted_speed(bot).unwrap_or(0.0),
    );
    let is_in_the_way = |other: &&Bot| {
        let offset = Vec3::from(other.pos) - Vec3::from(bot.pos);
        let (ahead, aside) = (offset.xz().dot(heading), offset.xz().perp_dot(heading).abs());
        let is_in_line = aside <= IN_THE_WAY_WIDTHS * (route::radius(bot) + route::radius(other))
            && offset.y.abs() < bot.info.height()
            && other.state.is_alive();
        let is_near = || gap(bot, other) <= reach || has_its_next_tile(other, bot);
        let is_touched = || contacts.iter().any(|contact| contact.bot == Some(other.id));
        ahead > 0.0 && ((is_in_line && is_near()) || is_touched())
    };
    let furthest = f32::max(reach + 2.0 * others.widest_radius, TILE_RADII * route::radius(bot));
    let touched = contacts.iter().filter_map(|contact| others.frame.bot(contact.bot?));
    let nearer = |a: &&Bot, b: &&Bot| gap(bot, a).total_cmp(&gap(bot, b)).then(a.id.cmp(&b.id));
    let mut nearest = touched.filter(is_in_the_way).min_by(nearer);
    for (other, metres) in others.outwards_from(bot.pos.into(), furthest) {
        let least_gap = metres - bot.info.radius() - others.widest_radius;
        if nearest.is_some_and(|nearest| gap(bot, nearest) < least_gap) {
            break;
        }
        nearest = nearest.into_iter().chain(Some(other).filter(is_in_the_way)).min_by(nearer);
    }
    nearest
}

/// Whether `other` stands on the very point that the bot heads for, or heads straight for the bot,
/// a tile away.
fn has_its_next_tile(other: &Bot, bot: &Bot) -> bool {
    let (here, there) = (Vec3::from(bot.pos), Vec3::from(other.pos));
    if here.distance(there) > TILE_RADII * route::radius(bot) {
        return false;
    }
    let Some(route) = Route::of(bot) else {
        let back = (here - there).xz().normalize_or_zero();
        let is_facing = route::heading(other).is_some_and(|heading| heading.dot(back) > SAME_WAY_COSINE);
        return is_facing && bot.contacts.get().is_none_or(Vec::is_empty);
    };
    route.leg().to.xz().distance(there.xz()) <= route::radius(other)
}

fn gap(a: &Bot, b: &Bot) -> f32 {
    let apart = Vec3::from(a.pos).xz().distance(Vec3::from(b.pos).xz());
    (apart - a.info.radius() - b.info.radius()).max(0.0)
}
