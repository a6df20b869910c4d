use std::io::{self, Write};

use botscope_diagnose::{
    Comparison, Coverage, Incident, Logic, Moment, Overview, Problem, Run, Search, Survey, clock,
};
use serde::Serialize;
use serde_json::json;

use super::Args;
use crate::{
    gate::Compared,
    print::{self, Numbered},
};

/// Everything that `why` found, to be written as text or as JSON.
pub struct Answer {
    pub incidents: Vec<Listed>,
    /// The nearest first. Only when nothing matches.
    pub misses: Vec<Listed>,
    pub moments: Vec<Moment>,
    pub logic: Vec<Logic>,
    /// Only when one recording was asked about.
    pub coverage: Option<Coverage>,
    /// Of the matching incidents.
    pub survey: Survey,
    pub against: Option<Compared>,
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

    fn numbered(&self) -> Numbered<'_> {
        Numbered { number: self.number, incident: &self.incident }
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
    /// Of the matching incidents of the one recording, if one was asked about.
    fn overview(&self) -> Option<Overview> {
        Some(Overview::new(&self.survey.runs.first()?.incidents, Some(self.coverage.as_ref()?)))
    }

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
            version: u64,
            incidents: Vec<Located<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            problems: Option<Vec<Problem>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            coverage: Option<&'a Coverage>,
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
            /// Without their incidents, which are above.
            runs: Vec<serde_json::Value>,
        }

        let are_many = self.survey.runs.len() > 1;
        let [incidents, nearest_misses] = [&self.incidents, &self.misses].map(|list| {
            list.iter()
                .map(|listed| Located { listed, recording: are_many.then_some(&listed.recording) })
                .collect()
        });
        let mut runs = Vec::from_iter(
            self.survey.runs.iter().map(|run| json!(Run { incidents: Vec::new(), ..run.clone() })),
        );
        runs.iter_mut().filter_map(|run| run.as_object_mut()).for_each(|run| _ = run.remove("incidents"));
        let json = Json {
            version: Survey::VERSION,
            runs,
            incidents,
            problems: self.overview().map(|overview| overview.problems),
            coverage: self.coverage.as_ref(),
            nearest_misses,
            moments: &self.moments,
            bot_hours: self.survey.bot_hours,
            hotspots: are_many.then_some(&self.survey.hotspots),
            comparison: self.against.as_ref().map(|compared| &compared.hotspots[..]),
            logic: &self.logic,
        };
        serde_json::to_writer_pretty(&mut *out, &json)?;
        writeln!(out)
    }

    pub(super) fn write_text(&self, out: &mut impl Write, args: &Args) -> io::Result<()> {
        let overview = self.overview();
        match &overview {
            None => print::survey(out, &self.survey)?,
            Some(overview) if !self.incidents.is_empty() => writeln!(out, "{}", overview.summary)?,
            Some(_) if args.at.is_some() => writeln!(out, "No incident at that moment.")?,
            Some(_) if args.is_search() => writeln!(out, "No incident matches.")?,
            Some(overview) => {
                writeln!(out, "{}", overview.summary)?;
                print::assurances(out, overview)?;
            }
        }
        self.moments.iter().try_for_each(|moment| print::moment(out, moment))?;
        match &overview {
            Some(overview) if !args.all => {
                let incidents = Vec::from_iter(self.incidents.iter().map(Listed::numbered));
                print::problems(out, &overview.problems, &incidents, &self.survey.runs[0].recording)?;
            }
            None if !args.all && !args.is_search() => {}
            _ => {
                self.incidents.iter().try_for_each(|it| print::incident(out, it.numbered(), &it.recording))?
            }
        }
        for (index, Listed { incident, miss, recording, .. }) in self.misses.iter().enumerate() {
            if index == 0 {
                writeln!(out, "\nThe nearest misses:")?;
            }
            let summary = print::plain(&incident.summary);
            writeln!(out, "  {} {}: {summary}", clock(incident.start_seconds), incident.cause)?;
            writeln!(out, "    {} (id {} of {recording})", miss.as_deref().unwrap_or_default(), incident.id)?;
        }
        if let Some(compared) = &self.against {
            print::comparison(out, compared)?;
        }
        let shows_logic = args.behaviours || !(args.is_search() || args.at.is_some());
        self.logic
            .iter()
            .filter(|_| shows_logic)
            .try_for_each(|logic| print::logic(out, logic, args.behaviours))
    }
}
