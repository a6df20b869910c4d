//! A stretch in which a bot got nowhere, as its samples.

use std::{ops::Range, sync::Arc};

use botscope_trace::{
    Text,
    memory::{Scale, Weigh},
    weigh_fields,
};
use glam::Vec3;

use super::{
    bounds::Bounds,
    sample::{Sample, Wait},
    tally::Tally,
};
use crate::{
    incident::When,
    route,
    tuning::{body::*, watch::*},
};

#[derive(Clone, Debug)]
pub(crate) struct Episode {
    pub kind: Kind,
    /// The samples just before its start.
    pub lead: Vec<Arc<Sample>>,
    /// From its last progress on. Never empty.
    pub samples: Vec<Arc<Sample>>,
    pub last: Arc<Sample>,
    /// What it waited for, in all of its time.
    pub tally: Tally,
    /// When the bot came into the game or was last put somewhere else, in seconds from the first frame.
    pub appeared: f64,
    /// `None` while it lasts.
    pub ending: Option<Ending>,
}

weigh_fields! { Episode { lead, samples, last, tally, ending } }

/// Which watcher cut an episode out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// It made no progress.
    Stall,
    /// It held for long. Its samples are the first, and the last at which its blackboard changed.
    Hold,
    /// The level ended several of its lives at one place. Its samples are the last of each.
    Deaths,
    /// It had no position. Its sample is the last in which it had one.
    Nowhere { position: [f32; 3] },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    MovedOn,
    /// It left for another goal, with the behaviour that took it there.
    GaveUp(Option<Text>),
    /// What it had been waiting for came.
    Waited(Wait),
    /// It got across the link.
    Crossed,
    Arrived,
    Held(Text),
    Fought,
    Teleported,
    /// Its position became invalid.
    Vanished,
    Died,
    Left,
    RecordingEnded,
}

impl Weigh for Ending {
    fn put_on(&self, scale: &mut Scale) {
        match self {
            Self::GaveUp(Some(text)) | Self::Held(text) => text.put_on(scale),
            Self::Waited(wait) => wait.put_on(scale),
            _ => {}
        }
    }
}

impl Ending {
    /// Whether nothing is known of how the episode would have turned out.
    pub fn is_cut_short(ending: Option<&Self>) -> bool {
        matches!(
            ending,
            None | Some(Self::Teleported | Self::Vanished | Self::Died | Self::Left | Self::RecordingEnded)
        )
    }
}

impl Episode {
    pub fn new(kind: Kind, first: Arc<Sample>, appeared: f64) -> Self {
        let (lead, samples) = (Vec::new(), vec![first.clone()]);
        Self { kind, lead, samples, last: first, tally: Tally::default(), appeared, ending: None }
    }

