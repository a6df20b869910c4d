use std::{collections::BTreeMap, sync::Arc};

use botscope_trace::{Bot, BotId, Frame, Header, Reader};
use serde::Serialize;

use crate::{
    Incident, Logic, Settings, blockers,
    causes::Case,
    episode::{Ending, Episode},
    incident::When,
    logic::Usage,
    watch::{Now, Watch},
    write_up::{self, Finding},
};

/// What a recording's diagnosis found.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// In order of their start.
    pub incidents: Vec<Incident>,
    /// Play time of all living bots together, which rates are measured against.
    pub bot_seconds: f64,
    /// The part of `bot_seconds` that was spent in a `hold`.
    pub hold_seconds: f64,
    /// How each AI used its behaviours.
    pub logic: Vec<Logic>,
}

/// Diagnoses a whole recording.
pub fn diagnose(reader: &Reader, settings: &Settings) -> Result<Report, botscope_trace::Error> {
    let mut diagnoser = Diagnoser::new(reader.header().clone(), settings.clone());
    for frame in reader.frames(..) {
        diagnoser.push(&*frame?);
    }
    Ok(diagnoser.finish())
}

/// Takes frames in order and finds incidents as they happen, in memory that does not grow with time.
#[derive(Debug)]
pub struct Diagnoser {
    findings: Findings,
    watches: BTreeMap<BotId, Watch>,
    usage: Usage,
    /// The times of the first and the newest frame.
    times: Option<(f64, f64)>,
    was_play: bool,
    played: f64,
    report: Report,
}

#[derive(Debug)]
struct Findings {
    header: Arc<Header>,
    settings: Settings,
    lowest_floor: Option<f32>,
    has_contacts: bool,
    closed: Vec<Finding>,
}

impl Findings {
    fn write_up(&self, episode: &Episode) -> Finding {
        let Self { ref header, ref settings, lowest_floor, has_contacts, .. } = *self;
        write_up::write_up(&Case { episode, header, settings, lowest_floor, has_contacts })
    }

    fn add(&mut self, episode: Option<Episode>) {
        if let Some(episode) = episode {
            self.closed.push(self.write_up(&episode));
        }
    }
}

impl Diagnoser {
    pub fn new(header: Arc<Header>, settings: Settings) -> Self {
        let solid = header.geometry.iter().flat_map(|geometry| &geometry.vertices);
        let walkable = header.navmesh.iter().flat_map(|navmesh| navmesh.polygons.iter().flatten());
        let lowest_floor = solid.chain(walkable).map(|point| point[1]).reduce(f32::min);
        Self {
            findings: Findings { header, settings, lowest_floor, has_contacts: false, closed: Vec::new() },
            watches: BTreeMap::new(),
            usage: Usage::default(),
            times: None,
            was_play: false,
            played: 0.0,
            report: Report::default(),
        }
    }

    pub fn push(&mut self, frame: &Frame) {
        let (first_time, before) = self.times.unwrap_or((frame.time, frame.time));
        self.times = Some((first_time, frame.time));
        let was_play = std::mem::replace(&mut self.was_play, frame.is_play());
        if frame.gap.is_some() || self.watches.len() > frame.bots.len() {
            self.forget_absent(frame);
        }
        if !frame.is_play() {
            return;
        }
        let dt = if was_play && frame.gap.is_none() { frame.time - before } else { 0.0 };
        self.played += dt;

        let teleported = frame.events.iter().filter(|event| &*event.kind == "teleport");
        for id in teleported.filter_map(|event| event.bot) {
            self.watches.entry(id).and_modify(Watch::teleported);
        }
        for bot in &frame.bots {
            self.usage.add(bot, dt);
            self.findings.has_contacts |= !bot.contacts.is_unknown();
            if bot.left || !bot.state.is_alive() {
                let ending = if bot.left { Ending::Left } else { Ending::Died };
                self.findings.add(self.watches.remove(&bot.id).and_then(|mut watch| watch.close(ending)));
                continue;
            }
            if !bot.info.human {
                self.report.bot_seconds += dt;
                self.report.hold_seconds += if bot.state.hold.get().is_some() { dt } else { 0.0 };
            }
            if bot.sampled && bot.pos.iter().all(|axis| axis.is_finite()) {
                self.watch(bot, frame, When::of(frame, first_time));
            }
        }
    }

    fn watch(&mut self, bot: &Bot, frame: &Frame, when: When) {
        let Findings { settings, lowest_floor, .. } = &self.findings;
        let now = Now { frame, when, played: self.played, lowest_floor: *lowest_floor, settings };
        let watch = self.watches.entry(bot.id).or_default();
        if !watch.observe(bot, &now) {
            return;
        }
        let is_stalling = watch.is_stalling();
        let is_getting_somewhere = |id| self.watches.get(&id).is_some_and(Watch::is_getting_somewhere);
        let chain =
            is_stalling.then(|| blockers::chain(frame, bot, settings, is_getting_somewhere)).flatten();
        let over = self.watches.get_mut(&bot.id).and_then(|watch| watch.sample(bot, chain, &now));
        self.findings.add(over);
    }

    /// Bots that left during a pause or a gap.
    fn forget_absent(&mut self, frame: &Frame) {
        for (_, mut watch) in self.watches.extract_if(.., |&id, _| frame.bot(id).is_none()) {
            self.findings.add(watch.close(Ending::Left));
        }
    }

    /// The incidents so far. One that is still going on keeps its id, and may change in all else.
    pub fn incidents(&self) -> Vec<Incident> {
        let open = self.watches.values().filter_map(Watch::open_episode).map(|it| self.findings.write_up(it));
        write_up::linked(self.findings.closed.iter().cloned().chain(open).collect())
    }

    /// [`Report::bot_seconds`] so far.
    pub fn bot_seconds(&self) -> f64 {
        self.report.bot_seconds
    }

    pub fn finish(mut self) -> Report {
        for watch in self.watches.values_mut() {
            self.findings.add(watch.close(Ending::RecordingEnded));
        }
        let logic = self.usage.finish(&self.findings.header);
        Report { incidents: write_up::linked(self.findings.closed), logic, ..self.report }
    }
}
