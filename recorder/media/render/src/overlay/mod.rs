//! What is drawn over the scene to explain it.

mod contacts;
mod crowd;
mod culprit;
mod disc;
mod ghosts;
mod labels;
mod motion;
mod notes;
mod pen;
mod route;
mod senses;
mod subject;
mod unrecorded;

use std::collections::HashMap;

use egui::Rect;

pub use self::pen::Pen;
use self::subject::Subject;
use crate::level::Level;
use crate::{History, Overlay, View};

type Draw = fn(&mut Pen, &Subject);

/// From the ground up.
const OF_EACH_BOT: [(Overlay, Draw); 7] = [
    (Overlay::Vision, senses::vision),
    (Overlay::Cover, senses::cover_choice),
    (Overlay::Path, route::path),
    (Overlay::Trail, route::trail),
    (Overlay::Contacts, contacts::contacts),
    (Overlay::Velocity, motion::velocity),
    (Overlay::Forces, motion::forces),
];

const OUT_OF_FOCUS_OPACITY: f32 = 0.4;

/// No label goes in `reserved`.
pub(crate) fn paint(mut pen: Pen, level: &Level, history: &History, view: &View, reserved: Rect) {
    let projector = pen.projector;
    pen.labels.keep_clear(reserved);
    let on = |overlay| view.overlays.has(overlay);
    if on(Overlay::Hotspots) {
        notes::hotspots(&mut pen, &view.hotspots);
    }
    if on(Overlay::Cover) {
        senses::cover_places(&mut pen, level);
    }
    if !view.over_video {
        notes::flags(&mut pen, level, history.frame().map(AsRef::as_ref));
        notes::unreadable_floor_picture(&mut pen, level);
    }
    view.ghosts.iter().for_each(|ghost| ghosts::draw(&mut pen, ghost));
    if let Some(frame) = history.frame() {
        let marks: HashMap<_, _> = view.marks.iter().rev().map(|mark| (mark.bot, mark)).collect();
        let mut subjects = Vec::from_iter(frame.bots.iter().map(|bot| {
            Subject::new(level, history, frame, bot, marks.get(&Some(bot.id)).copied(), view, projector)
        }));
        let crowd = crowd::split_off(&pen, &mut subjects);
        if !view.over_video {
            crowd::draw(&pen, &crowd, on(Overlay::Incident));
        }
        subjects.sort_by_key(|subject| subject.in_focus);
        if level.is_flat() && !view.over_video {
            subjects.iter().for_each(|subject| disc::draw(&pen, subject));
        }
        for subject in subjects.iter().filter(|subject| subject.bot.state.is_alive()) {
            let steps_back = view.focus.is_some() && !subject.in_focus && subject.mark.is_none();
            if steps_back && pen.is_hidden(level, subject.pose.eye()) {
                continue;
            }
            pen.opacity = if steps_back { OUT_OF_FOCUS_OPACITY } else { 1.0 };
            for (_, draw) in OF_EACH_BOT.iter().filter(|(overlay, _)| on(*overlay)) {
                draw(&mut pen, subject);
            }
        }
        pen.opacity = 1.0;
        if let Some(focus) = subjects.last().filter(|subject| subject.in_focus) {
            culprit::draw(&mut pen, focus, view);
        }
        if on(Overlay::Shapes) {
            notes::shapes(&mut pen, &level.header, frame, view);
        }
        if !view.over_video {
            notes::props(&mut pen, level, frame, view);
        }
        notes::bots(&mut pen, level, &subjects, view);
    }
    if on(Overlay::Layers) {
        notes::layer_texts(&mut pen, &level.header, view);
    }
    if on(Overlay::Incident) {
        notes::marked_places(&mut pen, history.frame().map(AsRef::as_ref), &view.marks);
    }
    if view.labels {
        pen.finish();
    }
}
