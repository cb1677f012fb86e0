//! Where all exits lead to one block, two tests in a row become one branch on both conditions. Loop rotation
//! and other passes do more with a loop that has fewer exits.

use super::hoist::hoist;
use super::reasons::{Decision, Step};
use crate::analysis::value::Facts;
use crate::analysis::{LOOP_METADATA, LoopId};
use crate::edit::{Edit, Editor};
use crate::ir::{BlockId, Function, InstId, Instruction, Module, Opcode, Position, Types, Use, Value};

pub fn combine(editor: &mut Editor<'_>, id: LoopId) {
    let (function, loops) = (editor.function(), editor.loops());
    if loops.exits(function, id).len() != 1 {
        return;
    }
    let header = loops.header(id);
    let exiting: Vec<_> =
        loops.blocks(id).iter().copied().filter(|&block| loops.is_exiting(function, id, block)).collect();
    for block in exiting {
        let function = editor.function();
        let (Some(first), Some(compare)) =
            (function.single_predecessor(block), own_comparison(function, block))
        else {
            continue;
        };
        let others: Vec<_> = other_work(function, block, compare)
            .filter(|&inst| !function.calls_intrinsic(inst, "pseudoprobe"))
            .collect();
        if others.into_iter().all(|inst| hoist(editor, id, inst, block))
            && let Some(common) = common_destination(editor.module(), editor.function(), first, block)
        {
            fold(editor, header, first, block, common);
        }
    }
}

/// The comparison in `block` that its branch tests.
fn own_comparison(function: &Function, block: BlockId) -> Option<InstId> {
    let compare = function.branch_condition(block)?.as_inst()?;
    (function.inst(compare).predicate().is_some() && function.block_of(compare) == Some(block))
        .then_some(compare)
}

fn other_work(function: &Function, block: BlockId, compare: InstId) -> impl Iterator<Item = InstId> + '_ {
    let branch = function.terminator(block);
    function
        .insts(block)
        .filter(move |&inst| inst != compare && inst != branch && !function.calls_intrinsic(inst, "dbg"))
}

/// The block that both branches lead to, if `second` is a bare test and that block cannot tell them apart.
fn common_destination(
    module: &Module,
    function: &Function,
    first: BlockId,
    second: BlockId,
) -> Option<BlockId> {
    function.branch_condition(first)?;
    let compare = own_comparison(function, second)?;
    let common = function.successors(first).find(|&to| to != second)?;
    let agrees = |phi| {
        let value_from = |block| function.incoming(phi).find(|entry| entry.1 == block).map(|entry| entry.0);
        value_from(first) == value_from(second)
    };
    let can_fold = function.has_one_use(Value::Inst(compare))
        && other_work(function, second, compare).next().is_none()
        && !module.is_address_taken(function, second)
        && function.successors(second).any(|to| to == common)
        && function.phis(common).all(agrees);
    can_fold.then_some(common)
}

fn fold(editor: &mut Editor<'_>, header: BlockId, first: BlockId, second: BlockId, common: BlockId) {
    let goes_there_if = |block| editor.function().successors(block).next() == Some(common);
    let is_or = goes_there_if(second);
    if goes_there_if(first) != is_or {
        editor.step(|edit| {
            edit.invert_branch(first);
            Step { header, decision: Decision::Inverted { first, second, common } }
        });
    }
    editor.step(|edit| {
        let (module, function) = (edit.module(), edit.function());
        let [upper, lower] = [first, second].map(|block| function.terminator(block));
        let compare = own_comparison(function, second).expect("a bare test");
        let weights = joint_weights(
            module.branch_weights(function, upper),
            module.branch_weights(function, lower),
            is_or,
        );
        let loop_metadata = function.inst(lower).attachment(LOOP_METADATA).map(|found| found.node.clone());
        edit.absorb_branch(second, common);
        speculate(edit, compare, upper);
        let condition = join_conditions(edit, upper, compare, is_or);
        let is_select = edit.function().opcode(condition) == Opcode::Select;
        edit.set_attachment(upper, "prof", None);
        for weights in weights.iter().filter(|&&weights| weights != [0, 0]) {
            edit.set_branch_weights(upper, weights);
            if is_select {
                edit.set_branch_weights(condition, weights);
            }
        }
        if loop_metadata.is_some() {
            edit.set_attachment(upper, LOOP_METADATA, loop_metadata);
        }
        Step { header, decision: Decision::Folded { first, second, common, condition } }
    });
}

/// The comparison now runs before `branch`, where its metadata and its source line may not hold.
fn speculate(edit: &mut Edit<'_>, compare: InstId, branch: InstId) {
    let location = edit.function().inst(branch).attachment("dbg").cloned();
    edit.redefine(compare, |inst| {
        inst.attachments.retain(|found| found.kind == "annotation" || Some(found) == location.as_ref())
    });
    // LLVM makes a copy, which is the newest use of its operands.
    for index in 0..2 {
        edit.set_operand(Use::new(compare, index), edit.function().operand(compare, index));
    }
}

/// A `select` keeps poison in the second condition from mattering when the first has decided.
fn join_conditions(edit: &mut Edit<'_>, branch: InstId, compare: InstId, is_or: bool) -> InstId {
    let (first, second) = (edit.function().operand(branch, 0), Value::Inst(compare));
    let facts = Facts { module: edit.module(), function: edit.function(), dominators: None };
    let (opcode, operands) = match (facts.implies_poison(second, first), is_or) {
        (true, true) => (Opcode::Or, vec![first, second]),
        (true, false) => (Opcode::And, vec![first, second]),
        (false, true) => (Opcode::Select, vec![first, edit.int(Types::BOOL, 1), second]),
        (false, false) => (Opcode::Select, vec![first, second, edit.int(Types::BOOL, 0)]),
    };
    let at = Position::before(edit.function(), branch);
    let joined = edit.build(at, "or.cond", Instruction::new(opcode, Types::BOOL), operands);
    edit.copy_location(branch, joined);
    edit.set_operand(Use::new(branch, 0), Value::Inst(joined));
    joined
}

/// Control gets past the joint test only if it got past both. A branch without weights counts as even.
fn joint_weights(first: Option<Vec<u32>>, second: Option<Vec<u32>>, is_or: bool) -> Option<[u32; 2]> {
    first.as_ref().or(second.as_ref())?;
    let [first, second] = [first, second].map(|weights| weights.unwrap_or(vec![1, 1]));
    let onward = usize::from(is_or);
    let total = |weights: &[u32]| u128::from(weights[0]) + u128::from(weights[1]);
    let past_both = u128::from(first[onward]) * u128::from(second[onward]);
    let mut joint = [total(&first) * total(&second) - past_both; 2];
    joint[onward] = past_both;
    let excess_bits = (joint[0].max(joint[1]) >> 32).checked_ilog2().map_or(0, |bit| bit + 1);
    Some(joint.map(|weight| (weight >> excess_bits) as u32))
}
