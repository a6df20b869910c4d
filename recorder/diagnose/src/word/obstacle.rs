//! The level, or an object in it, stops a bot that wants to move.

use super::{
    body::QUOTED,
    case::{Account, Case, effort, percent},
};
use crate::{
    Evidence,
    measure::{Fit, Meeting, Misfit},
    spelling::times,
    watch::{Sample, Touch},
};

const CLEAR_THE_WAY: &str = "Carve it out of the navmesh while it stands there, and plan again. \
    If it is a door, have the bot open it, and close its link while it is locked.";

const KEEP_TO_THE_PATH: &str = "Move on to the next waypoint only when the way to it is clear for the whole \
    body, and plan again from where the bot stands when it is blocked.";

const RECORD_THE_PATH: &str = "Record the `points` of its `path`: they tell a bot that strayed (snagged) \
    from a plan that was wrong (navmesh-mismatch).";

pub(crate) fn is_blocked(case: &Case) -> Option<Account> {
    let spell = case.features.obstacle.by_object;
    let (touch, settled) = spell.first?.touch().zip(spell.settled)?;
    let object = case.obstacle(touch);
    Some(Account {
        summary: format!("{} was blocked by {object} {}", case.name(), case.span()),
        evidence: vec![
            touch.when.shows(format!("is at {} when {object} first holds it back", case.at(touch.pos))),
            pressing(case, settled, spell.share),
        ],
        suggestion: CLEAR_THE_WAY.into(),
        variant: Some("obstacle"),
        object: case.object(touch),
        ..Account::default()
    })
}

pub(crate) fn runs_at_it(case: &Case) -> Option<Account> {
    let runs = &case.features.obstacle.runs_at_object;
    let touch = runs.first()?.touch()?;
    let object = case.obstacle(touch);
    let run = |it: &&Sample| it.when.shows(format!("is at {} when it runs into {object}", case.at(it.pos())));
    Some(Account {
        summary: format!(
            "{} ran into {object} {} {}, and did not get past",
            case.name(),
            times(runs.len()),
            case.span_at(touch.pos)
        ),
        evidence: runs.iter().take(QUOTED).map(run).chain([case.travel()]).collect(),
        suggestion: CLEAR_THE_WAY.into(),
        variant: Some("obstacle"),
        position: Some(touch.pos),
        object: case.object(touch),
        ..Account::default()
    })
}

pub(crate) fn follows_its_path_into_it(case: &Case) -> Option<Account> {
    let (meeting, holder, pressing) = struggle(case)?;
    let mut account = mismatch(case, meeting, holder);
    account.evidence.push(pressing);
    Some(account)
}

/// A bot that shies from walls may hover before one and seldom touch it.
pub(crate) fn hovers_before_it(case: &Case) -> Option<Account> {
    let meeting = case.features.obstacle.across_plan?;
    Some(mismatch(case, meeting, meeting.touch))
}

fn mismatch(case: &Case, Meeting { touch, fit }: Meeting, holder: &Touch) -> Account {
    let (how, needs) = match fit {
        Fit::Into(leg) => (
            format!(
                "{} from the planned leg {} to {}, which runs into it",
                case.terms.exact(leg.distance(touch.pos)),
                case.at(leg.from),
                case.at(leg.to)
            ),
            Vec::new(),
        ),
        _ => ("head on, along a path whose points are not recorded".to_owned(), vec!["path"]),
    };
    let (met, held) = met_and_held(case, touch, holder);
    let held = held.map_or("there".to_owned(), |holder| format!("by {holder}"));
    Account {
        summary: format!("{} followed its path into {met} and was held {held} {}", case.name(), case.span()),
        evidence: vec![first_contact(case, touch, &how)],
        suggestion: remedy(case, touch),
        variant: Some(variant(misfit(case, touch))),
        object: case.object(holder),
        needs,
        ..Account::default()
    }
}

/// What to do about an obstacle that the navmesh does not know.
pub(super) fn remedy(case: &Case, touch: &Touch) -> String {
    let remedy = match misfit(case, touch) {
        Some(Misfit::TooTall) => "Raise the opening, or bake the navmesh again with this bot's height",
        Some(Misfit::Step) => {
            "Lower the step or add a ramp, or bake the navmesh again with this bot's step height"
        }
        Some(Misfit::Slope) => "Ease the slope, or bake the navmesh again with this bot's steepest slope",
        Some(Misfit::TooWide) => "Make more room, or bake the navmesh again with this bot's radius",
        None if &*touch.contact.kind == "dynamic" => {
            "Carve the obstacle out of the navmesh while it stands there, and plan again"
        }
        None => "Bake the navmesh again with this obstacle in it and this bot's radius",
    };
    format!(
        "{remedy}: the navmesh calls the way on from {} passable, and collision does not.",
        case.at(touch.pos)
    )
}

fn misfit(case: &Case, touch: &Touch) -> Option<Misfit> {
    Misfit::of(case.level, &case.episode.last.bot, touch)
}

