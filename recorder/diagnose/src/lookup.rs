//! Finding the incident that a user, a link or an edit list names.

use crate::Incident;

/// An id still names an incident that has since moved this far from its frame, in seconds.
const DRIFT_SECONDS: f64 = 15.0;

/// Why [`find_incident`] found none. It reads on from a recording's name: "match-1 has no incident…".
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoSuchIncident {
    #[error("has no incidents: no bot got stuck in it")]
    NoneAtAll,
    #[error("has no incident {wanted:?}: give a number from 1 to {count}, or an id from `botscope why`")]
    NoneLikeIt { wanted: String, count: usize },
}

/// By its id, or by its number counted from 1.
///
/// An id is a bot's id and a start frame, and other settings or another version of the diagnosis may start
/// the same episode at another frame. So an id that is not there means that bot's incident which holds the
/// frame, or else its nearest.
pub fn find_incident<'a>(
    incidents: &'a [Incident],
    wanted: &str,
    tick_hz: f64,
) -> Result<&'a Incident, NoSuchIncident> {
    if incidents.is_empty() {
        return Err(NoSuchIncident::NoneAtAll);
    }
    let wanted = wanted.trim().trim_start_matches('#');
    let exact = incidents.iter().find(|incident| incident.id == wanted);
    let numbered = || incidents.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    let found = exact.or_else(|| nearest(incidents, wanted, tick_hz)).or_else(numbered);
    found.ok_or_else(|| NoSuchIncident::NoneLikeIt { wanted: wanted.to_owned(), count: incidents.len() })
}

fn nearest<'a>(incidents: &'a [Incident], id: &str, tick_hz: f64) -> Option<&'a Incident> {
    // From the right, because a bot's id may be negative.
    let (bot, frame) = id.rsplit_once('-')?;
    let bot: i64 = bot.parse().ok()?;
    let frame: u64 = frame.parse().ok()?;
    let frames_away = |incident: &Incident| {
        incident.start_frame.0.saturating_sub(frame).max(frame.saturating_sub(incident.end_frame.0))
    };
    let of_the_bot = incidents.iter().filter(|incident| incident.bot_id.0 == bot);
    let nearest = of_the_bot.min_by_key(|incident| frames_away(incident))?;
    (frames_away(nearest) as f64 <= DRIFT_SECONDS * tick_hz).then_some(nearest)
}

#[cfg(test)]
mod tests {
    use botscope_trace::{BotId, FrameNumber};

    use super::*;

    #[test]
    fn an_id_finds_its_episode_after_the_first_frame_has_moved() {
        let incidents = [(3, 100, 400), (-3, 120, 300), (3, 500, 900)].map(|(bot, start, end)| Incident {
            id: format!("{bot}-{start}"),
            bot_id: BotId(bot),
            start_frame: FrameNumber(start),
            end_frame: FrameNumber(end),
            ..Incident::default()
        });
        let found = |wanted| find_incident(&incidents, wanted, 10.0).ok().map(|incident| &*incident.id);
        for (wanted, expected) in [
            ("3-500", "3-500"),
            ("3-399", "3-100"),
            ("3-440", "3-100"),
            ("3-460", "3-500"),
            ("3-1050", "3-500"),
            ("-3-0", "-3-120"),
            ("2", "-3-120"),
            (" #3", "3-500"),
        ] {
            assert_eq!(found(wanted), Some(expected), "{wanted}");
        }
        for wanted in ["3-1051", "4-100", "0", "4", "-3", "3-", "", "jam"] {
            assert_eq!(found(wanted), None, "{wanted}");
        }
        assert_eq!(find_incident(&[], "1", 10.0), Err(NoSuchIncident::NoneAtAll));
    }
}
