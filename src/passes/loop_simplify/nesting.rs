//! Two loops that share a header look like one loop with several back edges. A phi gives them away: the
//! outer loop's variable keeps its value on the back edges of the inner loop.

use super::gathered::Goal;
use super::{shape, tidy};
use crate::analysis::LoopId;
use crate::edit::{Edit, Subject};
use crate::ir::{InstId, Value};
use crate::passes::why::{Why, why};

/// With this many back edges the loop is more likely a dispatch than a nest.
const TOO_MANY_BACK_EDGES: usize = 8;

/// Says whether `id` has become the inner of two loops.
pub fn separate(edit: &mut Edit<'_>, id: LoopId) -> bool {
    let function = edit.function();
    let loops = edit.loops();
    let header = loops.header(id);
    let back_edges = loops.latches(function, id).count();
    if back_edges == 1 || loops.preheader(function, id).is_none() {
        return false;
    }
    let phis: Vec<_> = function.phis(header).collect();
    if let Some(why) = obstacle(edit, id, back_edges) {
        if phis.iter().any(|&phi| keeps_its_value(edit, phi)) {
            edit.decide(why.refused());
        }
        return false;
    }
    let is_telling = |&phi: &InstId| !tidy::simplify_phi(edit, phi) && keeps_its_value(edit, phi);
    let Some(phi) = phis.into_iter().find(is_telling) else { return false };
    let changing = edit.function().incoming(phi).filter(|entry| entry.0 != Value::Inst(phi));
    let sources = changing.map(|entry| entry.1).collect();
    shape::split_off(edit, id, Goal::OuterLoop { phi }, header, sources)
}

/// Why LLVM does not look for a nest.
fn obstacle(edit: &Edit<'_>, id: LoopId, back_edges: usize) -> Option<Why> {
    let header = edit.loops().header(id);
    if back_edges >= TOO_MANY_BACK_EDGES {
        return Some(why!(header, back_edges, limit = TOO_MANY_BACK_EDGES; "Keep {header} as one loop",
            "A phi keeps its value on a back edge to {header}, so this may be two loops in one. But it \
             has {back_edges} back edges, and from {limit} on LLVM does not look for a nest."));
    }
    let call = convergent_call(edit, id)?;
    let why = why!(header; "Keep {header} as one loop",
        "A phi keeps its value on a back edge to {header}, so this may be two loops in one. But it has a \
         convergent call, and a new nest could change which threads make that call together.");
    Some(why.about(Subject { insts: vec![call], ..header.into() }))
}

fn keeps_its_value(edit: &Edit<'_>, phi: InstId) -> bool {
    edit.function().operands(phi).any(|value| value == Value::Inst(phi))
}

/// Threads that make such a call together might no longer do so in a new nest.
fn convergent_call(edit: &Edit<'_>, id: LoopId) -> Option<InstId> {
    let module = edit.module();
    let function = edit.function();
    let mut insts = edit.loops().blocks(id).iter().flat_map(|&block| function.insts(block));
    insts.find(|&inst| {
        function.inst(inst).call().is_some() && module.call_attribute(function, inst, "convergent").is_some()
    })
}
