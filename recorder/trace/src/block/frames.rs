//! A block of frames: updates, the first of which states everything, with the numbers that change
//! on every tick moved out into columns.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{
    BlockInfo, BlockKind,
    columns::{ColumnReader, ColumnWriter},
    payload::{Packer, next_value, to_bytes},
    track::{Layout, Track},
};
use crate::{Assembler, BotId, BotUpdate, Camera, Error, Field, Frame, FrameNumber, Header, Update, limits};

const FORCE_PREFIX: &str = "force ";

#[derive(Serialize, Deserialize)]
struct Rows {
    /// Runs of frames: how many, and by how much each one's number exceeds the one before.
    steps: Vec<(u32, u64)>,
    channels: Vec<Layout>,
    /// What remains of the updates, without bots. `frame` counts the rows since the note before.
    notes: Vec<Update>,
    bots: Vec<BotRows>,
}

#[derive(Serialize, Deserialize)]
struct BotRows {
    id: BotId,
    channels: Vec<Layout>,
    /// What remains of its updates, each after the number of rows since the one before. Their
    /// ids are 0, so that like notes of different bots are like bytes.
    notes: Vec<(u32, BotUpdate)>,
}

/// One bot's part of a block that is being encoded.
#[derive(Default)]
struct Gathered {
    track: Track,
    notes: Vec<(u32, BotUpdate)>,
    /// The row of the last note.
    noted: u32,
}

/// Encodes one or more frames as a block.
pub(super) fn encode_frames(
    packer: &mut Packer,
    header: &Header,
    frames: &[Arc<Frame>],
) -> Result<Vec<u8>, Error> {
    let (first, last) = (&frames[0], &frames[frames.len() - 1]);
    let info = BlockInfo {
        frames: frames.len() as u32,
        first_frame: first.number,
        last_frame: last.number,
        first_time: first.time,
        last_time: last.time,
        ..BlockInfo::new(BlockKind::Frames)
    };
    let (mut shared, mut notes, mut noted) = (Track::default(), Vec::new(), 0);
    let mut bots: BTreeMap<BotId, Gathered> = BTreeMap::new();
    let befores = [None].into_iter().chain(frames.iter().map(|frame| Some(&**frame)));
    for ((row, frame), before) in (0..).zip(frames).zip(befores) {
        let mut update = Update::between(before, frame, header);
        for mut bot in update.bots.drain(..) {
            let Gathered { track, notes, noted } = bots.entry(std::mem::take(&mut bot.id)).or_default();
            take_bot_numbers(&mut bot, row, track);
            if bot != BotUpdate::default() {
                notes.push((row - std::mem::replace(noted, row), bot));
            }
        }
        take_shared_numbers(&mut update, row, &mut shared);
        (update.frame, update.gap) = (FrameNumber(0), None);
        if update != Update::default() {
            update.frame = u64::from(row - std::mem::replace(&mut noted, row)).into();
            notes.push(update);
        }
    }

    let (mut columns, step) = (ColumnWriter::default(), time_step(header, &info));
    let steps: Vec<u64> = frames.windows(2).map(|pair| pair[1].number.0 - pair[0].number.0).collect();
    let rows = Rows {
        steps: steps.chunk_by(u64::eq).map(|run| (run.len() as u32, run[0])).collect(),
        channels: shared.write(&mut columns, step),
        notes,
        bots: bots
            .into_iter()
            .map(|(id, Gathered { track, notes, .. })| BotRows {
                id,
                channels: track.write(&mut columns, step),
                notes,
            })
            .collect(),
    };
    let [widths, bits] = columns.finish().map(|stream| to_bytes(&ByteBuf::from(stream)));
    packer.pack(info, &[to_bytes(&rows), widths, bits])
}

pub(super) fn decode(
    header: &Arc<Header>,
    info: &BlockInfo,
    mut raw: &[u8],
) -> Result<Vec<Arc<Frame>>, String> {
    let rows: Rows = next_value(&mut raw)?;
    let (widths, bits): (ByteBuf, ByteBuf) = (next_value(&mut raw)?, next_value(&mut raw)?);
    let updates = to_updates(rows, ColumnReader::new(&widths, &bits), info, time_step(header, info))
        .ok_or("its columns do not fit its frames")?;

    let (mut assembler, mut samples) = (Assembler::new(header.clone()), 0);
    let assemble = |update| {
        let frame = assembler.apply(update).map_err(|error| error.to_string())?;
        samples += frame.bots.len() + frame.props.len();
        if samples > MAX_SAMPLES {
            Err(format!("it holds more than {MAX_SAMPLES} samples"))
        } else {
            Ok(frame)
        }
    };
    updates.into_iter().map(assemble).collect()
}

/// The most that a writer puts in a block: it closes one with the frame that reaches the weight.
const MAX_SAMPLES: usize = limits::BLOCK_WEIGHT + 2 * limits::BOTS + limits::PROPS;

