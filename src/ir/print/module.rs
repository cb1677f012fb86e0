//! A whole module: the source's text, with each definition printed anew.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Printer;
use crate::ir::lexer::{self, Kind};
use crate::ir::{Function, Module, Name};

/// What is printed in place of a piece of the source.
enum Part<'a> {
    Function(&'a Function),
    Text(&'a str),
}

/// `functions` holds one body for each of the module's definitions.
pub fn print_module(module: &Module, functions: &[Function]) -> String {
    let bodies = module.definitions.iter().cloned().zip(functions.iter().map(Part::Function));
    let use_orders = module.use_orders.iter().map(|span| (span.clone(), Part::Text("")));
    let flags = module.flag_list.clone().zip(module.flags().map(Part::Text));
    let triple = new_triple(module);
    let triple = triple.iter().map(|(span, text)| (span.clone(), Part::Text(text)));
    let mut replaced: Vec<(Range<usize>, Part<'_>)> =
        triple.chain(bodies).chain(use_orders).chain(flags).collect();
    replaced.sort_by_key(|(span, _)| span.start);

    let mut out = String::with_capacity(module.source.len());
    let mut renumbered = FxHashMap::default();
    let mut copied = 0;
    for (span, part) in replaced {
        out.push_str(&module.source[copied..span.start]);
        copied = span.end;
        match part {
            Part::Text(text) => out.push_str(text),
            Part::Function(function) => {
                let mut printer = Printer { out, ..Printer::renumbering(module, function) };
                printer.function();
                out = printer.out;
                if !printer.renumbered.is_empty() {
                    renumbered.insert(&function.name, printer.renumbered);
                }
            }
        }
    }
    out.push_str(&module.source[copied..]);
    module.print_additions(&mut out);
    if renumbered.is_empty() || !out.contains("blockaddress") {
        out
    } else {
        mend_block_addresses(&out, &renumbered)
    }
}

fn new_triple(module: &Module) -> Option<(Range<usize>, String)> {
    let quoted = format!("\"{}\"", Name::from_bytes(module.printed_triple.as_ref()?.as_bytes()).text());
    Some(match module.triple_span.clone() {
        Some(span) => (span, quoted),
        None => (0..0, format!("target triple = {quoted}\n")),
    })
}

/// A `blockaddress` is kept as text, and may name a block whose number has changed.
fn mend_block_addresses(text: &str, renumbered: &FxHashMap<&Name, FxHashMap<u32, u32>>) -> String {
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    let mut tokens = lexer::tokens(text);
    while tokens.any(|(_, spelling)| spelling == "blockaddress") {
        let inside: Vec<_> = tokens.by_ref().take(4).collect();
        if let [_, (_, function), _, (block, number)] = inside[..]
            && block.kind == Kind::Local
            && let Some(numbers) =
                function.strip_prefix('@').and_then(Name::parse).and_then(|f| renumbered.get(&f))
            && let Some(new) = number[1..].parse().ok().and_then(|old| numbers.get(&old))
        {
            out.push_str(&text[copied..block.start]);
            out.push_str(&format!("%{new}"));
            copied = block.end;
        }
    }
    out + &text[copied..]
}
