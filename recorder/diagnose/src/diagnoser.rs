use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use botscope_trace::{Bot, BotId, Error, Frame, Header, Reader, limits, memory::Budget, weigh_fields};
use serde::Serialize;

use crate::{
    Coverage, Fields, Incident, Logic, Settings,
    finding::Examiner,
    fingerprint::Fingerprint,
    incident::When,
    ledger::Ledger,
    level::Level,
    logic::Usage,
    names::Names,
    tuning::watch::{FEWEST_SAMPLES, LONGEST_STEP_SECONDS, MOST_SAMPLES, SAMPLE_SECONDS},
    watch::{self, Ending, Movers, Neighbours, Now, Sample, Seen, Watch},
};

/// The bytes that a diagnosis may keep. With a block that is being decoded, that fits in 4 GB.
const MEMORY: usize = 1536 << 20;

/// About what one more sample takes, with its chain and its touch.
const SAMPLE_BYTES: usize = 2 * size_of::<Sample>();

/// What a recording's diagnosis found.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// In order of their start.
    pub incidents: Vec<Incident>,
    /// From the first frame to the last.
    pub seconds: f64,
    /// Play time of all living bots together, which rates are measured against.
    pub bot_seconds: f64,
    /// The part of `bot_seconds` that was spent in a `hold`.
    pub hold_seconds: f64,
    pub coverage: Coverage,
    /// How each AI used its behaviours.
    pub logic: Vec<Logic>,
}

/// Diagnoses a whole recording.
pub fn diagnose(reader: &Reader, settings: &Settings) -> Result<Report, Error> {
    let mut diagnoser = Diagnoser::new(reader.header().clone(), settings.clone());
    for frame in reader.frames(..) {
        diagnoser.push_within_limits(&*frame?)?;
    }
    Ok(diagnoser.finish())
}

/// Takes frames in order and finds incidents as they happen, in memory that does not grow with time.
#[derive(Debug)]
pub struct Diagnoser {
    examiner: Examiner,
    watches: BTreeMap<BotId, Watch>,
    /// For each watch whose sample is due in this frame, whether its bot is stalling.
    due: Vec<Option<bool>>,
    movers: Movers,
    seen: Seen,
    ledger: Ledger,
    usage: Usage,
    fingerprint: Fingerprint,
    /// The times of the first and the newest frame.
    times: Option<(f64, f64)>,
    was_play: bool,
    played: f64,
    /// All that have been seen, but for humans.
    bots: HashSet<BotId>,
    bot_seconds: f64,
    hold_seconds: f64,
    budget: Budget,
    most_samples: usize,
}

weigh_fields! { Diagnoser { examiner, watches, ledger, usage, bots } }

impl Diagnoser {
    pub fn new(header: Arc<Header>, settings: Settings) -> Self {
        let mut names = Names::default();
        header.bots.iter().for_each(|bot| names.add(bot));
        Self {
            examiner: Examiner { level: Level::new(header), fields: Fields::default(), names, settings },
            watches: BTreeMap::new(),
            due: Vec::new(),
            movers: Movers::default(),
            seen: Seen::default(),
            ledger: Ledger::default(),
            usage: Usage::default(),
            fingerprint: Fingerprint::default(),
            times: None,
            was_play: false,
            played: 0.0,
            bots: HashSet::new(),
            bot_seconds: 0.0,
            hold_seconds: 0.0,
            budget: budget(MEMORY),
            most_samples: MOST_SAMPLES,
        }
    }

    /// The same with another limit on its memory, in bytes.
    pub fn within(self, memory: usize) -> Self {
        Self { budget: budget(memory), ..self }
    }

    /// As [`push`](Self::push), for a frame of a recording, which may hold anything. When memory runs short,
    /// episodes are judged on fewer samples. If that is not enough it fails, and must get no more frames.
    pub fn push_within_limits(&mut self, frame: &Frame) -> Result<(), Error> {
        if let Some(bot) = frame.bots.iter().find(|bot| has_too_many_branches(bot)) {
            return Err(Error::TooManyBranches { bot: bot.id, frame: frame.number });
        }
        self.push(frame);
        let mut budget = self.budget;
        let mut outcome = budget.check(frame, self);
        while outcome.is_err() && self.most_samples / 2 >= FEWEST_SAMPLES {
            self.most_samples /= 2;
            self.watches.values_mut().for_each(|watch| watch.keep_at_most(self.most_samples));
            outcome = budget.weigh(self);
        }
        self.budget = budget;
        outcome
    }

    pub fn push(&mut self, frame: &Frame) {
        let (first_time, before) = self.times.unwrap_or((frame.time, frame.time));
        self.times = Some((first_time, frame.time));
        let was_play = std::mem::replace(&mut self.was_play, frame.is_play());
        self.call_the_roll(frame);
        if frame.is_play() {
            let is_unbroken = was_play && frame.gap.is_none() && frame.time - before <= LONGEST_STEP_SECONDS;
            let dt = if is_unbroken { frame.time - before } else { 0.0 };
            self.played += dt;
            self.fingerprint.add(frame);
            self.examiner.fields.add(frame);
            self.movers.follow(frame, self.played);
            frame.bots.iter().for_each(|bot| self.count(bot, dt));
            self.watch(frame, When::of(frame, first_time));
        }
        self.budget.add(self.ledger.take(&mut self.seen, &self.examiner));
    }

