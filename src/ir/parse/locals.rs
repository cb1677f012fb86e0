//! Local names. A name may be used before it is defined; the use then creates what the definition fills in.

use rustc_hash::FxHashMap;

use super::Parsed;
use crate::error::Fault;
use crate::ir::{Function, Instruction, Name, Opcode, TypeId, Types, Value};

#[derive(Default)]
pub struct Locals {
    by_name: FxHashMap<Name, Local>,
    next_number: u32,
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

    pub fn check_all_defined(&self) -> Parsed<()> {
        self.awaited().min_by_key(|(offset, ..)| *offset).map_or(Ok(()), |(offset, name, value)| {
            let what = if value.as_block().is_some() { "block" } else { "value" };
            Err(Fault::new(offset, format!("no {what} %{name} is defined in this function")))
        })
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
    let (actual, wanted) = (types.text(actual), types.text(wanted));
    Fault::new(at, format!("%{name} has type {actual}, but is used here as {wanted}"))
}
