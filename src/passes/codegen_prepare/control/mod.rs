//! The transforms that change blocks, edges and terminators.

pub mod constant_branches;
pub mod count_zeros;
pub mod dead_blocks;
pub mod dead_phis;
pub mod debug_values;
pub mod empty_blocks;
pub mod fall_through;
pub mod indirect_edges;
pub mod indirect_offsets;
pub mod section_prefix;
pub mod selects;
pub mod slow_division;
pub mod split_conditions;
pub mod switch_phis;
pub mod switch_width;
pub mod tail_returns;
pub mod uniform_returns;
pub mod zero_branches;

use rustc_hash::FxHashMap;

use super::Rewrite;
use crate::analysis::value::Facts;
use crate::ir::{BlockId, Function, InstId, Name, Opcode, Value};

#[derive(Default)]
pub struct State {
    /// Blocks that have lost their last edge.
    orphans: Vec<BlockId>,
    /// The variable whose address each callee always returns.
    uniform_results: FxHashMap<Name, Option<Name>>,
}

/// Where the unconditional `br` that ends `block` leads.
fn jump_target(function: &Function, block: BlockId) -> Option<BlockId> {
    let jump = function.terminator(block);
    (function.opcode(jump) == Opcode::Br).then(|| function.operand(jump, 0).as_block())?
}

/// Where `phi` has its first entry for `from`.
fn entry_index(function: &Function, phi: InstId, from: BlockId) -> usize {
    let blocks = function.inst(phi).incoming_blocks();
    blocks.iter().position(|&block| block == from).expect("a phi has an entry for each edge")
}

fn value_from(function: &Function, phi: InstId, from: BlockId) -> Value {
    function.operand(phi, entry_index(function, phi, from))
}

impl Rewrite<'_, '_> {
    /// A new instruction on constants alone gives way to its result, as with LLVM's builder.
    fn folded(&mut self, inst: InstId) -> Value {
        let (module, function) = (self.module(), self.function());
        let facts = Facts { module, function, dominators: None };
        let is_constant = function.operands(inst).all(Value::is_constant);
        match is_constant.then(|| facts.simplify(inst)).flatten() {
            Some(result) => self.replace_by_simplified(inst, result),
            None => Value::Inst(inst),
        }
    }

    fn copy_attachments(&mut self, model: InstId, inst: InstId, kinds: &[&str]) {
        for kind in kinds {
            if let Some(node) = self.function().inst(model).attachment(kind).map(|found| found.node.clone()) {
                self.set_attachment(inst, kind, Some(node));
            }
        }
    }
}
