//! Unique names, as LLVM makes them: one counter for the whole function, appended to a name that is taken.

use rustc_hash::FxHashSet;

use crate::ir::{Function, Name, Value};

/// LLVM cuts a local name to this many bytes.
const MAX_LENGTH: usize = 1024;

/// The names in use. Most functions never get a new one, so they are collected on first need.
#[derive(Default)]
pub struct Names {
    taken: Option<FxHashSet<Name>>,
    next_number: Option<u32>,
}

impl Names {
    /// Returns the name, and the function's counter after making it. `wanted` is escaped as names are.
    pub fn claim(&mut self, function: &Function, wanted: &str) -> (Name, u32) {
        if wanted.is_empty() {
            return (self.number(function), function.name_suffix());
        }
        let taken = self.taken(function);
        let wanted = Name::Text(wanted.into());
        let base = wanted.bytes();
        let mut suffix = function.name_suffix();
        let mut digits = String::new();
        loop {
            let kept = base.len().min(MAX_LENGTH - digits.len());
            let name = Name::from_bytes(&[&base[..kept], digits.as_bytes()].concat());
            if taken.insert(name.clone()) {
                return (name, suffix);
            }
            suffix += 1;
            digits = suffix.to_string();
        }
    }

    fn taken(&mut self, function: &Function) -> &mut FxHashSet<Name> {
        self.taken.get_or_insert_with(|| {
            let names = function.locals().filter_map(|value: Value| function.name_of(value));
            names.filter(|name| matches!(name, Name::Text(_))).cloned().collect()
        })
    }

    /// Frees the name of a value that is still in the function, and is about to get another.
    pub fn vacate(&mut self, function: &Function, value: Value) {
        if let Some(name @ Name::Text(_)) = function.name_of(value) {
            self.taken(function).remove(name);
        }
    }

    /// An unnamed value gets a number that no other has had. Printing closes the gaps.
    fn number(&mut self, function: &Function) -> Name {
        let next = self.next_number.get_or_insert_with(|| {
            let numbers = function
                .names()
                .filter_map(|name| if let Name::Numbered(number) = name { Some(number) } else { None });
            numbers.max().map_or(0, |highest| highest.wrapping_add(1))
        });
        Name::Numbered(std::mem::replace(next, next.wrapping_add(1)))
    }

    /// Takes back a `release`.
    pub fn retain(&mut self, name: Option<&Name>) {
        if let Some(taken) = &mut self.taken {
            taken.extend(name.cloned());
        }
    }

    pub fn release(&mut self, name: Option<&Name>) {
        if let (Some(taken), Some(name)) = (&mut self.taken, name) {
            taken.remove(name);
        }
    }
}
