//! What passes add to a module outside its function bodies. It is printed after the source's text.

use std::cell::{Cell, OnceCell, RefCell};

use elsa::FrozenVec;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};

use super::{Function, Module, Name, Traits, Type};

#[derive(Default)]
pub struct Additions {
    declared: RefCell<FxHashSet<Name>>,
    /// The name of each new variable, by the name that was wanted and the function that wanted it.
    variables: RefCell<FxHashMap<(Name, Option<Name>), Name>>,
    /// The last number appended to a global's name to make it unique.
    name_suffix: Cell<u32>,
    pub(super) items: FrozenVec<String>,
    /// The number of each new attribute group, by its text.
    pub(super) groups: RefCell<FxHashMap<String, u32>>,
    /// No number below this is free for a group.
    pub(super) next_group: Cell<u32>,
    pub(super) mentioned_groups: OnceCell<FxHashSet<u32>>,
    /// Each text that `!llvm.module.flags` has been given, and the one that holds.
    flag_lists: FrozenVec<String>,
    flag_list: Cell<Option<usize>>,
    traits: RefCell<FxHashMap<Name, Traits>>,
    /// Numbered from `Module::next_node`.
    nodes: FrozenVec<String>,
    /// Of the new nodes and of the source's tagged ones, collected on first need.
    numbers: RefCell<Option<FxHashMap<String, u64>>>,
}

impl Module {
    /// Does nothing if the name is taken. `ty` is a function type.
    pub fn declare(&self, name: &Name, ty: &Type) {
        let Type::Function { result, params, variadic } = ty else {
            unreachable!("only functions are declared")
        };
        if self.global(name).is_none() && self.additions.declared.borrow_mut().insert(name.clone()) {
            let params = params.iter().map(|&param| self.types.text(param));
            let params: Vec<_> = params.chain(variadic.then_some("...")).collect();
            self.additions.items.push(format!(
                "declare {} @{name}({})",
                self.types.text(*result),
                params.join(", ")
            ));
        }
    }

    /// Adds a variable named `wanted`, with a number appended if that is taken. `spell` writes it, given its
    /// name. Asking again for the same `owner` gives the same variable.
    pub fn define(&self, wanted: Name, owner: Option<&Name>, spell: impl FnOnce(&Name) -> String) -> Name {
        let additions = &self.additions;
        let mut variables = additions.variables.borrow_mut();
        let define = |(wanted, _): &(Name, _)| {
            let mut name = wanted.clone();
            while self.global(&name).is_some() || !additions.declared.borrow_mut().insert(name.clone()) {
                additions.name_suffix.set(additions.name_suffix.get() + 1);
                name = Name::Text(format_smolstr!("{}.{}", wanted.text(), additions.name_suffix.get()));
            }
            additions.items.push(spell(&name));
            name
        };
        variables.entry((wanted, owner.cloned())).or_insert_with_key(define).clone()
    }

    /// Lets callers see what a pass has made of a function's attributes.
    pub fn publish_traits(&self, function: &Function) {
        self.additions.traits.borrow_mut().insert(function.name.clone(), self.traits(&function.attributes));
    }

    pub(super) fn published_traits(&self, name: &Name) -> Option<Traits> {
        self.additions.traits.borrow().get(name).copied()
    }

    /// The node that lists the module's flags.
    pub(super) fn flags(&self) -> Option<&str> {
        match self.additions.flag_list.get() {
            Some(index) => self.additions.flag_lists.get(index),
            None => self.source_flags(),
        }
    }

    fn source_flags(&self) -> Option<&str> {
        Some(&self.source[self.flag_list.clone()?])
    }

    /// Each flag of a list, with its key and its value.
    fn flag_entries<'a>(
        &'a self,
        list: Option<&'a str>,
    ) -> impl Iterator<Item = (&'a str, Option<(&'a str, &'a str)>)> {
        let flags = list.and_then(|list| self.node_operands(list)).unwrap_or_default();
        flags.into_iter().map(|flag| match self.node_operands(flag).as_deref() {
            Some(&[_, key, value]) => (flag, Some((key.trim_matches(['!', '"']), value))),
            _ => (flag, None),
        })
    }

    pub fn flag(&self, key: &str) -> Option<&str> {
        self.flag_in(self.flags(), key)
    }

    /// As it was before any pass.
    pub fn source_flag(&self, key: &str) -> Option<&str> {
        self.flag_in(self.source_flags(), key)
    }

    fn flag_in<'a>(&'a self, list: Option<&'a str>, key: &str) -> Option<&'a str> {
        self.flag_entries(list)
            .find_map(|(_, entry)| entry.filter(|entry| entry.0 == key))
            .map(|entry| entry.1)
    }

    /// Sets a flag on which linked modules must agree.
    pub fn set_flag(&self, key: &str, value: &str) {
        let new = self.intern_node(&format!("!{{i32 1, !\"{key}\", {value}}}"));
        let replace = |(flag, entry): (_, Option<(&str, _)>)| {
            if entry.is_some_and(|entry| entry.0 == key) { &*new } else { flag }
        };
        let mut flags: Vec<&str> = self.flag_entries(self.flags()).map(replace).collect();
        if !flags.contains(&&*new) {
            flags.push(&new);
        }
        self.additions.flag_list.set(Some(self.additions.flag_lists.len()));
        self.additions.flag_lists.push(format!("!{{{}}}", flags.join(", ")));
    }

    /// Goes back to the source's flags, for another pipeline on the same module.
    pub fn forget_flags(&self) {
        self.additions.flag_list.set(None);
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
        let Ok(number) = node.strip_prefix('!').unwrap_or_default().parse::<u64>() else { return Some(node) };
        match number.checked_sub(self.next_node) {
            Some(added) => self.additions.nodes.get(usize::try_from(added).ok()?),
            None => Some(&self.source[*self.metadata.get(&(number as u32))?..]),
        }
    }

    pub(super) fn print_additions(&self, out: &mut String) {
        self.additions.items.iter().for_each(|item| *out += &format!("\n{item}\n"));
        if let (None, Some(flags)) = (&self.flag_list, self.flags()) {
            *out += &format!("\n!llvm.module.flags = {flags}\n");
        }
        if !self.additions.nodes.is_empty() {
            out.push('\n');
        }
        for (node, number) in self.additions.nodes.iter().zip(self.next_node..) {
            *out += &format!("!{number} = {node}\n");
        }
    }
}
