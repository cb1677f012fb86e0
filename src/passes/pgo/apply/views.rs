//! LLVM's views of a function's counts: as its frequencies imply them, and raw, as they were recovered.

use std::fmt::Write;

use serde::Serialize;

use super::Recovered;
use crate::analysis::{Probability, Summary};
use crate::ir::{BlockId, Edge, Function, Module, Name, Opcode, Printer};
use crate::passes::pgo::plan::Node;

use crate::passes::printers::{frequency_table, raw};
use crate::passes::settings::View;
use crate::passes::{Output, Settings};
use crate::profile::name_hash;

/// LLVM cuts the name of a graph's file to this many bytes.
const MAX_STEM: usize = 140;

/// A view, and the name of a file for it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct NamedText {
    /// The flag of `opt` that asks for it.
    pub flag: &'static str,
    pub file_name: String,
    pub text: String,
}

pub fn write_those_asked_for(
    module: &Module,
    function: &Function,
    recovered: &Recovered<'_>,
    settings: &Settings,
    output: &mut Output,
) {
    if !settings.viewed_function.is_empty() && function.name.bytes() != settings.viewed_function.as_bytes() {
        return;
    }
    for (is_raw, form) in [(false, settings.view_counts), (true, settings.view_raw_counts)] {
        let Some(form) = form else { continue };
        let NamedText { file_name, text, .. } = view(module, function, recovered, is_raw, form);
        match form {
            View::Text => output.report += &text,
            View::Graph => output.files.push((file_name, text)),
        }
    }
}

pub fn view(
    module: &Module,
    function: &Function,
    recovered: &Recovered<'_>,
    is_raw: bool,
    form: View,
) -> NamedText {
    let (flag, text) = match (is_raw, form) {
        (false, View::Text) => ("-pgo-view-counts=text", counts_text(module, function)),
        (false, View::Graph) => ("-pgo-view-counts=graph", counts_graph(module, function)),
        (true, View::Text) => ("-pgo-view-raw-counts=text", raw_text(function, recovered)),
        (true, View::Graph) => ("-pgo-view-raw-counts=graph", raw_graph(module, function, recovered)),
    };
    let prefix = if is_raw { "PGORawCounts" } else { "PGOCounts" };
    let extension = if form == View::Text { "txt" } else { "dot" };
    NamedText { flag, file_name: format!("{prefix}_{}.{extension}", file_stem(&function.name)), text }
}

/// A name that cannot be part of a file's is tamed, and kept apart from others by its hash.
fn file_stem(name: &Name) -> String {
    let plain = name.plain();
    let tamed = plain.replace(|c: char| c.is_control() || "/\\:*?\"<>|\u{fffd}".contains(c), "_");
    let stem: String = tamed.char_indices().take_while(|&(end, _)| end < MAX_STEM).map(|(_, c)| c).collect();
    if stem == plain { stem } else { format!("{stem}-{:08x}", name_hash(&name.bytes()) as u32) }
}

fn counts_text(module: &Module, function: &Function) -> String {
    let mut out = format!("pgo-view-counts: {}\n", raw(&function.name));
    frequency_table(module, function, &mut out);
    out
}

fn raw_text(function: &Function, Recovered { plan, counts, .. }: &Recovered<'_>) -> String {
    let network = &plan.network;
    let number = |node: Node| network.number(node).expect("a node of the network");
    let count =
        |count: Option<(u64, _)>| count.map(|count| format!("  Count={}", count.0)).unwrap_or_default();
    let mut out = format!("pgo-view-raw-counts: {}\n", raw(&function.name));
    let _ = writeln!(out, "Dump Function {} Hash: {}\t", plan.name.text(), plan.hash);
    let _ = writeln!(out, "  Number of Basic Blocks: {}\n  BB: FakeNode  Index=0", network.blocks.len() + 1);
    for &block in &network.blocks {
        let name = raw(function.block_name(block));
        let _ = writeln!(out, "  BB: {name}  Index={}{}", number(Some(block)), count(counts.blocks[block]));
    }
    let _ = writeln!(
        out,
        "  Number of Edges: {} (*: Instrument, C: CriticalEdge, -: Removed)",
        network.links.len()
    );
    for (index, link) in network.links.iter().enumerate() {
        let flags = [(link.is_removed, '-'), (!link.in_tree, '*'), (link.is_critical, 'c')];
        let flags: String = flags.into_iter().map(|(is_set, flag)| if is_set { flag } else { ' ' }).collect();
        let from = number(link.from);
        let to = number(link.to);
        let count = count(counts.links[index]);
        let _ = writeln!(out, "  Edge {index}: {from}-->{to}{flags}  W={}{count}", link.weight);
    }
    out
}

