//! Checks of time, speed and angles.

use std::{f32::consts::TAU, ops::RangeInclusive};

use botscope_trace::{Coordinates, Header};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{MOSTLY, Sample, quantile, share};

/// Frames in a second that some game has.
const LIKELY_RATES: RangeInclusive<f32> = 0.45..=2000.0;

/// How many times faster or slower than `tick_hz` the frames' own times may run.
const RATE_TOLERANCE: f32 = 8.0;

/// In metres a second: faster than the usual speed of any bot, and slower than the top speed.
const TOO_FAST: f32 = 70.0;
const TOO_SLOW: f32 = 0.1;

/// In metres a second. A slower bot's direction says little.
const MOVING: f32 = 0.5;

/// From here on, in metres, neighbouring 32-bit numbers are over a centimetre apart.
const TOO_FAR: f32 = 131_072.0;

/// An angle past this is more than a turn, unless it is degrees.
const OVER_A_TURN: f32 = TAU + 0.1;

/// In metres a second. Whatever goes down faster is falling.
const FALLING: f32 = 12.0;

/// The tangent of 40 degrees, which is steeper than stairs.
const STEEP: f32 = 0.84;

pub(super) fn too_far(samples: &[Sample], game: &Coordinates) -> Option<String> {
    let distance = quantile(samples.iter().map(|it| it.pos.abs().max_element()), 0.5)?;
    (distance >= TOO_FAR).then(|| {
        format!(
            "bots are {} from the origin, where 32-bit coordinates move in steps of {}; \
             subtract a point of the level from every position before writing it",
            game.length(distance),
            game.length(distance.next_up() - distance),
        )
    })
}

pub(super) fn absurd_rate(tick_seconds: &[f32], header: &Header) -> Option<String> {
    // A coarse clock gives some frames no time at all, so the usual step is the mean of all but pauses.
    let longest = quantile(tick_seconds.iter().copied(), 0.9)?;
    let usual: Vec<_> = tick_seconds.iter().filter(|seconds| **seconds <= longest).collect();
    let rate = Some(usual.len() as f32 / usual.into_iter().sum::<f32>()).filter(|rate| rate.is_finite())?;
    let shown = format!("{rate:.*}", if rate < 1.0 { 3 } else { 0 });
    let stated = header.tick_hz as f32;
    let fix = "times must be seconds, and a table's heading can name another unit, as in \"time (ms)\"";
    if (rate / stated).max(stated / rate) > RATE_TOLERANCE {
        return Some(format!(
            "its times run at {shown} frames a second, and its tick rate is {stated}; {fix}"
        ));
    }
    (!LIKELY_RATES.contains(&rate)).then(|| {
        format!("time runs at {shown} frames a second; {fix}, and \"tick_hz\" is the frames in a second")
    })
}

pub(super) fn wrong_speed(samples: &[Sample], game: &Coordinates) -> Option<String> {
    let speeds =
        || samples.iter().filter_map(|it| Some(it.moved?.xz().length())).filter(|speed| *speed > 0.0);
    let (slow, usual, top) = (quantile(speeds(), 0.25)?, quantile(speeds(), 0.5)?, quantile(speeds(), 1.0)?);
    let is_mostly_moving = speeds().count() * 4 > samples.len();
    let fix = "--units-per-metre, or \"units_per_metre\" in the header";
    if slow > TOO_FAST && is_mostly_moving {
        return Some(format!(
            "bots move at about {usual:.0} m/s, so its units look smaller than it says; \
             import with {fix}: 100 for centimetres, or 32 for Quake's units"
        ));
    }
    (top < TOO_SLOW && is_mostly_moving && game.units_per_metre > 1.0).then(|| {
        format!(
            "no bot moves faster than {top:.3} m/s, so its units look larger than {} to the metre; \
             correct --engine, {fix}",
            game.units_per_metre
        )
    })
}

