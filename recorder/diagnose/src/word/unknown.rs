//! What can be said when no rule holds, and which fields would settle it.

use super::{
    body::QUOTED,
    case::{Account, Case},
};
use crate::{route, spelling::list};

pub(crate) fn lacks_evidence(case: &Case) -> Option<Account> {
    let (motion, bot) = (&case.features.motion, &case.episode.first().bot);
    let (stands, wishes) = (!motion.is_moving, route::wish(bot).is_some());
    let may_have_goal = !bot.state.goal.is_empty();
    let settlers = [
        ("goal", true, "where it was going"),
        ("want", stands, "whether it was trying to move"),
        ("hold", stands && !wishes, "whether it stood there on purpose"),
        ("path", may_have_goal, "whether it had a way there"),
        ("contact", stands && may_have_goal, "what stopped it"),
        ("forces", stands && may_have_goal, "whether its steering cancelled"),
        ("on_navmesh", stands && bot.state.path.is_empty(), "whether it could plan"),
        ("target", !stands, "whether it was circling in a fight"),
        ("behaviour", true, "what its AI was doing"),
    ];
    let is_missing =
        |&(field, would_tell, _): &(&str, bool, &str)| would_tell && !case.features.fields.has(field);
    let missing = Vec::from_iter(settlers.into_iter().filter(is_missing).take(QUOTED));

    let (name, span) = (case.name(), case.span());
    let may_be_meant = missing.iter().any(|(field, ..)| matches!(*field, "hold" | "target"));
    let doubt = if may_be_meant { ", perhaps on purpose" } else { "" };
    let summary = match stands {
        true => format!("{name} made no progress {span}{doubt}"),
        false => {
            format!("{name} kept going over the same {} of ground {span}{doubt}", case.length(motion.extent))
        }
    };
    let mut asks = Vec::from_iter(missing.iter().map(|(field, _, tells)| format!("`{field}` ({tells})")));
    let claims = &case.features.claims;
    if claims.fight.first.is_some() && !claims.shows_damage {
        asks.insert(0, "`hit` events (whether its fight came to anything)".to_owned());
    }
    let suggestion = match asks.is_empty() {
        true => "The trace fits no known cause. Step through its decisions from the start frame.".into(),
        false => format!("The trace lacks the evidence. Record {}.", list(asks)),
    };
    Some(Account {
        summary,
        evidence: vec![case.travel()],
        suggestion,
        needs: missing.iter().map(|(field, ..)| *field).collect(),
        ..Account::default()
    })
}
