//! What a value would be if some of the values that it is computed from were others.

use smallvec::SmallVec;

use super::Query;
use crate::analysis::value::term::Term;
use crate::ir::{Flag, Opcode};

impl Query {
    /// Each pair is an old value and its replacement. Unless `may_refine`, the result is poison wherever the
    /// value would be.
    pub(super) fn substitute<'a>(
        self,
        term: Term<'a>,
        pairs: &[(Term<'a>, Term<'a>)],
        may_refine: bool,
    ) -> Option<Term<'a>> {
        if pairs.iter().any(|(old, _)| old.is_constant()) {
            return None;
        }
        if let Some(&(_, new)) = pairs.iter().find(|&&(old, _)| old == term) {
            return Some(new);
        }
        let (query, opcode) = (self.deeper()?, term.opcode()?);
        // Vectors are equal lane by lane only.
        let mixes_lanes =
            matches!(opcode, Opcode::ShuffleVector | Opcode::ExtractElement | Opcode::Call | Opcode::BitCast);
        let is_opaque = matches!(opcode, Opcode::Phi | Opcode::Freeze) || term.calls("is.constant");
        if is_opaque || (mixes_lanes && pairs[0].0.is_vector()) {
            return None;
        }
        let replaced = |operand| query.substitute(operand, pairs, may_refine).unwrap_or(operand);
        let operands: SmallVec<[_; 4]> = term.operands().map(replaced).collect();
        if term.operands().eq(operands.iter().copied())
            || (!self.chooses_undef && operands.iter().any(|it| it.is_undefined()))
        {
            return None;
        }
        if may_refine {
            return query
                .instruction(term, &operands)
                .map(|found| found.term)
                .filter(|&result| result != term);
        }
        exactly(term, &operands, pairs).or_else(|| {
            let constants: SmallVec<[_; 4]> =
                operands.iter().map(|operand| operand.constant).collect::<Option<_>>()?;
            // The C library that runs the program may round otherwise than ours.
            let inst = term.inst().filter(|_| !(opcode == Opcode::Call && term.is_float()))?;
            let result = term.facts().fold_with(inst, &constants)?;
            let shows_its_poison = term.calls("abs") && term.facts().stated_range(term.value?).is_none();
            (shows_its_poison || !term.facts().makes_poison(inst)).then(|| term.made(result))
        })
    }
}

/// The few rules that lose no poison.
fn exactly<'a>(model: Term<'a>, operands: &[Term<'a>], pairs: &[(Term<'a>, Term<'a>)]) -> Option<Term<'a>> {
    use Opcode::*;
    let (opcode, &[left, right]) = (model.opcode()?, operands) else { return None };
    let is_just = |term: Term<'_>, number| term.int().is_some() && term.is(number);
    let (neutral, absorbing) = match opcode {
        GetElementPtr => return Some(left).filter(|_| is_just(right, 0) && left.ty() == model.ty()),
        Add | Sub | Xor | Shl | LShr | AShr => (0, None),
        UDiv | SDiv => (1, None),
        Mul => (1, Some(0)),
        And => (-1, Some(0)),
        Or => (0, Some(-1)),
        _ => return None,
    };
    match opcode {
        _ if is_just(left, neutral) && opcode.is_commutative() => Some(right),
        _ if is_just(right, neutral) => Some(left),
        And | Or if left == right => Some(left).filter(|_| !model.has(Flag::DISJOINT)),
        Sub | Xor if left == right && pairs.iter().any(|&(_, new)| new == left) => Some(left.zero()),
        _ => {
            let absorbed = [left, right]
                .into_iter()
                .find(|operand| absorbing.is_some_and(|it| is_just(*operand, it)))?;
            pairs.iter().any(|&(old, _)| model.implies_poison(old)).then_some(absorbed)
        }
    }
}
