//! A bot's numbers around the cursor, to plot. Lengths and speeds are in the game's own units.

use std::collections::BTreeMap;

use botscope_diagnose::distance_to_go;
use botscope_trace::{BotId, Coordinates, Error, Reader};
use glam::Vec3;

/// A plot reaches this far either side of the cursor.
pub const REACH_SECONDS: f64 = 5.0;
pub const SPEED: &str = "speed";
const WANTED_SPEED: &str = "wanted speed";
const HEIGHT: &str = "height";
pub const DISTANCE: &str = "distance to go";

/// By name, each a list of `[seconds, value]`. NaN marks where a value stops being known.
pub type Series = BTreeMap<String, Vec<[f64; 2]>>;

/// It stays the same while the cursor moves a little, so that playing seldom reads again.
#[derive(Clone, Copy, PartialEq)]
pub struct Wanted {
    pub bot: BotId,
    from: f64,
    to: f64,
}

impl Wanted {
    pub fn around(bot: BotId, seconds: f64, length: f64) -> Self {
        let start = (seconds / REACH_SECONDS).floor() * REACH_SECONDS;
        Self {
            bot,
            from: (start - 2.0 * REACH_SECONDS).max(0.0),
            to: (start + 3.0 * REACH_SECONDS).min(length),
        }
    }
}

pub fn read(reader: &Reader, wanted: &Wanted) -> Result<Series, Error> {
    let mut series = Series::new();
    let ends = (reader.frame_at(wanted.from)?, reader.frame_at(wanted.to)?, reader.extent());
    let (Some(first), Some(last), Some(extent)) = ends else { return Ok(series) };
    let mut before: Option<(f64, Vec3)> = None;
    for frame in reader.frames(first.number..=last.number) {
        let frame = frame?;
        let Some(bot) = frame.bot(wanted.bot).filter(|bot| bot.sampled) else { continue };
        let (seconds, pos) = (frame.time - extent.first_time, Vec3::from(bot.pos));
        let moved = before.replace((seconds, pos)).map(|(then, was)| (pos - was) / (seconds - then) as f32);
        let game = reader.header().coordinates().for_bot(&bot.info);
        let in_units = |metres: f32| metres * game.units_per_metre;
        let own = [
            (SPEED, bot.vel.value().map(Vec3::from).or(moved).map(level_speed).map(in_units)),
            (WANTED_SPEED, bot.want.value().map(Vec3::from).map(level_speed).map(in_units)),
            (DISTANCE, distance_to_go(bot).map(in_units)),
            ("health", bot.state.health.value()),
            (HEIGHT, (!game.is_flat()).then(|| in_units(pos.y + game.origin_height))),
        ];
        let own = own.into_iter().filter_map(|(name, value)| Some((name, f64::from(value?))));
        let blackboard = bot.state.blackboard.get().into_iter().flat_map(|entries| entries.iter());
        let numbers = blackboard.filter_map(|(name, value)| Some((&**name, value.as_f64()?)));
        for (name, value) in own.chain(numbers).filter(|(_, value)| value.is_finite()) {
            match series.get_mut(name) {
                Some(points) if points.last().is_some_and(|last| last[0] == seconds) => {}
                Some(points) => points.push([seconds, value]),
                None => drop(series.insert(name.to_owned(), vec![[seconds, value]])),
            }
        }
        for points in series.values_mut() {
            if points.last().is_some_and(|[then, value]| *then < seconds && !value.is_nan()) {
                points.push([seconds, f64::NAN]);
            }
        }
    }
    Ok(series)
}

/// What follows a number of the series that has this name. The game's own numbers have no unit.
pub fn unit(name: &str, game: &Coordinates) -> String {
    match name {
        SPEED | WANTED_SPEED => format!(" {}/s", game.unit.symbol()),
        DISTANCE | HEIGHT => format!(" {}", game.unit.symbol()),
        _ => String::new(),
    }
}

/// A step up is one frame of great speed, which would flatten the rest of a plot.
fn level_speed(velocity: Vec3) -> f32 {
    velocity.with_y(0.0).length()
}
