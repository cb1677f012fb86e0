//! Gives a block that ends in a tail call its own `ret`, so that the call can become a jump.

use std::iter::successors;

use crate::edit::graph::distinct;
use crate::edit::{Edit, ValueMap};
use crate::ir::{BlockId, Detail, Function, InstId, Module, Name, Opcode, Position, Slot, Value};
use crate::passes::cleanup::delete_orphan;
use crate::passes::codegen_prepare::{Hook, Restart, State, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "tail-returns", hook: Hook::Block(run) };

/// A block that does nothing that matters but return.
struct Exit {
    /// The `ret`, and the `bitcast` and `extractvalue` that its value goes through, from the outside in.
    chain: Vec<InstId>,
    /// What goes into the chain.
    value: Option<Value>,
}

impl Exit {
    fn of(function: &Function, block: BlockId) -> Option<Self> {
        let ret = Some(function.terminator(block)).filter(|&ret| function.opcode(ret) == Opcode::Ret)?;
        let mut chain = vec![ret];
        let mut value = function.operands(ret).next();
        for opcode in [Opcode::BitCast, Opcode::ExtractValue] {
            if let Some(inner) = value.and_then(|value| function.defined_by(value, opcode)) {
                chain.push(inner);
                value = Some(function.operand(inner, 0));
            }
        }
        Some(Self { chain, value })
    }

    fn is_bare(&self, function: &Function, block: BlockId) -> bool {
        let is_marker = |inst| {
            ["lifetime.end", "pseudoprobe", "fake.use", "dbg"]
                .iter()
                .any(|name| function.calls_intrinsic(inst, name))
        };
        let ends_lifetime = |cast| {
            function
                .only_user(Value::Inst(cast))
                .is_some_and(|user| function.calls_intrinsic(user, "lifetime.end"))
        };
        let takes_later_field = |&inst: &InstId| match &function.inst(inst).detail {
            Detail::Indices(path) => path.iter().any(|&index| index != 0),
            _ => false,
        };
        !self.chain.iter().any(takes_later_field)
            && function.insts(block).all(|inst| match function.opcode(inst) {
                _ if self.chain.contains(&inst) => true,
                Opcode::BitCast => ends_lifetime(inst),
                opcode => opcode == Opcode::Phi || is_marker(inst),
            })
    }
}

fn run(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    let mut has_changed = false;
    for (from, call) in candidates(edit.module(), edit.function(), block).unwrap_or_default() {
        let function = edit.function();
        let target = state.machine.arch.name();
        if function.inst(call).call().is_none_or(|call| call.tail != "tail")
            || function.jump_target(from).is_none()
        {
            continue;
        }
        if !state.machine.may_tail_call(function.inst(call)) {
            state.refuse(
                edit,
                call,
                why!(call, from, target; "No ret of its own for {from}",
                "The call in {from} is marked tail, but {target} cannot make {call} a jump."),
            );
        } else if !results_agree(edit.module(), function, call) {
            state.refuse(
                edit,
                call,
                why!(call, from; "No ret of its own for {from}",
                "The call in {from} is marked tail, but {call} does not hand back its result in the way that \
                 this function must, so work remains after it."),
            );
        } else {
            edit.step(|edit| {
                duplicate(edit, block, from, call);
                state.heat.divert(from, block);
                why!(block, from, call; "Copy the ret of {block} into {from}",
                    "After {call}, a tail call, {from} only goes to {block} to return. With a ret of its \
                     own the call can become a jump.")
            });
            has_changed = true;
        }
    }
    if has_changed {
        state.restart = Some(Restart::NextRound);
        if edit.function().predecessors(block).next().is_none()
            && !edit.module().is_address_taken(edit.function(), block)
        {
            delete_orphan(edit, block);
        }
    }
    has_changed
}

