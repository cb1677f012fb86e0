//! One pass down the rows finds which items are neighbours, and which hops could be straight.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::settle::Gap;
use crate::draw::layout::items::{Hop, Item, ItemId, Items, Kind};

/// The least distances between neighbours, and for each channel the hops that nothing runs between.
pub fn scan(items: &Items) -> (Vec<Gap>, Vec<Vec<Hop>>) {
    let mut starting = vec![Vec::new(); items.rows];
    let mut ending = vec![Vec::new(); items.rows];
    for (id, item) in &items.items {
        starting[item.top].push(id);
        ending[item.bottom].push(id);
    }
    let mut channels = vec![Vec::new(); items.rows];
    for hop in &items.hops {
        let row = items.items[hop.upper].bottom;
        if hop.priority.is_some() && items.items[hop.lower].top == row + 1 {
            channels[row].push(*hop);
        }
    }

    let place = |id: ItemId| (items.items[id].key, id);
    let mut active: BTreeMap<(i32, ItemId), ItemId> = BTreeMap::new();
    let mut gaps = Vec::new();
    for row in 0..items.rows {
        active.extend(starting[row].iter().map(|&id| (place(id), id)));
        // When an item ends, its two neighbours are already kept apart through it.
        for &id in &starting[row] {
            let left = active.range(..place(id)).next_back().map(|(_, &left)| (left, id));
            let right = active.range(place(id)..).nth(1).map(|(_, &right)| (id, right));
            let pairs = left.into_iter().chain(right.filter(|&(_, right)| items.items[right].top < row));
            gaps.extend(pairs.map(|(left, right)| Gap {
                left,
                right,
                least: reach(&items.items[left]) + reach(&items.items[right]),
            }));
        }
        for &id in &ending[row] {
            active.remove(&place(id));
        }
        // A wire that several items feed at once belongs between them, not under the first.
        let mut feeder = FxHashMap::default();
        let feeds = channels[row].iter().filter(|hop| items.items[hop.lower].kind == Kind::Wire);
        let shared: FxHashSet<_> = feeds
            .filter(|hop| *feeder.entry(hop.lower).or_insert(hop.upper) != hop.upper)
            .map(|hop| hop.lower)
            .collect();
        channels[row].retain(|hop| {
            let upper = place(hop.upper);
            let lower = place(hop.lower);
            !shared.contains(&hop.lower) && active.range(upper.min(lower)..=upper.max(lower)).next().is_none()
        });
    }
    (gaps, channels)
}

/// From an item's middle to where its neighbour's room may begin.
fn reach(item: &Item) -> i32 {
    (item.size.width + 1) / 2
        + match item.kind {
            Kind::Block(_) => 14,
            Kind::Lane => 10,
            Kind::Wire => 7,
            Kind::Border | Kind::Labels { .. } => 5,
        }
}
