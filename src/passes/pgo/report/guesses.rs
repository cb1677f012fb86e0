//! Guess against truth: what LLVM expected of each branch, and what the branch did.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::edit::Place;
use crate::ir::{BlockId, Edge, Function};
use crate::passes::pgo::apply::Recovered;
use crate::passes::wording::block_name;

/// The edge of a branch that was taken most often beyond what was expected.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Guess {
    pub function: usize,
    pub block: u32,
    /// The index of the edge among its block's.
    pub edge: usize,
    pub from: String,
    /// As in the input, before any split.
    pub to: String,
    pub heuristic: &'static str,
    /// Probabilities, from 0 to 1.
    pub guessed: f64,
    pub measured: f64,
    /// Of the edge.
    pub count: f64,
    /// Of all edges of the branch.
    pub branch_count: f64,
    /// How many runs of the branch the guess sends the wrong way.
    pub misplaced: f64,
}

impl Guess {
    /// The worst first.
    pub(super) fn all(index: usize, function: &Function, recovered: &Recovered<'_>) -> Vec<Self> {
        let network = &recovered.plan.network;
        let probabilities = &recovered.plan.estimates.probabilities;
        let counts: FxHashMap<_, _> =
            recovered.counts.of_links(network).map(|(link, count)| (link.place, count)).collect();
        // A link that was split comes before its halves.
        let destinations: FxHashMap<_, _> =
            network.links.iter().rev().map(|link| (link.place, link.to)).collect();
        let count = |edge| counts.get(&Place::Edge(edge)).map_or(0.0, |&count| count as f64);
        let guessed = |edge| probabilities.of_edge(function, edge).probability.to_f64();
        let guess = |block: BlockId| {
            let branch_count = Some(function.edges(block).map(count).sum()).filter(|&sum: &f64| sum > 0.0)?;
            let excess = |edge: Edge| count(edge) - guessed(edge) * branch_count;
            let edge = function.edges(block).max_by(|&a, &b| excess(a).total_cmp(&excess(b)))?;
            Some(Self {
                function: index,
                block: block.as_u32(),
                edge: edge.index,
                from: block_name(function, block),
                to: block_name(function, destinations[&Place::Edge(edge)]?),
                heuristic: probabilities.heuristic(function, block).unwrap_or("None: an even split"),
                guessed: guessed(edge),
                measured: count(edge) / branch_count,
                count: count(edge),
                branch_count,
                misplaced: function.edges(block).map(|edge| excess(edge).max(0.0)).sum(),
            })
        };
        let branches = function.blocks().filter(|&block| function.successors(block).len() > 1);
        let mut guesses: Vec<_> = branches.filter_map(guess).collect();
        guesses.sort_by(|a, b| b.misplaced.total_cmp(&a.misplaced));
        guesses
    }
}
