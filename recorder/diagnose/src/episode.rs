//! A stretch in which a bot got nowhere, and the measures that tell its cause.

use std::ops::Range;

use botscope_trace::{Bot, Text};
use glam::Vec3;

use crate::{
    incident::When,
    route,
    watch::{self, Sample, Wait},
};

/// The cause is judged on this many samples from the start, so a long episode takes no more memory.
const JUDGED_SAMPLES: usize = 900;

#[derive(Clone, Debug)]
pub(crate) struct Episode {
    /// The samples just before its start.
    pub lead: Vec<Sample>,
    /// From its last progress on. Never empty.
    pub samples: Vec<Sample>,
    pub last: Sample,
    /// Play time from the start to `last`.
    pub seconds: f32,
    /// The play time of `last`.
    pub played_to: f64,
    /// The one wait that all of it is, if it is that. Other trouble after such a wait is a new episode.
    pub wait: Option<Wait>,
    /// `None` while it lasts.
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    MovedOn,
    /// It left for another goal, with the behaviour that took it there.
    GaveUp(Option<Text>),
    /// What it had been waiting for came.
    Waited(Wait),
    Arrived,
    Held(Text),
    Fought,
    Teleported,
    Died,
    Left,
    RecordingEnded,
}

impl Ending {
    /// How a bot that makes progress again got out of its episode.
    pub fn moved_on(bot: &Bot, episode: Option<&Episode>) -> Self {
        let goals = episode.and_then(|episode| route::goal(&episode.first().bot)).zip(route::goal(bot));
        match goals {
            Some((old, new)) if old.distance(new) > 5.0 * route::radius(bot) => {
                Self::GaveUp(bot.state.branches().first().cloned())
            }
            _ => Self::MovedOn,
        }
    }
}

