//! Moments between two frames, so that slow motion and sparse traces move smoothly.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use botscope_render::History;
use botscope_trace::{Error, Field, Frame, Reader};
use glam::{Quat, Vec3};

/// Frames further apart than this, in seconds, have a gap or a pause between them.
const LONGEST_STEP: f64 = 0.5;
/// Anything faster, in metres a second, is a respawn or a change of shot.
const FASTEST: f32 = 40.0;

/// Ends `history` with the frame on show `seconds` after the first. With `glide`, its bots, props and
/// camera have moved on towards the next.
pub(crate) fn seek(history: &mut History, reader: &Reader, seconds: f64, glide: bool) -> Result<(), Error> {
    let (Some(mut frame), Some(extent)) = (reader.frame_at(seconds.max(0.0))?, reader.extent()) else {
        return Ok(());
    };
    let time = extent.first_time + seconds;
    if glide
        && time - frame.time > 1e-4
        && let Some(next) = after(reader, &frame)?
    {
        frame = Arc::new(glided(&frame, &next, time));
    }
    history.seek(reader, frame)
}

/// Frame numbers may skip, so this tries each number that is near enough to count.
fn after(reader: &Reader, frame: &Frame) -> Result<Option<Arc<Frame>>, Error> {
    let reach = (LONGEST_STEP * reader.header().tick_hz).ceil() as u64;
    for step in 1..=reach {
        if let Some(next) = reader.frame(frame.number.0 + step)?.filter(|next| next.number > frame.number) {
            return Ok((next.time - frame.time <= LONGEST_STEP).then_some(next));
        }
    }
    Ok(None)
}

fn glided(frame: &Frame, next: &Frame, time: f64) -> Frame {
    let step = (next.time - frame.time).max(1e-9);
    let share = ((time - frame.time) / step).clamp(0.0, 1.0) as f32;
    let is_near = |from: [f32; 3], to: [f32; 3]| Vec3::from(from).distance(to.into()) < FASTEST * step as f32;
    let part_way = |from: [f32; 3], to: [f32; 3]| Vec3::from(from).lerp(to.into(), share).to_array();
    let mut moment = frame.clone();
    moment.time = time;
    for bot in &mut moment.bots {
        let Some(later) = next.bot(bot.id).filter(|later| is_near(bot.pos, later.pos)) else { continue };
        bot.pos = part_way(bot.pos, later.pos);
        if let (Field::Set(yaw), Field::Set(to)) = (&mut bot.yaw, later.yaw) {
            *yaw += ((to - *yaw + PI).rem_euclid(TAU) - PI) * share;
        }
    }
    for prop in &mut moment.props {
        let Some(later) = next.prop(prop.id).filter(|later| is_near(prop.pos, later.pos)) else { continue };
        prop.pos = part_way(prop.pos, later.pos);
        if prop.rotation != later.rotation {
            prop.rotation =
                Quat::from_array(prop.rotation).slerp(Quat::from_array(later.rotation), share).into();
        }
    }
    if let (Field::Set(camera), Field::Set(later)) = (&mut moment.camera, next.camera)
        && is_near(camera.pos, later.pos)
    {
        (camera.pos, camera.target) =
            (part_way(camera.pos, later.pos), part_way(camera.target, later.target));
    }
    moment
}
