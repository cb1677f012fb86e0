//! Whether a value is sure to be a real one, and not `poison` or `undef`.

use std::cell::Cell;

use super::{Facts, MAX_DEPTH};
use crate::ir::{ConstantKind, Flag, InstId, Opcode, Slot, Value, lexer, wrap_unsigned};

/// Each says that the program is undefined if the value is.
pub(super) const DEFINED: [&str; 3] = ["noundef", "dereferenceable", "dereferenceable_or_null"];

/// Attributes or metadata of a result, whose breach gives poison.
const PROMISES: [&str; 4] = ["range", "nonnull", "align", "nofpclass"];

/// These give a real value for all real arguments.
const TOTAL_INTRINSICS: &str = "ctpop bswap bitreverse fshl fshr smax smin umax umin scmp ucmp ptrmask \
     sadd uadd ssub usub smul.with.overflow umul.with.overflow fptoui.sat fptosi.sat fma fmuladd sqrt \
     powi pow sin cos log log10 log2 exp exp2 exp10 fabs copysign floor ceil trunc rint nearbyint round \
     roundeven canonicalize minnum maxnum minimum maximum minimumnum maximumnum is.fpclass lround \
     llround lrint llrint vector.reduce";

/// Wide phis of wide phis would otherwise take time that is exponential in the depth.
const MAX_VISITS: u32 = 2000;

struct Search<'a> {
    facts: Facts<'a>,
    tolerates_undef: bool,
    visits: Cell<u32>,
}

impl Facts<'_> {
    /// `at` is where the answer must hold.
    pub fn is_never_poison(self, value: Value, at: Option<InstId>) -> bool {
        Search { facts: self, tolerates_undef: true, visits: Cell::new(0) }.is_sound(value, at, 0)
    }

    /// Neither `poison` nor `undef`.
    pub fn is_well_defined(self, value: Value, at: Option<InstId>) -> bool {
        Search { facts: self, tolerates_undef: false, visits: Cell::new(0) }.is_sound(value, at, 0)
    }

    /// Whether a parameter, a call's result or a load is annotated with one of `keys`.
    pub(super) fn is_annotated(self, value: Value, keys: &[&str]) -> bool {
        keys.iter().any(|key| match value {
            Value::Param(param) => {
                self.module.attribute_set(&self.function.params[param].attributes).has(key)
            }
            Value::Inst(inst) => {
                self.function.inst(inst).attachment(key).is_some()
                    || self.module.call_has(self.function, inst, Slot::Result, key)
            }
            _ => false,
        })
    }

    /// Whether `inst` can give poison though no operand is poison.
    pub(super) fn makes_poison(self, id: InstId) -> bool {
        use Opcode::*;
        let function = self.function;
        let types = &self.module.types;
        let inst = self.function.inst(id);
        let is_below = |index, limit: u64| {
            let operand = function.operand(id, index);
            let bits = types.int_width(types.scalar(function.type_of(operand))).unwrap_or(128);
            function.splat_value(operand).is_some_and(|value| wrap_unsigned(value, bits) < limit.into())
        };
        let lanes = || types.shape(function.type_of(function.operand(id, 0))).map_or(0, |(length, _)| length);
        let calls_any = |bases: &str| bases.split(' ').any(|base| function.calls_intrinsic(id, base));
        inst.flags.known.intersects(Flag::POISON_GENERATING)
            || self.is_annotated(Value::Inst(id), &PROMISES)
            || match inst.opcode {
                Shl | LShr | AShr => !is_below(1, types.int_width(types.scalar(inst.ty)).unwrap_or(0).into()),
                ExtractElement => !is_below(1, lanes()),
                InsertElement => !is_below(2, lanes()),
                Call if calls_any("ctlz cttz abs") => !is_below(1, 1),
                Call => !calls_any(TOTAL_INTRINSICS),
                FPToSI | FPToUI | AddrSpaceCast => true,
                FNeg | Phi | Select | ExtractValue | InsertValue | ICmp | FCmp | GetElementPtr
                | ShuffleVector => false,
                opcode => !opcode.is_binary() && !opcode.is_cast(),
            }
    }
}

impl Search<'_> {
    fn is_sound(&self, value: Value, at: Option<InstId>, depth: u32) -> bool {
        let facts = self.facts;
        if depth >= MAX_DEPTH || self.visits.replace(self.visits.get() + 1) > MAX_VISITS {
            return false;
        }
        if value.is_constant() {
            return self.is_sound_constant(value);
        }
        facts.is_annotated(value, &DEFINED)
            || value.as_inst().is_some_and(|inst| self.computes_soundly(inst, at, depth + 1))
            || facts.is_soon_relied_on(value, self.tolerates_undef)
            || at.is_some_and(|at| facts.was_branched_on(value, at, self.tolerates_undef))
    }

    fn is_sound_constant(&self, value: Value) -> bool {
        let constant = self.facts.function.constant(value).expect("a constant");
        let is_flaw = |word| word == "poison" || (word == "undef" && !self.tolerates_undef);
        let is_promise =
            |word| Flag::from_word(word).is_some_and(|flag| flag.intersects(Flag::POISON_GENERATING));
        let is_vector = self.facts.module.types.shape(constant.ty).is_some();
        match constant.kind {
            ConstantKind::Metadata(_) => false,
            ConstantKind::Zero => is_vector,
            ConstantKind::Compound(_) => {
                let is_expression = constant.text.starts_with(|first: char| first.is_ascii_lowercase())
                    && constant.text.ends_with(')');
                let mut words = lexer::tokens(&constant.text).map(|(_, word)| word);
                (is_vector || is_expression) && !words.any(|word| is_flaw(word) || is_promise(word))
            }
            _ => !is_flaw(&constant.text),
        }
    }

    fn computes_soundly(&self, inst: InstId, at: Option<InstId>, depth: u32) -> bool {
        let function = self.facts.function;
        let is_sound = |operand| self.is_sound(operand, at, depth);
        match function.opcode(inst) {
            Opcode::Freeze | Opcode::Alloca => true,
            Opcode::GetElementPtr if self.is_start_of_object(inst) => true,
            _ if self.facts.makes_poison(inst) => false,
            Opcode::Phi => function.incoming(inst).all(|(value, from)| {
                value == Value::Inst(inst)
                    || (self.facts.dominators.is_some() && !self.facts.is_reachable(from))
                    || self.is_sound(value, Some(function.terminator(from)), depth)
            }),
            _ => function.operands(inst).all(is_sound),
        }
    }

    /// All-zero offsets from an `alloca` or a global are in bounds, whatever the flags promise.
    fn is_start_of_object(&self, mut gep: InstId) -> bool {
        let function = self.facts.function;
        for _ in 0..MAX_DEPTH {
            let base = function.operand(gep, 0);
            if !function.has_zero_indices(gep) {
                break;
            }
            match function.defined_by(base, Opcode::GetElementPtr) {
                Some(inner) => gep = inner,
                None => {
                    return function.defined_by(base, Opcode::Alloca).is_some()
                        || matches!(
                            self.facts.kind(base),
                            Some(ConstantKind::Global(_) | ConstantKind::Null)
                        );
                }
            }
        }
        false
    }
}
