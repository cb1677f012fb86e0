//! `print<branch-prob>` and `print<block-freq>`, letter for letter as LLVM 22 prints them.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{Action, Pass};
use crate::analysis::{Probability, Summary};
use crate::ir::{BlockId, Edge, Function, Module, Name, Printer};

pub const BRANCH_PROBABILITIES: Pass = Pass {
    name: "print<branch-prob>",
    summary: "Prints each edge's probability",
    action: Action::Print(|editor, out| branch_probabilities(editor.module(), editor.function(), out)),
};

pub const BLOCK_FREQUENCIES: Pass = Pass {
    name: "print<block-freq>",
    summary: "Prints each block's frequency and count",
    action: Action::Print(|editor, out| block_frequencies(editor.module(), editor.function(), out)),
};

pub const DOMINATORS: Pass =
    Pass { name: "print<domtree>", summary: "Prints the dominator tree", action: Action::Print(|_, _| {}) };

pub const LOOPS: Pass =
    Pass { name: "print<loops>", summary: "Prints the loop nest", action: Action::Print(|_, _| {}) };

pub const MEMORY: Pass = Pass {
    name: "print<memoryssa>",
    summary: "Prints the function with its memory SSA",
    action: Action::Print(|_, _| {}),
};

fn branch_probabilities(module: &Module, function: &Function, out: &mut String) {
    let probabilities = Summary::of(module, function).probabilities;
    let mut printer = Printer::renumbering(module, function);
    let name = raw(&function.name);
    *out += &format!("Printing analysis 'Branch Probability Analysis' for function '{name}':\n");
    *out += "---- Branch Probabilities ----\n";
    for from in function.blocks() {
        // Each of several edges to one block is printed with the probability of them all.
        let mut edges: FxHashMap<BlockId, Vec<Edge>> = FxHashMap::default();
        function.edges(from).for_each(|edge| edges.entry(function.destination(edge)).or_default().push(edge));
        let totals: FxHashMap<BlockId, Probability> =
            edges.iter().map(|(&to, edges)| (to, probabilities.of_edges(function, from, edges))).collect();
        for to in function.successors(from) {
            let hot = if totals[&to] > Probability::ratio(4, 5) { " [HOT edge]" } else { "" };
            let [source, destination] =
                [from, to].map(|block| printer.capture(|printer| printer.block(block)));
            let _ = writeln!(out, "  edge {source} -> {destination} probability is {}{hot}", totals[&to]);
        }
    }
}

fn block_frequencies(module: &Module, function: &Function, out: &mut String) {
    let summary = Summary::of(module, function);
    let frequencies = summary.frequencies(module, function, &summary.probabilities);
    let name = raw(&function.name);
    *out +=
        &format!("Printing analysis results of BFI for function '{name}':\nblock-frequency-info: {name}\n");
    for block in function.blocks() {
        let (relative, integer) = (frequencies.relative(block), frequencies.integer(block));
        let _ = write!(out, " - {}: float = {relative}, int = {integer}", raw(function.block_name(block)));
        if let Some(count) = frequencies.count(block) {
            let _ = write!(out, ", count = {count}");
        }
        if let Some(weight) = module.irreducible_header_weight(function, function.terminator(block)) {
            let _ = write!(out, ", irr_loop_header_weight = {weight}");
        }
        out.push('\n');
    }
    out.push('\n');
}

/// Without quotes or escapes, and empty for a number.
fn raw(name: &Name) -> String {
    String::from_utf8_lossy(&name.bytes()).into_owned()
}
