//! Whether one instruction can do the work of two, and with which attributes.

use smol_str::SmolStr;

use super::value::ConstantRange;
use crate::ir::{
    Attributes, Call, Detail, Flag, Function, InstId, Module, Opcode, Slot, Type, Types, Use, Value,
    without_attributes,
};

/// Promises and hints. Any other attribute bears on what a call does, and so both calls must have it.
const DISPENSABLE: &str = "align allocalign allocptr captures cold dead_on_return dead_on_unwind \
     dereferenceable dereferenceable_or_null hot inlinehint memory mustprogress noalias nocallback \
     nocapture nodivergencesource nofpclass nofree nonnull norecurse noreturn nosync noundef nounwind \
     range readnone readonly returned speculatable willreturn writable writeonly";
const COMMUTATIVE_INTRINSICS: &str = "smax smin umax umin maxnum minnum maximum minimum maximumnum \
     minimumnum sadd.sat uadd.sat sadd.with.overflow uadd.with.overflow smul umul fma fmuladd";

#[derive(Clone, Copy)]
pub struct Likeness<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
}

impl Likeness<'_> {
    /// They may differ in their operands' values, and in what they promise.
    pub fn is_same_operation(self, one: InstId, other: InstId) -> bool {
        let function = self.function;
        let [ours, theirs] = [one, other].map(|inst| function.inst(inst));
        let types = |inst| function.operands(inst).map(|value| function.type_of(value));
        let promises = Flag::POISON_GENERATING | Flag::FAST;
        (ours.opcode, ours.ty, &ours.suffix) == (theirs.opcode, theirs.ty, &theirs.suffix)
            && (ours.flags.known - promises, &ours.flags.rest)
                == (theirs.flags.known - promises, &theirs.flags.rest)
            && types(one).eq(types(other))
            && ours.attachment("mmra") == theirs.attachment("mmra")
            && match (&ours.detail, &theirs.detail) {
                (Detail::Call(ours), Detail::Call(theirs)) => {
                    common_call(self.module, ours, theirs).is_some()
                }
                (ours, theirs) => ours.is_same_as(theirs),
            }
    }

    /// They compute the same, though perhaps with their operands the other way round.
    pub fn is_same_computation(self, one: InstId, other: InstId) -> bool {
        let function = self.function;
        let [ours, theirs] = [one, other].map(|inst| function.inst(inst));
        if ours.opcode != theirs.opcode {
            return false;
        }
        if function.operands(one).eq(function.operands(other)) && self.is_same_operation(one, other) {
            return true;
        }
        let is_swapped = || {
            let theirs = |index| function.operands(other).nth(if index < 2 { 1 - index } else { index });
            function.operands(one).enumerate().all(|(index, value)| Some(value) == theirs(index))
        };
        let commutes = || {
            ours.opcode.is_commutative()
                || COMMUTATIVE_INTRINSICS.split(' ').any(|base| function.calls_intrinsic(one, base))
        };
        match ours.predicate().zip(theirs.predicate()) {
            Some((ours, theirs)) => ours == theirs.swapped() && is_swapped(),
            None => is_swapped() && commutes() && self.is_same_operation(one, other),
        }
    }

    /// Whether a call asks not to be merged with another.
    pub fn resists_merging(self, inst: InstId) -> bool {
        self.module.call_attribute(self.function, inst, "nomerge").is_some()
    }

    pub fn is_convergent(self, inst: InstId) -> bool {
        self.module.call_attribute(self.function, inst, "convergent").is_some()
    }

    pub fn is_inline_assembly(self, inst: InstId) -> bool {
        let callee = self.function.inst(inst).call().and_then(|_| self.function.operands(inst).next_back());
        callee.and_then(|callee| self.function.constant(callee)).is_some_and(|it| it.text.starts_with("asm "))
    }

    /// Two calls through pointers can become one, but a direct call must stay direct.
    pub fn callees_match(self, one: InstId, other: InstId) -> bool {
        let direct = |call| self.function.operands(call).next_back().filter(|callee| callee.is_constant());
        direct(one) == direct(other)
    }

    /// Whether a phi may stand in this operand's place.
    pub fn may_vary(self, at: Use) -> bool {
        let Self { module, function } = self;
        let index = at.index as usize;
        let value = function.operand(at.user, index);
        let inst = function.inst(at.user);
        if matches!(function.type_of(value), Types::METADATA | Types::TOKEN)
            || self.is_swift_error(value)
            || ["lifetime", "callbr.landingpad"].iter().any(|base| function.calls_intrinsic(at.user, base))
        {
            return false;
        }
        match (inst.opcode, inst.call()) {
            _ if !value.is_constant() => true,
            (_, Some(call)) => {
                index < call.argument_attributes.len()
                    && function.intrinsic(at.user).is_none()
                    && !module.call_has(function, at.user, Slot::Argument(index), "immarg")
            }
            (Opcode::ShuffleVector, _) => index < 2,
            (Opcode::GetElementPtr, _) => {
                let outer = function.indexed_type(&module.types, at.user, index.saturating_sub(1));
                index < 2
                    || outer.is_some_and(|ty| !matches!(module.types.structure(ty), Type::Struct { .. }))
            }
            _ => true,
        }
    }

    fn is_swift_error(self, value: Value) -> bool {
        match value {
            Value::Inst(inst) => self.function.inst(inst).has_flag(Flag::SWIFTERROR),
            _ => self.module.value_attributes(self.function, value).is_some_and(|set| set.has("swifterror")),
        }
    }
}

