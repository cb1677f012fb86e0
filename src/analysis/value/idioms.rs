//! What several instructions say together, or one says in several ways: a negation, a minimum, a counter.

use std::cmp::Ordering;

use super::term::Term;
use super::{ConstantRange, Int};
use crate::ir::{Flag, Opcode, Predicate};

/// An `icmp` or an `fcmp`, whether or not an instruction makes it.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub predicate: Predicate,
    pub left: Term<'a>,
    pub right: Term<'a>,
    /// `samesign`, or fast-math flags.
    pub flags: Flag,
}

impl<'a> Comparison<'a> {
    pub fn new(predicate: Predicate, left: Term<'a>, right: Term<'a>) -> Self {
        Self { predicate, left, right, flags: Flag::empty() }
    }

    pub fn opcode(self) -> Opcode {
        if self.left.is_float() { Opcode::FCmp } else { Opcode::ICmp }
    }

    /// The same question, with the operands the other way round.
    pub fn swapped(self) -> Self {
        Self { predicate: self.predicate.swapped(), left: self.right, right: self.left, ..self }
    }

    pub fn either_way(self) -> [Self; 2] {
        [self, self.swapped()]
    }

    /// What holds if it gives this answer.
    pub fn answered(self, is_true: bool) -> Self {
        if is_true { self } else { Self { predicate: self.predicate.inverse(self.opcode()), ..self } }
    }

    /// With `subject` on the left, if it is an operand.
    pub fn about(self, subject: Term<'a>) -> Option<Self> {
        self.either_way().into_iter().find(|turned| turned.left == subject)
    }

    pub fn is_same_as(self, other: Self) -> bool {
        self.about(other.left).is_some_and(|it| it.predicate == other.predicate && it.right == other.right)
    }

    pub fn is_equality(self) -> bool {
        is_equality(self.predicate)
    }

    /// Its answer, if the operands are known to stand in `relation`.
    pub fn given(self, relation: Predicate) -> Option<bool> {
        implies(relation, self.predicate)
    }

    /// Just the values of the left operand that pass, if the right one is an integer.
    pub fn region(self) -> Option<ConstantRange> {
        self.right.int().map(|bound| ConstantRange::exactly(self.predicate, bound.signed(), bound.bits()))
    }

    /// Whether it cannot hold if the left operand is zero.
    pub fn excludes_zero(self) -> bool {
        match self.predicate {
            Predicate::Ugt => true,
            Predicate::Ne => self.right.is_zero(),
            _ => self.region().is_some_and(|region| !region.contains(0)),
        }
    }
}

pub fn is_equality(predicate: Predicate) -> bool {
    matches!(predicate, Predicate::Eq | Predicate::Ne)
}

/// The same order of integers, read as signed or as unsigned.
pub fn with_signedness(predicate: Predicate, is_signed: bool) -> Predicate {
    use Predicate::*;
    let pairs = [[Ugt, Sgt], [Uge, Sge], [Ult, Slt], [Ule, Sle]];
    pairs
        .into_iter()
        .find(|pair| pair.contains(&predicate))
        .map_or(predicate, |pair| pair[usize::from(is_signed)])
}

/// The same order of integers, which holds for equal ones too.
pub fn or_equal(predicate: Predicate) -> Predicate {
    use Predicate::*;
    let pairs = [(Ugt, Uge), (Ult, Ule), (Sgt, Sge), (Slt, Sle)];
    pairs.into_iter().find(|&(strict, _)| strict == predicate).map_or(predicate, |(_, loose)| loose)
}

/// The answer of `asked` for two integers of which `known` holds.
pub fn implies(known: Predicate, asked: Predicate) -> Option<bool> {
    if known.is_signed() != asked.is_signed() && !is_equality(known) && !is_equality(asked) {
        return None;
    }
    let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater].map(Some);
    unanimous(orders.into_iter().filter(|&order| known.holds(order)).map(|order| asked.holds(order)))
}

/// The answer, if there is one and all agree.
pub fn unanimous(mut answers: impl Iterator<Item = bool>) -> Option<bool> {
    answers.next().filter(|&first| answers.all(|answer| answer == first))
}

/// A minimum or a maximum of two integers.
#[derive(Clone, Copy)]
pub struct Extreme<'a> {
    /// How the result compares with each operand: `sge` for a signed maximum.
    pub order: Predicate,
    pub operands: [Term<'a>; 2],
}

