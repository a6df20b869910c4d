//! A view of a pinned bot from its side. From behind, it hides what stops it.

use std::ops::Range;

use botscope_diagnose::Incident;
use botscope_render::{Camera, Scene};
use botscope_trace::{Bot, Contact, Error, Frame, Reader};
use glam::{Quat, Vec3};

use crate::incidents::telling_moment;

/// Angles round from straight behind the bot, best first.
const TURNS: [f32; 6] = [1.15, -1.15, 0.85, -0.85, 1.5, -1.5];
/// Distances in bot heights, with angles above the ground, best first.
const PERCHES: [(f32, f32); 3] = [(3.4, 0.55), (3.4, 0.9), (2.3, 0.5)];
/// A bot is pinned while it stays within this many of its radii.
const PINNED_RADII: f32 = 2.0;
const STEP_SECONDS: f64 = 0.25;
/// The camera that follows the bot shows it arrive, and then the clip cuts.
const ARRIVAL_SECONDS: f64 = 1.0;
/// A shorter shot would be a flicker.
const SHORTEST_SECONDS: f64 = 2.0;

#[derive(Clone, Debug)]
pub(crate) struct SideView {
    /// From the source's first frame.
    pub seconds: Range<f64>,
    pub camera: Camera,
}

impl SideView {
    /// `None` unless the bot stays against something, and there is a clear view of both.
    pub fn of(
        incident: &Incident,
        scene: &Scene,
        reader: &Reader,
        shown: Range<f64>,
    ) -> Result<Option<Self>, Error> {
        let moment = telling_moment(incident, reader, shown.clone())?;
        let Some(frame) = reader.frame_at(moment)?.filter(|_| !scene.is_flat()) else { return Ok(None) };
        let Some(bot) = frame.bot(incident.bot_id) else { return Ok(None) };
        let Some(camera) = beside(bot, &frame, scene) else { return Ok(None) };

        let is_pinned = |seconds: f64| -> Result<bool, Error> {
            let then = reader.frame_at(seconds)?.and_then(|frame| Some(frame.bot(bot.id)?.pos));
            Ok(then.is_some_and(|pos| {
                Vec3::from(pos).distance(bot.pos.into()) < PINNED_RADII * bot.info.radius()
            }))
        };
        let earliest = shown.start.max(incident.start_seconds + ARRIVAL_SECONDS);
        let mut seconds = moment..moment;
        while seconds.start > earliest && is_pinned(seconds.start - STEP_SECONDS)? {
            seconds.start -= STEP_SECONDS;
        }
        while seconds.end <= shown.end && is_pinned(seconds.end)? {
            seconds.end += STEP_SECONDS;
        }
        Ok((seconds.end - seconds.start >= SHORTEST_SECONDS).then_some(Self { seconds, camera }))
    }
}

/// The level direction from a bot to something that it touches.
pub(crate) fn way_to(contact: &Contact, bot: &Bot) -> Option<Vec3> {
    let way = contact.normal.map(|normal| -Vec3::from(normal)).or(bot.want.value().map(Vec3::from))?;
    way.with_y(0.0).try_normalize()
}

fn beside(bot: &Bot, frame: &Frame, scene: &Scene) -> Option<Camera> {
    let ahead = way_to(bot.contacts.get()?.first()?, bot)?;
    let (feet, radius, height) = (Vec3::from(bot.pos), bot.info.radius(), bot.info.height());
    let target = feet + ahead * radius + Vec3::Y * height * 0.45;
    let must_show = [0.15, 0.9].map(|share| feet + ahead * radius * 0.5 + Vec3::Y * height * share);
    let is_clear = |from: Vec3, eye: Vec3| {
        // Steps along the ray, from outside the bot, which may itself touch a prop.
        let mut along = (2..=20).map(|step| from.lerp(eye, step as f32 / 20.0));
        let is_in_a_prop =
            |point: Vec3| frame.props.iter().any(|prop| prop.distance(point.into()) < radius * 0.25);
        scene.cast(from, eye, None).is_none() && !along.any(is_in_a_prop)
    };
    for (distance, pitch) in PERCHES {
        for turn in TURNS {
            let back = Quat::from_rotation_y(turn) * -ahead;
            let eye = target + (back * pitch.cos() + Vec3::Y * pitch.sin()) * distance * height;
            if must_show.iter().all(|&point| is_clear(point, eye)) {
                return Some(Camera::looking(eye, target));
            }
        }
    }
    None
}
