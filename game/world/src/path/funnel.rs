//! Pulls a path taut through a sequence of doorways.

use glam::Vec2;

use crate::nav::Exit;

/// A doorway's end that holds the line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub at: Vec2,
    /// The index of its exit.
    pub exit: usize,
    /// False if the line goes straight on from it.
    pub bends: bool,
}

/// Finds the turns of the shortest line through some exits.
pub(super) fn pull_taut(start: Vec2, goal: Vec2, exits: &[Exit], turns: &mut Vec<Turn>) {
    turns.clear();
    let (mut behind, mut apex, mut ahead) = (start, start, 0);
    loop {
        let (at, offset) = next_turn(apex, goal, &exits[ahead..]);
        if let Some(turn) = turns.last_mut() {
            turn.bends = (apex - behind).perp_dot(at - apex) != 0.0;
        }
        let exit = ahead + offset;
        if exit == exits.len() {
            return;
        }
        turns.push(Turn { at, exit, bends: false });
        if at != apex {
            (behind, apex) = (apex, at);
        }
        ahead = exit + 1;
    }
}

/// Calls `touch`, in order, with the index of each exit and the end of it that a taut line bends round or
/// grazes, perhaps twice. A graze counts because keeping clear of one corner can tilt a leg into another.
pub(super) fn touches(
    start: Vec2,
    goal: Vec2,
    exits: &[Exit],
    turns: &[Turn],
    mut touch: impl FnMut(usize, Vec2),
) {
    let (mut from, mut first) = (start, 0);
    for (to, last) in turns.iter().map(|turn| (turn.at, turn.exit)).chain([(goal, exits.len())]) {
        for (index, exit) in exits.iter().enumerate().take(last + 1).skip(first) {
            let is_left_nearer = (exit.right - exit.left).dot(to - from) > 0.0;
            for end in if is_left_nearer { [exit.left, exit.right] } else { [exit.right, exit.left] } {
                if (to - from).perp_dot(end - from) == 0.0 && (end - from).dot(end - to) <= 0.0 {
                    touch(index, end);
                }
            }
        }
        (from, first) = (to, last);
    }
}

/// The first doorway end that the line from `apex` bends round, and its exit's index; or else the goal
/// and the number of exits.
fn next_turn(apex: Vec2, goal: Vec2, exits: &[Exit]) -> (Vec2, usize) {
    // The doorway ends that narrow the view from the apex most: left then right, each with its index.
    let mut limits = [(apex, 0); 2];
    for (index, ends) in exits.iter().map(|exit| [exit.left, exit.right]).chain([[goal; 2]]).enumerate() {
        for (side, leftwards) in [(0, 1.0), (1, -1.0)] {
            let (end, own, other) = (ends[side], limits[side].0, limits[1 - side].0);
            let outside = |limit: Vec2| leftwards * (limit - apex).perp_dot(end - apex);
            // Doorways share lines and ends, so an end in line with a limit may also be short of it, or
            // behind the apex. Only one straight past it leaves the limit in force.
            let is_past = |limit: Vec2| outside(limit) == 0.0 && (limit - apex).dot(end - limit) > 0.0;
            if outside(own) > 0.0 || is_past(own) {
                continue;
            }
            if outside(other) < 0.0 || is_past(other) {
                return limits[1 - side];
            }
            limits[side] = (end, index);
        }
    }
    (goal, exits.len())
}
