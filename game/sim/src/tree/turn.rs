//! What a behaviour can do when its turn comes.

use botscope_trace::{DecisionDraft, PhraseRef, phrase};
use botscope_world::Cover;
use glam::Vec3;

use super::{Behaviour, Ending, Notes, Tree};
use crate::bot::{Assignment, Context, Travel};

pub(super) struct Turn<'t, 'b> {
    pub bot: &'t mut Context<'b>,
    tree: &'t mut Tree,
    node: usize,
}

impl<'t, 'b> Turn<'t, 'b> {
    pub fn new(tree: &'t mut Tree, node: usize, bot: &'t mut Context<'b>) -> Self {
        Self { bot, tree, node }
    }

    pub fn notes(&mut self) -> &mut Notes {
        &mut self.tree.nodes[self.node].notes
    }

    /// The cover that this bot last chose.
    pub fn cover(&mut self) -> &mut Option<Cover> {
        &mut self.tree.cover
    }

    /// Seconds since the behaviour started.
    pub fn age(&self) -> f32 {
        self.bot.now.since(self.tree.nodes[self.node].started_at)
    }

    /// Whether the time in its notes has come. If they have none, it is set this many seconds ahead.
    pub fn has_waited(&mut self, seconds: f32) -> bool {
        let now = self.bot.now;
        now >= *self.notes().until.get_or_insert(now.after(seconds))
    }

    /// Lends the bot, with the name that its choices are recorded under.
    pub fn act<T>(&mut self, action: impl FnOnce(&mut Context<'b>, &str) -> T) -> T {
        action(self.bot, &self.tree.nodes[self.node].branch)
    }

    pub fn go_to(&mut self, goal: Vec3, slack: f32) -> Travel {
        self.act(|bot, node| bot.go_to(goal, slack, node))
    }

    pub fn man_post(&mut self, point: &Assignment) -> Travel {
        self.act(|bot, node| bot.man_post(point, node))
    }

    /// Records a choice made inside the behaviour.
    pub fn choice(&mut self) -> DecisionDraft<'_> {
        self.bot.log.decision("choice", &self.tree.nodes[self.node].branch)
    }

    /// The first running child that `wanted` accepts.
    pub fn child(&self, wanted: impl Fn(Behaviour) -> bool) -> Option<Behaviour> {
        self.tree.children(self.node).map(|(_, child)| child).find(|&child| wanted(child))
    }

    /// The child that ended last, and how.
    pub fn last_child(&self) -> Option<(Behaviour, Ending)> {
        self.tree.nodes[self.node].last_child
    }

    /// Starts a child beside any others. The options that lost can be added to what it returns.
    pub fn launch<'r>(&mut self, child: Behaviour, reason: impl Into<PhraseRef<'r>>) -> DecisionDraft<'_> {
        self.tree.start(child, Some(self.node), reason.into(), self.bot)
    }

    /// Launches a child unless it is running already.
    pub fn keep_running(&mut self, child: Behaviour, reason: &str) {
        if self.child(|each| each == child).is_none() {
            self.launch(child, reason);
        }
    }

    pub fn interrupt<'r>(&mut self, child: Behaviour, reason: impl Into<PhraseRef<'r>>) {
        let found = self.tree.children(self.node).find(|(_, each)| *each == child);
        if let Some((index, _)) = found {
            self.tree.end(index, Ending::Interrupted, reason.into(), self.bot);
        }
    }

    pub fn succeed<'r>(&mut self, reason: impl Into<PhraseRef<'r>>) {
        self.tree.end(self.node, Ending::Success, reason.into(), self.bot);
    }

    pub fn fail<'r>(&mut self, reason: impl Into<PhraseRef<'r>>) {
        self.tree.end(self.node, Ending::Failure, reason.into(), self.bot);
    }

    /// Ends with `success` on arrival, or with failure if it cannot get there.
    pub fn end_with_journey(&mut self, travel: Travel, success: &str) {
        match travel {
            Travel::Underway => {}
            Travel::Arrived => self.succeed(success),
            Travel::Failed => self.fail("it cannot get there"),
        }
    }

    /// Ends this behaviour and its parent, and starts another in the parent's place.
    pub fn replace_parent<'r>(&mut self, successor: Behaviour, reason: impl Into<PhraseRef<'r>>) {
        let (reason, nodes) = (reason.into(), &self.tree.nodes);
        let Some(parent) = nodes[self.node].parent else { return };
        let (grandparent, replaced) =
            (nodes[parent].parent, nodes[parent].behaviour.map_or("", Behaviour::name));
        self.succeed(reason);
        self.tree.end(parent, Ending::Interrupted, phrase!("{} replaces it", successor.name()), self.bot);
        self.tree.start(successor, grandparent, reason, self.bot).from(replaced);
    }
}
