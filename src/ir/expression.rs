//! The outermost level of a constant expression, read from its text for a pass that looks inside.

use std::iter::from_fn;

use super::lexer::{self, Kind};
use super::parse::MAX_NESTING;
use super::{Constant, ConstantKind, FloatKind, Name, Opcode, Type, TypeId, Types};

/// A cast or a `getelementptr`.
pub struct ConstantExpression {
    pub opcode: Opcode,
    pub is_in_bounds: bool,
    /// What a `getelementptr` indexes.
    pub element: Option<TypeId>,
    pub operands: Vec<Constant>,
}

impl Constant {
    pub fn expression(&self, types: &Types) -> Option<ConstantExpression> {
        let (head, rest) = self.text.split_once('(').filter(|_| self.kind == ConstantKind::Other)?;
        let opcode = Opcode::from_keyword(head.split_whitespace().next()?)?;
        let mut items = items(rest);
        let (element, count) = match opcode {
            Opcode::GetElementPtr => (Some(read_type(types, items.next()?, 0)?.0), usize::MAX),
            _ if opcode.is_cast() => (None, 1),
            _ => return None,
        };
        let operands: Vec<_> =
            items.take(count).map(|item| read_constant(types, item)).collect::<Option<_>>()?;
        let is_in_bounds = head.contains("inbounds");
        (!operands.is_empty()).then_some(ConstantExpression { opcode, is_in_bounds, element, operands })
    }

    /// What every lane of a vector holds.
    pub fn lane(&self, types: &Types) -> Option<Self> {
        let element = types.scalar(self.ty);
        match self.kind {
            _ if element == self.ty => None,
            ConstantKind::Splat(value) => Some(Self::int(types, element, value)),
            _ if self.is_zero() => Some(Self::zero(types, element)),
            _ => {
                let mut lanes = items(self.text.split_once(['(', '<'])?.1);
                let first = lanes.next().filter(|&first| lanes.all(|lane| lane == first))?;
                read_constant(types, first).filter(|lane| lane.ty == element)
            }
        }
    }
}

/// The parts of a list, which `text` starts inside. A cast's `to` parts them too.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let (mut tokens, mut start, mut depth) = (lexer::tokens(text), 0, 0);
    from_fn(move || {
        let is_open = depth == 0;
        let (end, _) = tokens.by_ref().take_while(|_| is_open).find(|&(_, word)| {
            depth += i32::from(matches!(word, "(" | "[" | "{" | "<"));
            depth -= i32::from(matches!(word, ")" | "]" | "}" | ">"));
            depth < 0 || depth == 0 && matches!(word, "," | "to")
        })?;
        Some(text[std::mem::replace(&mut start, end.end)..end.start].trim())
    })
}

fn read_constant(types: &Types, text: &str) -> Option<Constant> {
    let (ty, text) = read_type(types, text, 0)?;
    let kind = match (lexer::tokens(text).next()?.0.kind, text) {
        (Kind::Int, _) if types.is_int(ty) => return Some(Constant::int(types, ty, text.parse().ok()?)),
        (Kind::Global, _) => ConstantKind::Global(Name::parse(&text[1..])?),
        (_, "null") => ConstantKind::Null,
        _ => ConstantKind::Other,
    };
    Some(Constant { ty, kind, text: text.into() })
}

/// The type that `text` starts with, and what follows it. It knows the types that data can have.
fn read_type<'t>(types: &Types, text: &'t str, depth: usize) -> Option<(TypeId, &'t str)> {
    let (token, word) = lexer::tokens(text).next().filter(|_| depth < MAX_NESTING)?;
    let mut rest = text[token.end..].trim_start();
    let ty = match word {
        "ptr" => {
            let space = rest.strip_prefix("addrspace(").and_then(|rest| rest.split_once(')'));
            rest = space.map_or(rest, |(_, rest)| rest);
            Type::Pointer { pointee: None, space: space.map_or(Some(0), |(space, _)| space.parse().ok())? }
        }
        "{" | "<" if word == "{" || rest.starts_with('{') => {
            let packed = word == "<";
            let mut fields = Vec::new();
            rest = &rest[packed.into()..];
            while !rest.trim_start().starts_with('}') {
                let (field, after) = read_type(types, rest, depth + 1)?;
                fields.push(field);
                rest = after.trim_start_matches(',');
            }
            rest = rest.split_once(if packed { '>' } else { '}' })?.1;
            Type::Struct { fields, packed }
        }
        "[" | "<" => {
            let (length, after) = rest.split_once(" x ")?;
            let (length, (element, after)) = (length.parse().ok()?, read_type(types, after, depth + 1)?);
            rest = after.strip_prefix([']', '>'])?;
            match word {
                "[" => Type::Array { length, element },
                _ => Type::Vector { length, element, scalable: false },
            }
        }
        _ if token.kind == Kind::Local => Type::Named(Name::parse(&word[1..])?),
        _ => match FloatKind::from_keyword(word) {
            Some(kind) => Type::Float(kind),
            None => Type::Int(word.strip_prefix('i')?.parse().ok().filter(|&bits| bits > 0)?),
        },
    };
    let after = rest.trim_start_matches('*');
    let stars = 0..(rest.len() - after.len()).min(MAX_NESTING);
    let pointer_to = |pointee, _| types.intern(Type::Pointer { pointee: Some(pointee), space: 0 });
    // A parenthesis would make it a function's type.
    (!after.trim_start().starts_with('('))
        .then(|| (stars.fold(types.intern(ty), pointer_to), after.trim_start()))
}
