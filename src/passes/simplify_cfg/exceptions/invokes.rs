//! Invokes of one function that unwind to one pad, and return to one block or never, become a single invoke.
//! Phis choose its arguments.

use crate::analysis::likeness::Likeness;
use crate::edit::graph::is_dead_end;
use crate::edit::{Edit, ValueMap};
use crate::ir::{BlockId, Edge, InstId, Opcode, Position, Use, Value};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, state: &mut State, pad: BlockId) -> bool {
    let function = edit.function();
    if !state.tuning.sinks || function.pad(pad).is_none_or(|inst| function.opcode(inst) != Opcode::LandingPad)
    {
        return false;
    }
    let likeness = Likeness { module: edit.module(), function };
    let mut groups: Vec<Vec<BlockId>> = Vec::new();
    for from in function.predecessors(pad) {
        match groups.iter_mut().find(|group| can_merge(likeness, pad, [group[0], from])) {
            Some(group) => group.push(from),
            None => groups.push(vec![from]),
        }
    }
    groups.retain(|group| group.len() > 1);
    let has_groups = !groups.is_empty();
    for blocks in groups {
        edit.step(|edit| {
            let merged = merge(edit, &blocks);
            why!(merged, blocks, pad; "Merge the invokes of {blocks}",
                "{blocks} invoke the same function, unwind to {pad} and go on alike. One invoke in \
                 {merged} does it for all of them.")
        });
    }
    has_groups
}

fn can_merge(likeness: Likeness<'_>, pad: BlockId, blocks: [BlockId; 2]) -> bool {
    let function = likeness.function;
    let [one, other] = blocks.map(|block| function.terminator(block));
    let returns_to = blocks.map(|from| {
        Some(function.destination(Edge { from, index: 0 })).filter(|&to| !is_dead_end(function, to))
    });
    let takes_either = |phi| {
        let values = blocks.map(|from| function.incoming_value(phi, from));
        values[0] == values[1] || values == [one, other].map(Value::Inst)
    };
    let may_differ = |index| {
        function.operand(one, index) == function.operand(other, index)
            || [one, other].iter().all(|&invoke| likeness.may_vary(Use::new(invoke, index)))
    };
    likeness.callees_match(one, other)
        && returns_to[0] == returns_to[1]
        && [one, other].iter().all(|&it| !likeness.resists_merging(it) && !likeness.is_inline_assembly(it))
        && returns_to[0].is_none_or(|to| function.phis(to).all(takes_either))
        && function.phis_agree(pad, blocks[0], blocks[1])
        && likeness.is_same_operation(one, other)
        && (0..function.successor_slots(one).start).all(may_differ)
}

/// Returns the block of the new invoke.
fn merge(edit: &mut Edit<'_>, blocks: &[BlockId]) -> BlockId {
    let function = edit.function();
    let invokes: Vec<InstId> = blocks.iter().map(|&block| function.terminator(block)).collect();
    let stem = function.block_name(blocks[0]).text().to_owned();
    let never_returns = is_dead_end(function, function.destination(Edge { from: blocks[0], index: 0 }));
    let block = edit.insert_block(&format!("{stem}.invoke"), blocks[0]);
    let merged = edit.clone_inst(invokes[0], Position::end(block), "", &ValueMap::default());
    if never_returns {
        let end = edit.insert_block(&format!("{stem}.cont"), block);
        edit.append_unreachable(end);
        edit.set_destination(Edge { from: block, index: 0 }, end);
    }
    for (index, value) in edit.function().operands(merged).enumerate().collect::<Vec<_>>() {
        let function = edit.function();
        let entries: Vec<_> =
            invokes.iter().map(|&it| function.operand(it, index)).zip(blocks.iter().copied()).collect();
        if value.as_block().is_none() && entries.iter().any(|entry| entry.0 != value) {
            let phi =
                edit.insert_phi(Position::before(function, merged), "", function.type_of(value), &entries);
            edit.set_operand(Use::new(merged, index), Value::Inst(phi));
        }
    }
    for to in edit.function().successors(block).collect::<Vec<_>>() {
        edit.add_phi_source(to, block, blocks[0]);
    }
    for (&from, &invoke) in blocks.iter().zip(&invokes) {
        for to in edit.function().successors(from).collect::<Vec<_>>() {
            edit.remove_predecessor(to, from);
        }
        Builder::before(edit, invoke).jump(block);
        edit.widen_location(merged, invoke);
        edit.weaken_attributes(merged, invoke);
        edit.replace(invoke, Value::Inst(merged));
    }
    block
}
