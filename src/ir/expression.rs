//! The outermost level of a constant, with its parts as constants that an instruction can use.

use super::lexer::Kind;
use super::{Constant, ConstantKind, Module, Opcode, TypeId, parse};

/// A cast or a `getelementptr`.
pub struct ConstantExpression {
    pub opcode: Opcode,
    pub is_in_bounds: bool,
    /// What a `getelementptr` indexes.
    pub element: Option<TypeId>,
    pub operands: Vec<Constant>,
}

impl Module {
    pub fn expression(&self, constant: &Constant) -> Option<ConstantExpression> {
        let (head, rest) = constant.text.split_once('(').filter(|_| constant.kind == ConstantKind::Other)?;
        let opcode = Opcode::from_keyword(head.split_whitespace().next()?)?;
        let is_gep = opcode == Opcode::GetElementPtr;
        let (element, operands) = (is_gep || opcode.is_cast()).then(|| self.parts(rest, is_gep))??;
        Some(ConstantExpression { opcode, is_in_bounds: head.contains("inbounds"), element, operands })
    }

    /// The lanes of a vector, or just one if its text says that all are alike.
    pub fn lanes(&self, constant: &Constant) -> Option<Vec<Constant>> {
        let element = Some(self.types.scalar(constant.ty)).filter(|&element| element != constant.ty)?;
        match constant.kind {
            _ if constant.is_zero() => Some(vec![Constant::zero(&self.types, element)]),
            ConstantKind::Undef | ConstantKind::Poison => {
                Some(vec![Constant { ty: element, ..constant.clone() }])
            }
            _ => {
                let text = &constant.text;
                let list =
                    text.strip_prefix("splat").unwrap_or(text).trim_start().strip_prefix(['(', '<'])?;
                Some(self.parts(list, false)?.1).filter(|lanes| lanes.iter().all(|lane| lane.ty == element))
            }
        }
    }

    /// Reads the list of constants that `text` starts with, after a bare type if it has one.
    fn parts(&self, text: &str, has_type: bool) -> Option<(Option<TypeId>, Vec<Constant>)> {
        let parts = parse::whole(self, text, |parser| {
            let ty =
                has_type.then(|| parser.ty().and_then(|ty| parser.expect(b',').map(|()| ty))).transpose()?;
            let mut constants = vec![parser.typed_constant()?];
            while parser.eat(b',') {
                constants.push(parser.typed_constant()?);
            }
            while parser.token.kind != Kind::End {
                parser.advance();
            }
            Ok((ty, constants))
        });
        parts.ok()
    }
}
