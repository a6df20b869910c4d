//! A ladder, lift, door or jump that it does not get across.

use glam::Vec3;

use super::{
    body::{QUOTED, fate},
    case::{Account, Case, effort, percent},
    props::conduct,
};
use crate::{route, spelling::times, watch::Sample};

pub(crate) fn is_stuck(case: &Case) -> Option<Account> {
    let features = case.features;
    let (claims, motion) = (&features.claims, &features.motion);
    let (link, first) = claims.link.as_ref().zip(claims.on_link.first)?;
    let onset = case.episode.onset(first, 0.0, |sample| sample.bot.state.link.get().is_some());
    let (name, span, settled) = (case.name(), case.span(), claims.on_link.settled?);
    let a_link = if &**link == "link" { "a link".to_owned() } else { format!("a link ({link})") };

    let mut evidence = vec![onset.when.shows(format!("takes {a_link} at {}", case.at(onset.pos())))];
    let (mut position, mut span) = (None, span);
    let (summary, suggestion) = if motion.peaks.len() > 1 {
        let peak =
            |it: &&Sample| it.when.shows(format!("gets as high as {}, and drops back", case.at(it.pos())));
        evidence.extend(motion.peaks.iter().take(QUOTED).map(peak));
        let foot = claims.link_foot.unwrap_or(onset.pos());
        (position, span) = (Some(foot), case.span_at(foot));
        let (how_often, height) = (times(motion.peaks.len()), case.length(motion.height));
        (
            format!("{name} went {height} up {a_link} and came back down, {how_often}, {span}"),
            "Check that the link's far end can be reached, and that the bot steers for it all the way. After \
             a failure, make the link costly for a while.",
        )
    } else if motion.is_moving {
        evidence.push(case.travel());
        (
            format!("{name} went to and fro at {a_link} {span}, and did not get across"),
            "Check that the link works for this bot, and that its two ends are where the navmesh has them. \
             After a failure, make it costly for a while so that the next plan differs.",
        )
    } else if settled.is_held_back() {
        evidence.push(settled.when.shows(effort(case, settled)));
        (
            format!("{name} tried to move on {a_link} {span}, and got nowhere"),
            "Check that the link is open and clear for the whole body, and give it a time limit after which \
             the bot plans another way.",
        )
    } else if !route::is_level(&onset.bot, onset.pos(), settled.pos()) {
        evidence.push(case.travel());
        let way = if settled.pos().y > onset.pos().y { "up" } else { "down" };
        let rise = case.length((settled.pos().y - onset.pos().y).abs());
        (
            format!("{name} went {rise} {way} {a_link}, and then stayed on it {span}"),
            "Check that the link runs to its end, and that the bot notices when it has and steps off. Give \
             a link a time limit after which the bot plans again from where it is.",
        )
    } else {
        evidence.push(case.travel());
        (
            format!("{name} stood at {a_link} {span}, and did not get across"),
            "Check that the link works and is called, and that the bot notices when it is ready. \
             Give the wait a time limit after which it plans another way.",
        )
    };
    if claims.link_uses > 1 {
        let uses = times(claims.link_uses as usize);
        let text = format!("takes it up {uses}, and is on it {} of the time", percent(claims.on_link.share));
        evidence.push(first.when.shows(text));
    }
    let (mut summary, mut object) = (summary, None);
    if let Some(part) = &features.props.link {
        let (name, pos) = (&part.prop.info.name, Vec3::from(part.prop.pos));
        let floor = match pos.y - settled.pos().y {
            _ if route::is_level(&settled.bot, settled.pos(), pos) => String::new(),
            rise @ 0.0.. => format!(", {} above it", case.length(rise)),
            rise => format!(", {} below it", case.length(-rise)),
        };
        summary += &format!("; the {link} is {name}{}", conduct(case, part));
        evidence.push(
            part.spell.settled?.when.shows(format!("{name} is at {}{floor}", case.terms.of_level().at(pos))),
        );
        object = Some(name.clone());
    }
    let barrier = features.obstacle.stopped.settled.and_then(Sample::touch);
    evidence.extend(barrier.map(|touch| {
        let share = percent(features.obstacle.stopped.share);
        touch.when.shows(format!("is stopped by {}, {share} of the time", case.obstacle(touch)))
    }));
    Some(Account {
        summary,
        evidence,
        suggestion: suggestion.into(),
        position,
        object: object.or_else(|| case.object(barrier?)),
        ..Account::default()
    })
}

pub(crate) fn is_sent_back(case: &Case) -> Option<Account> {
    let ends = &case.episode.samples;
    let (first, link) = ends.first().zip(ends.iter().find_map(|end| end.bot.state.link.get()))?;
    let (how_often, place) = (times(ends.len()), case.place(first.pos()));
    Some(Account {
        summary: format!(
            "{} tried a link ({link}) at {place} {how_often} in {:.0} s, and was taken elsewhere each time",
            case.name(),
            case.seconds
        ),
        evidence: ends.iter().take(QUOTED).map(|end| fate(case, end)).collect(),
        suggestion:
            "Check that the link can be made without touching a teleporter, and that the navmesh knows \
                     where it leads. After a failure, make it costly for a while."
                .into(),
        position: Some(first.pos()),
        ..Account::default()
    })
}
