//! In a crowd, only the bots that matter most get lines and words. More could not be told apart.

use super::{Pen, Subject};
use crate::Lens;
use crate::palette::YELLOW;
use crate::pose::Pose;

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

/// A speck for each that is marked, or that has no body to be seen by.
pub(super) fn draw(pen: &Pen, crowd: &[Subject], shows_marks: bool) {
    let is_from_above = matches!(pen.projector.camera.lens, Lens::TopDown { .. });
    let living = || crowd.iter().filter(|subject| subject.bot.state.is_alive());
    pen.specks(living().filter(|subject| is_from_above || subject.level.is_flat()).map(|subject| {
        let Pose { feet, radius, .. } = subject.pose;
        (feet, (radius * pen.projector.scale_at(feet)).max(3.0), subject.colour)
    }));
    let marked = living().filter(|subject| shows_marks && subject.mark.is_some());
    pen.specks(marked.map(|subject| (subject.pose.at(1.1), 2.5, YELLOW)));
}
