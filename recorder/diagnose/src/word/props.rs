//! A door, a crate or a lift, by its name and what it did.

use super::case::{Account, Case, effort, percent};
use crate::{measure::Part, spelling::list};

pub(crate) fn is_in_the_way(case: &Case) -> Option<Account> {
    let part = case.features.props.in_the_way.as_ref()?;
    let (first, settled) = part.spell.first.zip(part.spell.settled)?;
    let name = &part.prop.info.name;
    let meets = if first.touch().is_some() { "is stopped by" } else { "stops before" };
    let is_door = &*part.prop.info.kind == "door";
    let suggestion = match is_door {
        true => format!(
            "Check what should open {name}, and that the bot triggers it. While it cannot be opened, close \
             its doorway in the navmesh and plan again."
        ),
        false => format!("Carve {name} out of the navmesh while it stands there, and plan again."),
    };
    Some(Account {
        summary: format!("{} was blocked by {name}{}, {}", case.name(), conduct(case, part), case.span()),
        evidence: vec![
            first.when.shows(format!(
                "{meets} {name}, which is at {}",
                case.terms.of_level().at(part.prop.pos.into())
            )),
            settled.when.shows(format!(
                "{}; {name} is in its way {} of the time",
                effort(case, settled),
                percent(part.spell.share)
            )),
        ],
        suggestion,
        variant: Some(if is_door { "door" } else { "obstacle" }),
        object: Some(name.clone()),
        ..Account::default()
    })
}

/// As `, which was shut throughout`.
pub(super) fn conduct(case: &Case, part: &Part) -> String {
    let has_moved = !case.terms.is_nothing(part.travel);
    match &part.states[..] {
        [] if has_moved => format!(", which moved {}", case.length(part.travel)),
        [] => ", which never moved".to_owned(),
        [state] => format!(", which was {state} throughout"),
        states => format!(", which was {} in turn", list(states)),
    }
}
