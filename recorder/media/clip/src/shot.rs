//! The view of an incident that shows what holds its bot, in a clip, its picture and the viewer.

use std::ops::Range;

use botscope_diagnose::Incident;
use botscope_render::{Camera, Culprit, Link, LinkShape, Projector, Scene};
use botscope_trace::{Bot, Error, Frame, Prop, Reader};
use egui::{Pos2, Rect, vec2};
use glam::Vec3;

use crate::framing::{Framing, up};
use crate::heading::{way_on, way_to};
use crate::incidents::{during, telling_moment};
use crate::link;

/// Whatever is further than this from the bot, in its heights, would leave it too small to make out.
const FURTHEST_HEIGHTS: f32 = 7.0;
/// Another bot that is this near, in heights, is shown whole.
const NEIGHBOUR_HEIGHTS: f32 = 1.5;
/// A prop that is this near, in the bot's radii, is seen wherever the bot is, and its contact names it.
const TOUCHING_RADII: f32 = 2.0;
const STEP_SECONDS: f64 = 0.25;
/// The camera that follows the bot shows it arrive, and then the clip cuts.
const ARRIVAL_SECONDS: f64 = 1.0;
/// The camera waits this long for a bot that has left the picture.
const PATIENCE_SECONDS: f64 = 1.5;
/// A shorter shot would be a flicker.
const SHORTEST_SECONDS: f64 = 2.0;

/// Times count from the recording's first frame.
#[derive(Clone, Debug)]
pub struct Shot {
    /// The time that makes the best picture.
    pub moment: f64,
    /// `None` where following the bot shows all that there is.
    pub camera: Option<Camera>,
    /// While the bot stays in front of the camera.
    held: Range<f64>,
    culprit: Option<Culprit>,
    lasts: Range<f64>,
}

impl Shot {
    /// `shown` is the range that is watched.
    pub fn of(incident: &Incident, scene: &Scene, reader: &Reader, shown: Range<f64>) -> Result<Self, Error> {
        let stuck = during(incident, &shown);
        let has_prop = |frame: &Frame| frame.props.iter().any(|prop| is_object_of(incident, prop));
        let lacks_prop = !reader.frame_at(stuck.end)?.is_some_and(|frame| has_prop(&frame));
        let link = match incident.cause == "stuck-on-link" && lacks_prop {
            true => link::locate(incident, scene, reader, stuck.clone())?,
            false => None,
        };
        let place = link.as_ref().map_or(incident.position.into(), |link| link.start);
        let moment = telling_moment(incident, place, reader, stuck)?;
        let lasts = incident.start_seconds..incident.end_seconds;
        let mut shot = Self { moment, camera: None, held: moment..moment, culprit: None, lasts };

        let Some(frame) = reader.frame_at(moment)? else { return Ok(shot) };
        let bot = frame.bot(incident.bot_id).filter(|bot| Vec3::from(bot.pos).is_finite());
        let Some(bot) = bot else { return Ok(shot) };
        let prop = distant_object(incident, &frame, bot);
        shot.camera = camera(incident, scene, &frame, bot, link.as_ref(), prop);
        shot.culprit = link.map(Culprit::Link).or(prop.map(|prop| Culprit::Prop(prop.id)));
        if let Some(camera) = shot.camera {
            let is_seen = |seconds: f64| -> Result<bool, Error> {
                let frame = reader.frame_at(seconds)?;
                Ok(frame
                    .is_some_and(|frame| frame.bot(bot.id).is_some_and(|bot| is_in_view(bot, camera, scene))))
            };
            let limits = shown.start.max(incident.start_seconds + ARRIVAL_SECONDS)..shown.end + STEP_SECONDS;
            let [start, end] =
                [-STEP_SECONDS, STEP_SECONDS].map(|step| last_seen(moment, step, &limits, is_seen));
            shot.held = start?..end?;
        }
        Ok(shot)
    }

    /// `None` while the camera should follow the bot.
    pub fn camera_at(&self, seconds: f64) -> Option<Camera> {
        self.camera
            .filter(|_| self.held.end - self.held.start >= SHORTEST_SECONDS && self.held.contains(&seconds))
    }

    /// For a still, which cannot flicker.
    pub(crate) fn held_throughout(&self) -> Self {
        let always = f64::MIN..f64::MAX;
        Self { held: always.clone(), lasts: always, ..self.clone() }
    }

