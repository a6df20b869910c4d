//! What is drawn over the scene to explain it.

mod labels;
mod motion;
mod notes;
mod pen;
mod route;
mod senses;

use botscope_trace::{Bot, Frame, Header};
use egui::{Color32, Rect};

pub use self::pen::Pen;
use crate::pose::Pose;
use crate::{History, Overlay, Projector, Scene, View, palette};

/// One bot, and all that its overlays draw on.
struct Subject<'a> {
    scene: &'a Scene,
    header: &'a Header,
    history: &'a History,
    frame: &'a Frame,
    bot: &'a Bot,
    pose: Pose,
    /// Its team's.
    colour: Color32,
    /// Whether it is the bot that matters.
    in_focus: bool,
    /// Whether it gets words as well as lines. With no focus, bots near the camera do. A video's
    /// camera may be far from the focus, whose words would then hide what the video shows.
    detailed: bool,
}

type Draw = fn(&mut Pen, &Subject);

/// From the ground up.
const OF_EACH_BOT: [(Overlay, Draw); 7] = [
    (Overlay::Vision, senses::vision),
    (Overlay::Cover, senses::cover_choice),
    (Overlay::Path, route::path),
    (Overlay::Trail, route::trail),
    (Overlay::Contacts, motion::contacts),
    (Overlay::Velocity, motion::velocity),
    (Overlay::Forces, motion::forces),
];

/// A bot that is at least this many screen points tall has room for words around it.
const DETAILED_FROM: f32 = 70.0;
const OUT_OF_FOCUS_OPACITY: f32 = 0.4;

/// No label goes in `reserved`.
pub(crate) fn paint(mut pen: Pen, scene: &Scene, history: &History, view: &View, reserved: Rect) {
    let projector = pen.projector;
    pen.labels.keep_clear(reserved);
    let on = |overlay| view.overlays.has(overlay);
    if on(Overlay::Hotspots) {
        notes::hotspots(&mut pen, &view.hotspots);
    }
    if on(Overlay::Cover) {
        senses::cover_places(&mut pen, scene);
    }
    if !view.over_video {
        notes::flags(&mut pen, scene, history.frame().map(AsRef::as_ref));
    }
    if let Some(frame) = history.frame() {
        let mut subjects: Vec<_> =
            frame.bots.iter().map(|bot| subject(scene, history, frame, bot, view, projector)).collect();
        subjects.sort_by_key(|subject| subject.in_focus);
        for subject in subjects.iter().filter(|subject| subject.bot.state.is_alive()) {
            let is_marked = view.marks.iter().any(|mark| mark.bot == Some(subject.bot.id));
            let steps_back = view.focus.is_some() && !subject.in_focus && !is_marked;
            if steps_back && pen.is_hidden(scene, subject.pose.eye()) {
                continue;
            }
            pen.opacity = if steps_back { OUT_OF_FOCUS_OPACITY } else { 1.0 };
            for (_, draw) in OF_EACH_BOT.iter().filter(|(overlay, _)| on(*overlay)) {
                draw(&mut pen, subject);
            }
        }
        pen.opacity = 1.0;
        if on(Overlay::Shapes) {
            notes::shapes(&mut pen, scene.header(), frame, view);
        }
        notes::bots(&mut pen, scene, &subjects, view);
    }
    if on(Overlay::Layers) {
        notes::layer_texts(&mut pen, scene.header(), view);
    }
    if on(Overlay::Incident) {
        notes::marked_places(&mut pen, history.frame().map(AsRef::as_ref), &view.marks);
    }
    if view.labels {
        pen.finish();
    }
}

fn subject<'a>(
    scene: &'a Scene,
    history: &'a History,
    frame: &'a Frame,
    bot: &'a Bot,
    view: &View,
    projector: &Projector,
) -> Subject<'a> {
    let (header, pose) = (scene.header(), Pose::of(bot, history));
    let in_focus = view.focus == Some(bot.id);
    let is_large =
        projector.project(pose.feet).is_some() && projector.scale_at(pose.feet) * pose.height > DETAILED_FROM;
    let colour = palette::team(header, bot.info.team.as_deref());
    Subject {
        scene,
        header,
        history,
        frame,
        bot,
        pose,
        colour,
        in_focus,
        detailed: if in_focus { is_large || !view.over_video } else { is_large && view.focus.is_none() },
    }
}
