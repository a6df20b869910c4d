//! Reynolds's steering behaviours. Each gives a velocity, and a bot moves by their sum.

use botscope_world::Navmesh;
use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::PILOTING;
use super::route::Route;
use super::senses::Percept;
use crate::rules::{Character, RULES};
use crate::space::{heading, lift, offset};

/// An arriving bot covers what remains in this many seconds.
const BRAKING: f32 = 0.15;
/// The furthest ahead that pursuit and evasion guess, in seconds.
const FORESIGHT: f32 = 1.0;
/// The fastest that separation moves a bot, in metres a second.
const SEPARATION: f32 = 1.5;
/// A term weaker than this, in metres a second, is left out.
const FAINT: f32 = 0.02;

/// One tick's steering, kept term by term for the trace.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    /// The velocity asked for, before avoidance.
    pub want: Vec2,
    pub terms: SmallVec<[(&'static str, Vec2); 8]>,
}

impl Steering {
    /// Starts afresh from the term that drives the bot.
    pub fn drive(&mut self, name: &'static str, want: Vec2) {
        self.terms.clear();
        self.want = want;
        self.add(name, want);
    }

    pub fn stop(&mut self) {
        self.drive("", Vec2::ZERO);
    }

    pub fn add(&mut self, name: &'static str, term: Vec2) {
        if term.length_squared() > FAINT * FAINT {
            self.terms.push((name, term));
        }
    }

    pub fn sum(&self) -> Vec2 {
        self.terms.iter().map(|(_, term)| term).sum()
    }
}

pub(super) fn seek(from: Vec3, to: Vec3, speed: f32) -> Vec2 {
    heading(from, to) * speed
}

pub(super) fn flee(from: Vec3, threat: Vec3, speed: f32) -> Vec2 {
    -seek(from, threat, speed)
}

/// Seeks, and slows to stop on the spot.
fn arrive(from: Vec3, to: Vec3, speed: f32) -> Vec2 {
    (offset(from, to) / BRAKING).clamp_length_max(speed)
}

pub(super) fn pursue(from: Vec3, quarry: &Percept, speed: f32) -> Vec2 {
    seek(from, foresee(from, quarry, speed), speed)
}

pub(super) fn evade(from: Vec3, hunter: &Percept, speed: f32) -> Vec2 {
    flee(from, foresee(from, hunter, speed), speed)
}

/// Where the other will be about halfway to a meeting. Any later might be on the far side of the bot.
fn foresee(from: Vec3, other: &Percept, speed: f32) -> Vec3 {
    other.position + other.velocity * (from.distance(other.position) / speed / 2.0).min(FORESIGHT)
}

/// Seeks each waypoint, and arrives at the last. Returns the term's name too.
pub(super) fn follow_path(from: Vec3, route: &Route, speed: f32) -> (&'static str, Vec2) {
    match route.next_point() {
        Some(end) if route.is_on_last_leg() => ("arrive", arrive(from, end, speed)),
        point => ("follow path", point.map_or(Vec2::ZERO, |point| seek(from, point, speed))),
    }
}

/// Keeps a little room between bodies that are `width` across.
pub(super) fn separation<'a>(from: Vec3, others: impl Iterator<Item = &'a Character>, width: f32) -> Vec2 {
    let push = |other: &Character| {
        let gap = offset(from, other.position()).length() - width;
        flee(from, other.position(), SEPARATION * (1.0 - gap / PILOTING.elbow_room).clamp(0.0, 1.0))
    };
    others.map(push).sum::<Vec2>().clamp_length_max(SEPARATION)
}

/// Veers round the nearest body that it would run into within `reach` metres. Two that meet squarely
/// both keep right.
pub(super) fn avoid_bodies<'a>(
    from: Vec3,
    want: Vec2,
    reach: f32,
    others: impl Iterator<Item = &'a Character>,
    width: f32,
) -> Vec2 {
    let (ahead, speed) = want.normalize_and_length();
    let right = ahead.perp();
    let in_the_way = others.filter_map(|other| {
        let to = offset(from, other.position());
        let (along, across) = (to.dot(ahead), to.dot(right));
        let closing = speed - other.velocity.xz().dot(ahead);
        let would_hit = (0.0..reach + width).contains(&along) && across.abs() < width + 0.1 && closing > 0.5;
        would_hit.then_some((along, across))
    });
    in_the_way.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::ZERO, |(along, across)| {
        let urgency = ((RULES.touch_range - along) / (RULES.touch_range - width)).clamp(0.0, 1.0);
        right * speed * if across > 0.05 { -urgency } else { urgency }
    })
}

/// Turns a velocity that would leave the navmesh within `reach` metres along the wall or the ledge.
pub(super) fn avoid_walls(from: Vec3, velocity: Vec2, reach: f32, navmesh: &Navmesh) -> Vec2 {
    let (ahead, speed) = velocity.normalize_and_length();
    let length = reach.clamp(PILOTING.waypoint_radius, PILOTING.feeler);
    let tip = from + lift(ahead * length);
    navmesh.locate(tip).map_or(-velocity, |spot| offset(tip, spot.position) * speed / length)
}
