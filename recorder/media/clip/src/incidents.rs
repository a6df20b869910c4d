//! How incidents are shown, which a clip and the viewer have in common.

use std::ops::Range;

use botscope_diagnose::{Incident, Run};
use botscope_render::{Camera, Cutaway, Hotspot, Mark};
use botscope_trace::{Error, Reader};
use glam::Vec3;

const LEAD_UP_SECONDS: f64 = 4.0;
const AFTERMATH_SECONDS: f64 = 1.5;
/// A bot that is stuck for minutes has shown all that there is to see by then.
const LONGEST_SHOWN_SECONDS: f64 = 20.0;
/// The moment that shows an incident best is chosen among this many.
const MOMENTS: u32 = 40;
/// How much a view of a place shows from top to bottom, and how far above it the level is cut away, in metres.
const PLACE_VIEW: f32 = 18.0;
const HEADROOM: f32 = 2.0;

/// The lead-up and the incident, in seconds of a recording that lasts `length`.
pub fn worth_watching(incident: &Incident, length: f64) -> Range<f64> {
    let end = incident.end_seconds.min(incident.start_seconds + LONGEST_SHOWN_SECONDS);
    // What came before it spawned is its corpse, or another place altogether.
    let earliest = incident.appeared_seconds.min(incident.start_seconds).max(0.0);
    (incident.start_seconds - LEAD_UP_SECONDS).max(earliest)..(end + AFTERMATH_SECONDS).min(length)
}

/// The part of `shown` in which the bot is stuck.
pub(crate) fn during(incident: &Incident, shown: &Range<f64>) -> Range<f64> {
    let [from, to] =
        [incident.start_seconds, incident.end_seconds].map(|time| time.max(shown.start).min(shown.end));
    from..to
}

/// The time within `stuck` that makes the best picture: the bot is at `place`, is against
/// whatever stops it, and has been there long enough to leave a trail.
pub(crate) fn telling_moment(
    incident: &Incident,
    place: Vec3,
    reader: &Reader,
    stuck: Range<f64>,
) -> Result<f64, Error> {
    let Range { start: from, end: to } = stuck;
    let middle = f64::midpoint(from, to);
    let (mut best, mut least_flaw) = (middle, f64::INFINITY);
    for step in 0..MOMENTS {
        let seconds = from + (to - from) * f64::from(step) / f64::from(MOMENTS);
        let Some(frame) = reader.frame_at(seconds)? else { continue };
        let Some(bot) = frame.bot(incident.bot_id).filter(|bot| bot.state.is_alive()) else { continue };
        let radii_away = Vec3::from(bot.pos).distance(place) / bot.info.radius().max(0.05);
        let is_free = bot.contacts.get().into_iter().flatten().all(|contact| contact.bot.is_some());
        // Other bots come and go, so touching one says little. Each flaw counts about as much as standing a few radii away.
        let flaw = f64::from(radii_away) + if is_free { 4.0 } else { 0.0 } + (seconds - middle).abs() / 2.0;
        if flaw < least_flaw {
            (best, least_flaw) = (seconds, flaw);
        }
    }
    Ok(best)
}

/// The view of a place that a report names.
pub fn above(place: Vec3) -> Camera {
    let cutaway = Cutaway { above: place + Vec3::Y * HEADROOM, radius: f32::INFINITY };
    Camera { cutaway: Some(cutaway), ..Camera::top_down(place, PLACE_VIEW) }
}

pub fn under_way(incidents: &[Incident], seconds: f64) -> impl Iterator<Item = &Incident> {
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
