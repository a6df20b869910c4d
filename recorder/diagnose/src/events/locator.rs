//! Giving each event a place. A body that falls dies far below the ledge, and the ledge is what to mend.

use std::collections::HashMap;

use botscope_trace::{Bot, BotId, Event, Frame};
use glam::Vec3;

/// Heights are compared over this long, since rounding hides gravity from one frame to the next.
const STEP_SECONDS: f64 = 0.095;
/// Nothing holds up a body that gains downward speed faster than this, in metres a second squared.
const FREE_FALL: f32 = 4.0;
/// Nor one that sinks faster than this many metres a second, as at its terminal speed.
const FASTEST_DESCENT: f32 = 4.0;
/// A death at least this far below the last footing is a fall.
const FALL_METRES: f32 = 3.0;
/// A bot that moves this far in the frame of its death has respawned already.
const RESPAWN_METRES: f32 = 3.0;

/// Where an event was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Located {
    /// Its own `pos`, or else its bot's.
    pub position: botscope_trace::Vec3,
    /// For a death in a fall, where the bot last had footing.
    pub fell_from: Option<botscope_trace::Vec3>,
}

/// Takes a recording's frames in order.
#[derive(Debug, Default)]
pub struct Locator {
    tracks: HashMap<BotId, Track>,
}

#[derive(Debug)]
struct Track {
    last: Vec3,
    footing: Vec3,
    /// When and where the step under way began.
    step: (f64, Vec3),
    /// Metres a second upwards, in the step before.
    climb: f32,
}

impl Locator {
    /// The place of each of the frame's events, where it or its bot has one.
    pub fn push(&mut self, frame: &Frame) -> Vec<Option<Located>> {
        if frame.gap.is_some() {
            self.tracks.clear();
        }
        let places = frame.events.iter().map(|event| self.locate(event, frame)).collect();
        let moved = frame.events.iter().filter(|it| matches!(&*it.kind, "death" | "spawn" | "teleport"));
        for bot in moved.filter_map(|event| event.bot) {
            self.tracks.remove(&bot);
        }
        frame.bots.iter().for_each(|bot| self.follow(bot, frame.time));
        places
    }

    fn locate(&self, event: &Event, frame: &Frame) -> Option<Located> {
        let own = event.pos.and_then(finite);
        let now = event.bot.and_then(|id| finite(frame.bot(id)?.pos));
        let track = event.bot.and_then(|id| self.tracks.get(&id));
        let Some(track) = track.filter(|_| &*event.kind == "death") else {
            let position = own.or(now).or(track.map(|track| track.last))?;
            return Some(Located { position: position.into(), fell_from: None });
        };
        let position =
            own.or(now.filter(|now| now.distance(track.last) < RESPAWN_METRES)).unwrap_or(track.last);
        let has_fallen = track.footing.y - position.y >= FALL_METRES;
        Some(Located { position: position.into(), fell_from: has_fallen.then(|| track.footing.into()) })
    }

    fn follow(&mut self, bot: &Bot, time: f64) {
        if bot.left {
            self.tracks.remove(&bot.id);
            return;
        }
        let Some(pos) = finite(bot.pos).filter(|_| bot.sampled) else { return };
        let fresh = || Track { last: pos, footing: pos, step: (time, pos), climb: 0.0 };
        let track = self.tracks.entry(bot.id).or_insert_with(fresh);
        track.last = pos;
        let (since, from) = track.step;
        if time - since < STEP_SECONDS {
            return;
        }
        let seconds = (time - since) as f32;
        let climb = (pos.y - from.y) / seconds;
        if climb > -FASTEST_DESCENT && (climb - track.climb) / seconds > -FREE_FALL {
            track.footing = from;
        }
        (track.step, track.climb) = ((time, pos), climb);
    }
}

fn finite(point: botscope_trace::Vec3) -> Option<Vec3> {
    Some(Vec3::from(point)).filter(|point| point.is_finite())
}
