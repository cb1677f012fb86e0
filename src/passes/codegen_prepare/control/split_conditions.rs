//! Turns a branch on `and` or `or` into two branches. The usual instruction selector does that by itself,
//! and the fast one does not.
//!
//! LLVM works out weights that keep the odds of each target, and then stores the old ones on both branches.

use crate::edit::{Context, Edit, Entry, Ledger};
use crate::ir::{BlockId, Edge, Function, InstId, Opcode, Position, Types, Use, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, Why, why};
use crate::passes::wording::block_name;

pub const TRANSFORM: Transform = Transform { name: "split-conditions", hook: Hook::First(run) };

#[derive(Clone, Copy)]
struct LogicalOp {
    inst: InstId,
    /// `And` or `Or`, even if it is spelled as a select.
    opcode: Opcode,
    halves: [Value; 2],
}

impl LogicalOp {
    fn of(function: &Function, value: Value) -> Option<Self> {
        let inst = value.as_inst().filter(|&inst| function.inst(inst).ty == Types::BOOL)?;
        let operand = |index| function.operand(inst, index);
        let (opcode, second) = match function.opcode(inst) {
            opcode @ (Opcode::And | Opcode::Or) => (opcode, operand(1)),
            Opcode::Select if function.int_value(operand(2)) == Some(0) => (Opcode::And, operand(1)),
            Opcode::Select if function.int_value(operand(1)) == Some(-1) => (Opcode::Or, operand(2)),
            _ => return None,
        };
        Some(Self { inst, opcode, halves: [operand(0), second] })
    }

    /// The successor that needs both halves to agree. The first half alone can decide for the other.
    fn far_side(self) -> usize {
        (self.opcode == Opcode::Or).into()
    }
}

fn run(edit: &mut Edit<'_>, state: &mut State) -> bool {
    let mut pending = Vec::new();
    let mut has_changed = false;
    if state.settings.fast_isel {
        pending.extend(edit.function().blocks());
        pending.reverse();
    }
    while let Some(block) = pending.pop() {
        let Some(logical) = splittable(edit.function(), block) else { continue };
        let branch = edit.function().terminator(block);
        if edit.function().inst(branch).attachment("unpredictable").is_some() {
            let why = why!(condition = logical.inst; "Keep one branch on {condition}",
                "The branch on {condition} is marked unpredictable, and two would be mispredicted more \
                 often.");
            state.refuse(edit, branch, why);
            continue;
        }
        edit.step(|edit| {
            let weights = edit.module().branch_weights(edit.function(), branch);
            let second = split(edit, block, logical, weights.as_deref());
            pending.push(second);
            explain(edit.function(), block, second, logical, weights)
        });
        has_changed = true;
    }
    has_changed
}

fn splittable(function: &Function, block: BlockId) -> Option<LogicalOp> {
    let condition = function.branch_condition(block)?;
    let logical = LogicalOp::of(function, condition)?;
    let is_test = |half: Value| {
        half.as_inst().is_some_and(|inst| function.inst(inst).predicate().is_some())
            || LogicalOp::of(function, half).is_some()
    };
    let [yes, no] = [0, 1].map(|index| function.destination(Edge { from: block, index }));
    let are_tests = logical.halves.into_iter().all(|half| function.has_one_use(half) && is_test(half));
    (yes != no && function.has_one_use(condition) && are_tests).then_some(logical)
}

