//! Each block's place in the loop nest, and what it is to the loops next to it.

use rustc_hash::FxHashMap;

use super::{Note, Notes, Topic};
use crate::analysis::Summary;
use crate::ir::{BlockId, Function};

pub fn add(notes: &mut Notes, function: &Function, summary: &Summary) {
    let Summary { cfg, loops, .. } = summary;
    let name = |block: BlockId| format!("%{}", function.block_name(block));
    let mut say = |block: BlockId, text| notes[block].push(Note { topic: Topic::Loops, above: None, text });
    for &block in cfg.reverse_postorder() {
        if let Some(id) = loops.innermost(block) {
            let header = loops.get(id).header;
            let roles = [
                (header == block, "header"),
                (cfg.successors(block).contains(&header), "latch"),
                (cfg.successors(block).iter().any(|&to| !loops.contains(id, to)), "exiting"),
            ];
            let roles: String =
                roles.iter().filter(|role| role.0).map(|role| format!(", {}", role.1)).collect();
            say(block, format!("in loop {}, depth {}{roles}", name(header), loops.around(block).count()));
        }
        if let [header] = *cfg.successors(block)
            && let Some(id) = loops.headed_by(header).filter(|&id| !loops.contains(id, block))
            && cfg.predecessors(header).iter().all(|&from| from == block || loops.contains(id, from))
        {
            say(block, format!("preheader of {}", name(header)));
        }
        // How many of the block's edges come out of each loop.
        let mut leaving = FxHashMap::<BlockId, usize>::default();
        for from in cfg.reachable_predecessors(block) {
            let left = loops.around(from).take_while(|&id| !loops.contains(id, block));
            for id in left {
                *leaving.entry(loops.get(id).header).or_default() += 1;
            }
        }
        let mut leaving: Vec<_> = leaving.into_iter().collect();
        leaving.sort_unstable();
        for (header, edges) in leaving {
            let kind = if edges == cfg.predecessors(block).len() { "dedicated" } else { "shared" };
            say(block, format!("{kind} exit of {}", name(header)));
        }
    }
}
