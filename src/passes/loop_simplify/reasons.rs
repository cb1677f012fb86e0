//! The decisions of `loop-simplify`, in words.

use super::gathered::{Gathered, Goal};
use super::nesting::TOO_MANY_BACK_EDGES;
use crate::edit::graph::Refusal;
use crate::edit::{Context, Ledger, Outcome, Reason, Subject};
use crate::ir::{BlockId, Function, InstId, Opcode, Value};
use crate::passes::wording::{block_name, inst_name};

pub struct Step {
    /// Of the loop that is being simplified.
    pub header: BlockId,
    pub decision: Decision,
}

pub enum Decision {
    DeadEntry {
        from: BlockId,
        to: BlockId,
    },
    UndefinedExit {
        block: BlockId,
        exits_if: bool,
    },
    Gathered(Gathered),
    /// The predecessors of this block cannot be split.
    Refused(Goal, BlockId, Refusal),
    NoPreheader {
        back_edges: usize,
    },
    TooManyBackEdges(usize),
    Convergent(InstId),
    OneValue {
        phi: InstId,
        value: Value,
    },
    Hoisted {
        inst: InstId,
        preheader: BlockId,
        test: BlockId,
    },
    Inverted {
        first: BlockId,
        second: BlockId,
        common: BlockId,
    },
    Folded {
        first: BlockId,
        second: BlockId,
        common: BlockId,
        condition: InstId,
    },
}

impl Reason for Step {
    fn outcome(&self) -> Outcome {
        use Decision::*;
        let is_refusal =
            matches!(self.decision, Refused(..) | NoPreheader { .. } | TooManyBackEdges(_) | Convergent(_));
        if is_refusal { Outcome::Refused } else { Outcome::Rewritten }
    }

    fn subject(&self) -> Subject {
        use Decision::*;
        let (block, inst) = match self.decision {
            Gathered(self::Gathered { goal: Goal::OuterLoop { phi }, block, .. }) => (block, Some(phi)),
            Gathered(self::Gathered { block, .. })
            | DeadEntry { from: block, .. }
            | UndefinedExit { block, .. } => (block, None),
            Refused(_, block, refusal) => (block, refusal.culprit()),
            NoPreheader { .. } | TooManyBackEdges(_) => (self.header, None),
            Convergent(inst) | OneValue { phi: inst, .. } => (self.header, Some(inst)),
            Hoisted { inst, test, .. } => (test, Some(inst)),
            Inverted { first, .. } | Folded { first, .. } => (first, None),
        };
        Subject { blocks: vec![block], edge: None, insts: inst.into_iter().collect() }
    }

    fn title(&self, function: &Function) -> String {
        use Decision::*;
        let name = |block| block_name(function, block);
        let header = name(self.header);
        match self.decision {
            DeadEntry { from, .. } => format!("Cut off the unreachable {}", name(from)),
            UndefinedExit { block, .. } => format!("Leave the loop at {}", name(block)),
            Gathered(ref gathered) => format!("Make a {} for {header}", gathered.goal.noun()),
            Refused(goal, ..) => format!("No {} for {header}", goal.noun()),
            NoPreheader { .. } => format!("No {} for {header}", Goal::BackEdge.noun()),
            TooManyBackEdges(_) | Convergent(_) => format!("Keep {header} as one loop"),
            OneValue { phi, .. } => format!("Replace the phi {}", inst_name(function, phi)),
            Hoisted { inst, .. } => format!("Hoist {}", inst_name(function, inst)),
            Inverted { first, .. } => format!("Invert the branch of {}", name(first)),
            Folded { first, second, .. } => format!("Fold the test of {} into {}", name(second), name(first)),
        }
    }

    fn sentence(&self, function: &Function) -> String {
        use Decision::*;
        let (name, inst) = (|block| block_name(function, block), |inst| inst_name(function, inst));
        let header = name(self.header);
        let may_be_nest =
            format!("A phi keeps its value on a back edge to {header}, so this may be two loops in one.");
        match self.decision {
            DeadEntry { from, to } => format!(
                "{} jumps to {}, in the middle of the loop at {header}. Nothing reaches it from the entry, so it \
                 now ends in unreachable, and the header is the only way in.",
                name(from),
                name(to)
            ),
            UndefinedExit { block, exits_if } => format!(
                "The branch in {} tests an undefined value, so it may go either way. It is set to {exits_if}, \
                 which leaves the loop at {header}.",
                name(block)
            ),
            Gathered(ref gathered) => gathered.sentence(function, &header),
            Refused(goal, _, refusal) => {
                format!("The loop at {header} gets no {}: {}.", goal.noun(), refusal.cause(function))
            }
            NoPreheader { back_edges } => {
                format!(
                    "The loop at {header} keeps its {back_edges} back edges: LLVM joins them only where there is a preheader."
                )
            }
            TooManyBackEdges(count) => {
                format!(
                    "{may_be_nest} But it has {count} back edges, and from {TOO_MANY_BACK_EDGES} on LLVM does not look for a nest."
                )
            }
            Convergent(_) => format!(
                "{may_be_nest} But it has a convergent call, and a new nest could change which threads make that call together."
            ),
            OneValue { phi, value } => {
                let value = function
                    .constant(value)
                    .map(|constant| constant.text.to_string())
                    .or(function.name_of(value).map(|name| format!("%{name}")));
                format!(
                    "Apart from itself and undefined values, the phi {} in {header} can only be {}, which takes its place.",
                    inst(phi),
                    value.unwrap_or_default()
                )
            }
            Hoisted { inst: hoisted, preheader, test } => format!(
                "{} is the same in every iteration of the loop at {header}, and is safe to compute early, so it moves \
                 to the preheader {}. The aim is to leave {} with only its exit test, which might then join another.",
                inst(hoisted),
                name(preheader),
                name(test)
            ),
            Inverted { first, second, common } => format!(
                "{} and {} both lead to {}, but on opposite outcomes. The first branch is inverted so that they can be joined.",
                name(first),
                name(second),
                name(common)
            ),
            Folded { first, second, common, condition } => format!(
                "{} holds only a test, and leads to {} as its predecessor {} does. So one branch on {} does the work of both.{}",
                name(second),
                name(common),
                name(first),
                inst(condition),
                if function.opcode(condition) == Opcode::Select {
                    " That is a select, because the second condition may be poison where the first one decides."
                } else {
                    ""
                }
            ),
        }
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        let Decision::Gathered(gathered) = &self.decision else { return Vec::new() };
        gathered.phi_ledger(before).into_iter().collect()
    }
}
