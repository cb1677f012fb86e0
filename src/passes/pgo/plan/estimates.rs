//! LLVM's guess at how often each block and edge runs, which decides where counters are cheap.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::analysis::{Chance, Loops, Probabilities, Probability, Summary};
use crate::edit::{Edit, IndirectSplit, indirect_targets, needs_indirect_split};
use crate::ir::{BlockId, Edge, Function};
use crate::passes::split_wording::indirect_target_split;

pub struct Estimates {
    pub probabilities: Probabilities,
    pub irreducible_headers: Vec<BlockId>,
    frequencies: SecondaryMap<BlockId, u64>,
    loops: Loops,
}

impl Estimates {
    /// First frees the targets of `indirectbr` from critical edges, on which no counter could stand. Like
    /// LLVM, it estimates before that and mends the estimates, which is not the same as estimating after.
    pub fn after_indirect_splits(edit: &mut Edit<'_>) -> Self {
        let module = edit.module();
        let function = edit.function();
        let summary = Summary::of(module, function);
        let solved = summary.frequencies(module, function, &summary.probabilities);
        let mut estimates = Self {
            irreducible_headers: solved.irreducible_headers().to_vec(),
            frequencies: function.blocks().map(|block| (block, solved.integer(block))).collect(),
            probabilities: summary.probabilities,
            loops: summary.loops,
        };
        for target in indirect_targets(function) {
            if needs_indirect_split(edit.function(), target) {
                edit.step(|edit| {
                    let chances = estimates.take_chances(edit.function(), target);
                    let split = edit.split_indirect_target(target);
                    estimates.probabilities.set(split.body, chances.into());
                    estimates.share_out(edit.function(), &split);
                    indirect_target_split(&split)
                });
            }
        }
        estimates
    }

    pub fn frequency(&self, block: BlockId) -> u64 {
        self.frequencies[block]
    }

    /// The probability of reaching each successor of `from`, by whichever edge.
    pub fn destinations(&self, function: &Function, from: BlockId) -> FxHashMap<BlockId, Probability> {
        let mut edges = FxHashMap::<BlockId, Vec<Edge>>::default();
        for edge in function.edges(from) {
            edges.entry(function.destination(edge)).or_default().push(edge);
        }
        edges
            .into_iter()
            .map(|(to, edges)| (to, self.probabilities.of_edges(function, from, &edges)))
            .collect()
    }

    pub fn enters_loop(&self, from: BlockId, to: BlockId) -> bool {
        self.loops.headed_by(to).is_some_and(|entered| !self.loops.contains(entered, from))
    }

    fn take_chances(&mut self, function: &Function, block: BlockId) -> Vec<Chance> {
        let chances = function.edges(block).map(|edge| self.probabilities.of_edge(function, edge)).collect();
        self.probabilities.erase(block);
        chances
    }

    fn share_out(&mut self, function: &Function, split: &IndirectSplit) {
        let whole = self.frequencies[split.target];
        self.frequencies[split.body] = whole;
        // LLVM adds a source's whole flow once for each of its edges.
        let flow = |edges: &[Edge]| {
            let flow = self
                .probabilities
                .of_edges(function, edges[0].from, edges)
                .of(self.frequencies[edges[0].from]);
            flow.saturating_mul(edges.len() as u64)
        };
        let direct = split.edges.chunk_by(|a, b| a.from == b.from).map(flow).fold(0, u64::saturating_add);
        self.frequencies[split.direct] = direct;
        self.frequencies[split.target] = whole.saturating_sub(direct);
    }
}
