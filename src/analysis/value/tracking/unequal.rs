//! Whether two values are sure to differ.

use super::Probe;
use crate::analysis::value::idioms::Comparison;
use crate::analysis::value::term::Term;
use crate::ir::{Flag, Opcode, Predicate};

impl Term<'_> {
    pub fn differs_from(self, other: Self, probe: Probe) -> bool {
        let Some(deeper) = probe.deeper().filter(|_| self != other && self.ty() == other.ty()) else {
            return false;
        };
        if let Some([one, other]) = self.inputs_of_same_bijection(other) {
            return one.differs_from(other, deeper);
        }
        let has_opposite_bit = || {
            let known =
                self.width().and_then(|_| self.known_bits(probe)).filter(|known| !known.is_unknown())?;
            Some(known.both(other.known_bits(probe)?).has_conflict())
        };
        let question = Comparison::new(Predicate::Ne, self, other);
        self.differs_on_each_edge(other, deeper)
            || has_opposite_bit() == Some(true)
            || [(self, other), (other, self)].into_iter().any(|(one, other)| {
                one.is_change_of(other, deeper)
                    || one.differs_in_each_arm(other, deeper)
                    || one.has_walked_past(other)
            })
            || self.assumed_conditions(probe).into_iter().any(|it| it.decides(true, question) == Some(true))
    }

    /// Two values that are equal just if these are, because the same one-to-one operation was applied.
    fn inputs_of_same_bijection(self, other: Self) -> Option<[Self; 2]> {
        use Opcode::*;
        let opcode = self.opcode().filter(|&opcode| other.opcode() == Some(opcode))?;
        let shared = self.flags() & other.flags();
        let cannot_wrap = shared.intersects(Flag::NUW | Flag::NSW);
        let inputs = |index| [self.operand(index), other.operand(index)];
        let agree = |index| self.operand(index) == other.operand(index);
        match opcode {
            Add | Xor | Or if opcode != Or || shared.contains(Flag::DISJOINT) => {
                self.either_way(opcode).find_map(|[common, own]| Some([own, other.beside(opcode, common)?]))
            }
            Sub if agree(0) => Some(inputs(1)),
            Sub if agree(1) => Some(inputs(0)),
            Mul if cannot_wrap && agree(1) && self.operand(1).int().is_some_and(|it| !it.is_zero()) => {
                Some(inputs(0))
            }
            Shl if cannot_wrap && agree(1) => Some(inputs(0)),
            LShr | AShr if shared.contains(Flag::EXACT) && agree(1) => Some(inputs(0)),
            ZExt | SExt => Some(inputs(0)),
            PtrToInt if self.addressed().and(other.addressed()).is_some() => Some(inputs(0)),
            Phi if self.shares_block_with(other) => {
                let (one, another) = (self.recurrence()?, other.recurrence()?);
                let start_together = (self.operand(0) == one.start) == (other.operand(0) == another.start)
                    && self.incoming().map(|(_, end)| end).eq(other.incoming().map(|(_, end)| end));
                let updated = one.update.inputs_of_same_bijection(another.update)?;
                (start_together && updated == [self, other]).then_some([one.start, another.start])
            }
            _ => None,
        }
    }

    fn shares_block_with(self, other: Self) -> bool {
        let home = |term: Self| self.function().block_of(term.inst()?);
        home(self) == home(other)
    }

    /// Of two phis. All pairs of their values but one must be constants.
    fn differs_on_each_edge(self, other: Self, probe: Probe) -> bool {
        if self.of::<0>(Opcode::Phi).and(other.of::<0>(Opcode::Phi)).is_none()
            || !self.shares_block_with(other)
        {
            return false;
        }
        let mut may_search = true;
        self.incoming().all(|(own, end)| {
            other.incoming().find(|&(_, from)| from == end).is_some_and(|(theirs, _)| {
                match own.int().zip(theirs.int()) {
                    Some((own, theirs)) => own != theirs,
                    None => {
                        std::mem::take(&mut may_search)
                            && own.differs_from(theirs, Probe { at: Some(end), ..probe })
                    }
                }
            })
        })
    }

    /// Whether it is `original`, put through an operation that is sure to change it.
    fn is_change_of(self, original: Self, probe: Probe) -> bool {
        use Opcode::*;
        let Some(opcode) = self.opcode().filter(|opcode| opcode.is_binary()) else { return false };
        match (opcode, self.with_constant(opcode)) {
            (Add | Xor | Or, _) if opcode != Or || self.has(Flag::DISJOINT) => {
                self.beside(opcode, original).is_some_and(|change| change.is_non_zero(probe))
            }
            (Mul | Shl, Some((operand, by))) if operand == original && self.cannot_wrap() => {
                by.unsigned() > u128::from(opcode == Mul) && original.is_non_zero(probe)
            }
            _ => false,
        }
    }

    fn differs_in_each_arm(self, other: Self, probe: Probe) -> bool {
        let Some([condition, yes, no]) = self.of(Opcode::Select) else { return false };
        let [_, if_yes, if_no] =
            other.of(Opcode::Select).filter(|&[same, _, _]| same == condition).unwrap_or([other; 3]);
        yes.differs_from(if_yes, probe) && no.differs_from(if_no, probe)
    }

    /// Whether it is a pointer that a loop has moved away from `other`.
    fn has_walked_past(self, other: Self) -> bool {
        let Some(phi) = self.under(Opcode::GetElementPtr).filter(|phi| phi.operands().nth(2).is_none())
        else {
            return false;
        };
        let Some(start) = phi.beside(Opcode::Phi, self) else { return false };
        let [(previous, step), (origin, first), (base, fixed)] =
            [self, start, other].map(|it| it.strip_offsets(true));
        previous == phi && origin == base && ((step > 0 && first >= fixed) || (step < 0 && first <= fixed))
    }
}
