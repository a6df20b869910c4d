//! Other bots are in its way.

use super::{
    case::{Account, Case, effort, percent},
    obstacle,
};
use crate::{
    Evidence,
    measure::Features,
    spelling::{clock, list},
    watch::End,
};

/// Of a longer chain, only this many bots are named.
const NAMED: usize = 4;

const GIVE_WAY: &str =
    "Give one bot the right of way and have the other back out, or widen the passage to two bodies.";

pub(crate) fn is_jammed(case: &Case) -> Option<Account> {
    let mut account = behind_a_bot(case).or_else(|| against_a_bot(case))?;
    // In a crowd each bot is at the front only now and then, so none may have the level as its cause.
    if let Some(meeting) = case.features.obstacle.across_plan {
        let obstacle = case.obstacle(meeting.touch);
        account.summary += &format!(", in front of {obstacle} that its path runs into");
        account
            .evidence
            .push(meeting.touch.when.shows(format!("gets to the front, and is stopped by {obstacle}")));
        account.suggestion = obstacle::remedy(case, meeting.touch);
    }
    Some(account)
}

/// For an episode whose cause is found in a part of it.
pub(crate) fn is_in_the_way_too(whole: &Features) -> Option<Evidence> {
    let blocked = whole.crowd.blocked;
    Some(
        blocked
            .first?
            .when
            .shows(format!("other bots are in its way too, {} of the time", percent(blocked.share))),
    )
}

/// The trace says that it touches a bot, and not which.
fn against_a_bot(case: &Case) -> Option<Account> {
    Some(Account {
        summary: format!("{} was blocked by another bot {}", case.name(), case.span()),
        evidence: vec![
            case.features.crowd.blocked.first?.when.shows("wants to move, and has contact with a bot"),
        ],
        suggestion: GIVE_WAY.into(),
        ..Account::default()
    })
}

fn behind_a_bot(case: &Case) -> Option<Account> {
    let (name, span, spell) = (case.name(), case.span(), case.features.crowd.behind_blocker);
    let (first, settled) = spell.first.zip(spell.settled)?;
    let chain = settled.chain.as_ref()?;
    let mut names = Vec::from_iter(chain.links.iter().map(|&id| case.names.label(id).to_string()));
    let (ahead, head) = (names.first()?.clone(), names.last()?.clone());
    if names.len() > NAMED {
        let unnamed = format!("{} more", names.len() - NAMED + 1);
        names.splice(NAMED - 2..names.len() - 1, [unnamed]);
    }

    let who = if chain.links.len() == 1 { ahead.clone() } else { "a crowd".to_owned() };
    let (summary, suggestion) = match &chain.end {
        _ if chain.ends_at_goal => (
            format!("{name} could not get to {} {span}, because {who} stood there", case.goal()),
            "Give each bot its own place around a goal that they share, or count a bot as arrived once it \
             touches one that has."
                .into(),
        ),
        End::Cycle if chain.links.len() == 1 => (
            format!("{name} and {ahead} each waited for the other, which held {name} {span}"),
            GIVE_WAY.into(),
        ),
        End::Cycle => {
            (format!("{name}, {} blocked each other in a ring {span}", list(&names)), GIVE_WAY.into())
        }
        End::Stopped(Some(hold)) => (
            format!("{name} was blocked {span} by {head}, which stood there on purpose ({hold})"),
            format!(
                "Keep {hold} positions out of narrow places, or have {head} step aside for a bot that \
                 must pass."
            ),
        ),
        End::Stopped(None) | End::Moving => (
            format!("{name} waited {span} behind {ahead}, which was going nowhere"),
            format!("Find out why {head} stopped, and let a blocked bot plan around those in its way."),
        ),
    };
    let apart = match settled.since.bumped || case.terms.is_nothing(chain.gap) {
        true => "touching it".to_owned(),
        false => format!("{} from it", case.length(chain.gap)),
    };
    let ring = if chain.end == End::Cycle { format!(" → {name}") } else { String::new() };
    let mut account = Account {
        summary,
        evidence: vec![
            first.when.shows(format!("{ahead} blocks {name}")),
            settled.when.shows(format!("{}, with {ahead} {apart}", effort(case, settled))),
            settled.when.shows(format!("who waits for whom: {name} → {}{ring}", names.join(" → "))),
        ],
        suggestion,
        blockers: chain.links.to_vec(),
        ..Account::default()
    };
    if matches!(chain.end, End::Stopped(Some(_))) && !chain.ends_at_goal {
        tell_of_successor(case, &head, &mut account);
    }
    Some(account)
}

/// A guard may go and leave the jam that it began, and is not to be blamed for all of that.
fn tell_of_successor(case: &Case, head: &str, account: &mut Account) {
    let spell = case.features.crowd.after_head;
    if spell.share * case.episode.judged_seconds() >= case.features.settings.stuck_seconds
        && let Some(sample) = spell.first
        && let Some(chain) = &sample.chain
    {
        let ahead = case.names.label(chain.links[0]);
        account.summary += &format!(", and from {} by {ahead}", clock(sample.when.seconds));
        account.evidence.push(sample.when.shows(format!("{head} is out of the way, but {ahead} is not")));
    }
}
