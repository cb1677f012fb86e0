//! Sends each instruction to the rules for its family.

use super::lanes::Insertion;
use super::value_type::ValueType;
use super::{Cost, CostKind, Estimator};
use crate::ir::{Constant, ConstantKind, InstId, Opcode, TypeId, Value, wrap_unsigned};
use crate::target::Arch;
use crate::target::cost::defaults;

/// Rules go through a vector lane by lane. A longer one just costs one for each lane.
const MOST_LANES: u64 = 1 << 12;

impl Estimator<'_> {
    pub(super) fn instruction(&self, inst: InstId) -> Cost {
        use Opcode::*;
        let function = self.function;
        let is_throughput = self.kind == CostKind::Throughput;
        match function.opcode(inst) {
            Freeze | ExtractValue => Cost::FREE,
            InsertValue => Cost::free_if(is_throughput),

            Br | Ret | Switch => Cost::free_if(is_throughput && self.predicts_branches()),
            Phi => Cost::free_if(!is_throughput || self.predicts_branches()),
            Alloca => Cost::free_if(function.is_static_alloca(inst)),
            GetElementPtr => self.address(inst),
            Load if self.kind == CostKind::Latency => Cost(4),
            Call if function.intrinsic(inst).is_none() => self.call(inst),
            Invoke | CallBr => self.call(inst),
            opcode if opcode.is_cast() && !self.has_target() => {
                Cost::free_if(defaults::is_free_cast(self.module, function, inst))
            }
            _ => match self.most_lanes(inst) {
                lanes if lanes > MOST_LANES => Cost(lanes),
                _ => self.computation(inst).unwrap_or(Cost::BASIC),
            },
        }
    }

    /// Whether LLVM takes branches and phis to cost no time.
    fn predicts_branches(&self) -> bool {
        !matches!(self.machine.arch, Arch::Arm | Arch::Unknown)
    }

    /// Nothing if no rule applies.
    fn computation(&self, inst: InstId) -> Option<Cost> {
        use Opcode::*;
        let function = self.function;
        let result = self.value_type(Value::Inst(inst));
        let operand = |index| function.operand(inst, index);
        Some(match function.opcode(inst) {
            Call => self.intrinsic_call(inst)?,
            ShuffleVector => self.shuffle_instruction(inst)?,
            And | Or if function.operands(inst).any(|value| self.is_widenable(value)) => Cost::FREE,
            opcode if opcode.is_binary() || opcode == FNeg => {
                self.arithmetic_with(opcode, result?, self.operands_of(inst))
            }
            _ if !self.has_target() => return None,
            opcode if opcode.is_cast() => {
                self.cast_with(opcode, self.value_type(operand(0))?, result?, Some(inst))
            }
            ICmp | FCmp => {
                let predicate = function.inst(inst).predicate()?;
                self.compare_with(self.value_type(operand(0))?, predicate, operand(1).is_constant())
            }
            Select => match self.logical_operation(inst) {
                Some(opcode) => self.arithmetic(opcode, result?),
                None => self.select_with(result?, self.value_type(operand(0))?.is_vector),
            },
            Load | Store => self.access(inst),
            ExtractElement => {
                let vector = self.value_type(operand(0))?;
                match self.lane_index(operand(1)) {
                    Some(lane) => self.extract(vector, lane),
                    None => self.extract_anywhere(vector),
                }
            }
            InsertElement => match self.lane_index(operand(2)) {
                Some(lane) => self.insert_with(result?, lane, Insertion::of(function, inst)),
                None => self.insert_anywhere(result?),
            },
            _ => return None,
        })
    }

    pub(super) fn value_type(&self, value: Value) -> Option<ValueType> {
        ValueType::of(self.module, self.function.type_of(value))
    }

    /// Of a struct, such as a sum with its overflow, the first field's.
    pub(super) fn result_type(&self, inst: InstId) -> TypeId {
        let types = &self.module.types;
        let ty = self.function.inst(inst).ty;
        if types.shape(ty).is_some() { ty } else { types.member(ty, 0).unwrap_or(ty) }
    }

    fn most_lanes(&self, inst: InstId) -> u64 {
        let operands = self.function.operands(inst).map(|value| self.function.type_of(value));
        let shapes = operands.chain([self.result_type(inst)]).filter_map(|ty| self.module.types.shape(ty));
        shapes.map(|(lanes, _)| lanes).max().unwrap_or(1)
    }

    fn lane_index(&self, index: Value) -> Option<u64> {
        let lane = wrap_unsigned(self.function.int_value(index)?, self.value_type(index)?.bits);
        u32::try_from(lane).ok().filter(|&lane| lane != u32::MAX).map(u64::from)
    }

    /// A guard's condition is gone before code is generated.
    fn is_widenable(&self, value: Value) -> bool {
        let name = "experimental.widenable.condition";
        value.as_inst().is_some_and(|call| self.function.calls_intrinsic(call, name))
    }

    fn is_true(&self, value: Value) -> bool {
        let Some(constant) = self.function.constant(value) else { return false };
        let is_set = |lane: &Constant| lane.kind == ConstantKind::Int(-1);
        is_set(constant) || self.module.lanes(constant).is_some_and(|lanes| lanes.iter().all(is_set))
    }

    /// `select c, x, false` is an `and`, and `select c, true, x` an `or`.
    fn logical_operation(&self, select: InstId) -> Option<Opcode> {
        let function = self.function;
        let [condition, yes, no] = [0, 1, 2].map(|index| function.operand(select, index));
        if function.type_of(condition) != function.type_of(yes) {
            None
        } else if self.is_true(yes) {
            Some(Opcode::Or)
        } else {
            function.constant(no).is_some_and(|no| no.is_zero()).then_some(Opcode::And)
        }
    }
}
