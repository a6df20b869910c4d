use std::{
    collections::VecDeque,
    fmt,
    ops::{Bound, RangeBounds},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    BlockSource, Error, Extent, Frame, FrameNumber, Gap, Header, Writer,
    block::{self, BlockInfo, BlockKind},
    index::{Entry, Index},
    source::FileSource,
};

/// How many decoded blocks are kept for scrubbing back and forth, and the bytes that they may take.
const CACHED_BLOCKS: usize = 16;
const CACHED_BYTES: usize = 512 << 20;

/// Reading in order fetches up to this much at once, which spares a server many requests.
const READ_AHEAD_BYTES: u64 = 256 << 10;

type Block = Arc<[Arc<Frame>]>;

/// Reads a recording, whole or not: it may still be growing, torn by a crash or damaged.
///
/// Clones are cheap, and share what has been read.
///
/// ```
/// use botscope_trace::{BotId, FrameNumber, Reader};
///
/// # let folder = tempfile::tempdir()?;
/// # let mut recorder = botscope_trace::Recorder::create(&folder, botscope_trace::Header::new(60.0))?;
/// # let mut draft = botscope_trace::Draft::new();
/// # for tick in 0..120 {
/// #     draft.begin(tick).bot(1, [tick as f32, 0.0, 0.0]);
/// #     recorder.record(&draft)?;
/// # }
/// # recorder.finish()?;
/// let reader = Reader::open(&folder)?;
/// let frame = reader.frame_at(1.5)?.expect("the recording has frames");
/// assert_eq!(frame.number, FrameNumber(90));
///
/// for frame in reader.frames(FrameNumber(60)..) {
///     if let Some(bot) = frame?.bot(BotId(1)) {
///         println!("{} is at {:?}", bot.info.name, bot.pos);
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Reader(Arc<Shared>);

