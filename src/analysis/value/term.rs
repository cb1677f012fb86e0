//! A value as the rules of this folder read it. It may be a constant that the function does not hold, such as
//! the sum of two that it does.

use elsa::FrozenVec;

use super::fold::{self, Folder, Real, foldable_width};
use super::{Facts, Int, Simplified};
use crate::ir::{
    Constant, Flag, Function, InstId, Module, Opcode, TypeId, Types, Value, is_overload, wrap_signed,
};

/// Lasts for one question, and keeps the constants that are made to answer it.
pub struct Scope<'a> {
    pub facts: Facts<'a>,
    /// Whether `llvm.assume` counts. Not all of LLVM's passes read it.
    pub reads_assumptions: bool,
    made: FrozenVec<Box<Constant>>,
}

#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub scope: &'a Scope<'a>,
    /// Absent only for a constant.
    pub value: Option<Value>,
    pub constant: Option<&'a Constant>,
}

impl<'a> Scope<'a> {
    pub fn new(facts: Facts<'a>) -> Self {
        Self { facts, reads_assumptions: false, made: FrozenVec::new() }
    }

    pub fn with_assumptions(facts: Facts<'a>) -> Self {
        Self { reads_assumptions: facts.module.may_assume(facts.function), ..Self::new(facts) }
    }

    pub fn term(&self, value: Value) -> Term<'_> {
        Term { scope: self, value: Some(value), constant: self.facts.function.constant(value) }
    }

    pub fn constant(&self, constant: Constant) -> Term<'_> {
        Term { scope: self, value: None, constant: Some(self.made.push_get(Box::new(constant))) }
    }
}

impl PartialEq for Term<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self.constant, other.constant) {
            (Some(one), Some(other)) => fold::same(one, other),
            _ => self.value == other.value,
        }
    }
}

impl From<Term<'_>> for Simplified {
    fn from(term: Term<'_>) -> Self {
        match term.constant {
            Some(constant) => Self::Constant(constant.clone()),
            None => Self::Value(term.value.expect("what is no constant is in the function")),
        }
    }
}

/// Where it stands, and its type.
impl<'a> Term<'a> {
    pub fn facts(self) -> Facts<'a> {
        self.scope.facts
    }

    pub fn module(self) -> &'a Module {
        self.facts().module
    }

    pub fn function(self) -> &'a Function {
        self.facts().function
    }

    pub fn types(self) -> &'a Types {
        &self.module().types
    }

    pub fn folder(self) -> Folder<'a> {
        Folder(self.module())
    }

    pub fn ty(self) -> TypeId {
        match (self.constant, self.value) {
            (Some(constant), _) => constant.ty,
            (_, value) => value.map_or(Types::VOID, |value| self.function().type_of(value)),
        }
    }

    /// Of an integer of up to 128 bits, or of a vector's lanes.
    pub fn width(self) -> Option<u32> {
        foldable_width(self.types(), self.ty())
    }

    pub fn is_bool(self) -> bool {
        self.types().scalar(self.ty()) == Types::BOOL
    }

    pub fn is_pointer(self) -> bool {
        self.types().is_pointer(self.ty())
    }

    pub fn is_float(self) -> bool {
        self.types().is_float(self.types().scalar(self.ty()))
    }

    pub fn is_vector(self) -> bool {
        self.types().shape(self.ty()).is_some()
    }
}

/// Constants. A vector counts if all its lanes are alike.
impl<'a> Term<'a> {
    pub fn is_constant(self) -> bool {
        self.constant.is_some()
    }

    pub fn int(self) -> Option<Int> {
        Some(Int::new(self.constant?.splat_value()?, self.width()?))
    }

    pub fn real(self) -> Option<Real> {
        self.folder().real(&self.folder().splat_lane(self.constant?)?)
    }

    /// With the value of the other lanes in those that are poison, which makes it no less defined.
    pub fn filled(self) -> Self {
        let fill = || {
            let mut lanes = self.module().lanes(self.constant.filter(|constant| constant.is_compound())?)?;
            lanes.retain(|lane| !lane.is_poison());
            let first = lanes.pop().filter(|last| lanes.iter().all(|lane| fold::same(lane, last)))?;
            Some(self.made(self.folder().splat(self.ty(), first)))
        };
        fill().unwrap_or(self)
    }

    /// Whether it is this integer, cut to its width, wherever it is not poison.
    pub fn is(self, number: i128) -> bool {
        self.filled().constant.and_then(Constant::splat_value).is_some_and(|value| {
            let bits = self.types().int_width(self.types().scalar(self.ty()));
            bits.is_some_and(|bits| value == wrap_signed(number, bits))
        })
    }

    /// Or null.
    pub fn is_zero(self) -> bool {
        self.filled().constant.is_some_and(Constant::is_zero)
    }

    pub fn is_poison(self) -> bool {
        self.constant.is_some_and(Constant::is_poison)
    }

