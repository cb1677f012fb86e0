//! Replaces a value by the one constant that it can be: everywhere, or only behind the test that says so.

use super::Rewriter;
use crate::analysis::value::fold;
use crate::edit::Subject;
use crate::ir::{InstId, Value};
use crate::passes::sccp::network::{Kind, NodeId};
use crate::passes::why::why;

pub fn replace(rewriter: &mut Rewriter<'_, '_>, inst: InstId) -> Option<()> {
    let (facts, function) = (rewriter.edit.facts(), rewriter.edit.function());
    let constant = rewriter.beliefs.constant(facts, rewriter.node(inst), function.inst(inst).ty)?;
    // The result of such a call is used in a way that the IR does not show, or must be returned as it is.
    let is_pinned = function.inst(inst).call().is_some_and(|call| {
        (call.tail == "musttail" && !facts.is_removable(inst))
            || call.bundles.iter().any(|(tag, _)| tag == "\"clang.arc.attachedcall\"")
    });
    if is_pinned {
        return None;
    }
    if function.is_unused(inst) && !facts.is_removable(inst) {
        return Some(());
    }
    rewriter.edit.step(|edit| {
        let is_undefined = constant.is_undefined();
        let value = edit.intern(constant);
        edit.replace_uses(inst, value);
        let stays = !edit.facts().is_removable(inst);
        if !stays {
            edit.erase(inst);
        }
        match is_undefined {
            true => why!(inst; "Replace {inst} by undef", "{inst} never gets a defined value."),
            false => why!(inst, value; "Replace {inst} by {value}", "Whenever {inst} runs, it is {value}."),
        }
        .and(stays.then(|| why!(; "", "It stays for its effects.")))
    });
    Some(())
}

pub fn replace_behind_guard(rewriter: &mut Rewriter<'_, '_>, node: NodeId) -> Option<()> {
    let (network, facts, function) = (rewriter.network, rewriter.edit.facts(), rewriter.edit.function());
    let Kind::Guarded { guard, .. } = network.nodes[node].kind else { return None };
    let constant_of = |node| rewriter.beliefs.constant(facts, node, function.type_of(guard.subject));
    let constant = constant_of(node)?;

    // An inner guard with a constant of its own has its turn later.
    let mut pending = vec![node];
    let mut uses = Vec::new();
    while let Some(outer) = pending.pop() {
        let Kind::Guarded { uses: own, .. } = &network.nodes[outer].kind else { continue };
        uses.extend(own);
        let is_inner =
            |&user: &NodeId| network.inst(user).is_none() && network.nodes[user].inputs[0] == outer;
        pending.extend(
            network.nodes[outer]
                .users
                .iter()
                .copied()
                .filter(|user| is_inner(user) && constant_of(*user).is_none()),
        );
    }
    uses.retain(|at: &crate::ir::Use| {
        let is_live =
            function.block_of(at.user).is_some_and(|block| rewriter.beliefs.executable.contains(block));
        let old = function.operands(at.user).nth(at.index as usize).filter(|_| is_live);
        old.is_some_and(|old| !function.constant(old).is_some_and(|old| fold::same(old, &constant)))
    });
    if uses.is_empty() {
        return None;
    }
    rewriter.edit.step(|edit| {
        let value: Value = edit.intern(constant);
        for &at in &uses {
            edit.set_operand(at, value);
        }
        let users: Vec<_> = uses.iter().map(|at| at.user).collect();
        let subject = Subject { insts: [&[guard.source], &users[..]].concat(), ..Subject::default() };
        why!(tested = guard.subject, value, users; "Use {value} for {tested} behind its test",
            "Behind the test, {tested} can only be {value}. That takes its place in {users}.")
        .about(subject)
    });
    Some(())
}
