//! Chooses where a fault goes.
//!
//! A defect that no bot meets shows nothing. So the places on the routes out of the spawns are tried in
//! an order that the seed gives, each by playing the opening of the match, until a bot gets stuck on one.

use std::sync::Arc;

use botscope_world::{Alteration, Level, LocationId, Route, Site};
use glam::Vec3;

use super::{Defect, Fault};
use crate::arena::Arena;
use crate::clock::TICK_HZ;
use crate::dice::{Dice, Stream};
use crate::rules::Fixture;
use crate::space::{lift, offset, within};
use crate::{Match, Setup, SetupError};

/// The most places that are tried.
const TRIES: usize = 24;
/// Metres between the places along a route.
const SPACING: f32 = 3.0;
/// Places keep this many metres from spawns and points, where bots stand about.
const CLEAR: f32 = 6.0;
/// The side of the crate that [`Alteration::AddCrate`] adds, in metres.
const CRATE: f32 = 1.25;
/// The height of a live rail, in metres.
const RAIL: f32 = 0.05;

/// The arena with the fault in it, and the defect.
pub(crate) fn plant(fault: Fault, arena: &Arena, setup: &Setup) -> Result<(Arena, Defect), SetupError> {
    if !fault.suits(&arena.level) {
        return Err(SetupError::NoLift { level: arena.level.name().into(), fault });
    }
    let mut dice = Dice::new(setup.seed, Stream::Fault);
    let mut best: Option<(u64, Arena, Defect)> = None;
    for site in candidates(fault, arena, setup.seed, &mut dice).into_iter().take(TRIES) {
        let (arena, defect) = install(fault, site, arena.clone(), &mut dice);
        let mut trial = Match::stage(
            arena.clone(),
            Setup { seconds: Some(fault.seconds_to_show()), ..*setup },
            Some(defect.clone()),
        );
        trial.play_out();
        let planted =
            trial.episodes().into_iter().filter(|episode| episode.planted && episode.cause == Some(fault));
        let longest = planted.map(|episode| episode.frames.end - episode.frames.start).max().unwrap_or(0);
        if longest >= long_enough(fault) * u64::from(TICK_HZ) {
            return Ok((arena, defect));
        }
        if best.as_ref().is_none_or(|(most, ..)| longest > *most) {
            best = Some((longest, arena, defect));
        }
    }
    let nowhere = || SetupError::NoPlace { level: arena.level.name().into(), fault };
    best.map(|(_, arena, defect)| (arena, defect)).ok_or_else(nowhere)
}

/// A place will do if a bot is stuck there for this many seconds. Failing that, the best is taken.
fn long_enough(fault: Fault) -> u64 {
    match fault {
        Fault::EndlessHold => 35,
        Fault::StuckOnLink => 20,
        Fault::FutileFight => 18,
        Fault::BlockedByObject
        | Fault::Overshoot
        | Fault::MoveNotApplied
        | Fault::Creeping
        | Fault::DeathLoop
        | Fault::InvalidPosition => 12,
        _ => 8,
    }
}

fn candidates(fault: Fault, arena: &Arena, seed: u64, dice: &mut Dice) -> Vec<Site> {
    let level = &arena.level;
    let on_routes = along_routes(level);
    let open = |at: Vec3| Site { at, through: Vec3::X, width: CRATE, enclosed: false, traffic: 0 };
    let needs_passage = matches!(
        fault,
        Fault::NavmeshMismatch
            | Fault::RetryLoop
            | Fault::FellOutOfWorld
            | Fault::BlockedByObject
            | Fault::DeathLoop
    );
    let mut sites = match fault {
        _ if needs_passage => level.sites(),
        Fault::OffNavmesh => on_routes.iter().filter_map(|&at| beside(at, level, dice)).map(open).collect(),
        Fault::EndlessHold => arena.posts().map(open).collect(),
        _ => on_routes.iter().copied().map(open).collect(),
    };
    dice.shuffle(&mut sites);
    if needs_passage {
        let is_on_route =
            |site: &Site| on_routes.iter().any(|&at| within(at, site.at, SPACING + site.width / 2.0));
        // A level has few narrow places, so only every other seed tries those first.
        let is_choosy = match fault {
            Fault::FellOutOfWorld | Fault::DeathLoop => false,
            _ => !seed.is_multiple_of(2),
        };
        sites.sort_by_key(|site| (!is_on_route(site), is_choosy && !site.enclosed));
    }
    // Every other seed tries the doors first, and the rest go straight to crates.
    if fault == Fault::BlockedByObject && !seed.is_multiple_of(2) {
        let mut doors = Vec::from_iter(level.doors().iter().map(|door| open(door.at)));
        dice.shuffle(&mut doors);
        sites.splice(..0, doors);
    }
    sites
}

