//! Going through a recording once, and joining the frames that match into spans.

use std::{collections::BTreeMap, sync::Arc};

use botscope_trace::{Bot, BotId, BotState, Frame, Header, Reader, memory::short_name};
use glam::Vec3;

use crate::{
    Condition, Error, Found, Span, audit::Audit, field::Sample, found::MOST_SPANS, term::Evaluation,
};

const FRAMES_BETWEEN_REPORTS: usize = 256;

/// The spans that last at least `least_seconds` of play. `progress` gets the share that is done, and
/// returns whether to go on.
pub fn find(
    reader: &Reader,
    condition: &Condition,
    least_seconds: f64,
    progress: &mut dyn FnMut(f64) -> bool,
) -> Result<Found, Error> {
    let (first, last) = reader.extent().map_or((0.0, 0.0), |extent| (extent.first_time, extent.last_time));
    let mut search = Search {
        header: reader.header(),
        condition,
        least_seconds,
        audit: Audit::new(condition),
        tracks: BTreeMap::new(),
        spans: Vec::new(),
        playing_since: None,
    };
    for (index, frame) in reader.frames(..).enumerate() {
        let frame = frame?;
        let seconds = frame.time - first;
        if index.is_multiple_of(FRAMES_BETWEEN_REPORTS)
            && !progress(seconds / (last - first).max(seconds + 1e-9))
        {
            return Err(Error::Stopped);
        }
        search.push(&frame, seconds);
        if search.spans.len() > MOST_SPANS {
            return Err(Error::TooMany);
        }
    }
    search.end_all();
    search.spans.sort_by_key(|span| (span.start_frame, span.bot_id));
    search.audit.verdict(Found { spans: search.spans, warnings: Vec::new() })
}

struct Search<'a> {
    header: &'a Header,
    condition: &'a Condition,
    least_seconds: f64,
    audit: Audit<'a>,
    tracks: BTreeMap<BotId, Track>,
    /// Those that have ended.
    spans: Vec<Span>,
    /// The time of the frame before, if that was play.
    playing_since: Option<f64>,
}

#[derive(Default)]
struct Track {
    /// It ends at the start of its last frame so far.
    open: Option<Span>,
    /// When and where it was last sampled.
    seen: Option<(f64, Vec3)>,
    velocity: Option<Vec3>,
    state: Option<Arc<BotState>>,
}

impl Search<'_> {
    fn push(&mut self, frame: &Frame, seconds: f64) {
        if frame.gap.is_some() {
            self.end_all();
        }
        let since = std::mem::replace(&mut self.playing_since, frame.is_play().then_some(seconds));
        if let Some(since) = since {
            for span in self.tracks.values_mut().filter_map(|track| track.open.as_mut()) {
                (span.end_frame, span.end_seconds) = (frame.number, seconds);
                span.play_seconds += seconds - since;
            }
        }
        if !frame.is_play() {
            self.tracks.values_mut().for_each(|track| track.seen = None);
            return;
        }
        let moved = frame.events.iter().filter(|event| matches!(&*event.kind, "spawn" | "teleport"));
        for bot in moved.filter_map(|event| event.bot) {
            self.tracks.entry(bot).and_modify(|track| track.seen = None);
        }

        let mut values = Vec::with_capacity(self.condition.inputs.len());
        for bot in &frame.bots {
            let track = self.tracks.entry(bot.id).or_default();
            let is_changed = track.follow(bot, seconds);
            let sample = Sample { header: self.header, frame, bot, seconds, velocity: track.velocity };
            values.clear();
            self.audit.read(&sample, is_changed, &mut values);
            let mut evaluation = Evaluation { inputs: &values, misfit: None };
            let holds = evaluation.holds(&self.condition.term);
            self.audit.note(&sample, &values, holds, evaluation.misfit);

            if holds == Some(true) && (bot.sampled || !bot.left) {
                let span = track.open.get_or_insert_with(|| Span::starting(&sample));
                (span.end_frame, span.end_seconds) = (frame.number, seconds);
            } else if let Some(span) = track.open.take() {
                self.keep(span);
            }
            if bot.left {
                self.end(bot.id);
            }
        }
    }

    /// Ends a bot's span one tick after its last frame, as when nothing more is known of it.
    fn end(&mut self, bot: BotId) {
        let Some(mut span) = self.tracks.remove(&bot).and_then(|track| track.open) else { return };
        if self.playing_since.is_some() {
            span.end_frame.0 = span.end_frame.0.saturating_add(1);
            span.end_seconds += 1.0 / self.header.tick_hz;
            span.play_seconds += 1.0 / self.header.tick_hz;
        }
        self.keep(span);
    }

    fn end_all(&mut self) {
        while let Some((&bot, _)) = self.tracks.first_key_value() {
            self.end(bot);
        }
    }

    fn keep(&mut self, mut span: Span) {
        // To the microsecond, so that thirty tenths of a second are three seconds.
        for seconds in [&mut span.start_seconds, &mut span.end_seconds, &mut span.play_seconds] {
            *seconds = (*seconds * 1e6).round() / 1e6;
        }
        if span.play_seconds >= self.least_seconds {
            self.spans.push(span);
        }
    }
}

impl Track {
    /// Returns whether its held fields may have changed.
    fn follow(&mut self, bot: &Bot, seconds: f64) -> bool {
        if bot.sampled {
            let pos = Vec3::from(bot.pos);
            let before = self.seen.replace((seconds, pos)).filter(|(then, _)| *then < seconds);
            let moved = before.map(|(then, was)| (pos - was) / (seconds - then) as f32);
            self.velocity = bot.vel.value().map(Vec3::from).or(moved).or(self.velocity);
        }
        let is_same = self.state.as_ref().is_some_and(|state| Arc::ptr_eq(state, &bot.state));
        if !is_same {
            self.state = Some(bot.state.clone());
        }
        !is_same
    }
}

impl Span {
    fn starting(sample: &Sample) -> Self {
        Self {
            bot: short_name(&sample.bot.info.name).into_owned(),
            bot_id: sample.bot.id,
            start_frame: sample.frame.number,
            end_frame: sample.frame.number,
            start_seconds: sample.seconds,
            end_seconds: sample.seconds,
            play_seconds: 0.0,
        }
    }
}
