//! A function's branches with their bias, and where a hint or a heuristic expects otherwise.

use rustc_hash::FxHashMap;

use super::figures::Figures;
use super::spot::{Disagreement, HotDetail, HotSpot};
use crate::analysis::{Probabilities, Summary};
use crate::ir::{BlockId, Edge, Function, InstId, Module, Value};
use crate::passes::expected_weights;

/// What `__builtin_expect` said of each branch before any pass ran, since a profile overwrites that.
pub struct Hints(FxHashMap<InstId, Vec<u32>>);

impl Hints {
    pub fn of(module: &Module, function: &Function) -> Self {
        let hint = |branch: InstId| {
            let is_lowered = module.has_expected_weights(function.inst(branch));
            let lowered = module.branch_weights(function, branch).filter(|_| is_lowered);
            Some((branch, lowered.or_else(|| expected_weights(module, function, branch))?))
        };
        Self(function.blocks().map(|block| function.terminator(block)).filter_map(hint).collect())
    }
}

pub fn branches(figures: &Figures<'_>, hints: &Hints) -> Vec<HotSpot> {
    let (module, function) = (figures.moment.module, figures.moment.function);
    let Summary { cfg, dominators, loops, .. } = figures.summary;
    let guesses = Probabilities::guessed(module, function, cfg, dominators, loops);
    let name = |block| function.block_name(block).plain();
    let row = |block: BlockId| {
        let branch = function.terminator(block);
        let measured = shares(function, block, |edge| figures.probability(edge));
        let (likeliest, bias) = favourite(&measured);
        let against = |rule, expected: Shares| {
            let (to, probability) = favourite(&expected);
            let is_wrong = probability > share(&expected, likeliest) && bias > share(&measured, to);
            is_wrong.then(|| Disagreement { rule, to: name(to), probability })
        };
        let hint = hints.0.get(&branch).filter(|weights| weights.len() == function.edges(block).len());
        let rule =
            figures.moment.carried.probabilities.of_edge(function, Edge { from: block, index: 0 }).rule;
        let is_measured = rule.is_measured() && !module.has_expected_weights(function.inst(branch));
        let disagrees = match hint {
            _ if !is_measured => None,
            Some(weights) => {
                let total: f64 = weights.iter().copied().map(f64::from).sum();
                against(
                    "__builtin_expect",
                    shares(function, block, |edge| f64::from(weights[edge.index]) / total),
                )
            }
            None => guesses.heuristic(function, block).and_then(|rule| {
                against(
                    rule,
                    shares(function, block, |edge| guesses.of_edge(function, edge).probability.to_f64()),
                )
            }),
        };
        let located =
            figures.located([branch].into_iter().chain(function.choice(block).and_then(Value::as_inst)));
        let spot = figures.spot(block, located, HotDetail::Branch { to: name(likeliest), bias, disagrees });
        HotSpot { guessed: spot.guessed || figures.is_counted && !is_measured, ..spot }
    };
    let is_ordinary = |to: &&BlockId| function.machine_block(**to).is_some_and(|to| !to.is_landing_pad);
    let is_branch = |&block: &BlockId| {
        let successors = cfg.successors(block);
        successors.len() > 1 && function.choice(block).is_some()
            || successors.iter().filter(is_ordinary).count() > 1
    };
    figures.blocks_that_ran().filter(is_branch).map(row).collect()
}

/// Of each destination, once.
type Shares = Vec<(BlockId, f64)>;

fn shares(function: &Function, block: BlockId, probability: impl Fn(Edge) -> f64) -> Shares {
    let mut edges: Vec<_> =
        function.edges(block).map(|edge| (function.destination(edge), probability(edge))).collect();
    edges.sort_by_key(|&(to, _)| to);
    let sum =
        |same: &[(BlockId, f64)]| (same[0].0, same.iter().map(|(_, share)| share).sum::<f64>().min(1.0));
    edges.chunk_by(|one, other| one.0 == other.0).map(sum).collect()
}

fn favourite(shares: &Shares) -> (BlockId, f64) {
    *shares.iter().rev().max_by(|one, other| one.1.total_cmp(&other.1)).expect("a branch has edges")
}

fn share(shares: &Shares, block: BlockId) -> f64 {
    shares.iter().find(|(to, _)| *to == block).map_or(0.0, |&(_, share)| share)
}
