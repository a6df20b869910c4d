//! It tries one way again and again.

use super::{
    body::QUOTED,
    case::{Account, Case},
};
use crate::{
    spelling::{count, times},
    watch::{Sample, Touch},
};

const REMEMBER: &str = "Remember the failure: make that way costly for a while so that the next plan \
    differs, and choose another goal after a few tries.";

pub(crate) fn tries_again(case: &Case) -> Option<Account> {
    attempts(case, &case.features.plan.approaches, case.features.plan.turned_by)
}

/// A loop told by its failures, for when its shape is lost: bots that back off get in the way of those
/// that come on, and a long obstacle is tried at a new point each time.
pub(crate) fn is_rebuffed(case: &Case) -> Option<Account> {
    let rebuffs = &case.features.obstacle.rebuffs;
    let touches = rebuffs.iter().filter_map(|sample| sample.touch());
    attempts(case, rebuffs, touches.min_by_key(|touch| touch.contact.measured.is_none()))
}

fn attempts(case: &Case, attempts: &[&Sample], turned_by: Option<&Touch>) -> Option<Account> {
    let ([first, .., last], Some(goal)) = (attempts, case.features.plan.goal) else { return None };
    let period = (last.when.seconds - first.when.seconds) / (attempts.len() - 1) as f64;
    let turns_back = |(attempt, number): (&&Sample, usize)| {
        let away = case.length(attempt.pos().distance(goal));
        attempt.when.shows(format!("attempt {number} turns back {away} from the goal"))
    };
    let mut evidence = Vec::from_iter(attempts.iter().zip(1..=QUOTED).map(turns_back));
    let (plans, seconds) = (count(case.features.plan.plans as usize, "plan"), case.features.motion.seconds);
    evidence.push(
        case.episode.start().shows(format!("{plans} in the next {seconds:.0} s, over the same ground")),
    );

    let (mut turned, mut suggestion) = ("turned back each time".to_owned(), REMEMBER.to_owned());
    if let Some(touch) = turned_by {
        let obstacle = case.obstacle(touch);
        evidence.push(touch.when.shows(format!("is stopped by {obstacle}")));
        turned = format!("was turned back by {obstacle}");
        suggestion =
            format!("Check that the navmesh knows of the obstacle at {}. {REMEMBER}", case.at(touch.pos));
    }
    Some(Account {
        summary: format!(
            "{} tried the same way to {} every {period:.1} s {}, and {turned}",
            case.name(),
            case.goal(),
            case.span_at(first.pos())
        ),
        evidence,
        suggestion,
        position: Some(first.pos()),
        object: turned_by.and_then(|touch| case.object(touch)),
        ..Account::default()
    })
}

pub(crate) fn climbs_and_falls(case: &Case) -> Option<Account> {
    let motion = &case.features.motion;
    let highest = motion.peaks.iter().map(|peak| peak.pos()).max_by(|a, b| a.y.total_cmp(&b.y))?;
    let peak = |(it, number): (&&Sample, usize)| {
        it.when.shows(format!("attempt {number} gets as high as {}, and falls back", case.at(it.pos())))
    };
    let mut evidence = Vec::from_iter(motion.peaks.iter().zip(1..=QUOTED).map(peak));
    let touch = case.features.obstacle.stopped.first.and_then(Sample::touch);
    evidence.extend(touch.map(|touch| touch.when.shows(format!("scrapes {}", case.obstacle(touch)))));
    Some(Account {
        summary: format!(
            "{} climbed up to {} and fell back, {}, {}, on its way to {}",
            case.name(),
            case.length(motion.height),
            times(motion.peaks.len()),
            case.span(),
            case.goal()
        ),
        evidence,
        suggestion: format!(
            "Check that a bot can make the climb or the jump near {}. {REMEMBER}",
            case.at(highest)
        ),
        ..Account::default()
    })
}