fn to_updates(rows: Rows, mut columns: ColumnReader<'_>, info: &BlockInfo, step: f32) -> Option<Vec<Update>> {
    let mut numbers = vec![info.first_frame];
    for step in rows.steps.iter().flat_map(|&(count, step)| std::iter::repeat_n(step, count as usize)) {
        let next = numbers.last()?.0.checked_add(step).filter(|_| numbers.len() < limits::BLOCK_FRAMES)?;
        numbers.push(next.into());
    }
    if numbers.len() != info.frames as usize || numbers.last() != Some(&info.last_frame) {
        return None;
    }
    let (mut updates, mut row) = (vec![Update::default(); numbers.len()], 0usize);
    for note in rows.notes {
        row = row.checked_add(usize::try_from(note.frame.0).ok()?)?;
        *updates.get_mut(row)? = note;
    }
    for (update, number) in updates.iter_mut().zip(numbers) {
        update.frame = number;
        update.bots.reserve(rows.bots.len().min(64));
    }
    put_shared_numbers(&Track::read(rows.channels, &mut columns, info.frames, step)?, &mut updates);

    let mut samples = 0;
    for BotRows { id, channels, notes } in rows.bots {
        let track = Track::read(channels, &mut columns, info.frames, step)?;
        samples += track.channels.iter().map(|channel| channel.rows.len()).max().unwrap_or(0);
        if samples > MAX_SAMPLES {
            return None;
        }
        let mut row = 0usize;
        for (rows_later, note) in notes {
            row = row.checked_add(rows_later as usize)?;
            updates.get_mut(row)?.bots.push(BotUpdate { id, ..note });
        }
        put_bot_numbers(id, &track, &mut updates);
    }
    Some(updates)
}

/// Seconds between the rows of a block, for predicting positions from velocities.
fn time_step(header: &Header, info: &BlockInfo) -> f32 {
    let frames_per_row = (info.last_frame.0 - info.first_frame.0) / u64::from(info.frames.max(2) - 1);
    (frames_per_row.max(1) as f64 / header.tick_hz) as f32
}

fn take_shared_numbers(update: &mut Update, row: u32, track: &mut Track) {
    if let Some(clock) = update.clock.take() {
        track.push("clock", row, &[clock]);
    }
    if let Some(Camera { pos, target, fov }) = update.camera.take() {
        track.push("camera target", row, &target);
        track.push("camera pos", row, &pos);
        track.push("camera fov", row, &[fov]);
    }
}

fn put_shared_numbers(track: &Track, updates: &mut [Update]) {
    fn camera(update: &mut Update) -> &mut Camera {
        update.camera.get_or_insert(Camera { pos: [0.0; 3], target: [0.0; 3], fov: 0.0 })
    }
    for channel in &track.channels {
        match &*channel.name {
            "clock" => channel.values().for_each(|(row, [clock])| updates[row].clock = Field::Set(clock)),
            "camera target" => {
                channel.values().for_each(|(row, target)| camera(&mut updates[row]).target = target)
            }
            "camera pos" => channel.values().for_each(|(row, pos)| camera(&mut updates[row]).pos = pos),
            "camera fov" => channel.values().for_each(|(row, [fov])| camera(&mut updates[row]).fov = fov),
            _ => {}
        }
    }
}

/// The order is that of cause and effect, since a column is predicted from those before it.
fn take_bot_numbers(bot: &mut BotUpdate, row: u32, track: &mut Track) {
    for (name, vector) in [("want", bot.want.take()), ("vel", bot.vel.take()), ("pos", bot.pos.take())] {
        vector.inspect(|vector| track.push(name, row, vector));
    }
    if bot.forces.get().is_some_and(|forces| !forces.is_empty()) {
        for (name, force) in bot.forces.take().into_iter().flatten() {
            track.push(&format!("{FORCE_PREFIX}{name}"), row, &force);
        }
    }
    for (name, angle) in [("yaw", bot.yaw.take()), ("pitch", bot.pitch.take())] {
        angle.inspect(|&angle| track.push(name, row, &[angle]));
    }
}

fn put_bot_numbers(id: BotId, track: &Track, updates: &mut [Update]) {
    // Bots are read one after another, so this one's update is the last of its frame if it has one.
    fn bot(update: &mut Update, id: BotId) -> &mut BotUpdate {
        if update.bots.last().is_none_or(|bot| bot.id != id) {
            update.bots.push(BotUpdate { id, ..BotUpdate::default() });
        }
        update.bots.last_mut().expect("there is an update for the bot")
    }
    for channel in &track.channels {
        match &*channel.name {
            "pos" => channel.values().for_each(|(row, pos)| bot(&mut updates[row], id).pos = Some(pos)),
            "vel" => channel.values().for_each(|(row, vel)| bot(&mut updates[row], id).vel = Field::Set(vel)),
            "want" => {
                channel.values().for_each(|(row, want)| bot(&mut updates[row], id).want = Field::Set(want))
            }
            "yaw" => {
                channel.values().for_each(|(row, [yaw])| bot(&mut updates[row], id).yaw = Field::Set(yaw))
            }
            "pitch" => {
                channel.values().for_each(|(row, [up])| bot(&mut updates[row], id).pitch = Field::Set(up))
            }
            other => {
                let Some(name) = other.strip_prefix(FORCE_PREFIX).map(crate::Text::from) else { continue };
                for (row, force) in channel.values() {
                    bot(&mut updates[row], id).forces.get_or_default().insert(name.clone(), force);
                }
            }
        }
    }
}
