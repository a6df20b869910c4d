//! Remembering why a bot is doing what it does.

use std::sync::Arc;

use botscope_trace::{Bot, Decision, Frame, Header, weigh_fields};
use serde::Serialize;

use crate::{incident::When, spelling::SENTENCE_CHARACTERS};

/// A decision as finished text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reason {
    pub frame: botscope_trace::FrameNumber,
    pub seconds: f64,
    /// The behaviour or state that started, or in which the choice was made.
    pub node: String,
    /// What a choice picked.
    pub chosen: Option<String>,
    pub because: Option<String>,
    pub rejected: Vec<Loser>,
}

/// An option that lost.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Loser {
    pub option: String,
    pub because: String,
}

impl Reason {
    /// As `chose cover 3: nearest that hides it`.
    pub fn sentence(&self) -> String {
        let what = match &self.chosen {
            Some(chosen) => format!("{} chose {chosen}", self.node),
            None => format!("started {}", self.node),
        };
        self.because.as_ref().map_or(what.clone(), |because| format!("{what}: {because}"))
    }
}

/// A decision that is kept unformatted, since few are ever shown.
#[derive(Debug)]
pub(crate) struct Noted {
    pub when: When,
    decision: Decision,
}

weigh_fields! { Noted { decision } }

impl Noted {
    pub fn reason(&self, name_of: impl Fn(botscope_trace::BotId) -> botscope_trace::Text) -> Reason {
        let say = |phrase: &botscope_trace::Phrase| phrase.format_at_most(SENTENCE_CHARACTERS, &name_of);
        let Decision { node, chosen, reason, rejected, .. } = &self.decision;
        Reason {
            frame: self.when.frame,
            seconds: self.when.seconds,
            node: node.to_string(),
            chosen: chosen.as_ref().map(say),
            because: reason.as_ref().map(say),
            rejected: rejected
                .iter()
                .map(|it| Loser { option: say(&it.option), because: say(&it.reason) })
                .collect(),
        }
    }

    pub fn reason_in(&self, frame: &Frame, header: &Header) -> Reason {
        self.reason(|id| frame.name_of(id, header))
    }
}

/// The decisions that started the running behaviours, and the last choice of each, oldest first.
#[derive(Debug, Default)]
pub(crate) struct Reasons(Vec<Arc<Noted>>);

weigh_fields! { Reasons { 0 } }

impl Reasons {
    /// A game that writes no `behaviour` gives no sign of when a decision stops mattering.
    const MOST: usize = 24;

    pub fn note(&mut self, bot: &Bot, when: When) {
        if bot.decisions.is_empty() {
            return;
        }
        for decision in &bot.decisions {
            let is_choice = &*decision.kind == "choice";
            self.0.retain(|old| {
                old.decision.node != decision.node || (is_choice && &*old.decision.kind != "choice")
            });
            if &*decision.kind != "end" {
                self.0.push(Arc::new(Noted { when, decision: decision.clone() }));
            }
            // However many one frame has, few are compared with each.
            self.keep_newest(8 * Self::MOST);
        }
        // A choice may be made by a behaviour that ends at once, having launched what it chose.
        self.0.retain(|noted| noted.when.frame == when.frame || is_running(bot, &noted.decision.node));
        self.keep_newest(Self::MOST);
    }

    fn keep_newest(&mut self, count: usize) {
        self.0.drain(..self.0.len().saturating_sub(count));
    }

    pub fn all(&self) -> &[Arc<Noted>] {
        &self.0
    }

    /// The latest burst of decisions: those that sent the bot to a goal that it has just taken.
    pub fn latest(&self) -> Arc<[Arc<Noted>]> {
        let newest = self.0.last().map_or(0.0, |noted| noted.when.seconds);
        self.0.iter().filter(|noted| newest - noted.when.seconds < 0.5).cloned().collect()
    }
}

/// Whether a node, given as its branch or by its name alone, is on a running branch.
pub(crate) fn is_running(bot: &Bot, node: &str) -> bool {
    let holds = |branch: &str| {
        branch.strip_prefix(node).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            || branch.split('/').any(|name| name == node)
    };
    bot.state.behaviour.is_unknown() || bot.state.branches().iter().any(|branch| holds(branch))
}
