//! What is known of an operation's operands that makes it cheaper.

use rustc_hash::FxHashSet;

use super::Estimator;
use crate::ir::{Constant, ConstantKind, InstId, Opcode, Value, wrap_unsigned};

/// All but the last two fields describe the second operand: a divisor, a factor or a shift's amount.
#[derive(Clone, Copy)]
pub struct Operands {
    /// All its lanes are alike.
    pub is_uniform: bool,
    pub is_constant: bool,
    pub is_power_of_two: bool,
    pub is_negated_power_of_two: bool,
    /// How many operands have to be taken apart, if the work is done lane by lane.
    pub variables: u64,
    /// Of a multiplication of vectors.
    pub factors: Factors,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Factors {
    Wide,
    /// Both fit a signed 16-bit lane, in a way that suits x86's `pmaddwd`.
    Words,
    /// Both fit an unsigned 32-bit lane, for `pmuludq`.
    Doublewords,
}

impl Operands {
    pub const ANY: Self = Self {
        is_uniform: false,
        is_constant: false,
        is_power_of_two: false,
        is_negated_power_of_two: false,
        variables: 1,
        factors: Factors::Wide,
    };
    pub const SPLAT: Self = Self { is_uniform: true, is_constant: true, ..Self::ANY };

    /// For a step of the sequence that replaces an operation.
    pub fn derived(self) -> Self {
        Self { is_uniform: self.is_uniform, is_constant: self.is_constant, ..Self::ANY }
    }

    /// As the tables' sections name them.
    pub fn facts(self) -> &'static [&'static str] {
        match (self.is_uniform, self.is_constant) {
            (true, true) => &["uniform", "constant"],
            (true, false) => &["uniform"],
            (false, true) => &["constant"],
            (false, false) => &[],
        }
    }
}

/// How much of its lanes a value needs.
struct Width {
    /// Without the sign.
    bits: u32,
    is_signed: bool,
}

impl Estimator<'_> {
    pub(super) fn operands_of(&self, inst: InstId) -> Operands {
        let function = self.function;
        let second = function.operands(inst).nth(1).map_or(Operands::ANY, |value| self.describe(value));
        let is_vector = self.module.types.shape(function.inst(inst).ty).is_some();
        if !is_vector {
            return second;
        }
        let is_product = function.opcode(inst) == Opcode::Mul;
        Operands {
            variables: self.variables(inst).len() as u64,
            factors: if is_product { self.factors(inst) } else { Factors::Wide },
            ..second
        }
    }

    /// The operands that are not constants, each once.
    pub(super) fn variables(&self, inst: InstId) -> Vec<Value> {
        let mut seen = FxHashSet::default();
        self.function.operands(inst).filter(|&value| !value.is_constant() && seen.insert(value)).collect()
    }

    /// Takes `value` for the second operand.
    pub(super) fn describe(&self, value: Value) -> Operands {
        let function = self.function;
        if let Some(constant) = function.constant(value) {
            return self.describe_constant(constant);
        }
        let inserted = self.module.splat_insertion(function, value).map(|insert| function.operand(insert, 1));
        match inserted {
            Some(Value::Inst(_)) | None => Operands { is_uniform: self.is_broadcast(value), ..Operands::ANY },
            Some(scalar) => {
                let known =
                    function.constant(scalar).map_or(Operands::ANY, |lane| self.describe_constant(lane));
                Operands { is_uniform: true, ..known }
            }
        }
    }

    fn describe_constant(&self, constant: &Constant) -> Operands {
        let types = &self.module.types;
        let lanes = match self.module.lanes(constant) {
            _ if constant.is_undefined() => return Operands::ANY,
            Some(lanes) => lanes,
            None if types.is_float(constant.ty) => return Operands::SPLAT,
            None if matches!(constant.kind, ConstantKind::Int(_) | ConstantKind::WideInt) => {
                vec![constant.clone()]
            }
            None => return Operands::ANY,
        };
        let bits = types.int_width(types.scalar(constant.ty)).unwrap_or(0);
        let is_uniform = lanes.iter().all(|lane| *lane == lanes[0]);
        // LLVM looks at unequal lanes only if they have a usual width.
        let is_examined = is_uniform || matches!(bits, 8 | 16 | 32 | 64);
        let all = |test: &dyn Fn(i128) -> bool| {
            is_examined && lanes.iter().all(|lane| matches!(lane.kind, ConstantKind::Int(int) if test(int)))
        };
        let is_power_of_two =
            all(&|int| wrap_unsigned(int, bits).is_power_of_two() && (int > 0 || bits <= 128));
        Operands {
            is_uniform,
            is_constant: true,
            is_power_of_two,
            is_negated_power_of_two: !is_power_of_two
                && all(&|int| int < 0 && int.unsigned_abs().is_power_of_two()),
            ..Operands::ANY
        }
    }

    /// Whether there is an instruction, and its first operand is a load.
    pub(super) fn reads_load(&self, inst: Option<InstId>) -> bool {
        inst.is_some_and(|inst| {
            self.function.defined_by(self.function.operand(inst, 0), Opcode::Load).is_some()
        })
    }

    fn is_broadcast(&self, value: Value) -> bool {
        let Some(shuffle) = self.function.defined_by(value, Opcode::ShuffleVector) else { return false };
        self.mask_of(shuffle).is_some_and(|mask| mask.is_broadcast())
    }

    fn factors(&self, product: InstId) -> Factors {
        let function = self.function;
        let factors = [0, 1].map(|index| function.operand(product, index));
        let [left, right] = factors.map(|factor| self.width(factor));
        let suits_words = |factor: Value, width: &Width| {
            let is_unpacked = width.bits == 15 || !self.has("sse4.1");
            !width.is_signed || factor.is_constant() || is_unpacked
        };
        let lane = self.value_type(factors[0]).map_or(0, |ty| self.legalise(ty).ty.bits);
        match (lane, left.bits.max(right.bits)) {
            (32, ..=15) if suits_words(factors[0], &left) || suits_words(factors[1], &right) => {
                Factors::Words
            }
            (64, ..=32) if !left.is_signed && !right.is_signed => Factors::Doublewords,
            _ => Factors::Wide,
        }
    }

    fn width(&self, value: Value) -> Width {
        let function = self.function;
        let bits = |value| self.value_type(value).map_or(1, |ty| ty.bits);
        let whole = Width { bits: bits(value), is_signed: false };
        if let Some(extension) = value.as_inst().filter(|&inst| function.is_extension(inst)) {
            let is_signed = function.opcode(extension) == Opcode::SExt;
            let source = bits(function.operand(extension, 0));
            return Width { bits: source.saturating_sub(is_signed.into()), is_signed };
        }
        // LLVM does not look into `zeroinitializer`.
        let constant = function.constant(value).filter(|constant| !constant.is_zero());
        let Some(lanes) = constant.and_then(|constant| self.module.lanes(constant)) else { return whole };
        let mut width = Width { bits: 0, is_signed: false };
        for lane in lanes {
            let ConstantKind::Int(int) = lane.kind else { return whole };
            let magnitude = if int < 0 { !int } else { int };
            width.bits = width.bits.max(i128::BITS - magnitude.leading_zeros());
            width.is_signed |= int < 0;
        }
        width
    }
}
