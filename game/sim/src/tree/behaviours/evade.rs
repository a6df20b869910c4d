//! Runs for a place nearby that the enemy cannot see.

use botscope_trace::phrase;
use glam::{Vec2, Vec3};

use super::{Behaviour, Turn};
use crate::bot::{Context, PILOTING, Percept};
use crate::space::{heading, lift};

pub(super) static EVADE: Behaviour = Behaviour { name: "Evade", children: &[], run };

/// How far it looks for a refuge, in metres.
const RANGES: [f32; 2] = [3.0, 6.0];
/// The ways that it looks, in radians from straight away from the enemy.
const BEARINGS: [f32; 5] = [0.0, 0.8, -0.8, 1.6, -1.6];
/// Seconds.
const LONGEST: f32 = 3.0;

fn run(turn: &mut Turn) {
    if turn.notes().spot.is_none() {
        let Some(enemy) = turn.bot.opponent() else { return turn.fail("there is no enemy") };
        let Some(spot) = refuge(turn.bot, &enemy) else {
            return turn.fail(phrase!("{bot} can see everywhere nearby", enemy.slot.id()));
        };
        turn.notes().spot = Some(spot);
        turn.choice()
            .chosen(phrase!("run to {}", spot.to_array()))
            .reason(phrase!("the nearest place that {bot} cannot see", enemy.slot.id()));
    }
    let refuge = turn.notes().spot;
    match refuge {
        Some(spot) if turn.age() < LONGEST => {
            let travel = turn.go_to(spot, 2.0 * PILOTING.arrive_radius);
            turn.end_with_journey(travel, "it has reached its refuge");
        }
        _ => turn.fail("the refuge is too far round"),
    }
}

fn refuge(bot: &mut Context, enemy: &Percept) -> Option<Vec3> {
    let (level, here) = (bot.level(), bot.here());
    let (navmesh, away) = (level.navmesh(), heading(enemy.position, here));
    let home = navmesh.locate(here)?.room;
    let mut ways =
        RANGES.into_iter().flat_map(|range| BEARINGS.map(|turn| Vec2::from_angle(turn).rotate(away) * range));
    ways.find_map(|way| {
        let spot =
            navmesh.locate(here + lift(way)).filter(|spot| navmesh.connects(home, spot.room))?.position;
        let is_seen = bot.senses.rays.sees(level, enemy.eyes, spot + Vec3::Y * level.body().crouch_height)?;
        (!is_seen).then_some(spot)
    })
}
