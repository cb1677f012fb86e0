//! The transforms that change where a value is computed.

pub mod addresses;
pub mod call_addresses;
pub mod casts;
pub mod compares;
mod copies;
pub mod extensions;
pub mod free_operands;
pub mod induction;
pub mod large_offsets;
pub mod masks;
pub mod sexts;
pub mod shifts;

#[derive(Default)]
pub struct State {}

impl State {
    pub fn begin_block(&mut self) {}

    pub fn end_round(&mut self) {}
}
