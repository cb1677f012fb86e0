//! Whether an integer is sure not to be zero, or a pointer not to be null.

use super::Probe;
use crate::analysis::value::KnownBits;
use crate::analysis::value::idioms::{Comparison, Recurrence};
use crate::analysis::value::term::Term;
use crate::ir::{Constant, ConstantKind, Flag, InstId, Opcode, Slot, Stride, Use};

/// How many uses of a value LLVM reads for evidence.
const MAX_USES: usize = 20;

impl<'a> Term<'a> {
    /// Poison counts as any value that suits.
    pub fn is_non_zero(self, probe: Probe) -> bool {
        if let Some(constant) = self.constant {
            return self.is_non_zero_constant(constant);
        }
        let excludes_zero = |condition: Self| {
            let sides = condition.icmp().into_iter().flat_map(Comparison::either_way);
            sides.into_iter().any(|test| {
                test.left.under(Opcode::PtrToInt).unwrap_or(test.left) == self && test.excludes_zero()
            })
        };
        if self.assumed_conditions(probe).into_iter().any(excludes_zero) || self.is_assumed_non_null(probe) {
            return true;
        }
        probe.deeper().is_some_and(|probe| {
            self.is_stated_non_zero() || self.computes_non_zero(probe) || self.was_tested(probe.at).is_some()
        })
    }

    fn is_non_zero_constant(self, mut constant: &Constant) -> bool {
        let module = self.module();
        while let Some(expression) = module.expression(constant) {
            let [from, to] = [expression.operands[0].ty, constant.ty].map(|ty| self.folder().bits_of(ty));
            match expression.opcode {
                Opcode::IntToPtr | Opcode::PtrToInt | Opcode::BitCast if from <= to => {}
                Opcode::GetElementPtr
                    if expression.flags.known.intersects(Flag::NUW | (Flag::INBOUNDS - Flag::NUSW)) =>
                {
                    if expression.offset(module).is_some_and(|offset| offset != 0) {
                        return true;
                    }
                }
                _ => return false,
            }
            constant = &expression.operands[0];
        }
        match &constant.kind {
            ConstantKind::Global(_) => self.folder().is_non_null_global(constant),
            ConstantKind::Int(value) | ConstantKind::Splat(value) => *value != 0,
            ConstantKind::Poison | ConstantKind::WideInt => true,
            _ => module.lanes(constant).is_some_and(|lanes| {
                lanes
                    .iter()
                    .all(|lane| lane.is_poison() || lane.splat_value().is_some_and(|value| value != 0))
            }),
        }
    }

    fn is_stated_non_zero(self) -> bool {
        let Some(value) = self.value else { return false };
        let facts = self.facts();
        if !self.is_pointer() {
            return facts.stated_range(value).is_some_and(|range| !range.contains(0));
        }
        let is_object =
            || facts.is_annotated(value, &["dereferenceable", "byval", "inalloca", "preallocated"]);
        facts.is_annotated(value, &["nonnull"]) || (is_object() && self.null_is_no_object())
    }

    /// `probe` is for its operands.
    fn computes_non_zero(self, probe: Probe) -> bool {
        use Opcode::*;
        let Some(opcode) = self.opcode() else { return false };
        let holds = |index| self.operand(index).is_non_zero(probe);
        let has_a_one = || self.known_bits(probe).is_some_and(KnownBits::is_non_zero);
        let loses_no_bits = || {
            self.folder().bits_of(self.types().scalar(self.operand(0).ty()))
                <= self.folder().bits_of(self.types().scalar(self.ty()))
        };
        match opcode {
            Alloca => self.types().address_space(self.ty()) == Some(0),
            GetElementPtr => self.is_pointer() && self.is_non_null_address(probe),
            ZExt | SExt => holds(0),
            BitCast if self.is_pointer() => holds(0),
            IntToPtr | PtrToInt if loses_no_bits() => holds(0),
            Trunc | Shl if self.cannot_wrap() => holds(0),
            LShr | AShr | UDiv | SDiv if self.has(Flag::EXACT) => holds(0),
            Shl | LShr | AShr => self.shifts_out_no_last_bit(opcode, probe) == Some(true),
            UDiv => {
                let [dividend, divisor] = [0, 1].map(|index| self.operand(index).known_bits(probe));
                dividend.zip(divisor).is_some_and(|(dividend, divisor)| dividend.ones >= divisor.max())
            }
            Add | Sub | Mul | Or | Xor => {
                gives_non_zero(opcode, self.flags(), [self.operand(0), self.operand(1)], probe)
            }
            Select => [true, false].into_iter().all(|is_true| {
                let arm = self.operand(if is_true { 1 } else { 2 });
                let test = self.operand(0).icmp().and_then(|test| test.about(arm));
                arm.is_non_zero(probe) || test.is_some_and(|test| test.answered(is_true).excludes_zero())
            }),
            Phi => {
                self.recurrence().is_some_and(|recurrence| never_reaches_zero(&recurrence))
                    || self.incoming().all(|(value, end)| {
                        value == self
                            || value.tested_on_edge(end, self).is_some_and(Comparison::excludes_zero)
                            || value.is_non_zero(probe.behind_phi(end))
                    })
            }
            Freeze => holds(0) && self.operand(0).is_never_poison(probe.at),
            ExtractValue => self
                .checked_arithmetic(0)
                .is_some_and(|(opcode, operands)| gives_non_zero(opcode, Flag::empty(), operands, probe)),
            Call | Invoke => self.returns_non_zero(probe) || (self.intrinsic().is_some() && has_a_one()),
            Load => false,
            _ => has_a_one(),
        }
    }

