//! What it costs to copy a block, and whether that is within the threshold.

use super::State;
use crate::edit::{Context, Edit, Entry, Ledger};
use crate::ir::{BlockId, InstId, Opcode};
use crate::passes::copying::Uncopyable;
use crate::passes::why::{Why, why};
use crate::target::cost::{Cost, CostKind, CostModel};

/// Mending the uses of more phis than this takes too long.
const MAX_PHIS: usize = 76;

/// How many instructions of a block that costs too much are listed.
const MAX_ROWS: usize = 40;

/// Of copying one block or two.
#[derive(Clone)]
pub struct Bill {
    items: Vec<(InstId, u64)>,
    /// The terminator that the copy does without, and what that is worth.
    discount: Option<(InstId, u64)>,
    /// Counting stopped some way past the threshold.
    is_cut_short: bool,
    threshold: u64,
}

impl Bill {
    /// For all of `block` but its terminator. The error is a sentence on why it cannot be copied at all.
    pub fn of(edit: &Edit<'_>, state: &State<'_>, block: BlockId) -> Result<Self, Why> {
        let terminator = edit.function().terminator(block);
        let discount = match edit.function().opcode(terminator) {
            Opcode::Switch => Some((terminator, 6)),
            Opcode::IndirectBr => Some((terminator, 8)),
            _ => None,
        };
        Self::count(edit, state, terminator, discount)
    }

    /// For what comes before `end` in its block.
    pub fn up_to(edit: &Edit<'_>, state: &State<'_>, end: InstId) -> Result<Self, Why> {
        Self::count(edit, state, end, None)
    }

    fn count(
        edit: &Edit<'_>,
        state: &State<'_>,
        end: InstId,
        discount: Option<(InstId, u64)>,
    ) -> Result<Self, Why> {
        let (module, function) = (edit.module(), edit.function());
        let block = function.block_of(end).expect("a placed instruction");
        let phis = function.phis(block).count();
        if phis > MAX_PHIS {
            return Err(why!(block, phis, limit = MAX_PHIS; "",
                "But {block} has {phis} phis, and no block with more than {limit} is copied."));
        }
        let mut bill = Self { items: Vec::new(), discount, is_cut_short: false, threshold: state.threshold };
        let allowance = bill.threshold.saturating_add(discount.map_or(0, |(_, worth)| worth));
        let mut sum = 0;
        for inst in function.insts(block).skip(phis).take_while(|&inst| inst != end) {
            // The ledger is clearer with the whole sum.
            if sum > allowance && (!edit.is_recording() || bill.items.len() >= MAX_ROWS) {
                bill.is_cut_short = true;
                break;
            }
            if let Some(obstacle) = Uncopyable::of(module, function, inst) {
                return Err(why!(block, obstacle; "", "But {block} cannot be copied: {obstacle}."));
            }
            let price = match function.opcode(inst) {
                _ if state.machine(edit).instruction_cost(
                    module,
                    function,
                    inst,
                    CostKind::SizeAndLatency,
                ) == Cost::FREE =>
                {
                    0
                }
                Opcode::Call if function.intrinsic(inst).is_none() => 4,
                Opcode::Call if module.types.shape(function.inst(inst).ty).is_none() => 2,
                _ => 1,
            };
            sum += price;
            bill.items.push((inst, price));
        }
        Ok(bill)
    }

    /// For two blocks that end in two-way branches.
    pub fn plus(mut self, other: Self) -> Self {
        self.items.extend(other.items);
        self.is_cut_short |= other.is_cut_short;
        self
    }

    fn total(&self) -> u64 {
        let sum: u64 = self.items.iter().map(|&(_, price)| price).sum();
        sum.saturating_sub(self.discount.map_or(0, |(_, worth)| worth))
    }

    /// The error is the sentence of a bill that is too high.
    pub fn approved(self) -> Result<Self, Why> {
        if self.total() <= self.threshold { Ok(self) } else { Err(self.remark()) }
    }

    /// A sentence with the verdict, and the ledger.
    pub fn remark(self) -> Why {
        let (cost, threshold) = (self.total(), self.threshold);
        let at_least = if self.is_cut_short { "at least " } else { "" };
        let why = if cost <= threshold {
            why!(cost, threshold; "", "The copy costs {cost}, within the threshold of {threshold}.")
        } else {
            why!(cost, threshold, at_least; "",
                "But the copy would cost {at_least}{cost}, and the threshold is {threshold}.")
        };
        why.ledger(move |before| self.ledger(before))
    }

    fn ledger(&self, before: &Context<'_>) -> Ledger {
        let row = |&(inst, price): &(InstId, u64)| Entry::code(before.instruction(inst), [price.to_string()]);
        let mut rows: Vec<_> = self.items.iter().map(row).collect();
        rows.extend(self.is_cut_short.then(|| Entry::words("The rest", "not counted")));
        rows.extend(self.discount.map(|(terminator, worth)| {
            Entry::words(
                format!("The copy needs no {}", before.function.opcode(terminator).keyword()),
                format!("−{worth}"),
            )
        }));
        let relation = if self.total() <= self.threshold { "≤" } else { ">" };
        Ledger {
            title: "Cost of the copy".into(),
            columns: vec!["Instruction", "Cost"],
            rows,
            result: format!("cost {} {relation} threshold {}", self.total(), self.threshold),
            note:
                "An instruction counts 1 unless it is free on the target. A call counts 4, and an intrinsic \
                   with a scalar result 2. Phis and the branch count nothing."
                    .into(),
        }
    }
}
