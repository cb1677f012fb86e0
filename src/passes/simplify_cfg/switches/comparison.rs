//! A `switch`, and a branch on `x == constant`, seen as the same thing: a value and its cases.

use crate::edit::Edit;
use crate::edit::graph::{Case, cases, default_of, is_dead_end};
use crate::ir::{
    BlockId, Detail, Edge, Flag, InstId, Opcode, Predicate, Type, TypeId, Use, Value, wrap_signed,
    wrap_unsigned,
};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::weights_of;

/// A switch is not copied into its predecessors if it has so many edges in times edges out.
const MAX_EDGE_PRODUCT: usize = 128;

#[derive(Clone, Copy)]
pub struct Arm {
    /// Sign-extended.
    pub number: i128,
    pub to: BlockId,
    /// 1 if the terminator has no weights.
    pub weight: u64,
}

pub struct Comparison {
    pub arms: Vec<Arm>,
    pub default: BlockId,
    pub default_weight: u64,
    pub has_weights: bool,
}

/// What the terminator of `block` compares with constants. A pointer stands for its address.
pub fn compared_value(edit: &Edit<'_>, block: BlockId) -> Option<Value> {
    let function = edit.function();
    let value = match function.opcode(function.terminator(block)) {
        Opcode::Switch => {
            let most_sources = MAX_EDGE_PRODUCT / function.successors(block).len();
            function
                .choice(block)
                .filter(|_| function.predecessors(block).take(most_sources).count() < most_sources)?
        }
        _ => equality_test(edit, block)?.0,
    };
    let address = function.defined_by(value, Opcode::PtrToInt).map(|cast| function.operand(cast, 0));
    let is_whole = |&pointer: &Value| integer_type(edit, pointer) == Some(function.type_of(value));
    integer_type(edit, value).map(|_| address.filter(is_whole).unwrap_or(value))
}

/// The value, the constant, and the edge that is taken if they are equal.
fn equality_test(edit: &Edit<'_>, from: BlockId) -> Option<(Value, i128, Edge)> {
    let function = edit.function();
    let test = function.branch_condition(from).filter(|&it| function.has_one_use(it))?.as_inst()?;
    let (number, index) = match function.inst(test).predicate() {
        Some(Predicate::Eq) => (number_of(edit, function.operand(test, 1))?, 0),
        Some(Predicate::Ne) => (number_of(edit, function.operand(test, 1))?, 1),
        _ if is_exact_truncation(edit, test) => (0, 1),
        _ => return None,
    };
    Some((function.operand(test, 0), number, Edge { from, index }))
}

/// Its operand is 0 or 1.
pub fn is_exact_truncation(edit: &Edit<'_>, inst: InstId) -> bool {
    edit.function().opcode(inst) == Opcode::Trunc && edit.function().inst(inst).has_flag(Flag::NUW)
}

/// An integer, or a pointer that is made from one.
pub fn number_of(edit: &Edit<'_>, value: Value) -> Option<i128> {
    let module = edit.module();
    let constant = edit.function().constant(value)?;
    let bits = module.types.int_width(integer_type(edit, value)?)?;
    match module.expression(constant) {
        Some(cast) if cast.opcode == Opcode::IntToPtr => {
            let source = &cast.operands[0];
            Some(wrap_signed(
                wrap_unsigned(source.splat_value()?, module.types.int_width(source.ty)?) as i128,
                bits,
            ))
        }
        _ if constant.is_zero() => Some(0),
        _ => edit.function().int_value(value),
    }
}

/// The type in which a switch would compare `value`, if that has at most 128 bits.
pub fn integer_type(edit: &Edit<'_>, value: Value) -> Option<TypeId> {
    let module = edit.module();
    let ty = edit.function().type_of(value);
    match *module.types.get(ty) {
        Type::Int(bits) => (bits <= 128).then_some(ty),
        Type::Pointer { space, .. } if !module.data_layout.is_non_integral(&module.types, ty) => {
            Some(module.data_layout.address_bits(space))
                .filter(|&bits| bits <= 128)
                .map(|bits| module.types.intern(Type::Int(bits)))
        }
        _ => None,
    }
}

