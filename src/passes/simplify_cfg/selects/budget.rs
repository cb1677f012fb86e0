//! What it costs to run code whether or not its side of an `if` is taken.

use rustc_hash::FxHashSet;

use crate::analysis::effects::Effects;
use crate::edit::{Context, Edit, Entry, Ledger};
use crate::ir::{BlockId, InstId, Position, Value};
use crate::target::cost::Cost;

/// What one side of an `if` may cost, where only that side has code.
pub const ONE_SIDE: Cost = Cost(2);

#[derive(Clone)]
pub struct Budget {
    pub limit: Cost,
    pub charges: Vec<(InstId, Cost)>,
}

impl Budget {
    pub fn new(limit: Cost) -> Self {
        Self { limit, charges: Vec::new() }
    }

    pub fn total(&self) -> Cost {
        self.charges.iter().map(|&(_, cost)| cost).sum()
    }

    pub fn is_exceeded(&self) -> bool {
        self.total() > self.limit
    }

    /// For `Why::ledger`.
    pub fn ledger(self, title: &'static str, note: &'static str) -> impl Fn(&Context<'_>) -> Ledger {
        move |before| {
            let row =
                |&(inst, cost): &(InstId, Cost)| Entry::code(before.instruction(inst), [cost.to_string()]);
            let sign = if self.is_exceeded() { ">" } else { "≤" };
            Ledger {
                title: title.into(),
                rows: self.charges.iter().map(row).chain([Entry::words("Budget", self.limit)]).collect(),
                result: format!("{} {sign} {}", self.total(), self.limit),
                note: note.into(),
                ..Ledger::default()
            }
        }
    }
}

/// The code of `block` that nothing but an `llvm.assume` needs, those included. It leaves no machine code.
pub fn ephemeral_code(edit: &Edit<'_>, block: BlockId) -> FxHashSet<InstId> {
    let function = edit.function();
    let mut ephemeral = FxHashSet::default();
    for inst in function.code_upwards(block) {
        if function.calls_intrinsic(inst, "assume")
            || (function.uses(Value::Inst(inst)).all(|at| ephemeral.contains(&at.user))
                && !Effects::of(edit.module(), function, inst).has_side_effects())
        {
            ephemeral.insert(inst);
        }
    }
    ephemeral
}

/// Moves the code of `side` ahead of `branch`. Debug records would say too early what variables hold, and go.
pub fn run_early(edit: &mut Edit<'_>, side: BlockId, branch: InstId) -> Vec<InstId> {
    let mut moved = Vec::new();
    for inst in edit.function().insts(side).collect::<Vec<_>>() {
        edit.drop_debug_records(inst);
        let function = edit.function();
        if function.is_debug_call(inst) || function.calls_intrinsic(inst, "pseudoprobe") {
            edit.erase(inst);
        } else if !function.opcode(inst).is_terminator() {
            edit.drop_binding_promises(inst);
            edit.move_inst(inst, Position::before(edit.function(), branch));
            moved.push(inst);
        }
    }
    moved
}
