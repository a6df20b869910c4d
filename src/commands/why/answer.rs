use std::io::{self, Write};

use botscope_diagnose::{Comparison, Incident, Logic, Moment, Run, Search, Survey, clock};
use serde::Serialize;

use super::Args;
use crate::{print, words};

/// Everything that `why` found, to be written as text or as JSON.
pub struct Answer {
    pub incidents: Vec<Listed>,
    /// The nearest first. Only when nothing matches.
    pub misses: Vec<Listed>,
    pub moments: Vec<Moment>,
    pub logic: Vec<Logic>,
    /// Of the matching incidents.
    pub survey: Survey,
    pub against: Option<(Survey, Vec<Comparison>)>,
}

/// An incident, where it is from, and how it fails to match if it does.
#[derive(Serialize)]
pub struct Listed {
    #[serde(flatten)]
    pub incident: Incident,
    #[serde(skip)]
    recording: String,
    /// Its place in its recording, from 1.
    #[serde(skip)]
    number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub miss: Option<String>,
    #[serde(skip)]
    pub distance: f64,
}

impl Listed {
    pub fn all(run: &Run, search: &Search) -> impl Iterator<Item = Self> {
        run.incidents.iter().zip(1..).map(|(incident, number)| {
            let (distance, miss) = search.miss(incident).map(|miss| (miss.distance, miss.how)).unzip();
            let (incident, recording) = (incident.clone(), run.recording.clone());
            Self { incident, recording, number, miss, distance: distance.unwrap_or(0.0) }
        })
    }

    pub fn too_short(self) -> Self {
        let also = self.miss.as_ref().map(|how| format!("{how}, and ")).unwrap_or_default();
        Self {
            miss: Some(format!("{also}never long enough without progress to be an incident")),
            distance: self.distance + 0.5,
            ..self
        }
    }
}

impl Answer {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Located<'a> {
            #[serde(flatten)]
            listed: &'a Listed,
            #[serde(skip_serializing_if = "Option::is_none")]
            recording: Option<&'a str>,
        }
        #[derive(Serialize)]
        struct Json<'a> {
            incidents: Vec<Located<'a>>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            nearest_misses: Vec<Located<'a>>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            moments: &'a [Moment],
            bot_hours: f64,
            #[serde(skip_serializing_if = "Option::is_none")]
            hotspots: Option<&'a [botscope_diagnose::Hotspot]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            comparison: Option<&'a [Comparison]>,
            logic: &'a [Logic],
        }

        let are_many = self.survey.runs.len() > 1;
        let [incidents, nearest_misses] = [&self.incidents, &self.misses].map(|list| {
            list.iter()
                .map(|listed| Located { listed, recording: are_many.then_some(&listed.recording) })
                .collect()
        });
        let json = Json {
            incidents,
            nearest_misses,
            moments: &self.moments,
            bot_hours: self.survey.bot_hours,
            hotspots: are_many.then_some(&self.survey.hotspots),
            comparison: self.against.as_ref().map(|(_, comparisons)| &comparisons[..]),
            logic: &self.logic,
        };
        serde_json::to_writer_pretty(&mut *out, &json)?;
        writeln!(out)
    }

    pub(super) fn write_text(&self, out: &mut impl Write, args: &Args, is_survey: bool) -> io::Result<()> {
        match self.incidents.len() {
            _ if is_survey => print::survey(out, &self.survey)?,
            0 if args.at.is_some() => writeln!(out, "No incident at that moment.")?,
            0 if args.is_search() => writeln!(out, "No incident matches.")?,
            0 => {
                writeln!(out, "No bot got stuck in {:.1} bot-minutes of play.", self.survey.bot_hours * 60.0)?
            }
            found => writeln!(out, "{} in {}", words::count(found, "incident"), self.incidents[0].recording)?,
        }
        self.moments.iter().try_for_each(|moment| print::moment(out, moment))?;
        for listed in self.incidents.iter().filter(|_| !is_survey || args.is_search()) {
            print::incident(out, listed.number, &listed.incident, &listed.recording)?;
        }
        for (index, Listed { incident, miss, recording, .. }) in self.misses.iter().enumerate() {
            if index == 0 {
                writeln!(out, "\nThe nearest misses:")?;
            }
            let summary = incident.summary.replace(char::is_control, " ");
            writeln!(out, "  {} {}: {summary}", clock(incident.start_seconds), incident.cause)?;
            writeln!(out, "    {} (id {} of {recording})", miss.as_deref().unwrap_or_default(), incident.id)?;
        }
        if let Some((before, comparisons)) = &self.against {
            print::comparison(out, before, comparisons)?;
        }
        let shows_logic = args.behaviours || !(args.is_search() || args.at.is_some());
        self.logic
            .iter()
            .filter(|_| shows_logic)
            .try_for_each(|logic| print::logic(out, logic, args.behaviours))
    }
}
