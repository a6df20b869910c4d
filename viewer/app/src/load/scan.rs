//! Reading a recording tile by tile, what is in view first, and following it while it grows.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use botscope_store::Recording;
use botscope_trace::{Error, Reader};
use botscope_ui::{RETRY, Reporter};

use super::cache::Cache;
use super::tile::{TILE_SECONDS, Tile};

const POLL: Duration = Duration::from_millis(400);

pub enum News {
    Tile(usize, Box<Tile>),
    /// There are more frames, or the recording has been finished.
    Grew,
    Failed(Error),
    /// Reading works again.
    Recovered,
}

pub fn tiles_of(seconds: &Range<f64>) -> Range<usize> {
    (seconds.start / TILE_SECONDS) as usize..(seconds.end / TILE_SECONDS) as usize + 1
}

pub fn tile_count(reader: &Reader) -> usize {
    reader.extent().map_or(0, |extent| tiles_of(&(0.0..extent.last_time - extent.first_time)).end)
}

/// `in_view` tells which tiles the window shows. Of a recording on this machine, the others are read after those.
pub fn scan(recording: &Recording, in_view: &Receiver<Range<usize>>, reporter: &Reporter<News>) {
    let (reader, all) = (recording.reader(), !recording.is_session());
    let mut cache = Cache::of(recording, "lanes", &TILE_SECONDS);
    if let Some(tiles) = cache.as_ref().and_then(Cache::load::<(usize, Box<Tile>)>) {
        return tiles.into_iter().for_each(|(index, tile)| reporter.tell(News::Tile(index, tile)));
    }
    let (mut done, mut wanted, mut polled) = (BTreeSet::new(), 0..0, Instant::now());
    let mut has_failed = false;
    while reporter.is_wanted() {
        wanted = in_view.try_iter().last().unwrap_or(wanted);
        let tiles = tile_count(reader);
        let mut candidates = (wanted.start..wanted.end.min(tiles)).chain(0..if all { tiles } else { 0 });
        let next = candidates.find(|index| !done.contains(index));
        let outcome = if !reader.is_complete() && polled.elapsed() >= POLL {
            polled = Instant::now();
            reader.refresh().map(|grew| {
                if grew {
                    done.retain(|index| index + 1 < tiles);
                    reporter.tell(News::Grew);
                }
            })
        } else if let Some(index) = next {
            let tile = Tile::read(reader, index);
            // A disk gives the same bytes the next time, and a server may be back.
            if all || tile.is_ok() {
                done.insert(index);
            }
            if let (Some(cache), Ok(tile)) = (&mut cache, &tile) {
                cache.add(&(index, tile));
            }
            if let Some(cache) =
                cache.take_if(|_| done.len() == tiles).filter(|_| tile.is_ok() && !has_failed)
            {
                cache.save();
            }
            tile.map(|tile| reporter.tell(News::Tile(index, Box::new(tile))))
        } else {
            match in_view.recv_timeout(if reader.is_complete() { Duration::MAX } else { POLL }) {
                Ok(range) => wanted = range,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            continue;
        };
        match outcome {
            Ok(()) if !all && std::mem::take(&mut has_failed) => reporter.tell(News::Recovered),
            Ok(()) => {}
            Err(error) => {
                if !std::mem::replace(&mut has_failed, true) {
                    reporter.tell(News::Failed(error));
                }
                std::thread::sleep(if all { Duration::ZERO } else { RETRY });
            }
        }
    }
}
