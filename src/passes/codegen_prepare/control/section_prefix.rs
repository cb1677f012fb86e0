//! Sends a hot or a cold function to a section of its own, so that hot code shares pages with hot code.

use crate::ir::{Attachment, InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform, Why, why};

pub const TRANSFORM: Transform = Transform { name: "section-prefix", hook: Hook::First(run) };

fn run(cx: &mut Cx<'_, '_>) -> bool {
    if let Some((prefix, why)) = verdict(cx) {
        let node = cx.module().intern_node(&format!("!{{!\"section_prefix\", !\"{prefix}\"}}"));
        cx.rewrite(|edit| {
            let (attributes, mut attachments) =
                (edit.function().attributes.clone(), edit.function().attachments.clone());
            Attachment::set(&mut attachments, "section_prefix", Some(node));
            edit.set_header(attributes, attachments);
            why
        });
    }
    // No code has changed.
    false
}

fn verdict(cx: &Cx<'_, '_>) -> Option<(&'static str, Why)> {
    let marked = |attribute: &'static str, prefix: &'static str| {
        cx.module().has_attribute(&cx.function().attributes, attribute).then(|| {
            let why = why!(attribute, prefix; "Section .text.{prefix}",
                "The function is marked {attribute}, so it goes with its like in .text.{prefix}.");
            (prefix, why)
        })
    };
    marked("hot", "hot").or_else(|| measured(cx)).or_else(|| marked("cold", "unlikely"))
}

fn measured(cx: &Cx<'_, '_>) -> Option<(&'static str, Why)> {
    let (heat, function) = (&cx.state.heat, cx.function());
    let thresholds = heat.thresholds.as_ref()?;
    let of_blocks = function.blocks().filter_map(|block| heat.count(block)).max();
    let count = of_blocks.max(thresholds.is_sampled.then(|| sampled_calls(cx)))?;
    if thresholds.is_hot(count) {
        let why = why!(count, least = thresholds.hot()?; "Section .text.hot",
            "The function's highest count is {count}, and from {least} up the profile calls a count hot, so it \
             goes in .text.hot.");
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
fn sampled_calls(cx: &Cx<'_, '_>) -> u64 {
    let function = cx.function();
    let is_call = |&inst: &InstId| matches!(function.opcode(inst), Opcode::Call | Opcode::Invoke);
    let calls = function.blocks().flat_map(|block| function.insts(block)).filter(is_call);
    calls.filter_map(|call| cx.module().weights(function.inst(call))).flatten().map(u64::from).sum()
}
