//! The condition that the user has typed, and the spans in which it held.

use std::ops::Range;

use botscope_find::{Condition, Found, Span, find};
use botscope_trace::{BotId, Reader};
use botscope_ui::Task;
use egui::Context;

use super::playback::Direction;

/// A match is cut with this much before and after it, since one may be a single frame.
const MARGIN_SECONDS: f64 = 1.0;

enum News {
    Progress(f32),
    Done(Result<Found, String>),
}

#[derive(Default)]
pub struct Finder {
    pub typed: String,
    pub least_seconds: f64,
    /// The field is to take the keyboard.
    pub wants_focus: bool,
    /// The last search's answer, or why it has none.
    pub outcome: Option<Result<Found, String>>,
    /// The index of the span that was gone to last.
    pub current: Option<usize>,
    /// With the share that is done.
    running: Option<(Task<News>, f32)>,
}

impl Finder {
    /// Replaces any search that is under way. With nothing typed, it clears the marks.
    pub fn start(&mut self, window: &Context, reader: &Reader) {
        (self.outcome, self.current, self.running) = (None, None, None);
        if self.typed.trim().is_empty() {
            return;
        }
        let (typed, least_seconds, reader) = (self.typed.clone(), self.least_seconds, reader.clone());
        let task = Task::start(window, move |reporter| {
            let mut report = |done: f64| {
                reporter.tell(News::Progress(done as f32));
                reporter.is_wanted()
            };
            let found =
                typed.parse().and_then(|it: Condition| find(&reader, &it, least_seconds, &mut report));
            reporter.tell(News::Done(found.map_err(|error| error.to_string())));
        });
        self.running = Some((task, 0.0));
    }

    pub fn receive(&mut self) {
        let Some((task, done)) = &mut self.running else { return };
        match task.news().pop() {
            Some(News::Progress(share)) => *done = share,
            Some(News::Done(outcome)) => (self.outcome, self.running) = (Some(outcome), None),
            None => {}
        }
    }

    /// From 0 to 1, while it searches.
    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|(_, done)| *done)
    }

    pub fn spans(&self) -> &[Span] {
        match &self.outcome {
            Some(Ok(found)) => &found.spans,
            _ => &[],
        }
    }

    /// The neighbour of the current span while the cursor is in that, and else of the cursor.
    pub fn neighbour(&self, cursor: f64, direction: Direction) -> Option<usize> {
        let spans = self.spans();
        let is_watched =
            |&index: &usize| (spans[index].start_seconds - 1e-5..spans[index].end_seconds).contains(&cursor);
        let current = self.current.filter(is_watched);
        let after = spans.partition_point(|span| span.start_seconds < cursor);
        match direction {
            Direction::Forwards => {
                Some(current.map_or(after, |index| index + 1)).filter(|&index| index < spans.len())
            }
            Direction::Backwards => current.unwrap_or(after).checked_sub(1),
        }
    }
}

/// What to cut for spans that are in order: each with a margin, and those of a bot that then overlap as one.
pub fn ranges(spans: &[Span]) -> Vec<(BotId, Range<f64>)> {
    let mut ranges = Vec::<(BotId, Range<f64>)>::new();
    for span in spans {
        let range = span.start_seconds - MARGIN_SECONDS..span.end_seconds + MARGIN_SECONDS;
        match ranges.iter_mut().rfind(|(bot, _)| *bot == span.bot_id) {
            Some((_, last)) if last.end >= range.start => last.end = range.end,
            _ => ranges.push((span.bot_id, range)),
        }
    }
    ranges
}