    /// Starts watching the bots that are new, and stops for those that have left.
    fn call_the_roll(&mut self, frame: &Frame) {
        let present = || frame.bots.iter().filter(|bot| !bot.left);
        if present().map(|bot| &bot.id).eq(self.watches.keys()) {
            return;
        }
        for (_, watch) in self.watches.extract_if(.., |&id, _| frame.bot(id).is_none_or(|bot| bot.left)) {
            watch.close(Ending::Left, &self.examiner.settings, &mut self.seen);
        }
        for bot in present() {
            self.watches.entry(bot.id).or_insert_with(|| {
                self.examiner.names.add(&bot.info);
                self.bots.extend((!bot.info.human).then_some(bot.id));
                Watch::default()
            });
        }
    }

    fn count(&mut self, bot: &Bot, dt: f64) {
        self.usage.add(bot, dt);
        if !bot.left && bot.state.is_alive() && !bot.info.human {
            self.bot_seconds += dt;
            self.hold_seconds += if bot.state.hold.get().is_some() { dt } else { 0.0 };
        }
    }

    fn watch(&mut self, frame: &Frame, when: When) {
        let Examiner { level, fields, settings, .. } = &self.examiner;
        let (played, movers, most_samples) = (self.played, &self.movers, self.most_samples);
        let now = Now { frame, when, played, level, movers, fields, settings, most_samples };
        for event in &frame.events {
            for bot in
                [event.bot, event.other.filter(|&other| event.bot != Some(other))].into_iter().flatten()
            {
                if let Some((watch, bot)) = self.watches.get_mut(&bot).zip(frame.bot(bot)) {
                    watch.hear(event, bot, &now);
                }
            }
        }
        let present = || frame.bots.iter().filter(|bot| !bot.left);
        self.due.clear();
        for (bot, watch) in present().zip(self.watches.values_mut()) {
            let is_due = watch.observe(bot, &now, &mut self.seen);
            self.due.push(is_due.then(|| watch.is_stalling()));
        }
        if self.due.iter().all(Option::is_none) {
            return;
        }
        let neighbours = self.due.contains(&Some(true)).then(|| {
            let mut watches = self.watches.values();
            let is_getting_somewhere = |bot: &Bot| {
                !bot.left && watches.next().is_some_and(|watch| watch.is_getting_somewhere(settings))
            };
            Neighbours::new(frame, frame.bots.iter().map(is_getting_somewhere).collect())
        });
        for ((bot, watch), due) in present().zip(self.watches.values_mut()).zip(&self.due) {
            let Some(is_stalling) = *due else { continue };
            self.budget.add(SAMPLE_BYTES);
            let chain =
                neighbours.as_ref().filter(|_| is_stalling).and_then(|it| watch::chain(it, bot, settings));
            if let Some(sample) = watch.sample(bot, chain, &now, &mut self.seen).filter(|_| !bot.info.human) {
                self.ledger.add_sample(sample);
            }
        }
    }

    /// The incidents so far. One that is still going on keeps its id, and may change in all else. A wait
    /// may also prove usual for this trace later on, and is then no longer among them.
    pub fn incidents(&self) -> Vec<Incident> {
        self.so_far().0
    }

    /// The same, with what has been checked and excused so far.
    pub fn so_far(&self) -> (Vec<Incident>, Coverage) {
        let open =
            Vec::from_iter(self.watches.values().flat_map(|watch| watch.open(&self.examiner.settings)));
        let (incidents, coverage) = self.ledger.weigh(&open, &self.examiner);
        (
            incidents,
            Coverage {
                bots: self.bots.len(),
                seconds: self.played,
                bot_seconds: self.bot_seconds,
                fingerprint: self.fingerprint.value(),
                judged_seconds: (self.most_samples < MOST_SAMPLES)
                    .then(|| (self.most_samples as f64 * SAMPLE_SECONDS).round()),
                ..coverage
            },
        )
    }

    /// [`Report::bot_seconds`] so far.
    pub fn bot_seconds(&self) -> f64 {
        self.bot_seconds
    }

    pub fn finish(mut self) -> Report {
        for watch in std::mem::take(&mut self.watches).into_values() {
            watch.close(Ending::RecordingEnded, &self.examiner.settings, &mut self.seen);
        }
        self.ledger.take(&mut self.seen, &self.examiner);
        let (incidents, coverage) = self.so_far();
        let logic = self.usage.finish(&self.examiner.level.header);
        let seconds = self.times.map_or(0.0, |(first, last)| last - first);
        Report {
            incidents,
            seconds,
            bot_seconds: self.bot_seconds,
            hold_seconds: self.hold_seconds,
            coverage,
            logic,
        }
    }
}

fn budget(bytes: usize) -> Budget {
    Budget::new("diagnosing it", bytes)
}

/// Comparing two lists of branches takes the square of their length.
fn has_too_many_branches(bot: &Bot) -> bool {
    let branches = bot.state.branches();
    branches.len() > limits::BRANCHES
        || branches.iter().map(|it| it.len()).sum::<usize>() > limits::BRANCH_BYTES
}
