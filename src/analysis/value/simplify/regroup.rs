//! Rules that imagine an operation done in another order, or on each value that an operand may have, and see
//! whether all that is imagined simplifies away.

use super::{Answer, Query};
use crate::analysis::value::idioms::Comparison;
use crate::analysis::value::term::Term;
use crate::ir::{Flag, Opcode};

impl Query {
    /// `opcode` is associative and commutative.
    pub(super) fn reassociate<'a>(self, opcode: Opcode, left: Term<'a>, right: Term<'a>) -> Answer<'a> {
        let query = self.deeper()?;
        let regrouped = |group: Term<'a>, joining: usize, outer| {
            let parts = group.of::<2>(opcode)?;
            match query.binary(opcode, parts[joining], outer)? {
                unchanged if unchanged == parts[joining] => Some(group),
                joined => query.binary(opcode, parts[1 - joining], joined),
            }
        };
        let attempts = [(left, 1, right), (right, 0, left), (left, 0, right), (right, 1, left)];
        let result =
            attempts.into_iter().find_map(|(group, joining, outer)| regrouped(group, joining, outer))?;
        result.because("nothing else is left when its operands are grouped another way")
    }

    /// `opcode` distributes over `inner`, which is commutative.
    pub(super) fn distribute<'a>(
        self,
        opcode: Opcode,
        inner: Opcode,
        left: Term<'a>,
        right: Term<'a>,
    ) -> Answer<'a> {
        let query = self.deeper()?;
        let expanded = |(group, factor): (Term<'a>, Term<'a>)| {
            let [first, second] = group.of(inner)?;
            let of = |part| query.without_undef().binary(opcode, part, factor);
            let parts = [of(first)?, of(second)?];
            if parts == [first, second] || parts == [second, first] {
                Some(group)
            } else {
                query.binary(inner, parts[0], parts[1])
            }
        };
        let result = [(left, right), (right, left)].into_iter().find_map(expanded)?;
        result.because("nothing else is left when it is multiplied out")
    }

    /// On each value that a `select` or a phi among the operands may have.
    pub(super) fn case_by_case<'a>(self, opcode: Opcode, left: Term<'a>, right: Term<'a>) -> Answer<'a> {
        let query = self.deeper()?;
        let position = |chooser| [left, right].iter().position(|operand| operand.opcode() == Some(chooser));
        let with = |index: usize, value| if index == 0 { [value, right] } else { [left, value] };
        let by_arms = position(Opcode::Select).and_then(|index| {
            let select = [left, right][index];
            query.on_each_arm(opcode, select, [1, 2].map(|arm| with(index, select.operand(arm))))
        });
        by_arms.or_else(|| {
            let index = position(Opcode::Phi)?;
            query.on_each_edge([left, right][index], [right, left][index], |query, value| {
                let [left, right] = with(index, value);
                query.binary(opcode, left, right)
            })
        })
    }

    fn on_each_arm<'a>(self, opcode: Opcode, select: Term<'a>, cases: [[Term<'a>; 2]; 2]) -> Answer<'a> {
        // What one arm gives may be an instruction that computes the other arm's case.
        let computes = |term: Term<'a>, [left, right]: [Term<'a>; 2]| {
            let is_same = |operands| {
                operands == [left, right] || (opcode.is_commutative() && operands == [right, left])
            };
            term.of(opcode).is_some_and(is_same) && !term.flags().intersects(Flag::POISON_GENERATING)
        };
        let result = match cases.map(|[left, right]| self.binary(opcode, left, right)) {
            [Some(yes), no] if self.is_undef(yes) => no?,
            [yes, Some(no)] if self.is_undef(no) => yes?,
            [Some(yes), Some(no)] if yes == no => yes,
            [Some(yes), Some(no)] if [yes, no] == [select.operand(1), select.operand(2)] => select,
            [Some(yes), None] if computes(yes, cases[1]) => yes,
            [None, Some(no)] if computes(no, cases[0]) => no,
            _ => return None,
        };
        result.because("it comes to that whichever arm the select takes")
    }

    /// `other` is the operand that stays the same.
    fn on_each_edge<'a>(
        self,
        phi: Term<'a>,
        other: Term<'a>,
        simplify: impl Fn(Self, Term<'a>) -> Option<Term<'a>>,
    ) -> Answer<'a> {
        if !other.exists_before(phi) {
            return None;
        }
        let values = phi.incoming().filter(|&(value, _)| value != phi);
        let mut results = values.map(|(value, end)| simplify(Self { at: Some(end), ..self }, value));
        let first = results.next()??;
        results
            .all(|result| result == Some(first))
            .then(|| first.because("it comes to that on every edge into the phi"))?
    }

    /// The same as `case_by_case`, of a comparison.
    pub(super) fn compare_case_by_case(self, asked: Comparison<'_>) -> Answer<'_> {
        let query = self.deeper()?;
        let about = |chooser| asked.either_way().into_iter().find(|it| it.left.opcode() == Some(chooser));
        about(Opcode::Select).and_then(|asked| query.compare_each_arm(asked)).or_else(|| {
            let asked = about(Opcode::Phi)?;
            query.on_each_edge(asked.left, asked.right, |query, value| {
                query.test(asked.predicate, value, asked.right)
            })
        })
    }

    fn compare_each_arm(self, asked: Comparison<'_>) -> Answer<'_> {
        let condition = asked.left.operand(0);
        // In each arm the condition itself is known.
        let in_arm = |arm, is_true: bool| {
            let case = Comparison::new(asked.predicate, asked.left.operand(arm), asked.right);
            match self.compare(case).map(|found| found.term) {
                Some(answer) if answer != condition => Some(answer),
                None if !condition.comparison().is_some_and(|it| it.is_same_as(case)) => None,
                _ => Some(asked.left.truth(is_true)),
            }
        };
        let (yes, no) = (in_arm(1, true)?, in_arm(2, false)?);
        let result = match (yes.int().map(|it| !it.is_zero()), no.int().map(|it| !it.is_zero())) {
            _ if yes == no => yes,
            _ if condition.ty() != yes.ty() => return None,
            (_, Some(false)) if yes.implies_poison(condition) => self.binary(Opcode::And, condition, yes)?,
            (Some(true), _) if no.implies_poison(condition) => self.binary(Opcode::Or, condition, no)?,
            (Some(false), Some(true)) => self.binary(Opcode::Xor, condition, no)?,
            _ => return None,
        };
        result.because("that is its answer for each arm of the select")
    }
}
