//! Whether it pays to remove an empty block behind a `switch` or an `indirectbr`.
//!
//! A phi becomes a copy at the end of each predecessor. An edge out of a jump table cannot be split again
//! later, so without the block its copies run before the switch, whichever case is taken.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::analysis::Scaled;
use crate::edit::graph::{empty_block_successor, phi_needed_elsewhere};
use crate::edit::{Context, Edit, Entry, Ledger};
use crate::ir::{BlockId, Function, Opcode, Value};
use crate::passes::codegen_prepare::{State, Why, why};
use crate::passes::wording::block_name;

/// Keeping the block costs a copy and a jump each time that it runs; removing it, a copy for each switch.
const COST_RATIO: u64 = 2;

#[derive(Clone, Copy)]
pub struct Test {
    block: BlockId,
    source: BlockId,
    /// The frequencies of the switch, and of all its empty cases that bring the same values.
    of_source: u64,
    of_cases: u64,
    of_entry: u64,
}

/// For a switch and a destination, the `of_cases` of each empty case. It holds until the next rewrite.
#[derive(Default)]
pub struct Traffic(FxHashMap<(BlockId, BlockId), FxHashMap<BlockId, u64>>);

impl Traffic {
    /// Nothing if no copy would run more often.
    pub fn test(&mut self, edit: &Edit<'_>, state: &State, block: BlockId, to: BlockId) -> Option<Test> {
        let function = edit.function();
        let frequencies = state.heat.frequencies.as_ref()?;
        let source = function.unique_predecessor(block)?;
        let copied_anyway = function.inst(function.phis(to).next()?).incoming_blocks().contains(&source);
        if !matches!(function.opcode(function.terminator(source)), Opcode::Switch | Opcode::IndirectBr)
            || function.phis(block).next().is_some()
            || copied_anyway
        {
            return None;
        }
        let cases = self
            .0
            .entry((source, to))
            .or_insert_with(|| pooled(function, source, to, |block| frequencies.integer(block)));
        let [of_source, of_entry] = [source, function.entry()].map(|block| frequencies.integer(block));
        Some(Test { block, source, of_source, of_cases: cases[&block], of_entry })
    }
}

/// Cases that give every phi the same values would share their copies.
fn pooled(
    function: &Function,
    source: BlockId,
    to: BlockId,
    frequency: impl Fn(BlockId) -> u64,
) -> FxHashMap<BlockId, u64> {
    let is_case = |&block: &BlockId| {
        empty_block_successor(function, block) == Some(to)
            && function.unique_predecessor(block) == Some(source)
            && phi_needed_elsewhere(function, block, to).is_none()
    };
    let cases = function.predecessors(to).filter(is_case);
    let mut brought: FxHashMap<BlockId, SmallVec<[Value; 2]>> =
        cases.map(|case| (case, SmallVec::new())).collect();
    for (value, from) in function.phis(to).flat_map(|phi| function.incoming(phi)) {
        brought.entry(from).and_modify(|values| values.push(value));
    }
    let mut totals = FxHashMap::<_, u64>::default();
    for (&case, values) in &brought {
        let total = totals.entry(values).or_default();
        *total = total.saturating_add(frequency(case));
    }
    brought.iter().map(|(&case, values)| (case, totals[values])).collect()
}

impl Test {
    pub fn passes(self) -> bool {
        self.of_source <= self.of_cases.saturating_mul(COST_RATIO)
    }

    pub fn refusal(self) -> Why {
        why!(block = self.block, source = self.source; "Keep {block}: its copies are rare",
            "{block} is empty, but without it the copies for the phis after it would move into {source}, \
             which runs more than twice as often.")
        .ledger(move |before| self.ledger(before))
    }

    pub fn ledger(self, before: &Context<'_>) -> Ledger {
        let [source, cases] = [self.of_source, self.of_cases]
            .map(|frequency| Scaled::new(frequency, 0) / Scaled::new(self.of_entry, 0));
        let name = |block| block_name(before.function, block);
        let (sign, verdict) = if self.passes() { ("≤", "remove it") } else { (">", "keep it") };
        Ledger {
            title: "Where are the phis' copies cheaper?".into(),
            rows: vec![
                Entry::words(format!("Frequency of {}", name(self.source)), source),
                Entry::words(
                    format!("Of {}, and of empty cases with the same values", name(self.block)),
                    cases,
                ),
            ],
            result: format!("{source} {sign} {COST_RATIO} × {cases}: {verdict}"),
            note: "In the empty block the copies cost a jump too, so they count twice.".into(),
            ..Ledger::default()
        }
    }
}
