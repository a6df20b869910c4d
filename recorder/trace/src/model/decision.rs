use serde::{Deserialize, Serialize};

use super::{Phrase, Text, is_default};

/// A step in a bot's thinking, with its reason and the options that lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// `start` or `end` of a tree's node, `transition` to a state, or a `choice` made inside one.
    pub kind: Text,
    /// The node as its branch (`Combat/Shoot`), or the state.
    pub node: Text,
    /// The state that was left, or the node that this one replaces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<Text>,
    /// How a node ended: `success`, `failure` or `interrupted`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub result: Option<Text>,
    /// What a choice picked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chosen: Option<Phrase>,
    /// Why, with the values that were tested.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: Option<Phrase>,
    /// The options that lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rejected: Vec<Rejected>,
}

impl Decision {
    pub(crate) fn new(kind: &str, node: &str) -> Self {
        let (kind, node) = (kind.into(), node.into());
        Self { kind, node, from: None, result: None, chosen: None, reason: None, rejected: Vec::new() }
    }
}

/// An option that lost: the answer to "why not?".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rejected {
    /// Such as `cover 14`. `cover {}` with an index into the header's cover is drawn in the scene.
    pub option: Phrase,
    /// Such as `cannot shoot over it`.
    pub reason: Phrase,
}

/// All that an AI could do, so that readers can draw it and say what never ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Graph {
    /// The name that a bot's `graph` refers to.
    pub name: Text,
    /// `tree` or `states`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Text,
    /// The behaviours or states, with the root or first state first.
    pub nodes: Vec<Text>,
    /// From a parent to a child that it can launch, or from a state to one that it can change to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edges: Vec<[Text; 2]>,
}

impl Graph {
    /// A graph of these nodes and edges.
    pub fn new(name: &str, kind: &str, nodes: &[&str], edges: &[[&str; 2]]) -> Self {
        Self {
            name: name.into(),
            kind: kind.into(),
            nodes: nodes.iter().map(|&node| node.into()).collect(),
            edges: edges.iter().map(|edge| edge.map(Text::from)).collect(),
        }
    }
}
