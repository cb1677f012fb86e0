//! What a phi's constants cost in registers, and what they would cost as operands of its users.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Function, InstId, Module, Value};
use crate::target::cost::{CostModel, Immediate, Llvm12};

pub struct Savings {
    pub constants: Vec<ConstantCost>,
    /// Whose costs these are.
    pub target: &'static str,
}

pub struct ConstantCost {
    pub value: Value,
    /// How many predecessors bring this constant.
    pub predecessors: u64,
    pub materialised: u64,
    /// Summed over all uses of the phi.
    pub folded: u64,
}

impl Savings {
    /// Nothing if the phi has no integer constant.
    pub fn of(module: &Module, function: &Function, target: &Llvm12, phi: InstId) -> Option<Self> {
        let bits = module.types.int_width(function.inst(phi).ty)?;
        let mut constants: Vec<ConstantCost> = Vec::new();
        let mut seen = FxHashSet::default();
        let mut rows = FxHashMap::default();
        for (value, from) in function.incoming(phi) {
            let Some(int) = function.int_value(value).filter(|_| seen.insert(from)) else { continue };
            let constant = Immediate { value: int, bits };
            let row = *rows.entry(int).or_insert_with(|| {
                let folded = function
                    .uses(Value::Inst(phi))
                    .map(|at| target.operand_cost(function, at, constant).0)
                    .sum();
                constants.push(ConstantCost {
                    value,
                    predecessors: 0,
                    materialised: target.immediate_cost(constant).0,
                    folded,
                });
                constants.len() - 1
            });
            constants[row].predecessors += 1;
        }
        (!constants.is_empty()).then_some(Self { constants, target: target.description() })
    }

    pub fn is_free(&self) -> bool {
        self.constants.iter().all(|constant| constant.materialised == 0)
    }

    /// One constant that gets dearer rules the phi out, because its path might be the hot one.
    pub fn first_loss(&self) -> Option<usize> {
        self.constants.iter().position(|constant| constant.folded > constant.materialised)
    }

    pub fn total(&self) -> u64 {
        self.constants.iter().map(|c| c.materialised.saturating_sub(c.folded) * c.predecessors).sum()
    }
}
