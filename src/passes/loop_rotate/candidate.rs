//! Which loops are worth rotating: those that leave from the header, and not yet from the latch.

use crate::analysis::LoopId;
use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Value};
use crate::passes::why::Mention;
use crate::passes::wording::{block_name, inst_name};

#[derive(Clone, Copy)]
pub struct Candidate {
    pub id: LoopId,
    pub header: BlockId,
    /// The header's successor inside the loop.
    pub body: BlockId,
    /// Its other successor.
    pub exit: BlockId,
    pub motive: Motive,
}

#[derive(Clone, Copy)]
pub enum Motive {
    /// The latch never leaves the loop.
    TestAtTop { latch: BlockId },
    /// It does now, but only because it has just been folded into an exit test.
    NewLatch { latch: BlockId },
    /// This phi of the header serves only the exit, and will no longer be needed.
    ExitOnlyPhi { latch: BlockId, phi: InstId },
}

impl Candidate {
    pub fn of(edit: &Edit<'_>, id: LoopId, has_new_latch: bool) -> Option<Self> {
        let (function, loops) = (edit.function(), edit.loops());
        let header = loops.header(id);
        function.branch_condition(header)?;
        let body = function.successors(header).find(|&to| loops.contains(id, to) && to != header)?;
        let exit = function.successors(header).find(|&to| !loops.contains(id, to))?;
        let latch = loops.latch(function, id)?;
        let serves_only_exit = |&phi: &InstId| {
            function.uses(Value::Inst(phi)).all(|at| function.block_of(at.user) == Some(exit))
        };
        let motive = if !loops.is_exiting(function, id, latch) {
            Motive::TestAtTop { latch }
        } else if has_new_latch {
            Motive::NewLatch { latch }
        } else {
            Motive::ExitOnlyPhi { latch, phi: function.phis(header).find(serves_only_exit)? }
        };
        Some(Self { id, header, body, exit, motive })
    }

    /// `loop-simplify` cannot bring this about where an `indirectbr` is in the way.
    pub fn is_in_simplified_form(&self, edit: &Edit<'_>) -> bool {
        let (function, loops) = (edit.function(), edit.loops());
        let is_dedicated = |exit| function.predecessors(exit).all(|from| loops.contains(self.id, from));
        loops.preheader(function, self.id).is_some()
            && function.single_predecessor(self.body).is_some()
            && loops.exits(function, self.id).into_iter().all(is_dedicated)
    }
}

/// A sentence that speaks of "the header".
impl Mention for Motive {
    fn word(&self, function: &Function) -> String {
        match *self {
            Self::TestAtTop { latch } => {
                format!("The loop tests at its top, and {} only leads back.", block_name(function, latch))
            }
            Self::NewLatch { latch } => format!(
                "The loop tests at its top, and its latch {} has only just become an exit too.",
                block_name(function, latch)
            ),
            Self::ExitOnlyPhi { latch, phi } => format!(
                "The latch {} is an exit already, but {} is carried around the loop only \
                 for the header's exit.",
                block_name(function, latch),
                inst_name(function, phi)
            ),
        }
    }
}
