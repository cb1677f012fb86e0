//! What a transform is, and when the driver runs it.

use super::State;
use crate::edit::Edit;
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
    Block(fn(&mut Edit<'_>, &mut State, BlockId) -> bool),
    /// At the end of each round.
    Round(OnFunction),
    /// After a round that changed something, and after `Last` if anything did.
    Tidy(OnFunction),
    /// Once, after the rounds.
    Last(OnFunction),
    /// Once, when the graph has its final shape.
    Final(OnFunction),
}

type OnFunction = fn(&mut Edit<'_>, &mut State) -> bool;
type OnInst = fn(&mut Edit<'_>, &mut State, InstId) -> bool;
