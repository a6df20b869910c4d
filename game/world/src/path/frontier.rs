//! A*'s bookkeeping: the best way found to each node, and the queue of those to expand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Debug, Default)]
struct Entry<T> {
    /// The search that last wrote it, so that nothing needs clearing between searches.
    search: u32,
    /// What ways to this node are compared by. Negative once it is expanded.
    cost: f32,
    way: T,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier<T> {
    search: u32,
    entries: Vec<Entry<T>>,
    /// A priority's bits above a node's number: floats that are not negative sort as their bits do,
    /// and ties break the same way everywhere.
    queue: BinaryHeap<Reverse<u64>>,
}

impl<T: Copy + Default> Frontier<T> {
    pub fn reset(&mut self, nodes: usize) {
        self.queue.clear();
        if self.entries.len() != nodes || self.search == u32::MAX {
            self.entries = vec![Entry::default(); nodes];
            self.queue.reserve(nodes);
            self.search = 0;
        }
        self.search += 1;
    }

    /// The cost that a new way to a node must beat.
    #[inline]
    pub fn cost(&self, node: u32) -> f32 {
        let entry = &self.entries[node as usize];
        if entry.search == self.search { entry.cost } else { f32::INFINITY }
    }

    #[inline]
    pub fn push(&mut self, node: u32, cost: f32, priority: f32, way: T) {
        self.entries[node as usize] = Entry { search: self.search, cost, way };
        self.queue.push(Reverse(u64::from(priority.to_bits()) << 32 | u64::from(node)));
    }

    /// The most promising node not yet expanded, and its cost.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, f32)> {
        while let Some(Reverse(key)) = self.queue.pop() {
            let cost = std::mem::replace(&mut self.entries[key as u32 as usize].cost, -1.0);
            if cost >= 0.0 {
                return Some((key as u32, cost));
            }
        }
        None
    }

    #[inline]
    pub fn way(&self, node: u32) -> &T {
        &self.entries[node as usize].way
    }
}
