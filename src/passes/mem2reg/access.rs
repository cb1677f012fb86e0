//! Taking out a slot's loads and stores, and then the slot.

use super::Round;
use crate::edit::Edit;
use crate::ir::{Function, InstId, Instruction, Opcode, Position, Predicate, Types, Value};

/// The loads or the stores of `slot`, the newest first.
pub fn accesses(function: &Function, slot: InstId, opcode: Opcode) -> Vec<InstId> {
    function
        .uses(Value::Inst(slot))
        .map(|at| at.user)
        .filter(|&user| function.opcode(user) == opcode)
        .collect()
}

impl Round<'_> {
    pub(super) fn replace_load(&self, edit: &mut Edit<'_>, load: InstId, value: Value) {
        // Unreachable code may store what it is about to load.
        let value =
            if value == Value::Inst(load) { edit.poison(edit.function().type_of(value)) } else { value };
        self.keep_promises(edit, load, value);
        edit.replace(load, value);
    }

    /// What `!noundef` and `!nonnull` say of the loaded value outlives the load.
    fn keep_promises(&self, edit: &mut Edit<'_>, load: InstId, value: Value) {
        let function = edit.function();
        let promises = |kind| function.inst(load).attachment(kind).is_some();
        if !promises("noundef") {
            return;
        }
        let before = Position::before(function, load);
        let after = Position::after(function, load);
        if function.constant(value).is_some_and(|constant| constant.is_undefined()) {
            // LLVM's way to write `unreachable` in the middle of a block.
            let store =
                Instruction { suffix: ", align 1".into(), ..Instruction::new(Opcode::Store, Types::VOID) };
            let operands = [edit.int(Types::BOOL, 1), edit.poison(Types::PTR)];
            edit.insert(before, store, operands);
        } else if promises("nonnull") && !self.facts(edit.module(), function).is_non_null(value, load) {
            let null = edit.zero(function.type_of(value));
            let test = edit.compare(after, "", Predicate::Ne, [Value::Inst(load), null]);
            edit.call(after, "", "llvm.assume", Types::VOID, &[Value::Inst(test)]);
        }
    }

    pub(super) fn remove_store(&self, edit: &mut Edit<'_>, slot: InstId, store: InstId) {
        self.variables.note_store(edit, slot, store);
        edit.erase(store);
    }

    pub(super) fn remove_slot(&mut self, edit: &mut Edit<'_>, slot: InstId) {
        self.variables.leave_memory(edit.module(), slot);
        // Unreachable code may still use it.
        let poison = edit.poison(edit.function().inst(slot).ty);
        edit.replace(slot, poison);
    }
}
