//! A machine block's edges: those that it states, or those that LLVM infers, and which of them falls through.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{Block, Form, Successor, offset_in};
use crate::error::Fault;
use crate::graph::Probability;
use crate::ir::MachineInstruction;

/// The instructions after which control never goes on, of all of LLVM's targets: those whose `MCInstrDesc` says
/// `isBarrier`. The few names that mean a barrier on one target and something common on another are left out.
static BARRIERS: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| include_str!("barriers.txt").split_whitespace().collect());

/// How LLVM stores a probability that is not known.
const UNKNOWN: u32 = u32::MAX;

#[derive(Default)]
pub struct Edges {
    /// Positions among the blocks.
    pub successors: Vec<usize>,
    pub probabilities: Vec<Probability>,
    pub are_stated: bool,
    /// An index into `successors`.
    pub fall_through: Option<usize>,
}

struct Graph<'a> {
    blocks: &'a [Block<'a>],
    positions: FxHashMap<u32, usize>,
    text: &'a str,
    form: Form,
}

/// One for each of `blocks`, which are read from `text`.
pub fn of_all(blocks: &[Block<'_>], text: &str, form: Form) -> Result<Vec<Edges>, Fault> {
    let mut positions = FxHashMap::default();
    for (position, Block { number, label, .. }) in blocks.iter().enumerate() {
        if positions.insert(*number, position).is_some() {
            return Err(Fault::new(offset_in(text, label), format!("%bb.{number} is defined twice")));
        }
    }
    let graph = Graph { blocks, positions, text, form };
    (0..blocks.len()).map(|position| graph.edges(position)).collect()
}

impl Graph<'_> {
    fn edges(&self, position: usize) -> Result<Edges, Fault> {
        let block = &self.blocks[position];
        let named = self.named_by(block)?;
        let next = Some(position + 1).filter(|&next| next < self.blocks.len());
        let mut edges = if self.form == Form::File && block.successors.is_empty() {
            inferred(&named, next.filter(|_| !ends_in_barrier(block)))
        } else {
            self.stated(block)?
        };
        let next = next.filter(|&next| self.falls_into(block, next, &named, &edges.successors));
        edges.fall_through = edges.successors.iter().position(|&to| Some(to) == next);
        Ok(edges)
    }

    fn position(&self, number: u32, reference: &str) -> Result<usize, Fault> {
        let hint = if self.form == Form::Print { ": the print may be cut short" } else { "" };
        let cause = || format!("the function has no block %bb.{number}{hint}");
        self.positions
            .get(&number)
            .copied()
            .ok_or_else(|| Fault::new(offset_in(self.text, reference), cause()))
    }

    /// The blocks that its branches name, each once.
    fn named_by(&self, block: &Block<'_>) -> Result<Vec<usize>, Fault> {
        let mut named = Vec::new();
        let mut seen = FxHashSet::default();
        for (inst, is_bundled) in &block.code {
            for (number, reference) in inst.blocks() {
                match self.position(number, reference) {
                    Ok(to) if !inst.is_phi() && !is_bundled && seen.insert(to) => named.push(to),
                    // In the middle of a pipeline, dead code may still name a block that is gone.
                    Err(fault) if self.form == Form::File => return Err(fault),
                    _ => {}
                }
            }
        }
        Ok(named)
    }

    fn stated(&self, block: &Block<'_>) -> Result<Edges, Fault> {
        let all = || block.successors.iter().flatten();
        let position = |it: &Successor<'_>| self.position(it.number, it.reference);
        let successors: Vec<_> = all().map(position).collect::<Result<_, _>>()?;
        let mut weights = Vec::new();
        for list in &block.successors {
            weights.extend(list.iter().map(|successor| successor.weight.unwrap_or(0)));
            // A print has what LLVM holds, which a pass may have left short of one.
            let is_held = self.form == Form::Print
                && weights.iter().any(|&weight| weight > 0)
                && weights.iter().all(|&weight| weight <= Probability::ONE.0);
            if !is_held {
                normalise(&mut weights);
            }
        }
        Ok(Edges {
            successors,
            probabilities: weights.into_iter().map(Probability).collect(),
            are_stated: all().any(|successor| successor.weight.is_some_and(|weight| weight > 0)),
            fall_through: None,
        })
    }

    /// A jump to the next block is a jump, until a pass removes it.
    fn falls_into(&self, block: &Block<'_>, next: usize, named: &[usize], successors: &[usize]) -> bool {
        let last = last_bundle(block).last();
        if self.blocks[next].is_landing_pad {
            return false;
        }
        if named.contains(&next) {
            return successors.len() == 1 && !ends_in_barrier(block);
        }
        // A return in a block with a successor is predicated.
        let is_return = last.is_some_and(|inst| inst.opcode.to_ascii_lowercase().contains("ret"));
        // Only an indirect jump reaches several blocks without naming them, but for WebAssembly's branches by depth.
        let named: FxHashSet<_> = named.iter().collect();
        let is_unnamed = |to: &&usize| !self.blocks[**to].is_landing_pad && !named.contains(to);
        let branches_by_depth = last.is_some_and(|inst| matches!(inst.opcode, "BR_IF" | "BR_UNLESS"));
        let is_indirect = !branches_by_depth && successors.iter().filter(is_unnamed).nth(1).is_some();
        !is_indirect && (is_return || !ends_in_barrier(block))
    }
}

fn inferred(named: &[usize], next: Option<usize>) -> Edges {
    let successors: Vec<_> = named.iter().copied().chain(next.filter(|next| !named.contains(next))).collect();
    let mut weights = vec![UNKNOWN; successors.len()];
    normalise(&mut weights);
    Edges { successors, probabilities: weights.into_iter().map(Probability).collect(), ..Edges::default() }
}

/// Makes them add up to one, with LLVM's rounding. Unknown ones share what the others leave.
fn normalise(weights: &mut [u32]) {
    let one = u64::from(Probability::ONE.0);
    let unknown = weights.iter().filter(|&&weight| weight == UNKNOWN).count() as u64;
    let sum: u64 = weights.iter().filter(|&&weight| weight != UNKNOWN).map(|&weight| u64::from(weight)).sum();
    let count = weights.len() as u64;
    for weight in weights {
        *weight = match *weight {
            UNKNOWN => (one.saturating_sub(sum) / unknown) as u32,
            known if unknown > 0 && sum <= one => known,
            _ if sum == 0 => Probability::ratio(1, count).0,
            known => Probability::ratio(known.into(), sum).0,
        };
    }
}

fn ends_in_barrier(block: &Block<'_>) -> bool {
    // PowerPC returns with `BLR`, and AArch64 calls with it.
    let is_call = |inst: &MachineInstruction<'_>| inst.opcode == "BLR" && inst.has_register_mask();
    last_bundle(block).any(|inst| BARRIERS.contains(inst.opcode) && !is_call(inst))
}

/// The last instruction that is not for a debugger, with those that are bundled with it.
fn last_bundle<'a>(block: &'a Block<'a>) -> impl DoubleEndedIterator<Item = &'a MachineInstruction<'a>> {
    let head = block.code.iter().rposition(|(inst, is_bundled)| !is_bundled && !inst.is_debug());
    block.code[head.unwrap_or(block.code.len())..]
        .iter()
        .map(|(inst, _)| inst)
        .filter(|inst| !inst.is_debug())
}
