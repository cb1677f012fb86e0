//! How often blocks run, kept current while edges are threaded. An edge that bypasses a branch takes its traffic
//! away from one successor alone, so the branch's weights must change.
//!
//! As in LLVM, the figures are found once and then only adjusted, so they drift where a rewrite leaves them be.

use cranelift_entity::SecondaryMap;

use crate::analysis::{Probability, Summary};
use crate::edit::{Context, Edit, Entry, Ledger};
use crate::ir::{BlockId, Function};
use crate::passes::why::{Why, why};
use crate::passes::wording::block_name;

pub struct Profile {
    frequencies: SecondaryMap<BlockId, u64>,
    /// By successor index. An edge that has none gets an even share.
    probabilities: SecondaryMap<BlockId, Vec<Probability>>,
    /// The frequency that stands for once in each call.
    unit: u64,
}

impl Profile {
    pub fn is_weighed(edit: &Edit<'_>, block: BlockId) -> bool {
        let function = edit.function();
        function.successors(block).len() > 1
            && edit.module().branch_weights(function, function.terminator(block)).is_some()
    }

    pub fn of(edit: &Edit<'_>) -> Self {
        let (module, function) = (edit.module(), edit.function());
        let summary = Summary::of(module, function);
        let frequencies = summary.frequencies(module, function, &summary.probabilities);
        let unit = frequencies.integer(function.entry());
        let mut profile = Self { frequencies: SecondaryMap::new(), probabilities: SecondaryMap::new(), unit };
        for block in function.blocks() {
            profile.frequencies[block] = frequencies.integer(block);
            if summary.probabilities.has_row(block) {
                let edges = function.edges(block).map(|edge| summary.probabilities.of_edge(function, edge));
                profile.probabilities[block] = edges.map(|chance| chance.probability).collect();
            }
        }
        profile
    }

    /// How often control goes from `from` to `to`, by any edge.
    pub fn traffic(&self, function: &Function, from: BlockId, to: BlockId) -> u64 {
        let taken = function.successors(from).enumerate().filter(|&(_, target)| target == to);
        let probability = match &self.probabilities[from][..] {
            [] => Probability::ratio(taken.count() as u64, function.successors(from).len() as u64),
            row => taken.filter_map(|(index, _)| row.get(index).copied()).sum(),
        };
        probability.of(self.frequencies[from])
    }

    pub fn frequency(&self, block: BlockId) -> u64 {
        self.frequencies[block]
    }

    pub fn set_frequency(&mut self, block: BlockId, frequency: u64) {
        self.frequencies[block] = frequency;
    }

    pub fn set_probabilities(&mut self, block: BlockId, row: Vec<Probability>) {
        self.probabilities[block] = row;
    }

    pub fn copy_probabilities(&mut self, from: BlockId, to: BlockId) {
        self.probabilities[to] = self.probabilities[from].clone();
    }

    /// `new` is what `old` was.
    pub fn rename(&mut self, old: BlockId, new: BlockId) {
        self.frequencies[new] = self.frequencies[old];
        self.copy_probabilities(old, new);
    }

