//! A bot's running behaviours, and how they start and end.

use botscope_trace::{DecisionDraft, PhraseRef};
use botscope_world::Cover;
use glam::Vec3;

use super::Behaviour;
use crate::bot::Context;
use crate::clock::Tick;
use crate::rules::Slot;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Success,
    Failure,
    Interrupted,
}

/// What a node keeps between thoughts.
#[derive(Clone, Copy, Default)]
pub(super) struct Notes {
    pub(super) spot: Option<Vec3>,
    pub(super) until: Option<Tick>,
    /// The teammate that it is about.
    pub(super) mate: Option<Slot>,
    pub(super) is_ducking: bool,
}

#[derive(Default)]
pub(super) struct Node {
    /// `None` once it has ended, which leaves the node for the next behaviour that starts.
    pub(super) behaviour: Option<Behaviour>,
    pub(super) parent: Option<usize>,
    /// The names from the root down to it.
    pub(super) branch: String,
    pub(super) started_at: Tick,
    pub(super) notes: Notes,
    /// The child that ended last, and how.
    pub(super) last_child: Option<(Behaviour, Ending)>,
}

pub(crate) struct Tree {
    /// The root is the first.
    pub(super) nodes: Vec<Node>,
    /// What Choose Position last found, for Take Cover.
    pub(super) cover: Option<Cover>,
    pub(super) revision: u32,
    /// Whether a behaviour ended in this pass.
    pub(super) is_unsettled: bool,
}

impl Tree {
    pub fn new() -> Self {
        // More than the behaviours ever use at once, so that thinking allocates nothing.
        let nodes = (0..8).map(|_| Node { branch: String::with_capacity(96), ..Node::default() });
        Self { nodes: nodes.collect(), cover: None, revision: 0, is_unsettled: false }
    }

    pub(super) fn children(&self, parent: usize) -> impl Iterator<Item = (usize, Behaviour)> {
        let nodes = self.nodes.iter().enumerate().filter(move |(_, node)| node.parent == Some(parent));
        nodes.filter_map(|(index, node)| Some((index, node.behaviour?)))
    }

    pub(super) fn start<'l>(
        &mut self,
        behaviour: Behaviour,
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
            debug_assert!(parent.behaviour.is_some_and(|parent| parent.children().contains(&behaviour)));
            branch.extend([&parent.branch, "/"]);
        }
        branch.push_str(behaviour.name());
        let mut decision = bot.log.decision("start", &branch);
        decision.reason(reason);
        self.nodes[index] =
            Node { behaviour: Some(behaviour), parent, branch, started_at: bot.now, ..Node::default() };
        self.revision += 1;
        decision
    }

    /// Ends a node, and interrupts everything below it.
    pub(super) fn end<'l>(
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
}
