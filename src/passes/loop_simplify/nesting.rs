//! Two loops that share a header look like one loop with several back edges. A phi gives them away: the
//! outer loop's variable keeps its value on the back edges of the inner loop.

use super::gathered::Goal;
use super::reasons::{Decision, Step};
use super::{shape, tidy};
use crate::analysis::LoopId;
use crate::edit::Edit;
use crate::ir::{InstId, Value};

/// With this many back edges the loop is more likely a dispatch than a nest.
pub const TOO_MANY_BACK_EDGES: usize = 8;

/// Says whether `id` has become the inner of two loops.
pub fn separate(edit: &mut Edit<'_>, id: LoopId) -> bool {
    let (function, loops) = (edit.function(), edit.loops());
    let (header, back_edges) = (loops.header(id), loops.latches(function, id).count());
    if back_edges == 1 || loops.preheader(function, id).is_none() {
        return false;
    }
    let phis: Vec<_> = function.phis(header).collect();
    let obstacle = match back_edges {
        TOO_MANY_BACK_EDGES.. => Some(Decision::TooManyBackEdges(back_edges)),
        _ => convergent_call(edit, id).map(Decision::Convergent),
    };
    if let Some(decision) = obstacle {
        if phis.iter().any(|&phi| keeps_its_value(edit, phi)) {
            edit.decide(Step { header, decision });
        }
        return false;
    }
    let is_telling = |&phi: &InstId| !tidy::simplify_phi(edit, phi) && keeps_its_value(edit, phi);
    let Some(phi) = phis.into_iter().find(is_telling) else { return false };
    let changing = edit.function().incoming(phi).filter(|entry| entry.0 != Value::Inst(phi));
    let sources = changing.map(|entry| entry.1).collect();
    shape::split_off(edit, id, Goal::OuterLoop { phi }, header, sources)
}

fn keeps_its_value(edit: &Edit<'_>, phi: InstId) -> bool {
    edit.function().operands(phi).any(|value| value == Value::Inst(phi))
}

/// Threads that make such a call together might no longer do so in a new nest.
fn convergent_call(edit: &Edit<'_>, id: LoopId) -> Option<InstId> {
    let (module, function) = (edit.module(), edit.function());
    let mut insts = edit.loops().blocks(id).iter().flat_map(|&block| function.insts(block));
    insts.find(|&inst| {
        function.inst(inst).call().is_some() && module.call_attribute(function, inst, "convergent").is_some()
    })
}
