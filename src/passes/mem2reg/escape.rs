//! Which slots can become values: those whose address nothing needs.

use crate::edit::Edit;
use crate::ir::{Flag, Function, InstId, Module, Opcode, Use, Value};
use crate::passes::why::why;

/// A use that keeps `slot` in memory, and what it does.
pub fn obstacle(module: &Module, function: &Function, slot: InstId) -> Option<(InstId, &'static str)> {
    let is_whole = |value| {
        function.inst(slot).element().is_some_and(|held| module.types.same(held, function.type_of(value)))
    };
    let is_marker = |at: Use| function.calls_intrinsic(at.user, "lifetime");
    let is_hint = |at: Use| is_marker(at) || function.calls_intrinsic(at.user, "assume");
    function.uses(Value::Inst(slot)).find_map(|at| {
        let user = at.user;
        let mut further = function.uses(Value::Inst(at.user));
        let problem = match function.opcode(user) {
            Opcode::Store if at.index == 0 => "saves its address in memory, where anything may find it",
            Opcode::Load | Opcode::Store if function.inst(user).has_flag(Flag::VOLATILE) => {
                "is volatile, and must touch memory"
            }
            Opcode::Load if !is_whole(Value::Inst(user)) => "reads it as another type",
            Opcode::Store if !is_whole(function.operand(user, 0)) => "writes it as another type",
            Opcode::Load | Opcode::Store => return None,
            Opcode::Call if is_hint(at) || function.calls_intrinsic(user, "fake.use") => return None,
            Opcode::BitCast if further.all(is_hint) => return None,
            Opcode::AddrSpaceCast if further.all(is_marker) => return None,
            Opcode::GetElementPtr if function.has_zero_indices(user) && further.all(is_hint) => return None,
            Opcode::GetElementPtr => "points into it, and splitting a slot into parts is SROA's work",
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => "is given its address",
            _ => "needs its address",
        };
        Some((user, problem))
    })
}

pub fn refuse_the_rest(edit: &mut Edit<'_>) {
    if !edit.is_recording() {
        return;
    }
    let function = edit.function();
    let insts = function.blocks().flat_map(|block| function.insts(block).map(move |inst| (block, inst)));
    let explain = |(block, slot)| match obstacle(edit.module(), function, slot) {
        Some((user, problem)) => {
            why!(slot, user, problem; "{slot} stays in memory",
                "{slot} cannot become a value: {user} {problem}.")
        }
        None => why!(slot, block; "{slot} stays in memory",
            "{slot} is made in {block}, perhaps many times or never. Only the entry block's slots are \
             promoted."),
    };
    let refusals: Vec<_> =
        insts.filter(|&(_, inst)| function.opcode(inst) == Opcode::Alloca).map(explain).collect();
    for why in refusals {
        edit.decide(why.refused());
    }
}

/// Leaves a promotable slot with only loads and stores.
pub fn drop_markers(edit: &mut Edit<'_>, slot: InstId) {
    let function = edit.function();
    let is_marker = |at: &Use| !matches!(function.opcode(at.user), Opcode::Load | Opcode::Store);
    let markers: Vec<_> = function.uses(Value::Inst(slot)).filter(is_marker).collect();
    if markers.is_empty() {
        return;
    }
    edit.step(|edit| {
        for &at in &markers {
            let further: Vec<_> = edit.function().uses(Value::Inst(at.user)).collect();
            for at in further.into_iter().chain([at]) {
                drop_use(edit, at);
            }
        }
        why!(slot; "Drop the markers of {slot}",
            "Lifetime markers and assumptions describe the memory of {slot}, which is about to go.")
    });
}

/// An assumption may speak of other values too, so it only loses the bundle.
fn drop_use(edit: &mut Edit<'_>, at: Use) {
    let function = edit.function();
    if function.calls_intrinsic(at.user, "assume") {
        let poison = edit.poison(function.type_of(function.operand(at.user, at.index as usize)));
        edit.set_operand(at, poison);
        edit.redefine_call(at.user, |call| {
            let mut end = call.argument_attributes.len();
            let bundle = call.bundles.iter_mut().find(|(_, count)| {
                end += count;
                end > at.index as usize
            });
            if let Some((tag, _)) = bundle {
                *tag = "\"ignore\"".into();
            }
        });
    } else if function.block_of(at.user).is_some() {
        edit.erase(at.user);
    }
}
