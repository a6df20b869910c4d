use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    BotInfo, Error, Frame, FrameNumber, Gap, Header, Reader, Text, limits, memory::Budget, weigh_fields,
};

/// A recording at a glance: what `botscope info --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// As [`Header::id`].
    pub id: Text,
    /// As [`Header::game`].
    pub game: Option<Text>,
    /// As [`Header::level`].
    pub level: Option<Text>,
    /// As [`Header::build`].
    pub build: Option<Text>,
    /// As [`Header::seed`].
    pub seed: Option<u64>,
    /// As [`Header::date`].
    pub date: Option<Text>,
    /// As [`Header::tags`].
    pub tags: Vec<Text>,
    /// As [`Header::tick_hz`].
    pub tick_hz: f64,
    /// How many frames there are.
    pub frames: u64,
    /// The first of them.
    pub first_frame: Option<FrameNumber>,
    /// The last of them.
    pub last_frame: Option<FrameNumber>,
    /// From the first frame to the last.
    pub seconds: f64,
    /// Everyone who is on the roster or appears, in order of id.
    pub bots: Vec<BotInfo>,
    /// The last score of each team.
    pub score: BTreeMap<Text, f32>,
    /// The winning team's name, or `draw`.
    pub result: Option<Text>,
    /// As [`Reader::is_complete`].
    pub complete: bool,
    /// As [`Reader::gaps`].
    pub gaps: Vec<Gap>,
    /// The first frame's time, which `seconds` counts from.
    pub first_time: f64,
}

weigh_fields! { Summary { id, game, level, build, date, tags, bots, score, result, gaps } }

impl Summary {
    /// For whoever adds the frames of a trace that may hold anything.
    pub fn budget() -> Budget {
        Budget::new("the list of its bots, scores and gaps", limits::SUMMARY_BYTES)
    }

    /// The summary of a recording before its first frame.
    pub fn new(header: &Header) -> Self {
        let mut bots = header.bots.clone();
        bots.sort_by_key(|bot| bot.id);
        Self {
            id: header.id.clone(),
            game: header.game.clone(),
            level: header.level.clone(),
            build: header.build.clone(),
            seed: header.seed,
            date: header.date.clone(),
            tags: header.tags.clone(),
            tick_hz: header.tick_hz,
            frames: 0,
            first_frame: None,
            last_frame: None,
            seconds: 0.0,
            bots,
            score: BTreeMap::new(),
            result: None,
            complete: false,
            gaps: Vec::new(),
            first_time: 0.0,
        }
    }

    /// Reads a whole recording.
    pub fn of(reader: &Reader) -> Result<Self, Error> {
        let (mut summary, mut budget) = (Self::new(reader.header()), Self::budget());
        for frame in reader.frames(..) {
            let frame = frame?;
            summary.add(&frame);
            budget.check(&frame, &summary)?;
        }
        summary.complete = reader.is_complete();
        summary.gaps = reader.gaps();
        Ok(summary)
    }

    /// Counts the next frame in.
    pub fn add(&mut self, frame: &Frame) {
        if self.first_frame.is_none() {
            (self.first_frame, self.first_time) = (Some(frame.number), frame.time);
        }
        self.frames += 1;
        self.last_frame = Some(frame.number);
        self.seconds = frame.time - self.first_time;
        self.gaps.extend(frame.gap.clone());
        self.score.extend(frame.state.score.iter().map(|(team, &score)| (team.clone(), score)));
        self.result = frame.state.result.get().cloned().or(self.result.take());
        for bot in &frame.bots {
            if let Err(place) = self.bots.binary_search_by_key(&bot.id, |known| known.id) {
                self.bots.insert(place, BotInfo::clone(&bot.info));
            }
        }
    }
}
