//! Every transform, in the order in which LLVM tries them. The order is part of the answer.

use super::{Cx, control, placement, values};
use crate::ir::{BlockId, InstId, Opcode};

pub struct Transform {
    /// Also the name of its sample, and of its text-file test after `cgp-`.
    pub name: &'static str,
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
    control::section_prefix::TRANSFORM,
    control::slow_division::TRANSFORM,
    values::assumptions::TRANSFORM,
    control::dead_phis::TRANSFORM,
    control::empty_blocks::TRANSFORM,
    control::split_conditions::TRANSFORM,
    control::indirect_edges::TRANSFORM,
    values::phis::TRANSFORM,
    placement::casts::TRANSFORM,
    placement::extensions::TRANSFORM,
    placement::compares::TRANSFORM,
    values::overflow::TRANSFORM,
    values::single_bits::TRANSFORM,
    values::compare_order::TRANSFORM,
    values::infinities::TRANSFORM,
    values::invariant_groups::TRANSFORM,
    values::masked_loads::TRANSFORM,
    placement::addresses::TRANSFORM,
    placement::masks::TRANSFORM,
    placement::shifts::TRANSFORM,
    values::zero_geps::TRANSFORM,
    control::indirect_offsets::TRANSFORM,
    values::freezes::TRANSFORM,
    placement::free_operands::TRANSFORM,
    values::alignments::TRANSFORM,
    placement::call_addresses::TRANSFORM,
    placement::gathers::TRANSFORM,
    control::count_zeros::TRANSFORM,
    values::vector_shifts::TRANSFORM,
    values::fortified_calls::TRANSFORM,
    control::uniform_returns::TRANSFORM,
    control::selects::TRANSFORM,
    values::splats::TRANSFORM,
    control::switch_width::TRANSFORM,
    control::switch_phis::TRANSFORM,
    control::zero_branches::TRANSFORM,
    values::bit_reversal::TRANSFORM,
    control::tail_returns::TRANSFORM,
    placement::sexts::TRANSFORM,
    placement::large_offsets::TRANSFORM,
    values::phi_types::TRANSFORM,
    control::fall_through::TRANSFORM,
    control::constant_branches::TRANSFORM,
    control::dead_blocks::TRANSFORM,
    control::debug_values::TRANSFORM,
];
