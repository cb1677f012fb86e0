//! Replaces a tested load by the value that a load or a store just before it had. If only some predecessors have
//! one, the others load it themselves, and a phi joins them all. A stored constant can then decide the test.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::{State, condition, ends_in, unfrozen};
use crate::analysis::alias::Location;
use crate::analysis::available_load::{Available, Content, Finding, MAX_SCANNED, reinterpretation};
use crate::analysis::effects::{Effects, is_speculatable};
use crate::edit::graph::distinct;
use crate::edit::{Edit, ValueMap};
use crate::ir::{BlockId, Function, InstId, Instruction, Opcode, Position, Value};
use crate::passes::jump_threading::copy::gather;
use crate::passes::why::why;

/// What a load on another path may still say: where it is, and what it cannot alias.
const KEPT_METADATA: [&str; 6] =
    ["dbg", "tbaa", "tbaa.struct", "alias.scope", "noalias", "noalias.addrspace"];

pub fn reuse(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let (module, function) = (edit.module(), edit.function());
    let Some(load) = tested_load(function, block) else { return false };
    let home = function.block_of(load).expect("a placed instruction");
    let pointer = function.operand(load, 0);
    let is_computed_here = pointer
        .as_inst()
        .is_some_and(|it| function.block_of(it) == Some(home) && function.opcode(it) != Opcode::Phi);
    if function.single_predecessor(home).is_some() || function.pad(home).is_some() || is_computed_here {
        return false;
    }
    let location = Location { module, function, load, pointer };
    match location.look_back(function.previous_inst(load), &mut { MAX_SCANNED }) {
        Finding::Available(available) => {
            reuse_own(edit, state, load, available);
            true
        }
        Finding::Untouched => reuse_from_predecessors(edit, state, load, home),
        Finding::Lost => false,
    }
}

/// The condition, or what it compares with a constant.
fn tested_load(function: &Function, block: BlockId) -> Option<InstId> {
    let tested = unfrozen(function, condition(function, block)?).as_inst()?;
    let is_comparison =
        function.inst(tested).predicate().is_some() && function.operand(tested, 1).is_constant();
    let value = if is_comparison { function.operand(tested, 0) } else { Value::Inst(tested) };
    function.defined_by(value, Opcode::Load).filter(|&load| function.inst(load).is_unordered())
}

fn reuse_own(edit: &mut Edit<'_>, state: &mut State<'_>, load: InstId, available: Available) {
    edit.step(|edit| {
        let access = available.access;
        share_metadata(edit, state, access, load, false);
        let value = match content_for(edit, load, available.content, load) {
            itself if itself == Value::Inst(load) => edit.poison(edit.function().inst(load).ty),
            value => value,
        };
        edit.replace(load, value);
        why!(load, access, value; "Replace the load {load}",
            "Nothing changes this memory between {access} and {load}, so the load would give {value}.")
    });
}

fn reuse_from_predecessors(edit: &mut Edit<'_>, state: &mut State<'_>, load: InstId, home: BlockId) -> bool {
    let function = edit.function();
    let sources = distinct(function.predecessors(home));
    let found: Vec<_> =
        sources.iter().filter_map(|&from| Some((from, available_at_end(edit, load, home, from)?))).collect();
    let has_value: FxHashMap<_, _> = found.iter().cloned().collect();
    let lacking: Vec<_> = function.predecessors(home).filter(|from| !has_value.contains_key(from)).collect();
    if found.is_empty() || !(lacking.is_empty() || can_move_to_top(edit, load)) {
        return false;
    }
    // One new load at most, on an edge of its own, so that the code does not grow and no other path pays.
    let reloading = match lacking[..] {
        [] => None,
        [only] if function.successors(only).len() == 1 && ends_in(function, only, Opcode::Br) => Some(only),
        _ if sources.iter().any(|&from| ends_in(function, from, Opcode::IndirectBr)) => return false,
        _ => {
            let purpose =
                why!(load; "", "They lack the value of {load}, and one load there will serve them alone.");
            Some(gather(edit, state, home, &lacking, "thread-pre-split", purpose))
        }
    };
    edit.step(|edit| {
        let reload = reloading.map(|from| (from, reload(edit, load, home, from)));
        let phi = join(edit, load, home, has_value, reload);
        for (_, available) in &found {
            share_metadata(edit, state, available.access, load, true);
        }
        let name = edit.function().inst(load).name_text().to_owned();
        edit.replace(load, Value::Inst(phi));
        edit.rename(phi, &name);
        let sources: Vec<_> = found.iter().map(|&(from, _)| from).collect();
        why!(load, home, sources; "Replace the load {load} by a phi",
            "The branch depends on {load} in {home}. On the way from {sources}, that memory has just been \
             loaded or stored, and nothing has changed it since. So a phi takes the load's place.")
        .and(reload.map(|(from, reload)| why!(from, reload; "", "Only {from} still loads it, as {reload}.")))
    });
    true
}