struct Shared {
    source: Box<dyn BlockSource>,
    header: Arc<Header>,
    level_lost: bool,
    index: Mutex<Index>,
    /// By offset, with the most recently used last.
    cache: Mutex<VecDeque<(u64, Block)>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Reader {
    /// Opens a recording's folder, or its trace file.
    pub fn open(recording: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_source(FileSource::open(recording.as_ref())?)
    }

    /// Opens a recording that is kept elsewhere.
    #[doc(hidden)]
    pub fn from_source(source: impl BlockSource + 'static) -> Result<Self, Error> {
        let blocks = source.blocks(0)?;
        let first =
            blocks.iter().find(|info| matches!(info.kind, BlockKind::Header | BlockKind::SpareHeader));
        let first = first.ok_or_else(|| Error::NoHeader(source.name()))?;
        let header = block::decode_header(first, &source.read(first.offset..first.end())?)?;
        let reader = Self(Arc::new(Shared {
            source: Box::new(source),
            header: Arc::new(header),
            level_lost: first.kind == BlockKind::SpareHeader,
            index: Mutex::default(),
            cache: Mutex::default(),
        }));
        reader.add(blocks)?;
        Ok(reader)
    }

    /// What the recording says of itself.
    pub fn header(&self) -> &Arc<Header> {
        &self.0.header
    }

    /// Whether damage has cost the header its geometry, navmesh, cover and layers.
    pub fn level_lost(&self) -> bool {
        self.0.level_lost
    }

    /// Whether the recording was finished, and is not still growing or cut short by a crash.
    pub fn is_complete(&self) -> bool {
        lock(&self.0.index).complete
    }

    /// The frames that there are, or `None` before the first.
    pub fn extent(&self) -> Option<Extent> {
        lock(&self.0.index).extent()
    }

    /// The frames that were dropped or are damaged, in order.
    pub fn gaps(&self) -> Vec<Gap> {
        lock(&self.0.index).gaps.clone()
    }

    /// Takes in what has been written since the last look, and says whether there was anything.
    pub fn refresh(&self) -> Result<bool, Error> {
        let known = lock(&self.0.index).end;
        self.add(self.0.source.blocks(known)?)?;
        Ok(lock(&self.0.index).end > known)
    }

    fn add(&self, blocks: Vec<BlockInfo>) -> Result<(), Error> {
        for info in blocks {
            let read_gap = || block::decode_gap(&info, &self.0.source.read(info.offset..info.end())?);
            let gap = (info.kind == BlockKind::Gap).then(read_gap).transpose()?;
            let mut index = lock(&self.0.index);
            // A clone may have refreshed meanwhile.
            if info.offset >= index.end {
                index.add(info, gap, self.0.header.tick_hz);
            }
        }
        Ok(())
    }

    /// The last frame that is at or before this number.
    pub fn frame(&self, number: impl Into<FrameNumber>) -> Result<Option<Arc<Frame>>, Error> {
        let number = number.into();
        self.last_where(|info| info.first_frame <= number, |frame| frame.number <= number)
    }

    /// The last frame that is at or before a time, in seconds since the first frame.
    pub fn frame_at(&self, seconds: f64) -> Result<Option<Arc<Frame>>, Error> {
        // A microsecond's grace, so that the time that was printed for a frame finds that frame.
        let time = self.extent().map_or(0.0, |extent| extent.first_time) + seconds + 1e-6;
        self.last_where(|info| info.first_time <= time, |frame| frame.time <= time)
    }

    fn last_where(
        &self,
        starts_in_time: impl Fn(&BlockInfo) -> bool,
        is_in_time: impl Fn(&Frame) -> bool,
    ) -> Result<Option<Arc<Frame>>, Error> {
        let entry = {
            let entries = &lock(&self.0.index).entries;
            entries[..entries.partition_point(|entry| starts_in_time(&entry.info))].last().cloned()
        };
        let Some(entry) = entry else { return Ok(None) };
        let block = self.cached(&entry)?;
        Ok(block[..block.partition_point(|frame| is_in_time(frame))].last().cloned())
    }

    fn cached(&self, entry: &Entry) -> Result<Block, Error> {
        let offset = entry.info.offset;
        let found = {
            let mut cache = lock(&self.0.cache);
            cache.iter().position(|(cached, _)| *cached == offset).and_then(|at| cache.remove(at))
        };
        let block = match found {
            Some((_, block)) => block,
            None => self.decode(entry, &self.0.source.read(offset..entry.info.end())?)?.into(),
        };
        let mut cache = lock(&self.0.cache);
        cache.push_back((offset, block.clone()));
        let bytes = |(_, block): &(u64, Block)| block.last().map_or(0, |frame| frame.intake.0);
        while cache.len() > CACHED_BLOCKS
            || (cache.len() > 1 && cache.iter().map(bytes).sum::<usize>() > CACHED_BYTES)
        {
            cache.pop_front();
        }
        Ok(block)
    }

    fn decode(&self, entry: &Entry, bytes: &[u8]) -> Result<Vec<Arc<Frame>>, Error> {
        let mut frames = block::decode_frames(&self.0.header, &entry.info, bytes)?;
        if let (Some(gap), Some(first)) = (&entry.gap, frames.first_mut()) {
            Arc::make_mut(first).gap = Some(gap.clone());
        }
        Ok(frames)
    }

    /// The frames in a range of numbers, in order and in constant memory.
    ///
    /// After it has ended, the iterator goes on with whatever a [`refresh`](Self::refresh) finds.
    pub fn frames(&self, range: impl RangeBounds<FrameNumber>) -> Frames {
        let next = match range.start_bound() {
            Bound::Included(first) => first.0,
            Bound::Excluded(before) => before.0.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(last) => last.0.saturating_add(1),
            Bound::Excluded(end) => end.0,
            Bound::Unbounded => u64::MAX,
        };
        Frames { reader: self.clone(), next, end, decoded: Vec::new().into_iter(), fetched: (0, Vec::new()) }
    }

    /// Saves a range of frames as a recording of its own, whose first frame has the full state.
    pub fn save_range(
        &self,
        range: impl RangeBounds<FrameNumber>,
        folder: impl AsRef<Path>,
    ) -> Result<(), Error> {
        let mut writer = Writer::create(folder, Header::clone(self.header()))?;
        for (index, frame) in self.frames(range).enumerate() {
            let mut frame = frame?;
            if index == 0 && frame.gap.is_some() {
                Arc::make_mut(&mut frame).gap = None;
            }
            writer.write(frame)?;
        }
        writer.finish()
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reader").field(&self.0.source.name()).finish()
    }
}

/// The iterator of [`Reader::frames`]. After an error it goes on with the next block.
#[derive(Debug)]
pub struct Frames {
    reader: Reader,
    /// The lowest number that has not been decoded.
    next: u64,
    end: u64,
    decoded: std::vec::IntoIter<Arc<Frame>>,
    /// Bytes that were read ahead, after their offset.
    fetched: (u64, Vec<u8>),
}

impl Frames {
    /// The next block that has frames in range, and the end of the unbroken run of such blocks.
    fn next_block(&self) -> Option<(Entry, u64)> {
        let entries = &lock(&self.reader.0.index).entries;
        let ahead = &entries[entries.partition_point(|entry| entry.info.last_frame.0 < self.next)..];
        let mut wanted = ahead.iter().take_while(|entry| entry.info.first_frame.0.max(self.next) < self.end);
        let entry = wanted.next()?;
        let mut run_end = entry.info.end();
        for Entry { info, .. } in wanted {
            if info.offset != run_end || info.end() - entry.info.offset > READ_AHEAD_BYTES {
                break;
            }
            run_end = info.end();
        }
        Some((entry.clone(), run_end))
    }

    fn decode(&mut self, entry: &Entry, run_end: u64) -> Result<Vec<Arc<Frame>>, Error> {
        let info = &entry.info;
        if info.offset < self.fetched.0 || info.end() > self.fetched.0 + self.fetched.1.len() as u64 {
            self.fetched = (info.offset, self.reader.0.source.read(info.offset..run_end)?);
        }
        self.reader.decode(entry, &self.fetched.1[(info.offset - self.fetched.0) as usize..])
    }
}

impl Iterator for Frames {
    type Item = Result<Arc<Frame>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(frame) = self.decoded.next() {
                return Some(Ok(frame));
            }
            let (entry, run_end) = self.next_block()?;
            let wanted = std::mem::replace(&mut self.next, entry.info.last_frame.0 + 1)..self.end;
            match self.decode(&entry, run_end) {
                Ok(mut frames) => {
                    frames.retain(|frame| wanted.contains(&frame.number.0));
                    self.decoded = frames.into_iter();
                }
                Err(error) => return Some(Err(error)),
            }
        }
    }
}
