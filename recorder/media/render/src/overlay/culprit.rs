//! Pointing out what holds the bot that matters.

use super::labels::{Label, Rank};
use super::{Pen, Subject, unrecorded};
use crate::palette::{PINK, lighter};
use crate::rays::Bounds;
use crate::{Culprit, Overlay, View, prop};

pub(super) fn draw(pen: &mut Pen, subject: &Subject, view: &View) {
    if !view.overlays.has(Overlay::Contacts) || view.over_video {
        return;
    }
    match &view.culprit {
        Some(Culprit::Link(link)) => unrecorded::link(pen, subject, link),
        Some(Culprit::Prop(id)) => {
            let Some(prop) = subject.frame.prop(*id) else { return };
            let surface = prop::surface(prop);
            prop::outline(&surface).into_iter().for_each(|edge| pen.line(edge, 1.5, PINK));
            if let Some(bounds) = Bounds::around(surface.iter().flat_map(|triangle| triangle.corners)) {
                let top = bounds.centre().with_y(bounds.max.y);
                pen.label(top, Label::new(Rank::Alert, prop::title(prop), lighter(PINK)));
            }
        }
        None if view.marks.iter().any(|mark| mark.bot == view.focus) => unrecorded::obstacle(pen, subject),
        None => {}
    }
}
