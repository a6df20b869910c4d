//! The taut line that a search carries with it from doorway to doorway.
//!
//! Measuring between doorways' midpoints picks the wrong corridor wherever rooms are large.

use glam::Vec2;

use crate::nav::Exit;

/// The doorway ends that bound one side of a view, in the order that a line would turn round them.
#[derive(Clone, Copy, Debug, Default)]
struct Side<const IS_LEFT: bool> {
    first: Vec2,
    /// The sharpest of those between the other two. The rest are forgotten, so a distance can come out a
    /// little short.
    second: Vec2,
    /// The end of the latest doorway.
    last: Vec2,
}

impl<const IS_LEFT: bool> Side<IS_LEFT> {
    #[inline]
    fn at(end: Vec2) -> Self {
        Self { first: end, second: end, last: end }
    }

    /// Whether a corner on this side is in the way from `eye` to `point`.
    #[inline]
    fn blocks(eye: Vec2, corner: Vec2, point: Vec2) -> bool {
        let leftwards = (corner - eye).perp_dot(point - eye);
        if IS_LEFT { leftwards > 0.0 } else { leftwards < 0.0 }
    }

    #[inline]
    fn hides(&self, eye: Vec2, point: Vec2) -> bool {
        Self::blocks(eye, self.first, point)
    }

    /// Takes in the end of the next doorway.
    #[inline]
    fn add(&mut self, eye: Vec2, end: Vec2) {
        if !self.hides(eye, end) {
            (self.first, self.second) = (end, end);
        } else if !Self::blocks(self.first, self.second, end) {
            self.second = end;
        } else if Self::blocks(self.second, self.last, end)
            && sharpness(self.second, self.last, end) > sharpness(self.first, self.second, self.last)
        {
            self.second = self.last;
        }
        self.last = end;
    }

    /// Takes a line round this side until `point` is in sight. Returns whether it had to turn.
    #[inline]
    fn bend(&mut self, line: &mut Line, point: Vec2) -> bool {
        let mut has_turned = false;
        while self.hides(line.corner, point) {
            *line = Line { corner: self.first, walked: line.distance_to(self.first) };
            (self.first, self.second) = (self.second, self.last);
            has_turned = true;
        }
        has_turned
    }
}

/// Twice the area that is cut off by going straight past a corner.
#[inline]
fn sharpness(before: Vec2, corner: Vec2, after: Vec2) -> f32 {
    (corner - before).perp_dot(after - corner).abs()
}

/// A path as far as the last corner that it turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Line {
    corner: Vec2,
    /// Metres from the start to `corner`.
    walked: f32,
}

impl Line {
    pub fn starting_at(point: Vec2) -> Self {
        Self { corner: point, walked: 0.0 }
    }

    /// Metres from the start to a point, going straight on from the corner.
    #[inline]
    pub fn distance_to(&self, point: Vec2) -> f32 {
        self.walked + self.corner.distance(point)
    }

    /// Whether that is less than `metres`. It takes no square root.
    #[inline]
    pub fn reaches(&self, point: Vec2, metres: f32) -> bool {
        let remaining = metres - self.walked;
        self.corner.distance_squared(point) < remaining * remaining.abs()
    }
}

/// The view through a doorway from the last corner that the path turned.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct View {
    pub line: Line,
    left: Side<true>,
    right: Side<false>,
}

impl View {
    /// From a point in the room that `exit` leaves.
    pub fn from_point(point: Vec2, exit: &Exit) -> Self {
        Self { line: Line::starting_at(point), left: Side::at(exit.left), right: Side::at(exit.right) }
    }

    /// From a point into its own room.
    pub fn all_round(point: Vec2) -> Self {
        Self { line: Line::starting_at(point), left: Side::at(point), right: Side::at(point) }
    }

    /// Metres from the start to the nearest point of the doorway, or a little less.
    #[inline]
    pub fn distance_to_doorway(&self, exit: &Exit) -> f32 {
        self.line.walked + exit.distance(self.line.corner)
    }

    /// The view through `next`, an exit of the room that this view looks into.
    #[inline]
    pub fn through(mut self, next: &Exit) -> Self {
        if self.left.bend(&mut self.line, next.right) {
            self.right = Side::at(next.right);
        } else if self.right.bend(&mut self.line, next.left) {
            self.left = Side::at(next.left);
        }
        self.left.add(self.line.corner, next.left);
        self.right.add(self.line.corner, next.right);
        self
    }

    /// Metres from the start to a point beyond the doorway, if nothing else is in the way.
    #[inline]
    pub fn distance_to(&self, point: Vec2) -> f32 {
        let eye = self.line.corner;
        let is_hidden = self.left.hides(eye, point) | self.right.hides(eye, point);
        if is_hidden { self.distance_round(point) } else { self.line.distance_to(point) }
    }

    fn distance_round(mut self, point: Vec2) -> f32 {
        if !self.left.bend(&mut self.line, point) {
            self.right.bend(&mut self.line, point);
        }
        self.line.distance_to(point)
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
