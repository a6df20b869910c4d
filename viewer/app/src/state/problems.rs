//! The incidents as the list shows them: filtered, and grouped into problems.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use botscope_diagnose::{Incident, Overview, Problem};
use botscope_trace::BotId;

#[derive(Clone, Default, PartialEq)]
pub struct IncidentFilter {
    pub bot: Option<BotId>,
    pub cause: Option<String>,
}

impl IncidentFilter {
    pub fn passes(&self, incident: &Incident) -> bool {
        self.bot.is_none_or(|bot| bot == incident.bot_id)
            && self.cause.as_ref().is_none_or(|cause| *cause == incident.cause)
    }
}

#[derive(Default)]
pub struct Problems {
    incidents: Arc<[Incident]>,
    /// Where each id is in `incidents`.
    indices: HashMap<String, usize>,
    /// Where each bot's are.
    by_bot: BTreeMap<BotId, Vec<usize>>,
    causes: BTreeSet<String>,
    overview: Overview,
    filter: IncidentFilter,
    listed: Vec<Problem>,
}

impl Problems {
    pub fn update(&mut self, incidents: Arc<[Incident]>, overview: Overview) {
        self.indices = incidents.iter().enumerate().map(|(index, each)| (each.id.clone(), index)).collect();
        self.by_bot.clear();
        for (index, incident) in incidents.iter().enumerate() {
            self.by_bot.entry(incident.bot_id).or_default().push(index);
        }
        self.causes = incidents.iter().map(|incident| incident.cause.clone()).collect();
        (self.incidents, self.overview) = (incidents, overview);
        self.group();
    }

    /// Of the whole recording.
    pub fn overview(&self) -> &Overview {
        &self.overview
    }

    /// Of the incidents that pass the filter, by time lost.
    pub fn listed(&self) -> &[Problem] {
        &self.listed
    }

    /// With its number, counted from 1.
    pub fn incident(&self, id: &str) -> Option<(usize, &Incident)> {
        self.indices.get(id).map(|&index| (index + 1, &self.incidents[index]))
    }

    /// In order of their start, whatever the filter.
    pub fn of_bot(&self, bot: BotId) -> impl Iterator<Item = &Incident> {
        self.by_bot.get(&bot).into_iter().flatten().map(|&index| &self.incidents[index])
    }

    /// The first incident of each bot that has any.
    pub fn firsts(&self) -> impl Iterator<Item = &Incident> {
        self.by_bot.values().map(|indices| &self.incidents[indices[0]])
    }

    pub fn causes(&self) -> &BTreeSet<String> {
        &self.causes
    }

    pub fn filter(&self) -> &IncidentFilter {
        &self.filter
    }

    pub fn set_filter(&mut self, filter: IncidentFilter) {
        if self.filter != filter {
            self.filter = filter;
            self.group();
        }
    }

    fn group(&mut self) {
        let passed = Vec::from_iter(self.incidents.iter().filter(|each| self.filter.passes(each)).cloned());
        self.listed = Overview::new(&passed, None).problems;
    }
}