    /// Adds those of the samples that it lacks, and goes on.
    pub fn extend<'a>(&mut self, samples: impl DoubleEndedIterator<Item = &'a Arc<Sample>>, most: usize) {
        let known = self.last.when.frame;
        let unknown = Vec::from_iter(samples.rev().take_while(|sample| sample.when.frame > known));
        for sample in unknown.into_iter().rev() {
            if self.samples.len() < most {
                self.samples.push(sample.clone());
            }
            if !sample.excused {
                self.tally.add(sample);
            }
            self.last = sample.clone();
        }
        self.ending = None;
    }

    /// Keeps the samples that are nearest to its start, on either side.
    pub fn keep_at_most(&mut self, most: usize) {
        self.lead.drain(..self.lead.len().saturating_sub(most));
        self.samples.truncate(most);
        self.lead.shrink_to_fit();
        self.samples.shrink_to(most);
    }

    /// Moves its start to where the trouble began, though not before the play time `settled`.
    ///
    /// The first lap of a loop is fresh ground, and passed for progress, as does a last stride that the bot
    /// finished by creeping. The trouble began where it first came as near to its goal as it ever would
    /// or, with no goal, entered the loop.
    pub fn backdate(&mut self, settled: f64) {
        let (is_moving, radius) = (self.is_moving(), self.last.radius());
        let goal = route::goal(&self.samples[0].bot);
        let is_alike = |sample: &Sample| {
            let is_same_errand = route::goal(&sample.bot) == goal && sample.played > settled;
            let is_stuck = !sample.excused && (is_moving || sample.is_held_back());
            is_same_errand && is_stuck && self.passes_within(SPOT_RADII * radius, sample.spot)
        };
        let from = self.lead.iter().rposition(|sample| !is_alike(sample)).map_or(0, |before| before + 1);
        let away = |sample: &Sample| goal.map_or(0.0, |goal| sample.pos().distance(goal));
        let nearest =
            self.lead[from..].iter().chain(&self.samples).map(|it| away(it)).fold(f32::MAX, f32::min);
        if let Some(start) =
            (from..self.lead.len()).find(|&index| away(&self.lead[index]) <= nearest + radius)
        {
            self.samples.splice(..0, self.lead.drain(start..));
        } else if is_moving && self.lead.iter().all(|sample| away(sample) > nearest + radius) {
            // Or it was taken to have milled about from its first approach on.
            let mut early =
                self.samples[..self.samples.len() / 2].iter().take_while(|it| route::goal(&it.bot) == goal);
            let start = early.position(|sample| away(sample) <= nearest + radius).unwrap_or(0);
            self.lead.extend(self.samples.drain(..start));
        }
    }

    /// The same episode, to be judged on some of its samples.
    pub fn part(&self, samples: Range<usize>) -> Self {
        let lead = self.samples[samples.start.saturating_sub(samples.len())..samples.start].to_vec();
        let (last, tally) = (self.last.clone(), self.tally.clone());
        Self { lead, samples: self.samples[samples].to_vec(), last, tally, ending: None, ..*self }
    }

    pub fn start(&self) -> When {
        self.samples[0].when
    }

    /// Play time from its start to its last sample.
    pub fn seconds(&self) -> f32 {
        (self.last.played - self.samples[0].played) as f32
    }

    pub fn without_lead(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().map(Arc::as_ref)
    }

    /// The samples that are judged: those after the last progress in which it had no excuse.
    pub fn stuck(&self) -> impl DoubleEndedIterator<Item = &Sample> + Clone {
        self.samples[1..].iter().map(Arc::as_ref).filter(|sample| !sample.excused)
    }

    /// Every sample, with those before its start.
    pub fn with_lead(&self) -> impl DoubleEndedIterator<Item = &Sample> {
        self.lead.iter().chain(&self.samples).map(Arc::as_ref)
    }

    /// A sample from early on, once the trouble has set in.
    pub fn first(&self) -> &Sample {
        match self.kind {
            Kind::Stall => self.stuck().take(SETTLING_SAMPLES).last().unwrap_or(&self.last),
            Kind::Hold | Kind::Deaths | Kind::Nowhere { .. } => &self.samples[0],
        }
    }

    /// The goal that it had for longest.
    pub fn goal(&self) -> Option<Vec3> {
        self.usual(|sample| route::goal(&sample.bot)).first().copied().or(route::goal(&self.first().bot))
    }

    /// The share of the judged time for which something is true.
    pub fn share(&self, is_true: impl Fn(&Sample) -> bool) -> f32 {
        self.mean(|sample| f32::from(is_true(sample)))
    }

    /// The average of something over the judged time.
    pub fn mean(&self, value: impl Fn(&Sample) -> f32) -> f32 {
        self.per_second(|sample| value(sample) * sample.dt)
    }

    pub fn per_second(&self, amount: impl Fn(&Sample) -> f32) -> f32 {
        self.stuck().map(amount).sum::<f32>() / self.judged_seconds()
    }

    pub fn count(&self, times: impl Fn(&Sample) -> u32) -> u32 {
        self.stuck().map(times).sum()
    }

    pub fn judged_seconds(&self) -> f32 {
        self.stuck().map(|sample| sample.dt).sum::<f32>().max(f32::EPSILON)
    }

    /// Whether it keeps covering ground, as opposed to standing, creeping or shaking.
    pub fn is_moving(&self) -> bool {
        let radius = self.last.radius();
        let wanted = self.mean(|sample| route::wanted_speed(&sample.bot).unwrap_or(0.0));
        let least_speed = f32::max(MOVING_SHARE * wanted, MOVING_RADII_PER_SECOND * radius);
        self.per_second(|sample| sample.step.length()) > least_speed
            && Bounds::of(self.stuck()).extent() > SPOT_RADII * radius
    }

    /// The place where it stood that is nearest to the middle of them all. On a deck that is where it was
    /// at first, to go with the goal that it had then.
    pub fn position(&self) -> Vec3 {
        if self.first().deck.is_some() && self.first().is_carried {
            return self.first().pos();
        }
        let places = self.stuck().map(Sample::pos);
        let middle = places.clone().sum::<Vec3>() / places.clone().count().max(1) as f32;
        let nearest = places.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        nearest.unwrap_or(self.samples[0].pos())
    }

    pub fn passes_within(&self, metres: f32, spot: Vec3) -> bool {
        self.samples.iter().chain([&self.last]).any(|sample| sample.spot.distance(spot) <= metres)
    }

    /// The first sample of the unbroken run in which something is true that holds `sample`.
    /// Breaks of up to `lapse` seconds are passed over.
    pub fn onset<'a>(
        &'a self,
        sample: &'a Sample,
        lapse: f64,
        is_true: impl Fn(&Sample) -> bool,
    ) -> &'a Sample {
        let mut onset = sample;
        for earlier in self.with_lead().rev().filter(|it| it.when.frame < sample.when.frame) {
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
            match tally.iter_mut().rfind(|(known, _)| *known == value) {
                Some((_, seconds)) => *seconds += dt,
                None => tally.push((value, dt)),
            }
        }
        tally.sort_by(|a, b| b.1.total_cmp(&a.1));
        tally.into_iter().map(|(value, _)| value).collect()
    }
}
