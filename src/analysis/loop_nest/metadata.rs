//! What a loop's metadata says.

use super::LoopNest;
use crate::analysis::LoopId;
use crate::analysis::effects::Effects;
use crate::ir::{Function, InstId, Module};

/// The kind of attachment, which sits on the branch of each latch.
pub const LOOP_METADATA: &str = "llvm.loop";

impl LoopNest {
    /// The operands of the node that all latches agree on. The first is the node itself.
    pub fn properties<'a>(&self, module: &'a Module, function: &'a Function, id: LoopId) -> Vec<&'a str> {
        let node_of =
            |latch| Some(&*function.inst(function.terminator(latch)).attachment(LOOP_METADATA)?.node);
        let mut nodes = self.latches(function, id).map(node_of);
        let agreed = nodes.next().flatten().filter(|&first| nodes.all(|node| node == Some(first)));
        let operands = agreed.and_then(|node| module.node_operands(node));
        operands.filter(|operands| operands.first() == agreed.as_ref()).unwrap_or_default()
    }

    /// Whether every access to memory in the loop is marked as independent of the other iterations.
    pub fn is_annotated_parallel(&self, module: &Module, function: &Function, id: LoopId) -> bool {
        let properties = self.properties(module, function, id);
        let Some(&itself) = properties.first() else { return false };
        let mut options = properties.iter().filter_map(|option| module.node_operands(option));
        let groups = options.find(|option| option.first() == Some(&"!\"llvm.loop.parallel_accesses\""));
        // An attachment is one of the wanted nodes, or lists one.
        let names = |inst: InstId, kind, wanted: &[&str]| {
            function.inst(inst).attachment(kind).is_some_and(|found| {
                let listed = module.node_operands(&found.node).unwrap_or_default();
                wanted.iter().any(|node| *node == found.node || listed.contains(node))
            })
        };
        let insts = self.blocks(id).iter().flat_map(|&block| function.insts(block));
        insts.filter(|&inst| Effects::of(module, function, inst).touches_memory()).all(|inst| {
            names(inst, "llvm.access.group", groups.as_deref().unwrap_or_default())
                || names(inst, "llvm.mem.parallel_loop_access", &[itself])
        })
    }
}
