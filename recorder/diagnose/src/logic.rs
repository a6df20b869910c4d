//! How an AI used its behaviours, which shows the holes in its logic.

use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use botscope_trace::{Bot, BotId, Header, Text, weigh_fields};
use serde::Serialize;

use crate::spelling::leaf;

/// Names past this many are not counted: a game that puts ids into them would never stop adding more.
const MOST_NAMES: usize = 4096;

/// The use of one behaviour graph by all the bots that it drives.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Logic {
    /// The graph's name, if the header describes it.
    pub graph: Option<Text>,
    /// By name.
    pub behaviours: BTreeMap<Text, Runs>,
    /// In the graph, and never entered.
    pub never_ran: Vec<Text>,
    /// Never succeeded, and failed more often than it was interrupted.
    pub always_failed: Vec<Text>,
    /// The most frequent first.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Runs {
    pub started: u64,
    pub succeeded: u64,
    pub failed: u64,
    pub seconds: f64,
}

weigh_fields! { Runs {} }

/// How often one running branch gave way to another.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    pub from: Text,
    pub to: Text,
    pub count: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Usage {
    graphs: BTreeMap<Option<Text>, Tally>,
    bots: BTreeMap<BotId, Running>,
}

weigh_fields! { Usage { graphs, bots } }

#[derive(Debug, Default)]
struct Tally {
    behaviours: BTreeMap<Text, Runs>,
    changes: BTreeMap<(Text, Text), u64>,
}

weigh_fields! { Tally { behaviours, changes } }

#[derive(Debug, Default)]
struct Running {
    graph: Option<Text>,
    branches: Arc<[Text]>,
    seconds: f64,
}

weigh_fields! { Running { graph, branches } }

impl Usage {
    pub fn add(&mut self, bot: &Bot, dt: f64) {
        let running = self
            .bots
            .entry(bot.id)
            .or_insert_with(|| Running { graph: bot.info.graph.clone(), ..Running::default() });
        running.seconds += dt;
        let branches = if bot.left { &[] } else { bot.state.branches() };
        let is_another_list = !std::ptr::eq(branches, &*running.branches);
        let has_changed = is_another_list && *branches != *running.branches;
        if is_another_list
            && !has_changed
            && let Some(same) = bot.state.behaviour.get().filter(|_| !bot.left)
        {
            // Each block states the branches anew, and from now on this list need not be read.
            running.branches = same.clone();
        }
        if has_changed || !bot.decisions.is_empty() {
            let tally = self.graphs.entry(running.graph.clone()).or_default();
            tally.count_decisions(bot, &running.branches);
            if has_changed {
                tally.count_time(running);
                tally.count_change(&running.branches, branches);
                (running.branches, running.seconds) =
                    (bot.state.behaviour.get().cloned().unwrap_or_default(), 0.0);
            }
        }
        if bot.left {
            self.bots.remove(&bot.id);
        }
    }

    pub fn finish(mut self, header: &Header) -> Vec<Logic> {
        for running in self.bots.values().filter(|running| !running.branches.is_empty()) {
            self.graphs.entry(running.graph.clone()).or_default().count_time(running);
        }
        let logic = |(graph, tally): (Option<Text>, Tally)| {
            // With one graph in the header, bots need not name it.
            let is_theirs = |it: &&botscope_trace::Graph| {
                graph.as_ref().map_or(header.graphs.len() == 1, |name| *name == it.name)
            };
            let described = header.graphs.iter().find(is_theirs);
            let nodes = described.iter().flat_map(|graph| &graph.nodes);
            tally.into_logic(described.map(|graph| graph.name.clone()).or(graph), nodes)
        };
        self.graphs.into_iter().map(logic).collect()
    }
}

impl Logic {
    /// The use of each graph over several recordings.
    pub fn merged<'a>(parts: impl Iterator<Item = &'a Self>) -> Vec<Self> {
        let mut graphs: BTreeMap<_, (Tally, BTreeSet<&Text>)> = BTreeMap::new();
        for part in parts {
            let (tally, unused) = graphs.entry(part.graph.clone()).or_default();
            unused.extend(&part.never_ran);
            for (name, more) in &part.behaviours {
                tally.count(name, |runs| {
                    runs.started += more.started;
                    runs.succeeded += more.succeeded;
                    runs.failed += more.failed;
                    runs.seconds += more.seconds;
                });
            }
            for Change { from, to, count } in &part.changes {
                *tally.changes.entry((from.clone(), to.clone())).or_default() += count;
            }
        }
        graphs
            .into_iter()
            .map(|(graph, (tally, unused))| tally.into_logic(graph, unused.into_iter()))
            .collect()
    }
}

impl Tally {
    fn into_logic<'a>(self, graph: Option<Text>, nodes: impl Iterator<Item = &'a Text>) -> Logic {
        let failures =
            self.behaviours.iter().filter(|(_, runs)| 2 * runs.failed > runs.started && runs.succeeded == 0);
        let mut changes: Vec<_> =
            self.changes.into_iter().map(|((from, to), count)| Change { from, to, count }).collect();
        changes.sort_by_key(|change| std::cmp::Reverse(change.count));
        Logic {
            graph,
            never_ran: nodes.filter(|node| !self.behaviours.contains_key(leaf(node))).cloned().collect(),
            always_failed: failures.map(|(name, _)| name.clone()).collect(),
            behaviours: self.behaviours,
            changes,
        }
    }

    fn count(&mut self, name: &str, count: impl FnOnce(&mut Runs)) {
        if let Some(runs) = self.behaviours.get_mut(name) {
            count(runs);
        } else if self.behaviours.len() < MOST_NAMES {
            count(self.behaviours.entry(name.into()).or_default());
        }
    }

    fn count_decisions(&mut self, bot: &Bot, before: &[Text]) {
        let old_names = LazyCell::new(|| names(before));
        for decision in &bot.decisions {
            // The running branches do not show one that ends within the frame, or that starts over.
            let was_running = || old_names.binary_search(&leaf(&decision.node)).is_ok();
            let is_unseen = matches!(&*decision.kind, "start" | "transition")
                && (!crate::reasons::is_running(bot, &decision.node) || was_running());
            self.count(leaf(&decision.node), |runs| {
                runs.started += u64::from(is_unseen);
                runs.succeeded += u64::from(decision.result.as_deref() == Some("success"));
                runs.failed += u64::from(decision.result.as_deref() == Some("failure"));
            });
        }
    }

    fn count_time(&mut self, running: &Running) {
        for name in names(&running.branches) {
            self.count(name, |runs| runs.seconds += running.seconds);
        }
    }

    fn count_change(&mut self, before: &[Text], now: &[Text]) {
        let old_names = names(before);
        for name in names(now).into_iter().filter(|name| old_names.binary_search(name).is_err()) {
            self.count(name, |runs| runs.started += 1);
        }
        for new in now.iter().filter(|branch| !before.contains(branch)) {
            // Among parallel branches, it takes over from its closest relative.
            let kinship =
                |old: &&Text| old.split('/').zip(new.split('/')).take_while(|(a, b)| a == b).count();
            let Some(old) = before.iter().filter(|branch| !now.contains(branch)).max_by_key(kinship) else {
                continue;
            };
            let key = (old.clone(), new.clone());
            if self.changes.len() < MOST_NAMES || self.changes.contains_key(&key) {
                *self.changes.entry(key).or_default() += 1;
            }
        }
    }
}

/// In order, each once.
fn names(branches: &[Text]) -> Vec<&str> {
    let mut names: Vec<_> = branches.iter().flat_map(|branch| branch.split('/')).collect();
    names.sort_unstable();
    names.dedup();
    names
}
