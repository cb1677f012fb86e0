//! The wording of this pass's steps.

use super::profit::Price;
use super::safety::{Danger, Hazard};
use super::{Candidate, Plan, Verdict};
use crate::edit::{Context, Entry, Ledger, Outcome, Reason, Subject};
use crate::ir::{BlockId, Edge, Function, InstId};
use crate::passes::wording::{arrow, block_name, counted, inst_name, listed, traffic};

impl Reason for Candidate {
    fn outcome(&self) -> Outcome {
        if matches!(self.verdict, Verdict::Accepted(_)) { Outcome::Accepted } else { Outcome::Refused }
    }

    fn subject(&self) -> Subject {
        let mut insts = vec![self.phi];
        match &self.verdict {
            Verdict::Unsafe(hazard) => insts.extend([hazard.user, hazard.culprit]),
            Verdict::Accepted(price) | Verdict::TooCostly(price) => {
                insts.extend(price.users.iter().map(|row| row.user))
            }
            _ => {}
        }
        Subject { blocks: vec![self.block], edge: None, insts }
    }

    fn title(&self, function: &Function) -> String {
        let phi = inst_name(function, self.phi);
        let saving = self.savings.total();
        let why = match &self.verdict {
            Verdict::Accepted(price) => {
                return format!("Accept {phi}: cost {} ≤ saving {saving}", price.total());
            }
            Verdict::TooCostly(price) => &format!("cost {} > saving {saving}", price.total()),
            Verdict::AlreadyFree => "nothing to save",
            Verdict::Unsafe(_) => "a user cannot move",
            Verdict::DoesNotFold(_) => "does not fold",
            Verdict::BlockedEdge(..) => "no room on an edge",
            Verdict::OnePredecessor => "one predecessor",
            Verdict::Unused => "no users",
        };
        format!("Refuse {phi}: {why}")
    }

    fn sentence(&self, function: &Function) -> String {
        let phi = inst_name(function, self.phi);
        let saving = self.savings.total();
        let why = match &self.verdict {
            Verdict::Accepted(price) => {
                return format!(
                    "The phi {phi} is accepted for speculation: folding its constants saves {saving}, and \
                     copying its users into the predecessors costs {}.",
                    price.total()
                );
            }
            Verdict::TooCostly(price) => format!(
                "copying its users into the predecessors costs {}, but folding its constants saves only \
                 {saving}",
                price.total()
            ),
            Verdict::AlreadyFree => {
                "its constants are free to put into a register, so there is nothing to save".into()
            }
            Verdict::Unsafe(hazard) => explain(function, hazard),
            Verdict::DoesNotFold(row) => {
                let constant = &self.savings.constants[*row];
                let text = function.constant(constant.value).map_or("", |constant| &constant.text);
                format!(
                    "the constant {text} costs {} in a register, but would cost {} as an operand of the \
                     users",
                    constant.materialised, constant.folded
                )
            }
            Verdict::BlockedEdge(from, end) => {
                format!(
                    "no copy can be put on the edge from {}, which ends in '{}'",
                    block_name(function, *from),
                    end.keyword()
                )
            }
            Verdict::OnePredecessor => {
                format!("{} has only one predecessor", block_name(function, self.block))
            }
            Verdict::Unused => "nothing uses it".into(),
        };
        format!("The phi {phi} is not speculated: {why}.")
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        let mut ledgers = vec![self.savings_ledger(before)];
        match &self.verdict {
            Verdict::Accepted(price) | Verdict::TooCostly(price) => ledgers.push(price_ledger(before, price)),
            Verdict::Unsafe(Hazard { user, culprit, .. }) => {
                let mut rows = vec![Entry::code(before.instruction(*user), [])];
                if user != culprit {
                    rows.push(Entry::code(before.instruction(*culprit), []));
                }
                let result = "Cannot be copied, at any cost".into();
                ledgers.push(Ledger {
                    title: "What stands in the way?".into(),
                    rows,
                    result,
                    ..Ledger::default()
                });
            }
            _ => {}
        }
        ledgers
    }
}

impl Candidate {
    fn savings_ledger(&self, before: &Context<'_>) -> Ledger {
        let rows = self.savings.constants.iter().map(|constant| {
            let saved =
                (constant.materialised as i64 - constant.folded as i64) * constant.predecessors as i64;
            let times = if constant.predecessors > 1 {
                format!(" (×{})", constant.predecessors)
            } else {
                String::new()
            };
            let label = before.value(constant.value) + &times;
            Entry::code(
                label,
                [constant.materialised.to_string(), constant.folded.to_string(), saved.to_string()],
            )
        });
        Ledger {
            title: "What does folding save?".into(),
            columns: vec!["Constant", "In a register", "Folded", "Saved"],
            rows: rows.collect(),
            result: match self.savings.first_loss() {
                Some(_) => "No constant may get dearer".into(),
                None => format!("Saving = {}", self.savings.total()),
            },
            note: format!("Costs are {}.", self.savings.target),
        }
    }
}