    fn is_non_null_address(self, probe: Probe) -> bool {
        let stays_off_null = self.has(Flag::NUW) || (self.has(Flag::INBOUNDS) && self.null_is_no_object());
        if !stays_off_null {
            return false;
        }
        // An index moves the address if it would as the only one that is not zero.
        let moves = |(position, index): (usize, Self)| {
            let element = self.function().inst(self.inst()?).element()?;
            let before = self.operands().skip(1).take(position).map(|index| index.constant?.splat_value());
            let before: Vec<_> = before.map(|index| Some(index.unwrap_or(0))).collect();
            let offset = |last| {
                Some(Stride::of(self.module(), element, before.iter().copied().chain([Some(last)]))?.offset)
            };
            let amount = index.int().map_or(1, |int| int.signed());
            Some(offset(amount)? != offset(0)? && index.is_non_zero(probe))
        };
        self.operand(0).is_non_zero(probe)
            || self.operands().skip(1).enumerate().any(|it| moves(it) == Some(true))
    }

    fn shifts_out_no_last_bit(self, opcode: Opcode, probe: Probe) -> Option<bool> {
        let known = self.operand(0).known_bits(probe).filter(|known| !known.is_unknown())?;
        let longest = self.operand(1).known_bits(probe)?.max().amount().min(known.bits() - 1);
        let [ones, zeros] =
            [known.ones, known.zeros].map(|it| if opcode == Opcode::Shl { it.reverse_bits() } else { it });
        Some(
            !(ones >> longest).is_zero()
                || (zeros.trailing_ones() >= longest && self.operand(0).is_non_zero(probe)),
        )
    }

    fn returns_non_zero(self, probe: Probe) -> bool {
        let holds = |index| self.operand(index).is_non_zero(probe);
        if let Some(argument) = self.returned_argument() {
            return argument.is_non_zero(probe);
        }
        let is_positive = |index| self.operand(index).is_non_negative(probe) && holds(index);
        match self.intrinsic().and_then(|name| name.rsplit_once('.')).map_or("", |(base, _)| base) {
            "abs" | "bitreverse" | "bswap" | "ctpop" | "sshl.sat" | "ushl.sat" => holds(0),
            "umax" | "uadd.sat" => holds(1) || holds(0),
            "smax" => is_positive(1) || is_positive(0) || (holds(0) && holds(1)),
            "umin" | "smin" => holds(0) && holds(1),
            "fshl" | "fshr" => self.operand(0) == self.operand(1) && holds(0),
            "ctlz" => self.operand(0).is_non_negative(probe),
            "cttz" => self.operand(0).known_bits(probe).is_some_and(|known| known.zeros.trailing_ones() > 0),
            base => base == "vscale",
        }
    }

