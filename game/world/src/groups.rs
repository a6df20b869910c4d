//! Many short lists in one allocation.

#[derive(Clone, Debug)]
pub(crate) struct Groups<T> {
    /// Where each list starts, and where the last ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    /// Puts each item in the list that it names, keeping their order.
    pub fn new(lists: usize, items: impl Iterator<Item = (usize, T)>) -> Self {
        let pending: Vec<_> = items.collect();
        let mut starts = vec![0_u32; lists + 1];
        for (list, _) in &pending {
            starts[*list] += 1;
        }
        for list in 0..lists {
            starts[list + 1] += starts[list];
        }
        let mut items = vec![T::default(); pending.len()];
        for (list, item) in pending.into_iter().rev() {
            starts[list] -= 1;
            items[starts[list] as usize] = item;
        }
        Self { starts, items }
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
