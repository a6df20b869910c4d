//! The body is somewhere that it should not be.

use super::case::{Account, Case};
use crate::{
    Evidence,
    measure::Leaving,
    route,
    spelling::times,
    watch::{Ending, Kind, Sample},
};

pub(crate) fn has_no_position(case: &Case) -> Option<Account> {
    let (episode, name) = (case.episode, case.name());
    let Kind::Nowhere { position } = episode.kind else { return None };
    let what = if position.iter().any(|axis| axis.is_nan()) { "not a number" } else { "infinite" };
    let written = format!("its position is {}", case.at(position.into()));
    let mut evidence = vec![episode.start().shows(written)];
    let since = match episode.lead.last() {
        Some(before) => {
            let text = format!("is at {}, and makes {}", case.at(before.pos()), case.speed(before.speed()));
            evidence.push(before.when.shows(text));
            format!("it was last seen at {}", case.place(episode.position()))
        }
        None => "it never had one before".to_owned(),
    };
    let how_long = match episode.last.when.frame == episode.start().frame {
        true => "for one frame".to_owned(),
        false => format!("for {:.1} s", case.seconds),
    };
    Some(Account {
        summary: format!("{name}'s position was {what} {how_long}; {since}"),
        evidence,
        suggestion:
            "Look in that frame for a zero vector that is normalised, a division by a zero distance or \
                     time step, or a position that was never set. Assert that a velocity is finite before \
                     it is applied."
                .into(),
        ..Account::default()
    })
}

pub(crate) fn falls(case: &Case) -> Option<Account> {
    let (fall, last) = (case.features.footing.fall.as_ref()?, &case.episode.last);
    let depth = match case.level.lowest_floor {
        Some(floor) => format!("{} below the lowest floor", case.length(floor - last.pos().y)),
        None => format!("{} down", case.length(fall.edge.y - last.pos().y)),
    };
    let was_caught = matches!(case.episode.ending, Some(Ending::Died | Ending::Teleported));
    let safety_net = if was_caught { "" } else { ", and add a kill plane that respawns whoever falls" };
    let (edge, place) = (case.at(fall.edge), case.place(fall.edge));
    let (leaves, check, variant) = match (fall.onset.bot.state.link.get(), fall.is_through_navmesh) {
        (Some(link), _) => (
            format!("leaves the floor on a link ({link})"),
            "Check that the bot jumps or is carried across the link",
            Some("from-link"),
        ),
        (None, true) => (
            "goes through a floor that the navmesh has,".to_owned(),
            "Look for a hole in the collision geometry",
            Some("through-floor"),
        ),
        (None, false) => (
            "leaves the floor".to_owned(),
            "Look for a hole in the collision geometry, or an unguarded edge,",
            None,
        ),
    };
    Some(Account {
        summary: format!(
            "{} fell out of the level at {place} and was {depth} after {:.0} s",
            case.name(),
            case.seconds
        ),
        evidence: vec![
            fall.onset.when.shows(format!("{leaves} at {edge}")),
            last.when.shows(format!("{depth}, and falling at {}", case.speed(-last.step.y / last.dt))),
        ],
        suggestion: format!("{check} at {edge}{safety_net}."),
        variant,
        position: Some(fall.edge),
        ..Account::default()
    })
}

