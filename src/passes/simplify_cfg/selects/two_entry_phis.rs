//! Turns an `if` into selects. If all that its sides do is to compute, safely and cheaply, the values of the phis
//! where they meet, then both sides run, and no branch can be mispredicted.

use rustc_hash::FxHashSet;

use super::budget::{Budget, run_early};
use crate::analysis::effects::is_speculatable_at;
use crate::edit::Edit;
use crate::ir::{BlockId, Detail, Edge, Function, InstId, Instruction, Opcode, Position, Types, Value};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::{Odds, kept_by};
use crate::passes::simplify_cfg::{State, Why, why};
use crate::target::cost::Cost;

const MAX_PHIS: usize = 3;
/// For both sides together.
const BUDGET: Cost = Cost(4);
/// How long a chain of operands LLVM follows.
const MAX_DEPTH: usize = 10;
const TITLE: &str = "What would run on both paths";
const NOTE: &str = "A simple instruction costs 1. One alone may exceed the budget, if it needs no other.";

#[derive(Clone, Copy)]
struct If {
    head: BlockId,
    join: BlockId,
    /// Where `join` is entered from if the condition is true, and if it is false. One may be `head`.
    sources: [BlockId; 2],
}

impl If {
    fn ending_in(function: &Function, join: BlockId) -> Option<Self> {
        let [one, other] = *function.inst(function.phis(join).next()?).incoming_blocks() else { return None };
        let start = |source| {
            function.jump_target(source).map_or(Some(source), |_| function.single_predecessor(source))
        };
        let head = start(one).filter(|&head| one != other && start(other) == Some(head))?;
        let condition = function.branch_condition(head)?;
        let sources = [0, 1].map(|index| function.destination(Edge { from: head, index }));
        let sources = sources.map(|side| if side == join { head } else { side });
        let is_open = function.int_value(condition).is_none() && function.phi_of(join, condition).is_none();
        (is_open && (sources == [one, other] || sources == [other, one])).then_some(Self {
            head,
            join,
            sources,
        })
    }

    /// In the order of the first phi's entries.
    fn sides(self, function: &Function) -> Vec<BlockId> {
        let sources = function.phis(self.join).take(1).flat_map(|phi| function.inst(phi).incoming_blocks());
        sources.copied().filter(|&source| source != self.head).collect()
    }

    /// Without an `else`, only a branch that nearly always skips the work is in the way.
    fn odds(self, edit: &Edit<'_>) -> Option<Odds> {
        match self.sources.iter().position(|&source| source == self.head) {
            Some(index) => Odds::of(edit, Edge { from: self.head, index }),
            None => Odds::of_likelier(edit, self.head),
        }
    }
}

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
                why!(cost, limit; "", "The code that now always runs is safe, and costs {cost} of a budget of {limit}.")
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
        let (cost, limit) = (self.budget.total(), self.budget.limit);
        let odds = self.shape.odds(edit).map(|odds| odds.remark(edit));
        let why = match obstacle {
            Obstacle::Predictable => {
                let why = why!(head, join; "Keep the branch of {head}: predictable",
                    "A select for the phis of {join} would have to wait for the condition, which a well \
                     predicted branch need not.");
                return why.and(odds);
            }
            Obstacle::TooManyPhis(phis) => {
                return why!(head, join, phis, limit = MAX_PHIS; "Keep the branch of {head}: too many phis",
                    "Each of the {phis} phis of {join} would need a select, and the limit is {limit}.");
            }
            Obstacle::Unsafe(inst) => why!(head, inst; "Keep the branch of {head}: unsafe",
                "With a select, {inst} would run on both paths. But it may trap, or have an effect."),
            Obstacle::TooDeep(value) => {
                why!(head, value, limit = MAX_DEPTH; "Keep the branch of {head}: too deep",
                "LLVM follows the operands of a phi {limit} instructions deep, and gives up at {value}.")
            }
            Obstacle::TooCostly | Obstacle::Circular => {
                why!(head, cost, limit; "Keep the branch of {head}: too costly",
                "With a select, the code of both paths would always run. That costs at least {cost}, and the \
                 budget is {limit}.")
            }
            Obstacle::OtherWork(inst) => why!(head, join, inst; "Keep the branch of {head}: other work",
                "A select could stand for the phis of {join}, but {inst} would still need the branch."),
            Obstacle::Chain(phi) => why!(head, phi; "Keep the branch of {head}: a chain of tests",
                "{phi} goes on with a chain of and and or, which LLVM leaves for a switch to be made of."),
            Obstacle::AddressTaken(side) => {
                why!(head, side; "Keep the branch of {head}: an address is taken",
                "A blockaddress names {side}, so that block must stay.")
            }
        };
        if self.budget.charges.is_empty() { why } else { why.ledger(self.budget.ledger(TITLE, NOTE)) }
    }
}

/// It takes the overflow bit of checked arithmetic that has no other use.
fn is_lone_overflow(function: &Function, inst: InstId) -> bool {
    matches!(&function.inst(inst).detail, Detail::Indices(indices) if *indices == [1])
        && function.opcode(inst) == Opcode::ExtractValue
        && function.has_one_use(function.operand(inst, 0))
        && (function.operand(inst, 0).as_inst())
            .is_some_and(|call| function.intrinsic(call).is_some_and(|name| name.contains(".with.overflow")))
}

/// Whether a phi of conditions goes on with a chain of `and` and `or`. If both its values are negated, or are
/// constants, a select lets later passes negate just once.
fn continues_chain(function: &Function, phi: InstId, condition: Value) -> bool {
    let is_link = |value: Value| {
        value.as_inst().is_some_and(|inst| match function.opcode(inst) {
            Opcode::Select => function.operands(inst).skip(1).any(Value::is_constant),
            opcode => opcode.is_binary(),
        })
    };
    let is_negation = |value| {
        let xor = function.defined_by(value, Opcode::Xor);
        xor.is_some_and(|xor| function.operands(xor).any(|operand| function.int_value(operand) == Some(-1)))
    };
    let are_negated = function.operands(phi).any(is_negation)
        && function.operands(phi).all(|value| is_negation(value) || function.int_value(value).is_some());
    function.inst(phi).ty == Types::BOOL
        && function.operands(phi).chain([condition]).any(is_link)
        && !are_negated
}
