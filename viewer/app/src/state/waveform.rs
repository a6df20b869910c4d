//! How loud a video's sound is at each time. Only what comes into view is measured.

use std::collections::BTreeMap;
use std::ops::Range;

use botscope_ui::Worker;
use egui::Context;

use crate::load::soundtrack::{LEVELS_A_SECOND, Meter, Soundtrack};

/// Levels that are measured at a time.
const TILE: usize = 20 * LEVELS_A_SECOND;

/// Times are on the clock of the video's file, so lining the video up changes nothing here.
pub struct Waveform {
    tiles: BTreeMap<usize, Vec<u8>>,
    worker: Worker<(Soundtrack, usize), (usize, Vec<u8>)>,
}

impl Waveform {
    pub fn new(window: &Context) -> Self {
        let mut meter = Meter::default();
        let worker = Worker::new(window, move |(sound, tile): &(Soundtrack, usize)| {
            (*tile, meter.levels(sound, tile * TILE, length_of(*tile, sound)))
        });
        Self { tiles: BTreeMap::new(), worker }
    }

    /// Takes in what has been measured, and asks for the next that is lacking in `seconds`.
    pub fn update(&mut self, sound: &Soundtrack, seconds: &Range<f64>) {
        self.tiles.extend(self.worker.take());
        // The last tile of a growing video grows with it.
        let is_lacking = |tile: &usize| self.tiles.get(tile).map_or(0, Vec::len) < length_of(*tile, sound);
        let mut tiles = index(seconds.start) / TILE..=index(seconds.end.min(sound.seconds)) / TILE;
        if let Some(tile) = tiles.find(is_lacking).filter(|_| !self.worker.is_busy()) {
            self.worker.ask((sound.clone(), tile));
        }
    }

    /// The loudest in `seconds`, from 0 to 1. `None` where there is no sound, or none measured yet.
    pub fn peak(&self, seconds: &Range<f64>) -> Option<f32> {
        let (first, last) = (index(seconds.start), index(seconds.end));
        let peaks = self.tiles.range(first / TILE..=last / TILE).filter_map(|(tile, levels)| {
            let start = tile * TILE;
            levels.get(first.saturating_sub(start)..levels.len().min(last + 1 - start))?.iter().copied().max()
        });
        peaks.max().filter(|_| seconds.end > 0.0).map(|peak| f32::from(peak) / 255.0)
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

fn index(seconds: f64) -> usize {
    (seconds * LEVELS_A_SECOND as f64) as usize
}

fn length_of(tile: usize, sound: &Soundtrack) -> usize {
    index(sound.seconds).saturating_sub(tile * TILE).min(TILE)
}
