//! A store may always run if, where it would not have run, it writes back what the memory holds already.

use crate::analysis::effects::{Access, Effects};
use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Module, Opcode, Slot, Use, Value};

/// How far up from a branch LLVM looks for an access to the same address.
const LOOK_BACK: usize = 8;
/// How many uses of an object it follows, to see that no other thread can know of it.
const MAX_USES: usize = 100;
/// How many offsets it takes off a pointer, to find that object.
const MAX_OFFSETS: usize = 10;

/// What the address of `store` holds at the end of `head`, if writing that again can do no harm.
pub fn value_to_rewrite(edit: &Edit<'_>, store: InstId, head: BlockId) -> Option<Value> {
    let module = edit.module();
    let function = edit.function();
    if function.opcode(store) != Opcode::Store || !function.inst(store).is_simple() {
        return None;
    }
    let [value, address] = [0, 1].map(|index| function.operand(store, index));
    let ty = function.type_of(value);
    let matches = |access: InstId, value: Value| {
        function.operands(access).next_back() == Some(address)
            && function.type_of(value) == ty
            && function.inst(access).is_simple()
            && module.access_alignment(function, access) >= module.access_alignment(function, store)
    };
    let code = function.code_upwards(head).filter(|&inst| !function.calls_intrinsic(inst, "pseudoprobe"));
    for inst in code.take(LOOK_BACK) {
        match function.opcode(inst) {
            Opcode::Store => return Some(function.operand(inst, 0)).filter(|&stored| matches(inst, stored)),
            _ if Effects::of(module, function, inst).writes => return None,
            Opcode::Load
                if matches(inst, Value::Inst(inst)) && is_private_and_writable(module, function, inst) =>
            {
                return Some(Value::Inst(inst));
            }
            _ => {}
        }
    }
    None
}

/// Of the memory that `load` reads.
fn is_private_and_writable(module: &Module, function: &Function, load: InstId) -> bool {
    let address = function.operand(load, 0);
    let base = |&pointer: &Value| {
        let step = pointer.as_inst().filter(|&it| is_offset_or_cast(function.opcode(it)))?;
        Some(function.operand(step, 0))
    };
    let object = std::iter::successors(Some(address), base).take(MAX_OFFSETS + 1).last().unwrap_or(address);
    let has = |key| module.value_attributes(function, object).is_some_and(|attributes| attributes.has(key));
    let is_within = || {
        Access::of(module, function, function.inst(load).ty, 1, None).is_some_and(|it| it.is_valid(address))
    };
    let is_writable = match object {
        Value::Inst(inst) => {
            function.opcode(inst) == Opcode::Alloca
                || module.call_has(function, inst, Slot::Result, "noalias")
        }
        _ => has("byval") || (has("writable") && has("noalias") && is_within()),
    };
    is_writable && !may_escape(module, function, object)
}

fn is_offset_or_cast(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast)
}

fn may_escape(module: &Module, function: &Function, object: Value) -> bool {
    let mut uses: Vec<Use> = function.uses(object).take(MAX_USES + 1).collect();
    let mut followed = 0;
    while let Some(&at) = uses.get(followed).filter(|_| uses.len() <= MAX_USES) {
        followed += 1;
        let slot = Slot::Argument(at.index as usize);
        let is_kept_by_callee = || {
            let declared =
                function.callee(at.user).and_then(|callee| module.signature_attributes(callee, slot));
            let mut sets = module.site_attributes(function, at.user, slot).into_iter().chain(declared);
            !sets.any(|set| {
                set.has("nocapture") || set.get("captures").is_some_and(|how| !how.contains("provenance"))
            })
        };
        match function.opcode(at.user) {
            Opcode::Load | Opcode::ICmp | Opcode::Ret => {}
            Opcode::Store if at.index == 1 => {}
            Opcode::Call | Opcode::Invoke
                if function.calls_intrinsic(at.user, "lifetime") || !is_kept_by_callee() => {}
            opcode if is_offset_or_cast(opcode) || matches!(opcode, Opcode::Phi | Opcode::Select) => {
                let onward: Vec<_> =
                    function.uses(Value::Inst(at.user)).filter(|at| !uses.contains(at)).collect();
                uses.extend(onward);
            }
            _ => return true,
        }
    }
    followed < uses.len()
}