fn nearest_lift(level: &Level, at: Vec3) -> Option<Fixture> {
    let distances = level.lifts().iter().map(|lift| lift.at.distance(at)).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| Fixture::Lift(index))
}

/// Places on the ways from the spawns to the points.
fn along_routes(level: &Level) -> Vec<Vec3> {
    let is_opening =
        |route: &&Route| matches!((route.from, route.to), (LocationId::Spawn(_), LocationId::Point(_)));
    let mut places: Vec<Vec3> = Vec::new();
    for leg in level.routes().iter().filter(is_opening).flat_map(|route| route.path.points.windows(2)) {
        let steps = (offset(leg[0], leg[1]).length() / SPACING).ceil();
        let along = (0..steps as u32).map(|step| leg[0].lerp(leg[1], step as f32 / steps));
        for at in along.filter_map(|at| Some(level.navmesh().locate(at)?.position)) {
            let is_clear = level.locations().all().all(|(_, place)| !within(place, at, CLEAR));
            if is_clear && places.iter().all(|&other| !within(other, at, SPACING / 2.0)) {
                places.push(at);
            }
        }
    }
    places
}

/// Open, level floor a little way from a route.
fn beside(at: Vec3, level: &Level, dice: &mut Dice) -> Option<Vec3> {
    let navmesh = level.navmesh();
    let spot = navmesh.locate(at + lift(dice.heading() * SPACING))?.position;
    let mut ways = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter();
    let floor = level.grid().floor_below(spot + Vec3::Y * level.body().max_step)?;
    ways.all(|way| navmesh.walks_straight(spot, spot + way * CRATE)).then_some(spot.with_y(floor))
}

fn install(fault: Fault, site: Site, mut arena: Arena, dice: &mut Dice) -> (Arena, Defect) {
    if fault == Fault::BlockedByObject
        && let Some(door) = arena.level.doors().iter().position(|door| door.at == site.at)
    {
        arena.broken = Some(Fixture::Door(door));
        let defect = Defect::new(fault, site.at, Some(arena.level.doors()[door].bounds()), &arena);
        return (arena, defect);
    }
    let body = *arena.level.body();
    let step = Alteration::RaiseStep { rise: body.max_step + dice.between(0.1, 0.3) };
    let alteration = match fault {
        Fault::NavmeshMismatch if site.enclosed && dice.below(4) > 0 => {
            Some(Alteration::LowerLintel { clearance: body.height - dice.between(0.2, 0.5) })
        }
        Fault::NavmeshMismatch | Fault::RetryLoop => Some(step),
        Fault::FellOutOfWorld => Some(Alteration::CutHole),
        Fault::OffNavmesh | Fault::BlockedByObject => Some(Alteration::AddCrate),
        Fault::DeathLoop => Some(Alteration::RaiseStep { rise: RAIL }),
        _ => None,
    };
    let change = alteration.map(|alteration| Arc::make_mut(&mut arena.level).alter(&site, alteration));
    match fault {
        Fault::BlockedByObject => arena.loose_crate = change,
        Fault::DeathLoop => arena.live_rail = change,
        Fault::StuckOnLink => arena.broken = nearest_lift(&arena.level, site.at),
        _ => {}
    }
    let mut place = site.at;
    if let (Fault::OffNavmesh, Some((_, top))) = (fault, change) {
        place.y = top.y;
        // Never the first, which a person may take.
        let victim = 1 + dice.below(arena.spawns.len() - 1);
        arena.spawns[victim] = place;
    }
    let defect = Defect::new(fault, place, change, &arena);
    (arena, defect)
}
