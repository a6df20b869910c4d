//! Writing a block of frames, in the form that [`Rows`](super::rows::Rows) reads.
//!
//! Each frame is taken apart as it comes, so that only the last is kept.

use std::{collections::HashMap, sync::Arc};

use rmp::encode::{write_array_len, write_map_len};
use serde::Serialize;
use serde_bytes::Bytes;

use super::{
    BlockInfo, BlockKind,
    columns::ColumnWriter,
    payload::{INTO_MEMORY, append, to_bytes},
    rows::time_step,
    series::{BotSeries, Row, SharedSeries, TrackWriter},
};
use crate::{Bot, BotId, BotUpdate, Field, Frame, FrameNumber, Header, Update, limits, roster::Roster};

/// This many entries of a map take about as much memory as a bot's sample does.
const ENTRIES_TO_A_SAMPLE: usize = 8;

/// The frames of a block that is still open.
pub(super) struct OpenBlock {
    pub info: BlockInfo,
    last: Arc<Frame>,
    steps: Vec<(u32, u64)>,
    shared: SharedSeries,
    notes: Notes,
    /// In the order of their first frames.
    bots: Vec<BotPart>,
    places: HashMap<BotId, usize>,
    /// The place of each bot of the last frame.
    last_places: Vec<usize>,
    expected_rows: usize,
    /// How many bots, props, events, shape points and the like it holds.
    weight: usize,
    note_bytes: usize,
    /// Of those, the first frame's, which a new block would only repeat.
    first_note_bytes: usize,
}

#[derive(Default)]
struct BotPart {
    id: BotId,
    series: BotSeries,
    notes: Notes,
}

/// The items of a list, as MessagePack.
#[derive(Default)]
struct Notes {
    bytes: Vec<u8>,
    count: u32,
    last_row: u32,
}

impl Notes {
    /// Adds what `note` makes of the number of rows since the note before, and returns its size.
    fn add<T: Serialize>(&mut self, row: Row, note: impl FnOnce(u32) -> T) -> usize {
        let before = self.bytes.len();
        append(&mut self.bytes, &note(row.index - self.last_row));
        (self.count, self.last_row) = (self.count + 1, row.index);
        self.bytes.len() - before
    }

    fn write(&self, out: &mut Vec<u8>) {
        append(out, "notes");
        write_array_len(out, self.count).expect(INTO_MEMORY);
        out.extend_from_slice(&self.bytes);
    }
}

impl OpenBlock {
    pub fn new(first: Arc<Frame>, roster: &Roster) -> Self {
        let info = BlockInfo {
            first_frame: first.number,
            first_time: first.time,
            ..BlockInfo::new(BlockKind::Frames)
        };
        let most_rows = (limits::BLOCK_WEIGHT / first.bots.len().max(1) + 1).min(limits::BLOCK_FRAMES);
        let mut block = Self {
            info,
            last: Arc::default(),
            steps: Vec::new(),
            shared: SharedSeries::default(),
            notes: Notes::default(),
            bots: Vec::with_capacity(first.bots.len()),
            places: HashMap::with_capacity(first.bots.len()),
            last_places: Vec::new(),
            expected_rows: most_rows.min(roster.header().tick_hz as usize),
            weight: 0,
            note_bytes: 0,
            first_note_bytes: 0,
        };
        block.add(first, roster);
        block.first_note_bytes = block.note_bytes;
        block
    }

    pub fn is_full(&self) -> bool {
        self.info.frames as usize >= limits::BLOCK_FRAMES
            || self.weight >= limits::BLOCK_WEIGHT
            || self.note_bytes - self.first_note_bytes >= limits::BLOCK_NOTE_BYTES
            || self.note_bytes >= limits::FRAME_BLOCK_BYTES / 2
    }

    pub fn add(&mut self, frame: Arc<Frame>, roster: &Roster) {
        let before = std::mem::replace(&mut self.last, frame.clone());
        let index = self.info.frames;
        let row = Row { index, to_come: self.expected_rows.saturating_sub(index as usize) };
        if index > 0 {
            let step = frame.number.0 - before.number.0;
            match self.steps.last_mut() {
                Some((count, last)) if *last == step => *count += 1,
                _ => self.steps.push((1, step)),
            }
        }
        (self.info.frames, self.info.last_frame, self.info.last_time) = (index + 1, frame.number, frame.time);
        self.weight += weight(&frame);

        let mut note = Update::between_less_bots(&before, &frame, roster.header());
        self.add_bots(row, &before, &frame, roster, &mut note);
        self.shared.push(row, &before, &frame);
        let _ = (note.clock.take(), note.camera.take());
        (note.frame, note.gap) = (FrameNumber(0), None);
        if note != Update::default() {
            self.note_bytes += self.notes.add(row, |rows| Update { frame: u64::from(rows).into(), ..note });
        }
    }

