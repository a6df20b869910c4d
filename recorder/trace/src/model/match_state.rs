use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use serde::{Deserialize, Serialize};

use super::{Field, Text, is_default};
use crate::memory::{Scale, Weigh};

/// The fields of the match that hold until they are replaced.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MatchState {
    /// `play`, `menu`, `loading` or `paused`.
    pub phase: Field<Text>,
    /// By team.
    pub score: BTreeMap<Text, f32>,
    /// By the objective's name.
    pub objectives: BTreeMap<Text, ObjectiveState>,
    /// How the match ended: the winning team's name, or `draw`.
    pub result: Field<Text>,
}

/// Who has an objective.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectiveState {
    /// The team that holds it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<Text>,
    /// The team that is taking it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub taker: Option<Text>,
    /// How far the taker has got, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub progress: f32,
    /// More than one team stands on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub contested: bool,
}

impl MatchState {
    /// How many scores and objectives it has.
    pub(crate) fn entries(&self) -> usize {
        self.score.len() + self.objectives.len()
    }

    /// Takes on what `change` says, and keeps the rest.
    pub(crate) fn hold(&mut self, change: &Self) {
        self.phase.hold(change.phase.clone());
        self.result.hold(change.result.clone());
        self.score.extend(change.score.clone());
        self.objectives.extend(change.objectives.clone());
    }
}

/// How a frame's match state came from that of the frame before, if it is another. This spares a writer
/// comparing every objective. It is no part of what the frame says.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step(Option<(Weak<MatchState>, Arc<MatchState>, Weak<MatchState>)>);

impl Step {
    pub fn new(from: &Arc<MatchState>, change: Arc<MatchState>, to: &Arc<MatchState>) -> Self {
        Self(Some((Arc::downgrade(from), change, Arc::downgrade(to))))
    }

    pub fn is_taken(&self) -> bool {
        self.0.is_some()
    }

    /// A state that has at least the entries in which `to` differs from `from`. Editing a shared state
    /// moves it, so one that has been edited since the step is given whole.
    pub fn change<'a>(&'a self, from: &Arc<MatchState>, to: &'a Arc<MatchState>) -> &'a MatchState {
        match &self.0 {
            Some((start, change, end))
                if start.as_ptr() == Arc::as_ptr(from) && end.as_ptr() == Arc::as_ptr(to) =>
            {
                change
            }
            _ => to,
        }
    }
}

impl Weigh for Step {
    fn put_on(&self, scale: &mut Scale) {
        self.0.as_ref().map(|(_, change, _)| change).put_on(scale);
    }
}

impl PartialEq for Step {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
