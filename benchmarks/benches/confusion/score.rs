//! Matching what the game saw with what the diagnosis reported.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use botscope_diagnose::Incident;
use botscope_sim::{Episode, Fault, TICK_HZ};

/// An episode must be found once it lasts this many ticks: a second over the default threshold.
const LONG_ENOUGH: u64 = 6 * TICK_HZ as u64;

/// The side of the squares by which places are counted, in metres.
const PLACE: f32 = 8.0;

const MISSED: &str = "missed";

#[derive(Default)]
pub struct Score {
    /// Planted episodes, by their true cause and what they were reported as.
    table: BTreeMap<(Fault, String), usize>,
    /// Where planted episodes were: the cause, the level, and a square of the floor.
    places: BTreeSet<(Fault, String, [i32; 2])>,
    /// Planted episodes that were over before they were long enough.
    brief: usize,
    incidents: usize,
    /// Incidents during which the game saw that bot get nowhere.
    real: usize,
    pub disagreements: Vec<String>,
}

fn overlap(episode: &Episode, incident: &Incident) -> u64 {
    let (start, end) =
        (episode.frames.start.max(incident.start_frame.0), episode.frames.end.min(incident.end_frame.0));
    if episode.bot == incident.bot_id { end.saturating_sub(start) } else { 0 }
}

impl Score {
    pub fn of(level: &str, run: &str, episodes: &[Episode], incidents: &[Incident]) -> Self {
        let mut score = Self { incidents: incidents.len(), ..Self::default() };
        for (episode, cause) in episodes.iter().filter(|it| it.planted).filter_map(|it| Some((it, it.cause?)))
        {
            if episode.frames.end - episode.frames.start < LONG_ENOUGH {
                score.brief += 1;
                continue;
            }
            score.places.insert((
                cause,
                level.to_owned(),
                [episode.position.x, episode.position.z].map(|it| (it / PLACE).floor() as i32),
            ));
            let found =
                incidents.iter().filter(|it| overlap(episode, it) > 0).max_by_key(|it| overlap(episode, it));
            let reported = found.map_or(MISSED, |incident| &incident.cause);
            *score.table.entry((cause, reported.to_owned())).or_default() += 1;
            if reported != cause.name() {
                score
                    .disagreements
                    .push(format!("{run}: bot {} in {:?}, {cause}: {reported}", episode.bot, episode.frames));
            }
        }
        for incident in incidents {
            if episodes.iter().any(|episode| overlap(episode, incident) > 0) {
                score.real += 1;
            } else {
                let Incident { bot_id, start_frame, end_frame, cause, .. } = incident;
                score
                    .disagreements
                    .push(format!("{run}: bot {bot_id} in {start_frame}..{end_frame}, not stuck: {cause}"));
            }
        }
        score
    }

    pub fn plus(mut self, other: Self) -> Self {
        other.table.into_iter().for_each(|(cell, count)| *self.table.entry(cell).or_default() += count);
        self.places.extend(other.places);
        self.disagreements.extend(other.disagreements);
        Self {
            brief: self.brief + other.brief,
            incidents: self.incidents + other.incidents,
            real: self.real + other.real,
            ..self
        }
    }

    fn count(&self, is_counted: impl Fn(Fault, &str) -> bool) -> usize {
        self.table
            .iter()
            .filter(|((cause, reported), _)| is_counted(*cause, reported))
            .map(|(_, count)| count)
            .sum()
    }

    fn right_and_planted(&self) -> (usize, usize) {
        (self.count(|cause, reported| cause.name() == reported), self.count(|_, _| true))
    }

    pub fn recall(&self) -> f64 {
        let (right, planted) = self.right_and_planted();
        right as f64 / planted as f64
    }

    pub fn precision(&self) -> f64 {
        self.real as f64 / self.incidents as f64
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "| True cause | Places | Episodes | Right | Missed | Called something else |\n|---|---|---|---|---|---|"
        )?;
        for fault in Fault::ALL {
            let called = |name: &str| self.count(|cause, reported| cause == fault && reported == name);
            let wrong = self
                .table
                .iter()
                .filter(|((cause, it), _)| *cause == fault && it != fault.name() && it != MISSED);
            let wrong: Vec<_> = wrong.map(|((_, reported), count)| format!("{count} `{reported}`")).collect();
            let all = self.count(|cause, _| cause == fault);
            let places = self.places.iter().filter(|place| place.0 == fault).count();
            writeln!(
                f,
                "| `{fault}` | {places} | {all} | {} | {} | {} |",
                called(fault.name()),
                called(MISSED),
                wrong.join(", ")
            )?;
        }
        let ((right, planted), Self { brief, incidents, real, .. }) = (self.right_and_planted(), self);
        let (recall, precision) = (100.0 * self.recall(), 100.0 * self.precision());
        write!(
            f,
            "\n{right} of {planted} episodes are found with the right cause ({recall:.1}%), and {real} of {incidents} "
        )?;
        write!(f, "incidents are real ({precision:.1}%). {brief} episodes of 3 to 6 s are not counted.")
    }
}
