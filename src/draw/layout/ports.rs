//! Stage 6: where each hop leaves and enters. Blocks are wide, so sliding along their sides makes
//! most hops straight.

use cranelift_entity::SecondaryMap;

use super::columns::Columns;
use super::items::{Exit, Hop, ItemId, Items, Kind, LABEL_GAP};

/// How near a block's corner, and how near each other, edges may meet it.
const CLEARANCE: i32 = 16;

#[derive(Clone, Copy)]
pub struct Ports {
    pub from: i32,
    pub to: i32,
}

/// One for each hop.
pub fn place(items: &Items, x: &Columns) -> Vec<Ports> {
    let straight: Vec<Option<i32>> = items.hops.iter().map(|hop| straight_at(items, x, hop)).collect();
    // Hops that come from the side enter outside of the straight ones, so as not to cross them.
    let mut taken = SecondaryMap::<ItemId, Option<(i32, i32)>>::new();
    for (hop, at) in items.hops.iter().zip(&straight).filter_map(|(hop, at)| Some((hop, (*at)?))) {
        taken[hop.lower] =
            Some(taken[hop.lower].map_or((at, at), |(left, right)| (left.min(at), right.max(at))));
    }
    let bent = |hop: &Hop| {
        let (low, high) = exit_range(items, x, hop);
        let from = (low + high) / 2;
        let (left_end, right_end) = span(items, x, hop.lower);
        let middle = x[hop.lower];
        let quarter = (right_end - left_end) / 4;
        let (left, right) = taken[hop.lower].unwrap_or((middle, middle));
        let to = if from < middle {
            (middle - quarter).min(left - CLEARANCE)
        } else {
            (middle + quarter).max(right + CLEARANCE)
        };
        Ports { from, to: to.clamp(left_end, right_end) }
    };
    items
        .hops
        .iter()
        .zip(straight)
        .map(|(hop, at)| at.map_or_else(|| bent(hop), |at| Ports { from: at, to: at }))
        .collect()
}

fn straight_at(items: &Items, x: &Columns, hop: &Hop) -> Option<i32> {
    let exit = exit_range(items, x, hop);
    let entry = span(items, x, hop.lower);
    let low = exit.0.max(entry.0);
    let high = exit.1.min(entry.1);
    let narrower = [hop.upper, hop.lower].into_iter().min_by_key(|&id| items.items[id].size.width)?;
    (low <= high).then(|| x[narrower].clamp(low, high))
}

fn exit_range(items: &Items, x: &Columns, hop: &Hop) -> (i32, i32) {
    let middle = x[hop.upper];
    let half = items.items[hop.upper].size.width / 2;
    match hop.exit {
        Exit::Anywhere => span(items, x, hop.upper),
        Exit::Bus => (middle, middle),
        Exit::Side(side, label) => {
            let [near, far] =
                [label / 2 + LABEL_GAP, half - label / 2].map(|distance| middle + side * distance);
            (near.min(far), near.max(far))
        }
    }
}

/// Where an edge may meet an item.
fn span(items: &Items, x: &Columns, id: ItemId) -> (i32, i32) {
    let item = &items.items[id];
    let reach =
        if matches!(item.kind, Kind::Block(_)) { (item.size.width / 2 - CLEARANCE).max(0) } else { 0 };
    (x[id] - reach, x[id] + reach)
}