/// The predecessors, each with a call whose result is the one returned, if any is.
fn candidates(module: &Module, function: &Function, block: BlockId) -> Option<Vec<(BlockId, InstId)>> {
    let exit = Exit::of(function, block).filter(|exit| exit.is_bare(function, block))?;
    let last_call = |from| {
        let mut above = successors(function.previous_inst(function.terminator(from)), |&inst| {
            function.previous_inst(inst)
        });
        let last = above.find(|&inst| {
            !function.calls_intrinsic(inst, "pseudoprobe") && !function.calls_intrinsic(inst, "dbg")
        });
        last.filter(|&call| function.opcode(call) == Opcode::Call && function.is_unused(call))
    };
    let returns =
        |call, value| returns_first_argument(module, function, call) && function.operand(call, 0) == value;
    let Some(phi) = exit.value.and_then(|value| function.defined_by(value, Opcode::Phi)) else {
        let matters = exit.value.filter(|&value| !function.is_undefined(value));
        let suits = |from| {
            Some((from, last_call(from).filter(|&call| matters.is_none_or(|value| returns(call, value)))?))
        };
        return Some(distinct(function.predecessors(block)).into_iter().filter_map(suits).collect());
    };
    let suits = |(value, from)| {
        let value = stripped(module, function, value);
        let own = function.defined_by(value, Opcode::Call);
        let own = own.filter(|&call| function.has_one_use(value) && function.block_of(call) == Some(from));
        Some((from, own.or_else(|| last_call(from).filter(|&call| returns(call, value)))?))
    };
    (function.block_of(phi) == Some(block)).then(|| function.incoming(phi).filter_map(suits).collect())
}

/// The pointer that `value` is another name for.
fn stripped(module: &Module, function: &Function, value: Value) -> Value {
    /// In dead code a chain of casts can be a ring.
    const MOST_CASTS: usize = 1024;
    let source = |&value: &Value| {
        let inst = value.as_inst().filter(|&inst| module.types.is_pointer(function.inst(inst).ty))?;
        let index = match (function.opcode(inst), function.inst(inst).call()) {
            (Opcode::BitCast | Opcode::AddrSpaceCast, _) => 0,
            (Opcode::GetElementPtr, _) if function.has_zero_indices(inst) => 0,
            (_, call) => (0..call?.argument_attributes.len())
                .find(|&index| module.call_has(function, inst, Slot::Argument(index), "returned"))?,
        };
        Some(function.operand(inst, index))
    };
    successors(Some(value), source).take(MOST_CASTS).last().unwrap_or(value)
}

fn returns_first_argument(module: &Module, function: &Function, call: InstId) -> bool {
    let is_string_copy = |name: &Name| matches!(name.text(), "strcpy" | "strncpy" | "strcat" | "strncat");
    let is_plain =
        function.intrinsic(call).is_some_and(|name| !name.contains(".inline") && !name.contains(".element"));
    is_plain && ["memset", "memcpy", "memmove"].iter().any(|name| function.calls_intrinsic(call, name))
        || function.callee(call).is_some_and(is_string_copy)
            && module.types.is_pointer(function.inst(call).ty)
}

/// Whether the callee extends and places its result as this function has promised to.
fn results_agree(module: &Module, function: &Function, call: InstId) -> bool {
    ["zeroext", "signext", "inreg"].into_iter().all(|key| {
        let is_given =
            module.site_attributes(function, call, Slot::Result).is_some_and(|given| given.has(key));
        match (module.signature_has(&function.name, Slot::Result, key), is_given) {
            (false, true) => key != "inreg" && function.is_unused(call),
            (promised, given) => promised == given,
        }
    })
}

fn duplicate(edit: &mut Edit<'_>, block: BlockId, from: BlockId, call: InstId) {
    let function = edit.function();
    let exit = Exit::of(function, block).expect("it still returns");
    let jump = function.terminator(from);
    let mut copies = ValueMap::default();
    copies.extend(exit.value.map(|value| (value, function.value_on_entry(value, block, from))));
    // These keep a variable alive for the debugger, and may not follow a tail call.
    let is_fake_use = |&inst: &InstId| {
        function.calls_intrinsic(inst, "fake.use")
            && function.operand(inst, 0).as_inst().is_none_or(|used| {
                function.opcode(used) != Opcode::Phi
                    && ![Some(block), Some(from)].contains(&function.block_of(used))
            })
    };
    for fake in function.insts(block).filter(is_fake_use).collect::<Vec<_>>() {
        edit.clone_inst(fake, Position::before(edit.function(), call), "", &ValueMap::default());
    }
    for &inst in exit.chain.iter().rev() {
        let copy = edit.clone_inst(inst, Position::end(from), "", &copies);
        copies.insert(Value::Inst(inst), Value::Inst(copy));
    }
    edit.remove_predecessor(block, from);
    edit.erase(jump);
}
