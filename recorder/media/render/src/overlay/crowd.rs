//! In a crowd, only the bots that matter most get lines and words. More could not be told apart.

use super::{Pen, Subject};
use crate::Lens;
use crate::palette::YELLOW;

const MOST_EXPLAINED: usize = 64;

/// Takes out all but the focus, the marked, and then the nearest to where the camera looks.
pub(super) fn split_off<'a>(pen: &Pen, subjects: &mut Vec<Subject<'a>>) -> Vec<Subject<'a>> {
    if subjects.len() <= MOST_EXPLAINED {
        return Vec::new();
    }
    let projector = pen.projector;
    subjects.sort_by_cached_key(|subject| {
        let feet = subject.pose.feet;
        let is_in_view = projector.project(feet).is_some_and(|at| projector.rect.contains(at));
        // The bits of a positive float are in its order.
        let distance = feet.distance_squared(projector.camera.target).to_bits();
        (!subject.in_focus, !is_in_view, subject.mark.is_none(), distance)
    });
    subjects.split_off(MOST_EXPLAINED)
}

/// A dot for each that is marked, or that has no body to be seen by.
pub(super) fn draw(pen: &Pen, crowd: &[Subject], shows_marks: bool) {
    let is_from_above = matches!(pen.projector.camera.lens, Lens::TopDown { .. });
    for Subject { pose, mark, colour, level, .. } in
        crowd.iter().filter(|subject| subject.bot.state.is_alive())
    {
        let radius = (pose.radius * pen.projector.scale_at(pose.feet)).max(2.5);
        if is_from_above || level.is_flat() {
            pen.dot(pose.feet, radius, *colour);
        }
        if shows_marks && mark.is_some() {
            pen.dot(pose.at(1.1), 3.0, YELLOW);
        }
    }
}
