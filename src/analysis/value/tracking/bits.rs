//! Which bits of an integer are the same on every run.

use super::{Classes, Probe};
use crate::analysis::value::idioms::{Comparison, Recurrence};
use crate::analysis::value::term::Term;
use crate::analysis::value::{ConstantRange, Int, KnownBits, MAX_DEPTH};
use crate::ir::{Flag, Opcode, Predicate};

impl Term<'_> {
    /// Nothing unless it is a pointer, an integer of up to 128 bits, or a vector of those integers.
    pub fn known_bits(self, probe: Probe) -> Option<KnownBits> {
        if let Some(int) = self.int() {
            return Some(KnownBits::of(int));
        }
        let Some(bits) = self.width() else { return self.bits_of_pointer(probe) };
        let unknown = KnownBits::unknown(bits);
        if let Some(constant) = self.constant {
            let lanes = self.folder().elements(constant).unwrap_or_default();
            let of_lane = |lane| self.made(lane).int().map_or(unknown, KnownBits::of);
            let defined = lanes.into_iter().filter(|lane| !lane.is_poison());
            return Some(defined.map(of_lane).reduce(KnownBits::either).unwrap_or(unknown));
        }
        let stated = || self.facts().stated_range(self.value?).map(ConstantRange::known_bits);
        let Some(deeper) = probe.deeper() else {
            return Some(stated().filter(|_| self.inst().is_none()).unwrap_or(unknown));
        };
        let assumed =
            self.assumed_conditions(probe).into_iter().filter_map(|condition| match condition == self {
                true => Some(KnownBits::of(Int::all_ones(bits))),
                false => self.bits_given(condition, true, probe),
            });
        let computed = self.bits_of_result(deeper).filter(|known| known.bits() == bits);
        let known = assumed.chain(stated()).chain(computed).fold(unknown, KnownBits::both);
        Some(if known.has_conflict() { unknown } else { known })
    }

    fn bits_of_pointer(self, probe: Probe) -> Option<KnownBits> {
        let bits = self.pointer_width()?;
        let alignment =
            self.value.map_or(1, |pointer| self.facts().alignment_within(pointer, MAX_DEPTH - probe.depth));
        Some(KnownBits::low_zeros(if self.is_zero() { bits } else { alignment.trailing_zeros() }, bits))
    }

    pub fn is_non_negative(self, probe: Probe) -> bool {
        self.known_bits(probe).is_some_and(KnownBits::is_non_negative)
    }

    pub fn is_negative(self, probe: Probe) -> bool {
        self.known_bits(probe).is_some_and(KnownBits::is_negative)
    }

    /// `probe` is for its operands.
    fn bits_of_result(self, probe: Probe) -> Option<KnownBits> {
        use Opcode::*;
        let bits = self.width()?;
        let of = |index| self.operand(index).known_bits(probe);
        match self.opcode()? {
            ZExt if self.has(Flag::NNEG) => Some(of(0)?.with_sign(false).zext(bits)),
            ZExt | Trunc | PtrToInt => Some(of(0)?.zext(bits)),
            SExt => Some(of(0)?.map(|part| part.sext(bits))),
            Select => Some(self.bits_of_arm(true, probe)?.either(self.bits_of_arm(false, probe)?)),
            Phi => self.bits_of_phi(probe),
            Call | Invoke => self.bits_of_intrinsic(probe),
            Freeze if self.operand(0).is_never_poison(probe.at) => of(0),
            BitCast
                if self.operand(0).is_float()
                    && self.types().shape(self.operand(0).ty()) == self.types().shape(self.ty()) =>
            {
                Classes::PLUS
                    .contains(self.operand(0).classes(probe))
                    .then(|| KnownBits::unknown(bits).with_sign(false))
            }
            ExtractElement => of(0),
            InsertElement => Some(of(0)?.either(of(1)?)),
            ExtractValue => {
                let (opcode, [left, right]) = self.checked_arithmetic(0)?;
                let [left, right] = [left.known_bits(probe)?, right.known_bits(probe)?];
                (left.bits() == right.bits()).then(|| left.binary(opcode, Flag::empty(), right))
            }
            opcode if opcode.is_binary() => self.bits_of_binary(opcode, probe),
            _ => None,
        }
    }

    fn bits_of_binary(self, opcode: Opcode, probe: Probe) -> Option<KnownBits> {
        use Opcode::*;
        let [left, right] = self.of(opcode)?;
        let second = right.known_bits(probe)?;
        if matches!(opcode, Add | Sub | Xor) && second.is_unknown() && !self.cannot_wrap() {
            return None;
        }
        let first = left.known_bits(probe)?;
        let bits = first.bits();
        let known = first.binary(opcode, self.flags(), second);
        let is_ordered =
            || Comparison::new(Predicate::Sle, right, left).by_entry_condition(probe.at) == Some(true);
        Some(match opcode {
            Shl | LShr | AShr
                if !second.is_non_zero() && second.max().amount() < bits && right.is_non_zero(probe) =>
            {
                first.shift(opcode, self.flags(), second, 1)
            }
            Sub if self.has(Flag::NSW) && is_ordered() => known.with_sign(false),
            Mul if self.has(Flag::NSW) && left == right => known.with_sign(false),
            // One of `x` and `x + odd` is even, and the other odd.
            And | Or | Xor if self.joins_neighbours(opcode, probe) => {
                known.both(KnownBits::of_masked(Int::new((opcode != And).into(), bits), Int::new(1, bits)))
            }
            _ => known,
        })
    }

    fn joins_neighbours(self, opcode: Opcode, probe: Probe) -> bool {
        self.either_way(opcode).any(|[one, other]| {
            let distance = other.beside(Opcode::Add, one).or(other.beside(Opcode::Sub, one));
            distance.and_then(|distance| distance.known_bits(probe)).is_some_and(KnownBits::is_odd)
        })
    }

    /// An arm of a `select` is taken only if the condition says so.
    fn bits_of_arm(self, is_true: bool, probe: Probe) -> Option<KnownBits> {
        let arm = self.operand(if is_true { 1 } else { 2 });
        let known = arm.known_bits(probe)?;
        let sharper = arm.bits_given(self.operand(0), is_true, probe).map(|given| given.both(known));
        let is_usable = |sharper: &KnownBits| {
            *sharper != known && !sharper.has_conflict() && arm.is_well_defined(probe.at)
        };
        Some(sharper.filter(is_usable).unwrap_or(known))
    }

    fn bits_of_phi(self, probe: Probe) -> Option<KnownBits> {
        let by_induction =
            self.recurrence().and_then(|recurrence| self.bits_of_recurrence(&recurrence, probe));
        if by_induction.is_some_and(|known| !known.is_unknown()) || probe.depth >= MAX_DEPTH {
            return by_induction;
        }
        let mut common: Option<KnownBits> = None;
        for (value, end) in self.incoming().filter(|&(value, _)| value != self) {
            // A `select` that keeps the phi's value adds only its other arm.
            let value = match value.of(Opcode::Select) {
                Some([_, kept, other] | [_, other, kept]) if kept == self => other,
                _ => value,
            };
            let known = value.known_bits(probe.behind_phi(end))?;
            let tested = value.tested_on_edge(end, self).and_then(Comparison::region);
            let known = tested.map_or(known, |region| known.both(region.known_bits()));
            common = Some(common.map_or(known, |common| common.either(known)));
            if known.has_conflict() || common?.is_unknown() {
                return None;
            }
        }
        common
    }

    /// What the start has, and each update keeps.
    fn bits_of_recurrence(self, recurrence: &Recurrence<'_>, probe: Probe) -> Option<KnownBits> {
        use Opcode::*;
        let &Recurrence { start, update, step } = recurrence;
        let on_arrival = |value, carried| {
            let end = self.incoming().find(|&(incoming, _)| incoming == carried).map(|(_, end)| end);
            Term::known_bits(value, Probe { at: end, ..probe })
        };
        let first = on_arrival(start, start)?;
        let bits = first.bits();
        let is_on_left = update.operand(0) == self;
        let opcode = update.opcode()?;
        match opcode {
            Shl if is_on_left => Some(KnownBits::low_zeros(first.zeros.trailing_ones(), bits)),
            LShr | UDiv | URem if is_on_left || opcode == URem => Some(KnownBits::up_to(first.max())),
            AShr if is_on_left => Some(KnownBits::up_to(first.max()).both(KnownBits::at_least(first.ones))),
            Add | Sub | And | Or | Mul => {
                let change = on_arrival(step, update)?;
                let known = KnownBits::low_zeros((first.zeros & change.zeros).trailing_ones(), bits);
                let agreement = first.either(if opcode == Sub { !change } else { change });
                let keeps_sign = update.has(Flag::NSW) && (opcode != Sub || is_on_left);
                Some(match (agreement.is_non_negative(), agreement.is_negative()) {
                    (true, _) if keeps_sign => known.with_sign(false),
                    (_, true) if keeps_sign && opcode != Mul => known.with_sign(true),
                    _ => known,
                })
            }
            _ => None,
        }
    }

    fn bits_of_intrinsic(self, probe: Probe) -> Option<KnownBits> {
        let bits = self.width()?;
        let base = self.intrinsic()?.rsplit_once('.')?.0;
        let of = |index| self.operand(index).known_bits(probe).filter(|known| known.bits() == bits);
        let count_up_to = |most: u32| {
            let limit = if self.operand(1).is(1) { bits - 1 } else { bits };
            KnownBits::up_to(Int::new(most.min(limit).into(), bits))
        };
        Some(match base {
            "abs" => of(0)?.abs(self.operand(1).is(1)),
            "bitreverse" => of(0)?.map(Int::reverse_bits),
            "bswap" => of(0)?.map(Int::swap_bytes),
            "ctlz" => count_up_to(of(0)?.ones.leading_zeros()),
            "cttz" => count_up_to(of(0)?.ones.trailing_zeros()),
            "ctpop" => count_up_to(of(0)?.max().count_ones()),
            "umax" | "umin" | "smax" | "smin" => {
                of(0)?.extreme(of(1)?, base.starts_with('s'), base.ends_with('x'))
            }
            "fshl" | "fshr" => {
                let amount = (self.operand(2).int()?.unsigned() % u128::from(bits)) as u32;
                let left = if base == "fshl" { amount } else { bits - amount };
                of(0)?.map(|part| part << left).both(of(1)?.map(|part| part >> (bits - left)))
            }
            "uadd.sat" | "usub.sat" => {
                let ranges = [of(0)?, of(1)?].map(|known| ConstantRange::of_known_bits(known, false));
                ConstantRange::intrinsic(base, &ranges)?.known_bits()
            }
            "vscale" => self.facts().vscale_range(bits).known_bits(),
            _ => return None,
        })
    }
}
