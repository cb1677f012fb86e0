//! Copying a block for the edges from one predecessor.

use rustc_hash::FxHashMap;

use super::State;
use crate::edit::graph::distinct;
use crate::edit::{Edit, Subject, ValueMap, mapped};
use crate::ir::{BlockId, Opcode, Position, Value};
use crate::passes::why::{Why, why};

/// Leads the edges from `sources`, one for each mention, into `block` through a new block, which is returned.
/// `purpose` is a sentence that says what for.
pub fn gather(
    edit: &mut Edit<'_>,
    state: &mut State<'_>,
    block: BlockId,
    sources: &[BlockId],
    suffix: &str,
    purpose: Why,
) -> BlockId {
    let function = edit.function();
    let traffic: Option<FxHashMap<_, _>> = state.profile.as_ref().map(|profile| {
        distinct(sources.iter().copied())
            .into_iter()
            .map(|from| (from, profile.traffic(function, from, block)))
            .collect()
    });
    let mut gathered = block;
    edit.step(|edit| {
        gathered = edit.gather_predecessors(block, sources, suffix);
        why!(block, gathered, sources = distinct(sources.iter().copied()); "Gather edges into {block}",
            "The edges from {sources} now reach {block} through {gathered}.")
        .and(purpose)
    });
    if let Some((profile, traffic)) = state.profile.as_mut().zip(traffic) {
        let sum =
            edit.function().predecessors(gathered).map(|from| traffic[&from]).fold(0, u64::saturating_add);
        profile.set_frequency(gathered, sum);
    }
    gathered
}

/// The step that threads an edge. `remarks` are the sentences on what is known and what it costs.
pub fn lead_past(edit: &mut Edit<'_>, state: &mut State<'_>, [from, block, to]: [BlockId; 3], remarks: Why) {
    state.values.thread_edge(edit.function(), block, to);
    edit.step(|edit| {
        let copy = reroute(edit, state, [from, block], Some(to));
        let weights = state.profile.as_mut().and_then(|profile| profile.divert(edit, block, copy, to));
        why!(from, block, to; "Thread {from} past {block} to {to}",
            "When {block} is reached from {from}, it can go on to {to} without a test.")
        .and(remarks)
        .and(why!(from, copy; "", "So {from} gets the copy {copy}, which ends in a plain jump."))
        .and(weights)
        .about(Subject { blocks: vec![from, block, to], ..Subject::default() })
    });
}

/// The edges from `from` lead to a copy of `block`, which is returned. With `jump`, that ends in a jump there,
/// and not in the terminator of `block`.
pub fn reroute(
    edit: &mut Edit<'_>,
    state: &mut State<'_>,
    [from, block]: [BlockId; 2],
    jump: Option<BlockId>,
) -> BlockId {
    let name = format!("{}.thread", edit.function().block_name(block).text());
    let copy = edit.insert_block(&name, if jump.is_some() { from } else { block });
    if let Some(profile) = &mut state.profile {
        profile.set_frequency(copy, profile.traffic(edit.function(), from, block));
    }
    let copies = fill(edit, [from, block], copy, jump);
    for to in edit.function().successors(copy).collect::<Vec<_>>() {
        edit.copy_phi_entries(to, [block, copy], &copies);
    }
    for edge in edit.function().edges(from) {
        if edit.function().destination(edge) == block {
            edit.remove_phi_source(block, from);
            edit.set_destination(edge, copy);
        }
    }
    join_values(edit, block, copy, &copies);
    edit.simplify_block(copy);
    copy
}

fn fill(edit: &mut Edit<'_>, [from, block]: [BlockId; 2], copy: BlockId, jump: Option<BlockId>) -> ValueMap {
    let mut copies = ValueMap::default();
    let end = Position::end(copy);
    for inst in edit.function().insts(block).collect::<Vec<_>>() {
        let function = edit.function();
        let name = function.inst(inst).name_text().to_owned();
        let new = match jump.filter(|_| inst == function.terminator(block)) {
            Some(to) => {
                let jump = edit.append_jump(copy, to, Vec::new());
                edit.copy_location(inst, jump);
                jump
            }
            // Its value may come from the block itself, and must then be mended like any other use.
            None if function.opcode(inst) == Opcode::Phi => edit.insert_phi(
                end,
                &name,
                function.inst(inst).ty,
                &[(function.incoming_value(inst, from), from)],
            ),
            None => edit.clone_inst(inst, end, &name, &copies),
        };
        edit.clone_debug_records(inst, new, &copies);
        copies.insert(Value::Inst(inst), Value::Inst(new));
    }
    edit.renew_scopes(&edit.function().insts(copy).collect::<Vec<_>>(), "thread");
    copies
}

/// Each value of `block` has a copy in `beside`. A use beyond the two gets whichever has run.
pub fn join_values(edit: &mut Edit<'_>, block: BlockId, beside: BlockId, copies: &ValueMap) {
    let mut next = edit.function().insts(block).next();
    while let Some(inst) = next {
        let function = edit.function();
        let uses: Vec<_> =
            function.uses(Value::Inst(inst)).filter(|&at| function.block_of_use(at) != block).collect();
        edit.join_with_copy(inst, mapped(copies, Value::Inst(inst)), beside, uses.into_iter().rev());
        next = edit.function().next_inst(inst);
    }
}