impl Episode {
    pub fn new<'a>(
        lead: impl Iterator<Item = &'a Sample>,
        samples: impl Iterator<Item = &'a Sample>,
        played: f64,
    ) -> Self {
        let samples: Vec<_> = samples.cloned().collect();
        let mut episode = Self {
            lead: lead.cloned().collect(),
            last: samples[samples.len() - 1].clone(),
            seconds: samples[1..].iter().map(|sample| sample.dt).sum(),
            samples,
            played_to: played,
            wait: None,
            ending: None,
        };
        if let Some(start) = episode.earlier_start() {
            episode.samples.splice(..0, episode.lead.drain(start..));
            episode.seconds = episode.samples[1..].iter().map(|sample| sample.dt).sum();
        }
        episode.wait = episode.last.wait().filter(|&wait| episode.share(|it| it.wait() == Some(wait)) >= 0.8);
        episode
    }

    /// Its wait, if that lasted until this sample.
    pub fn wait_ended_by(&self, sample: &Sample) -> Option<Wait> {
        self.wait.filter(|&wait| self.ending.is_none() && !sample.excused && sample.wait() != Some(wait))
    }

    /// The first lap of a loop is fresh ground, and passed for progress, as does a last stride that the bot
    /// finished by creeping. This finds where in `lead` it first came as near to its goal as it ever would
    /// or, with no goal, entered the loop.
    fn earlier_start(&self) -> Option<usize> {
        let is_moving = self.is_moving();
        let (radius, goal) = (route::radius(&self.last.bot), route::goal(&self.samples[0].bot));
        let is_alike = |sample: &Sample| {
            let is_same_errand =
                route::goal(&sample.bot) == goal && !sample.since.arrived && !sample.since.teleported;
            let is_stuck = !sample.excused && (is_moving || sample.is_held_back());
            is_same_errand && is_stuck && self.passes_within(2.0 * radius, sample.pos())
        };
        let from = self.lead.iter().rposition(|sample| !is_alike(sample)).map_or(0, |before| before + 1);
        let away = |sample: &Sample| goal.map_or(0.0, |goal| sample.pos().distance(goal));
        let nearest = self.lead[from..].iter().chain(&self.samples).map(away).fold(f32::MAX, f32::min);
        (from..self.lead.len()).find(|&index| away(&self.lead[index]) <= nearest + radius)
    }

    /// Adds those of the samples that it lacks.
    pub fn extend<'a>(&mut self, samples: impl Iterator<Item = &'a Sample>, played: f64) {
        let known = self.last.when.frame;
        for sample in samples.filter(|sample| sample.when.frame > known) {
            if self.samples.len() < JUDGED_SAMPLES {
                self.samples.push(sample.clone());
            }
            self.last = sample.clone();
        }
        self.seconds += (played - self.played_to) as f32;
        (self.played_to, self.ending) = (played, None);
    }

    /// The same episode, to be judged on some of its samples.
    pub fn part(&self, samples: Range<usize>) -> Self {
        let lead = self.samples[samples.start.saturating_sub(samples.len())..samples.start].to_vec();
        let (samples, last) = (self.samples[samples].to_vec(), self.last.clone());
        Self { lead, samples, last, ending: None, ..*self }
    }

    pub fn start(&self) -> When {
        self.samples[0].when
    }

    /// The samples that are judged: those after the last progress in which it had no excuse.
    pub fn stuck(&self) -> impl Iterator<Item = &Sample> + Clone {
        self.samples[1..].iter().filter(|sample| !sample.excused)
    }

    /// A sample from early on, once the trouble has set in.
    pub fn first(&self) -> &Sample {
        self.stuck().take(15).last().unwrap_or(&self.last)
    }

    /// The share of the judged time for which something is true.
    pub fn share(&self, is_true: impl Fn(&Sample) -> bool) -> f32 {
        self.per_second(|sample| if is_true(sample) { sample.dt } else { 0.0 })
    }

    /// The first sample of which something is true, if it is true for most of the time.
    pub fn mostly(&self, is_true: impl Fn(&Sample) -> bool) -> Option<&Sample> {
        self.stuck().find(|sample| is_true(sample)).filter(|_| self.share(&is_true) >= 0.6)
    }

    pub fn per_second(&self, amount: impl Fn(&Sample) -> f32) -> f32 {
        self.stuck().map(amount).sum::<f32>() / self.judged_seconds()
    }

    pub fn count(&self, times: impl Fn(&Sample) -> u32) -> u32 {
        self.stuck().map(times).sum()
    }

    pub fn judged_seconds(&self) -> f32 {
        self.stuck().map(|sample| sample.dt).sum::<f32>().max(1e-3)
    }

    pub fn speed(&self) -> f32 {
        self.per_second(|sample| sample.step.length())
    }

    pub fn extent(&self) -> f32 {
        watch::extent(self.stuck())
    }

    /// Whether it keeps covering ground, as opposed to standing, creeping or shaking.
    pub fn is_moving(&self) -> bool {
        let radius = route::radius(&self.last.bot);
        let wanted = self.per_second(|it| route::wanted_speed(&it.bot).unwrap_or(0.0) * it.dt);
        self.speed() > f32::max(0.4 * wanted, 0.75 * radius) && self.extent() > 2.0 * radius
    }

    /// The place where it stood that is nearest to the middle of them all.
    pub fn position(&self) -> Vec3 {
        let count = self.stuck().count().max(1) as f32;
        let middle = self.stuck().map(Sample::pos).sum::<Vec3>() / count;
        let nearest =
            self.stuck().map(Sample::pos).min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        nearest.unwrap_or(self.last.pos())
    }

    pub fn passes_within(&self, metres: f32, point: Vec3) -> bool {
        self.samples.iter().chain([&self.last]).any(|sample| sample.pos().distance(point) <= metres)
    }

    /// The first sample of the unbroken run in which something is true that holds `sample`.
    /// Breaks of up to `lapse` seconds are passed over.
    pub fn onset<'a>(
        &'a self,
        sample: &'a Sample,
        lapse: f64,
        is_true: impl Fn(&Sample) -> bool,
    ) -> &'a Sample {
        let earlier =
            self.lead.iter().chain(&self.samples).rev().filter(|it| it.when.frame < sample.when.frame);
        let mut onset = sample;
        for earlier in earlier {
            if is_true(earlier) {
                onset = earlier;
            } else if onset.when.seconds - earlier.when.seconds > lapse {
                break;
            }
        }
        onset
    }

    /// The different values of something, with the one that it had for longest first.
    pub fn usual<T: PartialEq>(&self, value: impl Fn(&Sample) -> Option<T>) -> Vec<T> {
        let mut tally: Vec<(T, f32)> = Vec::new();
        for (value, dt) in self.stuck().filter_map(|sample| Some((value(sample)?, sample.dt))) {
            match tally.iter_mut().find(|(known, _)| *known == value) {
                Some((_, seconds)) => *seconds += dt,
                None => tally.push((value, dt)),
            }
        }
        tally.sort_by(|a, b| b.1.total_cmp(&a.1));
        tally.into_iter().map(|(value, _)| value).collect()
    }
}
