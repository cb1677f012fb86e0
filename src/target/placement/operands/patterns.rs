//! The shapes of operand that several targets look for.

use crate::ir::{Function, InstId, Module, Opcode, Use, Value, is_overload};

#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
}

impl Code<'_> {
    pub fn value(self, at: Use) -> Value {
        self.function.operand(at.user, at.index as usize)
    }

    /// The instruction that gives this operand, if it has this opcode.
    pub fn source(self, at: Use, opcode: Opcode) -> Option<InstId> {
        self.function.defined_by(self.value(at), opcode)
    }

    pub fn operands(self, inst: InstId) -> impl Iterator<Item = Use> + use<> {
        (0..self.function.operands(inst).len()).map(move |index| Use::new(inst, index))
    }

    /// Leaves out an operand that repeats an earlier one.
    pub fn distinct_operands(self, inst: InstId) -> impl Iterator<Item = Use> {
        self.operands(inst).filter(move |&at| {
            self.function.operands(inst).take(at.index as usize).all(|earlier| earlier != self.value(at))
        })
    }

    /// Whether `inst` calls one of these intrinsics, which spaces part.
    pub fn calls(self, inst: InstId, bases: &str) -> bool {
        self.function.intrinsic(inst).is_some_and(|name| bases.split(' ').any(|base| is_overload(name, base)))
    }

    /// The lanes of the result, and whether they are scalable.
    pub fn shape(self, inst: InstId) -> Option<(u64, bool)> {
        self.module.types.shape(self.function.inst(inst).ty)
    }

    pub fn lane_bits(self, value: Value) -> u64 {
        let types = &self.module.types;
        self.module.data_layout.scalar_bits(types, types.scalar(self.function.type_of(value))).unwrap_or(0)
    }

    /// The instruction that gives this operand, if it is `opcode` with `constant` in every lane on its right.
    pub fn with_constant(self, at: Use, opcode: Opcode, constant: i128) -> Option<InstId> {
        self.source(at, opcode)
            .filter(|&inst| self.function.splat_value(self.function.operand(inst, 1)) == Some(constant))
    }

    pub fn is_not(self, at: Use) -> bool {
        let is_ones = |value| self.function.splat_value(value) == Some(-1);
        self.source(at, Opcode::Xor).is_some_and(|xor| self.function.operands(xor).any(is_ones))
    }

    /// The mask of the shuffle that gives this operand: nothing for an undefined lane.
    pub fn mask(self, at: Use) -> Option<Vec<Option<i128>>> {
        self.module.shuffle_mask(self.function, self.value(at))
    }

    /// Whether this operand is one lane of a vector, repeated.
    pub fn is_repeated_lane(self, at: Use) -> bool {
        self.mask(at).is_some_and(|mask| mask.iter().all(|&lane| lane == mask[0]))
    }

    /// If this operand is a scalar put in lane 0 and repeated: the uses of the scalar and of the insertion.
    pub fn repeated_scalar(self, at: Use) -> Option<[Use; 2]> {
        let insert = self.module.splat_insertion(self.function, self.value(at))?;
        Some([Use::new(insert, 1), Use::new(self.value(at).as_inst()?, 0)])
    }

    pub fn extension(self, at: Use) -> Option<InstId> {
        self.value(at).as_inst().filter(|&inst| self.function.is_extension(inst))
    }

    /// The extensions that give both operands, if each doubles its lanes' width.
    pub fn doubled_operands(self, inst: InstId) -> Option<[InstId; 2]> {
        let doubled = |index| {
            let extension = self.extension(Use::new(inst, index))?;
            let narrow = self.lane_bits(self.function.operand(extension, 0));
            (self.lane_bits(Value::Inst(extension)) == 2 * narrow).then_some(extension)
        };
        Some([doubled(0)?, doubled(1)?])
    }
}
