//! Whether the header may be copied, and is small enough for that to pay.

use super::Candidate;
use crate::analysis::LoopId;
use crate::analysis::ephemeral::ephemeral_values;
use crate::edit::{Context, Edit, Entry, Ledger};
use crate::ir::InstId;
use crate::passes::copying::Uncopyable;
use crate::passes::why::why;
use crate::passes::{Options, Settings};
use crate::target::Machine;
use crate::target::cost::{Cost, CostKind, CostModel, is_lowered_to_call};

#[derive(Clone, Copy)]
pub struct Limit {
    pub threshold: u64,
    /// Why it is not the usual one, as a sentence.
    remark: &'static str,
    waits_for_lto: bool,
}

impl Limit {
    pub fn of(edit: &Edit<'_>, settings: &Settings, options: &Options, id: LoopId) -> Self {
        let remark = if is_forced_to_vectorise(edit, id) {
            ""
        } else if options.switch("header-duplication") == Some(false) {
            " Under no-header-duplication, only a header that costs nothing is copied."
        } else if edit.module().has_attribute(&edit.function().attributes, "minsize") {
            " The function is minsize, so only a header that costs nothing is copied."
        } else {
            ""
        };
        Self {
            threshold: if remark.is_empty() { settings.rotation_threshold } else { 0 },
            remark,
            waits_for_lto: options.switch("prepare-for-lto") == Some(true),
        }
    }
}

/// The vectoriser takes only rotated loops, so the user's wish for it overrules the wish for small code.
fn is_forced_to_vectorise(edit: &Edit<'_>, id: LoopId) -> bool {
    let module = edit.module();
    let properties = edit.loops().properties(module, edit.function(), id);
    // A property without a number is switched on.
    let setting = |name: &str| {
        let mut nodes = properties.iter().filter_map(|property| module.node(property));
        let node =
            nodes.find(|node| node.tag().and_then(|tag| tag.strip_prefix("llvm.loop.")) == Some(name))?;
        Some(node.integers().next().unwrap_or(1))
    };
    let is_on = |name| setting(name).is_some_and(|number| number != 0);
    let is_scalar = setting("vectorize.width") == Some(1)
        && !is_on("vectorize.scalable.enable")
        && setting("interleave.count") == Some(1);
    is_on("vectorize.enable") && !is_scalar && !is_on("isvectorized")
}

#[derive(Clone)]
pub struct Size {
    costs: Vec<(InstId, Cost)>,
    pub total: Cost,
    pub limit: Limit,
}

impl Size {
    pub fn ledger(&self, before: &Context<'_>) -> Ledger {
        let Limit { threshold, remark, .. } = self.limit;
        let row = |&(inst, cost): &(InstId, Cost)| Entry::code(before.instruction(inst), [cost.to_string()]);
        let relation = if self.total > Cost(threshold) { ">" } else { "≤" };
        Ledger {
            title: "Size of the header".into(),
            columns: vec!["Instruction", "Cost"],
            rows: self.costs.iter().map(row).collect(),
            result: format!("cost {} {relation} threshold {threshold}", self.total),
            note: format!("Costs are of code size. What only feeds an llvm.assume is left out.{remark}"),
        }
    }
}

/// Says why not, if the header is not to be copied.
pub fn judge(edit: &mut Edit<'_>, settings: &Settings, candidate: &Candidate, limit: Limit) -> Option<Size> {
    let Candidate { id, header, motive, .. } = *candidate;
    let (module, function) = (edit.module(), edit.function());
    let in_loop = edit.loops().blocks(id).iter().flat_map(|&block| function.insts(block));
    let ephemeral = ephemeral_values(module, function, in_loop);
    let insts: Vec<_> = function.insts(header).filter(|inst| !ephemeral.contains(inst)).collect();

    let machine = Machine::of(module, function, settings.triple.as_deref());
    let cost = |inst| machine.instruction_cost(module, function, inst, CostKind::CodeSize);
    let costs: Vec<_> = insts.iter().map(|&inst| (inst, cost(inst))).collect();
    let size = Size { total: costs.iter().map(|&(_, cost)| cost).sum(), costs, limit };

    let may_be_inlined = |&inst: &InstId| {
        function.callee(inst).is_some_and(|callee| is_lowered_to_call(module, callee))
            && module.call_matches_callee(function, inst)
            && module.call_attribute(function, inst, "noinline").is_none()
    };
    let refusal = if let Some(obstacle) =
        insts.iter().find_map(|&inst| Uncopyable::of(module, function, inst))
    {
        why!(header, motive, obstacle; "Cannot rotate the loop at {header}",
            "{motive} Rotating would copy {header}, but {obstacle}.")
    } else if size.total > Cost(limit.threshold) {
        why!(header, motive, cost = size.total.to_string(), threshold = limit.threshold,
            remark = limit.remark;
            "Do not rotate the loop at {header}",
            "{motive} Rotating would copy {header}, which costs {cost}: more than the threshold of \
             {threshold}.{remark}")
        .ledger(move |before| size.ledger(before))
    } else if let Some(call) = insts.iter().copied().find(may_be_inlined).filter(|_| limit.waits_for_lto) {
        why!(header, motive, call; "Leave the loop at {header} for link time",
            "{motive} Rotating would copy {header}, and with it {call}. Link-time optimisation may inline \
             that call, which would make the copy large.")
    } else {
        return Some(size);
    };
    edit.decide(refusal.refused());
    None
}