    /// `undef` or `poison`.
    pub fn is_undefined(self) -> bool {
        self.constant.is_some_and(Constant::is_undefined)
    }

    pub fn made(self, constant: Constant) -> Self {
        self.scope.constant(constant)
    }

    /// An integer of its type.
    pub fn number(self, value: i128) -> Self {
        self.made(Constant::int(self.types(), self.ty(), value))
    }

    pub fn zero(self) -> Self {
        self.made(Constant::zero(self.types(), self.ty()))
    }

    pub fn poison(self) -> Self {
        self.made(Constant::poison(self.ty()))
    }

    /// An answer to a comparison of it.
    pub fn truth(self, holds: bool) -> Self {
        let ty = self.types().shaped_like(self.ty(), Types::BOOL);
        self.made(Constant::int(self.types(), ty, holds.into()))
    }
}

/// The instruction that computes it.
impl<'a> Term<'a> {
    pub fn inst(self) -> Option<InstId> {
        self.value?.as_inst()
    }

    pub fn opcode(self) -> Option<Opcode> {
        Some(self.function().opcode(self.inst()?))
    }

    pub fn flags(self) -> Flag {
        self.inst().map_or(Flag::empty(), |inst| self.function().inst(inst).flags.known)
    }

    pub fn has(self, flag: Flag) -> bool {
        self.flags().contains(flag)
    }

    /// It promises `nuw` or `nsw`.
    pub fn cannot_wrap(self) -> bool {
        self.flags().intersects(Flag::NUW | Flag::NSW)
    }

    pub fn operands(self) -> impl Iterator<Item = Self> {
        let values = self.inst().into_iter().flat_map(move |inst| self.function().operands(inst));
        values.map(move |value| self.scope.term(value))
    }

    /// Poison if there is none, as in a call of an intrinsic that is declared wrongly.
    pub fn operand(self, index: usize) -> Self {
        let value = self.inst().and_then(|inst| self.function().operands(inst).nth(index));
        value.map_or_else(|| self.poison(), |value| self.scope.term(value))
    }

    /// The first operands, if it has this opcode.
    pub fn of<const N: usize>(self, opcode: Opcode) -> Option<[Self; N]> {
        (self.opcode()? == opcode).then(|| std::array::from_fn(|index| self.operand(index)))
    }

    /// The only operand, if it has this opcode.
    pub fn under(self, opcode: Opcode) -> Option<Self> {
        self.of(opcode).map(|[operand]| operand)
    }

    /// `x` and `c`, if it is `x opcode c` for an integer `c`.
    pub fn with_constant(self, opcode: Opcode) -> Option<(Self, Int)> {
        let [left, right] = self.of(opcode)?;
        Some((left, right.int()?))
    }

    /// Both orders of the operands, if it has this opcode.
    pub fn either_way(self, opcode: Opcode) -> impl Iterator<Item = [Self; 2]> {
        self.of(opcode).into_iter().flat_map(|[left, right]| [[left, right], [right, left]])
    }

    /// The other operand, if it has this opcode and `one` on either side.
    pub fn beside(self, opcode: Opcode, one: Self) -> Option<Self> {
        self.either_way(opcode).find(|&[left, _]| left == one).map(|[_, other]| other)
    }

    /// The name, without `llvm.`, of the intrinsic that gives it.
    pub fn intrinsic(self) -> Option<&'a str> {
        self.function().intrinsic(self.inst()?)
    }

    pub fn calls(self, base: &str) -> bool {
        self.intrinsic().is_some_and(|name| is_overload(name, base))
    }

    /// A phi's values, each with the last instruction that runs before it arrives.
    pub fn incoming(self) -> impl Iterator<Item = (Self, InstId)> {
        let function = self.function();
        let entries = self.inst().into_iter().flat_map(|phi| function.incoming(phi));
        entries.map(move |(value, from)| (self.scope.term(value), function.terminator(from)))
    }

    /// Newest first, once for each use.
    pub fn users(self) -> impl Iterator<Item = Self> {
        let uses = self.value.into_iter().flat_map(move |value| self.function().uses(value));
        uses.map(move |at| self.scope.term(Value::Inst(at.user)))
    }

    pub fn is_never_poison(self, at: Option<InstId>) -> bool {
        self.value.map_or_else(|| self.is_plain_constant(), |value| self.facts().is_never_poison(value, at))
    }

    /// Neither `poison` nor `undef`.
    pub fn is_well_defined(self, at: Option<InstId>) -> bool {
        self.value.map_or_else(|| self.is_plain_constant(), |value| self.facts().is_well_defined(value, at))
    }

    fn is_plain_constant(self) -> bool {
        self.constant.is_some_and(|constant| self.folder().is_well_defined(constant))
    }

    /// If it is poison, so is `effect`.
    pub fn implies_poison(self, effect: Self) -> bool {
        match self.value.zip(effect.value) {
            Some((cause, effect)) => self.facts().implies_poison(cause, effect),
            None => self.is_never_poison(None),
        }
    }
}
