//! Loads of memory that nothing in the function can change. They see what was there on entry.

use crate::ir::lexer::{Kind, tokens};
use crate::ir::{Function, InstId, Module, Name, Opcode, Value};

/// LLVM gives up after this many objects, and after this many steps from a pointer towards its object.
const MAX_OBJECTS: usize = 8;
const MAX_STEPS: usize = 10;

pub fn is_constant_load(module: &Module, function: &Function, inst: InstId) -> bool {
    function.opcode(inst) == Opcode::Load
        && (function.inst(inst).attachment("invariant.load").is_some()
            || has_immutable_type(module, function, inst).unwrap_or(false)
            || points_to_constants(module, function, function.operand(inst, 0)))
}

/// A `!tbaa` tag may end in a flag that says so.
fn has_immutable_type(module: &Module, function: &Function, load: InstId) -> Option<bool> {
    let tag = module.attached(&function.inst(load).attachments, "tbaa")?;
    Some(matches!(&tag.operands[..], [_, _, _, flag] if flag.integer == Some(1)))
}

fn points_to_constants(module: &Module, function: &Function, pointer: Value) -> bool {
    let mut pointers = vec![pointer];
    let mut seen = Vec::new();
    for _ in 0..MAX_OBJECTS {
        let Some(pointer) = pointers.pop() else { break };
        let object =
            (0..MAX_STEPS).fold(pointer, |pointer, _| base(module, function, pointer).unwrap_or(pointer));
        if seen.contains(&object) {
            continue;
        }
        seen.push(object);
        match object.as_inst().map(|inst| (inst, function.opcode(inst))) {
            Some((select, Opcode::Select)) => pointers.extend(function.operands(select).skip(1)),
            Some((phi, Opcode::Phi)) => pointers.extend(function.operands(phi)),
            _ if is_constant_object(module, function, object) => {}
            _ => return false,
        }
    }
    pointers.is_empty()
}

/// The pointer that `pointer` is derived from.
fn base(module: &Module, function: &Function, pointer: Value) -> Option<Value> {
    let inst = pointer.as_inst()?;
    let index = match function.opcode(inst) {
        Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast => 0,
        Opcode::Phi if function.operands(inst).len() == 1 => 0,
        _ if function.calls_intrinsic(inst, "threadlocal.address") => 0,
        _ => {
            let mut arguments = function.inst(inst).call()?.argument_attributes.iter();
            arguments.position(|attributes| module.attribute_set(attributes).has("returned"))?
        }
    };
    Some(function.operand(inst, index))
}

fn is_constant_object(module: &Module, function: &Function, object: Value) -> bool {
    if let Value::Param(param) = object {
        let attributes = module.attribute_set(&function.params[param].attributes);
        return attributes.has("noalias") && (attributes.has("readonly") || attributes.has("readnone"));
    }
    let global = function.constant(object).and_then(|constant| module.global(&base_global(&constant.text)?));
    global.is_some_and(|global| {
        let mut words = tokens(&module.source[global.span.clone()]).map(|(_, word)| word);
        words.find(|word| matches!(*word, "constant" | "global" | "alias" | "ifunc")) == Some("constant")
    })
}

/// The global in `@g`, or under any casts and `getelementptr`s.
fn base_global(text: &str) -> Option<Name> {
    let (_, word) = tokens(text).find(|&(token, word)| token.kind == Kind::Global || word == "inttoptr")?;
    Name::parse(word.strip_prefix('@')?)
}