pub(super) fn wrong_velocity(samples: &[Sample]) -> Option<String> {
    let pairs: Vec<(Vec3, Vec3)> = samples
        .iter()
        .filter_map(|it| {
            // On a moving deck, a game may give either the velocity over the deck or that through the world.
            let (vel, moved, walked) = (it.vel?, it.moved?, it.walked?);
            Some((if vel.distance(walked) < vel.distance(moved) { walked } else { moved }, vel))
        })
        .filter(|(moved, _)| moved.xz().length() > MOVING)
        .collect();
    let disagrees = |&(moved, vel): &(Vec3, Vec3)| {
        moved.xz().distance(vel.xz()) > 0.6 * moved.xz().length().max(vel.xz().length())
    };
    if pairs.len() < 3 || share(pairs.iter().map(disagrees)) < MOSTLY {
        return None;
    }
    let ratio = quantile(pairs.iter().map(|(moved, vel)| vel.length() / moved.length()), 0.5)?;
    let how = match (0.5..2.0).contains(&ratio) {
        true => "points another way than the positions move".to_owned(),
        false => {
            format!("is {ratio:.*} times as fast as the positions move", if ratio < 1.0 { 3 } else { 1 })
        }
    };
    Some(format!(
        "\"vel\" {how}; write the velocity after collisions, in the axes and units of \"pos\" \
         and per second, and check the tick rate"
    ))
}

/// With no level to go by, a wrong up axis shows as bots that walk about on an upright plane.
pub(super) fn wrong_up(samples: &[Sample], game: &Coordinates) -> Option<String> {
    let on_foot = || samples.iter().filter(|it| !it.is_on_prop && !it.is_on_link);
    let moves = || on_foot().filter_map(|it| it.moved).filter(|moved| moved.length() > MOVING);
    let usual = quantile(moves().map(Vec3::length), 0.5)?;
    let climbs = |moved: Vec3| {
        moved.y.abs() > STEEP * moved.xz().length() && moved.y > -FALLING && moved.length() < 1.25 * usual
    };
    let places = || on_foot().map(|it| it.pos);
    let spread = places().reduce(Vec3::max)? - places().reduce(Vec3::min)?;
    let is_upright = spread.x > 2.0 && spread.y > 3.0 && spread.z < 0.25 * spread.y;
    if game.is_flat() || !is_upright || share(moves().map(climbs)) < 0.3 {
        return None;
    }
    let (up, other) = if game.z_up { ("z", "y") } else { ("y", "z") };
    let mut warning = format!(
        "bots walk up and down {up} and hardly along {other}, so {other} looks like up; \
         import with --up {other}, or write \"up\": \"{other}\" in the header"
    );
    if !game.z_up && spread.z == 0.0 {
        warning += "; if the game is 2D, write \"flat\": true instead, or leave out z";
    }
    Some(warning)
}

pub(super) fn wrong_angles(samples: &[Sample], game: &Coordinates) -> Option<String> {
    let yaws = || samples.iter().filter_map(|it| it.yaw).map(|yaw| game.yaw_to_game(yaw));
    let pitches = samples.iter().filter_map(|it| it.pitch).map(|pitch| game.pitch_to_game(pitch));
    let widest_yaw = yaws().map(f32::abs).fold(0.0, f32::max);
    let widest_pitch = pitches.map(f32::abs).fold(0.0, f32::max);
    // A game may let radians add up turn after turn, and its bots then face the way that they walk.
    let faces_its_way = |sample: &Sample| {
        let moved = sample.moved?.xz();
        (moved.length() > MOVING).then_some(Vec2::from_angle(-sample.yaw?).dot(moved.normalize()) > 0.9)
    };
    let is_borne_out = share(samples.iter().filter_map(faces_its_way)) >= MOSTLY;
    let fix = |unit: &str| {
        format!(
            "so angles look like {unit}; import with --angles {unit}, or \"angles\": \"{unit}\" in the header"
        )
    };

    if game.degrees {
        let range = quantile(yaws(), 1.0)? - quantile(yaws(), 0.0)?;
        let looks_like_radians = widest_yaw.max(widest_pitch) <= OVER_A_TURN && range > 1.0 && !is_borne_out;
        return looks_like_radians
            .then(|| format!("\"yaw\" never passes {widest_yaw:.2} degrees, {}", fix("radians")));
    }
    if widest_pitch > OVER_A_TURN {
        return Some(format!("\"pitch\" reaches {widest_pitch:.0}, {}", fix("degrees")));
    }
    (widest_yaw > OVER_A_TURN && !is_borne_out)
        .then(|| format!("\"yaw\" reaches {widest_yaw:.0}, {}", fix("degrees")))
}
