//! How incidents are shown, which a clip and the viewer have in common.

use std::ops::Range;

use botscope_diagnose::{Incident, Run};
use botscope_render::{Hotspot, Mark};

const LEAD_UP_SECONDS: f64 = 4.0;
const AFTERMATH_SECONDS: f64 = 1.5;
/// A bot that is stuck for minutes has shown all that there is to see by then.
const LONGEST_SHOWN_SECONDS: f64 = 20.0;

/// The lead-up and the incident, in seconds of a recording that lasts `length`.
pub fn worth_watching(incident: &Incident, length: f64) -> Range<f64> {
    let end = incident.end_seconds.min(incident.start_seconds + LONGEST_SHOWN_SECONDS);
    // What came before it spawned is its corpse, or another place altogether.
    let earliest = incident.appeared_seconds.min(incident.start_seconds).max(0.0);
    (incident.start_seconds - LEAD_UP_SECONDS).max(earliest)..(end + AFTERMATH_SECONDS).min(length)
}

pub(crate) fn under_way(incidents: &[Incident], seconds: f64) -> impl Iterator<Item = &Incident> {
    incidents
        .iter()
        .filter(move |incident| (incident.start_seconds..=incident.end_seconds).contains(&seconds))
}

pub fn marks(incidents: &[Incident], seconds: f64) -> Vec<Mark> {
    let mark = |incident: &Incident| Mark {
        bot: Some(incident.bot_id),
        position: incident.position.into(),
        label: format!("stuck: {}", incident.cause),
    };
    under_way(incidents, seconds).map(mark).collect()
}

/// One recording's hotspots, as the renderer takes them.
pub fn hotspots(incidents: &[Incident]) -> Vec<Hotspot> {
    let run = Run { incidents: incidents.to_vec(), ..Run::default() };
    let found = botscope_diagnose::hotspots(&[run]);
    found.iter().map(|spot| Hotspot { position: spot.position.into(), incidents: spot.incidents }).collect()
}

/// The bot, the cause, and how far into the incident `seconds` is.
pub(crate) fn heading(incident: &Incident, seconds: f64) -> String {
    let Incident { bot, cause, start_seconds: start, end_seconds: end, .. } = incident;
    match seconds {
        _ if seconds < *start => format!("{bot} · {cause} · in {:.1} s", start - seconds),
        _ if seconds <= *end => format!("{bot} · {cause} · stuck for {:.1} s", seconds - start),
        _ => format!("{bot} · {cause} · ended after {:.1} s", end - start),
    }
}
