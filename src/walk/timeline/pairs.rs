//! Things of two prints that have been found to be the same.

use std::hash::Hash;

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use super::sketch::{BlockSketch, Sketch};
use crate::ir::BlockId;

pub struct Pairs<T: EntityRef> {
    pub list: Vec<(T, T)>,
    pub newer: SecondaryMap<T, Option<T>>,
    pub older: SecondaryMap<T, Option<T>>,
}

impl<T: EntityRef> Pairs<T> {
    pub fn new() -> Self {
        Self { list: Vec::new(), newer: SecondaryMap::new(), older: SecondaryMap::new() }
    }

    /// Unless either has a partner.
    pub fn join(&mut self, old: T, new: T) {
        if self.newer[old].is_none() && self.older[new].is_none() {
            self.newer[old] = Some(new);
            self.older[new] = Some(old);
            self.list.push((old, new));
        }
    }

    /// Joins the single ones that share a key with one another and with no third.
    pub fn join_unique<K: Hash + Eq>(
        &mut self,
        old: impl Iterator<Item = (K, T)>,
        new: impl Iterator<Item = (K, T)>,
    ) {
        let old = old.filter(|&(_, old)| self.newer[old].is_none());
        for (old, new) in unique_pairs(old, new.filter(|&(_, new)| self.older[new].is_none())) {
            self.join(old, new);
        }
    }
}

pub fn unique_pairs<K: Hash + Eq, T: Copy>(
    old: impl Iterator<Item = (K, T)>,
    new: impl Iterator<Item = (K, T)>,
) -> Vec<(T, T)> {
    let mut places = FxHashMap::default();
    let mut found = Vec::<[(Option<T>, usize); 2]>::new();
    for (side, (key, item)) in old.map(|it| (0, it)).chain(new.map(|it| (1, it))) {
        let place = *places.entry(key).or_insert(found.len());
        if place == found.len() {
            found.push([(None, 0); 2]);
        }
        found[place][side] = (Some(item), found[place][side].1 + 1);
    }
    found.into_iter().filter_map(|[old, new]| old.0.zip(new.0).filter(|_| old.1 == 1 && new.1 == 1)).collect()
}

pub fn keyed<'a, K>(
    side: &'a Sketch,
    key: impl Fn(&'a BlockSketch) -> Option<K>,
) -> impl Iterator<Item = (K, BlockId)> {
    side.order.iter().filter_map(move |&block| Some((key(&side.blocks[block])?, block)))
}
