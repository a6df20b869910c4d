//! The tiles that have been read so far, seen as one recording.

use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use botscope_render::Activities;
use botscope_trace::{BotId, BotInfo, Header};

use crate::load::scan::tiles_of;
use crate::load::tile::{Entry, Run, TILE_SECONDS, Tile};

pub struct Scanned {
    pub tiles: BTreeMap<usize, Arc<Tile>>,
    /// Everyone on the roster or seen since, by team and then by id.
    pub bots: Vec<Listed>,
    pub activities: Activities,
    /// When it last took a tile.
    pub changed: Instant,
}

/// A bot's lanes from all the tiles. They are joined here, because the timeline goes through them
/// in every frame of the window.
pub struct Listed {
    pub info: Arc<BotInfo>,
    /// As `Grunt`, or `Grunt #7` where there are several.
    pub label: String,
    /// One for each branch that it has run at once. A run is split where its tile ends.
    pub rows: Vec<Vec<Run>>,
    /// The first row, with the runs of one activity joined. There are far fewer of these.
    pub stints: Vec<Run>,
    pub shots: Vec<f64>,
    pub deaths: Vec<f64>,
}

impl Listed {
    /// What a camera calls it. A name that several share would stand for the first of them.
    pub fn name_or_id(&self) -> String {
        if *self.label == *self.info.name { self.label.clone() } else { self.info.id.to_string() }
    }
}

impl Scanned {
    pub fn new(header: &Arc<Header>) -> Self {
        let activities = Activities::new(header.clone());
        let mut scanned =
            Self { tiles: BTreeMap::new(), bots: Vec::new(), activities, changed: Instant::now() };
        header.bots.iter().for_each(|bot| _ = scanned.listed(&Arc::new(bot.clone())));
        scanned
    }

    pub fn add(&mut self, index: usize, mut tile: Tile) {
        for lane in tile.lanes.values_mut() {
            for run in lane.rows.iter_mut().flatten().filter(|run| !run.name.is_empty()) {
                run.activity = Some(self.activities.meet(&run.name));
            }
            let listed = self.listed(&lane.info);
            let stints = lane.rows.first().map_or(Vec::new(), |runs| stints_of(runs));
            replace_tile(&mut listed.stints, index, stints, |run| run.seconds.start);
            listed.rows.resize_with(listed.rows.len().max(lane.rows.len()), Vec::new);
            for (all, runs) in listed.rows.iter_mut().zip(take(&mut lane.rows)) {
                replace_tile(all, index, runs, |run| run.seconds.start);
            }
            replace_tile(&mut listed.shots, index, take(&mut lane.shots), |time| *time);
            replace_tile(&mut listed.deaths, index, take(&mut lane.deaths), |time| *time);
        }
        self.tiles.insert(index, Arc::new(tile));
        self.changed = Instant::now();
    }

    fn listed(&mut self, info: &Arc<BotInfo>) -> &mut Listed {
        let place = self.bots.iter().position(|bot| bot.info.id == info.id).unwrap_or_else(|| {
            let place =
                self.bots.partition_point(|bot| (&bot.info.team, bot.info.id) < (&info.team, info.id));
            let (rows, stints, shots, deaths) = Default::default();
            let label = info.name.to_string();
            self.bots.insert(place, Listed { info: info.clone(), label, rows, stints, shots, deaths });
            let namesakes = Vec::from_iter(self.bots.iter_mut().filter(|bot| bot.info.name == info.name));
            if namesakes.len() > 1 {
                namesakes.into_iter().for_each(|bot| bot.label = format!("{} #{}", info.name, bot.info.id));
            }
            place
        });
        &mut self.bots[place]
    }

    pub fn bot(&self, id: BotId) -> Option<&Listed> {
        self.bots.iter().find(|bot| bot.info.id == id)
    }

    pub fn info(&self, id: BotId) -> Option<&BotInfo> {
        self.bot(id).map(|bot| &*bot.info)
    }

    pub fn name_of(&self, id: Option<BotId>) -> &str {
        id.and_then(|id| self.bot(id)).map_or("", |bot| &bot.label)
    }

    pub fn tiles_in(&self, seconds: &Range<f64>) -> impl DoubleEndedIterator<Item = &Tile> + use<'_> {
        self.tiles.range(tiles_of(seconds)).map(|(_, tile)| &**tile)
    }

    /// Those of one of a bot's parallel branches that hold any of `seconds`, or its end.
    pub fn runs_in(&self, bot: BotId, row: usize, seconds: &Range<f64>) -> &[Run] {
        self.bot(bot).and_then(|bot| bot.rows.get(row)).map_or(&[], |runs| touching(runs, seconds))
    }

    pub fn stints_in(&self, bot: BotId, seconds: &Range<f64>) -> &[Run] {
        self.bot(bot).map_or(&[], |bot| touching(&bot.stints, seconds))
    }

    /// A bot's decisions inside a stretch, with both ends included, in order.
    pub fn decisions_in(&self, bot: BotId, seconds: Range<f64>) -> impl DoubleEndedIterator<Item = &Entry> {
        let lanes = self.tiles_in(&seconds).filter_map(move |tile| Some((tile, tile.lanes.get(&bot)?)));
        let all = lanes.flat_map(|(tile, lane)| lane.decisions.iter().map(|&index| &tile.entries[index]));
        all.filter(move |entry| (seconds.start..=seconds.end + 1e-6).contains(&entry.seconds))
    }
}

fn stints_of(runs: &[Run]) -> Vec<Run> {
    let stints = runs.chunk_by(|a, b| a.activity == b.activity && a.seconds.end >= b.seconds.start);
    stints
        .map(|runs| Run {
            seconds: runs[0].seconds.start..runs[runs.len() - 1].seconds.end,
            ..runs[0].clone()
        })
        .collect()
}

fn touching<'a>(runs: &'a [Run], seconds: &Range<f64>) -> &'a [Run] {
    let runs = &runs[runs.partition_point(|run| run.seconds.end <= seconds.start)..];
    &runs[..runs.partition_point(|run| run.seconds.start <= seconds.end)]
}

/// The last tile of a recording that grows is read again and again.
fn replace_tile<T>(all: &mut Vec<T>, tile: usize, fresh: Vec<T>, time: impl Fn(&T) -> f64) {
    let [from, to] =
        [tile, tile + 1].map(|tile| all.partition_point(|each| time(each) < tile as f64 * TILE_SECONDS));
    all.splice(from..to, fresh);
}
