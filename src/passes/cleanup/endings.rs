//! Cuts off what a block can never get to: the code after a call that does not return or after undefined
//! behaviour, and the edges that an `invoke` or a `catchswitch` cannot take.

use crate::analysis::effects::Effects;
use crate::edit::Edit;
use crate::edit::graph::unwind_destination;
use crate::ir::{BlockId, Edge, Flag, Function, InstId, Module, Opcode, Traits, Value};
use crate::passes::why::why;

/// With these personalities, a fault of the processor unwinds too.
const ASYNCHRONOUS: [&str; 3] = ["@__C_specific_handler", "@_except_handler3", "@_except_handler4"];

pub fn cut_impossible_ending(edit: &mut Edit<'_>, block: BlockId) {
    let module = edit.module();
    let function = edit.function();
    let ending = function.insts(block).find_map(|inst| Some((inst, Ending::at(module, function, inst)?)));
    match ending {
        Some((inst, Ending::Undefined(cause))) => edit.step(|edit| {
            edit.cut_off(inst);
            why!(block, cause; "End {block} in unreachable",
                "{block} {cause}. That is undefined behaviour, so LLVM takes it that control never gets \
                 there.")
        }),
        Some((inst, Ending::NoReturn)) => cut_after(edit, block, inst),
        None => {}
    }
    let terminator = edit.function().terminator(block);
    match edit.function().opcode(terminator) {
        Opcode::Invoke => {
            drop_normal_edge(edit, block, terminator);
            drop_unwind_edge(edit, block, terminator);
        }
        Opcode::CatchSwitch => drop_repeated_handlers(edit, block, terminator),
        _ => {}
    }
}

enum Ending {
    /// Says what the instruction does.
    Undefined(&'static str),
    NoReturn,
}

impl Ending {
    fn at(module: &Module, function: &Function, id: InstId) -> Option<Self> {
        let inst = function.inst(id);
        let is_zero = |value| function.constant(value).is_some_and(|constant| constant.is_zero());
        let is_no_address = |value: Value| {
            function.is_undefined(value)
                || (is_zero(value) && !module.is_null_usable(function, function.type_of(value)))
        };
        let first = function.operands(id).next()?;
        let last = function.operands(id).next_back()?;
        match inst.opcode {
            Opcode::Store if !inst.has_flag(Flag::VOLATILE) && is_no_address(last) => {
                Some(Self::Undefined("stores through a null or undefined pointer"))
            }
            // In another address space, code may lie at null.
            Opcode::Call | Opcode::Invoke
                if is_no_address(last)
                    && (!is_zero(last) || inst.call()?.address_space().unwrap_or(0) == 0) =>
            {
                Some(Self::Undefined("calls a null or undefined pointer"))
            }
            Opcode::Call if function.calls_intrinsic(id, "assume") => (is_zero(first)
                || function.is_undefined(first))
            .then_some(Self::Undefined("assumes what is false")),
            Opcode::Call if function.calls_intrinsic(id, "experimental.guard") => {
                is_zero(first).then_some(Self::NoReturn)
            }
            Opcode::Call if inst.call()?.tail != "musttail" => {
                module.call_traits(function, id).contains(Traits::NO_RETURN).then_some(Self::NoReturn)
            }
            _ => None,
        }
    }
}

fn callee(function: &Function, call: InstId) -> Value {
    function.operands(call).next_back().expect("a callee")
}

fn cut_after(edit: &mut Edit<'_>, block: BlockId, call: InstId) {
    let function = edit.function();
    let callee = callee(function, call);
    let Some(next) = function.next_inst(call).filter(|&it| function.opcode(it) != Opcode::Unreachable) else {
        return;
    };
    edit.step(|edit| {
        edit.cut_off(next);
        why!(block, callee; "End {block} after {callee}",
            "The call of {callee} in {block} never returns, so what follows it can never run.")
    });
}

fn drop_normal_edge(edit: &mut Edit<'_>, block: BlockId, invoke: InstId) {
    let function = edit.function();
    let edge = Edge { from: block, index: 0 };
    let to = function.destination(edge);
    let callee = callee(function, invoke);
    let is_dead_end = function.insts(to).all(|inst| function.opcode(inst) == Opcode::Unreachable);
    if is_dead_end || !edit.module().call_traits(function, invoke).contains(Traits::NO_RETURN) {
        return;
    }
    let name = format!("{}.unreachable", function.block_name(to).text());
    edit.step(|edit| {
        edit.remove_predecessor(to, block);
        let end = edit.insert_dead_end(&name, to);
        edit.set_destination(edge, end);
        why!(block, callee, to, end; "Drop the return of {callee}",
            "The invoke of {callee} in {block} never returns, so its normal edge leads to the dead end \
             {end}, and no longer to {to}.")
    });
}

fn drop_unwind_edge(edit: &mut Edit<'_>, block: BlockId, invoke: InstId) {
    let module = edit.module();
    let function = edit.function();
    if !module.call_traits(function, invoke).contains(Traits::NO_UNWIND)
        || function.personality().is_some_and(|name| ASYNCHRONOUS.contains(&name))
        || module.source_flag("eh-asynch").is_some()
    {
        return;
    }
    let callee = callee(function, invoke);
    let pad = unwind_destination(function, block).expect("an invoke unwinds");
    let is_idle = function.is_unused(invoke) && !Effects::of(module, function, invoke).has_side_effects();
    edit.step(|edit| {
        let call = edit.remove_unwind_edge(block);
        if is_idle {
            edit.erase(call);
        }
        let fate = if is_idle { "Nothing needs the call either." } else { "A plain call will do." };
        why!(block, callee, pad, fate; "Drop the unwinding of {callee}",
            "{callee} is nounwind, so the invoke in {block} never goes to {pad}. {fate}")
    });
}

fn drop_repeated_handlers(edit: &mut Edit<'_>, block: BlockId, switch: InstId) {
    let first = 1 + usize::from(unwind_destination(edit.function(), block).is_some());
    let count = edit.function().operands(switch).len();
    for index in (first..count).rev() {
        let function = edit.function();
        let handler = |index| function.operand(switch, index).as_block().expect("a handler");
        let clauses = |block| function.operands(function.first_non_phi(block));
        let later = handler(index);
        if let Some(earlier) = (first..index).map(handler).find(|&it| clauses(it).eq(clauses(later))) {
            edit.step(|edit| {
                edit.remove_predecessor(later, block);
                edit.remove_operand(switch, index);
                why!(block, earlier, later; "Drop the handler {later}",
                    "The catchswitch in {block} tries {earlier} first, which catches all that {later} would.")
            });
        }
    }
}
