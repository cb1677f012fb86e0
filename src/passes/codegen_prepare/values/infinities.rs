//! Turns a compare of a magnitude with infinity into a test of the number's class, which needs no constant.

use crate::edit::Edit;
use crate::ir::{ConstantKind, InstId, Opcode, Predicate, Type, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};
use crate::target::Arch;

pub const TRANSFORM: Transform =
    Transform { name: "infinities", hook: Hook::Inst(|opcode| opcode == Opcode::FCmp, run) };

// The classes of `llvm.is.fpclass`.
const NAN: i128 = 0x003;
const INFINITE: i128 = 0x204;
const FINITE: i128 = 0x1f8;

fn run(edit: &mut Edit<'_>, state: &mut State, compare: InstId) -> bool {
    let types = &edit.module().types;
    let function = edit.function();
    let magnitude =
        function.operand(compare, 0).as_inst().filter(|&call| function.calls_intrinsic(call, "fabs"));
    let limit = function.constant(function.operand(compare, 1));
    let is_infinity = limit.is_some_and(|limit| limit.kind == ConstantKind::Float(f64::INFINITY.to_bits()));
    let Some(magnitude) = magnitude.filter(|_| is_infinity && state.machine.arch != Arch::Unknown) else {
        return false;
    };
    let (classes, question) = match function.inst(compare).predicate() {
        Some(Predicate::Oeq | Predicate::Oge) => (INFINITE, "infinite"),
        Some(Predicate::Ueq | Predicate::Uge) => (INFINITE | NAN, "not finite"),
        Some(Predicate::One | Predicate::Olt) => (FINITE, "finite"),
        Some(Predicate::Une | Predicate::Ult) => (FINITE | NAN, "not infinite"),
        _ => return false,
    };
    let number = function.operand(magnitude, 0);
    let ty = function.inst(compare).ty;
    let callee = format!("llvm.is.fpclass.{}", types.suffix(function.type_of(number)));
    edit.step(|edit| {
        let classes = edit.int(types.intern(Type::Int(32)), classes);
        let test = edit.call_before(compare, "", &callee, ty, &[number, classes]);
        edit.replace_and_erase_dead(compare, Value::Inst(test));
        why!(compare, number, question; "Test the class of {number}",
            "{compare} asks whether {number} is {question}. Its bits tell that without loading a constant.")
    });
    true
}
