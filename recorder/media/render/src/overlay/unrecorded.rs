//! Stand-ins for what holds a stuck bot, when the recording has nothing there.
//!
//! A door, a lift, or a crate that was placed after the level was exported is in no geometry, so its bot
//! would seem to be held by thin air. A stand-in is dashed, because its size is a guess.

use glam::Vec3;

use super::contacts::{REACH_RADII, away_from};
use super::labels::{Label, Rank};
use super::{Pen, Subject};
use crate::palette::{PINK, lighter};
use crate::{Link, LinkShape};

const MISSING: &str = "not in the recorded level";
/// A doorway's posts are looked for this far to each side, in the bot's radii…
const WIDEST_DOOR_RADII: f32 = 6.0;
/// …and with none, a door or a platform reaches this far.
const USUAL_RADII: f32 = 2.2;

/// A block in front of the bot, if it touches something upright that is neither level nor prop.
pub(super) fn obstacle(pen: &mut Pen, subject: &Subject) {
    let Some(towards) = way_to_obstacle(subject) else { return };
    let radius = subject.pose.radius;
    let near = subject.pose.feet + towards * radius;
    let (across, deep) = (towards.cross(Vec3::Y) * radius * 1.5, towards * radius * 2.0);
    let up = Vec3::Y * subject.bot.info.height() * 0.7;
    block(pen, [near + across, near - across], deep, up);
    name(pen, near + deep + up, MISSING.to_owned());
}

pub(super) fn link(pen: &mut Pen, subject: &Subject, link: &Link) {
    let (radius, height) = (subject.pose.radius, subject.bot.info.height());
    let (across, usual) = (link.ahead.cross(Vec3::Y), radius * USUAL_RADII);
    let anchor = match link.shape {
        LinkShape::Door => {
            let (near, up) = (link.start + link.ahead * radius, Vec3::Y * height * 1.3);
            let middle = near + link.ahead * radius * 0.5 + up / 2.0;
            let posts = [across, -across].map(|way| {
                let post = subject.level.cast(middle, middle + way * radius * WIDEST_DOOR_RADII, None);
                near + way * post.map_or(usual, |post| post.distance(middle).max(radius))
            });
            block(pen, posts, link.ahead * radius * 0.5, up);
            posts[0].midpoint(posts[1]) + up
        }
        LinkShape::Platform => {
            let (near, deep) = (link.start - link.ahead * usual, link.ahead * usual * 2.0);
            let up = Vec3::Y * height * 0.08;
            block(pen, [across, -across].map(|way| near + way * usual - up), deep, up);
            near + deep
        }
    };
    if let Some(end) = link.end {
        pen.dashed([link.start, end], 2.5, PINK);
        pen.ring(end, radius * 1.5, 2.0, PINK);
    }
    let words = match &*link.kind {
        "door" | "lift" | "ladder" => format!("{}: {MISSING}", link.kind),
        "link" => "the link starts here".to_owned(),
        kind => format!("the link ({kind}) starts here"),
    };
    name(pen, anchor, words);
}

/// `front` is the lower edge that faces the bot.
fn block(pen: &Pen, front: [Vec3; 2], deep: Vec3, up: Vec3) {
    let base = [front[0], front[1], front[1] + deep, front[0] + deep];
    let top = base.map(|corner| corner + up);
    for face in [[base[0], base[1], top[1], top[0]], top] {
        pen.face(face, PINK.gamma_multiply(0.25));
    }
    for corner in 0..4 {
        let next = (corner + 1) % 4;
        pen.dashed([base[next], base[corner], top[corner], top[next]], 1.5, PINK);
    }
}

fn name(pen: &mut Pen, at: Vec3, words: String) {
    pen.label(at, Label::new(Rank::Alert, words, lighter(PINK)));
}

fn way_to_obstacle(subject: &Subject) -> Option<Vec3> {
    let Subject { level, frame, bot, pose, .. } = subject;
    let contacts = bot.contacts.get()?;
    let contact = contacts.iter().find(|it| it.bot.is_none() && matches!(&*it.kind, "wall" | "dynamic"))?;
    let (towards, reach) = (-away_from(contact, subject), pose.radius * REACH_RADII);
    let is_recorded = [0.05, 0.5, 0.95].map(|share| pose.at(share)).into_iter().any(|from| {
        // A corner is touched a little to one side of its normal.
        let ways = [-0.7, 0.0, 0.7].map(|aside| (towards + towards.cross(Vec3::Y) * aside).normalize());
        ways.into_iter().any(|way| level.cast(from, from + way * reach, None).is_some())
            || frame.props.iter().any(|prop| prop.distance(from.into()) < reach)
    });
    (!is_recorded).then_some(towards)
}
