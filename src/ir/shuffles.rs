//! What a `shufflevector` does with its lanes.

use super::{Constant, ConstantKind, Function, InstId, Module, Opcode, Value};

impl Module {
    /// The mask, if a shuffle gives `value`: nothing for an undefined lane. If the text says that all lanes
    /// are alike, there is just one.
    pub fn shuffle_mask(&self, function: &Function, value: Value) -> Option<Vec<Option<i128>>> {
        let shuffle = function.defined_by(value, Opcode::ShuffleVector)?;
        let lanes = self.lanes(function.constant(function.operand(shuffle, 2))?)?;
        let index =
            |lane: Constant| if let ConstantKind::Int(index) = lane.kind { Some(index) } else { None };
        Some(lanes.into_iter().map(index).collect())
    }

    /// The `insertelement`, if `value` is a scalar that is put in lane 0 and shuffled into every lane.
    pub fn splat_insertion(&self, function: &Function, value: Value) -> Option<InstId> {
        let shuffle = function.defined_by(value, Opcode::ShuffleVector)?;
        let insert = function.defined_by(function.operand(shuffle, 0), Opcode::InsertElement)?;
        let is_first = function.int_value(function.operand(insert, 2)) == Some(0);
        (is_first && self.shuffle_mask(function, value)?.iter().flatten().all(|&lane| lane == 0))
            .then_some(insert)
    }
}