fn variant(misfit: Option<Misfit>) -> &'static str {
    match misfit {
        Some(Misfit::TooTall) => "too-tall",
        Some(Misfit::TooWide) => "too-wide",
        Some(Misfit::Step) => "step",
        Some(Misfit::Slope) => "slope",
        None => "obstacle",
    }
}

pub(crate) fn is_snagged(case: &Case) -> Option<Account> {
    let (Meeting { touch, fit }, holder, pressing) = struggle(case)?;
    let (did, how) = match fit {
        Fit::Astray(metres) => {
            ("left its path and caught", format!("{} off its path", case.terms.exact(metres)))
        }
        Fit::NoPath => ("moved with no path and caught", "with no path to follow".to_owned()),
        _ => ("caught", "at a slant, along a path whose points are not recorded".to_owned()),
    };
    let mut evidence = vec![first_contact(case, touch, &how), pressing];
    let jostled = case.features.obstacle.jostled;
    evidence.extend(jostled.map(|sample| sample.when.shows("is jostled by another bot")));
    let suggestion = match (jostled, fit) {
        (Some(_), _) => {
            "Plan again from where the bot stands when other bots have pushed it off its path, or have it \
             wait its turn."
        }
        (None, Fit::NoPath) => "Plan a path before moving, unless the way is clear for the whole body.",
        (None, _) => KEEP_TO_THE_PATH,
    };
    let (met, held) = met_and_held(case, touch, holder);
    let then = held.map_or(String::new(), |holder| format!(" and then on {holder}"));
    Some(Account {
        summary: format!("{} {did} on {met}{then} {}", case.name(), case.span()),
        evidence,
        suggestion: suggestion.into(),
        variant: (suggestion == KEEP_TO_THE_PATH).then_some("cut-corner"),
        object: case.object(holder),
        ..Account::default()
    })
}

/// With no paths in the trace, nothing says whether the plan or the bot was at fault.
pub(crate) fn pushes(case: &Case) -> Option<Account> {
    let (Meeting { touch, .. }, holder, pressing) = struggle(case)?;
    Some(Account {
        summary: format!("{} pushed against {} {}", case.name(), case.obstacle(holder), case.span()),
        evidence: vec![touch.when.shows(format!("first touches {}", case.obstacle(touch))), pressing],
        suggestion: RECORD_THE_PATH.into(),
        object: case.object(holder),
        needs: vec!["path"],
        ..Account::default()
    })
}

/// The trace has no contacts, so this says what the geometry shows and no more.
pub(crate) fn stands_before_it(case: &Case) -> Option<Account> {
    let (touch, fit) = case.features.obstacle.inferred.as_ref()?;
    let (how, suggestion, needs) = match *fit {
        Fit::Into(leg) => {
            let how = format!("; the planned leg {} to {} runs into it", case.at(leg.from), case.at(leg.to));
            (how, remedy(case, touch), vec!["contact"])
        }
        Fit::Astray(metres) => {
            (format!(", {} off its path", case.terms.exact(metres)), KEEP_TO_THE_PATH.into(), vec!["contact"])
        }
        _ => (String::new(), RECORD_THE_PATH.into(), vec!["path", "contact"]),
    };
    let (obstacle, settled) = (case.obstacle(touch), case.episode.first());
    Some(Account {
        summary: format!("{} stood against {obstacle}, heading into it, {}", case.name(), case.span()),
        evidence: vec![
            touch.when.shows(format!("the level has {obstacle} right ahead of {}{how}", case.at(touch.pos))),
            settled.when.shows(effort(case, settled)),
        ],
        suggestion,
        object: case.object(touch),
        needs,
        ..Account::default()
    })
}

/// The first contact, the one that then held it, and the evidence of that.
fn struggle<'a>(case: &Case<'a>) -> Option<(Meeting<'a>, &'a Touch, Evidence)> {
    let obstacle = &case.features.obstacle;
    let settled = obstacle.stopped.settled?;
    Some((obstacle.meeting?, settled.touch()?, pressing(case, settled, obstacle.stopped.share)))
}

/// What it met, and what then held it if that is another collider.
fn met_and_held(case: &Case, met: &Touch, holder: &Touch) -> (String, Option<String>) {
    match case.object(met).zip(case.object(holder)) {
        Some((first, then)) if first != then => (case.obstacle(met), Some(case.obstacle(holder))),
        _ => (case.obstacle(holder), None),
    }
}

fn first_contact(case: &Case, touch: &Touch, how: &str) -> Evidence {
    let (place, obstacle) = (case.at(touch.pos), case.obstacle(touch));
    touch.when.shows(format!("is at {place} when it first touches {obstacle}, {how}"))
}

fn pressing(case: &Case, sample: &Sample, share: f32) -> Evidence {
    sample.when.shows(format!(
        "{}; the obstacle holds it back {} of the time",
        effort(case, sample),
        percent(share)
    ))
}
