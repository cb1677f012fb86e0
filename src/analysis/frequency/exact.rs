//! The frequencies that the probabilities really imply: the solution of "a block runs as often as its
//! edges bring control to it". LLVM's differ in irreducible regions and in loops without an exit.
//!
//! Blocks are eliminated one by one, the cheapest first. Nothing is ever subtracted, so `f64` stays accurate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Cfg, Probabilities};
use crate::ir::{BlockId, Function};

/// A dense tangle takes cubic time, so the solver gives up after this many shortcuts beyond a few for each block.
const BUDGET: usize = 300_000;

#[derive(Clone, Default)]
struct Node {
    /// The chance of each other block coming next.
    onward: FxHashMap<BlockId, f64>,
    sources: FxHashSet<BlockId>,
    /// The chance of leaving the function, or of staying for ever in eliminated blocks.
    lost: f64,
    /// How often the caller sends control here.
    inflow: f64,
}

impl Node {
    fn cost(&self) -> usize {
        self.onward.len().saturating_mul(self.sources.len())
    }
}

/// A block's frequency in terms of the blocks that were eliminated after it.
struct Equation {
    block: BlockId,
    inflow: f64,
    terms: Vec<(BlockId, f64)>,
    /// The chance of not coming straight back.
    escape: f64,
}

/// Infinite where control never leaves a loop. Nothing if the graph is too tangled.
pub fn exact_frequencies(
    function: &Function,
    cfg: &Cfg,
    probabilities: &Probabilities,
) -> Option<SecondaryMap<BlockId, f64>> {
    let mut nodes = SecondaryMap::<BlockId, Node>::new();
    nodes[cfg.entry()].inflow = 1.0;
    for &from in cfg.reverse_postorder() {
        nodes[from].lost = f64::from(cfg.successors(from).is_empty());
        for (edge, &to) in function.edges(from).zip(cfg.successors(from)) {
            connect(&mut nodes, from, to, probabilities.of_edge(function, edge).probability.to_f64());
        }
    }

    let mut queue: BinaryHeap<_> =
        cfg.reverse_postorder().iter().map(|&b| Reverse((nodes[b].cost(), b))).collect();
    let mut equations = Vec::new();
    let mut budget = BUDGET + 4 * queue.len();
    while let Some(Reverse((estimate, block))) = queue.pop() {
        let cost = nodes[block].cost();
        if cost > estimate {
            queue.push(Reverse((cost, block)));
        } else {
            budget = budget.checked_sub(cost)?;
            equations.push(eliminate(&mut nodes, block));
        }
    }

    let mut frequencies = SecondaryMap::<BlockId, f64>::new();
    for Equation { block, inflow, terms, escape } in equations.into_iter().rev() {
        let arriving = inflow + terms.iter().map(|&(from, chance)| frequencies[from] * chance).sum::<f64>();
        frequencies[block] = if arriving > 0.0 { arriving / escape } else { 0.0 };
    }
    Some(frequencies)
}

fn connect(nodes: &mut SecondaryMap<BlockId, Node>, from: BlockId, to: BlockId, chance: f64) {
    if from != to && chance > 0.0 {
        *nodes[from].onward.entry(to).or_default() += chance;
        nodes[to].sources.insert(from);
    }
}

/// Leads every edge into `block` on to its successors.
fn eliminate(nodes: &mut SecondaryMap<BlockId, Node>, block: BlockId) -> Equation {
    let Node { onward, sources, lost, inflow } = std::mem::take(&mut nodes[block]);
    let escape = lost + onward.values().sum::<f64>();
    for (&to, chance) in &onward {
        nodes[to].sources.remove(&block);
        nodes[to].inflow += inflow * chance / escape;
    }
    let mut terms = Vec::new();
    for from in sources {
        let arriving = nodes[from].onward.remove(&block).unwrap_or_default();
        nodes[from].lost += if escape > 0.0 { arriving * lost / escape } else { arriving };
        for (&to, chance) in &onward {
            connect(nodes, from, to, arriving * chance / escape);
        }
        terms.push((from, arriving));
    }
    Equation { block, inflow, terms, escape }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Summary;
    use crate::random::for_each_function;

    #[test]
    fn every_block_runs_as_often_as_control_arrives() {
        for_each_function(|module, function| {
            let Summary { cfg, probabilities, .. } = Summary::of(module, &function);
            let exact = exact_frequencies(&function, &cfg, &probabilities).unwrap();
            let mut arriving = SecondaryMap::<BlockId, f64>::new();
            arriving[cfg.entry()] = 1.0;
            for edge in cfg.reverse_postorder().iter().flat_map(|&block| function.edges(block)) {
                let chance = probabilities.of_edge(&function, edge).probability.to_f64();
                arriving[function.destination(edge)] +=
                    if chance > 0.0 { exact[edge.from] * chance } else { 0.0 };
            }
            for block in function.blocks() {
                assert!(
                    arriving[block] == exact[block] || (arriving[block] / exact[block] - 1.0).abs() < 1e-6
                );
            }
        });
    }
}