    /// The same view of the same place, in a run whose play begins `lag` seconds later.
    pub(crate) fn of_another_run(&self, lag: f64) -> Self {
        Self { held: self.held.start + lag..self.held.end + lag, culprit: None, ..self.clone() }
    }

    pub fn culprit_at(&self, seconds: f64) -> Option<Culprit> {
        self.culprit.clone().filter(|_| (self.lasts.start..=self.lasts.end).contains(&seconds))
    }
}

fn is_object_of(incident: &Incident, prop: &Prop) -> bool {
    incident.object.as_deref() == Some(&*prop.info.name)
}

/// The prop that the incident names, unless the bot is against it.
fn distant_object<'a>(incident: &Incident, frame: &'a Frame, bot: &Bot) -> Option<&'a Prop> {
    let distance = |prop: &Prop| prop.distance(up(bot, 0.5).into());
    let named = frame.props.iter().filter(|prop| is_object_of(incident, prop));
    let is_touched = |prop: &Prop| {
        distance(prop) < TOUCHING_RADII * bot.info.radius()
            && bot.contacts.get().is_some_and(|all| !all.is_empty())
    };
    named.min_by(|a, b| distance(a).total_cmp(&distance(b))).filter(|prop| !is_touched(prop))
}

fn camera(
    incident: &Incident,
    scene: &Scene,
    frame: &Frame,
    bot: &Bot,
    link: Option<&Link>,
    prop: Option<&Prop>,
) -> Option<Camera> {
    if scene.is_flat() {
        return None;
    }
    let (feet, height) = (Vec3::from(bot.pos), bot.info.height());
    let is_within = |heights: f32, point: Vec3| point.distance(feet) < heights * height;
    let is_involved = |other: &&Bot| {
        link.is_none()
            && incident.others.iter().any(|name| *name == *other.info.name)
            && is_within(NEIGHBOUR_HEIGHTS, other.pos.into())
    };
    let others = Vec::from_iter(frame.bots.iter().filter(is_involved));
    let touched = bot.contacts.get().into_iter().flatten().find_map(|contact| way_to(contact, bot));

    // A point on a floor is lifted off it, or the floor itself would hide it.
    let goal = bot.state.goal.value().map(Vec3::from).filter(|_| incident.cause == "unreachable");
    let link_ends = link.into_iter().flat_map(|link| [Some(link.start), link.end]).flatten();
    let mut points = Vec::from_iter(link_ends.chain(goal).map(|point| point + Vec3::Y * height * 0.2));
    points.extend(prop.into_iter().flat_map(Prop::triangles).flatten().map(Vec3::from));
    points.retain(|point| is_within(FURTHEST_HEIGHTS, *point));

    let has_more_to_show = touched.is_some() || !points.is_empty() || !others.is_empty();
    let ahead = link.map(|link| link.ahead).or(touched).unwrap_or_else(|| way_on(bot));
    let faces_a_door = link.is_some_and(|link| link.shape == LinkShape::Door);
    let framing = Framing { scene, frame, bot, others, ahead, faces_a_door, points };
    match &*incident.cause {
        // Where the navmesh ends is read best as a map, and the bot may be inside a rock.
        "off-navmesh" => Some(framing.overhead()),
        _ => has_more_to_show.then(|| framing.camera()),
    }
}

fn is_in_view(bot: &Bot, camera: Camera, scene: &Scene) -> bool {
    let (chest, picture) = (up(bot, 0.6), Rect::from_min_size(Pos2::ZERO, vec2(4.0, 3.0)));
    let is_framed = Projector::new(&camera, picture).project(chest).is_some_and(|at| picture.contains(at));
    is_framed && scene.cast(chest, camera.eye, camera.cutaway).is_none()
}

/// Goes from `moment` by `step` until the bot has been out of sight for too long.
fn last_seen(
    moment: f64,
    step: f64,
    limits: &Range<f64>,
    is_seen: impl Fn(f64) -> Result<bool, Error>,
) -> Result<f64, Error> {
    let (mut last, mut seconds) = (moment, moment + step);
    while limits.contains(&seconds) && (seconds - last).abs() <= PATIENCE_SECONDS {
        if is_seen(seconds)? {
            last = seconds;
        }
        seconds += step;
    }
    Ok(last)
}