impl<'a> Extreme<'a> {
    pub fn order_of(intrinsic: &str) -> Option<Predicate> {
        use Predicate::*;
        let orders = [("smax", Sge), ("smin", Sle), ("umax", Uge), ("umin", Ule)];
        orders.into_iter().find(|(base, _)| crate::ir::is_overload(intrinsic, base)).map(|(_, order)| order)
    }

    pub fn is_max(self) -> bool {
        matches!(self.order, Predicate::Sge | Predicate::Uge)
    }

    /// The operand that is not `one`, if that is one.
    pub fn beside(self, one: Term<'a>) -> Option<Term<'a>> {
        self.operands.iter().position(|&operand| operand == one).map(|index| self.operands[1 - index])
    }
}

/// A phi that has a first value, and then itself put through one operation.
pub struct Recurrence<'a> {
    pub start: Term<'a>,
    pub update: Term<'a>,
    /// The other operand of the update.
    pub step: Term<'a>,
}

impl<'a> Term<'a> {
    /// `x`, if it is `~x`.
    pub fn complemented(self) -> Option<Self> {
        self.either_way(Opcode::Xor).find(|[_, mask]| mask.is(-1)).map(|[operand, _]| operand)
    }

    /// `x`, if it is `0 - x`.
    pub fn negated(self) -> Option<Self> {
        self.of(Opcode::Sub).filter(|[zero, _]| zero.is_zero()).map(|[_, operand]| operand)
    }

    pub fn extended(self) -> Option<Self> {
        self.under(Opcode::ZExt).or(self.under(Opcode::SExt))
    }

    /// `x` and `c`, if it is `x + c` with these promises. An `or disjoint` keeps them all.
    pub fn offset_by(self, promises: Flag) -> Option<(Self, Int)> {
        let sum = self.with_constant(Opcode::Add).filter(|_| self.has(promises));
        sum.or(self.with_constant(Opcode::Or).filter(|_| self.has(Flag::DISJOINT)))
    }

    /// The conditions of `a && b`, or else of `a || b`, which may be written as a `select`.
    pub fn logical(self, is_and: bool) -> Option<[Self; 2]> {
        let operands = match self.of(Opcode::Select) {
            Some([first, second, no]) if is_and && no.is_zero() => [first, second],
            Some([first, yes, second]) if !is_and && yes.is(1) => [first, second],
            _ => self.of(if is_and { Opcode::And } else { Opcode::Or })?,
        };
        (self.is_bool() && operands[0].ty() == self.ty()).then_some(operands)
    }

    /// Of integers or of floats.
    pub fn comparison(self) -> Option<Comparison<'a>> {
        let predicate = self.function().inst(self.inst()?).predicate()?;
        Some(Comparison { predicate, left: self.operand(0), right: self.operand(1), flags: self.flags() })
    }

    pub fn icmp(self) -> Option<Comparison<'a>> {
        self.comparison().filter(|_| self.opcode() == Some(Opcode::ICmp))
    }

    /// As an intrinsic, or as a `select` between the two that it compares.
    pub fn extreme(self) -> Option<Extreme<'a>> {
        if let Some([condition, yes, no]) = self.of(Opcode::Select) {
            let test = condition.icmp()?.about(yes).filter(|test| test.right == no && !test.is_equality())?;
            return Some(Extreme { order: or_equal(test.predicate), operands: [yes, no] });
        }
        Some(Extreme {
            order: Extreme::order_of(self.intrinsic()?)?,
            operands: [self.operand(0), self.operand(1)],
        })
    }

    pub fn recurrence(self) -> Option<Recurrence<'a>> {
        if self.operands().nth(2).is_some() {
            return None;
        }
        self.either_way(Opcode::Phi).find_map(|[update, start]| {
            let step = update.beside(update.opcode().filter(|opcode| opcode.is_binary())?, self)?;
            Some(Recurrence { start, update, step })
        })
    }

    /// The indices of an `extractvalue` or an `insertvalue`.
    pub fn indices(self) -> &'a [u32] {
        match self.inst().map(|inst| &self.function().inst(inst).detail) {
            Some(crate::ir::Detail::Indices(indices)) => indices,
            _ => &[],
        }
    }

    /// The operation and its operands, if it is this field of an intrinsic such as `sadd.with.overflow`.
    pub fn checked_arithmetic(self, field: u32) -> Option<(Opcode, [Self; 2])> {
        let call = self.under(Opcode::ExtractValue).filter(|_| self.indices() == [field])?;
        let (opcode, _) = super::fold::checked_operation(call.intrinsic()?)?;
        Some((opcode, [call.operand(0), call.operand(1)]))
    }
}