impl Comparison {
    /// `block` ends in a `switch` of up to 128 bits, or has a `compared_value`.
    pub fn of(edit: &Edit<'_>, block: BlockId) -> Self {
        let function = edit.function();
        let weights = weights_of(edit, block);
        let weight = |index: usize| weights.as_ref().map_or(1, |weights| weights[index]);
        let (arms, default) = match equality_test(edit, block) {
            Some((_, number, edge)) => {
                let arm = Arm { number, to: function.destination(edge), weight: weight(edge.index) };
                (vec![arm], Edge { from: block, index: 1 - edge.index })
            }
            None => {
                let arm = |(index, case): (usize, Case)| Arm {
                    number: function.int_value(Value::Const(case.value)).expect("a case of up to 128 bits"),
                    to: case.to,
                    weight: weight(1 + index),
                };
                (
                    cases(function, block).into_iter().enumerate().map(arm).collect(),
                    Edge { from: block, index: 0 },
                )
            }
        };
        Self {
            arms,
            default: function.destination(default),
            default_weight: weight(default.index),
            has_weights: weights.is_some(),
        }
    }

    pub fn arm_for(&self, number: i128) -> Option<Arm> {
        self.arms.iter().copied().find(|arm| arm.number == number)
    }

    pub fn destination_for(&self, number: i128) -> BlockId {
        self.arm_for(number).map_or(self.default, |arm| arm.to)
    }

    /// Ends `block` in this switch on `value`, in the place of its terminator. The phis are the caller's business.
    pub fn install(&self, edit: &mut Edit<'_>, block: BlockId, value: Value) {
        let old = edit.function().terminator(block);
        let value = as_integer(edit, value, old);
        let ty = edit.function().type_of(value);
        let cases: Vec<_> =
            self.arms.iter().map(|arm| Case { value: edit.case_value(ty, arm.number), to: arm.to }).collect();
        let switch = edit.append_switch(block, value, self.default, &cases);
        edit.copy_location(old, switch);
        if self.has_weights {
            let weights = [self.default_weight].into_iter().chain(self.arms.iter().map(|arm| arm.weight));
            edit.set_fitted_weights(switch, &weights.collect::<Vec<_>>());
        }
        edit.erase_with_condition(old);
    }
}

/// The address of a pointer, computed ahead of `next`.
pub fn as_integer(edit: &mut Edit<'_>, value: Value, next: InstId) -> Value {
    match integer_type(edit, value).filter(|&ty| ty != edit.function().type_of(value)) {
        Some(ty) => Builder::before(edit, next).cast("magicptr", Opcode::PtrToInt, value, ty),
        None => value,
    }
}

/// A `switch` on an integer of up to 128 bits.
pub struct Switch {
    pub inst: InstId,
    pub value: Value,
    pub bits: u32,
    pub cases: Comparison,
    /// Whether its default leads to more than an `unreachable`.
    pub has_default: bool,
}

impl Switch {
    pub fn ending(edit: &Edit<'_>, block: BlockId) -> Option<Self> {
        let function = edit.function();
        let value = function.choice(block)?;
        let bits = edit.module().types.int_width(integer_type(edit, value)?)?;
        let has_default = !is_dead_end(function, default_of(function, block));
        Some(Self {
            inst: function.terminator(block),
            value,
            bits,
            cases: Comparison::of(edit, block),
            has_default,
        })
    }

    /// Gives each case another number, and the switch another value to compare them with.
    pub fn renumber(&self, edit: &mut Edit<'_>, value: Value, new_number: impl Fn(i128) -> i128) {
        let ty = edit.function().type_of(value);
        let numbers = self.cases.arms.iter().map(|arm| edit.case_value(ty, new_number(arm.number))).collect();
        edit.redefine(self.inst, |switch| switch.detail = Detail::Cases(numbers));
        edit.set_operand(Use::new(self.inst, 0), value);
    }
}

/// Ends `block` in a jump to its successor `to`.
pub fn jump_instead(edit: &mut Edit<'_>, block: BlockId, to: BlockId) {
    edit.fold_to_jump(block, to);
    edit.keep_attachments(edit.function().terminator(block), &["dbg"]);
}

/// Takes from the phis all edges of `block` but one to each of `kept`. As in LLVM, no phi goes for that.
pub fn keep_only_edges(edit: &mut Edit<'_>, block: BlockId, kept: &[BlockId]) {
    let mut missing = kept.to_vec();
    for to in edit.function().successors(block).collect::<Vec<_>>() {
        match missing.iter().position(|&wanted| wanted == to) {
            Some(index) => _ = missing.remove(index),
            None => edit.remove_phi_source(to, block),
        }
    }
}
