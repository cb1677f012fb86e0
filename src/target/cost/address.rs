//! A `getelementptr` seen as `base + scale * index + offset`.

use crate::ir::{ConstantKind, Detail, Function, InstId, Module, Name, Type, TypeId, Value, lexer};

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
        let types = &module.types;
        let layout = &module.data_layout;
        let Detail::Element(mut element) = function.inst(gep).detail else { return None };
        let mut offset = 0i64;
        let mut scale = 0;
        for (position, index) in function.operands(gep).skip(1).enumerate() {
            let outer = element;
            let constant = function.splat_value(index);
            if position > 0 {
                element = types.member(outer, constant.unwrap_or(0) as u64)?;
            }
            offset = offset.wrapping_add(match (types.structure(outer), constant) {
                (Type::Struct { .. }, Some(field)) if position > 0 => {
                    layout.field_offset(types, outer, field as usize)? as i64
                }
                (_, Some(count)) => (count as i64).wrapping_mul(layout.size_of(types, element)? as i64),
                (_, None) if scale != 0 => return None,
                (_, None) => {
                    scale = layout.size_of(types, element)?;
                    0
                }
            });
        }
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
    let constant = function.constant(pointer)?;
    if let ConstantKind::Global(name) = &constant.kind {
        return module.global(name).map(|_| name.clone());
    }
    let mut tokens = lexer::tokens(&constant.text).skip_while(|(token, _)| token.kind != lexer::Kind::Global);
    let name = Name::parse(&tokens.next()?.1[1..])?;
    let stays_at_start = tokens
        .take_while(|&(_, text)| text != "to")
        .all(|(token, text)| token.kind != lexer::Kind::Int || text == "0");
    (stays_at_start && module.global(&name).is_some()).then_some(name)
}
