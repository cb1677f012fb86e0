//! Moves an instruction that every successor of a branch starts with up before the branch. Without
//! `hoist-common-insts`, only successors that are alike from top to bottom are taken, so that the branch goes too.

use super::terminators;
use crate::analysis::effects::{Effects, is_speculatable};
use crate::analysis::likeness::Likeness;
use crate::edit::Edit;
use crate::edit::graph::distinct;
use crate::ir::{BlockId, Flag, Function, InstId, Opcode, Position, Value};
use crate::passes::simplify_cfg::{State, why};
use crate::target::Arch;

/// How many rows of instructions that differ may be passed over.
const MAX_SKIPPED: usize = 20;

/// A place in one successor, with what the instructions above it that stay behind may do.
struct Cursor {
    inst: InstId,
    passed: Effects,
}

pub fn run(edit: &mut Edit<'_>, state: &mut State, head: BlockId) -> bool {
    let Some(mut cursors) = start(edit, head, state.tuning.hoists) else { return false };
    let rewrites = edit.rewrites();
    let branch = edit.function().terminator(head);
    let mut skipped = 0;
    loop {
        let module = edit.module();
        let function = edit.function();
        let row: Vec<_> = cursors.iter().map(|cursor| cursor.inst).collect();
        let likeness = Likeness { module, function };
        let are_alike = row[1..].iter().all(|&other| likeness.is_same_computation(row[0], other));
        if row.iter().any(|&inst| function.opcode(inst).is_terminator()) {
            if are_alike && skipped == 0 {
                terminators::hoist(edit, head, &row);
            }
            break;
        }
        let can_move = are_alike && cursors.iter().all(|cursor| cursor.can_move_up(edit, state));
        for cursor in &mut cursors {
            cursor.advance(edit, !can_move);
        }
        if can_move {
            edit.step(|edit| {
                let sides: Vec<_> = row.iter().filter_map(|&inst| edit.function().block_of(inst)).collect();
                edit.move_inst(row[0], Position::before(edit.function(), branch));
                for &other in &row[1..] {
                    edit.merge_instructions(row[0], other);
                }
                why!(inst = row[0], head, sides; "Hoist {inst} into {head}",
                    "{sides} each have {inst} or its like, with nothing before it that it must wait for. \
                     One copy in {head} will do.")
            });
        } else if skipped == MAX_SKIPPED {
            break;
        } else {
            skipped += 1;
        }
    }
    edit.rewrites() > rewrites
}

fn start(edit: &Edit<'_>, head: BlockId, takes_parts: bool) -> Option<Vec<Cursor>> {
    let module = edit.module();
    let function = edit.function();
    let first = |side| function.code(side).next().expect("a terminator");
    let is_dead_end = |side| function.opcode(first(side)) == Opcode::Unreachable;
    let is_own = |side| match function.branch_condition(head) {
        Some(_) => function.single_predecessor(side).is_some(),
        None => function.unique_predecessor(side).is_some() || is_dead_end(side),
    };
    if !function.successors(head).all(|side| function.opcode(first(side)) != Opcode::Phi) {
        return None;
    }
    let mut sides = distinct(function.successors(head));
    let is_wanted = |&side: &BlockId| {
        is_own(side) && (takes_parts || are_twins(Likeness { module, function }, sides[0], side))
    };
    if !sides.iter().all(is_wanted) || sides.iter().any(|&side| module.is_address_taken(function, side)) {
        return None;
    }
    if sides.len() > 2 {
        sides.retain(|&side| !is_dead_end(side));
    }
    let cursors = sides.iter().map(|&side| Cursor { inst: first(side), passed: Effects::default() });
    (sides.len() > 1 && sides.iter().all(|&side| function.unique_predecessor(side).is_some()))
        .then(|| cursors.collect())
}

fn are_twins(likeness: Likeness<'_>, one: BlockId, other: BlockId) -> bool {
    let function = likeness.function;
    let mut theirs = function.code(other);
    one == other
        || function
            .code(one)
            .all(|ours| theirs.next().is_some_and(|it| likeness.is_same_computation(ours, it)))
}

impl Cursor {
    fn advance(&mut self, edit: &Edit<'_>, stays_behind: bool) {
        let function = edit.function();
        if stays_behind {
            let own = effects_on_order(edit, self.inst);
            let Effects { reads, writes, throws, diverges } = self.passed;
            self.passed = Effects {
                reads: reads || own.reads,
                writes: writes || own.writes,
                throws: throws || own.throws,
                diverges: diverges || own.diverges,
            };
        }
        let mut rest = std::iter::successors(function.next_inst(self.inst), |&inst| function.next_inst(inst));
        self.inst = rest.find(|&inst| !function.is_debug_call(inst)).expect("a terminator");
    }

    fn can_move_up(&self, edit: &Edit<'_>, state: &State) -> bool {
        let module = edit.module();
        let function = edit.function();
        let Self { inst, passed } = *self;
        let own = effects_on_order(edit, inst);
        let likeness = Likeness { module, function };
        let is_reordered = (passed.reads && own.writes)
            || (passed.has_side_effects() && (own.reads || own.has_side_effects()))
            || (!passed.always_continues() && !is_speculatable(module, function, inst));
        let is_from_here =
            |value: Value| value.as_inst().is_some_and(|it| function.block_of(it) == function.block_of(inst));
        !(is_reordered
            || function.operands(inst).any(is_from_here)
            || function.calls_intrinsic(inst, "experimental.deoptimize")
            || likeness.resists_merging(inst)
            || likeness.is_convergent(inst)
            || (is_half_of_multiply_add(function, inst) && state.machine(edit).arch == Arch::AArch64))
    }
}

/// An `alloca` changes the stack.
fn effects_on_order(edit: &Edit<'_>, inst: InstId) -> Effects {
    let effects = Effects::of(edit.module(), edit.function(), inst);
    Effects { writes: effects.writes || edit.function().opcode(inst) == Opcode::Alloca, ..effects }
}

/// AArch64 fuses the two only within one block.
fn is_half_of_multiply_add(function: &Function, inst: InstId) -> bool {
    let is_sum = |user| matches!(function.opcode(user), Opcode::FAdd | Opcode::FSub);
    function.opcode(inst) == Opcode::FMul
        && function.inst(inst).has_flag(Flag::CONTRACT)
        && function.only_user(Value::Inst(inst)).is_some_and(is_sum)
}
