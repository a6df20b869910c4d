//! Names, thoughts and markers: who is who, and where to look.

use std::f32::consts::TAU;

use botscope_trace::{Frame, Header, Text};
use egui::{Rect, vec2};
use glam::Vec3;

use super::labels::{Label, Rank};
use super::{Pen, Subject};
use crate::level::Level;
use crate::model::layers::{colour_of, wireframe};
use crate::model::objective;
use crate::palette::{NEUTRAL, PINK, TEXT, VERMILION, YELLOW, lighter};
use crate::pose::{arc, direction};
use crate::rays::Bounds;
use crate::{Culprit, Hotspot, Lens, Mark, Overlay, View, branch, prop};

/// A label would hide all of a bot narrower than this many screen points. From above it is drawn as a marker.
const SMALLEST_FIGURE: f32 = 16.0;
/// A prop that is smaller than this many screen points is not named.
const SMALLEST_NAMED_PROP: f32 = 24.0;

pub(super) fn bots(pen: &mut Pen, level: &Level, subjects: &[Subject], view: &View) {
    let (camera, shows_everyone) = (pen.projector.camera, view.focus.is_none() && !view.over_video);
    let mut nearest_first =
        Vec::from_iter(subjects.iter().filter(|subject| Some(subject.bot.id) != camera.inside));
    let distance = |subject: &Subject| subject.pose.feet.distance_squared(camera.target);
    nearest_first.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    for subject in nearest_first {
        let Subject { bot, pose, .. } = subject;
        let mark = subject.mark.filter(|_| view.overlays.has(Overlay::Incident));
        let scale = pen.projector.scale_at(pose.feet);
        let is_from_above = matches!(camera.lens, Lens::TopDown { .. });
        let is_small = bot.state.is_alive() && pose.radius * 2.0 * scale < SMALLEST_FIGURE;
        if is_from_above && is_small {
            pen.line([pose.feet, pose.feet + direction(pose.yaw, 0.0) * 11.0 / scale], 2.0, TEXT);
            pen.dot(pose.feet, 5.5, subject.colour);
        }
        if pose.is_lost {
            pen.cross(pose.feet, VERMILION);
        }
        if mark.is_some() || subject.in_focus {
            let radius = (pose.radius * 1.6).max(11.0 / scale);
            pen.ring(pose.feet, radius, 2.5, if mark.is_some() { YELLOW } else { TEXT });
        }
        let is_plain_to_see = bot.state.is_alive() && (is_from_above || is_modest(pen, level, subject));
        if (mark.is_some() || subject.in_focus || is_small || is_plain_to_see)
            && let Some([feet, head]) = pen.projector.segment(pose.feet, pose.at(1.0))
        {
            let girth = vec2(1.0, if is_from_above { 1.0 } else { 0.0 }) * pose.radius * scale;
            pen.labels.keep_clear(Rect::from_two_pos(feet, head).expand2(girth));
        }

        let thinks = view.overlays.has(Overlay::Behaviour)
            && (subject.in_focus
                || bot.state.is_alive() && (shows_everyone || !pen.is_hidden(level, pose.eye())));
        if thinks || mark.is_some() || pose.is_lost && bot.state.is_alive() {
            let top = if is_from_above { pose.feet + Vec3::NEG_Z * pose.radius } else { pose.at(1.04) };
            pen.label(top, name_tag(subject, mark, thinks));
        }
    }
}

/// In sight, and not so near that keeping labels off it would leave them no room.
fn is_modest(pen: &Pen, level: &Level, subject: &Subject) -> bool {
    let pose = subject.pose;
    pose.height * pen.projector.scale_at(pose.feet) < pen.projector.rect.height() / 3.0
        && !pen.is_hidden(level, pose.eye())
}

fn name_tag(subject: &Subject, mark: Option<&Mark>, thinks: bool) -> Label {
    let state = &subject.bot.state;
    let rank = match (subject.in_focus, mark) {
        (true, _) => Rank::Focus,
        (_, Some(_)) => Rank::Alert,
        _ => Rank::Bot,
    };
    let mut label = Label::new(rank, subject.bot.info.name.to_string(), lighter(subject.colour));
    if let Some(mark) = mark {
        label.add_line(mark.label.clone(), YELLOW);
    }
    if subject.pose.is_lost {
        label.add_line("no valid position: last seen here".to_owned(), lighter(VERMILION));
    }
    match (thinks, state.is_alive(), subject.detailed) {
        (false, ..) => {}
        (_, false, _) => label.add_line("dead".to_owned(), NEUTRAL),
        (_, _, true) => {
            for line in as_lines(state.branches(), subject.header).into_iter().take(3) {
                label.add_line(line, TEXT);
            }
            if let Some(why) = state.hold.get() {
                label.add_line(format!("holding: {why}"), NEUTRAL);
            }
            if let Some(link) = state.link.get() {
                let words = if &**link == "link" { "on a link".to_owned() } else { format!("link: {link}") };
                label.add_line(words, NEUTRAL);
            }
        }
        // In a crowd the leaf says enough.
        _ => {
            if let Some(first) = state.branches().first() {
                label.add_line(branch::leaf(first).to_owned(), TEXT);
            }
        }
    }
    label
}

