//! The existing value, or the constant, that an instruction is equal to: LLVM's `InstructionSimplify`.
//!
//! No rule makes a new instruction. Those that are mere algebra stand in `identities`; the other files have
//! those that need arithmetic on constants, or what is known of an operand.

mod aggregates;
mod arithmetic;
mod calls;
mod compare;
mod compare_operations;
mod compare_pointers;
mod conditions;
mod floats;
mod identities;
mod logic;
mod matcher;
mod pattern;
mod phis;
mod pointers;
mod regroup;
mod select;
mod substitute;

use std::fmt;

use smallvec::SmallVec;

use super::idioms::Comparison;
use super::term::{Scope, Term};
use super::tracking::Probe;
use super::{Facts, Simplified};
use crate::ir::{Constant, Flag, InstId, Opcode, Predicate, TypeId, Value};

/// How many operations LLVM imagines, one inside the other, in search of a simpler form.
const FUEL: u32 = 3;

/// Why two values are equal. It is shown as a clause that can follow "because".
#[derive(Clone, Copy)]
pub enum Rule {
    /// Such as `x + 0 = x`.
    Identity(&'static str),
    Because(&'static str),
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Identity(identity) => write!(out, "of the identity {identity}"),
            Self::Because(clause) => write!(out, "{clause}"),
        }
    }
}

#[derive(Clone, Copy)]
struct Found<'a> {
    term: Term<'a>,
    rule: Rule,
}

type Answer<'a> = Option<Found<'a>>;

impl<'a> Term<'a> {
    fn because(self, clause: &'static str) -> Answer<'a> {
        Some(Found { term: self, rule: Rule::Because(clause) })
    }

    fn folded(self, constant: Option<Constant>) -> Answer<'a> {
        self.made(constant?).because("all its operands are constants")
    }
}

/// An operation, whether or not an instruction computes it.
#[derive(Clone, Copy)]
struct Operation<'o, 'a> {
    opcode: Opcode,
    flags: Flag,
    ty: TypeId,
    operands: &'o [Term<'a>],
    /// The instruction that it is, or that it is with other operands.
    model: Option<Term<'a>>,
}

#[derive(Clone, Copy)]
struct Query {
    /// Where the answer must hold.
    at: Option<InstId>,
    fuel: u32,
    /// Whether `undef` may be taken for a value that suits. It may not if it is looked at twice.
    chooses_undef: bool,
}

impl Query {
    fn new(at: Option<InstId>) -> Self {
        Self { at, fuel: FUEL, chooses_undef: true }
    }

    /// For an imagined operation, unless enough have been.
    fn deeper(self) -> Option<Self> {
        Some(Self { fuel: self.fuel.checked_sub(1)?, ..self })
    }

    fn without_undef(self) -> Self {
        Self { chooses_undef: false, ..self }
    }

    fn probe(self) -> Probe {
        Probe::new(self.at)
    }

    /// Poison counts too.
    fn is_undef(self, term: Term<'_>) -> bool {
        self.chooses_undef && term.is_undefined()
    }

