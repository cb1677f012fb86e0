//! Whether a branch would be faster than a select.

use crate::analysis::Probability;
use crate::analysis::effects::{Effects, is_speculatable};
use crate::edit::{Edit, Entry, Ledger};
use crate::ir::InstId;
use crate::passes::codegen_prepare::{State, Why, why};

/// A branch counts as predictable if it goes one way more often than this many times in a hundred.
const PREDICTABLE_PERCENT: u64 = 99;

/// The reason to branch, or a notable reason not to.
pub fn weigh(edit: &Edit<'_>, state: &State, group: &[InstId]) -> Option<Result<Why, Why>> {
    let function = edit.function();
    let first = group[0];
    let selects = group.to_vec();
    let block = function.block_of(first)?;
    let target = state.machine.arch.name();
    let bias = Bias::of(edit, first);
    let costly = sinkable(edit, state, first, 1).or_else(|| sinkable(edit, state, first, 2));
    let condition = function.operand(first, 0);
    let has_own_compare = function.has_one_use(condition)
        && condition.as_inst().is_some_and(|compare| function.inst(compare).predicate().is_some());
    let is_unsupported = edit.module().types.shape(function.inst(first).ty).is_some()
        && !state.machine.selects_whole_vectors();
    if bias.is_none() && costly.is_none() && !is_unsupported {
        return None;
    }

    let verdict = if function.inst(first).attachment("unpredictable").is_some() {
        Err(why!(selects; "Keep select {selects}: unpredictable",
            "The condition of {selects} is marked unpredictable, so a branch would often be mispredicted."))
    } else if is_unsupported {
        Ok(why!(selects, target; "Branch for select {selects}",
            "{target} cannot choose between whole vectors on one condition, so a branch does it for \
             {selects}."))
    } else if !state.machine.prefers_predictable_branches() {
        Err(why!(selects, target; "Keep select {selects}: cheap here",
            "The tuning for this {target} processor sees no gain in a predicted branch over {selects}."))
    } else if state.heat.is_for_size(block) {
        Err(why!(selects, block, cause = state.heat.reason_for_size(); "Keep select {selects}: smaller",
            "A branch would take more room than {selects}, and size counts in {block} because {cause}."))
    } else if let Some(bias) = bias.filter(|bias| bias.is_predictable()) {
        Ok(why!(selects, chance = bias.chance(), limit = PREDICTABLE_PERCENT; "Branch for select {selects}",
            "The condition of {selects} goes one way {chance} of the time, above the threshold of \
             {limit}%. The processor will predict a branch, and need not wait for the condition."))
    } else if let Some(costly) = costly.filter(|_| has_own_compare) {
        Ok(why!(selects, costly; "Branch for select {selects}",
            "{costly} is expensive, and only one side of {selects} needs it. Behind a branch it runs \
             only then."))
    } else if let Some(costly) = costly {
        Err(why!(selects, costly, condition; "Keep select {selects}",
            "A branch could skip the expensive {costly}, but LLVM makes one only if the condition is a \
             comparison with no other use, and {condition} is not."))
    } else {
        Err(why!(selects, chance = bias?.chance(), limit = PREDICTABLE_PERCENT;
            "Keep select {selects}: not predictable",
            "The condition of {selects} goes its likelier way {chance} of the time, which is not above the \
             threshold of {limit}%."))
    };
    let with_weights = |why: Why| match bias {
        Some(bias) => why.ledger(move |_| bias.ledger()),
        None => why,
    };
    Some(verdict.map(with_weights).map_err(with_weights))
}

/// An operand of `select` that is expensive, and free to run only when it is chosen.
pub fn sinkable(edit: &Edit<'_>, state: &State, select: InstId, index: usize) -> Option<InstId> {
    let module = edit.module();
    let function = edit.function();
    let operand = function.operand(select, index);
    operand.as_inst().filter(|&inst| {
        function.has_one_use(operand)
            && is_speculatable(module, function, inst)
            && state.machine.is_expensive(module, function, inst)
            && !Effects::of(module, function, inst).touches_memory()
    })
}

/// A select's weights for true and for false.
#[derive(Clone, Copy)]
struct Bias([u64; 2]);

impl Bias {
    fn of(edit: &Edit<'_>, select: InstId) -> Option<Self> {
        let weights = edit.module().select_weights(edit.function(), select)?;
        (weights != [0, 0]).then(|| Self(weights.map(u64::from)))
    }

    /// Of the likelier side.
    fn chance(self) -> Probability {
        let Self([yes, no]) = self;
        let excess = u32::from(yes + no > u32::MAX.into());
        Probability::ratio(yes.max(no) >> excess, (yes + no) >> excess)
    }

    fn is_predictable(self) -> bool {
        self.chance() > Probability::ratio(PREDICTABLE_PERCENT, 100)
    }

    fn ledger(self) -> Ledger {
        let Self([yes, no]) = self;
        let chance = self.chance().percent();
        let (sign, verdict) =
            if self.is_predictable() { (">", "predictable") } else { ("≤", "not predictable") };
        Ledger {
            title: "Is the condition predictable?".into(),
            rows: vec![
                Entry::words("Weight of true", yes),
                Entry::words("Weight of false", no),
                Entry::words("Threshold", format!("{PREDICTABLE_PERCENT}%")),
            ],
            result: format!(
                "{} / {} = {chance} {sign} {PREDICTABLE_PERCENT}%: {verdict}",
                yes.max(no),
                yes + no
            ),
            ..Ledger::default()
        }
    }
}