/// The first in full, and each other from where it parts with the first.
fn as_lines(branches: &[Text], header: &Header) -> Vec<String> {
    let Some((first, others)) = branches.split_first() else { return Vec::new() };
    let own = |other: &Text| {
        let [first, other] = [first, other].map(|each| branch::below_root(each, header));
        let shared = first.split('/').zip(other.split('/')).take_while(|(a, b)| a == b).count();
        let names = Vec::from_iter(other.split('/'));
        format!("+ {}", names[shared.min(names.len() - 1)..].join(" › "))
    };
    [branch::spelled(first, header)].into_iter().chain(others.iter().map(own)).collect()
}

/// The marks whose bots are not there to carry them.
pub(super) fn marked_places(pen: &mut Pen, frame: Option<&Frame>, marks: &[Mark]) {
    for mark in marks.iter().filter(|mark| mark.bot.and_then(|id| frame?.bot(id)).is_none()) {
        pen.ring(mark.position, 0.6, 2.5, YELLOW);
        pen.label(mark.position, Label::new(Rank::Alert, mark.label.clone(), YELLOW));
    }
}

pub(super) fn flags(pen: &mut Pen, level: &Level, frame: Option<&Frame>) {
    let header = &level.header;
    for flag in header.objectives.iter().filter(|each| objective::has_flag(each)) {
        let top = Vec3::from(flag.pos) + Vec3::Y * objective::POLE_HEIGHT;
        pen.label(
            top,
            Label::new(Rank::Scenery, flag.name.to_string(), lighter(objective::colour(flag, header, frame))),
        );
    }
}

/// The props that have a state to tell.
pub(super) fn props(pen: &mut Pen, level: &Level, frame: &Frame, view: &View) {
    let is_named = |id| view.culprit == Some(Culprit::Prop(id)) && view.overlays.has(Overlay::Contacts);
    for each in frame.props.iter().filter(|prop| prop.state.get().is_some() && !is_named(prop.id)) {
        let Some(bounds) = Bounds::around(each.triangles().into_iter().flatten().map(Vec3::from)) else {
            continue;
        };
        let centre = bounds.centre();
        let is_large = bounds.size().max_element() * pen.projector.scale_at(centre) > SMALLEST_NAMED_PROP;
        if is_large && !pen.is_hidden(level, centre) {
            let top = match pen.projector.camera.lens {
                Lens::TopDown { .. } => centre.with_z(bounds.min.z),
                Lens::Perspective { .. } => centre.with_y(bounds.max.y),
            };
            pen.label(top, Label::new(Rank::Prop, prop::title(each), NEUTRAL));
        }
    }
}

pub(super) fn unreadable_floor_picture(pen: &mut Pen, level: &Level) {
    if let Some(Err(cause)) = &level.floor_picture {
        pen.note(level.bounds.centre(), format!("The floor picture cannot be read: {cause}"), YELLOW);
    }
}

/// Larger, hotter and numbered, so that none of the three has to be read alone.
pub(super) fn hotspots(pen: &mut Pen, hotspots: &[Hotspot]) {
    let most = hotspots.iter().map(|spot| spot.incidents).max().unwrap_or(1).max(1);
    for spot in hotspots {
        let heat = (spot.incidents as f32 / most as f32).sqrt();
        let (radius, colour) = (0.8 + 1.8 * heat, YELLOW.lerp_to_gamma(VERMILION, heat));
        for share in [1.0, 0.7, 0.4] {
            pen.face(arc(spot.position, radius * share, 0.0, TAU), colour.gamma_multiply(0.3));
        }
        pen.ring(spot.position, radius, 1.5, colour);
        pen.label(spot.position, Label::new(Rank::Bot, format!("{} stuck", spot.incidents), lighter(colour)));
    }
}

pub(super) fn shapes(pen: &mut Pen, header: &Header, frame: &Frame, view: &View) {
    for shape in &frame.shapes {
        let is_about_another = shape.bot.zip(view.focus).is_some_and(|(bot, focus)| bot != focus);
        if is_about_another || shape.layer.as_ref().is_some_and(|layer| view.hidden_layers.contains(layer)) {
            continue;
        }
        let colour = shape.color.map_or(PINK, |_| colour_of(shape));
        if &*shape.kind == "polygon" {
            pen.face(shape.points.iter().map(|point| Vec3::from(*point)), colour.gamma_multiply(0.3));
        }
        for edge in wireframe(shape) {
            pen.hairline(edge, colour);
        }
        if let Some((text, at)) = shape.text.as_ref().zip(shape.points.first()) {
            pen.note(Vec3::from(*at), frame.say(text, header), lighter(colour));
        }
    }
}

/// The GPU draws the rest of the level's layers.
pub(super) fn layer_texts(pen: &mut Pen, header: &Header, view: &View) {
    let layers = header.layers.iter().filter(|layer| !view.hidden_layers.contains(&layer.name));
    for shape in layers.flat_map(|layer| &layer.shapes) {
        if let Some((text, at)) = shape.text.as_ref().zip(shape.points.first()) {
            let text = text.format(|id| header.name_of(id));
            pen.label(Vec3::from(*at), Label::new(Rank::Scenery, text, lighter(colour_of(shape))));
        }
    }
}
