//! Where a bot means to go, and where it has been.

use glam::Vec3;

use super::{Pen, Subject};
use crate::last_seen::valid_feet;
use crate::palette::{TEXT, YELLOW, lighter};

/// A step between frames that is longer than this many metres, and faster than anything runs, is
/// a respawn or a teleport.
const JUMP: f32 = 2.0;
const FASTEST: f32 = 30.0;
const TRAIL_SECONDS: f32 = 6.0;

pub(super) fn path(pen: &mut Pen, subject: &Subject) {
    let Subject { bot, pose, .. } = subject;
    let colour = lighter(subject.colour);
    let goal = bot.state.goal.value().map(Vec3::from);
    let path = bot.state.path.get();
    let points: Vec<Vec3> =
        path.iter().flat_map(|path| &path.points).map(|point| Vec3::from(*point)).collect();

    if let (Some(path), Some(navmesh), true) = (path, &subject.header.navmesh, subject.in_focus) {
        for room in path.rooms.iter().filter_map(|room| navmesh.polygons.get(*room as usize)) {
            let corners = room.iter().chain(room.first()).map(|corner| Vec3::from(*corner));
            // A floor that showed through a wall would look like a part of that wall.
            let middle = corners.clone().skip(1).sum::<Vec3>() / room.len() as f32;
            if !pen.is_hidden(subject.level, middle + Vec3::Y * 0.5) {
                pen.face(corners.clone(), colour.gamma_multiply(0.1));
                pen.hairline(corners, colour.gamma_multiply(0.35));
            }
        }
    }
    let next = (bot.state.waypoint.value().unwrap_or(0) as usize).min(points.len());
    let width = if subject.in_focus { 3.5 } else { 2.0 };
    pen.hairline(points.iter().take(next).copied(), colour.gamma_multiply(0.7));
    pen.line(points.iter().skip(next.saturating_sub(1)).copied(), width, colour);
    points.iter().skip(next).for_each(|point| pen.dot(*point, width + 0.5, colour));
    if let Some(heading_for) = bot.state.waypoint.value().and_then(|index| points.get(index as usize)) {
        waypoint(pen, subject, *heading_for, goal);
    }

    let Some(goal) = goal else { return };
    let reach = bot.state.goal_radius.value().unwrap_or(bot.info.arrive_radius());
    pen.ring(goal, reach.max(0.3), 2.0, colour);
    // What the plan leaves between its end and the goal is often the whole story.
    let end = points.last().copied().unwrap_or(pose.feet);
    let falls_short = !points.is_empty() && end.distance(goal) > reach + 0.5;
    if points.is_empty() || falls_short {
        pen.dashed([end, goal], 2.0, if falls_short { YELLOW } else { colour });
    }
    if subject.in_focus {
        pen.note(goal, "goal".to_owned(), colour);
    }
    if let Some(path) = path.filter(|path| subject.detailed && (falls_short || &*path.status != "complete")) {
        let status = if &*path.status == "complete" { "ends" } else { &path.status };
        let gap = subject.header.coordinates().length(end.distance(goal));
        pen.note(end, format!("path {status}, {gap} from the goal"), YELLOW);
    }
}

/// The point that it is heading for, and the straight line to it, which may leave the path.
fn waypoint(pen: &mut Pen, subject: &Subject, at: Vec3, goal: Option<Vec3>) {
    pen.dot(at, if subject.in_focus { 6.0 } else { 3.5 }, TEXT);
    if !subject.in_focus {
        return;
    }
    pen.dot(at, 2.5, subject.colour);
    pen.dashed([subject.pose.feet, at], 1.5, TEXT);
    if subject.detailed && goal.is_none_or(|goal| goal.distance(at) > subject.pose.radius) {
        pen.note(at, "next waypoint".to_owned(), TEXT);
    }
}

/// A dot every tenth of a second, so their spacing shows the speed.
pub(super) fn trail(pen: &mut Pen, subject: &Subject) {
    let mut newer = (0.0, subject.pose.feet);
    let mut dots = Vec::new();
    for (age, frame) in subject.history.recent(TRAIL_SECONDS) {
        let Some(bot) = frame.bot(subject.bot.id).filter(|bot| bot.state.is_alive()) else { break };
        let Some(place) = valid_feet(bot) else { continue };
        if place.distance(newer.1) > JUMP.max((age - newer.0) * FASTEST) {
            break;
        }
        newer = (age, place);
        let tenth = (frame.time * 10.0 + 1e-3).floor();
        match dots.last_mut() {
            // The oldest frame of each tenth, so that dots stay where they are as time goes on.
            Some((last, dot)) if *last == tenth => *dot = newer,
            _ => dots.push((tenth, newer)),
        }
    }
    let places = dots.iter().map(|(_, (_, place))| *place);
    pen.hairline([subject.pose.feet].into_iter().chain(places), TEXT.gamma_multiply(0.6));
    for (_, (age, place)) in dots.into_iter().rev() {
        let size = (pen.projector.scale_at(place) * 0.05).min(3.0);
        if size > 1.0 {
            pen.dot(place, size, TEXT.gamma_multiply(1.0 - 0.7 * age / TRAIL_SECONDS));
        }
    }
}
