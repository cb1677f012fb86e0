//! Constants with their parts, for those who need more than the text. They are read when they are wanted.

use num_bigint::BigInt;

use super::{Constant, ConstantKind, Module, Name, Opcode, Predicate, Type, TypeId, attribute_in, parse};
use crate::error::Error;

#[derive(Clone, Debug)]
pub struct Structured {
    pub ty: TypeId,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    /// All bits clear, which will also do for `undef` and `poison`.
    Zero,
    /// An integer, not yet cut to its width, or the bits of a float that is not written as a `double`.
    Bits(BigInt),
    Double(f64),
    /// `c"..."`
    Bytes(Vec<u8>),
    Global(Name),
    BlockAddress {
        function: Name,
        block: Name,
    },
    /// Of an array, a struct or a vector. They have the number and the types that `ty` asks for.
    Elements(Vec<Structured>),
    Splat(Box<Structured>),
    Expression(Box<Expression>),
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub opcode: Opcode,
    pub predicate: Option<Predicate>,
    /// What a `getelementptr` indexes.
    pub element: Option<TypeId>,
    pub operands: Vec<Structured>,
}

/// What a global that is not a function stands for.
pub enum Variable {
    External,
    Alias(Structured),
    Defined { initializer: Structured, is_constant: bool, align: Option<u64> },
}

impl Structured {
    /// The global that it is, or that it is a cast or an offset of.
    pub fn global(&self) -> Option<&Name> {
        match &self.form {
            Form::Global(name) => Some(name),
            Form::Expression(expression) => expression.operands[0].global(),
            _ => None,
        }
    }
}

impl Module {
    pub fn structured(&self, constant: &Constant) -> Result<Structured, String> {
        let form = match &constant.kind {
            ConstantKind::Int(value) => Form::Bits((*value).into()),
            ConstantKind::Global(name) => Form::Global(name.clone()),
            _ => return self.read_constant(&constant.text, constant.ty),
        };
        Ok(Structured { ty: constant.ty, form })
    }

    /// Reads all of `text` as a value of type `ty`.
    pub fn read_constant(&self, text: &str, ty: TypeId) -> Result<Structured, String> {
        parse::whole(self, text, |parser| parser.structured(ty)).map_err(|fault| fault.cause)
    }

    /// Reads all of `text` as a type and a value of it.
    pub fn read_typed_constant(&self, text: &str) -> Result<Structured, String> {
        parse::whole(self, text, |parser| parser.typed_structured()).map_err(|fault| fault.cause)
    }

    /// The type that an attribute such as `byval` names. Before LLVM 12 the pointer's own type could say it.
    pub fn pointee(&self, attributes: &str, key: &str, pointer: TypeId) -> Result<Option<TypeId>, String> {
        match (attribute_in(attributes, key), self.types.get(pointer)) {
            (None, _) => Ok(None),
            (Some(""), &Type::Pointer { pointee, .. }) => Ok(pointee),
            (Some(text), _) => {
                parse::whole(self, text, |parser| parser.ty().map(Some)).map_err(|fault| fault.cause)
            }
        }
    }

    /// Reads the global whose text starts at `start`.
    pub fn read_variable(&mut self, start: usize) -> Result<Variable, Error> {
        parse::variable(self, start).map_err(|fault| fault.locate(&self.source))
    }
}
