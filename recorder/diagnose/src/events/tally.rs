//! Events of many recordings, counted by place. Memory grows with the level, and not with their number.

use std::{cmp::Reverse, collections::BTreeMap};

use botscope_trace::{BotId, FrameNumber, Header, Vec3, memory::short_name};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Located, Spot};
use crate::{HOTSPOT_RADIUS, hotspot::apart, spatial::Footprints};

/// Events are counted in cubes of this size, and each cube goes to one hotspot.
const CUBE_METRES: f32 = 1.0;

/// A place on a level that has many events of one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct EventHotspot {
    pub level: Option<String>,
    pub kind: String,
    #[serde(flatten)]
    pub spot: Spot,
    pub events: u32,
    /// How many of them are deaths after a fall from here.
    pub falls: u32,
    /// Its part of all the level's events of this kind that have a place, from 0 to 1.
    pub share: f64,
    /// The event at its middle.
    #[serde(flatten)]
    pub example: Example,
}

/// One event to watch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Example {
    pub recording: String,
    #[schema(value_type = u64)]
    pub frame: FrameNumber,
    pub seconds: f64,
    #[schema(value_type = Option<i64>)]
    pub bot_id: Option<BotId>,
    pub text: Option<String>,
}

#[derive(Debug, Default)]
pub struct EventTally {
    levels: BTreeMap<Option<String>, BTreeMap<[i32; 3], Cube>>,
}

#[derive(Clone, Debug)]
struct Cube {
    /// Of its example.
    position: Vec3,
    example: Example,
    events: u32,
    falls: u32,
}

/// A hotspot that is not yet in the game's terms. That takes a header, which a server fetches only for
/// those that it shows.
#[derive(Debug)]
pub struct Gathering {
    level: Option<String>,
    total: Cube,
    share: f64,
}

impl EventTally {
    /// A fall counts where it began.
    pub fn add(&mut self, level: Option<&str>, located: Located, example: impl FnOnce() -> Example) {
        let position = located.fell_from.unwrap_or(located.position);
        let cubes = self.levels.entry(level.map(|name| short_name(name).into_owned())).or_default();
        let cube = cubes.entry(position.map(|axis| (axis / CUBE_METRES).floor() as i32));
        let cube = cube.or_insert_with(|| Cube { position, example: example(), events: 0, falls: 0 });
        cube.events += 1;
        cube.falls += u32::from(located.fell_from.is_some());
    }

    /// Places, each with its number of events.
    pub fn heat(&self) -> Vec<(Vec3, f32)> {
        let cubes = self.levels.values().flat_map(BTreeMap::values);
        cubes.map(|cube| (cube.position, cube.events as f32)).collect()
    }

    /// With the one that has the most events first.
    pub fn gatherings(&self) -> Vec<Gathering> {
        let mut all = Vec::new();
        for (level, cubes) in &self.levels {
            let events: f64 = cubes.values().map(|cube| f64::from(cube.events)).sum();
            for total in gather(&Vec::from_iter(cubes.values())) {
                all.push(Gathering { level: level.clone(), share: f64::from(total.events) / events, total });
            }
        }
        all.sort_by_key(|gathering| Reverse(gathering.total.events));
        all
    }
}

/// The cube with the most events around it takes them all, then the next takes what is left around it.
fn gather(cubes: &[&Cube]) -> Vec<Cube> {
    let footprints = Footprints::new(cubes.iter().map(|cube| [cube.position.into()]));
    let around = |middle: Vec3| {
        let near = footprints.around(middle.into(), HOTSPOT_RADIUS).into_iter();
        near.filter(move |&other| apart(cubes[other].position, middle) <= HOTSPOT_RADIUS)
    };
    let mut densest = Vec::from_iter(0..cubes.len());
    densest.sort_by_cached_key(|&index| {
        let events: u32 = around(cubes[index].position).map(|other| cubes[other].events).sum();
        Reverse((events, cubes[index].events))
    });

    let (mut is_taken, mut totals) = (vec![false; cubes.len()], Vec::new());
    for index in densest {
        if is_taken[index] {
            continue;
        }
        let mut total = Cube { events: 0, falls: 0, ..cubes[index].clone() };
        for other in around(total.position) {
            if !std::mem::replace(&mut is_taken[other], true) {
                total.events += cubes[other].events;
                total.falls += cubes[other].falls;
            }
        }
        totals.push(total);
    }
    totals
}

impl Gathering {
    /// The one whose header [`describe`](Self::describe) takes.
    pub fn recording(&self) -> &str {
        &self.total.example.recording
    }

    pub fn describe(self, kind: &str, header: &Header) -> EventHotspot {
        let Self { level, total: Cube { position, example, events, falls }, share } = self;
        let spot = Spot::new(position, example.bot_id, header);
        EventHotspot { level, kind: kind.to_owned(), spot, events, falls, share, example }
    }
}
