//! Half a minute of a recording, boiled down to what the timeline, the log and the inspector show.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use botscope_trace::{Bot, BotId, BotInfo, Decision, Error, Event, Frame, Header, Reader, Text};
use serde::{Deserialize, Serialize};

pub const TILE_SECONDS: f64 = 30.0;

/// Times are in seconds from the recording's first frame.
#[derive(Default, Serialize, Deserialize)]
pub struct Tile {
    pub lanes: BTreeMap<BotId, Lane>,
    /// Events and decisions, in order.
    pub entries: Vec<Entry>,
    /// The indices of the entries that are captures and bookmarks.
    pub landmarks: Vec<usize>,
    /// Menus, loading and pauses.
    pub phases: Vec<Run>,
    /// The frames that are missing.
    pub gaps: Vec<Range<f64>>,
}

/// `Scanned` takes its rows, shots and deaths.
#[derive(Serialize, Deserialize)]
pub struct Lane {
    pub info: Arc<BotInfo>,
    /// One for each branch that runs in parallel. The first also tells when the bot is alive.
    pub rows: Vec<Vec<Run>>,
    pub shots: Vec<f64>,
    pub deaths: Vec<f64>,
    /// The indices of the entries that are its decisions.
    pub decisions: Vec<usize>,
}

/// A stretch of time in which one branch runs or one phase holds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub seconds: Range<f64>,
    /// Empty for a bot that is there, and whose behaviour is unknown.
    pub name: Text,
    /// Its place among the recording's activities, which only all the tiles together can give it.
    pub activity: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub seconds: f64,
    pub bot: Option<BotId>,
    pub kind: Text,
    /// A decision's node. An event has none.
    pub node: Option<Text>,
    /// What happened or why, and then a line for each option that lost.
    pub text: Box<str>,
}

impl Entry {
    pub fn reason(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }

    pub fn losers(&self) -> impl Iterator<Item = &str> {
        self.text.lines().skip(1)
    }
}

impl Tile {
    pub fn read(reader: &Reader, index: usize) -> Result<Self, Error> {
        let mut tile = Self::default();
        let Some(extent) = reader.extent() else { return Ok(tile) };
        let header = reader.header();
        let range = index as f64 * TILE_SECONDS..(index + 1) as f64 * TILE_SECONDS;
        let first = reader.frame_at(range.start)?.map_or(extent.first_frame, |frame| frame.number);
        let mut frames = reader.frames(first..);
        let mut next = frames.next().transpose()?;
        while let Some(frame) = next.take().filter(|frame| frame.time - extent.first_time < range.end) {
            next = frames.next().transpose()?;
            let start = frame.time - extent.first_time;
            let mut end = start + 1.0 / header.tick_hz;
            match next.as_ref().map(|next| (next.time - extent.first_time, next.gap.is_some())) {
                Some((later, true)) => tile.gaps.push(end..later),
                Some((later, false)) => end = later,
                None => {}
            }
            tile.add_states(&frame, start.max(range.start)..end.min(range.end));
            if start >= range.start {
                tile.add_entries(&frame, header, start);
            }
        }
        tile.entries.shrink_to_fit();
        Ok(tile)
    }

    fn add_states(&mut self, frame: &Frame, seconds: Range<f64>) {
        if let Some(phase) = frame.state.phase.get().filter(|_| !frame.is_play()) {
            extend(&mut self.phases, &seconds, phase);
        }
        let unknown = [Text::default()];
        for bot in &frame.bots {
            let lane = self.lanes.entry(bot.id).or_insert_with(|| Lane::new(bot));
            let branches = match bot.state.branches() {
                _ if !bot.state.is_alive() => &[],
                [] => &unknown[..],
                branches => branches,
            };
            lane.rows.resize_with(lane.rows.len().max(branches.len()), Vec::new);
            for (row, branch) in lane.rows.iter_mut().zip(branches) {
                extend(row, &seconds, branch);
            }
        }
    }

    fn add_entries(&mut self, frame: &Frame, header: &Header, seconds: f64) {
        for bot in &frame.bots {
            for decision in &bot.decisions {
                self.lanes.entry(bot.id).and_modify(|lane| lane.decisions.push(self.entries.len()));
                let (kind, node) = (decision.kind.clone(), Some(decision.node.clone()));
                let text = tell_decision(decision, frame, header).into();
                self.entries.push(Entry { seconds, bot: Some(bot.id), kind, node, text });
            }
        }
        for event in &frame.events {
            match (&*event.kind, event.bot.and_then(|id| self.lanes.get_mut(&id))) {
                ("shot", Some(lane)) => lane.shots.push(seconds),
                ("death", Some(lane)) => lane.deaths.push(seconds),
                ("capture" | "bookmark", _) => self.landmarks.push(self.entries.len()),
                _ => {}
            }
            let text = tell_event(event, frame, header).replace('\n', " ").into();
            self.entries.push(Entry { seconds, bot: event.bot, kind: event.kind.clone(), node: None, text });
        }
    }
}

impl Lane {
    fn new(bot: &Bot) -> Self {
        let (rows, shots, deaths, decisions) = Default::default();
        Self { info: bot.info.clone(), rows, shots, deaths, decisions }
    }
}

fn extend(runs: &mut Vec<Run>, seconds: &Range<f64>, name: &Text) {
    match runs.last_mut() {
        Some(last) if last.seconds.end >= seconds.start && last.name == *name => {
            last.seconds.end = seconds.end
        }
        _ if seconds.is_empty() => {}
        _ => runs.push(Run { seconds: seconds.clone(), name: name.clone(), activity: None }),
    }
}

fn tell_decision(decision: &Decision, frame: &Frame, header: &Header) -> String {
    let say = |phrase| frame.say(phrase, header).replace('\n', " ");
    let parts = [
        decision.result.as_ref().map(|result| result.to_string()),
        decision.chosen.as_ref().map(say),
        decision.reason.as_ref().map(say),
    ];
    let mut text = Vec::from_iter(parts.into_iter().flatten()).join(": ");
    if let Some(from) = &decision.from {
        text += &format!("{}(was {from})", if text.is_empty() { "" } else { " " });
    }
    for lost in &decision.rejected {
        text += &format!("\n{}: {}", say(&lost.option), say(&lost.reason));
    }
    text
}

fn tell_event(event: &Event, frame: &Frame, header: &Header) -> String {
    if let Some(text) = &event.text {
        return frame.say(text, header);
    }
    let joint = match &*event.kind {
        "death" => "by ",
        "shot" => "at ",
        _ => "",
    };
    let other = event.other.map(|id| format!("{joint}{}", frame.name_of(id, header)));
    Vec::from_iter(other.into_iter().chain(event.value.as_ref().map(ToString::to_string))).join(", ")
}
