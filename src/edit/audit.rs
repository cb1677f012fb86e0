//! For tests: the analyses that an edit has updated equal those computed afresh.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Edit;
use crate::analysis::memory::{MemorySsa, Version};
use crate::analysis::{Cfg, Dominators, LoopNest, Loops};
use crate::ir::{BlockId, Function, Value};

/// The edit has been asked to require the loops. That shows that it has not simply started again.
pub fn check_graph_analyses(edit: &Edit<'_>) {
    assert!(edit.has_required_loops());
    let cfg = Cfg::of(edit.function());
    let kept = edit.dominators();
    let fresh = Dominators::of(&cfg);
    assert_eq!(kept.preorder().collect::<BTreeSet<_>>(), fresh.preorder().collect());
    for &block in cfg.blocks() {
        assert_eq!(kept.parent(block), fresh.parent(block));
        assert!(
            cfg.blocks().iter().all(|&other| kept.dominates(block, other) == fresh.dominates(block, other))
        );
    }
    assert_eq!(nest(edit.loops(), &cfg), nest(&LoopNest::of(&cfg, &Loops::of(&cfg, &fresh)), &cfg));
}

pub fn check_memory(edit: &Edit<'_>) {
    assert!(edit.has_memory());
    let function = edit.function();
    let cfg = Cfg::of(edit.function());
    let fresh = MemorySsa::of(edit.module(), function, &cfg, &Dominators::of(&cfg));
    assert_eq!(
        without_trivial_phis(edit.memory(), function, &cfg),
        without_trivial_phis(&fresh, function, &cfg)
    );
}

/// By each loop's header.
fn nest(loops: &LoopNest, cfg: &Cfg) -> BTreeMap<BlockId, String> {
    let describe = |(id, depth)| {
        let mut blocks = loops.blocks(id).to_vec();
        blocks.sort_unstable();
        assert!(cfg.blocks().iter().all(|block| loops.contains(id, *block) == blocks.contains(block)));
        let own: Vec<_> = blocks.iter().filter(|&&block| loops.innermost(block) == Some(id)).collect();
        let parent = loops.parent(id).map(|parent| loops.header(parent));
        (loops.header(id), format!("{depth} deep in {parent:?}: {own:?} of {blocks:?}"))
    };
    loops.preorder().map(describe).collect()
}

/// A line for each access and phi, which names a version by the instruction or block that makes it.
fn without_trivial_phis(memory: &MemorySsa, function: &Function, cfg: &Cfg) -> Vec<String> {
    let phis: Vec<_> = function.blocks().filter_map(|block| Some((block, memory.phi(block)?))).collect();
    let accesses: Vec<_> =
        function.locals().filter_map(|inst| Some((inst, memory.access(inst.as_inst()?)?))).collect();
    let mut makers = HashMap::from([(Version::LIVE_ON_ENTRY, None)]);
    makers.extend(accesses.iter().filter_map(|&(inst, access)| Some((access.makes?, Some(inst)))));
    makers.extend(phis.iter().map(|&(block, phi)| (phi.makes, Some(Value::Block(block)))));
    for _ in &phis {
        for &(block, phi) in &phis {
            let itself = Some(Value::Block(block));
            let live = phi.incoming.iter().filter(|entry| cfg.is_reachable(entry.0));
            let others: Vec<_> =
                live.map(|entry| makers[&entry.1]).filter(|&maker| maker != itself).collect();
            if others.iter().all(|&maker| maker == others[0]) {
                for maker in makers.values_mut().filter(|maker| **maker == itself) {
                    *maker = others[0];
                }
            }
        }
    }
    let mut lines: Vec<_> =
        accesses.iter().map(|(inst, access)| format!("{inst:?} {:?}", makers[&access.sees])).collect();
    for (block, phi) in phis {
        let mut entries = phi.incoming.clone();
        let mut sources = cfg.predecessors(block).to_vec();
        entries.sort_by_key(|entry| entry.0);
        sources.sort_unstable();
        assert!(entries.iter().map(|entry| entry.0).eq(sources));
        if makers[&phi.makes] == Some(Value::Block(block)) {
            lines.extend(
                entries.iter().map(|(from, version)| format!("{block:?} {from:?} {:?}", makers[version])),
            );
        }
    }
    lines
}
