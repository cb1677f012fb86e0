//! Sends a hot or a cold function to a section of its own, so that hot code shares pages with hot code.

use crate::edit::Edit;
use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Hook, State, Transform, Why, why};

pub const TRANSFORM: Transform = Transform { name: "section-prefix", hook: Hook::First(run) };

fn run(edit: &mut Edit<'_>, state: &mut State) -> bool {
    if let Some((prefix, why)) = verdict(edit, state) {
        edit.step(|edit| {
            let node = edit.node(&format!("!{{!\"section_prefix\", !\"{prefix}\"}}"));
            edit.set_function_attachment("section_prefix", node);
            why
        });
    }
    // No code has changed.
    false
}

fn verdict(edit: &Edit<'_>, state: &State) -> Option<(&'static str, Why)> {
    let marked = |attribute: &'static str, prefix: &'static str| {
        edit.module().has_attribute(&edit.function().attributes, attribute).then(|| {
            let why = why!(attribute, prefix; "Section .text.{prefix}",
                "The function is marked {attribute}, so it goes with its like in .text.{prefix}.");
            (prefix, why)
        })
    };
    marked("hot", "hot").or_else(|| measured(edit, state)).or_else(|| marked("cold", "unlikely"))
}

fn measured(edit: &Edit<'_>, state: &State) -> Option<(&'static str, Why)> {
    let heat = &state.heat;
    let function = edit.function();
    let thresholds = heat.thresholds.as_ref()?;
    let of_blocks = function.blocks().filter_map(|block| heat.count(block)).max();
    let count = of_blocks.max(thresholds.is_sampled.then(|| sampled_calls(edit)))?;
    if thresholds.is_hot(count) {
        let why = why!(count, least = thresholds.hot()?; "Section .text.hot",
            "The function's highest count is {count}, and from {least} up the profile calls a count hot, \
             so it goes in .text.hot.");
        Some(("hot", why))
    } else if thresholds.is_cold(count) && of_blocks.is_some() {
        let why = why!(count, most = thresholds.cold()?; "Section .text.unlikely",
            "The function's highest count is {count}, and up to {most} the profile calls a count cold, so it \
             goes in .text.unlikely.");
        Some(("unlikely", why))
    } else {
        None
    }
}

/// Sampling may miss a function's own blocks, and still see the calls that it makes.
fn sampled_calls(edit: &Edit<'_>) -> u64 {
    let function = edit.function();
    let is_call = |&inst: &InstId| matches!(function.opcode(inst), Opcode::Call | Opcode::Invoke);
    let calls = function.blocks().flat_map(|block| function.insts(block)).filter(is_call);
    calls.filter_map(|call| edit.module().call_count(function.inst(call))).fold(0, u64::saturating_add)
}
