//! What is learnt from a session's frames as they arrive.

use std::{collections::HashMap, time::Instant};

use botscope_api::{DecisionEntry, Loser, SessionState};
use botscope_diagnose::{Coverage, Diagnoser, Incident, Locator, Settings};
use botscope_trace::{Frame, Frames, Phrase, Reader, Summary, memory::Budget};

use super::{piece_source::PieceSource, spans::Spans, texts::Texts};
use crate::{
    error::{HttpError, Result, http_error, require},
    limits,
    store::{Entries, Findings, NewEvent, Piece, geometry_digest},
};

/// Weighing the incidents that are under way costs as much as there are, however few frames are new. While a
/// trace comes in bulk, it takes no more than one part in this many of the time.
const WEIGHING_SHARE: u32 = 20;

pub struct Indexer {
    source: PieceSource,
    reader: Reader,
    frames: Frames,
    summary: Summary,
    summary_budget: Budget,
    geometry: String,
    diagnoser: Diagnoser,
    locator: Locator,
    spans: Spans,
    /// By id, as they were last handed out to be stored.
    incidents: HashMap<String, Incident>,
    coverage: Coverage,
    next_weighing: Instant,
}

impl Indexer {
    /// `pieces` hold a header.
    pub fn new(pieces: &mut Vec<Piece>, settings: Settings) -> Result<Self> {
        let source = PieceSource::default();
        let reader =
            source.lend(pieces, || Reader::from_source(source.clone())).map_err(HttpError::unusable)?;
        Ok(Self {
            frames: reader.frames(..),
            summary: Summary::new(reader.header()),
            summary_budget: Budget::new("its names, tags, bots, scores and gaps", limits::SUMMARY_BYTES),
            geometry: geometry_digest(reader.header()),
            diagnoser: Diagnoser::new(reader.header().clone(), settings),
            locator: Locator::default(),
            spans: Spans::default(),
            incidents: HashMap::new(),
            coverage: Coverage::default(),
            next_weighing: Instant::now(),
            source,
            reader,
        })
    }

    pub fn read(&mut self, pieces: &mut Vec<Piece>) -> Result<Entries> {
        self.source.clone().lend(pieces, || {
            self.reader.refresh().map_err(HttpError::unusable)?;
            let (mut entries, texts) = (Entries::default(), Texts::default());
            while let Some(frame) = self.frames.next() {
                self.add(&*frame.map_err(HttpError::unusable)?, &texts, &mut entries)?;
                texts.check()?;
                let (count, most) = (
                    entries.events.len() + entries.decisions.len() + entries.spans.len(),
                    limits::BATCH_ENTRIES,
                );
                require!(
                    count <= most,
                    PAYLOAD_TOO_LARGE,
                    "a few blocks unpack to over {most} events and decisions"
                );
            }
            self.summary_budget.weigh(&self.summary).map_err(too_large)?;
            entries.spans.extend(self.spans.running(&texts));
            texts.check().map(|()| entries)
        })
    }

    fn add(&mut self, frame: &Frame, texts: &Texts, entries: &mut Entries) -> Result<()> {
        self.summary.add(frame);
        self.summary_budget.check(frame, &self.summary).map_err(too_large)?;
        self.diagnoser.push_within_limits(frame).map_err(too_large)?;
        let (header, seconds) = (self.reader.header(), self.summary.seconds);
        self.spans.add(frame, seconds, texts, &mut entries.spans);

        let say = |phrase: &Phrase| texts.say(phrase, frame, header);
        let text = |text: &str| texts.of(text);
        let name = |id| text(&frame.name_of(id, header));
        let events = frame.events.iter().zip(self.locator.push(frame));
        entries.events.extend((0..).zip(events.map(|(event, located)| NewEvent {
            frame: frame.number.0,
            seconds,
            bot: event.bot.map(name),
            bot_id: event.bot.map(|id| id.0),
            kind: text(&event.kind),
            text: event.text.as_ref().map(say),
            other: event.other.map(name),
            located,
        })));
        let decisions = frame.bots.iter().flat_map(|bot| bot.decisions.iter().map(move |it| (bot, it)));
        entries.decisions.extend((0..).zip(decisions.map(|(bot, decision)| {
            DecisionEntry {
                frame: frame.number.0,
                seconds,
                bot: text(&bot.info.name),
                bot_id: bot.id.0,
                kind: text(&decision.kind),
                node: text(&decision.node),
                from: decision.from.as_deref().map(text),
                result: decision.result.as_deref().map(text),
                chosen: decision.chosen.as_ref().map(say),
                reason: decision.reason.as_ref().map(say),
                rejected: (decision.rejected.iter())
                    .map(|loser| Loser { option: say(&loser.option), reason: say(&loser.reason) })
                    .collect(),
            }
        })));
        Ok(())
    }

    /// Once the trace has ended, with or without its end block, so have the incidents under way
    /// and the indexer.
    pub fn findings(mut self, trace_bytes: u64, is_last: bool, is_bulk: bool) -> (Option<Self>, Findings) {
        let mut summary = self.summary.clone();
        (summary.complete, summary.gaps) = (self.reader.is_complete(), self.reader.gaps());
        // JSON has no way to write the others, so they could not be read back.
        summary.score.retain(|_, score| score.is_finite());
        let state = match (summary.complete, is_last) {
            (true, _) => SessionState::Complete,
            (false, true) => SessionState::Incomplete,
            (false, false) => SessionState::Live,
        };
        let (stored, geometry) = (std::mem::take(&mut self.incidents), self.geometry.clone());
        let (indexer, incidents, coverage) = if state == SessionState::Live {
            let started = Instant::now();
            let incidents = if is_bulk && started < self.next_weighing {
                stored.values().cloned().collect()
            } else {
                let incidents;
                (incidents, self.coverage) = self.diagnoser.so_far();
                self.next_weighing = started + started.elapsed() * WEIGHING_SHARE;
                incidents
            };
            let coverage = self.coverage.clone();
            self.incidents = incidents.iter().map(|it| (it.id.clone(), it.clone())).collect();
            (Some(self), incidents, coverage)
        } else {
            let report = self.diagnoser.finish();
            (None, report.incidents, report.coverage)
        };
        let compared = |incident: Incident| {
            let has_changed = stored.get(&incident.id) != Some(&incident);
            (incident, has_changed)
        };
        let incidents = incidents.into_iter().map(compared).collect();
        (indexer, Findings { summary, geometry, state, trace_bytes, coverage, incidents })
    }
}

fn too_large(cause: botscope_trace::Error) -> HttpError {
    http_error!(PAYLOAD_TOO_LARGE, "{cause}")
}