fn can_move_to_top(edit: &Edit<'_>, load: InstId) -> bool {
    let (module, function) = (edit.module(), edit.function());
    let mut above = successors(function.previous_inst(load), |&inst| function.previous_inst(inst));
    is_speculatable(module, function, load)
        || above.all(|inst| Effects::of(module, function, inst).always_continues())
}

/// The search goes on through blocks with one predecessor.
fn available_at_end(edit: &Edit<'_>, load: InstId, home: BlockId, mut from: BlockId) -> Option<Available> {
    let (module, function) = (edit.module(), edit.function());
    let pointer = function.value_on_entry(function.operand(load, 0), home, from);
    let mut budget = MAX_SCANNED;
    loop {
        match (Location { module, function, load, pointer })
            .look_back(Some(function.terminator(from)), &mut budget)
        {
            Finding::Available(available) => return Some(available),
            Finding::Untouched => from = function.single_predecessor(from)?,
            Finding::Lost => return None,
        }
    }
}

fn reload(edit: &mut Edit<'_>, load: InstId, home: BlockId, from: BlockId) -> InstId {
    let function = edit.function();
    let pointer = function.operand(load, 0);
    let on_entry = ValueMap::from_iter([(pointer, function.value_on_entry(pointer, home, from))]);
    let name = format!("{}.pr", function.inst(load).name_text());
    let reload =
        edit.clone_inst(load, Position::before(function, function.terminator(from)), &name, &on_entry);
    edit.keep_attachments(reload, &KEPT_METADATA);
    reload
}

fn join(
    edit: &mut Edit<'_>,
    load: InstId,
    home: BlockId,
    mut available: FxHashMap<BlockId, Available>,
    reload: Option<(BlockId, InstId)>,
) -> InstId {
    let phi = edit.prepend_phi(home, "", edit.function().inst(load).ty, []);
    edit.copy_location(load, phi);
    let mut values = FxHashMap::from_iter(reload.map(|(from, reload)| (from, Value::Inst(reload))));
    for from in edit.function().predecessors(home).collect::<Vec<_>>() {
        if let Some(Available { content, .. }) = available.remove(&from) {
            values.insert(from, content_for(edit, load, content, edit.function().terminator(from)));
        }
        edit.add_phi_entry(phi, values[&from], from);
    }
    phi
}

/// As a value of the type of `load`. A cast goes ahead of `next`.
fn content_for(edit: &mut Edit<'_>, load: InstId, content: Content, next: InstId) -> Value {
    let value = match content {
        Content::Value(value) => value,
        Content::Constant(constant) => edit.intern(constant),
    };
    let (from, to) = (edit.function().type_of(value), edit.function().inst(load).ty);
    let Some(opcode) = reinterpretation(edit.module(), from, to).filter(|_| from != to) else { return value };
    let cast = edit.build(Position::before(edit.function(), next), "", Instruction::new(opcode, to), [value]);
    edit.copy_location(load, cast);
    Value::Inst(cast)
}

/// If `access` is a load, it may promise no more than `load` did.
fn share_metadata(edit: &mut Edit<'_>, state: &mut State<'_>, access: InstId, load: InstId, stands_in: bool) {
    if edit.function().opcode(access) == Opcode::Load {
        edit.reconcile_metadata(access, load, stands_in);
        state.values.forget_value(access);
    }
}
