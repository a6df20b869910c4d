//! What bots do at the top of their branches, and the colour of each.
//!
//! A name picks its own colour, so that it has the same one in every recording. Where two pick the
//! same, one moves on to a free colour. That is settled from the header's graphs where there are
//! any, so it does not depend on which of the two happens to run first.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use botscope_trace::{Graph, Header, Text};
use egui::Color32;

use crate::branch;
use crate::palette::{self, ACTIVITY_COLOURS, NO_ACTIVITY};

pub struct Activity {
    pub name: Text,
    pub colour: Color32,
}

pub struct Activities {
    /// Those that have run, in the order in which they were met.
    pub seen: Vec<Activity>,
    /// The colours that are kept for what the graphs say could run.
    kept: BTreeMap<Text, Color32>,
    header: Arc<Header>,
}

impl Activities {
    pub fn new(header: Arc<Header>) -> Self {
        let names = BTreeSet::from_iter(header.graphs.iter().flat_map(tops));
        let mut kept = BTreeMap::<Text, Color32>::new();
        // Every first choice comes before any second one.
        for choices in [1, ACTIVITY_COLOURS] {
            for &name in &names {
                let is_free = |colour: &Color32| kept.values().all(|taken| taken != colour);
                if let Some(colour) = colours_for(name).take(choices).find(is_free) {
                    kept.entry(name.clone()).or_insert(colour);
                }
            }
        }
        Self { seen: Vec::new(), kept, header }
    }

    /// The place in `seen` of a branch's activity, which is added if it is new.
    pub fn meet(&mut self, branch: &str) -> usize {
        self.place_of(branch).unwrap_or_else(|| {
            let name = self.top_of(branch);
            let own = self.kept.get(name).copied();
            let spare = colours_for(name).filter(|colour| self.kept.values().all(|kept| kept != colour));
            let choices = own.into_iter().chain(spare).chain(colours_for(name));
            let uses = |colour: &Color32| self.seen.iter().filter(|other| other.colour == *colour).count();
            self.seen.push(Activity {
                name: name.into(),
                colour: choices.min_by_key(uses).unwrap_or(NO_ACTIVITY),
            });
            self.seen.len() - 1
        })
    }

    /// By a place in `seen`. A bot whose behaviour is unknown is grey.
    pub fn colour(&self, place: Option<usize>) -> Color32 {
        place.map_or(NO_ACTIVITY, |place| self.seen[place].colour)
    }

    pub fn colour_of(&self, branch: &str) -> Color32 {
        self.colour(self.place_of(branch))
    }

    fn place_of(&self, branch: &str) -> Option<usize> {
        let top = self.top_of(branch);
        self.seen.iter().position(|activity| *activity.name == *top)
    }

    fn top_of<'a>(&self, branch: &'a str) -> &'a str {
        let branch = branch::below_root(branch, &self.header);
        branch.split_once('/').map_or(branch, |(top, _)| top)
    }
}

/// A machine's states, or the children of a tree's root.
fn tops(graph: &Graph) -> Vec<&Text> {
    if &*graph.kind == "states" {
        return graph.nodes.iter().collect();
    }
    let from_the_root = graph.edges.iter().filter(|[parent, _]| Some(parent) == graph.nodes.first());
    from_the_root.map(|[_, child]| child).collect()
}

/// Every colour, with the name's own first. The hash is FNV-1a, which unlike the standard
/// library's stays the same from one build to the next.
fn colours_for(name: &str) -> impl Iterator<Item = Color32> {
    let hash =
        name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    (hash as usize % ACTIVITY_COLOURS..).take(ACTIVITY_COLOURS).map(palette::activity)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By name, in a recording whose one state machine has `states`, and in which `run` ran.
    fn colours(states: &[String], run: &[String]) -> BTreeMap<Text, [u8; 4]> {
        let states = Vec::from_iter(states.iter().map(String::as_str));
        let mut header = Header::new(60.0);
        header.graphs.push(Graph::new("guard", "states", &states, &[]));
        let mut activities = Activities::new(Arc::new(header));
        run.iter().for_each(|name| _ = activities.meet(name));
        activities.seen.into_iter().map(|each| (each.name, each.colour.to_array())).collect()
    }

    fn names(count: usize) -> Vec<String> {
        (0..count).map(|number| format!("State {}", number * number)).collect()
    }

    #[test]
    fn a_colour_does_not_depend_on_what_else_ran_or_on_the_order() {
        let states = names(ACTIVITY_COLOURS);
        let all = colours(&states, &states);
        assert_eq!(colours(&states, &Vec::from_iter(states.iter().rev().cloned())), all);
        for name in states.chunks(1) {
            assert_eq!(colours(&states, name)[&*name[0]], all[&*name[0]]);
        }
    }

    #[test]
    fn without_graphs_a_name_keeps_its_colour_among_others() {
        let [patrol, attack, flee] = ["Patrol", "Attack", "Flee"].map(str::to_owned);
        assert_eq!(
            colours(&[], &[patrol, attack.clone()])["Attack"],
            colours(&[], &[attack, flee])["Attack"]
        );
    }

    #[test]
    fn no_colour_is_shared_while_another_is_free() {
        let many = names(3 * ACTIVITY_COLOURS);
        for states in [&many[..0], &many[..5], &many[..]] {
            let used = colours(states, &many[3..3 + ACTIVITY_COLOURS]).into_values();
            assert_eq!(BTreeSet::from_iter(used).len(), ACTIVITY_COLOURS);
        }
    }
}
