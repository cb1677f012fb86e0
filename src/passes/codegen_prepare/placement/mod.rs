//! The transforms that change where a value is computed.

pub mod addresses;
mod assembly;
pub mod builder;
pub mod call_addresses;
pub mod casts;
pub mod compares;
mod copies;
pub mod extensions;
pub mod free_operands;
pub mod gathers;
mod hoisting;
pub mod induction;
pub mod large_offsets;
pub mod masks;
mod narrow_uses;
mod promotion;
pub mod relocations;
pub mod sexts;
pub mod shifts;

use rustc_hash::FxHashMap;

use crate::ir::InstId;

#[derive(Default)]
pub struct PlacementState {
    addresses: addresses::Sunk,
    large_offsets: large_offsets::LargeOffsets,
    sexts: sexts::Sexts,
    /// What each widened instruction was before.
    origins: FxHashMap<InstId, promotion::Origin>,
}

impl PlacementState {
    pub fn begin_block(&mut self) {
        // Clearing would take as long as the map once was large.
        self.addresses.copies = FxHashMap::default();
    }
}
