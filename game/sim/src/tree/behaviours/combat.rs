//! Fights: Shoot runs throughout, beside one behaviour at a time for the legs.

use botscope_trace::phrase;

use super::{
    Behaviour::{Chase, ChoosePosition, Dart, Evade, Hide, Shoot, TakeCover},
    Ending, Turn,
};
use crate::bot::{Assignment, Percept, TACTICS};
use crate::space::within;

pub(super) fn run(turn: &mut Turn) {
    let legs = turn.child(|child| child != Shoot);
    let last = turn.last_child();
    let is_escaping =
        legs.map_or(last == Some((Evade, Ending::Success)), |legs| legs == Evade || legs == Hide);
    turn.keep_running(Shoot, "it fires whenever it has a fair shot");
    if is_escaping {
        if legs.is_none() {
            turn.launch(Hide, "it is out of sight");
        }
        return;
    }
    let Some(enemy) = turn.bot.opponent() else {
        return turn.succeed("the enemy is dead, forgotten or far off");
    };
    match legs {
        Some(legs) if is_losing(turn) && turn.notes().until.is_none() => turn.interrupt(legs, "it is losing"),
        Some(_) => {}
        None if turn.bot.now.since(enemy.seen_at) > TACTICS.lost_after => go_after(turn, &enemy),
        None => choose_footing(turn, &enemy),
    }
}

fn is_losing(turn: &Turn) -> bool {
    let bot = &turn.bot;
    bot.me.health < TACTICS.low_health && bot.enemies_in_sight().count() > 1 && !bot.is_needed_here()
}

fn go_after(turn: &mut Turn, enemy: &Percept) {
    let is_near_point = |point: Assignment| within(enemy.position, point.centre, TACTICS.leash);
    if turn.bot.is_needed_here() {
        turn.succeed(phrase!("{bot} is out of sight, and the point needs it", enemy.slot.id()));
    } else if turn.bot.me.health < TACTICS.low_health || !turn.bot.assignment().is_some_and(is_near_point) {
        turn.succeed(phrase!("{bot} is out of sight, and not worth a chase", enemy.slot.id()));
    } else {
        turn.launch(Chase, phrase!("{bot} slipped out of sight near the point", enemy.slot.id()))
            .rejected(Dart.name(), "there is nothing to shoot at");
    }
}

fn choose_footing(turn: &mut Turn, enemy: &Percept) {
    let (now, health, enemies) =
        (turn.bot.now, turn.bot.me.health.round(), turn.bot.enemies_in_sight().count());
    // It tries to get away only once in a fight.
    if is_losing(turn) && turn.notes().until.replace(now).is_none() {
        turn.launch(
            Evade,
            phrase!("health {} < {}, against {} enemies", health, TACTICS.low_health, enemies),
        )
        .rejected(ChoosePosition.name(), "it would not last in cover");
        return;
    }
    let (next, reason, loser, why_not) = match turn.last_child() {
        _ if turn.bot.is_needed_here() => {
            (Dart, "it must hold the point against {bot}", ChoosePosition, "cover is off the point")
        }
        Some((ChoosePosition, Ending::Success)) => {
            (TakeCover, "it has found cover from {bot}", Dart, "cover is safer")
        }
        Some((ChoosePosition | TakeCover, Ending::Failure)) => {
            (Dart, "it must fight {bot} in the open", TakeCover, "no cover will do")
        }
        _ => {
            (ChoosePosition, "it is in the open against {bot}", Evade, "it can still win, or has tried that")
        }
    };
    turn.launch(next, phrase!(reason, enemy.slot.id())).rejected(loser.name(), why_not);
}
