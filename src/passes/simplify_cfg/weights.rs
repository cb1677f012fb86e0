//! Branch weights: when they forbid speculation, and how a step tells what became of them.

use super::{Why, why};
use crate::analysis::Probability;
use crate::edit::{Context, Edit, Entry, Ledger};
use crate::ir::{BlockId, Edge, InstId, Value};
use crate::passes::wording::{arrow, block_name};

/// A branch that goes one way at least this many times in a hundred will be predicted well.
const PREDICTABLE_PERCENT: u64 = 99;
/// A sentence spells out this many weights.
const SPELLED: usize = 8;

/// How likely a two-way branch is to take one of its edges.
#[derive(Clone, Copy)]
pub struct Odds {
    edge: Edge,
    weights: [u64; 2],
}

impl Odds {
    /// Nothing if the branch has no weights, or is marked unpredictable.
    pub fn of(edit: &Edit<'_>, edge: Edge) -> Option<Self> {
        let branch = edit.function().terminator(edge.from);
        let weights = two_weights(edit, branch).filter(|&weights| weights != [0, 0])?;
        edit.function().inst(branch).attachment("unpredictable").is_none().then_some(Self { edge, weights })
    }

    /// For whichever edge is likelier.
    pub fn of_likelier(edit: &Edit<'_>, from: BlockId) -> Option<Self> {
        let Self { weights, .. } = Self::of(edit, Edge { from, index: 0 })?;
        Some(Self { edge: Edge { from, index: usize::from(weights[1] > weights[0]) }, weights })
    }

    pub fn is_predictable(&self) -> bool {
        self.chance() >= Probability::ratio(PREDICTABLE_PERCENT, 100)
    }

    fn chance(self) -> Probability {
        let total = self.weights[0] + self.weights[1];
        let excess = u32::from(total > u32::MAX.into());
        Probability::ratio(self.weights[self.edge.index] >> excess, total >> excess)
    }

    /// A sentence and a ledger, for `Why::and`.
    pub fn remark(self, edit: &Edit<'_>) -> Why {
        let to = edit.function().destination(self.edge);
        let (goes, verdict) =
            if self.is_predictable() { ("goes", "which reaches") } else { ("went", "below") };
        why!(from = self.edge.from, to, chance = self.chance(), goes, verdict, limit = PREDICTABLE_PERCENT;
            "",
            "{from} {goes} to {to} {chance} of the time, {verdict} the {limit}% from which a branch \
             counts as predictable.")
        .ledger(move |before| self.ledger(before))
    }

    fn ledger(self, before: &Context<'_>) -> Ledger {
        let (sign, verdict) =
            if self.is_predictable() { ("≥", "predictable") } else { ("<", "not predictable") };
        Ledger {
            title: "Is the branch predictable?".into(),
            rows: weight_rows(before, self.edge.from),
            result: format!(
                "{} / {} = {} {sign} {PREDICTABLE_PERCENT}%: {verdict}",
                self.weights[self.edge.index],
                self.weights[0] + self.weights[1],
                self.chance().percent()
            ),
            ..Ledger::default()
        }
    }
}

/// Of a two-way branch or a select.
pub fn two_weights(edit: &Edit<'_>, inst: InstId) -> Option<[u64; 2]> {
    Some(edit.module().select_weights(edit.function(), inst)?.map(u64::from))
}

/// Of the terminator of `block`, one for each edge.
pub fn weights_of(edit: &Edit<'_>, block: BlockId) -> Option<Vec<u64>> {
    let weights = edit.module().branch_weights(edit.function(), edit.function().terminator(block))?;
    Some(weights.into_iter().map(u64::from).collect())
}

/// For `Why::and`, after a step has worked out the weights of `block` from those of `sources`, by `rule`.
pub fn reweighed(edit: &Edit<'_>, block: BlockId, sources: &[BlockId], rule: &'static str) -> Option<Why> {
    let weights = weights_of(edit, block).filter(|_| edit.is_recording())?;
    let shares: Vec<_> = edit.function().successors(block).zip(weights.iter().copied()).collect();
    let sources = sources.to_vec();
    let why = why!(block, weights = spelled(&weights); "", "The weights of {block} are now {weights}.");
    Some(why.ledger(move |before| {
        let share = |&(to, weight): &(BlockId, u64)| format!("{} {weight}", block_name(before.function, to));
        let rest = if shares.len() > SPELLED { ", …" } else { "" };
        Ledger {
            title: "From the old weights to the new".into(),
            rows: sources.iter().flat_map(|&source| weight_rows(before, source)).collect(),
            result: shares.iter().take(SPELLED).map(share).collect::<Vec<_>>().join(", ") + rest,
            note: rule.into(),
            ..Ledger::default()
        }
    }))
}

/// For `Why::and`, after a step has given weights to `select`.
pub fn kept_by(edit: &Edit<'_>, select: InstId) -> Option<Why> {
    let weights = spelled(&two_weights(edit, select)?);
    Some(why!(select, weights; "", "The weights live on in {select}, as {weights}."))
}

fn spelled(weights: &[u64]) -> String {
    let rest = if weights.len() > SPELLED { " : …" } else { "" };
    weights.iter().take(SPELLED).map(u64::to_string).collect::<Vec<_>>().join(" : ") + rest
}

fn weight_rows(before: &Context<'_>, from: BlockId) -> Vec<Entry> {
    let function = before.function;
    let weights = before.module.branch_weights(function, function.terminator(from));
    let row = |edge: Edge| {
        let case = function.case_of(edge).map(|case| format!(", case {}", before.value(Value::Const(case))));
        let label = arrow(function, from, function.destination(edge)) + &case.unwrap_or_default();
        Entry::code(
            label,
            [weights.as_ref().map_or("none: 1".into(), |weights| weights[edge.index].to_string())],
        )
    };
    function.edges(from).take(2 * SPELLED).map(row).collect()
}
