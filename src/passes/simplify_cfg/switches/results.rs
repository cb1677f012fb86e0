//! The constants that the cases of a switch give to the phis of the block where they meet.

use super::comparison::Switch;
use crate::edit::{Edit, ValueMap};
use crate::ir::{BlockId, Constant, ConstantKind, Flag, InstId, Module, Opcode, Value};

/// A switch that does nothing but choose constants.
pub struct Results {
    pub join: BlockId,
    pub phis: Vec<InstId>,
    /// For each case, a constant for each phi.
    pub of_cases: Vec<Vec<Value>>,
    pub of_default: Option<Vec<Value>>,
}

impl Results {
    pub fn of(edit: &mut Edit<'_>, block: BlockId, switch: &Switch) -> Option<Self> {
        let ty = edit.function().type_of(switch.value);
        let mut join = None;
        let mut of_cases = Vec::new();
        for arm in &switch.cases.arms {
            let known = ValueMap::from_iter([(switch.value, edit.int(ty, arm.number))]);
            let (end, constants) = follow(edit, block, arm.to, known)?;
            of_cases.push((*join.get_or_insert(end) == end).then_some(constants)?);
        }
        let join = join?;
        let of_default = follow(edit, block, switch.cases.default, ValueMap::default());
        let of_default = of_default.filter(|&(end, _)| end == join).map(|(_, constants)| constants);
        Some(Self { join, phis: edit.function().phis(join).collect(), of_cases, of_default })
    }
}

/// Goes from `head` to `first` and, if all its code folds, on to the next block. Returns where that ends, and
/// what the phis there get.
fn follow(
    edit: &mut Edit<'_>,
    head: BlockId,
    first: BlockId,
    mut known: ValueMap,
) -> Option<(BlockId, Vec<Value>)> {
    let constant = |known: &ValueMap, value: Value| {
        Some(value).filter(|it| it.is_constant()).or(known.get(&value).copied())
    };
    let mut from = head;
    let mut end = first;
    let mut next = edit.function().insts(first).next();
    while let Some(inst) = next {
        let function = edit.function();
        next = function.next_inst(inst);
        match function.opcode(inst) {
            _ if function.is_debug_call(inst) => continue,
            Opcode::Phi => break,
            opcode if opcode.is_terminator() => {
                from = first;
                end = function.jump_target(first)?;
                break;
            }
            _ => {}
        }
        let operands: Option<Vec<_>> = function.operands(inst).map(|value| constant(&known, value)).collect();
        let Some(folded) = operands.and_then(|operands| edit.facts().simplify_with(inst, &operands)) else {
            break;
        };
        // The block will be gone, so nothing else may need it.
        if function.uses(Value::Inst(inst)).any(|at| function.block_of_use(at) != first) {
            return None;
        }
        known.insert(Value::Inst(inst), edit.value_of(folded));
    }
    let function = edit.function();
    let result = |phi| {
        let value = constant(&known, function.incoming_value(phi, from))?;
        suits_a_table(edit.module(), function.constant(value)?).then_some(value)
    };
    let constants: Vec<_> = function.phis(end).map(result).collect::<Option<_>>()?;
    (!constants.is_empty()).then_some((end, constants))
}

/// The linker can write it into read-only data.
fn suits_a_table(module: &Module, mut constant: &Constant) -> bool {
    while let Some(expression) = module.expression(constant) {
        let is_offset =
            expression.flags.known.contains(Flag::INBOUNDS) && expression.offset(module).is_some();
        if !is_offset && !matches!(expression.opcode, Opcode::BitCast | Opcode::AddrSpaceCast) {
            return false;
        }
        constant = &expression.operands[0];
    }
    match &constant.kind {
        ConstantKind::Global(name) => {
            !module.is_declared(name, "thread_local") && !module.is_declared(name, "dllimport")
        }
        ConstantKind::Splat(_)
        | ConstantKind::Zero
        | ConstantKind::Metadata(_)
        | ConstantKind::Compound(_) => false,
        _ => true,
    }
}
