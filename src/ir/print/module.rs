//! A whole module: the source's text, with each definition printed anew.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Printer;
use super::additions::with_additions;
use crate::ir::lexer;
use crate::ir::{BlockAddressTarget, Function, Module, Name};

/// What is printed in place of a piece of the source.
enum Part<'a> {
    Function(&'a Function),
    Text(&'a str),
}

/// `functions` holds one body for each of the module's definitions.
pub fn print_module<'f>(module: &Module, functions: impl IntoIterator<Item = &'f Function>) -> String {
    let functions: Vec<_> = functions.into_iter().collect();
    let of_functions = functions.iter().flat_map(|function| function.additions());
    let additions: Vec<_> = module.additions.iter().chain(of_functions).collect();
    let flag_list = module.new_flag_list(&additions);
    let bodies = module.definitions.iter().cloned().zip(functions.into_iter().map(Part::Function));
    let use_orders = module.use_orders.iter().map(|span| (span.clone(), Part::Text("")));
    let flags = module.flag_list.clone().zip(flag_list.as_deref().map(Part::Text));
    let triple = new_triple(module);
    let triple = triple.iter().map(|(span, text)| (span.clone(), Part::Text(text)));
    let mut replaced: Vec<(Range<usize>, Part<'_>)> =
        triple.chain(bodies).chain(use_orders).chain(flags).collect();
    replaced.sort_by_key(|(span, _)| span.start);

    let mut out = String::with_capacity(module.source.len());
    let mut changed = FxHashMap::default();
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
                if !printer.renumbered.is_empty() || !function.moved_addresses.is_empty() {
                    changed.insert(&function.name, (function, printer.renumbered));
                }
            }
        }
    }
    out.push_str(&module.source[copied..]);
    let out =
        with_additions(module, out, &additions, flag_list.as_deref().filter(|_| module.flag_list.is_none()));
    if changed.is_empty() || !out.contains("blockaddress") {
        out
    } else {
        mend_block_addresses(&out, &changed)
    }
}

fn new_triple(module: &Module) -> Option<(Range<usize>, String)> {
    let quoted = format!("\"{}\"", Name::from_bytes(module.printed_triple.as_ref()?.as_bytes()).text());
    Some(match module.triple_span.clone() {
        Some(span) => (span, quoted),
        None => (0..0, format!("target triple = {quoted}\n")),
    })
}

/// A `blockaddress` is kept as text, and may name a block that has a new number or is gone.
fn mend_block_addresses(text: &str, changed: &FxHashMap<&Name, (&Function, FxHashMap<u32, u32>)>) -> String {
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    let mut tokens = lexer::tokens(text);
    while let Some((start, _)) = tokens.find(|&(_, spelling)| spelling == "blockaddress") {
        let inside: Vec<_> = tokens.by_ref().take(5).collect();
        if let [_, (_, owner), _, (_, block), (end, _)] = inside[..]
            && let Some((function, numbers)) =
                owner.strip_prefix('@').and_then(Name::parse).and_then(|name| changed.get(&name))
            && let Some(old) = block.strip_prefix('%').and_then(Name::parse)
        {
            let name = match function.moved_addresses.get(&old) {
                Some(&BlockAddressTarget::Block(target)) => Some(function.block_name(target)),
                Some(BlockAddressTarget::Deleted) => None,
                None => Some(&old),
            };
            out.push_str(&text[copied..start.start]);
            out.push_str(&match name {
                Some(Name::Numbered(old)) => {
                    format!("blockaddress({owner}, %{})", numbers.get(old).unwrap_or(old))
                }
                Some(name) => format!("blockaddress({owner}, %{name})"),
                None => "inttoptr (i32 1 to ptr)".into(),
            });
            copied = end.end;
        }
    }
    out + &text[copied..]
}
