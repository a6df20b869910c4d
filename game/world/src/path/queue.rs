//! The memory that one search leaves for the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Nodes, least priority first.
///
/// A key is a priority's bits above a node's number. Floats that are not negative sort as their bits
/// do, and ties break the same way on every machine.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    pub fn reset(&mut self, capacity: usize) {
        self.0.clear();
        self.0.reserve(capacity);
    }

    #[inline]
    pub fn push(&mut self, priority: f32, node: u32) {
        self.0.push(Reverse(u64::from(priority.to_bits()) << 32 | u64::from(node)));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(f32, u32)> {
        self.0.pop().map(|Reverse(key)| (f32::from_bits((key >> 32) as u32), key as u32))
    }
}

/// A value for each node, all of which go back to their default without being touched.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch<T> {
    search: u32,
    /// Each with the search that last wrote it.
    values: Vec<(u32, T)>,
}

impl<T: Copy + Default> Scratch<T> {
    pub fn reset(&mut self, nodes: usize) {
        if self.values.len() != nodes || self.search == u32::MAX {
            *self = Self { search: 0, values: vec![(0, T::default()); nodes] };
        }
        self.search += 1;
    }

    #[inline]
    pub fn get(&self, node: u32) -> T {
        let (search, value) = self.values[node as usize];
        if search == self.search { value } else { T::default() }
    }

    #[inline]
    pub fn get_mut(&mut self, node: u32) -> &mut T {
        let entry = &mut self.values[node as usize];
        if entry.0 != self.search {
            *entry = (self.search, T::default());
        }
        &mut entry.1
    }
}
