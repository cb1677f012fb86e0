//! Every value is defined on all paths to each of its uses. Unreachable code is exempt.

use cranelift_entity::SecondaryMap;

use super::{Faults, spell};
use crate::analysis::{Cfg, Dominators};
use crate::ir::{BlockId, Function, InstId, Module, Opcode, Value};

pub fn check(module: &Module, function: &Function, cfg: &Cfg, faults: &mut Faults) {
    let paths = Paths { function, cfg, dominators: Dominators::of(cfg) };
    let mut has_run: SecondaryMap<InstId, bool> = SecondaryMap::new();
    for &block in cfg.reverse_postorder() {
        for user in function.insts(block) {
            let incoming = function.inst(user).incoming_blocks();
            for (index, value) in function.operands(user).enumerate() {
                let Value::Inst(definition) = value else { continue };
                let is_available = match (function.block_of(definition), incoming.get(index)) {
                    (None, _) => faults.stand_ins.is_some(),
                    (Some(home), Some(&from)) => paths.reaches_phi(definition, home, from, block),
                    (Some(home), None) => has_run[definition] && paths.reaches(definition, home, block),
                };
                if !is_available && faults.is_wanted(user) {
                    let path =
                        incoming.get(index).map(|&from| format!(" from %{}", function.block_name(from)));
                    let value = spell(module, function, value);
                    let path = path.unwrap_or_default();
                    let cause = format!("control can get here{path} without defining it");
                    faults.add(user, format!("{value} does not dominate this use: {cause}"));
                }
            }
            has_run[user] = true;
        }
    }
}

struct Paths<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    dominators: Dominators,
}

impl Paths<'_> {
    /// The result of an `invoke` exists only once the call has returned, on its normal edge.
    fn normal_destination(&self, definition: InstId, home: BlockId) -> Option<BlockId> {
        (self.function.opcode(definition) == Opcode::Invoke).then(|| self.cfg.successors(home)[0])
    }

    fn reaches(&self, definition: InstId, home: BlockId, block: BlockId) -> bool {
        let Some(normal) = self.normal_destination(definition, home) else {
            return self.dominators.dominates(home, block);
        };
        let comes_by_the_edge = |&from: &BlockId| from == home || self.dominators.dominates(normal, from);
        self.dominators.dominates(normal, block)
            && self.cfg.predecessors(normal).iter().all(comes_by_the_edge)
    }

    fn reaches_phi(&self, definition: InstId, home: BlockId, from: BlockId, block: BlockId) -> bool {
        !self.cfg.is_reachable(from)
            || (from == home && self.normal_destination(definition, home) == Some(block))
            || self.reaches(definition, home, from)
    }
}
