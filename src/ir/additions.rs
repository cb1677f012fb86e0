//! What passes add to a module outside its function bodies. It is printed after the source's text.

use std::cell::RefCell;

use elsa::FrozenVec;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};

use super::{Module, Name, Type};

#[derive(Default)]
pub struct Additions {
    declared: RefCell<FxHashSet<Name>>,
    items: FrozenVec<String>,
    /// Numbered from `Module::next_node`.
    nodes: FrozenVec<String>,
    /// Of the new nodes and of the source's tagged ones, collected on first need.
    numbers: RefCell<Option<FxHashMap<String, u64>>>,
}

impl Module {
    /// Does nothing if the name is taken. `ty` is a function type.
    pub fn declare(&self, name: &Name, ty: &Type) {
        let Type::Function { result, params, .. } = ty else { unreachable!("only functions are declared") };
        if self.global(name).is_none() && self.additions.declared.borrow_mut().insert(name.clone()) {
            let params: Vec<_> = params.iter().map(|&param| self.types.text(param)).collect();
            self.additions.items.push(format!(
                "declare {} @{name}({})",
                self.types.text(*result),
                params.join(", ")
            ));
        }
    }

    /// The reference, such as `!12`, to a node that is written `text`.
    pub fn intern_node(&self, text: &str) -> SmolStr {
        let mut numbers = self.additions.numbers.borrow_mut();
        let numbers = numbers.get_or_insert_with(|| {
            let tagged =
                self.metadata.iter().filter(|&(_, &start)| self.source[start..].starts_with("!{!\""));
            let line = |start: usize| self.source[start..].lines().next().unwrap_or_default().to_owned();
            tagged.map(|(&number, &start)| (line(start), number.into())).collect()
        });
        let number = numbers.entry(text.into()).or_insert_with(|| {
            self.additions.nodes.push(text.into());
            self.next_node + self.additions.nodes.len() as u64 - 1
        });
        format_smolstr!("!{number}")
    }

    /// Text that starts with the node which `node`, a reference or a node written in place, stands for.
    pub fn node_text<'a>(&'a self, node: &'a str) -> Option<&'a str> {
        let Ok(number) = node[1..].parse::<u64>() else { return Some(node) };
        match number.checked_sub(self.next_node) {
            Some(added) => self.additions.nodes.get(usize::try_from(added).ok()?),
            None => Some(&self.source[*self.metadata.get(&(number as u32))?..]),
        }
    }

    pub(super) fn print_additions(&self, out: &mut String) {
        self.additions.items.iter().for_each(|item| *out += &format!("\n{item}\n"));
        if !self.additions.nodes.is_empty() {
            out.push('\n');
        }
        for (node, number) in self.additions.nodes.iter().zip(self.next_node..) {
            *out += &format!("!{number} = {node}\n");
        }
    }
}
