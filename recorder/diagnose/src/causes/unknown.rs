use super::{Case, Verdict};
use crate::{route, words};

/// What can be said when no test holds, and which fields would settle it.
pub(super) fn verdict(case: &Case) -> Verdict {
    let episode = case.episode;
    let (first, is_moving) = (episode.first(), episode.is_moving());
    let (bot, state) = (&first.bot, &first.bot.state);
    let (wants_to_move, stands) = (route::wanted_speed(bot).is_some(), !is_moving);
    let never =
        |is_unknown: fn(&botscope_trace::Bot) -> bool| episode.stuck().all(|sample| is_unknown(&sample.bot));
    let settlers = [
        ("goal", state.goal.is_unknown(), "where it was going"),
        ("want", stands && never(|bot| bot.want.is_unknown()), "whether it was trying to move"),
        ("hold", stands && !wants_to_move && state.hold.is_unknown(), "whether it stood there on purpose"),
        ("path", state.path.is_unknown() && !state.goal.is_empty(), "whether it had a way there"),
        ("contact", stands && wants_to_move && !case.has_contacts, "what stopped it"),
        (
            "forces",
            stands && !state.goal.is_empty() && never(|bot| bot.forces.is_unknown()),
            "whether its steering cancelled",
        ),
        (
            "on_navmesh",
            stands && state.path.is_empty() && state.on_navmesh.is_unknown(),
            "whether it could plan",
        ),
        ("target", is_moving && state.target.is_unknown(), "whether it was circling in a fight"),
        ("behaviour", state.behaviour.is_unknown(), "what its AI was doing"),
    ];
    let missing: Vec<_> = settlers.into_iter().filter(|settler| settler.1).take(3).collect();

    let (name, span) = (case.name(), case.span());
    let may_be_meant = missing.iter().any(|settler| matches!(settler.0, "hold" | "target"));
    let doubt = if may_be_meant { ", perhaps on purpose" } else { "" };
    let summary = match state.link.get() {
        Some(link) => format!("{name} waited on a {link} {span}"),
        None if is_moving => {
            format!("{name} kept going over the same {:.1} m of ground {span}{doubt}", episode.extent())
        }
        None => format!("{name} made no progress {span}{doubt}"),
    };
    let asks = missing.iter().map(|(field, _, tells)| format!("`{field}` ({tells})"));
    let suggestion = match state.link.get() {
        Some(link) => format!("Check that this {link} works, and give the wait for it a time limit."),
        None if missing.is_empty() => {
            "The trace fits no known cause. Step through its decisions from the start frame.".into()
        }
        None => format!("The trace lacks the evidence. Record {}.", words::list(asks)),
    };
    let (seconds, travelled) = (episode.judged_seconds(), episode.speed() * episode.judged_seconds());
    let text = format!("travels {travelled:.1} m in {seconds:.0} s, all within {:.1} m", episode.extent());
    Verdict {
        cause: "unknown",
        summary,
        evidence: vec![first.when.shows(text)],
        suggestion,
        needs: missing.iter().map(|settler| settler.0).collect(),
        ..Verdict::default()
    }
}
