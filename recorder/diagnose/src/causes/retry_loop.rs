use std::cmp::Reverse;

use super::{Case, Verdict, obstacle};
use crate::{
    route,
    watch::{Sample, Touch},
    words,
};

const REMEMBER: &str = "Remember the failure: make that way costly for a while so that the next plan differs, and \
                        choose another goal after a few tries.";

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let goal = *episode.usual(|sample| route::goal(&sample.bot)).first()?;
    let same = 2.0 * route::radius(&episode.last.bot);
    let has_one_goal =
        episode.share(|it| route::goal(&it.bot).is_some_and(|it| it.distance(goal) <= same)) >= 0.8;
    let plans = episode.count(|sample| sample.since.plans);
    if !has_one_goal || plans < 2 || episode.extent() <= 3.0 * route::radius(&episode.last.bot) {
        return None;
    }
    let approaches = approaches(case, |sample| sample.pos().distance(goal));
    if approaches.len() < 2 {
        return None;
    }
    let period = (approaches[approaches.len() - 1].when.seconds - approaches[0].when.seconds)
        / (approaches.len() - 1) as f64;
    let mut evidence: Vec<_> = (approaches.iter().zip(1..=3))
        .map(|(it, number)| {
            it.when
                .shows(format!("attempt {number} turns back {:.1} m from the goal", it.pos().distance(goal)))
        })
        .collect();
    let near = |touch: &&Touch| touch.pos.distance(approaches[0].pos()) <= 3.0 * same;
    let touch = episode
        .stuck()
        .filter_map(|sample| sample.since.touch.as_ref())
        .filter(near)
        .max_by_key(|touch| (touch.contact.measured.is_some(), Reverse(touch.when.frame)));
    let obstacle = touch.map(|touch| (touch, obstacle::describe(&touch.contact)));
    evidence.extend(
        obstacle.iter().map(|(touch, obstacle)| touch.when.shows(format!("it is stopped by {obstacle}"))),
    );
    let (turned, first_step) = match &obstacle {
        Some((touch, obstacle)) => (
            format!("was turned back each time by {obstacle}"),
            format!(
                "Check that the navmesh knows of the obstacle at {}. ",
                words::coordinates(touch.pos.into())
            ),
        ),
        None => ("turned back each time".to_owned(), String::new()),
    };
    evidence.push(
        episode.first().when.shows(format!(
            "{plans} plans in the next {:.0} s, over the same ground",
            episode.judged_seconds()
        )),
    );
    Some(Verdict {
        cause: "retry-loop",
        summary: format!(
            "{} tried the same way to {} every {period:.1} s {}, and {turned}",
            case.name(),
            case.destination(goal),
            case.span_at(approaches[0].pos())
        ),
        evidence,
        suggestion: first_step + REMEMBER,
        position: Some(approaches[0].pos()),
        ..Verdict::default()
    })
}

/// The nearest sample of each visit to the near end of its loop.
fn approaches<'a>(case: &Case<'a>, away: impl Fn(&Sample) -> f32) -> Vec<&'a Sample> {
    let distances = case.episode.stuck().map(&away);
    let (near, far) = distances.fold((f32::MAX, 0.0_f32), |(near, far), it| (near.min(it), far.max(it)));
    let (mut approaches, mut is_near) = (Vec::<&Sample>::new(), false);
    for sample in case.episode.stuck() {
        let depth = (away(sample) - near) / (far - near).max(1e-3);
        match approaches.last_mut().filter(|_| is_near) {
            Some(nearest) if away(sample) < away(nearest) => *nearest = sample,
            Some(_) => is_near = depth < 0.6,
            None if depth < 0.3 => {
                approaches.push(sample);
                is_near = true;
            }
            None => {}
        }
    }
    approaches
}
