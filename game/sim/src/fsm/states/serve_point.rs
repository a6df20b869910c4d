use botscope_trace::phrase;

use super::{
    State::{Attack, Roam},
    Turn,
};
use crate::bot::{Assignment, TACTICS, Travel};

/// The work of the three states that serve a point: watch for enemies, heed a new assignment, and make
/// for the bot's post. Returns the point, unless one of those has changed the state.
pub(super) fn serve_point<'b>(turn: &mut Turn<'_, 'b>) -> Option<Assignment<'b>> {
    let state = turn.machine.state.name();
    if let Some(enemy) = turn.bot.threat(TACTICS.engage_range).filter(|_| turn.bot.me.ammo > 0) {
        let range = turn.bot.range_to(enemy.position).round();
        turn.change(
            Attack,
            phrase!("{bot} is {} m away, within {} m", enemy.slot.id(), range, TACTICS.engage_range),
        )
        .rejected(state, "it would be shot in the back");
        return None;
    }
    let is_reassigned = turn.bot.review_task(state);
    let Some(point) = turn.bot.assignment().filter(|_| !is_reassigned) else {
        turn.change(Roam, "it has been reassigned");
        return None;
    };
    if turn.bot.man_post(&point, state) == Travel::Failed {
        turn.change(Roam, phrase!("it cannot get to point {}", point.name));
        return None;
    }
    turn.bot.keep_watch();
    Some(point)
}
