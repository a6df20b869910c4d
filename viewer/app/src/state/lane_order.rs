//! Which bots have a lane on the timeline, and in what order.

use std::iter;

use super::problems::Problems;
use super::scanned::{Listed, Scanned};

#[derive(Default)]
pub struct LaneOrder {
    /// Each of its words must be in a bot's name, its team or the cause of one of its incidents.
    pub filter: String,
    /// Else by team, and then by id.
    pub is_by_time_lost: bool,
}

impl LaneOrder {
    pub fn bots<'a>(&self, scanned: &'a Scanned, problems: &Problems) -> Vec<&'a Listed> {
        let filter = self.filter.to_lowercase();
        let has = |bot: &Listed, word: &str| {
            let causes = problems.of_bot(bot.info.id).map(|incident| incident.cause.as_str());
            let mut texts = iter::once(bot.label.as_str()).chain(bot.info.team.as_deref()).chain(causes);
            texts.any(|text| text.to_lowercase().contains(word))
        };
        let passes = |bot: &&Listed| filter.split_whitespace().all(|word| has(bot, word));
        let mut bots = Vec::from_iter(scanned.bots.iter().filter(passes));
        if self.is_by_time_lost {
            bots.sort_by_cached_key(|bot| {
                let lost: f32 = problems.of_bot(bot.info.id).map(|incident| incident.seconds_lost).sum();
                std::cmp::Reverse((lost * 1000.0) as u64)
            });
        }
        bots
    }
}
