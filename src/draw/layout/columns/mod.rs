//! Stage 5: the x of each item's middle.
//!
//! The hops that most deserve it are made straight, which ties items into rigid columns. The columns
//! are packed, and then drawn towards what they are connected with. All of this is done once leaning
//! left and once leaning right, and the mean is taken, so that a tie comes out symmetric.

mod align;
mod rows;
mod settle;

use cranelift_entity::SecondaryMap;

use self::settle::{Pull, Settling};
use super::MARGIN;
use super::items::{Exit, Hop, ItemId, Items, Kind, LABEL_GAP};

pub type Columns = SecondaryMap<ItemId, i32>;

pub fn place(items: &Items) -> Columns {
    let (gaps, straightenable) = rows::scan(items);
    let mut hops: Vec<_> =
        items.hops.iter().map(|hop| (hop.upper, hop.lower, port_offset(items, hop))).collect();
    // Edges that share a wire pull on its lower end as one.
    hops.sort_unstable();
    hops.dedup();
    let pulls = hops.into_iter().chain(items.ties.iter().map(|&(upper, lower)| (upper, lower, 0)));
    let pulls: Vec<_> = pulls.map(|(upper, lower, offset)| Pull { upper, lower, offset }).collect();

    let mut settling = Settling::new(items.items.len(), &gaps, &pulls);
    let [left, right] =
        [1, -1].map(|lean| settling.arrange(&align::columns(items, &straightenable, lean), lean));
    let mut x = Columns::new();
    for id in items.items.keys() {
        x[id] = (left[id] + right[id]).div_euclid(2);
    }
    // The mean leaves slack, which lines need not keep. Borders are listed from the inside out.
    for kind in [Kind::Lane, Kind::Border] {
        settling.tighten(&mut x, items.items.iter().filter(|(_, item)| item.kind == kind).map(|(id, _)| id));
    }

    let leftmost = items.items.iter().map(|(id, item)| x[id] - item.size.width / 2).min().unwrap_or(0);
    for id in items.items.keys() {
        x[id] += MARGIN - leftmost;
    }
    x
}

/// How far right of the upper item's middle the lower one's should be. Blocks line up by their middles.
fn port_offset(items: &Items, hop: &Hop) -> i32 {
    match (hop.exit, items.items[hop.lower].kind) {
        (Exit::Side(side, label), Kind::Wire | Kind::Lane) => side * (label / 2 + LABEL_GAP),
        _ => 0,
    }
}
