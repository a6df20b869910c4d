//! Adding up the memory that a value holds. A map counts by its nodes, which for a small one take ten times
//! as much as its entries.

use std::{
    collections::{BTreeMap, HashMap, HashSet, VecDeque},
    sync::Arc,
};

/// About what the allocator adds to each allocation.
const ALLOCATION_BYTES: usize = 16;

/// The counts that an `Arc` keeps.
const ARC_BYTES: usize = 2 * size_of::<usize>();

/// A tree's nodes have room for this many entries, and are about half full.
const NODE_ENTRIES: usize = 11;

/// A smaller text or list is counted for each that shares it, which costs less than remembering it.
const REMEMBERED_BYTES: usize = 64;

/// A value whose memory can be added up.
pub trait Weigh {
    /// Adds all that it holds outside itself.
    fn put_on(&self, scale: &mut Scale);
}

/// The bytes so far. What several values share counts once.
#[derive(Debug, Default)]
pub struct Scale {
    bytes: usize,
    shared: HashSet<*const ()>,
}

impl Scale {
    /// About how many bytes a value holds outside itself.
    pub fn weigh(value: &impl Weigh) -> usize {
        let mut scale = Self::default();
        value.put_on(&mut scale);
        scale.bytes
    }

    /// Adds one allocation.
    pub fn add(&mut self, bytes: usize) {
        self.bytes += if bytes == 0 { 0 } else { bytes + ALLOCATION_BYTES };
    }

    fn add_all<'a, T: Weigh + 'a>(&mut self, items: impl IntoIterator<Item = &'a T>) {
        items.into_iter().for_each(|item| item.put_on(self));
    }
}

/// Implements [`Weigh`] for structs, given those of their fields that hold memory.
#[macro_export]
#[doc(hidden)]
macro_rules! weigh_fields {
    ($($type:ty { $($field:tt),* })*) => {$(
        impl $crate::memory::Weigh for $type {
            #[inline]
            fn put_on(&self, _scale: &mut $crate::memory::Scale) {
                $($crate::memory::Weigh::put_on(&self.$field, _scale);)*
            }
        }
    )*};
}

weigh_fields! { str {} u8 {} u32 {} u64 {} usize {} f32 {} f64 {} }

impl Weigh for String {
    fn put_on(&self, scale: &mut Scale) {
        scale.add(self.capacity());
    }
}

impl<T: Weigh + ?Sized> Weigh for Arc<T> {
    fn put_on(&self, scale: &mut Scale) {
        let bytes = size_of_val(&**self);
        let is_flat = !std::mem::needs_drop::<T>();
        let is_remembered = Arc::strong_count(self) > 1 && !(is_flat && bytes < REMEMBERED_BYTES);
        if !is_remembered || scale.shared.insert(Arc::as_ptr(self).cast()) {
            scale.add(ARC_BYTES + bytes);
            T::put_on(self, scale);
        }
    }
}

impl<T: Weigh> Weigh for &T {
    fn put_on(&self, scale: &mut Scale) {
        T::put_on(self, scale);
    }
}

impl<T: Weigh> Weigh for Option<T> {
    fn put_on(&self, scale: &mut Scale) {
        scale.add_all(self);
    }
}

impl<A: Weigh, B: Weigh> Weigh for (A, B) {
    fn put_on(&self, scale: &mut Scale) {
        self.0.put_on(scale);
        self.1.put_on(scale);
    }
}

impl<T: Weigh> Weigh for [T] {
    fn put_on(&self, scale: &mut Scale) {
        if std::mem::needs_drop::<T>() {
            scale.add_all(self);
        }
    }
}

impl<T: Weigh, const N: usize> Weigh for [T; N] {
    fn put_on(&self, scale: &mut Scale) {
        self[..].put_on(scale);
    }
}

impl<T: Weigh> Weigh for Vec<T> {
    fn put_on(&self, scale: &mut Scale) {
        scale.add(self.capacity() * size_of::<T>());
        self[..].put_on(scale);
    }
}

impl<T: Weigh> Weigh for VecDeque<T> {
    fn put_on(&self, scale: &mut Scale) {
        scale.add(self.capacity() * size_of::<T>());
        scale.add_all(self);
    }
}

impl<K: Weigh, V: Weigh> Weigh for BTreeMap<K, V> {
    fn put_on(&self, scale: &mut Scale) {
        let places = if self.is_empty() { 0 } else { NODE_ENTRIES.max(2 * self.len()) };
        scale.add(places * size_of::<(K, V)>());
        self.iter().for_each(|entry| entry.put_on(scale));
    }
}

impl<K: Weigh, V: Weigh> Weigh for HashMap<K, V> {
    fn put_on(&self, scale: &mut Scale) {
        scale.add(self.capacity() * size_of::<(K, V)>());
        self.iter().for_each(|entry| entry.put_on(scale));
    }
}

impl<T: Weigh> Weigh for HashSet<T> {
    fn put_on(&self, scale: &mut Scale) {
        scale.add(self.capacity() * size_of::<T>());
        scale.add_all(self);
    }
}
