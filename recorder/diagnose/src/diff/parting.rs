//! Walking two runs side by side until a bot does something else.

use std::sync::Arc;

use botscope_trace::{Bot, BotId, Error, Frame, FrameNumber, Header, Reader, Text};
use glam::Vec3;
use serde::Serialize;

use super::{
    aspects::{ASPECTS, Aspect, DECIDED, Seen, is_near},
    twin,
};

/// In metres a second: the speed of whatever does not say.
const FAST: f32 = 10.0;

/// How long after the runs have parted a decision is still looked for. By then all of them differ.
const DECISION_SECONDS: f64 = 30.0;

/// Where two runs first differ.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Parting {
    #[serde(flatten)]
    pub first: Difference,
    /// The first decision or behaviour that differs, if the runs first part in something else.
    pub decision: Option<Difference>,
    /// What was already different in the level or its props.
    pub earlier: Vec<String>,
}

/// One thing that a bot does differently. Its frame, time and place are those of the later run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub frame: FrameNumber,
    pub seconds: f64,
    pub bot: Text,
    pub bot_id: BotId,
    pub place: String,
    /// `decision`, `behaviour`, `goal`, `path`, `position` and so on.
    pub field: &'static str,
    pub before: String,
    pub after: String,
}

/// Play begins `lag` seconds later in `after`.
pub(super) fn find(before: &Reader, after: &Reader, lag: f64) -> Result<Option<Parting>, Error> {
    let mut walk = Walk::new(before, after, lag);
    let mut prop = None;
    let first = loop {
        let Some(step) = walk.next()? else { return Ok(None) };
        prop = prop.or_else(|| step.prop());
        if let Some(first) = step.presence().or_else(|| step.difference(&ASPECTS)) {
            break first;
        }
    };

    let mut decision = None;
    let is_decided = DECIDED.iter().any(|aspect| aspect.field == first.field);
    while !is_decided && decision.is_none() {
        let Some(step) = walk.next()?.filter(|it| it.seconds <= first.seconds + DECISION_SECONDS) else {
            break;
        };
        decision = step.difference(DECIDED);
    }
    let (old, new) = (before.header(), after.header());
    let level = [("geometry", old.geometry != new.geometry), ("navmesh", old.navmesh != new.navmesh)];
    let level = level
        .into_iter()
        .filter(|(_, differs)| *differs)
        .map(|(part, _)| format!("the level's {part} differs"));
    Ok(Some(Parting { first, decision, earlier: level.chain(prop).collect() }))
}

/// The frames of two runs that are of one time. A frame that the other run has no match for is passed over.
struct Walk<'a> {
    readers: [&'a Reader; 2],
    frames: [botscope_trace::Frames; 2],
    /// The time of each run that is 0 seconds into the later one.
    origins: [f64; 2],
    half_tick: f64,
}

struct Step<'a> {
    headers: [&'a Header; 2],
    frames: [Arc<Frame>; 2],
    seconds: f64,
    /// How far the two frames' times are apart.
    mismatch: f32,
}

impl<'a> Walk<'a> {
    fn new(before: &'a Reader, after: &'a Reader, lag: f64) -> Self {
        let first_time = |reader: &Reader| reader.extent().map_or(0.0, |extent| extent.first_time);
        Self {
            readers: [before, after],
            frames: [before.frames(..), after.frames(..)],
            origins: [first_time(before) - lag, first_time(after)],
            half_tick: 0.5 / before.header().tick_hz.max(after.header().tick_hz),
        }
    }

    fn next(&mut self) -> Result<Option<Step<'a>>, Error> {
        let mut heads = [self.next_in_play(0)?, self.next_in_play(1)?];
        while let [Some(before), Some(after)] = &heads {
            let (then, seconds) = (before.time - self.origins[0], after.time - self.origins[1]);
            if (then - seconds).abs() <= self.half_tick {
                let headers = self.readers.map(|reader| &**reader.header());
                let mismatch = (then - seconds).abs() as f32;
                return Ok(Some(Step {
                    headers,
                    frames: [before.clone(), after.clone()],
                    seconds,
                    mismatch,
                }));
            }
            let behind = usize::from(seconds < then);
            heads[behind] = self.next_in_play(behind)?;
        }
        Ok(None)
    }

    fn next_in_play(&mut self, run: usize) -> Result<Option<Arc<Frame>>, Error> {
        self.frames[run].find(|frame| frame.as_ref().map_or(true, |it| it.is_play())).transpose()
    }
}

impl Step<'_> {
    fn seen<'a>(&'a self, run: usize, bot: &'a Bot) -> Seen<'a> {
        Seen { bot, frame: &self.frames[run], header: self.headers[run] }
    }

    fn difference(&self, aspects: &[Aspect]) -> Option<Difference> {
        let twins = self.frames[1]
            .bots
            .iter()
            .filter_map(|bot| Some((self.seen(0, twin(&bot.info, &self.frames[0])?), self.seen(1, bot))));
        let twins = Vec::from_iter(twins.filter(|(before, after)| before.bot.sampled == after.bot.sampled));
        aspects.iter().find_map(|aspect| {
            let differs = |&&(before, after): &&(Seen, Seen)| {
                let speed =
                    after.bot.vel.value().map(|vel| Vec3::from(vel).length()).or(after.bot.info.speed);
                (aspect.differs)(before, after, 2.0 * self.mismatch * speed.unwrap_or(FAST))
            };
            let &(before, after) = twins.iter().find(differs)?;
            let mut told = [before, after].map(aspect.tell);
            if told[0] == told[1] {
                told[1] += ", by less than these numbers show";
            }
            Some(self.of(after, aspect.field, told))
        })
    }

    /// A bot that is in only one of the frames.
    fn presence(&self) -> Option<Difference> {
        (0..2).find_map(|run| {
            let lone =
                self.frames[run].bots.iter().find(|bot| twin(&bot.info, &self.frames[1 - run]).is_none())?;
            let told = [0, 1].map(|it| if it == run { "in the game" } else { "not in the game" }.to_owned());
            Some(self.of(self.seen(run, lone), "presence", told))
        })
    }

    fn of(&self, seen: Seen, field: &'static str, [before, after]: [String; 2]) -> Difference {
        Difference {
            frame: self.frames[1].number,
            seconds: self.seconds,
            bot: seen.bot.info.name.clone(),
            bot_id: seen.bot.id,
            place: seen.terms().address(seen.bot.pos.into()),
            field,
            before,
            after,
        }
    }

    /// A prop that differs, in words.
    fn prop(&self) -> Option<String> {
        let [before, after] = &self.frames;
        let named = |frame: &'_ Frame, name: &Text| frame.props.iter().position(|it| it.info.name == *name);
        let gone = before.props.iter().find(|it| named(after, &it.info.name).is_none());
        let changed = after.props.iter().find_map(|prop| {
            let name = &prop.info.name;
            let same_id = before.prop(prop.id).filter(|it| it.info.name == *name);
            let Some(old) = same_id.or_else(|| Some(&before.props[named(before, name)?])) else {
                return Some(format!("{name} is only in the later run"));
            };
            match (old.state.get(), prop.state.get()) {
                (Some(old), Some(new)) if old != new => Some(format!("{name} is {new}, where it was {old}")),
                _ => (!is_near(&old.pos, &prop.pos, self.mismatch * FAST))
                    .then(|| format!("{name} is somewhere else")),
            }
        });
        let words = changed.or(gone.map(|prop| format!("{} is only in the earlier run", prop.info.name)))?;
        Some(format!("from frame {}, {words}", after.number))
    }
}
