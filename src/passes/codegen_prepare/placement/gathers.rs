//! Gives a gather or a scatter its addresses as one scalar base and a vector of indices, which is the form
//! that the instruction has.

use super::builder::Builder;
use crate::edit::Edit;
use crate::ir::{Constant, Function, InstId, Module, Opcode, Position, TypeId, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "gathers", hook: Hook::Inst(|opcode| opcode == Opcode::Call, run) };

/// An operand, or what each lane of it holds.
#[derive(Clone)]
enum Part {
    Value(Value),
    Constant(Constant),
}

/// The addresses, taken apart.
struct Plan {
    /// A scalar pointer, and scalar indices into `outer`.
    base: Vec<Part>,
    outer: TypeId,
    /// What `lanes` counts in. Without `lanes`, all addresses are the same.
    element: TypeId,
    lanes: Option<Value>,
}

fn run(edit: &mut Edit<'_>, state: &mut State, call: InstId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let is_gather = function.calls_intrinsic(call, "masked.gather");
    if !is_gather && !function.calls_intrinsic(call, "masked.scatter") || module.has_typed_pointers {
        return false;
    }
    let Some(addresses @ Value::Inst(source)) = function.operands(call).nth((!is_gather).into()) else {
        return false;
    };
    let data = if is_gather { function.inst(call).ty } else { function.type_of(function.operand(call, 0)) };
    let plan = if function.opcode(source) == Opcode::GetElementPtr {
        (function.block_of(source) == function.block_of(call))
            .then(|| of_gep(module, function, source))
            .flatten()
    } else {
        let element = module.types.scalar(data);
        repeated(module, function, addresses).map(|base| Plan {
            base: vec![base],
            outer: element,
            element,
            lanes: None,
        })
    };
    let ty = function.type_of(addresses);
    let Some(plan) = plan.filter(|_| module.types.shape(ty).is_some()) else { return false };
    edit.step(|edit| {
        let zeros = state.machine.without_pointers(module, ty);
        let (base, rebuilt) = build(edit, call, plan, ty, zeros);
        edit.replace_operand(call, addresses, rebuilt);
        edit.erase_if_dead(addresses);
        why!(addresses, call, base; "Give {addresses} a scalar base",
            "Every address in {addresses} starts from {base}. {call} can take that in one register, \
             beside a vector of indices.")
    });
    true
}

/// Nothing if the `getelementptr` has the right form already, or cannot be given it.
fn of_gep(module: &Module, function: &Function, gep: InstId) -> Option<Plan> {
    let is_vector = |value| module.types.shape(function.type_of(value)).is_some();
    let scalar =
        |value| if is_vector(value) { repeated(module, function, value) } else { Some(Part::Value(value)) };
    let operands: Vec<_> = function.operands(gep).collect();
    let [pointer, ref middle @ .., last] = operands[..] else { return None };
    if middle.iter().any(|&index| function.splat_value(index) != Some(0)) {
        return None;
    }
    let mut base = [pointer].iter().chain(middle).map(|&value| scalar(value)).collect::<Option<Vec<_>>>()?;
    // Indices that are all zero are what we make, so they stay a vector.
    let same = scalar(last).filter(|index| !is_vector(last) || !index.is_zero(function));
    let lanes = same.is_none().then_some(last);
    if !is_vector(pointer) && middle.is_empty() && lanes.is_some() {
        return None;
    }
    let zero = || Part::Constant(Constant::zero(&module.types, module.types.scalar(function.type_of(last))));
    base.extend(same.or_else(|| (!middle.is_empty()).then(zero)));
    let element = function.indexed_type(&module.types, gep, operands.len())?;
    Some(Plan { base, outer: function.inst(gep).element()?, element, lanes })
}

/// What every lane of `vector` holds.
fn repeated(module: &Module, function: &Function, vector: Value) -> Option<Part> {
    match function.constant(vector) {
        Some(constant) => {
            let lanes = module.lanes(constant)?;
            lanes.iter().all(|lane| *lane == lanes[0]).then(|| Part::Constant(lanes[0].clone()))
        }
        None => {
            module.splat_insertion(function, vector).map(|insert| Part::Value(function.operand(insert, 1)))
        }
    }
}

impl Part {
    fn is_zero(&self, function: &Function) -> bool {
        match self {
            Self::Value(value) => function.int_value(*value) == Some(0),
            Self::Constant(constant) => constant.is_zero(),
        }
    }
}

/// Returns the base and the addresses, of type `ty`.
fn build(edit: &mut Edit<'_>, call: InstId, plan: Plan, ty: TypeId, zeros: TypeId) -> (Value, Value) {
    let to_value = |part| match part {
        Part::Value(value) => value,
        Part::Constant(constant) => edit.intern(constant),
    };
    let operands: Vec<_> = plan.base.into_iter().map(to_value).collect();
    let lanes = plan.lanes.unwrap_or_else(|| edit.zero(zeros));
    let mut builder = Builder { at: Position::before(edit.function(), call), edit, name: "" };
    let base = match operands[..] {
        [base] => base,
        _ => builder.element(plan.outer, builder.type_of(operands[0]), &operands, false),
    };
    (base, builder.element(plan.element, ty, &[base, lanes], false))
}
