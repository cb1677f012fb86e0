//! Moves an extension past the instruction that feeds it: `sext (add nsw a, 1)` becomes
//! `add nsw (sext a), 1`. Addresses and loads both use this to get an extension out of their way.

use smallvec::SmallVec;

use crate::analysis::value::fold;
use crate::edit::Edit;
use crate::ir::{Constant, Flag, InstId, Instruction, Opcode, Position, TypeId, Use, Value, wrap_unsigned};
use crate::passes::codegen_prepare::State;

/// The name of the extensions and truncations that a promotion makes.
pub const NAME: &str = "promoted";

pub struct Promotion {
    /// What stands for the extension now.
    pub value: Value,
    /// The extensions that took its place, further up.
    pub extensions: SmallVec<[InstId; 2]>,
    /// How many instructions the old extension took, and how many the new ones take.
    pub saving: usize,
    pub cost: usize,
}

/// What a widened instruction was: its upper bits repeat what `kind` would have put there.
#[derive(Clone, Copy)]
pub struct Origin {
    bits: u32,
    /// Nothing once it has been widened in both ways.
    kind: Option<Opcode>,
}

/// A trial is under way. Does nothing unless the result stays the same.
pub fn promote(edit: &mut Edit<'_>, state: &mut State, extension: InstId) -> Option<Promotion> {
    let source = edit.function().operand(extension, 0).as_inst()?;
    if !can_pass(edit, state, extension, source) {
        return None;
    }
    let saving = cost_of(edit, state, extension);
    let mut promotion =
        Promotion { value: Value::Inst(source), extensions: SmallVec::new(), saving, cost: 0 };
    if edit.function().opcode(source).is_cast() {
        merge_casts(edit, state, extension, source, &mut promotion);
    } else {
        widen(edit, state, extension, source, &mut promotion);
    }
    Some(promotion)
}

/// Whether the target can do what a promotion has left in place of the extension.
pub fn is_native(edit: &Edit<'_>, state: &State, value: Value) -> bool {
    let inst = value.as_inst().map(|inst| edit.function().inst(inst));
    inst.is_some_and(|inst| state.machine.has_operation(edit.module(), inst.opcode, inst.ty))
}

fn cost_of(edit: &Edit<'_>, state: &State, extension: InstId) -> usize {
    (!state.machine.is_extension_free(edit.module(), edit.function(), extension)).into()
}

fn width(edit: &Edit<'_>, value: Value) -> Option<u32> {
    edit.module().types.int_width(edit.function().type_of(value))
}

fn can_pass(edit: &Edit<'_>, state: &State, extension: InstId, source: InstId) -> bool {
    use Opcode::*;
    let function = edit.function();
    let inst = function.inst(source);
    let is_signed = function.opcode(extension) == SExt;
    // Constants are kept in 128 bits.
    if width(edit, Value::Inst(extension)).is_none_or(|bits| bits > 128) {
        return false;
    }
    let keeps_result = match inst.opcode {
        ZExt => return true,
        SExt => return is_signed,
        Trunc => {
            return !state.inserted.contains(&source) && drops_only_extension(edit, state, extension, source);
        }
        Add | Sub | Mul | Shl if inst.has_flag(if is_signed { Flag::NSW } else { Flag::NUW }) => true,
        And | Or => true,
        // A `not` is better left as it is.
        Xor => function.int_value(function.operand(source, 1)).is_some_and(|mask| mask != -1),
        LShr => !is_signed,
        Shl => is_masked_again(edit, source) == Some(true),
        _ => false,
    };
    // Any other user gets the result truncated.
    keeps_result
        && (function.has_one_use(Value::Inst(source))
            || state.machine.is_truncation_free(edit.module(), function.inst(extension).ty, inst.ty))
}

/// Whether an `and` clears the bits that a wider `shl` would keep.
fn is_masked_again(edit: &Edit<'_>, shift: InstId) -> Option<bool> {
    let function = edit.function();
    let extension = function.only_user(Value::Inst(shift))?;
    let and =
        function.only_user(Value::Inst(extension)).filter(|&and| function.opcode(and) == Opcode::And)?;
    let mask = function.int_value(function.operand(and, 1))?;
    Some(wrap_unsigned(mask, width(edit, Value::Inst(and))?) >> width(edit, Value::Inst(shift))? == 0)
}

