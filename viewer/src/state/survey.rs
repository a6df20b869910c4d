//! The tiles that have been read so far, seen as one recording.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use botscope_trace::{BotId, BotInfo, Header, Text};

use crate::load::survey::tiles_of;
use crate::load::tile::{Entry, Lane, Run, Tile};

pub struct Survey {
    pub tiles: BTreeMap<usize, Arc<Tile>>,
    /// Everyone on the roster or seen since, by team and then by id.
    pub bots: Vec<Listed>,
    /// What bots do at the top of their branches. A place in this list is a colour.
    pub activities: Vec<Text>,
    /// The roots of trees, which are in every branch and so tell nothing.
    roots: Vec<Text>,
}

pub struct Listed {
    pub info: Arc<BotInfo>,
    /// The most branches that it has run at once.
    pub branches: usize,
}

impl Survey {
    pub fn new(header: &Header) -> Self {
        let trees = header.graphs.iter().filter(|graph| &*graph.kind != "states");
        let roots = trees.filter_map(|tree| tree.nodes.first().cloned()).collect();
        let mut survey = Self { tiles: BTreeMap::new(), bots: Vec::new(), activities: Vec::new(), roots };
        header.bots.iter().for_each(|bot| survey.list(&Arc::new(bot.clone()), 0));
        survey
    }

    pub fn add(&mut self, index: usize, tile: Tile) {
        for lane in tile.lanes.values() {
            self.list(&lane.info, lane.rows.len());
            for run in lane.rows.iter().flatten() {
                if !run.name.is_empty() && self.activity_of(&run.name).is_none() {
                    self.activities.push(self.top_of(&run.name).into());
                }
            }
        }
        self.tiles.insert(index, Arc::new(tile));
    }

    fn list(&mut self, info: &Arc<BotInfo>, branches: usize) {
        match self.bots.iter_mut().find(|bot| bot.info.id == info.id) {
            Some(bot) => bot.branches = bot.branches.max(branches),
            None => {
                let place =
                    self.bots.partition_point(|bot| (&bot.info.team, bot.info.id) < (&info.team, info.id));
                self.bots.insert(place, Listed { info: info.clone(), branches });
            }
        }
    }

    pub fn info(&self, id: BotId) -> Option<&BotInfo> {
        self.bots.iter().find(|bot| bot.info.id == id).map(|bot| &*bot.info)
    }

    pub fn name_of(&self, id: Option<BotId>) -> &str {
        id.and_then(|id| self.info(id)).map_or("", |info| &info.name)
    }

    /// A branch without its tree's root, unless that is all there is.
    pub fn below_root<'a>(&self, branch: &'a str) -> &'a str {
        let rest = branch.split_once('/').filter(|(top, _)| self.roots.iter().any(|root| **root == **top));
        rest.map_or(branch, |(_, rest)| rest)
    }

    fn top_of<'a>(&self, branch: &'a str) -> &'a str {
        let branch = self.below_root(branch);
        branch.split_once('/').map_or(branch, |(top, _)| top)
    }

    pub fn activity_of(&self, branch: &str) -> Option<usize> {
        let top = self.top_of(branch);
        self.activities.iter().position(|activity| **activity == *top)
    }

    pub fn tiles_in(&self, seconds: &Range<f64>) -> impl DoubleEndedIterator<Item = &Tile> + use<'_> {
        self.tiles.range(tiles_of(seconds)).map(|(_, tile)| &**tile)
    }

    pub fn lanes_in(&self, bot: BotId, seconds: &Range<f64>) -> impl Iterator<Item = &Lane> + use<'_> {
        self.tiles_in(seconds).filter_map(move |tile| tile.lanes.get(&bot))
    }

    /// One of a bot's parallel branches, in order. A run is split where its tile ends.
    pub fn runs_in(
        &self,
        bot: BotId,
        row: usize,
        seconds: &Range<f64>,
    ) -> impl Iterator<Item = &Run> + use<'_> {
        self.lanes_in(bot, seconds).filter_map(move |lane| lane.rows.get(row)).flatten()
    }

    /// A bot's decisions inside a stretch, with both ends included, in order.
    pub fn decisions_in(&self, bot: BotId, seconds: Range<f64>) -> impl DoubleEndedIterator<Item = &Entry> {
        let lanes = self.tiles_in(&seconds).filter_map(move |tile| Some((tile, tile.lanes.get(&bot)?)));
        let all = lanes.flat_map(|(tile, lane)| lane.decisions.iter().map(|&index| &tile.entries[index]));
        all.filter(move |entry| (seconds.start..=seconds.end + 1e-6).contains(&entry.seconds))
    }
}
