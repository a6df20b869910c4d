//! Moments as people type them.

use anyhow::{Context, Result};
use jiff::{Span, Timestamp, ToSpan, ZonedDateTime, civil::DateTime};

pub fn parse(text: &str) -> Result<Timestamp> {
    moment(text, &ZonedDateTime::now())
        .context("write today, yesterday, monday, 2h, '3 days', 2026-03-14 or 2026-03-14T09:30")
}

fn moment(text: &str, now: &ZonedDateTime) -> Option<Timestamp> {
    let word = text.trim().to_lowercase();
    let is_named = |(back, day): &(i32, ZonedDateTime)| {
        let weekday = day.strftime("%A").to_string().to_lowercase();
        word == weekday || word == weekday[..3] || matches!((&*word, back), ("today", 0) | ("yesterday", 1))
    };
    let named = || (0..7).map(|back| (back, now - back.days())).find(is_named)?.1.start_of_day().ok();
    let ago = || now.checked_sub(word.parse::<Span>().ok()?.abs()).ok();
    let local = || text.trim().parse::<DateTime>().ok()?.to_zoned_datetime(now.time_zone().clone()).ok();
    text.trim().parse().ok().or_else(|| Some(named().or_else(ago).or_else(local)?.timestamp()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_start_at_local_midnight() {
        let saturday: ZonedDateTime = "2026-03-14T01:30+09:00[+09:00]".parse().unwrap();
        for (text, expected) in [
            ("today", "2026-03-13T15:00:00Z"),
            ("Yesterday", "2026-03-12T15:00:00Z"),
            ("monday", "2026-03-08T15:00:00Z"),
            ("2h", "2026-03-13T14:30:00Z"),
            ("3 days ago", "2026-03-10T16:30:00Z"),
            ("2026-01-02", "2026-01-01T15:00:00Z"),
            ("2026-01-02 09:30", "2026-01-02T00:30:00Z"),
            ("2026-01-02T09:30:00Z", "2026-01-02T09:30:00Z"),
        ] {
            assert_eq!(moment(text, &saturday).map(|it| it.to_string()).as_deref(), Some(expected), "{text}");
        }
        assert_eq!(moment("soonish", &saturday), None);
    }
}
