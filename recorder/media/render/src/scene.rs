//! A recording's level, ready to draw frames in.

use std::sync::Arc;

use botscope_trace::{Bot, BotId, Frame, Header};
use egui::{Painter, Pos2, Rect, Shape};
use glam::Vec3;

use crate::fonts::text_scale;
use crate::level::Level;
use crate::pose::Pose;
use crate::rays::Bounds;
use crate::{Camera, Cutaway, History, Pen, Projector, View, gpu, overlay, scoreboard};

/// A click this near to a bot, in screen points, still picks it.
const PICK_MARGIN: f32 = 8.0;

/// How much a view from above shows around a bot, from top to bottom, in that bot's heights…
const TOP_VIEW_HEIGHTS: f32 = 12.0;
/// …or in a flat world, where bots have none, in its radii.
const FLAT_VIEW_RADII: f32 = 36.0;
/// The narrowest picture that a flat world's overview is sure to fit.
const OVERVIEW_ASPECT: f32 = 1.5;

/// Make one for each recording and keep it: clones share the work, on the GPU too.
#[derive(Clone)]
pub struct Scene(Arc<Level>);

impl Scene {
    /// With no geometry the navmesh stands in for it. With neither, open ground is laid under the
    /// bots of `any_frame`.
    pub fn new(header: Arc<Header>, any_frame: Option<&Frame>) -> Self {
        Self(Arc::new(Level::new(header, any_frame)))
    }

    pub fn header(&self) -> &Arc<Header> {
        &self.0.header
    }

    /// The lowest and highest corners of the level.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        (self.0.bounds.min, self.0.bounds.max)
    }

    /// Draws the frame that `history` ends with in `rect`, or the bare level if it has none.
    /// The scene is opaque, so paint no background under it: software rendering pays for that.
    pub fn paint(&self, painter: &Painter, rect: Rect, history: &History, view: &View) {
        let painter = painter.with_clip_rect(rect);
        let projector = Projector::new(&view.camera, rect);
        gpu::paint(&painter, &self.0, history, view, &projector);
        // A captured video has its scoreboard in the picture already.
        let scale = if view.over_video { rect.height() / 720.0 } else { text_scale(&painter, rect) };
        let scored = history.frame().filter(|_| view.scoreboard || view.over_video);
        let board =
            scored.map_or(Shape::Noop, |frame| scoreboard::of(&painter, rect, self.header(), frame, scale));
        overlay::paint(Pen::new(&painter, &projector), &self.0, history, view, board.visual_bounding_rect());
        if view.scoreboard {
            painter.add(board);
        }
    }

    /// Whether the game has only two dimensions, and so is best seen from straight above.
    pub fn is_flat(&self) -> bool {
        self.0.is_flat()
    }

    /// The whole level, as it is best seen.
    pub fn overview(&self) -> Camera {
        if self.is_flat() { self.top_down(OVERVIEW_ASPECT) } else { self.slanted_view() }
    }

    /// The whole level, from above one edge.
    pub fn slanted_view(&self) -> Camera {
        let Bounds { min, .. } = self.0.bounds;
        let (centre, size) = (self.0.bounds.centre().with_y(min.y), self.0.bounds.size());
        let reach = (size.x * 0.75).max(size.z).max(size.y * 2.0).max(4.0);
        let target = centre + Vec3::Z * reach * 0.08;
        Camera::looking(target + Vec3::new(0.0, 0.68, 0.62) * reach, target)
    }

    /// The whole level from straight above, in a picture `aspect` times as wide as it is high.
    pub fn top_down(&self, aspect: f32) -> Camera {
        let size = self.0.bounds.size();
        Camera::top_down(self.0.bounds.centre(), size.z.max(size.x / aspect).max(4.0) * 1.06)
    }

    /// A bot and its surroundings from straight above.
    pub fn top_down_on(&self, bot: &Bot, history: &History) -> Camera {
        let metres = match self.is_flat() {
            true => bot.info.radius().max(0.1) * FLAT_VIEW_RADII,
            false => bot.info.height().max(0.5) * TOP_VIEW_HEIGHTS,
        };
        Camera::top_down(history.feet_of(bot), metres)
    }

    /// A cutaway that uncovers a bot, if there is anything over it.
    pub fn cutaway_over(&self, bot: &Bot, history: &History) -> Option<Cutaway> {
        if self.is_flat() {
            return None;
        }
        let cutaway = Cutaway::over(bot, history);
        let sky = cutaway.above.with_y(self.0.bounds.max.y.max(cutaway.above.y) + 1.0);
        self.cast(cutaway.above, sky, None).map(|_| cutaway)
    }

    /// The first point of the level between two points.
    pub fn cast(&self, from: Vec3, to: Vec3, cutaway: Option<Cutaway>) -> Option<Vec3> {
        self.0.cast(from, to, cutaway)
    }

    /// The point of the level that shows at a point of the screen.
    pub fn pick_point(&self, projector: &Projector, position: Pos2) -> Option<Vec3> {
        let (origin, along) = projector.ray(position);
        let reach = origin.distance(self.0.bounds.centre()) + self.0.bounds.size().length();
        if self.is_flat() {
            // Its floor has no end, and its walls no height that means anything.
            let distance = (self.0.bounds.min.y - origin.y) / along.y;
            return (distance > 0.0 && distance.is_finite()).then(|| origin + along * distance);
        }
        self.cast(origin, origin + along * reach, projector.camera.cutaway)
    }

    /// The bot that shows at or near a point of the screen, behind a wall or not.
    pub fn pick_bot(&self, projector: &Projector, history: &History, position: Pos2) -> Option<BotId> {
        let bots = history.frame()?.bots.iter().filter(|bot| Some(bot.id) != projector.camera.inside);
        let misses = bots.filter_map(|bot| {
            let pose = Pose::of(bot, history);
            let [feet, head] = projector.segment(pose.feet, pose.at(1.0))?;
            let along = (position - feet).dot(head - feet) / feet.distance_sq(head).max(1e-6);
            let miss = position.distance(feet.lerp(head, along.clamp(0.0, 1.0)));
            (miss < pose.radius * projector.scale_at(pose.feet) + PICK_MARGIN).then_some((miss, bot.id))
        });
        misses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }
}
