//! Reading debug info, as far as passes need it.

use super::{Function, Module, Value};

impl Module {
    /// The operations and numbers of a `!DIExpression(...)`.
    pub fn expression_words(&self, node: &str) -> Vec<&str> {
        self.node_operands(node).unwrap_or_default()
    }
}

impl Function {
    /// What stands for a value that debug info names, after any replacements.
    pub fn survivor(&self, mut value: Value) -> Option<Value> {
        while let Value::Inst(inst) = value
            && self.block_of(inst).is_none()
        {
            value = self.insts[inst].replaced_by?;
        }
        Some(value)
    }
}
