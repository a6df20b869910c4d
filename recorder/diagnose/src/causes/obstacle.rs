//! `navmesh-mismatch` and `snagged`: the level stops a bot that wants to move.
//!
//! They differ in whether the plan was at fault, and that is judged at first contact, because
//! sliding then carries the bot away from its leg either way.

use botscope_trace::Contact;
use glam::Vec3Swizzles;

use super::{
    Case, Verdict,
    surfaces::{self, Passage},
};
use crate::{
    route::{self, Leg},
    watch::{Sample, Touch},
    words,
};

/// Seconds without contact that still count as the same struggle with an obstacle.
const LAPSE_SECONDS: f64 = 1.0;
/// How many contacts are held against the geometry, each of which takes a pass over all of it.
const GLANCES: usize = 5;

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    // Bots in a jam are pushed against the walls too, but not head on.
    let is_stopped =
        |it: &Sample| it.is_stopped_head_on() || (it.since.touch.is_some() && it.chain.is_none());
    let share = episode.share(is_stopped);
    if share < if episode.is_moving() { 0.5 } else { 0.3 } {
        return None;
    }
    let stopped = episode.stuck().find(|sample| is_stopped(sample))?;
    let first = episode.onset(stopped, LAPSE_SECONDS, |sample| sample.since.touch.is_some());
    let touch = first.since.touch.as_ref()?;
    let pressed = episode.stuck().filter(|it| is_stopped(it)).take(20).last()?;
    let holder = &pressed.since.touch.as_ref()?.contact;
    let obstacle = describe(holder);

    // In a crowd, a bot may first be shoved against the wall beside what its plan runs into.
    let another = || plan_through(case, pressed).filter(|_| holder.kind != touch.contact.kind);
    let faulty = faulty_leg(case, first, touch).map(|leg| (touch, leg));
    let mut verdict = match faulty.or_else(another) {
        Some((touch, leg)) => mismatch(case, touch, leg, &obstacle),
        None if first.bot.state.path.is_unknown() => unplanned(case, touch, &obstacle),
        None => snag(case, touch, &obstacle),
    };
    let wanted = route::wanted_speed(&pressed.bot)
        .map(|speed| format!("wants {speed:.1} m/s and "))
        .unwrap_or_default();
    let text = format!(
        "{wanted}makes {:.1} m/s; it is against the obstacle {:.0}% of the time",
        pressed.speed(),
        share * 100.0
    );
    verdict.evidence.push(pressed.when.shows(text));
    Some(verdict)
}

/// A bot that shies from walls may hover before one and seldom touch it. The geometry then has to
/// show that its plan goes through.
pub(super) fn test_glancing(case: &Case) -> Option<Verdict> {
    across_the_plan(case).map(|(touch, leg)| mismatch(case, touch, leg, &describe(&touch.contact)))
}

/// A contact with a wall that the geometry shows to be across this leg of the bot's plan.
pub(super) fn across_the_plan<'a>(case: &Case<'a>) -> Option<(&'a Touch, Leg)> {
    let head_on = case.episode.stuck().filter(|sample| sample.is_stopped_head_on());
    head_on.take(GLANCES).find_map(|sample| plan_through(case, sample))
}

/// The same of one sample's contact.
fn plan_through<'a>(case: &Case, sample: &'a Sample) -> Option<(&'a Touch, Leg)> {
    let (geometry, touch) = (case.header.geometry.as_ref()?, sample.since.touch.as_ref()?);
    match surfaces::passage(geometry, &sample.bot, touch, &touch.plan.as_ref()?.1)? {
        Passage::Through(leg) => Some((touch, leg)),
        Passage::Past => None,
    }
}

/// The planned leg that runs into the obstacle, if one does.
fn faulty_leg(case: &Case, sample: &Sample, touch: &Touch) -> Option<Leg> {
    let (radius, (leg, path)) = (route::radius(&sample.bot), touch.plan.as_ref()?);
    let geometry = case.header.geometry.as_ref();
    let leeway = match geometry.and_then(|geometry| surfaces::passage(geometry, &sample.bot, touch, path)) {
        Some(Passage::Through(leg)) => return Some(leg),
        // The leg may still pass too close to the wall for the body.
        Some(Passage::Past) => surfaces::LEEWAY * radius,
        None => radius,
    };
    (astray(touch, *leg) <= leeway).then_some(*leg)
}

fn astray(touch: &Touch, leg: Leg) -> f32 {
    leg.nearest(touch.pos).xz().distance(touch.pos.xz())
}

