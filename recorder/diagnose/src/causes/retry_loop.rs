use std::cmp::Reverse;

use glam::Vec3;

use super::{Case, Verdict, jam, obstacle};
use crate::{
    episode::Episode,
    route,
    watch::{Sample, Touch},
    words,
};

/// A plan that comes within this many seconds of a contact is a reaction to it.
const BACK_OFF_SECONDS: f64 = 2.0;
const LEAST_REBUFFS: usize = 3;
/// A contact may outlast the plan that it led to. One within this many seconds is the same attempt.
const SAME_ATTEMPT_SECONDS: f64 = 0.6;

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
    (approaches.len() >= 2).then(|| verdict(case, goal, &approaches))
}

/// A loop told by its failures, for when its shape is lost: bots that back off get in the way of those
/// that come on, and a long obstacle is tried at a new point each time.
pub(super) fn test_rebuffs(case: &Case) -> Option<Verdict> {
    let rebuffs = rebuffs(case.episode);
    let goal = route::goal(&rebuffs.first().filter(|_| rebuffs.len() >= LEAST_REBUFFS)?.bot)?;
    // A bot in a jam may bump a wall and back out too, but its plan does not go through that wall.
    let is_rebuffed = !jam::is_jammed(case.episode) || obstacle::across_the_plan(case).is_some();
    is_rebuffed.then(|| verdict(case, goal, &rebuffs))
}

/// Each contact after which the bot made to back off, and then planned again for the same goal.
fn rebuffs(episode: &Episode) -> Vec<&Sample> {
    let (mut rebuffs, mut met, mut has_backed_off) = (Vec::new(), None::<&Sample>, false);
    for sample in &episode.samples {
        met.take_if(|met| {
            let is_old = sample.when.seconds - met.when.seconds > BACK_OFF_SECONDS;
            is_old || route::goal(&met.bot) != route::goal(&sample.bot)
        });
        let touch = met.and_then(|met| met.since.touch.as_ref());
        let way_on = touch.and_then(|touch| Some(touch.plan.as_ref()?.0.direction()));
        has_backed_off = way_on.is_some_and(|way_on| {
            has_backed_off || route::heading(&sample.bot).is_some_and(|heading| heading.dot(way_on) < -0.5)
        });
        if has_backed_off && sample.since.plans > 0 {
            rebuffs.extend(met.take());
            has_backed_off = false;
        }
        if sample.since.touch.is_some() && !has_backed_off {
            met = Some(sample);
        }
    }
    rebuffs.dedup_by(|later, earlier| later.when.seconds - earlier.when.seconds < SAME_ATTEMPT_SECONDS);
    rebuffs
}

/// `approaches` holds two samples or more.
fn verdict(case: &Case, goal: Vec3, approaches: &[&Sample]) -> Verdict {
    let episode = case.episode;
    let (plans, reach) = (episode.count(|sample| sample.since.plans), 6.0 * route::radius(&episode.last.bot));
    let period = (approaches[approaches.len() - 1].when.seconds - approaches[0].when.seconds)
        / (approaches.len() - 1) as f64;
    let mut evidence: Vec<_> = (approaches.iter().zip(1..=3))
        .map(|(it, number)| {
            it.when
                .shows(format!("attempt {number} turns back {:.1} m from the goal", it.pos().distance(goal)))
        })
        .collect();
    let near = |touch: &&Touch| touch.pos.distance(approaches[0].pos()) <= reach;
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
    Verdict {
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
    }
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
