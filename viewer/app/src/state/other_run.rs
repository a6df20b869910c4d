//! A second run of the same scenario, whose bots are shown as ghosts.

use std::sync::Arc;

use botscope_clip::incidents::under_way;
use botscope_diagnose::{Diff, Incident, lag, twin};
use botscope_render::Ghost;
use botscope_store::{Location, Recording};
use botscope_trace::{BotId, Frame};
use botscope_ui::Task;
use egui::Context;
use glam::Vec3;

use super::fallible_worker::FallibleWorker;
use super::messages::Messages;
use crate::load::open::Other;

/// A ghost that is nearer to its twin than this, in radii, would only blur it.
const APART_RADII: f32 = 0.25;

pub struct OtherRun {
    pub location: Location,
    /// Whether it was played before the change, and the open recording after it.
    pub is_earlier: bool,
    /// How many seconds later play begins in it than in the open recording.
    pub lag: f64,
    /// `None` until both runs have been read.
    pub diff: Option<Arc<Diff>>,
    /// Its own, timed from its own first frame.
    pub incidents: Vec<Incident>,
    has_failed: bool,
    frame: TimedFrame,
    frames: Option<FallibleWorker<f64, TimedFrame>>,
    task: Task<anyhow::Result<News>>,
}

/// With the seconds from the run's first frame. `None` before that and after its last.
type TimedFrame = Option<(f64, Arc<Frame>)>;

enum News {
    Opened { recording: Recording, lag: f64 },
    Compared(Box<Diff>),
}

impl OtherRun {
    pub fn start(window: &Context, Other { location, is_earlier }: Other, open: Recording) -> Self {
        let wanted = location.clone();
        let task = Task::start(window, move |reporter| {
            let compare = || -> anyhow::Result<News> {
                let other = Recording::open(&wanted, botscope_api::connect)?;
                let lag = lag(open.reader(), other.reader())?;
                reporter.tell(Ok(News::Opened { recording: other.clone(), lag }));
                let (before, after) = if is_earlier { (&other, &open) } else { (&open, &other) };
                Ok(News::Compared(botscope_store::diff(before, after)?.into()))
            };
            reporter.tell(compare());
        });
        let incidents = Vec::new();
        Self {
            location,
            is_earlier,
            lag: 0.0,
            diff: None,
            incidents,
            has_failed: false,
            frame: None,
            frames: None,
            task,
        }
    }

    /// Returns whether the comparison has just come.
    pub fn receive(&mut self, window: &Context, messages: &mut Messages) -> bool {
        let had_diff = self.diff.is_some();
        for news in self.task.news() {
            match messages.check(news) {
                Some(News::Opened { recording, lag }) => {
                    recording.warnings().into_iter().for_each(|warning| messages.problem(warning));
                    self.lag = lag;
                    let read = move |seconds: &f64| frame_at(&recording, *seconds);
                    self.frames = Some(FallibleWorker::new(window, &self.location, read));
                }
                Some(News::Compared(diff)) => {
                    self.incidents = if self.is_earlier { diff.all_before() } else { diff.all_after() };
                    self.diff = Some(diff.into());
                }
                None => self.has_failed = true,
            }
        }
        if let Some(frame) = self.frames.as_mut().and_then(|frames| frames.receive(messages)) {
            self.frame = frame.flatten();
        }
        self.diff.is_some() && !had_diff
    }

    pub fn request(&mut self, cursor: f64) {
        self.frames.iter_mut().for_each(|frames| frames.ask(cursor + self.lag));
    }

    pub fn is_comparing(&self) -> bool {
        self.diff.is_none() && !self.has_failed
    }

    pub fn is_busy(&self) -> bool {
        self.is_comparing() || self.frames.as_ref().is_some_and(|frames| frames.is_busy())
    }

    /// What people call it.
    pub fn role(&self) -> &'static str {
        if self.is_earlier { "before" } else { "after" }
    }

    /// When the runs part ways, on the open recording's timeline. `seconds` is of the later run.
    pub fn on_timeline(&self, seconds: f64) -> f64 {
        if self.is_earlier { seconds } else { seconds - self.lag }
    }

    /// Its living bots, but for those that stand where their twins in `open` do.
    pub fn ghosts(&self, open: &Frame, selected: Option<BotId>) -> Vec<Ghost> {
        let Some((seconds, frame)) = &self.frame else { return Vec::new() };
        let living = frame.bots.iter().filter(|bot| bot.state.is_alive());
        let ghosts = living.filter_map(|bot| {
            let (feet, radius, twin) = (Vec3::from(bot.pos), bot.info.radius(), twin(&bot.info, open));
            if twin.is_some_and(|twin| feet.distance(twin.pos.into()) < APART_RADII * radius) {
                return None;
            }
            let stuck = under_way(&self.incidents, *seconds).find(|incident| incident.bot_id == bot.id);
            let tied_to = twin.filter(|twin| Some(twin.id) == selected).map(|twin| Vec3::from(twin.pos));
            let cause = stuck.map(|incident| format!(": {}", incident.cause)).unwrap_or_default();
            let label = (stuck.is_some() || tied_to.is_some())
                .then(|| format!("{} {}{cause}", bot.info.name, self.role()));
            Some(Ghost { feet, radius, height: bot.info.height(), is_stuck: stuck.is_some(), label, tied_to })
        });
        ghosts.collect()
    }

    /// The bot of `open` that stands for the one in this run's incident.
    pub fn twin_in(incident: &Incident, open: &Frame) -> Option<BotId> {
        twin(&botscope_trace::BotInfo::new(incident.bot_id, &incident.bot), open).map(|bot| bot.id)
    }
}

fn frame_at(recording: &Recording, seconds: f64) -> anyhow::Result<Option<(f64, Arc<Frame>)>> {
    let reader = recording.reader();
    let tick = 1.0 / reader.header().tick_hz;
    let length = reader.extent().map_or(0.0, |extent| extent.last_time - extent.first_time);
    let frame = reader.frame_at(seconds.max(0.0))?.filter(|_| (-tick..=length + tick).contains(&seconds));
    Ok(frame.map(|frame| (seconds, frame)))
}
