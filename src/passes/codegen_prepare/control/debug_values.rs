//! Moves a debug record that names a value to after that value, if a transform has sunk it past the record.

use std::iter::successors;

use rustc_hash::FxHashSet;

use crate::edit::Edit;
use crate::ir::{Change, DebugRecord, InstId, Metadata, Opcode, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "debug-values", hook: Hook::Final(run) };

fn run(edit: &mut Edit<'_>, _: &mut State) -> bool {
    for block in edit.function().blocks().collect::<Vec<_>>() {
        let mut above = FxHashSet::default();
        for inst in edit.function().insts(block).collect::<Vec<_>>() {
            for index in (0..edit.function().debug_records(inst).len()).rev() {
                let function = edit.function();
                let Some(value) = subject(edit, &function.debug_records(inst)[index]) else { continue };
                let is_too_early = function.block_of(value).is_some_and(|home| {
                    if home == block {
                        !above.contains(&value)
                    } else {
                        !edit.dominators().dominates(home, block)
                    }
                });
                let mut below = successors(function.next_inst(value), |&next| function.next_inst(next));
                if is_too_early
                    && edit.dominators().is_reachable(block)
                    && let Some(to) = below.find(|&next| function.opcode(next) != Opcode::Phi)
                    && !function.opcode(to).is_pad()
                {
                    move_record(edit, inst, index, value, to);
                }
            }
            above.insert(inst);
        }
    }
    // No code has changed.
    false
}

fn subject(edit: &Edit<'_>, record: &DebugRecord) -> Option<InstId> {
    let Some(&Metadata::Value(value)) = record.operands.first().filter(|_| record.kind == "#dbg_value")
    else {
        return None;
    };
    edit.function().survivor(value).and_then(Value::as_inst)
}

fn move_record(edit: &mut Edit<'_>, from: InstId, index: usize, value: InstId, to: InstId) {
    edit.step(|edit| {
        let mut left = edit.function().debug_records(from).to_vec();
        let records = [&[left.remove(index)], edit.function().debug_records(to)].concat();
        edit.apply(Change::SetDebugRecords { inst: from, records: left });
        edit.apply(Change::SetDebugRecords { inst: to, records });
        why!(value; "Move a debug record after {value}",
            "A debug record named {value} at a place where that is not yet computed, so it now follows \
             {value}.")
    });
}
