//! Where a value is used, and which of two instructions is first.

use std::iter::successors;

use super::{BlockId, Function, InstId, Opcode, Position, TypeId, Types, Value};

impl Function {
    pub fn is_unused(&self, inst: InstId) -> bool {
        self.uses(Value::Inst(inst)).next().is_none()
    }

    /// The user of a value that has exactly one use.
    pub fn only_user(&self, value: Value) -> Option<InstId> {
        let mut uses = self.uses(value);
        uses.next().filter(|_| uses.next().is_none()).map(|at| at.user)
    }

    pub fn has_one_use(&self, value: Value) -> bool {
        self.only_user(value).is_some()
    }

    /// Whether `inst` is a debug record in its older form, a call. It must not sway any decision.
    pub fn is_debug_call(&self, inst: InstId) -> bool {
        self.calls_intrinsic(inst, "dbg")
    }

    /// The instructions of `block`, without debug calls.
    pub fn code(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        self.insts(block).filter(|&inst| !self.is_debug_call(inst))
    }

    /// The `code` above the terminator, from the bottom up.
    pub fn code_upwards(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        let above = |&inst: &InstId| self.previous_inst(inst);
        successors(above(&self.terminator(block)), above).filter(|&inst| !self.is_debug_call(inst))
    }

    /// Whether `block` has no `code` but its terminator.
    pub fn is_bare(&self, block: BlockId) -> bool {
        self.code_upwards(block).next().is_none()
    }

    pub fn is_extension(&self, inst: InstId) -> bool {
        matches!(self.opcode(inst), Opcode::ZExt | Opcode::SExt)
    }

    /// Walks the block and the use list side by side, because either may be very long.
    pub fn is_used_in(&self, value: Value, block: BlockId) -> bool {
        self.uses(value).zip(self.insts(block)).any(|(at, inst)| {
            self.block_of(at.user) == Some(block) || self.operands(inst).any(|operand| operand == value)
        })
    }

    /// The type that a `getelementptr` has reached with its operands up to and including `last`.
    pub fn indexed_type(&self, types: &Types, gep: InstId, last: usize) -> Option<TypeId> {
        let mut inner = self.operands(gep).take(last + 1).skip(2);
        let field = |index| self.splat_value(index).unwrap_or(0) as u64;
        inner.try_fold(self.inst(gep).element()?, |ty, index| types.member(ty, field(index)))
    }

    /// Both are in one block. The time grows with the distance between them.
    pub fn comes_before(&self, one: InstId, other: InstId) -> bool {
        let after = |inst| successors(self.next_inst(inst), |&inst| self.next_inst(inst));
        let mut others = after(other);
        after(one).find_map(|inst| match others.next() {
            Some(next) if next == one => Some(false),
            Some(_) if inst != other => None,
            _ => Some(one != other),
        }) == Some(true)
    }
}

impl Position {
    /// The first place in `block` for an ordinary instruction: after its phis and its pad.
    pub fn first_free(function: &Function, block: BlockId) -> Self {
        let is_fixed = |&inst: &InstId| {
            let opcode = function.opcode(inst);
            opcode == Opcode::Phi || opcode.is_pad()
        };
        Self { block, before: function.insts(block).find(|inst| !is_fixed(inst)) }
    }
}
