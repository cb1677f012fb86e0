//! What a solver believes of values and blocks.

use super::{Note, Notes, Topic};
use crate::edit::Site;
use crate::view::moment::Moment;

pub fn add(notes: &mut Notes, Moment { function, carried, .. }: Moment<'_>) {
    let mut annotations: Vec<_> = carried.annotations.iter().collect();
    annotations.sort_by_key(|&(&(_, slot), _)| slot);
    for (&(site, _), text) in annotations {
        let (block, above) = match site {
            Site::Block(block) => (Some(block), None),
            Site::Inst(inst) => (function.block_of(inst), Some(inst)),
        };
        if let Some(block) = block {
            notes[block].push(Note { topic: Topic::Values, above, text: text.to_string() });
        }
    }
}
