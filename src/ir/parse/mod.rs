//! The reader: recursive descent, with a limit on the little that nests.

mod attributes;
mod body;
mod call;
mod checks;
mod constant;
mod cursor;
mod float;
mod header;
mod instruction;
mod items;
mod locals;
mod parts;
mod recovery;
mod terminator;
mod types;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::cursor::Parser;
pub use self::float::bits as float_bits;
pub use self::parts::wide_int;
pub use self::recovery::Statement;
use super::lexer::Kind;
use super::{Finding, Function, Module, Name, TypeId, Variable};
use crate::error::Fault;

type Parsed<T> = Result<T, Fault>;

/// Something defined at the top level of a module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Global(Name),
    Type(Name),
    Node(u32),
    Comdat(Name),
}

/// Where each symbol that is still undefined was first mentioned.
pub(super) type Awaited = FxHashMap<Symbol, usize>;

/// What was read, and what is wrong in it all the same.
type Read<T> = Parsed<(T, Vec<Finding>)>;

pub fn index(module: &mut Module) -> Parsed<Vec<Finding>> {
    let source = module.source.clone();
    let mut parser = Parser::new(&source, 0, module);
    parser.awaited = Some(Awaited::default());
    parser.items()?;
    parser.module.has_typed_pointers = parser.saw_typed_pointer;
    Ok(parser.findings)
}

pub fn function(module: &Module, start: usize) -> Read<Function> {
    body::parse(Parser::new(&module.source, start, module))
}

pub fn draft(module: &Module, span: Range<usize>) -> Read<(Function, Vec<Statement>)> {
    let mut body = body::Body::new(Parser::new(&module.source, span.start, module))?;
    let statements = body.recover_blocks(span.end)?;
    Ok(((body.function, statements), body.parser.findings))
}

/// The values that a body uses and does not define.
pub fn free_values(module: &Module, start: usize) -> Parsed<Vec<(Name, TypeId)>> {
    body::free_values(Parser::new(&module.source, start, module))
}

pub fn variable(module: &Module, start: usize) -> Parsed<Variable> {
    Parser::new(&module.source, start, module).variable_with_parts()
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
