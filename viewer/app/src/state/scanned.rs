//! The tiles that have been read so far, seen as one recording.

use std::collections::{BTreeMap, HashMap};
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
    /// Where each is in `bots`.
    places: HashMap<BotId, usize>,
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
        let mut scanned = Self {
            tiles: BTreeMap::new(),
            bots: Vec::new(),
            places: HashMap::new(),
            activities,
            changed: Instant::now(),
        };
        scanned.list(header.bots.iter().cloned().map(Arc::new));
        scanned
    }

    pub fn add(&mut self, index: usize, mut tile: Tile) {
        self.list(tile.lanes.values().map(|lane| lane.info.clone()));
        for lane in tile.lanes.values_mut() {
            for run in lane.rows.iter_mut().flatten().filter(|run| !run.name.is_empty()) {
                run.activity = Some(self.activities.meet(&run.name));
            }
            let listed = &mut self.bots[self.places[&lane.info.id]];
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

    /// Adds those that are new.
    fn list(&mut self, infos: impl Iterator<Item = Arc<BotInfo>>) {
        let known = self.bots.len();
        for info in infos.filter(|info| !self.places.contains_key(&info.id)) {
            let (label, rows, stints, shots, deaths) = Default::default();
            self.bots.push(Listed { info, label, rows, stints, shots, deaths });
        }
        if self.bots.len() == known {
            return;
        }
        self.bots.sort_by(|a, b| (&a.info.team, a.info.id).cmp(&(&b.info.team, b.info.id)));
        self.places = self.bots.iter().map(|bot| bot.info.id).zip(0..).collect();
        let mut namesakes = HashMap::<_, usize>::new();
        self.bots.iter().for_each(|bot| *namesakes.entry(bot.info.name.clone()).or_default() += 1);
        for Listed { info, label, .. } in &mut self.bots {
            *label = if namesakes[&info.name] > 1 {
                format!("{} #{}", info.name, info.id)
            } else {
                info.name.to_string()
            };
        }
    }

    pub fn bot(&self, id: BotId) -> Option<&Listed> {
        self.places.get(&id).map(|&place| &self.bots[place])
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
