//! Why a block utility cannot be used.

use crate::ir::{BlockId, Function, InstId, Opcode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    EntryBlock,
    NotAPredecessor {
        from: BlockId,
        to: BlockId,
    },
    IndirectBranch {
        branch: InstId,
        from: BlockId,
        to: BlockId,
    },
    Pad {
        block: BlockId,
        pad: InstId,
    },
    TokenPad(BlockId),
    /// The instruction is a phi or a pad.
    MustComeFirst(InstId),
    /// The block ends in a call that its `ret` must follow at once.
    TailCall(BlockId),
    /// This call is allowed only in the entry block.
    BoundToEntry(InstId),
    AddressTaken(BlockId),
    NoSinglePredecessor(BlockId),
    OwnPredecessor(BlockId),
    OtherSuccessors {
        from: BlockId,
        to: BlockId,
    },
    /// The terminator of this block does more than jump.
    BusyTerminator(BlockId, Opcode),
    CircularPhi(BlockId),
    HasPredecessor {
        from: BlockId,
        to: BlockId,
    },
    /// The block makes a token that another block uses.
    TokenInUse(BlockId),
    NoTwoWayBranch(BlockId),
}

impl Refusal {
    /// Of the edges from `from` to `to`, if an `indirectbr` makes them.
    pub fn if_indirect(function: &Function, from: BlockId, to: BlockId) -> Result<(), Self> {
        let branch = function.terminator(from);
        if function.opcode(branch) == Opcode::IndirectBr {
            Err(Self::IndirectBranch { branch, from, to })
        } else {
            Ok(())
        }
    }

    /// The instruction that is in the way.
    pub fn culprit(self) -> Option<InstId> {
        match self {
            Self::IndirectBranch { branch: inst, .. }
            | Self::Pad { pad: inst, .. }
            | Self::MustComeFirst(inst)
            | Self::BoundToEntry(inst) => Some(inst),
            _ => None,
        }
    }

    /// A clause to follow "cannot be …: ". It uses names only, as a reason may.
    pub fn cause(self, function: &Function) -> String {
        let name = |block| format!("%{}", function.block_name(block));
        match self {
            Self::EntryBlock => format!("{} is the entry block, and must stay first", name(function.entry())),
            Self::NotAPredecessor { from, to } => format!("{} has no edge to {}", name(from), name(to)),
            Self::IndirectBranch { from, to, .. } => format!(
                "an indirectbr in {} jumps to the address of {} itself, and would never reach a new block",
                name(from),
                name(to)
            ),
            Self::Pad { block, pad } => {
                format!(
                    "{} starts with a {}, which unwinding must enter directly",
                    name(block),
                    function.opcode(pad).keyword()
                )
            }
            Self::TokenPad(block) => {
                format!("the landingpad in {} gives a token, and no phi can join two of those", name(block))
            }
            Self::MustComeFirst(inst) => {
                format!("a {} must stay at the top of its block", function.opcode(inst).keyword())
            }
            Self::TailCall(block) => {
                format!("the last call in {} must be followed by its ret at once", name(block))
            }
            Self::BoundToEntry(call) => {
                format!(
                    "the call of @{} must stay in the entry block",
                    function.callee(call).map_or("", |name| name.text())
                )
            }
            Self::AddressTaken(block) => format!("a blockaddress names {}", name(block)),
            Self::NoSinglePredecessor(block) => {
                format!("{} does not have exactly one predecessor", name(block))
            }
            Self::OwnPredecessor(block) => format!("{} is its own only predecessor", name(block)),
            Self::OtherSuccessors { from, to } => {
                format!("{} has other successors than {}", name(from), name(to))
            }
            Self::BusyTerminator(block, opcode) => {
                format!("the {} that ends {} does more than jump", opcode.keyword(), name(block))
            }
            Self::CircularPhi(block) => format!("a phi in {} takes its value from that block", name(block)),
            Self::HasPredecessor { from, to } => format!("{} still has an edge to {}", name(from), name(to)),
            Self::TokenInUse(block) => format!("another block uses a token that {} makes", name(block)),
            Self::NoTwoWayBranch(block) => format!("{} does not end in a conditional br", name(block)),
        }
    }
}
