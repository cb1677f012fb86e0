//! Local names. A name may be used before it is defined; the use then creates what the definition fills in.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Parsed;
use crate::error::Fault;
use crate::ir::vocabulary::{did_you_mean, nearest};
use crate::ir::{Function, Instruction, Name, Opcode, TypeId, Types, Value};
use crate::limits::FINDINGS;

#[derive(Default)]
pub struct Locals {
    by_name: FxHashMap<Name, Local>,
    next_number: u32,
    /// Those of statements that could not be read.
    excused: FxHashSet<Name>,
}

struct Local {
    value: Value,
    /// Where it was first used, until it is defined.
    awaited_since: Option<usize>,
}

impl Locals {
    /// The value that a use of `name` with the type `ty` refers to.
    pub fn resolve(
        &mut self,
        function: &mut Function,
        types: &Types,
        name: Name,
        ty: TypeId,
        at: usize,
    ) -> Parsed<Value> {
        if ty != Types::LABEL && self.excused.contains(&name) {
            return Ok(placeholder(function, &name, ty));
        }
        if let Some(local) = self.by_name.get(&name) {
            let actual = function.type_of(local.value);
            return if types.same(actual, ty) {
                Ok(local.value)
            } else {
                Err(mismatch(types, &name, actual, ty, at))
            };
        }
        let value = placeholder(function, &name, ty);
        self.by_name.insert(name, Local { value, awaited_since: Some(at) });
        Ok(value)
    }

    pub fn get(&self, name: &Name) -> Option<Value> {
        self.by_name.get(name).map(|local| local.value)
    }

    /// The name as written, or the next number. Numbers may skip but never go back.
    pub fn name_or_number(&mut self, written: Option<Name>, at: usize) -> Parsed<Name> {
        let name = written.unwrap_or(Name::Numbered(self.next_number));
        if let Name::Numbered(number) = name {
            if number < self.next_number {
                let next = self.next_number;
                return Err(Fault::new(
                    at,
                    format!("%{number} is out of order: the next free number is %{next}"),
                ));
            }
            self.next_number = number.saturating_add(1);
        }
        Ok(name)
    }

    pub fn define_param(&mut self, name: &Name, value: Value, at: usize) -> Parsed<()> {
        match self.by_name.insert(name.clone(), Local { value, awaited_since: None }) {
            Some(_) => Err(defined_twice(name, at)),
            None => Ok(()),
        }
    }

    /// The block or instruction that the definition of `name` must fill in.
    pub fn define(
        &mut self,
        function: &mut Function,
        types: &Types,
        name: &Name,
        ty: TypeId,
        at: usize,
    ) -> Parsed<Value> {
        let fresh = || Local { value: placeholder(function, name, ty), awaited_since: Some(at) };
        let local = self.by_name.entry(name.clone()).or_insert_with(fresh);
        let first_use = local.awaited_since.take().ok_or_else(|| defined_twice(name, at))?;
        let used_as = function.type_of(local.value);
        if types.same(used_as, ty) {
            Ok(local.value)
        } else {
            Err(mismatch(types, name, ty, used_as, first_use))
        }
    }

    /// Each with the place of its first use.
    pub fn awaited(&self) -> impl Iterator<Item = (usize, &Name, Value)> {
        self.by_name.iter().filter_map(|(name, local)| Some((local.awaited_since?, name, local.value)))
    }

    /// The uses of a name whose definition is at fault are not at fault too.
    pub fn excuse(&mut self, name: Name) {
        self.excused.insert(name);
    }

    /// What is used and never defined, in the order of the text.
    pub fn undefined(&self) -> Vec<Fault> {
        let is_missing = |(_, name, value): &(usize, &Name, Value)| {
            value.as_block().is_some() || !self.excused.contains(name)
        };
        let missing: BTreeMap<usize, &Name> =
            self.awaited().filter(is_missing).map(|(at, name, _)| (at, name)).collect();
        let fault = |(index, (at, name)): (usize, (usize, &Name))| {
            let value = self.by_name[name].value;
            let is_alike = |local: &Local| {
                local.awaited_since.is_none()
                    && local.value.as_block().is_some() == value.as_block().is_some()
            };
            let mut known =
                self.by_name.iter().filter(|(_, local)| is_alike(local)).map(|(name, _)| name.text());
            let meant = if index < FINDINGS { nearest(name.text(), &mut known) } else { None };
            let hint = did_you_mean(meant.map(|meant| format!("%{meant}")));
            let what = if value.as_block().is_some() { "block" } else { "value" };
            Fault::new(at, format!("no {what} %{name} is defined in this function{hint}"))
        };
        missing.into_iter().enumerate().map(fault).collect()
    }
}

fn placeholder(function: &mut Function, name: &Name, ty: TypeId) -> Value {
    match ty {
        Types::LABEL => Value::Block(function.create_block(name.clone())),
        _ => Value::Inst(function.create_inst(Instruction::new(Opcode::Freeze, ty))),
    }
}

fn defined_twice(name: &Name, at: usize) -> Fault {
    Fault::new(at, format!("%{name} is defined twice in this function"))
}

fn mismatch(types: &Types, name: &Name, actual: TypeId, wanted: TypeId, at: usize) -> Fault {
    let actual = types.text(actual);
    let wanted = types.text(wanted);
    Fault::new(at, format!("%{name} has type {actual}, but is used here as {wanted}"))
}