impl Detail {
    fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::None, Self::None) => true,
            (Self::Compare(ours), Self::Compare(theirs)) => ours == theirs,
            (Self::Element(ours), Self::Element(theirs)) => ours == theirs,
            (Self::Indices(ours), Self::Indices(theirs)) => ours == theirs,
            (Self::Cases(ours), Self::Cases(theirs)) => ours == theirs,
            // A clause's kind shows in its type.
            (Self::Clauses(_), Self::Clauses(_)) => true,
            _ => false,
        }
    }
}

/// A call that promises only what both do. Nothing if they differ in more than promises.
pub fn common_call(module: &Module, one: &Call, other: &Call) -> Option<Call> {
    if (&one.tail, one.written_type, &one.bundles) != (&other.tail, other.written_type, &other.bundles) {
        return None;
    }
    let arguments = one.argument_attributes.iter().zip(&other.argument_attributes);
    let attributes = if one.attributes.text == other.attributes.text {
        one.attributes.clone()
    } else {
        let [ours, theirs] = [one, other].map(|call| module.spelled_out(&call.attributes));
        Attributes::written(common_attributes(module, &ours, &theirs)?)
    };
    Some(Call {
        result_attributes: common_attributes(module, &one.result_attributes, &other.result_attributes)?,
        argument_attributes: arguments
            .map(|(a, b)| common_attributes(module, a, b))
            .collect::<Option<_>>()?,
        attributes,
        ..one.clone()
    })
}

fn common_attributes(module: &Module, one: &str, other: &str) -> Option<SmolStr> {
    if one == other {
        return Some(one.into());
    }
    let [ours, theirs] = [one, other].map(|text| module.attribute_set(text));
    let differs = |key: &str| ours.get(key) != theirs.get(key);
    // The alignment of a copy that is passed on the stack is part of the calling convention.
    let may_differ =
        |key| DISPENSABLE.split(' ').any(|it| it == key) && !(key == "align" && ours.has("byval"));
    if !ours.keys().chain(theirs.keys()).filter(|key| differs(key)).all(may_differ) {
        return None;
    }
    let weakened = ours
        .keys()
        .filter(|key| differs(key))
        .filter_map(|key| weaker(key, ours.get(key)?, theirs.get(key)?));
    let words = [without_attributes(one, differs).into()].into_iter().chain(weakened);
    Some(words.filter(|word| !word.is_empty()).collect::<Vec<String>>().join(" ").into())
}

/// An attribute that holds wherever either value does.
fn weaker(key: &str, one: &str, other: &str) -> Option<String> {
    let least = || Some(one.parse::<u64>().ok()?.min(other.parse().ok()?));
    match key {
        "align" => Some(format!("align {}", least()?)),
        "dereferenceable" | "dereferenceable_or_null" => Some(format!("{key}({})", least()?)),
        "range" => {
            let bits =
                one.split_whitespace().next()?.strip_prefix('i')?.parse().ok().filter(|&bits| bits <= 128)?;
            let joint =
                ConstantRange::of_attribute(one, bits)?.union(ConstantRange::of_attribute(other, bits)?);
            let [first, end] = joint.half_open_bounds();
            (!joint.is_full()).then(|| format!("range(i{bits} {first}, {end})"))
        }
        _ => None,
    }
}