    /// Walks the bots of the two frames side by side, both in order of id.
    fn add_bots(&mut self, row: Row, before: &Frame, frame: &Frame, roster: &Roster, note: &mut Update) {
        let last_places = std::mem::replace(&mut self.last_places, Vec::with_capacity(frame.bots.len()));
        let mut earlier = before.bots.iter().zip(last_places).filter(|(bot, _)| !bot.left).peekable();
        for bot in &frame.bots {
            while earlier.next_if(|(gone, _)| gone.id < bot.id).is_some() {}
            let (before, place) = earlier.next_if(|(before, _)| before.id == bot.id).unzip();
            let place = place.unwrap_or_else(|| self.place_of(bot.id));
            self.last_places.push(place);
            note.joined.extend(bot.introduction(before, || roster.introduce(bot.id)));

            let part = &mut self.bots[place];
            if before.is_some_and(|before| is_only_numbers(before, bot)) {
                part.series.push(row, Some(bot.pos), bot);
            } else if let Some(mut change) = BotUpdate::between(before, bot) {
                part.series.push(row, change.pos, bot);
                drop_numbers(&mut change);
                if change != BotUpdate::default() {
                    self.note_bytes += part.notes.add(row, |rows| (rows, &change));
                }
            }
        }
    }

    fn place_of(&mut self, id: BotId) -> usize {
        *self.places.entry(id).or_insert_with(|| {
            self.bots.push(BotPart { id, ..BotPart::default() });
            self.bots.len() - 1
        })
    }

    /// The rows, the widths and the bits.
    pub fn into_sections(self, header: &Header) -> [Vec<u8>; 3] {
        let (mut columns, step) = (ColumnWriter::default(), time_step(header, &self.info));
        let rows = &mut Vec::with_capacity(self.note_bytes + 128 * self.bots.len());
        write_map_len(rows, 4).expect(INTO_MEMORY);
        append_field(rows, "steps", &self.steps);
        append_field(rows, "channels", &self.shared.write(TrackWriter::new(&mut columns, step)));
        self.notes.write(rows);

        let mut bots = Vec::from_iter(&self.bots);
        bots.sort_by_key(|bot| bot.id);
        append(rows, "bots");
        write_array_len(rows, bots.len() as u32).expect(INTO_MEMORY);
        for bot in bots {
            write_map_len(rows, 3).expect(INTO_MEMORY);
            append_field(rows, "id", &bot.id);
            append_field(rows, "channels", &bot.series.write(TrackWriter::new(&mut columns, step)));
            bot.notes.write(rows);
        }
        let [widths, bits] = columns.finish().map(|stream| to_bytes(Bytes::new(&stream)));
        [std::mem::take(rows), widths, bits]
    }
}

fn append_field(out: &mut Vec<u8>, name: &str, value: &impl Serialize) {
    append(out, name);
    append(out, value);
}

fn weight(frame: &Frame) -> usize {
    let points: usize = frame.shapes.iter().map(|shape| shape.points.len()).sum();
    let forces: usize = frame.bots.iter().filter_map(|bot| bot.forces.get()).map(|forces| forces.len()).sum();
    let entries = forces + if frame.step.is_taken() { frame.state.entries() } else { 0 };
    frame.bots.len()
        + frame.props.len()
        + frame.events.len()
        + frame.shapes.len()
        + points
        + entries / ENTRIES_TO_A_SAMPLE
}

/// Whether the columns can hold all that is new of a bot, as they can in most frames.
fn is_only_numbers(before: &Bot, bot: &Bot) -> bool {
    let has_no_forces = bot.forces.is_empty() || bot.forces.get().is_some_and(|forces| forces.is_empty());
    let says_none = bot.vel.is_empty() || bot.want.is_empty() || bot.yaw.is_empty() || bot.pitch.is_empty();
    bot.sampled
        && !(bot.left || says_none || has_no_forces)
        && bot.contacts.is_unknown()
        && bot.decisions.is_empty()
        && Arc::ptr_eq(&before.state, &bot.state)
}

/// Leaves what the columns cannot hold.
fn drop_numbers(bot: &mut BotUpdate) {
    (bot.id, bot.pos) = (BotId(0), None);
    let _ = (bot.vel.take(), bot.want.take(), bot.yaw.take(), bot.pitch.take());
    if bot.forces.get().is_some_and(|forces| !forces.is_empty()) {
        bot.forces = Field::Unknown;
    }
}
