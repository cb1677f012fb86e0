//! A `getelementptr` seen as `base + scale * index + offset`.

use crate::ir::{Constant, Function, InstId, Module, Name, Stride, TypeId, Value};

pub struct Address {
    /// The base, unless it is in a register.
    pub global: Option<Name>,
    /// Zero if all indices are constant.
    pub scale: u64,
    pub offset: i64,
    /// What lies at the address.
    pub element: TypeId,
}

impl Address {
    /// Nothing if it has two variable indices, or steps over a type of unknown size.
    pub fn of(module: &Module, function: &Function, gep: InstId) -> Option<Self> {
        let indices = function.operands(gep).skip(1).map(|index| function.splat_value(index));
        let Stride { offset, variable, element } =
            Stride::of(module, function.inst(gep).element()?, indices)?;
        let scale = variable.map_or(0, |(_, bytes)| bytes.cast_unsigned());
        Some(Self {
            global: global_behind(module, function, function.operand(gep, 0)),
            scale,
            offset,
            element,
        })
    }
}

/// The global that `pointer` is, looking through a constant cast or an all-zero constant `getelementptr`.
fn global_behind(module: &Module, function: &Function, pointer: Value) -> Option<Name> {
    let mut constant = function.constant(pointer)?;
    while let Some(expression) = module.expression(constant) {
        if !expression.operands[1..].iter().all(Constant::is_zero) {
            return None;
        }
        constant = &expression.operands[0];
    }
    constant.global().filter(|name| module.global(name).is_some()).cloned()
}
