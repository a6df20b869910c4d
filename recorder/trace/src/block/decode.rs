//! Reading a block of frames.

use std::sync::Arc;

use super::{
    BlockInfo,
    columns::ColumnReader,
    payload::from_bytes,
    rows::{BotRows, FORCE_PREFIX, Layout, Rows, time_step},
    track::Track,
};
use crate::{Assembler, BotId, BotUpdate, Camera, Field, Frame, Header, Update, limits};

/// The most that a writer puts in a block: it closes one with the frame that reaches the weight.
const MAX_SAMPLES: usize = limits::BLOCK_WEIGHT + 2 * limits::BOTS + limits::PROPS;

/// The most entries in a block's forces, and in its copies of the scores and objectives.
const MAX_ENTRIES: usize = 1 << 22;

/// About what one of those takes.
const ENTRY_BYTES: usize = 64;

pub(super) fn decode(header: &Arc<Header>, info: &BlockInfo, raw: &[u8]) -> Result<Vec<Arc<Frame>>, String> {
    let mut values = from_bytes(raw);
    let (rows, widths, bits): (Rows, _, _) = (values.next()?, values.next()?, values.next()?);
    let intake = values.memory_taken() + column_bytes(&rows);
    let updates = to_updates(rows, ColumnReader::new(widths, bits), info, time_step(header, info))
        .ok_or("its columns do not fit its frames")?;

    let (mut assembler, mut samples, mut entries) = (Assembler::new(header.clone()), 0, 0);
    let assemble = |update: Update| {
        if update.frame == info.last_frame {
            assembler.note_intake(intake);
        }
        let frame = assembler.apply(update).map_err(|error| error.to_string())?;
        samples += frame.bots.len() + frame.props.len();
        entries += if frame.step.is_taken() { frame.state.entries() } else { 0 };
        match (samples > MAX_SAMPLES, entries > MAX_ENTRIES) {
            (true, _) => Err(format!("it holds more than {MAX_SAMPLES} samples")),
            (_, true) => Err(format!("it holds more than {MAX_ENTRIES} scores and objectives")),
            _ => Ok(frame),
        }
    };
    updates.into_iter().map(assemble).collect()
}

/// About the most memory that frames take for the numbers in the columns. Those of a force take most.
fn column_bytes(rows: &Rows) -> usize {
    let channels = rows.bots.iter().flat_map(|bot| &bot.channels);
    channels.map(|channel| channel.rows().min(limits::BLOCK_FRAMES) * ENTRY_BYTES).sum()
}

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
        update.bots.reserve(rows.bots.len().min(MAX_SAMPLES / info.frames as usize));
    }
    put_shared_numbers(&Track::read(rows.channels, &mut columns, info.frames, step)?, &mut updates);

    let (mut samples, mut entries) = (0, 0);
    for BotRows { id, channels, notes } in rows.bots {
        samples += channels.iter().map(Layout::rows).max().unwrap_or(0);
        entries += channels.iter().map(Layout::rows).sum::<usize>();
        if samples > MAX_SAMPLES || entries > MAX_ENTRIES {
            return None;
        }
        let track = Track::read(channels, &mut columns, info.frames, step)?;
        let mut row = 0usize;
        for (rows_later, note) in notes {
            row = row.checked_add(rows_later as usize)?;
            updates.get_mut(row)?.bots.push(BotUpdate { id, ..note });
        }
        put_bot_numbers(id, &track, &mut updates);
    }
    Some(updates)
}

fn put_shared_numbers(track: &Track, updates: &mut [Update]) {
    fn camera(update: &mut Update) -> &mut Camera {
        update.camera.get_or_insert(Camera { pos: [0.0; 3], target: [0.0; 3], fov: 0.0 })
    }
    for channel in &track.channels {
        match channel.name {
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

fn put_bot_numbers(id: BotId, track: &Track, updates: &mut [Update]) {
    // Bots are read one after another, so this one's update is the last of its frame if it has one.
    fn bot(update: &mut Update, id: BotId) -> &mut BotUpdate {
        if update.bots.last().is_none_or(|bot| bot.id != id) {
            update.bots.push(BotUpdate { id, ..BotUpdate::default() });
        }
        update.bots.last_mut().expect("there is an update for the bot")
    }
    for channel in &track.channels {
        match channel.name {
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
