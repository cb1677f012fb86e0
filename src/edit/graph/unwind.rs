//! Taking away the edge along which an exception would unwind.

use super::attachments;
use crate::edit::Edit;
use crate::ir::{BlockId, Change, Detail, Function, InstId, Instruction, Opcode, Position, Use, Value};

/// Where an `invoke`, a `cleanupret` or a `catchswitch` at the end of `block` unwinds to in this function.
pub fn unwind_destination(function: &Function, block: BlockId) -> Option<BlockId> {
    let terminator = function.inst(function.terminator(block));
    match (terminator.opcode, &terminator.detail) {
        (Opcode::Invoke, _) => function.successors(block).nth(1),
        (Opcode::CleanupRet, _) | (_, Detail::CatchSwitch { unwinds_to_caller: false }) => {
            function.successors(block).next()
        }
        _ => None,
    }
}

impl Edit<'_> {
    /// LLVM's `removeUnwindEdge`: `block` unwinds to the caller. Returns the call that an `invoke` becomes, or
    /// else the terminator.
    pub fn remove_unwind_edge(&mut self, block: BlockId) -> InstId {
        let terminator = self.function.terminator(block);
        let pad = unwind_destination(self.function, block).expect("an unwind edge");
        if self.function.opcode(terminator) == Opcode::Invoke {
            let call = self.call_instead(terminator);
            self.remove_predecessor(pad, block);
            return call;
        }
        self.remove_predecessor(pad, block);
        self.remove_operand(terminator, 1);
        if self.function.opcode(terminator) == Opcode::CatchSwitch {
            self.redefine(terminator, |it| it.detail = Detail::CatchSwitch { unwinds_to_caller: true });
        }
        terminator
    }

    /// `from` unwinds past its pad, to where that one unwinds: a block `onward`, or else the caller.
    pub fn redirect_unwinding(&mut self, from: BlockId, onward: Option<BlockId>) {
        let Some(onward) = onward else {
            self.remove_unwind_edge(from);
            return;
        };
        let pad = unwind_destination(self.function, from).expect("an unwind edge");
        for phi in self.function.phis(onward).collect::<Vec<_>>() {
            let value = self.function.value_on_entry(self.function.incoming_value(phi, pad), pad, from);
            self.add_phi_entry(phi, value, from);
        }
        self.remove_phi_source(pad, from);
        self.replace_operand(self.function.terminator(from), Value::Block(pad), Value::Block(onward));
    }

    /// Those after it move up.
    pub fn remove_operand(&mut self, inst: InstId, index: usize) {
        let count = self.function.operands(inst).len();
        for later in index + 1..count {
            self.set_operand(Use::new(inst, later - 1), self.function.operand(inst, later));
        }
        self.apply(Change::PopOperand { inst });
    }

    fn call_instead(&mut self, invoke: InstId) -> InstId {
        let function = self.function();
        let at = Position::before(function, invoke);
        let normal = function.successors(at.block).next().expect("somewhere to return to");
        let operands: Vec<Value> = function.operands(invoke).filter(|it| it.as_block().is_none()).collect();
        let call = Instruction { opcode: Opcode::Call, ..function.inst(invoke).clone() };
        let count = self.module.call_count(&call);
        self.append_jump(at.block, normal, attachments(function, invoke, &["dbg"]));
        let call = self.succeed(invoke, at, call, &operands);
        match count.map(u32::try_from) {
            Some(Ok(count)) => self.set_branch_weights(call, &[count]),
            Some(Err(_)) => self.set_attachment(call, "prof", None),
            None => {}
        }
        call
    }
}
