//! How a wait compares with the others in the trace.

use botscope_trace::{Header, memory::short_name};

use crate::{
    Incident, NearMiss,
    names::Names,
    norms::Usual,
    spelling::count,
    terms::Terms,
    watch::{Ending, Stop, Wait},
};

/// Why a bot in this wait is let be.
pub(crate) fn excuse(wait: &Wait) -> String {
    match wait {
        Wait::Hold(hold) => format!("holding ({})", short_name(hold)),
        Wait::Link(link) => format!("on a link ({})", short_name(link)),
        Wait::Fight => "fighting".into(),
        Wait::Path => "waiting for a path".into(),
        Wait::Errand => "between errands".into(),
        Wait::Turn => "pausing, or stopping short of a goal".into(),
        Wait::Visit | Wait::DeadEnd => "at the edge of a goal".into(),
        Wait::Post => "standing where it was put, was sent or chose to stop".into(),
        Wait::Unexplained => "standing, with no reason recorded".into(),
    }
}

/// Adds how long the others of its kind took to the incident of a hold or a link.
pub(crate) fn compare(incident: &mut Incident, stop: &Stop, usual: Usual) {
    let range = match [usual.lower_quartile, usual.upper_quartile].map(|seconds| format!("{seconds:.0}")) {
        [low, high] if low == high => format!("about {low} s"),
        [low, high] => format!("{low} to {high} s"),
    };
    let text = match &stop.wait {
        Some(Wait::Hold(hold)) => {
            incident.summary += &format!(", where that usually takes {range}");
            format!(
                "in this trace, {} ({}) ended, typically after {range}",
                count(usual.count, "other hold"),
                short_name(hold)
            )
        }
        Some(Wait::Link(link)) if !stop.is_moving => {
            format!(
                "in this trace, {} at a link ({}) got a bot across, typically after {range}",
                count(usual.count, "other wait"),
                short_name(link)
            )
        }
        _ => return,
    };
    incident.evidence.push(stop.start.shows(text));
    incident.evidence.sort_by_key(|evidence| evidence.frame);
}

pub(crate) fn near_miss(stop: &Stop, names: &Names, header: &Header) -> NearMiss {
    let doing = stop.wait.as_ref().map(|wait| format!(" while {}", excuse(wait))).unwrap_or_default();
    let why = match (&stop.wait, &stop.ending) {
        _ if stop.strain < 1.0 => "which is too short to count",
        (Some(Wait::Link(_)), Some(Ending::Crossed | Ending::Arrived)) => "and then got across",
        (Some(Wait::Fight), Some(Ending::Fought)) => "and then the fight went on",
        (Some(Wait::Link(_)), ending) if Ending::is_cut_short(ending.as_ref()) => "and was cut short",
        _ => "which is usual in this trace",
    };
    let terms = Terms::new(header, None);
    let (label, place) = (names.label(stop.bot), terms.place(stop.position));
    NearMiss {
        bot: names.name(stop.bot).to_string(),
        bot_id: stop.bot,
        start_frame: stop.start.frame,
        start_seconds: stop.start.seconds,
        seconds_lost: stop.seconds,
        position: stop.position.into(),
        game_position: terms.numbers(stop.position),
        summary: format!("{label} made no progress for {:.1} s at {place}{doing}, {why}", stop.seconds),
    }
}
