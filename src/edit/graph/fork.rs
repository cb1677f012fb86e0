//! Making a block branch around new ones.

use super::attachments;
use crate::edit::Edit;
use crate::ir::{BlockId, Edge, InstId, Instruction, Opcode, Position, Types, Use, Value};

impl Edit<'_> {
    /// Ends `from` with a two-way branch.
    pub fn append_branch(&mut self, from: BlockId, condition: Value, targets: [BlockId; 2]) -> InstId {
        let operands = [condition].into_iter().chain(targets.map(Value::Block));
        self.insert(Position::end(from), Instruction::new(Opcode::Br, Types::VOID), operands)
    }

    /// `head` jumps to a block without phis. Now it branches, and each side that has a name gets a block on
    /// its way there. Returns the two blocks from which the sides arrive.
    pub fn fork(&mut self, head: BlockId, condition: Value, names: [Option<&str>; 2]) -> [BlockId; 2] {
        let jump = self.function.terminator(head);
        let join = self.function.destination(Edge { from: head, index: 0 });
        let location = attachments(self.function, jump, &["dbg"]);
        // A second edge to the same block changes no dominator and no loop.
        self.forget_memory();
        let branch = self.unnoticed(|edit| {
            let branch = edit.append_branch(head, condition, [join; 2]);
            edit.erase(jump);
            branch
        });
        let mut last = head;
        let sides = [0, 1].map(|index| {
            let Some(name) = names[index] else { return head };
            let side = self.unnoticed(|edit| {
                let side = edit.insert_block(name, last);
                edit.append_jump(side, join, location.clone());
                edit.set_operand(Use::new(branch, 1 + index), Value::Block(side));
                side
            });
            self.kept.split_predecessors(self.function, join, side);
            last = side;
            side
        });
        // LLVM makes the branch last, so `head` comes first among the predecessors.
        for index in (0..2).filter(|&index| sides[index] == head) {
            self.unnoticed(|edit| edit.set_operand(Use::new(branch, 1 + index), Value::Block(join)));
        }
        sides
    }
}
