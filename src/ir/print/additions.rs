//! What passes have added to a module. It is printed after the source's text.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Addition, Module, lexer};

/// Nodes and attribute groups are numbered in the order of `additions`, without gaps. So the text does not
/// depend on what else the module has handed out numbers for.
pub fn with_additions(
    module: &Module,
    mut out: String,
    additions: &[&Addition],
    flag_list: Option<&str>,
) -> String {
    let mut globals = FxHashSet::default();
    let mut nodes = Vec::new();
    // The printed spelling of each reference.
    let mut references = FxHashMap::<String, String>::default();
    let group_numbers = module.interned.groups.borrow();
    let mut groups = 0;
    for addition in additions {
        match addition {
            Addition::Global { name, text } if globals.insert(name) => out += &format!("\n{text}\n"),
            &&Addition::AttributeGroup(number) => {
                references.entry(format!("#{number}")).or_insert_with(|| {
                    let group = module.attribute_groups.get(&number).expect("an interned group");
                    out += &format!("\nattributes #{number} = {{ {} }}\n", group.text);
                    groups += 1;
                    format!("#{}", group_numbers[groups - 1])
                });
            }
            &&Addition::Node(number) => {
                references.entry(format!("!{number}")).or_insert_with(|| {
                    nodes.push(number);
                    format!("!{}", module.next_node + nodes.len() as u64 - 1)
                });
            }
            Addition::Global { .. } | Addition::Flag { .. } => {}
        }
    }
    if let Some(flags) = flag_list {
        out += &format!("\n!llvm.module.flags = {flags}\n");
    }
    if !nodes.is_empty() {
        out.push('\n');
    }
    for number in nodes {
        let text = module.numbered_node_text(number).expect("an interned node");
        writeln!(out, "!{number} = {text}").expect("writing to a string");
    }
    references.retain(|interned, printed| interned != printed);
    if references.is_empty() { out } else { renumbered(&out, &references) }
}

fn renumbered(text: &str, references: &FxHashMap<String, String>) -> String {
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for (token, spelling) in lexer::tokens(text) {
        if let Some(printed) = references.get(spelling) {
            out.push_str(&text[copied..token.start]);
            out.push_str(printed);
            copied = token.end;
        }
    }
    out + &text[copied..]
}
