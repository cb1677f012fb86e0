//! Whether a pointer is sure not to be null.

use super::{Facts, MAX_DEPTH};
use crate::ir::{ConstantKind, Flag, InstId, Opcode, Predicate, Slot, Type, Use, Value};

/// How many uses of a pointer LLVM reads for evidence.
const MAX_USES: usize = 20;

impl Facts<'_> {
    /// `at` is where the answer must hold. Poison counts as any pointer that suits.
    pub fn is_non_null(self, pointer: Value, at: InstId) -> bool {
        self.is_non_null_within(pointer, at, MAX_DEPTH)
    }

    fn is_non_null_within(self, pointer: Value, at: InstId, depth: u32) -> bool {
        let function = self.function;
        if let Some(constant) = function.constant(pointer) {
            return match &constant.kind {
                ConstantKind::Global(name) => {
                    self.module.global(name).is_some_and(|global| !global.is_extern_weak)
                }
                ConstantKind::Compound(_) => self.module.expression(constant).is_some_and(|expression| {
                    expression.opcode == Opcode::IntToPtr || expression.flags.known.contains(Flag::INBOUNDS)
                }),
                kind => *kind == ConstantKind::Poison,
            };
        }
        let is_object = || match pointer {
            Value::Inst(inst) if function.opcode(inst) == Opcode::Alloca => true,
            Value::Inst(inst) if function.opcode(inst) == Opcode::Load => false,
            _ => self.is_annotated(pointer, &["dereferenceable", "byval", "inalloca", "preallocated"]),
        };
        self.is_annotated(pointer, &["nonnull"])
            || (is_object() && self.null_is_no_object(pointer))
            || function.uses(pointer).any(|usage| self.is_assumed_non_null(usage, at))
            || (depth > 0
                && pointer.as_inst().is_some_and(|inst| self.computes_non_null(inst, at, depth - 1)))
            || function.uses(pointer).take(MAX_USES).any(|usage| self.rules_out_null(usage, at))
    }

    fn computes_non_null(self, inst: InstId, at: InstId, depth: u32) -> bool {
        let function = self.function;
        let holds = |index| self.is_non_null_within(function.operand(inst, index), at, depth);
        match function.opcode(inst) {
            Opcode::BitCast => holds(0),
            Opcode::Select => holds(1) && holds(2),
            // One step behind a phi is enough, and keeps cycles cheap.
            Opcode::Phi => function.incoming(inst).all(|(value, from)| {
                value == Value::Inst(inst)
                    || self.is_non_null_within(value, function.terminator(from), depth.min(1))
            }),
            Opcode::GetElementPtr => {
                let cannot_wrap = function.inst(inst).has_flag(Flag::NUW)
                    || (function.inst(inst).has_flag(Flag::INBOUNDS)
                        && self.null_is_no_object(Value::Inst(inst)));
                let moves = || {
                    function.operands(inst).skip(1).any(|index| function.int_value(index).unwrap_or(0) != 0)
                };
                cannot_wrap && (holds(0) || moves())
            }
            _ => false,
        }
    }

    fn null_is_no_object(self, pointer: Value) -> bool {
        matches!(self.module.types.get(self.function.type_of(pointer)), Type::Pointer { space: 0, .. })
            && !self.module.has_attribute(&self.function.attributes, "null_pointer_is_valid")
    }

    fn is_assumed_non_null(self, usage: Use, at: InstId) -> bool {
        let is_assumption =
            |test: Use| self.function.calls_intrinsic(test.user, "assume") && self.precedes(test.user, at);
        self.null_test(usage) == Some(Predicate::Ne)
            && self.function.uses(Value::Inst(usage.user)).any(is_assumption)
    }

    /// Whether this use, on every path to `at`, has dereferenced the pointer or turned null away.
    fn rules_out_null(self, usage: Use, at: InstId) -> bool {
        let function = self.function;
        let user = usage.user;
        let index = usage.index as usize;
        let has = |key| self.module.call_has(function, user, Slot::Argument(index), key);
        match (function.opcode(user), index) {
            (Opcode::Load, 0) | (Opcode::Store, 1) => {
                !function.inst(user).has_flag(Flag::VOLATILE)
                    && self.null_is_no_object(function.operand(user, index))
                    && self.precedes(user, at)
            }
            (Opcode::Call | Opcode::Invoke, _) => {
                (has("dereferenceable") || (has("nonnull") && has("noundef"))) && self.precedes(user, at)
            }
            _ => self.null_test(usage).is_some_and(|predicate| {
                let mut branches =
                    function.uses(Value::Inst(user)).filter(|test| function.opcode(test.user) == Opcode::Br);
                branches.any(|branch| {
                    let from = self.block(branch.user);
                    let to = function.successors(from).nth((predicate == Predicate::Eq).into());
                    to.is_some_and(|to| self.edge_dominates(from, to, self.block(at)))
                })
            }),
        }
    }

    /// The predicate, if the use is in `== null` or `!= null`.
    fn null_test(self, usage: Use) -> Option<Predicate> {
        let predicate = self.function.inst(usage.user).predicate()?;
        let other = self.function.operand(usage.user, 1 - usage.index as usize);
        (matches!(predicate, Predicate::Eq | Predicate::Ne) && self.kind(other) == Some(&ConstantKind::Null))
            .then_some(predicate)
    }

    fn precedes(self, earlier: InstId, later: InstId) -> bool {
        let upper = self.block(earlier);
        let lower = self.block(later);
        if upper == lower {
            self.function.comes_before(earlier, later)
        } else {
            self.dominators.is_some_and(|dominators| dominators.dominates(upper, lower))
        }
    }
}
