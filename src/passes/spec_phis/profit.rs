//! Chooses the phis whose savings cover the copies.
//!
//! Phis share users and dependencies. Each phi is judged as soon as all its users are priced, and what
//! an accepted phi has paid for is free to those judged after it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Candidate, Savings, Verdict};
use crate::ir::{BlockId, Function, InstId, Module, Opcode, Value};
use crate::target::cost::{CostKind, CostModel, Llvm12};

pub struct Price {
    /// One for each use of the phi.
    pub users: Vec<UserCost>,
    /// The original goes away, so one predecessor's copy is free.
    pub extra_copies: u64,
}

pub struct UserCost {
    pub user: InstId,
    /// With its dependencies.
    pub cost: u64,
    pub is_already_paid: bool,
}

impl Price {
    pub fn of_one_copy(&self) -> u64 {
        self.users.iter().fold(0, |sum, user| sum.saturating_add(user.cost))
    }

    pub fn total(&self) -> u64 {
        self.of_one_copy().saturating_mul(self.extra_copies)
    }
}

/// The verdicts, in the order in which they are reached. Each of the `viable` phis has a user.
pub fn weigh(
    module: &Module,
    function: &Function,
    target: &Llvm12,
    block: BlockId,
    viable: Vec<(InstId, Savings)>,
    predecessors: usize,
) -> Vec<Candidate> {
    let users = |phi| function.uses(Value::Inst(phi)).map(|at| at.user);
    let order = users_and_dependencies(function, block, viable.iter().map(|(phi, _)| *phi));
    let position: FxHashMap<InstId, usize> = order.iter().copied().zip(0..).collect();
    let mut waiting: Vec<_> = viable
        .into_iter()
        .map(|(phi, savings)| (users(phi).map(|u| position[&u]).max(), phi, savings))
        .collect();
    waiting.sort_by_key(|(last_user, ..)| *last_user);
    let mut waiting = waiting.into_iter().peekable();

    let mut pricing = Pricing { function, costs: FxHashMap::default(), paid: FxHashSet::default() };
    let mut judged = Vec::new();
    for (index, &inst) in order.iter().enumerate() {
        pricing.add(inst, target.instruction_cost(module, function, inst, CostKind::SizeAndLatency).0);
        let mut newly_paid = Vec::new();
        while let Some((_, phi, savings)) = waiting.next_if(|(last_user, ..)| *last_user == Some(index)) {
            let price = Price {
                users: users(phi).map(|user| pricing.quote(user)).collect(),
                extra_copies: predecessors as u64 - 1,
            };
            let verdict = if price.total() > savings.total() {
                Verdict::TooCostly(price)
            } else {
                newly_paid.extend(users(phi).filter(|&user| pricing.pay(user)));
                Verdict::Accepted(price)
            };
            judged.push(Candidate { phi, block, savings, verdict });
        }
        pricing.pay_dependencies(newly_paid);
    }
    judged
}

struct Pricing<'a> {
    function: &'a Function,
    /// An instruction's cost plus its operands', as they stood when it was added.
    costs: FxHashMap<InstId, u64>,
    paid: FxHashSet<InstId>,
}

impl Pricing<'_> {
    fn add(&mut self, inst: InstId, own: u64) {
        let operands = self.function.operands(inst).filter_map(|operand| self.costs.get(&operand.as_inst()?));
        let cost = operands.fold(own, |sum, &cost| sum.saturating_add(cost));
        self.costs.insert(inst, cost);
    }

    fn quote(&self, user: InstId) -> UserCost {
        UserCost { user, cost: self.costs[&user], is_already_paid: self.paid.contains(&user) }
    }

    /// Says whether there was anything to pay.
    fn pay(&mut self, inst: InstId) -> bool {
        self.costs.get_mut(&inst).is_some_and(|cost| std::mem::take(cost) > 0) && self.paid.insert(inst)
    }

    fn pay_dependencies(&mut self, mut stack: Vec<InstId>) {
        let function = self.function;
        while let Some(inst) = stack.pop() {
            stack.extend(
                function.operands(inst).filter_map(Value::as_inst).filter(|&operand| self.pay(operand)),
            );
        }
    }
}

/// The users of `phis` and what those need from `block`, each after its operands.
pub fn users_and_dependencies(
    function: &Function,
    block: BlockId,
    phis: impl Iterator<Item = InstId>,
) -> Vec<InstId> {
    let is_local =
        |inst: &InstId| function.block_of(*inst) == Some(block) && function.opcode(*inst) != Opcode::Phi;
    let mut order = Vec::new();
    let mut seen = FxHashSet::default();
    let mut stack = Vec::new();
    for user in phis.flat_map(|phi| function.uses(Value::Inst(phi))).map(|at| at.user) {
        if seen.insert(user) {
            stack.push((user, function.operands(user)));
        }
        while let Some((inst, operands)) = stack.last_mut() {
            match operands.filter_map(Value::as_inst).filter(is_local).find(|&operand| seen.insert(operand)) {
                Some(operand) => stack.push((operand, function.operands(operand))),
                None => {
                    order.push(*inst);
                    stack.pop();
                }
            }
        }
    }
    order
}