/// Whether `trunc` drops nothing but bits that `extension` puts back.
fn drops_only_extension(edit: &Edit<'_>, state: &State, extension: InstId, trunc: InstId) -> bool {
    let function = edit.function();
    let kind = function.opcode(extension);
    let whole = function.operand(trunc, 0);
    let Some(inst) = whole.as_inst().filter(|&inst| inst != extension) else { return false };
    let origin = state.placement.origins.get(&inst).filter(|origin| origin.kind == Some(kind));
    let extended =
        || function.defined_by(whole, kind).and_then(|inst| width(edit, function.operand(inst, 0)));
    let significant = origin.map(|origin| origin.bits).or_else(extended);
    width(edit, whole) <= width(edit, Value::Inst(extension))
        && significant.is_some_and(|bits| Some(bits) <= width(edit, Value::Inst(trunc)))
}

/// One extension, or none, does the work of two casts.
fn merge_casts(
    edit: &mut Edit<'_>,
    state: &State,
    extension: InstId,
    cast: InstId,
    promotion: &mut Promotion,
) {
    let function = edit.function();
    let inner = function.operand(cast, 0);
    let ty = function.inst(extension).ty;
    let is_zext = function.opcode(cast) == Opcode::ZExt;
    let pays_for_itcx = is_zext && cost_of(edit, state, cast) > 0;
    if is_zext {
        promotion.value = extend(edit, Opcode::ZExt, inner, ty, extension);
        edit.replace(extension, promotion.value);
    } else if function.type_of(inner) == ty {
        promotion.value = inner;
        edit.replace(extension, inner);
    } else {
        promotion.value = Value::Inst(extension);
        edit.set_operand(Use::new(extension, 0), inner);
    }
    if edit.function().is_unused(cast) {
        edit.erase(cast);
    }
    if let Some(merged) = promotion.value.as_inst().filter(|_| promotion.value != inner) {
        promotion.extensions.push(merged);
        promotion.cost = if pays_for_itcx { 0 } else { cost_of(edit, state, merged) };
    }
}

/// Does `operation` in the wide type, on extended operands.
fn widen(
    edit: &mut Edit<'_>,
    state: &mut State,
    extension: InstId,
    operation: InstId,
    promotion: &mut Promotion,
) {
    let function = edit.function();
    let kind = function.opcode(extension);
    let wide = function.inst(extension).ty;
    let value = Value::Inst(operation);
    let narrow = function.inst(operation).ty;
    if !function.has_one_use(value) {
        let after = Position::after(function, operation);
        let trunc = edit.insert(after, Instruction::new(Opcode::Trunc, narrow), [Value::Inst(extension)]);
        edit.redirect_uses(operation, Value::Inst(trunc));
    }
    let bits = width(edit, value).unwrap_or(u32::MAX);
    let origin = state.placement.origins.entry(operation).or_insert(Origin { bits, kind: Some(kind) });
    origin.kind.take_if(|earlier| *earlier != kind);
    edit.redefine(operation, |operation| operation.ty = wide);
    edit.replace(extension, value);
    for at in [0, 1].map(|index| Use::new(operation, index)) {
        let operand = edit.function().operand(operation, at.index as usize);
        if edit.function().type_of(operand) != wide {
            let extended = extend(edit, kind, operand, wide, operation);
            edit.set_operand(at, extended);
            promotion.extensions.extend(extended.as_inst());
            promotion.cost += extended.as_inst().map_or(0, |extension| cost_of(edit, state, extension));
        }
    }
}

fn extend(edit: &mut Edit<'_>, kind: Opcode, value: Value, ty: TypeId, before: InstId) -> Value {
    let function = edit.function();
    let folded = function.constant(value).and_then(|constant| {
        // Here LLVM keeps an undefined operand undefined, where its folder would give zero.
        let undefined = constant.is_undefined().then(|| Constant::undef(ty));
        undefined.or_else(|| fold::cast(&edit.module().types, kind, constant, ty))
    });
    if let Some(constant) = folded {
        return edit.intern(constant);
    }
    let location = function.inst(before).attachment("dbg").filter(|_| kind == Opcode::SExt);
    let extension =
        Instruction { attachments: Vec::from_iter(location.cloned()), ..Instruction::new(kind, ty) };
    let at = Position::before(function, before);
    Value::Inst(edit.insert(at, extension, [value]))
}
