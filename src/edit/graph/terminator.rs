//! LLVM's `ConstantFoldTerminator`, in its parts: a terminator whose choice is already made, or makes no
//! difference, becomes a simpler one.

use super::{LOOP_METADATA, cases_in_scan, default_of, is_dead_end};
use crate::edit::Edit;
use crate::ir::{BlockAddressTarget, BlockId, Edge, Function, InstId, Opcode, Position, Predicate, Value};

/// The successor that a terminator on a constant always takes.
pub fn constant_successor(function: &Function, block: BlockId) -> Option<BlockId> {
    let condition = function.choice(block)?;
    let index = match function.opcode(function.terminator(block)) {
        Opcode::IndirectBr => {
            let addressed = function.addressed_block(condition)?;
            function.successors(block).position(|to| to == addressed)?
        }
        Opcode::Br => usize::from(function.int_value(condition)? == 0),
        _ => {
            function.int_value(condition)?;
            let is_taken = |&edge: &Edge| function.case_of(edge).map(Value::Const) == Some(condition);
            function.edges(block).find(is_taken).map_or(0, |case| case.index)
        }
    };
    function.successors(block).nth(index)
}

/// The block that every way on from a `br` or a `switch` leads to. An unreachable default is no way on.
pub fn common_successor(function: &Function, block: BlockId) -> Option<BlockId> {
    let opcode = function.opcode(function.terminator(block));
    function.choice(block).filter(|_| opcode != Opcode::IndirectBr)?;
    let has_dead_default = opcode == Opcode::Switch
        && function.successors(block).len() > 1
        && is_dead_end(function, default_of(function, block));
    let mut ways = function.successors(block).skip(has_dead_default.into());
    ways.next().filter(|&first| ways.all(|to| to == first))
}

/// How many cases of the `switch` that ends `block` go where its default does.
pub fn default_cases(function: &Function, block: BlockId) -> usize {
    if function.opcode(function.terminator(block)) != Opcode::Switch {
        return 0;
    }
    let default = default_of(function, block);
    function.successors(block).skip(1).filter(|&to| to == default).count()
}

impl Edit<'_> {
    /// `block` jumps to its successor `to`, and loses its other edges and a condition that nothing else needs.
    pub fn fold_to_jump(&mut self, block: BlockId, to: BlockId) {
        let old = self.function.terminator(block);
        let mut dropped: Vec<_> = self.function.successors(block).collect();
        dropped.remove(dropped.iter().position(|&target| target == to).expect("a successor"));
        for target in dropped {
            self.remove_predecessor(target, block);
        }
        let jump = self.append_jump(block, to, Vec::new());
        self.copy_location(old, jump);
        if self.function.opcode(old) == Opcode::Br {
            self.copy_attachments(old, jump, &[LOOP_METADATA, "annotation"]);
        }
        self.erase_with_condition(old);
        if self.function.opcode(old) == Opcode::IndirectBr {
            self.release_address(to);
        }
    }

    /// An `indirectbr` on the address of `block` has gone. If that was its last use, the block is like any other.
    fn release_address(&mut self, block: BlockId) {
        let function = self.function();
        let operands =
            || function.locals().filter_map(Value::as_inst).flat_map(|inst| function.operands(inst));
        let written: usize = self
            .module
            .addresses_of(function, block)
            .map(|name| self.module.times_addressed(function, name))
            .sum();
        let is_needed =
            written != 1 || operands().any(|value| function.addressed_block(value) == Some(block));
        if !is_needed {
            self.redirect_block_address(block, BlockAddressTarget::Deleted);
        }
    }

    /// Erases a terminator that another now follows, and its condition if nothing else needs that.
    pub fn erase_with_condition(&mut self, terminator: InstId) {
        let condition = self.function.operand(terminator, 0);
        self.erase(terminator);
        self.erase_if_dead(condition);
    }

    /// Leaves the phis to the caller.
    pub fn set_destination(&mut self, edge: Edge, to: BlockId) {
        self.set_operand(self.function.edge_slot(edge), Value::Block(to));
    }

    /// Drops the `default_cases`, and gives their weights to the default.
    pub fn drop_default_cases(&mut self, block: BlockId) {
        let default = default_of(self.function, block);
        let idle = cases_in_scan(self.function, block, |case| case.to == default);
        if let Some((mut weights, taken)) = self.take_cases(block, &idle) {
            weights[0] = weights[0].wrapping_add(taken);
            self.change_branch_weights(self.function.terminator(block), &weights);
        }
    }

    /// `block` ends in a `switch` with one case, whose value is returned.
    pub fn fold_switch_to_branch(&mut self, block: BlockId) -> Value {
        let function = self.function();
        let switch = function.terminator(block);
        let edges = [1, 0].map(|index| Edge { from: block, index });
        let targets = edges.map(|edge| function.destination(edge));
        let case = Value::Const(function.case_of(edges[0]).expect("a case"));
        let operands = [function.operand(switch, 0), case];
        let weights = self.module.branch_weights(function, switch);

        let test = self.compare(Position::before(function, switch), "cond", Predicate::Eq, operands);
        self.copy_location(switch, test);
        let test = self.folded(test);
        let branch = self.append_branch(block, test, targets);
        self.copy_attachments(switch, branch, &["dbg", "make.implicit"]);
        if let Some(weights) = weights {
            self.set_branch_weights(branch, &edges.map(|edge| weights[edge.index]));
        }
        self.erase(switch);
        case
    }
}