    /// What the instruction `model` would be with these operands.
    fn instruction<'a>(self, model: Term<'a>, operands: &[Term<'a>]) -> Answer<'a> {
        use Opcode::*;
        let (opcode, inst) = (model.opcode()?, model.inst()?);
        let constants: Option<SmallVec<[_; 4]>> = operands.iter().map(|operand| operand.constant).collect();
        if let Some(found) =
            constants.and_then(|constants| model.folded(model.facts().fold_with(inst, &constants)))
        {
            return Some(found);
        }
        let operation =
            Operation { opcode, flags: model.flags(), ty: model.ty(), operands, model: Some(model) };
        let found = match (opcode, operands) {
            (_, &[left, right]) if opcode.is_binary() => {
                self.flagged_binary(opcode, model.flags(), left, right)
            }
            (ICmp | FCmp, &[left, right]) => self.compare(Comparison { left, right, ..model.comparison()? }),
            (Select, _) => self.select(operation),
            (Phi, _) => self.phi(model, operands),
            (Call, _) => self.call(operation),
            (GetElementPtr, _) => self.address(operation),
            (Load, &[pointer]) => self.load(model, pointer),
            (Freeze, &[operand]) if operand.is_well_defined(self.at) => {
                operand.because("its operand is never undef or poison")
            }
            _ if opcode.is_cast() || opcode == FNeg => {
                self.identity(operation).or_else(|| self.pointer_cast(operation))
            }
            _ => self.aggregate(operation),
        };
        found.filter(|found| found.term.ty() == model.ty())
    }

    /// What `left opcode right` is equal to.
    fn binary<'a>(self, opcode: Opcode, left: Term<'a>, right: Term<'a>) -> Option<Term<'a>> {
        Some(self.flagged_binary(opcode, Flag::empty(), left, right)?.term)
    }

    fn flagged_binary<'a>(self, opcode: Opcode, flags: Flag, left: Term<'a>, right: Term<'a>) -> Answer<'a> {
        use Opcode::*;
        if let Some((one, other)) = left.constant.zip(right.constant) {
            let result = left.facts().fold_binary(opcode, one, other);
            if result.is_some() || (opcode.is_float_binary() && left.real().and(right.real()).is_some()) {
                return left.folded(result);
            }
        }
        if left.is_poison() || right.is_poison() {
            return left.poison().because("an operand is poison");
        }
        let [left, right] =
            if opcode.is_commutative() && left.is_constant() { [right, left] } else { [left, right] };
        let operation = Operation { opcode, flags, ty: left.ty(), operands: &[left, right], model: None };
        if opcode.is_float_binary() {
            return self.float_arithmetic(operation);
        }
        self.identity(operation).or_else(|| match opcode {
            Add | Sub | Mul => self.arithmetic(opcode, flags, left, right),
            And | Or | Xor => self.logic(opcode, left, right),
            Shl | LShr | AShr => self.shift(opcode, flags, left, right),
            _ => self.division(opcode, flags, left, right),
        })
    }
}

/// With dominators, these read assumptions too. LLVM's passes have both at hand, or neither.
impl<'a> Facts<'a> {
    fn scope(self) -> Scope<'a> {
        if self.dominators.is_some() { Scope::with_assumptions(self) } else { Scope::new(self) }
    }

    pub fn simplify(self, inst: InstId) -> Option<Simplified> {
        Some(self.simplify_by_rule(inst)?.0)
    }

    /// Reads assumptions even without dominators.
    pub fn simplify_assuming(self, inst: InstId) -> Option<Simplified> {
        Some(Self::simplify_in(&Scope::with_assumptions(self), inst)?.0)
    }

    pub fn simplify_by_rule(self, inst: InstId) -> Option<(Simplified, Rule)> {
        Self::simplify_in(&self.scope(), inst)
    }

    fn simplify_in(scope: &Scope<'_>, inst: InstId) -> Option<(Simplified, Rule)> {
        let model = scope.term(Value::Inst(inst));
        let operands: SmallVec<[_; 4]> = model.operands().collect();
        let mut found = Query::new(Some(inst)).instruction(model, &operands)?;
        if found.term == model {
            found = model.poison().because("it is defined by itself, as only code that never runs can be")?;
        }
        Some((found.term.into(), found.rule))
    }

    /// What `inst` would be, where it stands, with these in place of all its operands.
    pub fn simplify_with(self, inst: InstId, operands: &[Value]) -> Option<Simplified> {
        let scope = self.scope();
        let operands: SmallVec<[_; 4]> = operands.iter().map(|&operand| scope.term(operand)).collect();
        Some(Query::new(Some(inst)).instruction(scope.term(Value::Inst(inst)), &operands)?.term.into())
    }

    /// What a binary operation would be equal to anywhere, whether or not an instruction computes it.
    pub fn simplify_binary(self, opcode: Opcode, left: Value, right: Value) -> Option<Simplified> {
        let scope = self.scope();
        Some(Query::new(None).binary(opcode, scope.term(left), scope.term(right))?.into())
    }

    /// The same, of an `icmp` or an `fcmp`.
    pub fn simplify_compare(self, predicate: Predicate, left: Value, right: Value) -> Option<Simplified> {
        let scope = self.scope();
        let comparison = Comparison::new(predicate, scope.term(left), scope.term(right));
        Some(Query::new(None).compare(comparison)?.term.into())
    }

    /// The constant that the binary operation `inst` gives without its flags, if these operands are `known`.
    pub fn constant_with(self, inst: InstId, known: [Option<Constant>; 2]) -> Option<Constant> {
        let scope = self.scope();
        let model = scope.term(Value::Inst(inst));
        let [left, right] = known.map(|constant| constant.map(|constant| scope.constant(constant)));
        let [left, right] = [left.unwrap_or(model.operand(0)), right.unwrap_or(model.operand(1))];
        Query::new(Some(inst)).binary(model.opcode()?, left, right)?.constant.cloned()
    }
}
