//! Chooses the straight hops: at most one out of and one into each item, and no two that cross.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;

use super::port_offset;
use crate::draw::layout::items::{Hop, ItemId, Items};

/// Items from top to bottom, each with its distance from the first one's middle.
pub type Column = Vec<(ItemId, i32)>;

/// Of equal hops, the leftmost wins if `lean` is 1 and the rightmost if it is -1.
pub fn columns(items: &Items, channels: &[Vec<Hop>], lean: i32) -> Vec<Column> {
    let key = |id: ItemId| items.items[id].key * lean;
    let mut below = SecondaryMap::<ItemId, Option<(ItemId, i32)>>::new();
    let mut has_above = SecondaryMap::<ItemId, bool>::new();
    for channel in channels {
        let mut hops = channel.clone();
        hops.sort_by_key(|hop| (Reverse(hop.priority), key(hop.upper), key(hop.lower)));
        let mut straight = BTreeMap::new();
        for hop in hops {
            let upper = key(hop.upper);
            let lower = key(hop.lower);
            let clears_left =
                straight.range(..=upper).next_back().is_none_or(|(&u, &l)| u < upper && l < lower);
            if clears_left && straight.range(upper..).next().is_none_or(|(_, &l)| l > lower) {
                straight.insert(upper, lower);
                below[hop.upper] = Some((hop.lower, port_offset(items, &hop)));
                has_above[hop.lower] = true;
            }
        }
    }
    let next = |&(id, offset): &(ItemId, i32)| below[id].map(|(lower, step)| (lower, offset + step));
    let tops = items.items.keys().filter(|&id| !has_above[id]);
    tops.map(|top| std::iter::successors(Some((top, 0)), next).collect()).collect()
}