    /// What runs through `copy` no longer goes through `block` to its successor `to`. Rewrites the weights of
    /// `block`, if it has any, and returns a sentence on them.
    pub fn divert(&mut self, edit: &mut Edit<'_>, block: BlockId, copy: BlockId, to: BlockId) -> Option<Why> {
        let function = edit.function();
        let (whole, diverted) = (self.frequencies[block], self.frequencies[copy]);
        let even = Probability::ratio(1, function.successors(block).len() as u64);
        let flow = |(index, target)| {
            let before = self.probabilities[block].get(index).copied().unwrap_or(even).of(whole);
            Flow { to: target, before, after: before.saturating_sub(if target == to { diverted } else { 0 }) }
        };
        let flows: Vec<_> = function.successors(block).enumerate().map(flow).collect();
        let shares = shares(&flows);
        self.frequencies[block] = whole.saturating_sub(diverted);
        self.probabilities[block] = shares.clone();
        if !Self::is_weighed(edit, block) {
            return None;
        }
        let weights: Vec<_> = shares.iter().map(|share| share.0).collect();
        edit.change_branch_weights(edit.function().terminator(block), &weights);

        let diversion = Diversion { block, whole, diverted, flows, shares, unit: self.unit };
        let (old, new) = diversion.chances_of(to);
        let [before, after] =
            [whole, self.frequencies[block]].map(|frequency| per_call(frequency, self.unit));
        let why = why!(block, to, old, new, before, after; "",
            "The frequency of {block} falls from {before} to {after}, and its weights are written anew: the \
             chance of going to {to} was {old}, and is {new}.");
        Some(why.ledger(move |before| diversion.ledger(before)))
    }
}

/// `part` is at most `whole`, which is not zero. Both lose their low bits until they fit 32.
pub fn fraction(part: u64, whole: u64) -> Probability {
    let excess_bits = (whole.ilog2() + 1).saturating_sub(32);
    Probability::ratio(part >> excess_bits, whole >> excess_bits)
}

/// A sentence for a branch that is made of a select with these weights.
pub fn inherited([yes, no]: [u32; 2]) -> Why {
    why!(yes, no; "", "The branch gets the select's weights, {yes} : {no}.")
}

/// The traffic of one edge.
struct Flow {
    to: BlockId,
    before: u64,
    after: u64,
}

/// LLVM rounds twice: to shares of the greatest flow, and then to shares of their sum.
fn shares(flows: &[Flow]) -> Vec<Probability> {
    let Some(most) = flows.iter().map(|flow| flow.after).max().filter(|&most| most > 0) else {
        return vec![Probability::ratio(1, flows.len() as u64); flows.len()];
    };
    let rough: Vec<_> = flows.iter().map(|flow| u64::from(fraction(flow.after, most).0)).collect();
    let sum = rough.iter().sum();
    rough.into_iter().map(|part| Probability::ratio(part, sum)).collect()
}

struct Diversion {
    block: BlockId,
    whole: u64,
    diverted: u64,
    flows: Vec<Flow>,
    shares: Vec<Probability>,
    unit: u64,
}

impl Diversion {
    /// Before and after.
    fn chances_of(&self, to: BlockId) -> (Probability, Probability) {
        let edges = || self.flows.iter().zip(&self.shares).filter(|(flow, _)| flow.to == to);
        let before = edges().map(|(flow, _)| fraction(flow.before, self.whole.max(1))).sum();
        (before, edges().map(|(_, &share)| share).sum())
    }

    fn ledger(&self, before: &Context<'_>) -> Ledger {
        let figure = |frequency| per_call(frequency, self.unit);
        let row = |(flow, share): (&Flow, &Probability)| {
            let figures = [figure(flow.before), figure(flow.after), share.percent(), share.0.to_string()];
            Entry::code(block_name(before.function, flow.to), figures)
        };
        let rest = self.whole.saturating_sub(self.diverted);
        Ledger {
            title: format!("Frequencies and weights of {}", block_name(before.function, self.block)),
            columns: vec!["Edge to", "Before", "After", "Chance", "Weight"],
            rows: self.flows.iter().zip(&self.shares).map(row).collect(),
            result: format!("{} − {} threaded = {}", figure(self.whole), figure(self.diverted), figure(rest)),
            note:
                "Frequencies are runs in each call, and never fall below 0. A weight is a chance times 2^31."
                    .into(),
        }
    }
}

/// With four significant digits, or all whole ones.
fn per_call(frequency: u64, unit: u64) -> String {
    let runs = frequency as f64 / unit as f64;
    if frequency == 0 {
        return "0".into();
    }
    let text = format!("{runs:.*}", (3.0 - runs.log10().floor()).max(0.0) as usize);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}
