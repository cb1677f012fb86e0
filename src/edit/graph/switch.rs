//! Reading a `switch`, and changing its cases. As in LLVM, the last case takes the place of one that goes.

use rustc_hash::FxHashMap;

use crate::edit::Edit;
use crate::ir::{
    BlockId, Change, ConstId, Detail, Edge, Function, InstId, Instruction, Opcode, Position, Types, Use,
    Value,
};

#[derive(Clone, Copy)]
pub struct Case {
    pub value: ConstId,
    pub to: BlockId,
}

/// None unless `block` ends in a `switch`.
pub fn cases(function: &Function, block: BlockId) -> Vec<Case> {
    let case = |edge| Some(Case { value: function.case_of(edge)?, to: function.destination(edge) });
    function.edges(block).filter_map(case).collect()
}

pub fn default_of(function: &Function, block: BlockId) -> BlockId {
    function.destination(Edge { from: block, index: 0 })
}

/// Whether `block` has nothing but phis before an `unreachable`.
pub fn is_dead_end(function: &Function, block: BlockId) -> bool {
    function.code(block).map(|inst| function.opcode(inst)).find(|&it| it != Opcode::Phi)
        == Some(Opcode::Unreachable)
}

/// The chosen cases, in the order in which a scan from the front meets them while it removes them.
pub fn cases_in_scan(function: &Function, block: BlockId, is_chosen: impl Fn(Case) -> bool) -> Vec<ConstId> {
    let mut left = cases(function, block);
    let mut met = Vec::new();
    let mut index = 0;
    while let Some(&case) = left.get(index) {
        if is_chosen(case) {
            met.push(left.swap_remove(index).value);
        } else {
            index += 1;
        }
    }
    met
}

impl Edit<'_> {
    /// Ends `from` with a `switch`. The phis of its successors are the caller's business.
    pub fn append_switch(&mut self, from: BlockId, value: Value, default: BlockId, cases: &[Case]) -> InstId {
        let detail = Detail::Cases(cases.iter().map(|case| case.value).collect());
        let switch = Instruction { detail, ..Instruction::new(Opcode::Switch, Types::VOID) };
        let targets = [default].into_iter().chain(cases.iter().map(|case| case.to)).map(Value::Block);
        self.insert(Position::end(from), switch, [value].into_iter().chain(targets))
    }

    /// Leaves the weights and the phis to the caller.
    pub fn add_case(&mut self, block: BlockId, case: Case) {
        let switch = self.function.terminator(block);
        // LLVM copies the operands to make room, which makes them the newest uses.
        for (index, value) in self.function.operands(switch).enumerate().collect::<Vec<_>>() {
            self.set_operand(Use::new(switch, index), value);
        }
        self.apply(Change::PushOperand { inst: switch, value: Value::Block(case.to), behind: None });
        self.redefine(switch, |switch| {
            if let Detail::Cases(values) = &mut switch.detail {
                values.push(case.value);
            }
        });
    }

    /// Removes the cases with these values in turn, with their weights and their phi entries.
    pub fn remove_cases(&mut self, block: BlockId, values: &[ConstId]) {
        let switch = self.function.terminator(block);
        match self.take_cases(block, values) {
            // The weight of a lone default would say nothing.
            Some((weights, _)) if weights.len() < 2 => self.set_attachment(switch, "prof", None),
            Some((weights, _)) => self.set_branch_weights(switch, &weights),
            None => {}
        }
    }

    /// Returns the weights that are left and the sum of the others, for the caller to write.
    pub(super) fn take_cases(&mut self, block: BlockId, values: &[ConstId]) -> Option<(Vec<u32>, u32)> {
        let switch = self.function.terminator(block);
        let mut weights = self.module.branch_weights(self.function, switch).map(|weights| (weights, 0u32));
        let mut left = cases(self.function, block);
        let mut places: FxHashMap<_, _> =
            left.iter().enumerate().map(|(at, case)| (case.value, at)).collect();
        for value in values {
            let index = places[value];
            let gone = left.swap_remove(index);
            self.remove_predecessor(gone.to, block);
            if let Some(moved) = left.get(index) {
                places.insert(moved.value, index);
                self.set_operand(Use::new(switch, 2 + index), Value::Block(moved.to));
            }
            self.apply(Change::PopOperand { inst: switch });
            if let Some((weights, taken)) = &mut weights {
                *taken = taken.wrapping_add(weights.swap_remove(1 + index));
            }
        }
        let values = left.iter().map(|case| case.value).collect();
        self.redefine(switch, |switch| switch.detail = Detail::Cases(values));
        weights
    }
}