    /// A use that, on every path to `at`, has needed it not to be zero or has turned zero away.
    fn was_tested(self, at: Option<InstId>) -> Option<Use> {
        let (facts, function) = (self.facts(), self.function());
        let at = at.filter(|&at| facts.dominators.is_some() && function.block_of(at).is_some())?;
        function.uses(self.value?).take(MAX_USES).find(|usage| {
            let user = self.scope.term(crate::ir::Value::Inst(usage.user));
            let index = usage.index as usize;
            let has = |key| facts.module.call_has(function, usage.user, Slot::Argument(index), key);
            match (function.opcode(usage.user), index) {
                (Opcode::Load, 0) | (Opcode::Store, 1) => {
                    !user.has(Flag::VOLATILE) && self.null_is_no_object() && facts.precedes(usage.user, at)
                }
                (Opcode::Call | Opcode::Invoke, _) => {
                    let is_object = has("dereferenceable") && self.null_is_no_object();
                    (is_object || (has("nonnull") && has("noundef"))) && facts.precedes(usage.user, at)
                }
                (opcode, 1) if opcode.is_division() => facts.holds_at(usage.user, at),
                _ => user.icmp().and_then(|test| test.about(self)).is_some_and(|test| {
                    [true, false]
                        .into_iter()
                        .any(|answer| test.answered(answer).excludes_zero() && user.guards(answer, at))
                }),
            }
        })
    }

    /// Whether `at` is reached only by a branch that needs this condition to be `is_true`.
    fn guards(self, is_true: bool, at: InstId) -> bool {
        let (facts, function) = (self.facts(), self.function());
        let mut pending = vec![self];
        for _ in 0..MAX_USES {
            let Some(condition) = pending.pop() else { break };
            for user in condition.users().take(MAX_USES) {
                if let Some(branch) = user.inst().filter(|_| user.opcode() == Some(Opcode::Br)) {
                    let from = facts.block(branch);
                    let to = function.successors(from).nth((!is_true).into());
                    if to.is_some_and(|to| facts.edge_dominates(from, to, facts.block(at))) {
                        return true;
                    }
                } else if is_true && user.logical(true).is_some() {
                    pending.push(user);
                }
            }
        }
        false
    }
}

fn gives_non_zero(opcode: Opcode, flags: Flag, [left, right]: [Term<'_>; 2], probe: Probe) -> bool {
    let either = || right.is_non_zero(probe) || left.is_non_zero(probe);
    // As in `x + (x == 0)`.
    let fills_zero = [(left, right), (right, left)].into_iter().any(|(one, other)| {
        let test = other.extended().and_then(Term::icmp);
        test.is_some_and(|test| {
            test.left == one && test.right.is_zero() && test.predicate == crate::ir::Predicate::Eq
        })
    });
    let known = || {
        left.known_bits(probe).zip(right.known_bits(probe)).filter(|(one, other)| one.bits() == other.bits())
    };
    match opcode {
        Opcode::Mul if flags.intersects(Flag::NUW | Flag::NSW) => {
            left.is_non_zero(probe) && right.is_non_zero(probe)
        }
        Opcode::Mul => known().is_some_and(|(first, second)| {
            first.ones.trailing_zeros() + second.ones.trailing_zeros() < first.bits()
                || (first.is_odd() && right.is_non_zero(probe))
                || (second.is_odd() && left.is_non_zero(probe))
        }),
        _ if fills_zero => true,
        Opcode::Or => either() || left.differs_from(right, probe),
        Opcode::Add if flags.contains(Flag::NUW) => either(),
        Opcode::Add => known().is_some_and(|(first, second)| {
            (first.is_non_negative() && second.is_non_negative() && either())
                || (first.is_negative()
                    && second.is_negative()
                    && !((first.ones | second.ones) << 1).is_zero())
                || (first.is_non_negative() && right.is_power_of_two(false, probe))
                || (second.is_non_negative() && left.is_power_of_two(false, probe))
                || first.binary(Opcode::Add, flags, second).is_non_zero()
        }),
        _ => (left.is_zero() && right.is_non_zero(probe)) || left.differs_from(right, probe),
    }
}

fn never_reaches_zero(&Recurrence { start, update, step }: &Recurrence<'_>) -> bool {
    let Some(start) = start.int().filter(|start| !start.is_zero()) else { return false };
    let leads_away = step.int().is_some_and(|step| step.is_negative() == start.is_negative());
    let is_shifted = update.operand(1) == step;
    match update.opcode() {
        Some(Opcode::Add) => update.has(Flag::NUW) || (update.has(Flag::NSW) && leads_away),
        Some(Opcode::Mul) => update.cannot_wrap() && step.int().is_some_and(|step| !step.is_zero()),
        Some(Opcode::Shl) => update.cannot_wrap() && is_shifted,
        Some(Opcode::LShr | Opcode::AShr) => update.has(Flag::EXACT) && is_shifted,
        _ => false,
    }
}
