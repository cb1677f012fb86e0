//! Turns an `if` into selects. If all that its sides do is to compute, safely and cheaply, the values of the phis
//! where they meet, then both sides run, and no branch can be mispredicted.

use rustc_hash::FxHashSet;

use super::budget::{Budget, run_early};
use super::shape::{If, continues_chain};
use crate::analysis::effects::is_speculatable_at;
use crate::analysis::patterns::overflowing;
use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Instruction, Opcode, Position, Value};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::kept_by;
use crate::passes::simplify_cfg::{State, Why, why};
use crate::target::cost::Cost;

const MAX_PHIS: usize = 3;
/// For both sides together.
const BUDGET: Cost = Cost(4);
/// How long a chain of operands LLVM follows.
const MAX_DEPTH: usize = 10;
const TITLE: &str = "What would run on both paths";
const NOTE: &str = "A simple instruction costs 1. One alone may exceed the budget, if it needs no other.";

enum Obstacle {
    Predictable,
    TooManyPhis(usize),
    Unsafe(InstId),
    TooDeep(Value),
    TooCostly,
    /// It does not feed a phi.
    OtherWork(InstId),
    /// The phi goes on with a chain of conditions.
    Chain(InstId),
    AddressTaken(BlockId),
    /// Only in code that never runs.
    Circular,
}

pub fn run(edit: &mut Edit<'_>, state: &mut State, join: BlockId) -> bool {
    let Some(shape) = If::ending_in(edit.function(), join).filter(|_| state.tuning.speculates) else {
        return false;
    };
    let rewrites = edit.rewrites();
    let branch = edit.function().terminator(shape.head);
    let is_unpredictable = edit.function().inst(branch).attachment("unpredictable").is_some();
    let bonus = match is_unpredictable && state.tuning.speculates_unpredictables {
        true => Cost(state.machine(edit).misprediction_penalty()),
        false => Cost::FREE,
    };
    let mut plan =
        Plan { shape, branch, budget: Budget::new(BUDGET + bonus), admitted: FxHashSet::default() };
    match plan.complete(edit, state) {
        Ok(()) if edit.function().phis(join).next().is_none() => {}
        Ok(()) => edit.step(|edit| plan.carry_out(edit)),
        Err(Obstacle::Circular) => {}
        Err(obstacle) => _ = state.refuse(edit, shape.head, || plan.refusal(edit, obstacle)),
    }
    edit.rewrites() > rewrites
}

struct Plan {
    shape: If,
    branch: InstId,
    budget: Budget,
    /// The instructions of the sides that may run early.
    admitted: FxHashSet<InstId>,
}

impl Plan {
    /// Phis that need no select go on the way.
    fn complete(&mut self, edit: &mut Edit<'_>, state: &State) -> Result<(), Obstacle> {
        if self.shape.odds(edit).is_some_and(|odds| odds.is_predictable()) {
            return Err(Obstacle::Predictable);
        }
        let phis: Vec<_> = edit.function().phis(self.shape.join).collect();
        if phis.len() > MAX_PHIS {
            return Err(Obstacle::TooManyPhis(phis.len()));
        }
        for phi in phis {
            match edit.facts().simplify(phi) {
                Some(simpler) => edit.step(|edit| {
                    let value = edit.replace_by_simplified(phi, simpler);
                    why!(phi, value; "Simplify the phi {phi}",
                        "Each edge that gives {phi} a defined value gives it {value}, which takes its place.")
                }),
                None => {
                    edit.function().operands(phi).try_for_each(|value| self.admit(edit, state, value, 0))?
                }
            }
        }
        let function = edit.function();
        let Some(first) = function.phis(self.shape.join).next() else { return Ok(()) };
        if continues_chain(function, first, function.operand(self.branch, 0)) {
            return Err(Obstacle::Chain(first));
        }
        for side in self.shape.sides(function) {
            let is_left = |inst: &InstId| {
                !self.admitted.contains(inst) && !function.calls_intrinsic(*inst, "pseudoprobe")
            };
            if let Some(inst) = function.code_upwards(side).filter(is_left).last() {
                return Err(Obstacle::OtherWork(inst));
            }
            if edit.module().is_address_taken(function, side) {
                return Err(Obstacle::AddressTaken(side));
            }
        }
        Ok(())
    }

    fn admit(&mut self, edit: &Edit<'_>, state: &State, value: Value, depth: usize) -> Result<(), Obstacle> {
        let function = edit.function();
        if depth == MAX_DEPTH {
            return Err(Obstacle::TooDeep(value));
        }
        let Some((inst, home)) = value.as_inst().and_then(|inst| Some((inst, function.block_of(inst)?)))
        else {
            return Ok(());
        };
        if home == self.shape.join {
            return Err(Obstacle::Circular);
        }
        if function.jump_target(home) != Some(self.shape.join) || self.admitted.contains(&inst) {
            return Ok(());
        }
        if !is_speculatable_at(edit.module(), function, inst, Some(self.branch)) {
            return Err(Obstacle::Unsafe(inst));
        }
        // Where only the overflow is wanted, it and its arithmetic count as one instruction.
        let cost = match function.only_user(value) {
            _ if is_lone_overflow(function, inst) => Cost::BASIC,
            Some(user) if is_lone_overflow(function, user) => Cost::FREE,
            _ => state.cost(edit, inst),
        };
        self.budget.charges.push((inst, cost));
        let is_first = self.admitted.is_empty() && depth == 0 && cost != Cost::INVALID;
        if self.budget.is_exceeded() && !is_first {
            return Err(Obstacle::TooCostly);
        }
        function.operands(inst).try_for_each(|operand| self.admit(edit, state, operand, depth + 1))?;
        self.admitted.insert(inst);
        Ok(())
    }

