//! Phrases and ledgers that several passes use.

use crate::analysis::Scaled;
use crate::edit::{Context, Edit, Entry, Ledger};
use crate::ir::{BlockId, Edge, Function, InstId, TypeId, Value};

pub fn block_name(function: &Function, block: BlockId) -> String {
    format!("%{}", function.block_name(block))
}

/// An instruction by its name or, if it has none, by its opcode.
pub fn inst_name(function: &Function, inst: InstId) -> String {
    match function.name_of(Value::Inst(inst)) {
        Some(name) => format!("%{name}"),
        None => format!("a '{}'", function.opcode(inst).keyword()),
    }
}

pub fn type_name(edit: &Edit<'_>, ty: TypeId) -> String {
    edit.module().types.text(ty).into()
}

pub fn arrow(function: &Function, from: BlockId, to: BlockId) -> String {
    format!("{} → {}", block_name(function, from), block_name(function, to))
}

/// "1 edge", "2 edges".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// How many of a list are named.
pub const NAMED: usize = 3;

pub fn listed(function: &Function, insts: &[InstId]) -> String {
    enumerated(insts.iter().map(|&inst| inst_name(function, inst)))
}

pub fn blocks_listed(function: &Function, blocks: &[BlockId]) -> String {
    enumerated(blocks.iter().map(|&block| block_name(function, block)))
}

/// "%a", "%a and %b", "%a, %b, %c and 4 more".
pub fn enumerated(all: impl ExactSizeIterator<Item = String>) -> String {
    let count = all.len();
    let mut names: Vec<_> = all.take(NAMED).collect();
    if count > NAMED {
        names.push(format!("{} more", count - NAMED));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// How often a block on `edges`, which have one source, runs.
pub fn traffic(before: &Context<'_>, edges: &[Edge], title: &str) -> Ledger {
    let from = edges[0].from;
    let source = block_name(before.function, from);
    let probability = before.probabilities.of_edges(before.function, from, edges);
    let (measure, of_source, of_edge) = match before.frequencies.count(from) {
        Some(count) => ("Count", count.to_string(), probability.of_rounded(count).to_string()),
        None => {
            let frequency = before.frequencies.relative(from);
            ("Frequency", frequency.to_string(), frequency.times(probability).to_string())
        }
    };
    Ledger {
        title: title.into(),
        result: format!("{of_source} × {} ≈ {of_edge}", Scaled::ONE.times(probability)),
        rows: vec![
            Entry::words(format!("{measure} of {source}"), of_source),
            Entry::words("Probability of the edge", probability.percent()),
        ],
        note: format!("The probability is exactly {:#010x} / 0x80000000.", probability.0),
        ..Ledger::default()
    }
}
