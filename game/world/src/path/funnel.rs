//! Pulls a path taut through a sequence of doorways.

use glam::Vec2;

use crate::nav::Exit;

/// Calls `turn` with the index of each exit, and the end of it, that the shortest line bends round or grazes.
pub(super) fn pull_taut(start: Vec2, goal: Vec2, exits: &[Exit], mut turn: impl FnMut(usize, Vec2)) {
    let mut apex = start;
    // The doorway ends that narrow the view from the apex most: left then right, each with its index.
    let mut limits = [(apex, 0); 2];
    let (mut index, mut turned_at) = (0, None);
    'doorways: while index <= exits.len() {
        let ends = exits.get(index).map_or([goal; 2], |exit| [exit.left, exit.right]);
        for (side, leftwards) in [(0, 1.0), (1, -1.0)] {
            let end = ends[side];
            let outside = |limit: Vec2| leftwards * (limit - apex).perp_dot(end - apex);
            // Doorways share lines and ends, so an end in line with a limit may also be short of it,
            // or behind the apex. Only one straight past it makes the path graze the limit.
            let is_past = |limit: Vec2| outside(limit) == 0.0 && (limit - apex).dot(end - limit) > 0.0;
            let (own, (other, other_index)) = (limits[side].0, limits[1 - side]);
            // Keeping a grazed limit gives a turn at both corners of a wall that the path runs along.
            if outside(own) > 0.0 || is_past(own) {
                continue;
            }
            if outside(other) < 0.0 || is_past(other) {
                turn(other_index, other);
                // The path may go on along that doorway and graze its far end, but not come back again.
                let has_run_along = turned_at.replace(other_index) == Some(other_index);
                (apex, limits) = (other, [(other, other_index); 2]);
                index = other_index + usize::from(has_run_along);
                continue 'doorways;
            }
            limits[side] = (end, index);
        }
        index += 1;
    }
}