fn price_ledger(before: &Context<'_>, price: &Price) -> Ledger {
    let rows = price.users.iter().rev().map(|row| {
        let cost = if row.is_already_paid { "0 (shared)".into() } else { row.cost.to_string() };
        Entry::code(before.instruction(row.user), [cost])
    });
    let shared = price.users.iter().any(|row| row.is_already_paid);
    Ledger {
        title: "What do the copies cost?".into(),
        columns: vec!["User", "Cost"],
        rows: rows.collect(),
        result: format!(
            "Cost = {} × ({} predecessors − 1) = {}",
            price.of_one_copy(),
            price.extra_copies + 1,
            price.total()
        ),
        note: format!(
            "A user's cost includes what it needs from the same block.{}",
            if shared { " An accepted phi has paid for the shared ones." } else { "" }
        ),
    }
}

fn explain(function: &Function, &Hazard { user, culprit, danger }: &Hazard) -> String {
    let what = match danger {
        Danger::OtherBlock(block) => &format!("is in another block, {}", block_name(function, block)),
        Danger::Phi => "is itself a phi",
        Danger::Terminator => "ends the block and cannot move",
        Danger::Memory => "reads or writes memory",
        Danger::Division => "may divide by zero or overflow",
        Danger::Call => "is a call that may have side effects",
        Danger::NoCloning => "is a call that must not be duplicated",
        Danger::Pinned => "must stay where it is",
    };
    let through = if user == culprit {
        String::new()
    } else {
        format!(", which needs {}", inst_name(function, culprit))
    };
    format!("it is used by {}{through}, which {what}", inst_name(function, user))
}

/// A block was put on the edges from one predecessor.
pub struct RoomMade {
    pub edges: Vec<Edge>,
    pub to: BlockId,
    pub middle: BlockId,
    pub moves_loop_metadata: bool,
    /// Phis that turned out to have one value.
    pub folded: Vec<InstId>,
}

impl Reason for RoomMade {
    fn outcome(&self) -> Outcome {
        Outcome::Rewritten
    }

    fn subject(&self) -> Subject {
        Subject { edge: Some(self.edges[0]), ..Subject::default() }
    }

    fn title(&self, function: &Function) -> String {
        format!("Split {}", arrow(function, self.edges[0].from, self.to))
    }

    fn sentence(&self, function: &Function) -> String {
        let path = arrow(function, self.edges[0].from, self.to);
        let edges = match self.edges.len() {
            1 => format!("The edge {path} is"),
            count => format!("The {count} edges {path} are"),
        };
        let mut text = format!(
            "{edges} critical, so the new block {} will hold the copies",
            block_name(function, self.middle)
        );
        if self.moves_loop_metadata {
            text += ", and takes the loop's metadata as its new latch";
        }
        if !self.folded.is_empty() {
            text += &format!("; having one value only, {} can go", listed(function, &self.folded));
        }
        text + "."
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        vec![traffic(before, &self.edges, "How often will the new block run?")]
    }
}

pub struct Copied {
    pub plan: Plan,
    pub originals: Vec<InstId>,
    /// The phis that replace the originals which are still needed.
    pub joins: Vec<InstId>,
}

impl Reason for Copied {
    fn outcome(&self) -> Outcome {
        Outcome::Rewritten
    }

    fn subject(&self) -> Subject {
        Subject { blocks: vec![self.plan.block], ..Subject::default() }
    }

    fn title(&self, function: &Function) -> String {
        format!("Speculate around {}", listed(function, &self.plan.phis))
    }

    fn sentence(&self, function: &Function) -> String {
        let originals = listed(function, &self.originals);
        let phis = listed(function, &self.plan.phis);
        let joined = match self.joins.len() {
            0 => String::new(),
            1 => format!(", and {} picks the result", listed(function, &self.joins)),
            _ => format!(", and {} pick the results", listed(function, &self.joins)),
        };
        format!(
            "Each of the {} predecessors of {} now computes {originals} with its own value of {phis}, so the \
             constants fold into the copies{joined}.",
            self.plan.predecessors.len(),
            block_name(function, self.plan.block)
        )
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        let function = before.function;
        let copies = self.plan.predecessors.len();
        let value_rows = self.plan.phis.iter().flat_map(|&phi| {
            let row = move |(value, from)| {
                Entry::words(
                    format!("{} from {}", inst_name(function, phi), block_name(function, from)),
                    before.value(value),
                )
            };
            function.incoming(phi).map(row)
        });
        vec![
            Ledger {
                title: "What is copied?".into(),
                rows: self.originals.iter().map(|&inst| Entry::code(before.instruction(inst), [])).collect(),
                result: format!(
                    "{} × {copies} predecessors = {} copies",
                    counted(self.originals.len(), "instruction"),
                    self.originals.len() * copies
                ),
                note: "Only one set of copies runs on any path.".into(),
                ..Ledger::default()
            },
            Ledger { title: "With which values?".into(), rows: value_rows.collect(), ..Ledger::default() },
        ]
    }
}
