//! The taut line that a search carries with it from doorway to doorway.
//!
//! Measuring between doorways' midpoints picks the wrong corridor wherever rooms are large.

use glam::Vec2;

use crate::nav::Exit;

/// The view through a doorway from the last corner that the path turned.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct View {
    corner: Vec2,
    /// Metres from the start to `corner`.
    walked: f32,
    /// The doorway ends that bound the view.
    left: Vec2,
    right: Vec2,
}

impl View {
    /// From a point in the room that `exit` leaves.
    pub fn from_point(point: Vec2, exit: &Exit) -> Self {
        Self { corner: point, walked: 0.0, left: exit.left, right: exit.right }
    }

    /// Metres from the start to the nearest point of the doorway, or a little less.
    #[inline]
    pub fn distance_to_doorway(&self, exit: &Exit) -> f32 {
        self.walked + exit.distance(self.corner)
    }

    #[inline]
    fn is_left_of(&self, limit: Vec2, point: Vec2) -> bool {
        (limit - self.corner).perp_dot(point - self.corner) > 0.0
    }

    #[inline]
    fn turn_at(&mut self, corner: Vec2) {
        self.walked += self.corner.distance(corner);
        self.corner = corner;
    }

    /// The view through `next`, an exit of the room that `entered` leads into.
    #[inline]
    pub fn through(mut self, entered: &Exit, next: &Exit) -> Self {
        if self.is_left_of(self.left, next.right) {
            self.turn_at(self.left);
            if self.is_left_of(entered.left, next.right) {
                self.turn_at(entered.left);
            }
            (self.left, self.right) = (entered.left, next.right);
        } else if self.is_left_of(next.left, self.right) {
            self.turn_at(self.right);
            if self.is_left_of(next.left, entered.right) {
                self.turn_at(entered.right);
            }
            (self.left, self.right) = (next.left, entered.right);
        }
        if !self.is_left_of(self.left, next.left) {
            self.left = next.left;
        }
        if !self.is_left_of(next.right, self.right) {
            self.right = next.right;
        }
        self
    }

    /// Metres from the start to a point beyond the doorway, if nothing else is in the way.
    #[inline]
    pub fn distance_to(mut self, point: Vec2) -> f32 {
        if self.is_left_of(self.left, point) {
            self.turn_at(self.left);
        } else if self.is_left_of(point, self.right) {
            self.turn_at(self.right);
        }
        self.walked + self.corner.distance(point)
    }
}

/// A point mirrored, if need be, to the far side of a doorway: to get there by way of the doorway
/// is the same distance.
#[inline]
pub(super) fn beyond(exit: &Exit, point: Vec2) -> Vec2 {
    let (left, right) = (exit.left, exit.right);
    if left.x == right.x {
        point.with_x(left.x + (point.x - left.x).copysign(left.y - right.y))
    } else {
        point.with_y(left.y + (point.y - left.y).copysign(right.x - left.x))
    }
}
