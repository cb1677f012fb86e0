//! Removes blocks that hold only phis and a jump. Passes leave them on edges, and each would cost a jump.

mod traffic;

use rustc_hash::{FxHashMap, FxHashSet};

use self::traffic::Traffic;
use super::fall_through;
use crate::edit::Edit;
use crate::edit::graph::{PhiObstacle, check_bypass, empty_block_successor};
use crate::ir::{BlockId, Function, Opcode};
use crate::passes::codegen_prepare::{Hook, State, Transform, Why, why};

pub const TRANSFORM: Transform = Transform { name: "empty-blocks", hook: Hook::First(run) };

fn run(edit: &mut Edit<'_>, state: &mut State) -> bool {
    if edit.function().blocks().all(|block| empty_block_successor(edit.function(), block).is_none()) {
        return false;
    }
    let preheaders = preheaders(edit);
    let mut traffic = Traffic::default();
    let mut has_changed = false;
    // A block that has absorbed another takes that one's turn too.
    let mut merged_into = FxHashMap::default();
    for turn in edit.function().blocks().skip(1).collect::<Vec<_>>() {
        let block = merged_into.get(&turn).copied().unwrap_or(turn);
        let Some(to) = empty_block_successor(edit.function(), block) else { continue };
        let jump = edit.function().terminator(block);
        if let Some(why) = obstacle(edit.function(), block, to, preheaders.contains(&block)) {
            state.refuse(edit, jump, why);
            continue;
        }
        let test = traffic.test(edit, state, block, to);
        if let Some(test) = test.filter(|test| !test.passes()) {
            state.refuse(edit, jump, test.refusal());
            continue;
        }
        if edit.function().predecessors(to).nth(1).is_some() {
            edit.step(|edit| {
                edit.bypass_empty_block(block, to);
                let why = why!(block, to; "Remove empty {block}",
                    "{block} does nothing but jump to {to}, so its predecessors now go there themselves.");
                match test {
                    Some(test) => why.ledger(move |before| test.ledger(before)),
                    None => why,
                }
            });
        } else if fall_through::merge(edit, state, to) {
            merged_into.insert(to, block);
        }
        traffic = Traffic::default();
        has_changed = true;
    }
    has_changed
}

fn preheaders(edit: &Edit<'_>) -> FxHashSet<BlockId> {
    let loops = edit.loops();
    loops.preorder().filter_map(|(id, _)| loops.preheader(edit.function(), id)).collect()
}

/// Why the empty `block` must stay, whatever it costs.
fn obstacle(function: &Function, block: BlockId, to: BlockId, is_preheader: bool) -> Option<Why> {
    match check_bypass(function, block, to) {
        Ok(()) => {}
        Err(PhiObstacle::NeededElsewhere(phi)) => {
            return Some(why!(block, phi, to; "Keep {block}: its phi is needed",
                "{block} only jumps to {to}, but its phi {phi} is used by more than the phis on that edge."));
        }
        Err(PhiObstacle::TellsEdgesApart { phi, from }) => {
            return Some(why!(block, phi, from, to; "Keep {block}: a phi tells its edges apart",
                "{from} reaches {to} both directly and through the empty {block}, and {phi} needs a \
                 different value for each way."));
        }
    }
    let has_plain_way_in =
        function.single_predecessor(block).is_some_and(|from| function.successors(from).len() == 1);
    if is_preheader && !has_plain_way_in {
        return Some(why!(block, to; "Keep {block}: a preheader",
            "{block} is empty, but it is the preheader of the loop at {to}. Without it the edge into the \
             loop would be critical, and a spill meant for it could land inside the loop."));
    }
    let is_assembly = |&from: &BlockId| function.opcode(function.terminator(from)) == Opcode::CallBr;
    let mut assembly = function.predecessors(block).filter(is_assembly);
    let from = assembly.find(|&from| function.successors(from).any(|other| other == to))?;
    Some(why!(block, from, to; "Keep {block}: a target of callbr",
        "The callbr in {from} already has {to} as a target, and may not get it twice."))
}
