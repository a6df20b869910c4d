//! A behaviour tree that grows as it runs.
//!
//! Each behaviour is one stateless function, shared by all bots. A bot's own tree holds a node for each
//! behaviour that it is running, with that node's notes. A parent runs before its children, and all the
//! children that it has launched run in parallel.

mod behaviour;
mod behaviours;
mod nodes;
mod turn;

use botscope_trace::{BotDraft, Graph};

use crate::Ai;
use crate::bot::{Brain, Context, Orders};
use behaviour::Behaviour;
pub(crate) use nodes::Tree;
use nodes::{Ending, Notes};
use turn::Turn;

/// When a behaviour ends, the tree runs again so that its parent can react at once; but no more often than this.
const PASSES: usize = 4;

impl Tree {
    fn run(&mut self, index: usize, bot: &mut Context) {
        let Some(behaviour) = self.nodes[index].behaviour else { return };
        behaviours::run(behaviour, &mut Turn::new(self, index, bot));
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
            self.start(Behaviour::ROOT, None, "it is alive".into(), bot);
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
                node.behaviour.is_some_and(|behaviour| behaviour.is_on_the_side() == on_the_side)
                    && self.children(*index).next().is_none()
            });
            nodes.map(|(_, node)| node.branch.as_str())
        };
        sample.behaviours(leaves(false).chain(leaves(true)));
    }
}

pub(crate) fn graph() -> Graph {
    let (mut found, mut edges) = (vec![Behaviour::ROOT], Vec::new());
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        for &child in parent.children() {
            edges.push([parent.name(), child.name()]);
            if !found.contains(&child) {
                found.push(child);
            }
        }
        next += 1;
    }
    Graph::new(Ai::Tree.name(), "tree", &Vec::from_iter(found.iter().map(|each| each.name())), &edges)
}