fn split(edit: &mut Edit<'_>, block: BlockId, logical: LogicalOp, weights: Option<&[u32]>) -> BlockId {
    let function = edit.function();
    let branch = function.terminator(block);
    let far = logical.far_side();
    let targets = [0, 1].map(|index| function.destination(Edge { from: block, index }));
    let name = format!("{}.cond.split", function.block_name(block).text());
    let second = edit.insert_block(&name, block);

    edit.set_operand(Use::new(branch, 0), logical.halves[0]);
    edit.erase(logical.inst);
    edit.set_operand(Use::new(branch, 1 + far), Value::Block(second));
    let second_branch = edit.append_branch(second, logical.halves[1], targets);
    if let Some(test) = logical.halves[1].as_inst() {
        edit.move_inst(test, Position { block: second, before: Some(second_branch) });
    }
    edit.rename_phi_source(targets[far], block, second);
    for phi in edit.function().phis(targets[1 - far]).collect::<Vec<_>>() {
        let value = edit.function().incoming_value(phi, block);
        edit.add_phi_entry(phi, value, second);
    }
    if let Some(weights) = weights {
        edit.set_branch_weights(second_branch, weights);
        if logical.opcode == Opcode::And {
            // This drops the note that they came from `llvm.expect`.
            edit.set_branch_weights(branch, weights);
        }
    }
    second
}

fn explain(
    function: &Function,
    block: BlockId,
    second: BlockId,
    logical: LogicalOp,
    weights: Option<Vec<u32>>,
) -> Why {
    let LogicalOp { opcode, halves: [first, other], .. } = logical;
    let far = logical.far_side();
    let targets = [0, 1].map(|index| function.destination(Edge { from: second, index }));
    let weights = weights.and_then(|weights| <[u32; 2]>::try_from(weights).ok());
    let Some(weights) = weights.filter(|&weights| weights != [0, 0]) else {
        return why!(block, opcode, first, other, second; "Split the {opcode} in {block}",
            "The fast selector would compute the {opcode} of {first} and {other} in a register. Now {block} \
             branches on the first, and {second} on the other.");
    };
    let odds = Odds { weights: weights.map(u64::from), far, targets };
    let [was, is] = [odds.chance(odds.weights), odds.chance(odds.weights).powi(2)].map(percent);
    why!(block, opcode, first, other, second, target = targets[far], was, is; "Split the {opcode} in {block}",
        "The fast selector would compute the {opcode} of {first} and {other} in a register. Now {block} \
         branches on the first, and {second} on the other. LLVM leaves the old weights on both, so the \
         probability of going on to {target} changes from {was} to {is}.")
    .ledger(move |before| odds.ledger(before))
}

#[derive(Clone, Copy)]
struct Odds {
    weights: [u64; 2],
    far: usize,
    targets: [BlockId; 2],
}

impl Odds {
    /// Of taking the far side of a branch with these weights.
    fn chance(self, weights: [u64; 2]) -> f64 {
        weights[self.far] as f64 / (weights[0] + weights[1]) as f64
    }

    /// The weights with which each branch takes half of the traffic to the near side.
    fn fair_weights(self) -> [[u64; 2]; 2] {
        let near = self.weights[1 - self.far];
        let far = self.weights[self.far];
        [near + 2 * far, 2 * far].map(|far| if self.far == 0 { [far, near] } else { [near, far] })
    }

    fn ledger(self, before: &Context<'_>) -> Ledger {
        let cases = [&[self.weights][..], &[self.weights; 2], &self.fair_weights()];
        let row = |label: String, figure: &dyn Fn(&[[u64; 2]]) -> String| Entry {
            label,
            is_code: false,
            figures: cases.map(figure).into(),
        };
        let weights = |label: &str, index: usize| {
            row(label.into(), &|all| {
                all.get(index).map(|[yes, no]| format!("{yes} : {no}")).unwrap_or_default()
            })
        };
        let reaching = |side: usize| {
            row(format!("Reaching {}", block_name(before.function, self.targets[side])), &|all| {
                let far: f64 = all.iter().map(|&weights| self.chance(weights)).product();
                percent(if side == self.far { far } else { 1.0 - far })
            })
        };
        Ledger {
            title: "What becomes of the probabilities?".into(),
            columns: vec!["", "Before", "LLVM stores", "LLVM computes"],
            rows: vec![weights("First branch", 0), weights("Second branch", 1), reaching(0), reaching(1)],
            result: "The stored weights apply the old odds twice".into(),
            note:
                "LLVM computes weights that would keep each target's probability, and then does not use them."
                    .into(),
        }
    }
}

fn percent(chance: f64) -> String {
    format!("{:.2}%", chance * 100.0)
}