fn mismatch(case: &Case, touch: &Touch, leg: Leg, obstacle: &str) -> Verdict {
    let [from, to, at] = [leg.from, leg.to, touch.pos].map(|point| words::coordinates(point.into()));
    Verdict {
        cause: "navmesh-mismatch",
        summary: format!(
            "{} followed its path into {obstacle} and was held there {}",
            case.name(),
            case.span()
        ),
        evidence: vec![touch.when.shows(format!(
            "first contact: {} at {at}, {:.2} m from the planned leg {from} to {to}, which runs into it",
            describe(&touch.contact),
            astray(touch, leg)
        ))],
        suggestion: remedy(touch),
        ..Verdict::default()
    }
}

/// What to do about an obstacle that the navmesh does not know.
pub(super) fn remedy(touch: &Touch) -> String {
    let remedy = match &*touch.contact.kind {
        "ceiling" => "Raise the opening, or bake the navmesh again with this bot's height",
        "step" => "Lower the step or add a ramp, or bake the navmesh again with this bot's step height",
        "slope" => "Ease the slope, or bake the navmesh again with this bot's steepest slope",
        "dynamic" => "Carve the obstacle out of the navmesh while it stands there, and plan again",
        _ => "Bake the navmesh again with this obstacle in it and this bot's radius",
    };
    let at = words::coordinates(touch.pos.into());
    format!("{remedy}: the navmesh calls {at} passable, and collision does not.")
}

fn snag(case: &Case, touch: &Touch, obstacle: &str) -> Verdict {
    let at = words::coordinates(touch.pos.into());
    let (how, detail) = match touch.plan {
        Some((leg, _)) => ("left its path and", format!("{:.2} m off its planned leg", astray(touch, leg))),
        None => ("moved with no path and", "with no path to follow".to_owned()),
    };
    let mut verdict = Verdict {
        cause: "snagged",
        summary: format!("{} {how} caught on {obstacle} {}", case.name(), case.span()),
        evidence: vec![
            touch.when.shows(format!("first contact: {} at {at}, {detail}", describe(&touch.contact))),
        ],
        suggestion:
            "Move on to the next waypoint only when the way to it is clear for the whole body, and plan \
                     again from where the bot stands when it is blocked."
                .into(),
        ..Verdict::default()
    };
    let is_just_before =
        |it: &&Sample| (0.0..=LAPSE_SECONDS).contains(&(touch.when.seconds - it.when.seconds));
    let mut before = case.episode.lead.iter().chain(&case.episode.samples).filter(is_just_before);
    if let Some(jostled) = before.find(|sample| sample.since.bumped) {
        verdict.evidence.push(jostled.when.shows("is jostled by another bot"));
        verdict.suggestion =
            "Plan again from where the bot stands when other bots have pushed it off its path, \
                              or have it wait its turn."
                .into();
    }
    verdict
}

fn unplanned(case: &Case, touch: &Touch, obstacle: &str) -> Verdict {
    Verdict {
        cause: "unknown",
        summary: format!("{} pushed against {obstacle} {}", case.name(), case.span()),
        evidence: vec![touch.when.shows(format!("first contact: {}", describe(&touch.contact)))],
        suggestion: "Record `path`: it tells a bot that strayed (snagged) from a plan that was wrong (navmesh-mismatch)."
            .into(),
        needs: vec!["path"],
        ..Verdict::default()
    }
}

/// As `a step (0.62 m, limit 0.45 m)`.
pub(crate) fn describe(contact: &Contact) -> String {
    let (what, measure, bound) = match &*contact.kind {
        "ceiling" => ("a low ceiling", "clearance", "needs"),
        "step" => ("a high step", "step", "limit"),
        "slope" => ("a steep slope", "slope", "limit"),
        "dynamic" => ("a dynamic obstacle", "measured", "limit"),
        "wall" => ("a wall", "measured", "limit"),
        kind => return format!("an obstacle ({kind})"),
    };
    let amount = |value: f32| match &*contact.kind {
        "slope" => format!("{:.0}°", value.to_degrees()),
        _ => format!("{value:.2} m"),
    };
    match (contact.measured.map(amount), contact.limit.map(amount)) {
        (Some(measured), Some(limit)) => format!("{what} ({measure} {measured}, {bound} {limit})"),
        (Some(measured), None) => format!("{what} ({measure} {measured})"),
        _ => what.to_owned(),
    }
}
