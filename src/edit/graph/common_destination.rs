//! LLVM's `FoldBranchToCommonDest`: two tests in a row that share a destination become one branch on both
//! conditions.

use super::LOOP_METADATA;
use crate::edit::Edit;
use crate::ir::{
    BlockId, Change, Function, InstId, Instruction, Module, Opcode, Position, Types, Use, Value,
};

/// The comparison in `block` that its branch tests.
pub fn own_comparison(function: &Function, block: BlockId) -> Option<InstId> {
    let compare = function.branch_condition(block)?.as_inst()?;
    (function.inst(compare).predicate().is_some() && function.block_of(compare) == Some(block))
        .then_some(compare)
}

/// What `block` does besides comparing and branching.
pub fn other_work(function: &Function, block: BlockId, compare: InstId) -> impl Iterator<Item = InstId> + '_ {
    let branch = function.terminator(block);
    function
        .insts(block)
        .filter(move |&inst| inst != compare && inst != branch && !function.calls_intrinsic(inst, "dbg"))
}

/// The block that both branches lead to, if `second` is a bare test and that block cannot tell them apart.
/// `first` is the only predecessor of `second`.
pub fn common_destination(
    module: &Module,
    function: &Function,
    first: BlockId,
    second: BlockId,
) -> Option<BlockId> {
    function.branch_condition(first)?;
    let compare = own_comparison(function, second)?;
    let common = function.successors(first).find(|&to| to != second)?;
    let can_fold = function.has_one_use(Value::Inst(compare))
        && other_work(function, second, compare).next().is_none()
        && !module.is_address_taken(function, second)
        && function.successors(second).any(|to| to == common)
        && function.phis_agree(common, first, second);
    can_fold.then_some(common)
}

impl Edit<'_> {
    /// The predecessor of `second` takes over its test, and `second` is removed. Both go to `common` on the
    /// same outcome, which `invert_branch` can see to. Returns the joint condition.
    pub fn fold_into_common_destination(&mut self, second: BlockId, common: BlockId) -> InstId {
        let function = self.function();
        let first = function.single_predecessor(second).expect("one predecessor");
        let [upper, lower] = [first, second].map(|block| function.terminator(block));
        let compare = own_comparison(function, second).expect("a bare test");
        let is_or = function.successors(second).next() == Some(common);
        let weights =
            joint_weights([upper, lower].map(|branch| self.module.branch_weights(function, branch)), is_or);

        self.absorb_branch(first, second, common);
        self.speculate_comparison(compare, upper);
        self.extend_branch([upper, lower], Value::Inst(compare), weights, is_or)
    }

    /// `into` takes over the code of `block`, which touches no memory, and its other destination.
    fn absorb_branch(&mut self, into: BlockId, block: BlockId, common: BlockId) {
        let function = self.function();
        let [upper, lower] = [into, block].map(|block| function.terminator(block));
        let slot = function.uses(Value::Block(block)).next().expect("an edge");
        let destinations: Vec<_> = function.successors(block).collect();
        let other = destinations[usize::from(destinations[0] == common)];
        let code: Vec<_> = function.insts(block).filter(|&inst| inst != lower).collect();
        self.unnoticed(|edit| {
            edit.add_phi_source(other, into, block);
            edit.set_operand(slot, Value::Block(other));
            edit.move_debug_records(upper, code[0]);
            edit.move_debug_records(lower, upper);
            for inst in code {
                edit.apply(Change::PlaceInst { inst, at: Some(Position::before(edit.function, upper)) });
            }
            for to in destinations {
                edit.remove_predecessor(to, block);
            }
            edit.erase(lower);
            edit.remove_block(block);
        });
        self.kept.remove_edges(block, common);
        self.kept.merge(self.function, block, into);
    }

    /// The comparison now runs before `branch`, where its metadata and its source line may not hold.
    fn speculate_comparison(&mut self, compare: InstId, branch: InstId) {
        let [own, theirs] = [compare, branch].map(|inst| self.function.inst(inst).attachment("dbg"));
        let kept: &[_] = if own == theirs { &["annotation", "dbg"] } else { &["annotation"] };
        self.keep_attachments(compare, kept);
        // LLVM makes a copy, which is the newest use of its operands.
        for index in 0..2 {
            self.set_operand(Use::new(compare, index), self.function.operand(compare, index));
        }
    }

    /// Ahead of `branch`. A `select` keeps poison in the second condition from mattering when the first has decided.
    pub fn join_conditions(
        &mut self,
        branch: InstId,
        name: &str,
        [first, second]: [Value; 2],
        is_or: bool,
    ) -> InstId {
        let (opcode, operands) = match (self.facts().implies_poison(second, first), is_or) {
            (true, true) => (Opcode::Or, vec![first, second]),
            (true, false) => (Opcode::And, vec![first, second]),
            (false, true) => (Opcode::Select, vec![first, self.int(Types::BOOL, 1), second]),
            (false, false) => (Opcode::Select, vec![first, second, self.int(Types::BOOL, 0)]),
        };
        self.build_before(branch, name, Instruction::new(opcode, Types::BOOL), &operands)
    }

    /// The branch `upper` has taken over the test of `lower`, whose condition is `second` there. `weights` are
    /// the `joint_weights` of the two. Returns the joint condition.
    pub fn extend_branch(
        &mut self,
        [upper, lower]: [InstId; 2],
        second: Value,
        weights: Option<[u64; 2]>,
        is_or: bool,
    ) -> InstId {
        let condition =
            self.join_conditions(upper, "or.cond", [self.function.operand(upper, 0), second], is_or);
        self.set_operand(Use::new(upper, 0), Value::Inst(condition));
        self.set_telling_weights(upper, &weights.unwrap_or_default());
        if self.function.opcode(condition) == Opcode::Select {
            self.copy_attachments(upper, condition, &["prof"]);
        }
        self.copy_attachments(lower, upper, &[LOOP_METADATA]);
        self.copy_attachments(lower, condition, &["annotation"]);
        condition
    }
}

/// Control gets past the joint test only if it got past both. A branch without weights counts as even.
pub fn joint_weights(weights: [Option<Vec<u32>>; 2], is_or: bool) -> Option<[u64; 2]> {
    weights.iter().flatten().next()?;
    let [first, second] = weights.map(|weights| weights.unwrap_or(vec![1, 1]));
    let onward = usize::from(is_or);
    let total = |weights: &[u32]| u64::from(weights[0]) + u64::from(weights[1]);
    let past_both = u64::from(first[onward]) * u64::from(second[onward]);
    // As in LLVM, the largest weights wrap around.
    let mut joint = [total(&first).wrapping_mul(total(&second)).wrapping_sub(past_both); 2];
    joint[onward] = past_both;
    Some(joint)
}
