//! Runs for the chosen cover, then by turns ducks and rises to fire. At a corner it steps in and out.

use botscope_trace::phrase;
use botscope_world::CoverKind;

use super::Turn;
use crate::bot::{PILOTING, TACTICS, Travel};
use crate::space::heading;

/// Seconds.
const DUCK: f32 = 0.4;
const FIRE: f32 = 1.6;
/// The cosine of the widest angle to the enemy at which cover still covers.
const FLANK: f32 = 0.3;

pub(super) fn run(turn: &mut Turn) {
    let Some((cover, enemy)) = turn.cover().zip(turn.bot.opponent()) else {
        return turn.fail("it has no cover");
    };
    if heading(cover.position, enemy.position).dot(heading(cover.position, cover.position + cover.facing))
        < FLANK
    {
        return turn.fail(phrase!("{bot} has come round the side", enemy.slot.id()));
    }
    // It comes in firing, and ducks after the first burst.
    let is_ducking = turn.notes().is_ducking;
    match turn.go_to(if is_ducking { cover.position } else { cover.firing_position }, PILOTING.arrive_radius)
    {
        Travel::Arrived => turn.bot.orders.hold = Some("cover"),
        Travel::Underway if turn.bot.navigator.stalled(turn.bot.now) < PILOTING.sidestep_after => return,
        _ => return turn.fail("it cannot get into the cover"),
    }
    turn.bot.orders.crouch = is_ducking && cover.kind == CoverKind::Low;
    if !turn.has_waited(if is_ducking { DUCK } else { FIRE }) {
        return;
    }
    if !is_ducking && turn.bot.now.since(enemy.seen_at) > TACTICS.lost_after {
        return turn.succeed(phrase!("{bot} is no longer in sight from here", enemy.slot.id()));
    }
    (turn.notes().is_ducking, turn.notes().until) = (!is_ducking, None);
    let (chosen, reason) =
        if is_ducking { ("rise", "it has been down for {} s") } else { ("duck", "it has been up for {} s") };
    turn.choice().chosen(chosen).reason(phrase!(reason, if is_ducking { DUCK } else { FIRE }));
}
