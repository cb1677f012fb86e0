//! Divides mass among weighted targets without losing any: each takes its share of what is left.
//! Rounding therefore depends on the order of the targets, and the order here is LLVM's.

use rustc_hash::FxHashSet;

use crate::analysis::Probability;

/// Beyond this many weights LLVM merges them in a hash table, not by sorting.
const SORTED_LIMIT: usize = 128;

/// A target, by its place in the reverse postorder, and its weight or its mass.
pub type Portion = (u32, u64);

/// Replaces each target's weight by its part of `mass`, and merges repeated targets.
pub fn divide(mut mass: u64, portions: &mut Vec<Portion>) {
    let total: u128 = portions.iter().map(|&(_, weight)| u128::from(weight)).sum();
    merge(portions);
    if total > u32::MAX.into() {
        let shift = (total.ilog2() - 30).min(33);
        let shrink = |weight: u64| ((weight >> shift) + ((weight >> (shift - 1)) & 1)).max(1);
        for (_, weight) in portions.iter_mut() {
            *weight = shrink(*weight);
        }
    }
    let mut remaining: u64 = portions.iter().map(|(_, weight)| weight).sum();
    for (_, amount) in portions {
        let taken = Probability::ratio(*amount, remaining).of(mass);
        remaining -= *amount;
        mass -= taken;
        *amount = taken;
    }
}

fn merge(portions: &mut Vec<Portion>) {
    if portions.len() <= SORTED_LIMIT {
        portions.sort_unstable_by_key(|&(target, _)| target);
    } else {
        let mut seen = FxHashSet::default();
        if portions.iter().all(|&(target, _)| seen.insert(target)) {
            return;
        }
        let capacity = (2 * portions.len() + 1).next_power_of_two();
        sort_as_hashed(portions, capacity, |&(target, _)| target);
    }
    portions.dedup_by(|later, first| {
        let is_same = later.0 == first.0;
        first.1 = first.1.saturating_add(if is_same { later.1 } else { 0 });
        is_same
    });
}

/// Puts `items` in the order in which an LLVM `DenseMap`, reserved for `capacity` keys, would list them.
pub fn sort_as_hashed<T>(items: &mut [T], capacity: usize, key: impl Fn(&T) -> u32) {
    let mut buckets = vec![None; (capacity * 4 / 3 + 2).next_power_of_two().max(64)];
    let find = |buckets: &[Option<u32>], key: u32| {
        let mut bucket = key.wrapping_mul(37) as usize % buckets.len();
        let mut stride = 0;
        while buckets[bucket].is_some_and(|taken| taken != key) {
            stride += 1;
            bucket = (bucket + stride) % buckets.len();
        }
        bucket
    };
    for item in items.iter() {
        let bucket = find(&buckets, key(item));
        buckets[bucket] = Some(key(item));
    }
    items.sort_by_key(|item| find(&buckets, key(item)));
}
