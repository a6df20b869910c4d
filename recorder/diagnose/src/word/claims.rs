//! A `target` or a `hold` that nothing bears out.

use super::case::{Account, Case};
use crate::{
    route,
    spelling::{count, list, times},
    watch::{FoeState, Wait},
};

pub(crate) fn fights_in_vain(case: &Case) -> Option<Account> {
    let (claims, name, span) = (&case.features.claims, case.name(), case.span());
    let has_no_foe = claims.with_no_foe.share > claims.fight.share / 2.0;
    let fight = if has_no_foe { claims.with_no_foe } else { claims.fight };
    let (first, settled) = fight.first.zip(fight.settled)?;
    let foe = settled.foe?;
    let target = case.names.label(foe.id);
    let range =
        foe.pos.map(|pos| format!(", {} away", case.length(pos.distance(settled.pos())))).unwrap_or_default();

    let mut evidence = vec![settled.when.shows(format!("its target is {target}{range}"))];
    let (summary, suggestion) = if has_no_foe {
        let (was, is) =
            if foe.state == FoeState::Dead { ("was dead", "is dead") } else { ("had left", "has left") };
        evidence[0] = first.when.shows(format!("{target} {is}, and is still its target"));
        (
            format!("{name} kept {target} as its target {span}, though {target} {was}"),
            "Drop a target when it dies or leaves, and check that it is still valid before each attack.",
        )
    } else if let Some(shot) = claims.short_shots.first().filter(|_| claims.hits == 0) {
        let (from, to) = (shot.pos(), shot.since.shot_to?);
        evidence.push(shot.when.shows(format!(
            "its shot ends at {}, after {}",
            case.terms.of_level().at(to),
            case.length(from.distance(to))
        )));
        (
            format!("{name} fired at {target} {span}, and something in between stopped its shots"),
            "Test the line of fire from the muzzle, and move or drop the target when it is blocked.",
        )
    } else if claims.shots > 0 {
        (
            format!("{name} fired at {target}{range}, {span}, and neither did any damage nor closed in"),
            "Give a fight a time limit: after some seconds with no hit, close in, flank or drop the target.",
        )
    } else {
        (
            format!("{name} had {target} as its target{range}, {span}, and neither attacked nor closed in"),
            "Take on only a target that the bot can hit or reach, and drop it after some seconds with no \
             attack.",
        )
    };
    let tally = match claims.hits {
        0 => "no hit".to_owned(),
        hits => format!("{} on its way or at the end", count(hits as usize, "hit")),
    };
    let shots = if claims.shots == 0 { "no shot".to_owned() } else { count(claims.shots as usize, "shot") };
    evidence.push(case.episode.last.when.shows(format!("{shots} and {tally} in {:.0} s", case.seconds)));
    evidence.push(case.travel());
    if let [_, _, ..] = claims.targets[..] {
        let targets = list(claims.targets.iter().map(|&id| case.names.label(id)));
        evidence.push(first.when.shows(format!("its targets are {targets}, in turn")));
    }
    if route::goal(&settled.bot).is_some()
        && !settled.bot.want.is_unknown()
        && route::wish(&settled.bot).is_none()
    {
        evidence.push(settled.when.shows("has a goal too, and asks for no move towards it"));
    }
    if case.features.plan.behaviour_returns > 1 {
        let returns = times(case.features.plan.behaviour_returns as usize);
        evidence.push(first.when.shows(format!("goes back to an earlier behaviour {returns}")));
    }
    Some(Account {
        summary,
        evidence,
        suggestion: suggestion.into(),
        foe: Some(foe.id),
        ..Account::default()
    })
}

pub(crate) fn holds_for_ever(case: &Case) -> Option<Account> {
    let (episode, first) = (case.episode, &case.episode.samples[0]);
    let Some(Wait::Hold(hold)) = &first.wait else { return None };
    let mut evidence = vec![first.when.shows(format!("starts to hold ({hold})"))];
    if let Some(last_change) = episode.samples.get(1) {
        let (before, after) = (first.bot.state.blackboard.get(), last_change.bot.state.blackboard.get()?);
        let changed = after.iter().filter(|(name, value)| before.and_then(|it| it.get(*name)) != Some(value));
        let values = list(changed.map(|(name, value)| format!("{name} = {value}")));
        if !values.is_empty() && last_change.when.frame < episode.last.when.frame {
            evidence
                .push(last_change.when.shows(format!("its blackboard changes for the last time: {values}")));
        }
    }
    evidence.push(episode.last.when.shows(format!("is still holding, {:.0} s later", case.seconds)));
    Some(Account {
        summary: format!("{} held ({hold}) {}", case.name(), case.span_at(first.pos())),
        evidence,
        suggestion: format!(
            "Check what should end this hold ({hold}): a comparison that is never exactly true, or a signal \
             that came before the bot listened. Give it a time limit too."
        ),
        position: Some(first.pos()),
        ..Account::default()
    })
}
