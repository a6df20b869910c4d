//! Times of day, which start again at midnight.

use std::collections::HashSet;

use botscope_trace::BotId;

const DAY: f64 = 86_400.0;

/// A spreadsheet saves a time of day that has decimals as `MM:SS.0`, which starts again every hour.
const HOUR: f64 = 3600.0;

/// The clock has started again only if that brings a time this near to its neighbour's, as a share of a lap.
const NEAR: f64 = 1.0 / 24.0;

#[derive(Default)]
pub(super) struct Clock {
    /// The times of the first row and the latest.
    ends: Option<(f64, f64)>,
    bots: HashSet<BotId>,
}

impl Clock {
    /// Takes each row in the file's order, and gives a time that runs on. `shown` is the cell in seconds.
    pub fn unwind(&mut self, cell: &str, shown: f64, bot: BotId) -> f64 {
        let lap = match cell.matches(':').count() {
            1 => HOUR,
            2 => DAY,
            _ => return shown,
        };
        if !(0.0..lap).contains(&shown) {
            return shown;
        }
        let (first, latest) = self.ends.unwrap_or((shown, shown));
        let beside = |other: f64| shown + ((other - shown) / lap).round() * lap;
        let gap = |other: f64| (beside(other) - other).abs();
        // In a table that is in order of bot, each new one goes back to the start.
        let neighbour = if self.bots.insert(bot) && gap(first) < gap(latest) { first } else { latest };
        let time = match gap(neighbour) <= NEAR * lap {
            true => beside(neighbour),
            false => shown + (neighbour / lap).floor() * lap,
        };
        self.ends = Some((first, time));
        time
    }
}
