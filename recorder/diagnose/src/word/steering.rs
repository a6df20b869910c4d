//! Its steering does not bring it to the point that it heads for.

use super::case::{Account, Case};
use crate::{Evidence, measure::Aim, spelling::list};

const SETTLE: &str = "slow down on the approach, turn faster, or count it as arrived from further out.";

pub(crate) fn cancels(case: &Case) -> Option<Account> {
    let steering = &case.features.steering;
    let (sample, tug) = steering.cancelled.settled.zip(steering.tug.as_ref())?;
    let (pull, pull_size) = &tug.pull;
    let pushes = || tug.pushes.iter().map(|(name, _)| name);
    let sizes = list(tug.pushes.iter().map(|(name, size)| format!("{name} {size:.1}")));
    let did = if case.features.motion.is_moving { "rocked on the spot" } else { "hardly moved" };
    let terms = list([pull].into_iter().chain(pushes()));
    Some(Account {
        summary: format!("{} {did} {}, because its steering terms {terms} cancel", case.name(), case.span()),
        evidence: vec![sample.when.shows(format!(
            "{pull} {pull_size:.1} against {sizes} leaves {:.1}, and it makes {}",
            tug.net,
            case.speed(sample.speed())
        ))],
        suggestion: format!(
            "Weigh {} less, or keep only the part across the path, which turns the bot and cannot stop it.",
            list(pushes())
        ),
        ..Account::default()
    })
}

pub(crate) fn steps_over(case: &Case) -> Option<Account> {
    let (aim, motion) = (case.features.plan.aim.as_ref()?, &case.features.motion);
    let (tick, range) = (case.or_more(case.length(motion.longest_tick)), case.length(aim.range));
    let moves = format!("moves {tick} in a tick, at {}", case.travel_speed());
    // It is sampled too seldom to say how near it comes: it may be on the same side each time.
    let (away, point) = (case.terms.exact(aim.least_distance), case.destination(aim.point));
    let lands = format!("lands {away} from {point}, {}", verdict(case, aim));
    let mut evidence = vec![case.episode.first().when.shows(moves), aim.nearest.when.shows(lands)];
    evidence.extend((motion.travelled > 0.0).then(|| case.travel()));
    let within = if aim.least_distance > aim.range { format!(" ({range})") } else { String::new() };
    Some(Account {
        summary: format!(
            "{} stepped back and forth over {} {}, {tick} at a time",
            case.name(),
            what(aim),
            case.span()
        ),
        evidence,
        suggestion: format!(
            "A step is wider than the distance that counts as arrived{within}. Make that distance at \
             least one tick's move, or cut the last step short at the point."
        ),
        variant: Some("long-step"),
        ..Account::default()
    })
}

/// The trace does not show which point it jitters about.
pub(crate) fn jitters(case: &Case) -> Option<Account> {
    let motion = &case.features.motion;
    let how_often = case.or_more(format!("{:.0}", motion.reversals_per_second));
    let turns = format!("turns right round {how_often} times a second");
    Some(Account {
        summary: format!("{} jittered on the spot at {} {}", case.name(), case.travel_speed(), case.span()),
        evidence: vec![case.travel(), case.episode.first().when.shows(turns)],
        suggestion: format!(
            "It seems to step over a point of its path, {} at a time. Make the distance that counts as \
             arrived at least one tick's move, or cut the last step short at the point.",
            case.or_more(case.length(motion.longest_tick))
        ),
        variant: Some("long-step"),
        needs: vec!["waypoint"],
        ..Account::default()
    })
}

pub(crate) fn swings_past(case: &Case) -> Option<Account> {
    let aim = case.features.plan.aim.as_ref()?;
    Some(Account {
        summary: format!(
            "{} swung to and fro past {} {} times, at {}, {}",
            case.name(),
            what(aim),
            aim.passes,
            case.travel_speed(),
            case.span()
        ),
        evidence: vec![comes_nearest(case, aim), case.travel()],
        suggestion: format!("It passes the point too fast or too wide to count as there: {SETTLE}"),
        ..Account::default()
    })
}

pub(crate) fn circles(case: &Case) -> Option<Account> {
    let (aim, motion) = (case.features.plan.aim.as_ref()?, &case.features.motion);
    let (out, range) = (case.length(aim.mean_distance), case.length(aim.range));
    let goes_round = format!("goes round it {:.1} times in the next {:.0} s", aim.turns, motion.seconds);
    Some(Account {
        summary: format!(
            "{} circled {} at {} {}, about {out} out",
            case.name(),
            what(aim),
            case.travel_speed(),
            case.span()
        ),
        evidence: vec![comes_nearest(case, aim), case.episode.start().shows(goes_round)],
        suggestion: format!(
            "Its turning circle ({out}) is wider than its arrival radius ({range}): {SETTLE}"
        ),
        ..Account::default()
    })
}

/// It keeps moving on a small patch, and the trace does not show about what point.
pub(crate) fn goes_round(case: &Case) -> Option<Account> {
    let (aim, motion) = (case.features.plan.aim.as_ref()?, &case.features.motion);
    let mut evidence = vec![case.travel()];
    let did = if motion.circles >= 1.0 {
        let circles = crate::spelling::times(motion.circles.round() as usize);
        evidence.push(case.episode.first().when.shows(format!("turns full circle {circles}")));
        "went in circles"
    } else {
        "went to and fro"
    };
    let (heads_for, away) = (case.destination(aim.point), case.length(aim.nearest.pos().distance(aim.point)));
    evidence.push(aim.nearest.when.shows(format!("comes no nearer than {away} to {heads_for}")));
    let is_plotted = case.features.plan.plotted_share > 0.0;
    let suggestion = match is_plotted {
        true => format!("Its steering does not settle on the point that it heads for: {SETTLE}"),
        false => format!(
            "It keeps missing some point of its route here, or two points lead to each other: {SETTLE} \
             Record the `points` of its `path` to see which point it is."
        ),
    };
    Some(Account {
        summary: format!(
            "{} {did}, mostly within {}, at {}, {}, and got no nearer to {}",
            case.name(),
            case.length(motion.patch),
            case.travel_speed(),
            case.span(),
            what(aim)
        ),
        evidence,
        suggestion,
        ..Account::default()
    })
}

fn what(aim: &Aim) -> &'static str {
    if aim.is_goal { "its goal" } else { "a waypoint" }
}

fn comes_nearest(case: &Case, aim: &Aim) -> Evidence {
    let (point, away) = (case.destination(aim.point), case.terms.exact(aim.least_distance));
    aim.nearest.when.shows(format!("comes nearest to {point}: {away}, {}", verdict(case, aim)))
}

fn verdict(case: &Case, aim: &Aim) -> String {
    match aim.least_distance > aim.range {
        true => format!("and it must come within {}", case.terms.exact(aim.range)),
        false => "which the game does not count as there".to_owned(),
    }
}
