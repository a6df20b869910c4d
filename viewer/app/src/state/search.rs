//! The lines of the log that match what the user typed. An hour has too many to go through in one
//! frame of the window, so the search takes a few tiles at a time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use botscope_trace::BotId;

use super::scanned::Scanned;
use crate::load::scan::tiles_of;
use crate::load::tile::{Entry, Tile};

const BUDGET: Duration = Duration::from_millis(1);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// Every word must be in a line, in any case.
    pub words: String,
    pub with_decisions: bool,
    pub bot: Option<BotId>,
}

#[derive(Default)]
pub struct Search {
    pub query: Query,
    /// The query follows the selected bot.
    pub is_narrowed: bool,
    searched: Query,
    /// By tile: the tile as it was searched, and the indices of its entries that match.
    found: BTreeMap<usize, (Arc<Tile>, Vec<u32>)>,
}

impl Search {
    /// Returns whether there is more to do.
    pub fn advance(&mut self, scanned: &Scanned) -> bool {
        if self.searched != self.query {
            self.searched = self.query.clone();
            self.found.clear();
        }
        let (started, words) = (Instant::now(), self.query.words.to_lowercase());
        let mut line = String::new();
        for (index, tile) in &scanned.tiles {
            if self.found.get(index).is_some_and(|(searched, _)| Arc::ptr_eq(searched, tile)) {
                continue;
            }
            if started.elapsed() > BUDGET {
                return true;
            }
            let mut has_words = |entry: &Entry| {
                line.clear();
                let node = entry.node.as_deref().unwrap_or_default();
                line.extend([scanned.name_of(entry.bot), " ", &entry.kind, " ", node, " ", &entry.text]);
                let line = line.to_lowercase();
                words.split_whitespace().all(|word| line.contains(word))
            };
            let Query { with_decisions, bot, .. } = self.query;
            let matching = (0..).zip(&tile.entries).filter(|(_, entry)| {
                (with_decisions || entry.node.is_none())
                    && (bot.is_none() || entry.bot == bot)
                    && (words.is_empty() || has_words(entry))
            });
            let matching = matching.map(|(index, _)| index).collect();
            self.found.insert(*index, (tile.clone(), matching));
        }
        false
    }

    pub fn count(&self) -> usize {
        self.found.values().map(|(_, matching)| matching.len()).sum()
    }

    pub fn count_until(&self, seconds: f64) -> usize {
        let is_before = |tile: &Tile, index: u32| tile.entries[index as usize].seconds <= seconds + 1e-6;
        let last = tiles_of(&(seconds..seconds + 1e-6));
        let earlier = self.found.range(..last.start).map(|(_, (_, all))| all.len());
        let split = self
            .found
            .range(last)
            .map(|(_, (tile, all))| all.partition_point(|&index| is_before(tile, index)));
        earlier.chain(split).sum()
    }

    pub fn lines_from(&self, mut first: usize) -> impl Iterator<Item = &Entry> {
        self.found.values().flat_map(move |(tile, matching)| {
            let skipped = first.min(matching.len());
            first -= skipped;
            matching[skipped..].iter().map(|&index| &tile.entries[index as usize])
        })
    }
}
