//! The reader: recursive descent, with a limit on the little that nests.

mod attributes;
mod body;
mod call;
mod constant;
mod cursor;
mod header;
mod instruction;
mod items;
mod locals;
mod structured;
mod terminator;
mod types;

use rustc_hash::FxHashMap;

use self::cursor::Parser;
use super::lexer::Kind;
use super::values::Variable;
use super::{Function, Module, Name, TypeId};
use crate::error::Fault;

type Parsed<T> = Result<T, Fault>;

/// Something defined at the top level of a module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Global(Name),
    Type(Name),
    Node(u32),
}

/// Where each symbol that is still undefined was first mentioned.
pub(super) type Awaited = FxHashMap<Symbol, usize>;

pub fn index(module: &mut Module) -> Parsed<()> {
    let source = module.source.clone();
    let mut parser = Parser::new(&source, 0, module);
    parser.awaited = Some(Awaited::default());
    parser.items()?;
    parser.module.has_typed_pointers = parser.saw_typed_pointer;
    Ok(())
}

pub fn function(module: &mut Module, start: usize) -> Parsed<Function> {
    let source = module.source.clone();
    body::parse(Parser::new(&source, start, module))
}

/// The values that a body uses and does not define.
pub fn free_values(module: &mut Module, start: usize) -> Parsed<Vec<(Name, TypeId)>> {
    let source = module.source.clone();
    body::free_values(Parser::new(&source, start, module))
}

pub fn variable(module: &mut Module, start: usize) -> Parsed<Variable> {
    let source = module.source.clone();
    Parser::new(&source, start, module).structured_variable()
}

/// Reads a text that is not the module's own, and that must hold nothing more.
pub fn whole<'a, T>(
    module: &'a Module,
    text: &'a str,
    read: impl FnOnce(&mut Parser<'a, &'a Module>) -> Parsed<T>,
) -> Parsed<T> {
    let mut parser = Parser::new(text, 0, module);
    let result = read(&mut parser)?;
    parser.expect_kind(Kind::End, "nothing more").map(|_| result)
}
