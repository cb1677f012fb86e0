//! Turns a fortified call such as `__memcpy_chk` into the plain one, where its check can never fail.

use crate::edit::Edit;
use crate::ir::{InstId, Name, Opcode, Type, Types, Value, with_alignment, without_attributes};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "fortified-calls", hook: Hook::Inst(|opcode| opcode == Opcode::Call, run) };

/// The parameters of each `__NAME_chk`: `p` a pointer, `i` an integer, `n` a length, `o` the object's size,
/// `f` a flag that asks for further checks, and `.` any more. The plain function lacks `o` and `f`.
const FORTIFIED: &[(&str, &str)] = &[
    ("memcpy", "ppno"),
    ("memmove", "ppno"),
    ("mempcpy", "ppno"),
    ("memset", "pino"),
    ("memccpy", "ppino"),
    ("strcpy", "ppo"),
    ("stpcpy", "ppo"),
    ("strncpy", "ppno"),
    ("stpncpy", "ppno"),
    ("strcat", "ppo"),
    ("strncat", "ppio"),
    ("strlcpy", "ppio"),
    ("strlcat", "ppio"),
    ("strlen", "po"),
    ("sprintf", "pfop."),
    ("snprintf", "pnfop."),
    ("vsprintf", "pfopp"),
    ("vsnprintf", "pnfopp"),
];

fn run(edit: &mut Edit<'_>, state: &mut State, call: InstId) -> bool {
    let function = edit.function();
    let name = function.callee(call).and_then(|name| name.text().strip_prefix("__")?.strip_suffix("_chk"));
    let Some(&(name, roles)) = FORTIFIED.iter().find(|(known, _)| Some(*known) == name) else { return false };
    let Some(arguments) = arguments(edit, call, name, roles) else { return false };
    let argument = |role| roles.find(role).map(|index| arguments[index]);
    let Some(size) = argument('o') else { return false };
    if argument('f').is_some_and(|flag| function.int_value(flag) != Some(0)) {
        return false;
    }
    let cause = if function.int_value(size) == Some(-1) {
        "The object's size is unknown"
    } else if argument('n') == Some(size) {
        "The length is the object's size"
    } else {
        let why = why!(name, call, size; "Keep the check in __{name}_chk",
            "{call} knows the object's size, {size}, so its check may fail.");
        state.refuse(edit, call, why);
        return false;
    };
    let is_kept = |index: &usize| !matches!(roles.as_bytes().get(*index), Some(b'o' | b'f'));
    let kept: Vec<_> = (0..arguments.len()).filter(is_kept).map(|index| arguments[index]).collect();
    edit.step(|edit| {
        let (plain, result) = match name {
            "memcpy" | "memmove" | "memset" => (intrinsic(edit, call, name, &kept), Some(kept[0])),
            _ => (library_call(edit, call, name, roles, &kept), None),
        };
        let tail = edit.function().inst(call).call().map(|call| call.tail.clone()).unwrap_or_default();
        edit.redefine_call(plain, |plain| plain.tail = tail);
        edit.replace(call, result.unwrap_or(Value::Inst(plain)));
        why!(name, cause; "Call plain {name}", "{cause}, so the check in __{name}_chk can never fail.")
    });
    true
}

/// The arguments, if the call has the library function's type and the plain function may stand in.
fn arguments(edit: &Edit<'_>, call: InstId, name: &str, roles: &str) -> Option<Vec<Value>> {
    let module = edit.module();
    let function = edit.function();
    let detail =
        function.inst(call).call().filter(|call| call.tail != "musttail" && call.bundles.is_empty())?;
    let arguments: Vec<_> = function.operands(call).take(detail.argument_attributes.len()).collect();
    let fixed = roles.trim_end_matches('.');
    let suits = |(role, &argument)| match function.type_of(argument) {
        ty if role == 'p' => module.types.is_pointer(ty),
        ty => module.types.is_int(ty),
    };
    let is_banned = |key: &str| module.has_attribute(&function.attributes, key);
    let result = function.inst(call).ty;
    let gives_pointer = !name.contains("printf") && !name.starts_with("strl");
    let is_usable = (arguments.len() == fixed.len() || fixed != roles && arguments.len() > fixed.len())
        && fixed.chars().zip(&arguments).all(suits)
        && if gives_pointer { result == function.type_of(arguments[0]) } else { module.types.is_int(result) }
        && !is_banned("no-builtins")
        && !is_banned(&format!("no-builtin-{name}"));
    is_usable.then_some(arguments)
}

fn intrinsic(edit: &mut Edit<'_>, call: InstId, name: &str, kept: &[Value]) -> InstId {
    let types = &edit.module().types;
    let mut arguments = [kept[0], kept[1], kept[2], edit.zero(Types::BOOL)];
    let overloaded: &[usize] = if name == "memset" { &[0, 2] } else { &[0, 1, 2] };
    let byte = types.intern(Type::Int(8));
    if name == "memset" && edit.function().type_of(kept[1]) != byte {
        arguments[1] = match edit.function().int_value(kept[1]) {
            Some(int) => edit.int(byte, int),
            None => edit.compute_before(call, "", Opcode::Trunc, byte, &[kept[1]]),
        };
    }
    let suffix = |&index: &usize| types.suffix(edit.function().type_of(kept[index]));
    let callee = format!("llvm.{name}.{}", overloaded.iter().map(suffix).collect::<Vec<_>>().join("."));
    let plain = edit.call_before(call, "", &callee, Types::VOID, &arguments);
    let old = edit.function().inst(call).call().cloned().expect("a call");
    let module = edit.module();
    edit.redefine_call(plain, |new| {
        new.attributes = old.attributes;
        for &index in &overloaded[..overloaded.len() - 1] {
            let given = without_attributes(&old.argument_attributes[index], |key| key == "returned");
            let is_aligned = module.attribute_set(&given).has("align");
            new.argument_attributes[index] = if is_aligned { given } else { with_alignment(&given, 1) };
        }
    });
    plain
}

fn library_call(edit: &mut Edit<'_>, call: InstId, name: &str, roles: &str, kept: &[Value]) -> InstId {
    let module = edit.module();
    let function = edit.function();
    let result = function.inst(call).ty;
    let variadic = roles.ends_with('.');
    let fixed = kept.iter().take(roles.matches(['p', 'i', 'n']).count());
    let ty = Type::Function { result, params: fixed.map(|&it| function.type_of(it)).collect(), variadic };
    edit.declare(&Name::Text(name.into()), &ty);
    let plain = edit.call_before(call, name, name, result, kept);
    if variadic {
        edit.redefine_call(plain, |plain| plain.written_type = module.types.intern(ty));
    }
    plain
}