pub(crate) fn dies_again(case: &Case) -> Option<Account> {
    let ends = &case.episode.samples;
    let first = ends.first()?;
    let did = match (case.episode.without_lead().all(Sample::is_dropping), first.put_back_to) {
        (true, Some(_)) => "fell and was put back",
        (true, None) => "fell to its death",
        (false, Some(_)) => "was put back",
        (false, None) => "was killed by the level",
    };
    let link = ends.iter().find_map(|end| end.bot.state.link.get());
    let check = match (link, first.put_back_to) {
        (Some(link), _) => {
            format!("Check that the link ({link}) can be made, and that the bot keeps to it in the air")
        }
        (None, Some(_)) => "Tell the navmesh where that place leads, or take it out".to_owned(),
        (None, None) => "Take that place out of the navmesh or make it costly".to_owned(),
    };
    let take_off = case.features.footing.take_off;
    let position = take_off.unwrap_or(first).pos();
    let from = if take_off.is_some() { "from" } else { "at" };
    let (how_often, place) = (times(ends.len()), case.place(position));
    let leaves =
        take_off.map(|sample| sample.when.shows(format!("leaves the ground at {}", case.at(position))));
    Some(Account {
        summary: format!(
            "{} {did} {how_often} in a row {from} {place}, in {:.0} s",
            case.name(),
            case.seconds
        ),
        evidence: leaves.into_iter().chain(ends.iter().take(QUOTED).map(|end| fate(case, end))).collect(),
        suggestion: format!("{check}. Have the bot remember what happened there, and plan another way."),
        variant: link.is_none().then_some("deadly-place"),
        position: Some(position),
        ..Account::default()
    })
}

/// How one lap of a death loop ends.
pub(super) fn fate(case: &Case, end: &Sample) -> Evidence {
    let mut text = match (end.is_dropping(), end.put_back_to) {
        (true, Some(to)) => format!("falls at {} and is put back at {}", case.at(end.pos()), case.at(to)),
        (false, Some(to)) => format!("is taken from {} to {}", case.at(end.pos()), case.at(to)),
        (true, None) => format!("falls to its death at {}", case.at(end.pos())),
        (false, None) => format!("dies with no killer at {}", case.at(end.pos())),
    };
    text.extend(end.bot.state.link.get().map(|link| format!(", on a link ({link})")));
    text.extend(route::goal(&end.bot).map(|goal| format!(", on its way to {}", case.destination(goal))));
    end.when.shows(text)
}

pub(crate) fn is_off_the_navmesh(case: &Case) -> Option<Account> {
    let footing = &case.features.footing;
    let (lost, (onset, leaving)) = footing.lost.settled.zip(footing.leaving)?;
    let how = match leaving {
        Leaving::Placed => "spawned or was placed",
        Leaving::Landed => "landed",
        Leaving::Lifted => "was lifted",
        Leaving::Pushed => "was pushed",
        Leaving::Stood => "found itself",
        Leaving::Walked => "walked",
    };
    let mut evidence = vec![onset.when.shows(format!("{how} off the navmesh at {}", case.at(onset.pos())))];
    if let Some(nearest) = footing.nearest {
        let level = match nearest.y - lost.pos().y {
            rise if case.terms.is_nothing(rise.abs()) => String::new(),
            rise @ ..0.0 => format!(", and {} lower", case.length(-rise)),
            rise => format!(", and {} higher", case.length(rise)),
        };
        let away = case.length(nearest.distance(lost.pos()));
        evidence.push(lost.when.shows(format!("the nearest edge of the navmesh is {away} away{level}")));
    }
    if let Some(status @ ("failed" | "pending")) = lost.path_status() {
        evidence.push(lost.when.shows(format!("its path is {status}")));
    }
    let barrier = case.features.obstacle.stopped.settled.and_then(Sample::touch);
    evidence.extend(
        barrier.map(|touch| touch.when.shows(format!("{} keeps it from the navmesh", case.obstacle(touch)))),
    );
    let could_not = if route::has_no_path(&lost.bot) { "plan" } else { "get onto it" };
    let suggestion = match leaving {
        Leaving::Placed => {
            "Move the spawn point onto the navmesh, or snap a bot to the nearest polygon when it is placed."
        }
        _ => {
            "Cover this spot with the navmesh or keep bots out of it, and let a bot that is off the mesh \
              walk straight to the nearest polygon."
        }
    };
    Some(Account {
        summary: format!("{} {how} off the navmesh and could not {could_not} {}", case.name(), case.span()),
        evidence,
        suggestion: suggestion.into(),
        variant: (leaving == Leaving::Placed).then_some("placed"),
        object: barrier.and_then(|touch| case.object(touch)),
        ..Account::default()
    })
}

/// Three of a kind show a pattern.
pub(super) const QUOTED: usize = 3;