    fn carry_out(self, edit: &mut Edit<'_>) -> Why {
        let Self { shape: shape @ If { head, join, sources }, branch, budget, .. } = self;
        let odds = shape.odds(edit).map(|odds| odds.remark(edit));
        let condition = edit.function().operand(branch, 0);
        let sides = shape.sides(edit.function());
        for &side in &sides {
            for inst in run_early(edit, side, branch) {
                edit.set_attachment(inst, "dbg", None);
                edit.copy_location(branch, inst);
            }
        }
        let mut selects = Vec::new();
        for phi in edit.function().phis(join).collect::<Vec<_>>() {
            let function = edit.function();
            let [yes, no] = sources.map(|source| function.incoming_value(phi, source));
            let bare = Instruction::new(Opcode::Select, function.inst(phi).ty);
            let select = Instruction { flags: function.inst(phi).flags.clone(), ..bare };
            let select = edit.succeed(phi, Position::before(function, branch), select, &[condition, yes, no]);
            edit.copy_attachments(branch, select, &["dbg", "prof", "unpredictable"]);
            selects.push(select);
        }
        Builder::before(edit, branch).jump(join);
        edit.erase(branch);
        let weights = kept_by(edit, selects[0]);
        let price = match (budget.total(), budget.limit) {
            _ if budget.charges.is_empty() => why!(; "", "There is nothing to compute on the way."),
            (cost, limit) if cost > limit => why!(cost, limit; "",
                "The code that now always runs costs {cost}. That is over the budget of {limit}, which one \
                 instruction alone may exceed."),
            (cost, limit) => {
                why!(cost, limit; "", "The code that now always runs is safe, and costs {cost} of a \
                     budget of {limit}.")
            }
        };
        why!(head, selects, condition; "Turn the branch of {head} into a select",
            "The branch of {head} only chooses the value of {selects}, which a select on {condition} can do.")
        .and(price.ledger(budget.ledger(TITLE, NOTE)))
        .and(odds)
        .and(weights)
    }

    fn refusal(self, edit: &Edit<'_>, obstacle: Obstacle) -> Why {
        let If { head, join, .. } = self.shape;
        let cost = self.budget.total();
        let limit = self.budget.limit;
        let odds = self.shape.odds(edit).map(|odds| odds.remark(edit));
        let why = match obstacle {
            Obstacle::Predictable => {
                let why = why!(head, join; "Predictable: keep the branch of {head}",
                    "The branch of {head} stays. A select for the phis of {join} would have to wait for the \
                     condition, which a well predicted branch need not.");
                return why.and(odds);
            }
            Obstacle::TooManyPhis(phis) => {
                return why!(head, join, phis, limit = MAX_PHIS; "Too many phis: keep the branch of {head}",
                    "The branch of {head} stays. Each of the {phis} phis of {join} would need a select, \
                     and the limit is {limit}.");
            }
            Obstacle::Unsafe(inst) => {
                why!(head, inst, risk = risk(edit.function().opcode(inst));
                    "Unsafe: keep the branch of {head}",
                "The branch of {head} stays. With a select, {inst} would run on both paths, and {risk}.")
            }
            Obstacle::TooDeep(value) => {
                why!(head, value, limit = MAX_DEPTH; "Too deep: keep the branch of {head}",
                "The branch of {head} stays. LLVM follows the operands of a phi {limit} instructions \
                 deep, and gives up at {value}.")
            }
            Obstacle::TooCostly | Obstacle::Circular => {
                why!(head, cost, limit; "Too costly: keep the branch of {head}",
                "The branch of {head} stays. With a select, the code of both paths would always run. \
                 That costs at least {cost}, and the budget is {limit}.")
            }
            Obstacle::OtherWork(inst) => why!(head, join, inst; "Other work: keep the branch of {head}",
                "A select could stand for the phis of {join}, but {inst} would still need the branch of \
                 {head}."),
            Obstacle::Chain(phi) => why!(head, phi; "A chain of tests: keep the branch of {head}",
                "The branch of {head} stays. {phi} goes on with a chain of 'and' and 'or', of which LLVM \
                 may yet make a switch."),
            Obstacle::AddressTaken(side) => {
                why!(head, side; "An address is taken: keep the branch of {head}",
                "A blockaddress names {side}, so that block and the branch of {head} must stay.")
            }
        };
        if self.budget.charges.is_empty() { why } else { why.ledger(self.budget.ledger(TITLE, NOTE)) }
    }
}

/// What may go wrong if an instruction runs in vain.
fn risk(opcode: Opcode) -> &'static str {
    match opcode {
        Opcode::Load => "its address may be invalid on the other",
        _ if opcode.is_division() => "a division may trap",
        _ => "it may have an effect",
    }
}

/// It takes the overflow bit of checked arithmetic that has no other use.
fn is_lone_overflow(function: &Function, inst: InstId) -> bool {
    overflowing(function, Value::Inst(inst), 1)
        .is_some_and(|checked| function.has_one_use(Value::Inst(checked.call)))
}
