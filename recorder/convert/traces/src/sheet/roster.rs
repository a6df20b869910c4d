//! Who is in the game, which a table shows only by having rows for them.

use std::collections::{HashMap, HashSet};

use botscope_trace::{BotId, BotUpdate, Update, limits};

/// A bot with no row for this many seconds has left, and its next row brings it back.
const ABSENT_SECONDS: f64 = 10.0;

/// A bot whose last row is this near to the table's end is there to the end.
const ENDING_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(super) struct Roster {
    /// The time of each one's latest row.
    present: HashMap<BotId, f64>,
    /// The time of each bot's last row, when the whole table is known.
    last_rows: HashMap<BotId, f64>,
    end: f64,
}

impl Roster {
    /// `rows` are all of the table's, in order.
    pub fn foresee(&mut self, rows: impl Iterator<Item = (BotId, f64)>) {
        for (bot, time) in rows {
            self.last_rows.insert(bot, time);
            self.end = time;
        }
    }

    /// Notes a bot's row, and says whether the bot joins with it.
    pub fn attend(&mut self, bot: &mut BotUpdate, time: f64) -> bool {
        let joins = self.present.insert(bot.id, time).is_none();
        bot.left |= self.last_rows.get(&bot.id) == Some(&time) && time < self.end - ENDING_SECONDS;
        joins
    }

    /// Ends a frame, and adds to it the leaving of the bots that are gone.
    pub fn dismiss(&mut self, update: &mut Update, time: f64) {
        for bot in update.bots.iter().filter(|bot| bot.left) {
            self.present.remove(&bot.id);
        }
        if self.present.len() <= update.bots.len() {
            return;
        }
        let is_crowded = self.present.len() > limits::BOTS / 2;
        let patience = if is_crowded { 0.0 } else { ABSENT_SECONDS };
        let has_row: HashSet<_> = update.bots.iter().map(|bot| bot.id).collect();
        for (id, _) in self.present.extract_if(|id, seen| time - *seen >= patience && !has_row.contains(id)) {
            let mut leaving = BotUpdate::default();
            (leaving.id, leaving.left) = (id, true);
            update.bots.push(leaving);
        }
    }
}
