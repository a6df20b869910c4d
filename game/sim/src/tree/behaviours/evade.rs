//! Runs for a place nearby that the enemy cannot see.

use botscope_trace::phrase;
use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::Turn;
use crate::bot::{Context, PILOTING, Percept};
use crate::space::{heading, lift};

/// How far it looks for a refuge, in metres.
const RANGES: [f32; 2] = [3.0, 6.0];
/// The ways that it looks, in radians from straight away from the enemy.
const BEARINGS: [f32; 5] = [0.0, 0.8, -0.8, 1.6, -1.6];
/// Seconds.
const LONGEST: f32 = 3.0;

/// The first few places that it turns down.
type Losers = SmallVec<[Vec3; 3]>;

pub(super) fn run(turn: &mut Turn) {
    if turn.notes().spot.is_none() {
        let Some(enemy) = turn.bot.opponent() else { return turn.fail("there is no enemy") };
        let mut exposed = Losers::new();
        let Some(spot) = refuge(turn.bot, &enemy, &mut exposed) else {
            return turn.fail(phrase!("{bot} can see everywhere nearby", enemy.slot.id()));
        };
        turn.notes().spot = Some(spot);
        let (mut choice, id) = (turn.choice(), enemy.slot.id());
        choice.chosen(phrase!("run to {}", spot.to_array()));
        choice.reason(phrase!("the nearest place that {bot} cannot see", id));
        for loser in exposed {
            choice.rejected(phrase!("run to {}", loser.to_array()), phrase!("{bot} can see it", id));
        }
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

fn refuge(bot: &mut Context, enemy: &Percept, exposed: &mut Losers) -> Option<Vec3> {
    let (level, here) = (bot.level(), bot.here());
    let (navmesh, away) = (level.navmesh(), heading(enemy.position, here));
    let home = navmesh.locate(here)?.room;
    let mut ways =
        RANGES.into_iter().flat_map(|range| BEARINGS.map(|turn| Vec2::from_angle(turn).rotate(away) * range));
    ways.find_map(|way| {
        let spot =
            navmesh.locate(here + lift(way)).filter(|spot| navmesh.connects(home, spot.room))?.position;
        let is_seen = bot.senses.rays.sees(level, enemy.eyes, spot + Vec3::Y * level.body().crouch_height)?;
        if is_seen && exposed.len() < exposed.inline_size() {
            exposed.push(spot);
        }
        (!is_seen).then_some(spot)
    })
}