/// What has a tenth of the hottest block's frequency is red.
fn counts_graph(module: &Module, function: &Function) -> String {
    let summary = Summary::of(module, function);
    let frequencies = summary.frequencies(module, function, &summary.probabilities);
    let hottest = function.blocks().map(|block| frequencies.integer(block)).max().unwrap_or(0);
    let is_hot = |frequency| frequency >= Probability::ratio(1, 10).of(hottest);
    let mut printer = Printer::renumbering(module, function);
    let node = |block| {
        let colour = if is_hot(frequencies.integer(block)) { "color=\"red\"," } else { "" };
        let count = frequencies.count(block).unwrap_or(0);
        format!("{colour}label=\"{{{} : {count}}}\"", block_label(&mut printer, function, block))
    };
    digraph(function, node, |edge| {
        let probability = summary.probabilities.of_edge(function, edge).probability;
        let colour =
            if is_hot(probability.of(frequencies.integer(edge.from))) { ",color=\"red\"" } else { "" };
        format!("[label=\"{:.1}%\"{colour}]", 100.0 * probability.to_f64())
    })
}

fn raw_graph(module: &Module, function: &Function, recovered: &Recovered<'_>) -> String {
    let mut printer = Printer::renumbering(module, function);
    let node = |block| {
        let count = recovered.counts.blocks[block].map_or("Unknown".into(), |count| count.0.to_string());
        let mut label = format!("{}:\\lCount : {count}\\l", block_label(&mut printer, function, block));
        for select in function.insts(block).filter(|&inst| function.opcode(inst) == Opcode::Select) {
            let weights =
                module.select_weights(function, select).map(|weights| weights.map(|w| w.to_string()));
            let [taken, other] = weights.unwrap_or(["Unknown"; 2].map(String::from));
            let _ = write!(label, "SELECT : \\{{ T = {taken}, F = {other} \\}}\\l");
        }
        format!("label=\"{{{label}}}\"")
    };
    digraph(function, node, |_| String::new())
}

fn digraph(
    function: &Function,
    mut node: impl FnMut(BlockId) -> String,
    edge: impl Fn(Edge) -> String,
) -> String {
    let title = escaped(&function.name.plain(), "\\\"");
    let mut out = format!("digraph \"{title}\" {{\n\tlabel=\"{title}\";\n\n");
    for block in function.blocks() {
        let _ = writeln!(out, "\tNode{:#x} [shape=record,{}];", block.as_u32(), node(block));
        for exit in function.edges(block) {
            let to = function.destination(exit);
            let _ = writeln!(out, "\tNode{:#x} -> Node{:#x}{};", block.as_u32(), to.as_u32(), edge(exit));
        }
    }
    out + "}\n"
}

fn block_label(printer: &mut Printer<'_>, function: &Function, block: BlockId) -> String {
    match function.block_name(block) {
        Name::Numbered(_) => printer.capture(|printer| printer.block(block)),
        name => escaped(&name.plain(), "\\\"{}<>|"),
    }
}

/// Graphviz reads HTML entities too.
fn escaped(text: &str, special: &str) -> String {
    let escape = |c: char| match c {
        '&' => "&amp;".into(),
        _ if c.is_control() => " ".into(),
        _ if special.contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
