//! Where an edge into a small block decides that block's branch, the edge gets a copy of the block that goes
//! straight on. This is the simplest case of jump threading.

use rustc_hash::FxHashSet;

use crate::analysis::effects::Effects;
use crate::edit::graph::{check_merge, distinct};
use crate::edit::{Edit, ValueMap};
use crate::ir::{BlockId, Edge, Function, InstId, Opcode, Position, Traits, Types, Value};
use crate::passes::simplify_cfg::selects::budget::ephemeral_code;
use crate::passes::simplify_cfg::{State, Why, why};

/// The most instructions that are copied, with the branch and without phis.
const MAX_SIZE: usize = 11;
/// LLVM follows the block's values through at most so many blocks, to see where they are still needed.
const MAX_LIVE_BLOCKS: usize = 24;

pub fn run(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    // A back edge that went past the header would spoil the loop's form.
    if state.tuning.keeps_loops && state.loop_headers.contains(&block) {
        return false;
    }
    let rewrites = edit.rewrites();
    while !fold_lone_phis(edit, block) && thread_one(edit, state, block) {}
    edit.rewrites() > rewrites
}

fn fold_lone_phis(edit: &mut Edit<'_>, block: BlockId) -> bool {
    let function = edit.function();
    let condition = function.operand(function.terminator(block), 0);
    let is_lone = function.phi_of(block, condition).is_some_and(|phi| function.operands(phi).len() == 1);
    if is_lone {
        let phis: Vec<_> = function.phis(block).collect();
        edit.step(|edit| {
            for &phi in &phis {
                if !edit.fold_uniform_phi(phi) {
                    edit.erase_as_poison(phi);
                }
            }
            why!(block, phis; "Drop the phis of {block}", "Only one edge leads to {block}, so {phis} can go.")
        });
    }
    is_lone
}

fn thread_one(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let known = known_conditions(function, block);
    let Some(&(first, _)) = known.first() else { return false };
    let Some(users) = outside_users(edit, block) else { return false };
    let size = function.code(block).filter(|&inst| function.opcode(inst) != Opcode::Phi).count()
        - ephemeral_code(edit, block).iter().filter(|&&inst| function.opcode(inst) != Opcode::Phi).count();
    if size > MAX_SIZE {
        return state.refuse(edit, block, || {
            why!(block, from = known[0].1, size, limit = MAX_SIZE; "Do not copy {block}: too large",
                "Coming from {from}, the branch of {block} is decided. But a copy for that edge would \
                 have {size} instructions, and the limit is {limit}.")
        });
    }
    let Some(live) = live_blocks(function, block, users) else { return false };
    for is_true in [first, !first] {
        let sources = distinct(known.iter().filter(|entry| entry.0 == is_true).map(|entry| entry.1));
        let to = function.destination(Edge { from: block, index: usize::from(!is_true) });
        let is_indirect = |&from: &BlockId| function.opcode(function.terminator(from)) == Opcode::IndirectBr;
        if !sources.is_empty() && to != block && !live.contains(&to) && !sources.iter().any(is_indirect) {
            edit.step(|edit| thread(edit, block, sources, is_true, to));
            return true;
        }
    }
    false
}

/// What the condition of `block` is, coming from each predecessor that decides it.
fn known_conditions(function: &Function, block: BlockId) -> Vec<(bool, BlockId)> {
    let condition = function.operand(function.terminator(block), 0);
    match condition.as_inst().filter(|&inst| function.block_of(inst) == Some(block)) {
        Some(inst) => {
            let entries = function.incoming(inst);
            entries.filter_map(|(value, from)| Some((function.int_value(value)? != 0, from))).collect()
        }
        None => {
            let decides = |&from: &BlockId| {
                function.branch_condition(from) == Some(condition)
                    && function.successors(from).any(|to| to != block)
            };
            let outcome = |from| (function.successors(from).next() == Some(block), from);
            function.predecessors(block).filter(decides).map(outcome).collect()
        }
    }
}

/// The other blocks that use the values of `block`. Nothing if it cannot be copied.
fn outside_users(edit: &Edit<'_>, block: BlockId) -> Option<Vec<BlockId>> {
    let module = edit.module();
    let function = edit.function();
    let mut users = Vec::new();
    for inst in function.insts(block) {
        let opcode = function.opcode(inst);
        if module.call_traits(function, inst).contains(Traits::NO_CLONING)
            || function.inst(inst).ty == Types::TOKEN && opcode.is_pad()
        {
            return None;
        }
        for at in function.uses(Value::Inst(inst)) {
            match function.block_of(at.user)? {
                user if user != block => users.push(user),
                _ if function.opcode(at.user) == Opcode::Phi => return None,
                _ => {}
            }
        }
    }
    Some(users)
}

/// Those from which one of `users` can be reached without passing `block`. Nothing if they are too many.
fn live_blocks(function: &Function, block: BlockId, mut users: Vec<BlockId>) -> Option<FxHashSet<BlockId>> {
    let mut live = FxHashSet::default();
    while let Some(user) = users.pop() {
        if user != block && live.insert(user) {
            if live.len() > MAX_LIVE_BLOCKS {
                return None;
            }
            users.extend(function.predecessors(user));
        }
    }
    Some(live)
}

fn thread(edit: &mut Edit<'_>, block: BlockId, sources: Vec<BlockId>, is_true: bool, to: BlockId) -> Why {
    let branch = edit.function().terminator(block);
    let condition = edit.function().operand(branch, 0);
    let copy = edit.gather_predecessors(block, &sources, ".critedge");
    edit.rename_block(copy, &format!("{}.critedge", edit.function().block_name(to).text()));
    if let Some(above) = edit.function().previous_block(to).filter(|&above| above != copy) {
        edit.move_block(copy, above);
    }
    edit.add_phi_source(to, copy, block);
    let outcome = edit.int(Types::BOOL, is_true.into());
    let mut copies = ValueMap::from_iter([(condition, outcome)]);
    let jump = edit.function().terminator(copy);
    for inst in edit.function().insts(block).filter(|&inst| inst != branch).collect::<Vec<_>>() {
        let value = match edit.function().opcode(inst) {
            Opcode::Phi => edit.function().incoming_value(inst, copy),
            _ => copy_simplified(edit, inst, jump, &copies),
        };
        copies.insert(Value::Inst(inst), value);
    }
    edit.clone_debug_records(branch, jump, &copies);
    edit.remove_predecessor(block, copy);
    edit.set_destination(Edge { from: copy, index: 0 }, to);
    edit.copy_location(branch, jump);
    let home = match check_merge(edit.module(), edit.function(), copy) {
        Ok(_) => edit.merge_into_predecessor(copy),
        Err(_) => copy,
    };
    why!(block, sources, condition, outcome, to, home; "Thread {sources} past {block}",
        "Coming from {sources}, {condition} is {outcome}, so {block} would go on to {to}. That path now \
         does the work of {block} in {home}, and goes to {to} without a test.")
}

fn copy_simplified(edit: &mut Edit<'_>, inst: InstId, next: InstId, copies: &ValueMap) -> Value {
    let name = match edit.function().inst(inst).name_text() {
        "" => String::new(),
        name => format!("{name}.c"),
    };
    let copy = edit.clone_inst(inst, Position::before(edit.function(), next), &name, copies);
    edit.clone_debug_records(inst, copy, copies);
    let Some(simpler) = edit.facts().simplify_assuming(copy) else { return Value::Inst(copy) };
    if !Effects::of(edit.module(), edit.function(), copy).has_side_effects() {
        edit.erase(copy);
    }
    edit.value_of(simpler)
}
