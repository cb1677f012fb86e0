//! An addressing mode: an address as `global + base + scale × index + offset`.

use crate::ir::{Function, Value};
use crate::passes::codegen_prepare::Mention;
use crate::target::placement::{Shape, Symbol};

#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub global: Option<(Value, Symbol)>,
    pub base: Option<Value>,
    pub index: Option<Value>,
    pub scale: i64,
    pub offset: i64,
    /// Some part of it is not an `inbounds` step.
    pub may_stray: bool,
}

impl Mode {
    pub fn shape(&self) -> Shape {
        let symbol = self.global.map(|(_, symbol)| symbol);
        Shape { symbol, has_base: self.base.is_some(), scale: self.scale, offset: self.offset }
    }

    pub fn registers(&self) -> impl Iterator<Item = Value> + use<> {
        self.base.into_iter().chain(self.index)
    }

    /// It has one term at most, so there is nothing to add up.
    pub fn is_trivial(&self) -> bool {
        self.offset == 0 && self.scale == 0 && (self.global.is_none() || self.base.is_none())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Term {
    Global,
    Base,
    Index,
    Offset,
}

impl Term {
    /// The mode with a register for this term.
    pub fn set(self, mode: Mode, value: Value) -> Mode {
        match self {
            Self::Base => Mode { base: Some(value), ..mode },
            Self::Index => Mode { index: Some(value), ..mode },
            Self::Global => Mode { global: None, base: Some(value), ..mode },
            Self::Offset => Mode { offset: 0, index: Some(value), scale: 1, ..mode },
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Base => "base",
            Self::Index => "index",
            Self::Offset => "offset",
        }
    }
}

/// "%p + 4 × %i + 8"
impl Mention for Mode {
    fn word(&self, function: &Function) -> String {
        let plain = self.global.map(|(global, _)| global).into_iter().chain(self.base);
        let mut terms: Vec<_> = plain.map(|value| value.word(function)).collect();
        terms.extend(self.index.and_then(|index| match self.scale {
            0 => None,
            1 => Some(index.word(function)),
            scale => Some(format!("{scale} × {}", index.word(function))),
        }));
        if self.offset != 0 || terms.is_empty() {
            terms.push(self.offset.to_string());
        }
        terms.join(" + ").replace(" + -", " − ")
    }
}
