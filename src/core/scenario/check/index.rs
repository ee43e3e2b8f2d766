//! Finds the position of an element by its id, in O(log n) time.

use const_fnv1a_hash::fnv1a_hash_str_32;
use std::collections::BTreeMap;

/// The position of each element of one kind, by its id.
///
/// The keys begin with a hash, so that a search compares numbers and seldom text. Unlike a hash
/// table, it is no slower than a plain tree for ids whose hashes collide.
#[derive(Default)]
pub(super) struct Index<'a>(BTreeMap<(u32, &'a str), u32>);

impl<'a> Index<'a> {
    /// Says whether the id is new. If it is not, this position replaces the earlier one.
    pub(super) fn insert(&mut self, id: &'a str, position: usize) -> bool {
        self.0.insert((fnv1a_hash_str_32(id), id), position as u32).is_none()
    }

    pub(super) fn get(&self, id: &str) -> Option<u32> {
        self.0.get(&(fnv1a_hash_str_32(id), id)).copied()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}
