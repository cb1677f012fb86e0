//! Every transform, in the order in which LLVM tries them. The order is part of the answer.

use super::{Cx, placement, values};
use crate::ir::{BlockId, InstId, Opcode};

pub struct Transform {
    /// Also the name of its sample, and of its text-file test after `cgp-`.
    pub name: &'static str,
    pub summary: &'static str,
    pub hook: Hook,
}

/// When a transform runs. It answers whether it changed something that calls for another round.
pub enum Hook {
    /// Once, before the rounds.
    First(OnFunction),
    /// For each instruction with a suitable opcode. A change ends the instruction's visit.
    Inst(fn(Opcode) -> bool, OnInst),
    /// The same, but the visit goes on.
    InstAndOn(fn(Opcode) -> bool, OnInst),
    /// After a block's instructions.
    Block(fn(&mut Cx<'_, '_>, BlockId) -> bool),
    /// At the end of each round.
    Round(OnFunction),
    /// After a round that changed something, and at the very end if anything did.
    Tidy(OnFunction),
    /// Once, after the rounds.
    Last(OnFunction),
}

type OnFunction = fn(&mut Cx<'_, '_>) -> bool;
type OnInst = fn(&mut Cx<'_, '_>, InstId) -> bool;

pub const TRANSFORMS: &[Transform] = &[
    values::assumptions::TRANSFORM,
    values::phis::TRANSFORM,
    placement::casts::TRANSFORM,
    placement::extensions::TRANSFORM,
    placement::compares::TRANSFORM,
    values::overflow::TRANSFORM,
    values::invariant_groups::TRANSFORM,
    values::masked_loads::TRANSFORM,
    placement::addresses::TRANSFORM,
    placement::masks::TRANSFORM,
    placement::shifts::TRANSFORM,
    values::zero_geps::TRANSFORM,
    values::freezes::TRANSFORM,
    placement::free_operands::TRANSFORM,
    placement::call_addresses::TRANSFORM,
    values::vector_shifts::TRANSFORM,
    values::fortified_calls::TRANSFORM,
    values::splats::TRANSFORM,
    values::bit_reversal::TRANSFORM,
    placement::sexts::TRANSFORM,
    placement::large_offsets::TRANSFORM,
    values::phi_types::TRANSFORM,
];
