//! A behaviour tree that grows as it runs.
//!
//! Each behaviour is one stateless static, shared by all bots. A bot's own tree holds a node for each
//! behaviour that it is running, with that node's notes. A parent runs before its children, and all the
//! children that it has launched run in parallel.

mod behaviours;
mod turn;

use botscope_trace::{BotDraft, DecisionDraft, Graph, PhraseRef};
use botscope_world::Cover;
use glam::Vec3;

use crate::Ai;
use crate::bot::{Brain, Context, Orders};
use crate::clock::Moment;
use crate::rules::Slot;
use behaviours::FIND_SOMETHING_TO_DO as ROOT;
use turn::Turn;

/// When a behaviour ends, the tree runs again so that its parent can react at once; but no more often than this.
const PASSES: usize = 4;

struct Behaviour {
    name: &'static str,
    /// What it may launch.
    children: &'static [&'static Behaviour],
    run: fn(&mut Turn),
}

impl PartialEq for Behaviour {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Success,
    Failure,
    Interrupted,
}

/// What a node keeps between thoughts.
#[derive(Clone, Copy, Default)]
struct Notes {
    spot: Option<Vec3>,
    until: Option<Moment>,
    /// The teammate that it is about.
    mate: Option<Slot>,
    is_ducking: bool,
}

#[derive(Default)]
struct Node {
    /// `None` once it has ended, which leaves the node for the next behaviour that starts.
    behaviour: Option<&'static Behaviour>,
    parent: Option<usize>,
    /// The names from the root down to it.
    branch: String,
    started_at: Moment,
    notes: Notes,
    /// The child that ended last, and how.
    last_child: Option<(&'static Behaviour, Ending)>,
}

pub(crate) struct Tree {
    /// The root is the first.
    nodes: Vec<Node>,
    /// What Choose Position last found, for Take Cover.
    cover: Option<Cover>,
    revision: u32,
    /// Whether a behaviour ended in this pass.
    is_unsettled: bool,
}

impl Tree {
    pub fn new() -> Self {
        // More than the behaviours ever use at once, so that thinking allocates nothing.
        let nodes = (0..8).map(|_| Node { branch: String::with_capacity(96), ..Node::default() });
        Self { nodes: nodes.collect(), cover: None, revision: 0, is_unsettled: false }
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = (usize, &'static Behaviour)> {
        let nodes = self.nodes.iter().enumerate().filter(move |(_, node)| node.parent == Some(parent));
        nodes.filter_map(|(index, node)| Some((index, node.behaviour?)))
    }

    fn start<'l>(
        &mut self,
        behaviour: &'static Behaviour,
        parent: Option<usize>,
        reason: PhraseRef,
        bot: &'l mut Context,
    ) -> DecisionDraft<'l> {
        let index = self.nodes.iter().position(|node| node.behaviour.is_none()).unwrap_or_else(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        });
        let mut branch = std::mem::take(&mut self.nodes[index].branch);
        branch.clear();
        if let Some(parent) = parent.map(|parent| &self.nodes[parent]) {
            debug_assert!(parent.behaviour.is_some_and(|parent| parent.children.contains(&behaviour)));
            branch.extend([&parent.branch, "/"]);
        }
        branch.push_str(behaviour.name);
        let mut decision = bot.log.decision("start", &branch);
        decision.reason(reason);
        self.nodes[index] =
            Node { behaviour: Some(behaviour), parent, branch, started_at: bot.now, ..Node::default() };
        self.revision += 1;
        decision
    }

    /// Ends a node, and interrupts everything below it.
    fn end<'l>(
        &mut self,
        index: usize,
        ending: Ending,
        reason: PhraseRef,
        bot: &'l mut Context,
    ) -> DecisionDraft<'l> {
        loop {
            let Some((child, _)) = self.children(index).next() else { break };
            self.end(child, Ending::Interrupted, "its parent ended".into(), bot);
        }
        let node = &mut self.nodes[index];
        let result = match ending {
            Ending::Success => "success",
            Ending::Failure => "failure",
            Ending::Interrupted => "interrupted",
        };
        let mut decision = bot.log.decision("end", &node.branch);
        decision.result(result).reason(reason);
        if let Some((behaviour, parent)) = node.behaviour.take().zip(node.parent) {
            self.nodes[parent].last_child = Some((behaviour, ending));
        }
        self.revision += 1;
        self.is_unsettled = true;
        decision
    }

    fn run(&mut self, index: usize, bot: &mut Context) {
        let Some(behaviour) = self.nodes[index].behaviour else { return };
        (behaviour.run)(&mut Turn::new(self, index, bot));
        for child in 0..self.nodes.len() {
            if self.nodes[child].parent == Some(index) && !self.is_unsettled {
                self.run(child, bot);
            }
        }
    }
}

impl Brain for Tree {
    fn think(&mut self, bot: &mut Context) {
        if !bot.me.is_alive() {
            self.end(0, Ending::Interrupted, "it died".into(), bot);
            return;
        }
        if self.nodes[0].behaviour.is_none() {
            self.start(&ROOT, None, "it is alive".into(), bot);
        }
        for _ in 0..PASSES {
            (self.is_unsettled, bot.orders) = (false, Orders::default());
            self.run(0, bot);
            if !self.is_unsettled {
                break;
            }
        }
    }

    fn revision(&self) -> u32 {
        self.revision
    }

    /// Look Out and Shoot go last, so that a reader who shows one branch shows the one that moves the bot.
    fn describe(&self, sample: &mut BotDraft) {
        let leaves = |on_the_side: bool| {
            let nodes = self.nodes.iter().enumerate().filter(move |(index, node)| {
                node.behaviour.is_some_and(|behaviour| behaviours::is_on_the_side(behaviour) == on_the_side)
                    && self.children(*index).next().is_none()
            });
            nodes.map(|(_, node)| node.branch.as_str())
        };
        sample.behaviours(leaves(false).chain(leaves(true)));
    }
}

pub(crate) fn graph() -> Graph {
    let (mut found, mut edges) = (vec![&ROOT], Vec::new());
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        for &child in parent.children {
            edges.push([parent.name, child.name]);
            if !found.contains(&child) {
                found.push(child);
            }
        }
        next += 1;
    }
    Graph::new(Ai::Tree.name(), "tree", &Vec::from_iter(found.iter().map(|each| each.name)), &edges)
}
