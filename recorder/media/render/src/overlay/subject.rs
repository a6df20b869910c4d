use botscope_trace::{Bot, Frame, Header};
use egui::Color32;

use crate::level::Level;
use crate::pose::Pose;
use crate::{History, Mark, Projector, View};

/// A bot that is at least this many screen points tall has room for words around it.
const DETAILED_FROM: f32 = 70.0;

/// One bot, and all that its overlays draw on.
pub(super) struct Subject<'a> {
    pub level: &'a Level,
    pub header: &'a Header,
    pub history: &'a History,
    pub frame: &'a Frame,
    pub bot: &'a Bot,
    pub pose: Pose,
    /// Its team's.
    pub colour: Color32,
    /// Whether it is the bot that matters.
    pub in_focus: bool,
    pub mark: Option<&'a Mark>,
    /// Whether it gets words as well as lines. With no focus, bots near the camera do. A video's
    /// camera may be far from the focus, whose words would then hide what the video shows.
    pub detailed: bool,
}

impl<'a> Subject<'a> {
    pub fn new(
        level: &'a Level,
        history: &'a History,
        frame: &'a Frame,
        bot: &'a Bot,
        mark: Option<&'a Mark>,
        view: &View,
        projector: &Projector,
    ) -> Self {
        let (header, pose) = (&level.header, Pose::of(bot, history));
        let in_focus = view.focus == Some(bot.id);
        let is_large = projector.project(pose.feet).is_some()
            && projector.scale_at(pose.feet) * pose.height > DETAILED_FROM;
        let detailed = if in_focus { is_large || !view.over_video } else { is_large && view.focus.is_none() };
        let colour = level.colour_of(bot);
        Self { level, header, history, frame, bot, pose, colour, in_focus, mark, detailed }
    }
}
