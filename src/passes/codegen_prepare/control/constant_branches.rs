//! Simplifies a terminator whose choice is already made, or makes no difference.

use crate::ir::{BlockId, Change, Detail, Edge, Function, InstId, Opcode, Position, Predicate, Use, Value};
use crate::passes::codegen_prepare::{Cx, Hook, Rewrite, Transform, Why, why};

pub const TRANSFORM: Transform = Transform { name: "constant-branches", hook: Hook::Last(run) };

fn run(cx: &mut Cx<'_, '_>) -> bool {
    let mut has_changed = false;
    for block in cx.function().blocks().collect::<Vec<_>>() {
        let successors: Vec<_> = cx.function().successors(block).collect();
        has_changed |= fold(cx, block);
        let is_orphan = |&to: &BlockId| has_changed && cx.function().predecessors(to).next().is_none();
        let orphans: Vec<_> = successors.into_iter().filter(is_orphan).collect();
        cx.state.control.orphans.extend(orphans);
    }
    has_changed
}

fn fold(cx: &mut Cx<'_, '_>, block: BlockId) -> bool {
    let is_pruned = drop_default_cases(cx, block);
    let function = cx.function();
    if let Some((to, why)) = foregone(function, block) {
        cx.rewrite(|edit| {
            jump_instead(edit, block, to);
            why
        });
    } else if function.opcode(function.terminator(block)) == Opcode::Switch
        && function.successors(block).len() == 2
    {
        cx.rewrite(|edit| compare_instead(edit, block));
    } else {
        return is_pruned;
    }
    true
}

/// The only block that `block` can go on to.
fn foregone(function: &Function, block: BlockId) -> Option<(BlockId, Why)> {
    let (terminator, opcode) = (function.terminator(block), function.opcode(function.terminator(block)));
    let has_choice =
        matches!(opcode, Opcode::Switch | Opcode::IndirectBr) || function.branch_condition(block).is_some();
    let condition = has_choice.then(|| function.operand(terminator, 0))?;
    let targets: Vec<_> = function.successors(block).collect();
    let chosen = match opcode {
        Opcode::IndirectBr => Some(function.addressed_block(condition).filter(|to| targets.contains(to))?),
        Opcode::Br => function.int_value(condition).map(|value| targets[usize::from(value == 0)]),
        _ => function.int_value(condition).map(|_| {
            let case = function
                .edges(block)
                .find(|&edge| function.case_of(edge).map(Value::Const) == Some(condition));
            targets[case.map_or(0, |edge| edge.index)]
        }),
    };
    let is_dead_end = |to| function.opcode(function.first_non_phi(to)) == Opcode::Unreachable;
    let skipped = usize::from(opcode == Opcode::Switch && targets.len() > 1 && is_dead_end(targets[0]));
    let common = Some(targets[skipped]).filter(|&first| targets[skipped..].iter().all(|&to| to == first));
    match (chosen, common) {
        (Some(to), _) => Some((
            to,
            why!(block, opcode, condition, to; "Fold the {opcode} in {block}",
            "The {opcode} in {block} depends on the constant {condition}, so it always goes to {to}."),
        )),
        (_, Some(to)) => Some((
            to,
            why!(block, opcode, to; "Fold the {opcode} in {block}",
            "Every way on from the {opcode} in {block} leads to {to}, so a jump will do."),
        )),
        _ => None,
    }
}

fn jump_instead(edit: &mut Rewrite<'_, '_>, block: BlockId, to: BlockId) {
    let function = edit.function();
    let (old, mut dropped) = (function.terminator(block), function.successors(block).collect::<Vec<_>>());
    let kept: &[_] =
        if function.opcode(old) == Opcode::Br { &["dbg", "llvm.loop", "annotation"] } else { &["dbg"] };
    dropped.remove(dropped.iter().position(|&target| target == to).expect("a successor"));
    dropped.into_iter().for_each(|target| edit.remove_predecessor(target, block));
    let jump = edit.append_jump(block, to, Vec::new());
    edit.copy_attachments(old, jump, kept);
    let condition = edit.function().operand(old, 0);
    edit.erase(old);
    edit.erase_if_dead(condition);
}

/// The last case takes the place of each one that goes.
fn drop_default_cases(cx: &mut Cx<'_, '_>, block: BlockId) -> bool {
    let (function, switch) = (cx.function(), cx.function().terminator(block));
    let Detail::Cases(cases) = &function.inst(switch).detail else { return false };
    let default = function.operand(switch, 1);
    let count = function.operands(switch).skip(2).filter(|&to| to == default).count();
    let (Some(to), 1..) = (default.as_block(), count) else { return false };
    let (mut cases, mut weights) = (cases.clone(), cx.module().branch_weights(function, switch));
    cx.rewrite(|edit| {
        let mut index = 0;
        while index < cases.len() {
            if edit.function().operand(switch, 2 + index) != default {
                index += 1;
                continue;
            }
            edit.remove_predecessor(to, block);
let last = edit.function().operand(switch, 1 + cases.len());
            edit.set_operand(Use::new(switch, 2 + index), last);
            edit.apply(Change::PopOperand { inst: switch });
            cases.swap_remove(index);
            weights.iter_mut().for_each(|weights| weights[0] = weights.swap_remove(1 + index).wrapping_add(weights[0]));
        }
        edit.redefine(switch, |switch| switch.detail = Detail::Cases(cases));
        weights.into_iter().for_each(|weights| reweigh(edit, switch, &weights));
        why!(block, to, count; "Drop cases from the switch in {block}",
            "The default of the switch in {block} goes to {to}, and so did {count} of its cases, which need no test.")
    });
    true
}

/// Keeps the note that the weights came from `llvm.expect`.
fn reweigh(edit: &mut Rewrite<'_, '_>, switch: InstId, weights: &[u32]) {
    let old = edit
        .function()
        .inst(switch)
        .attachment("prof")
        .and_then(|old| edit.module().node_operands(&old.node));
    let tags = old.into_iter().flatten().filter(|operand| operand.starts_with('!')).map(String::from);
    let operands: Vec<_> =
        tags.chain(weights.iter().map(|weight| format!("i32 {}", weight.cast_signed()))).collect();
    let node = edit.module().intern_node(&format!("!{{{}}}", operands.join(", ")));
    edit.set_attachment(switch, "prof", Some(node));
}

fn compare_instead(edit: &mut Rewrite<'_, '_>, block: BlockId) -> Why {
    let (function, switch) = (edit.function(), edit.function().terminator(block));
    let edges = [1, 0].map(|index| Edge { from: block, index });
    let (condition, case) =
        (function.operand(switch, 0), Value::Const(function.case_of(edges[0]).expect("a case")));
    let (targets, weights) =
        (edges.map(|edge| function.destination(edge)), edit.module().branch_weights(function, switch));
    let at = Position::before(function, switch);
    let test = edit.compare(at, "cond", Predicate::Eq, [condition, case]);
    edit.copy_location(switch, test);
    let test = edit.folded(test);
    let branch = edit.append_branch(block, test, targets);
    edit.copy_attachments(switch, branch, &["dbg", "make.implicit"]);
    weights.into_iter().for_each(|weights| edit.set_branch_weights(branch, &[weights[1], weights[0]]));
    edit.erase(switch);
    why!(block, condition, case; "Turn the switch in {block} into a br",
        "The switch in {block} has only the case {case}, so one comparison of {condition} decides.")
}
