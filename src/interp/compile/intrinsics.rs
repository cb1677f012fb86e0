//! Intrinsics: most become ops, and the rest are calls into the library.

use rustc_apfloat::Round;

use super::Compiler;
use crate::interp::code::{Intrinsic, Op};

use crate::interp::number::{FloatOp, IntOp, Operation};
use crate::interp::stop::{Go, StopKind};
use crate::ir::{Opcode, Predicate, is_overload};

const IGNORED: &str = "lifetime dbg assume donothing sideeffect prefetch invariant var.annotation fake.use \
    experimental.noalias.scope.decl pseudoprobe va_end instrprof \
    stackprotector clear_cache codeview.annotation";
const IDENTITIES: &str = "expect ssa.copy annotation ptr.annotation launder.invariant.group \
    strip.invariant.group threadlocal.address arithmetic.fence canonicalize";

impl Compiler<'_> {
    /// `name` is without `llvm.`. Returns what to call, if ops do not do it.
    pub(super) fn intrinsic(&mut self, name: &str) -> Go<Option<Intrinsic>> {
        let is_among = |bases: &str| bases.split(' ').any(|base| is_overload(name, base));
        let mut parts = name.split('.');
        let first = parts.next().unwrap_or_default();
        let second = parts.next().unwrap_or_default();
        let signed = first.starts_with('s');
        let unknown =
            || StopKind::UnknownExternal.because(format!("the intrinsic @llvm.{name} is not known"));
        match (first, second) {
            _ if is_among(IGNORED) => {}
            _ if is_among(IDENTITIES) => self.copy_operand(0)?,
            ("is", "constant") => self.give(self.function.int_value(self.operand(0)?).is_some())?,
            ("objectsize", _) => self.give(self.function.int_value(self.operand(1)?) == Some(0))?,
            ("allow", _) | ("experimental", "widenable") => self.give(true)?,
            ("fmuladd", _) => self.multiply_add()?,
            ("load", "relative") => self.load_relative()?,
            ("frexp", _) => self.apply_both([FloatOp::Fraction, FloatOp::Exponent].map(Operation::Float))?,
            ("sincos", _) => {
                let both = [FloatOp::Library(|x, _| libm::sin(x)), FloatOp::Library(|x, _| libm::cos(x))];
                self.apply_both(both.map(Operation::Float))?;
            }
            ("modf", _) => {
                let both = [FloatOp::Library(|x, _| libm::modf(x).0), FloatOp::Round(Round::TowardZero)];
                self.apply_both(both.map(Operation::Float))?;
            }
            (_, "with") => {
                let opcode = arithmetic(first).ok_or_else(unknown)?;
                self.apply_both(
                    [IntOp::Binary(opcode), IntOp::Overflows { opcode, signed }].map(Operation::Int),
                )?;
            }
            _ => match lane_wise(first, second) {
                Some(operation) => self.apply(operation, 3)?,
                None if self.vector_intrinsic(name.trim_start_matches("experimental."))? => {}
                None => {
                    return called(first, second).ok_or_else(unknown).map(Some);
                }
            },
        }
        Ok(None)
    }

    /// Makes the result all ones or all zeros.
    fn give(&mut self, is_set: bool) -> Go {
        let result = self.place(self.result())?;
        let bit = self.number(is_set.into(), 1);
        self.compute_int(IntOp::Resize { signed: true }, result, &[bit]);
        Ok(())
    }

    fn apply_both(&mut self, operations: [Operation; 2]) -> Go {
        let operands = self.operand_places(2)?;
        for (operation, result) in operations.into_iter().zip(self.result_pair()?) {
            self.compute(operation, result, &operands);
        }
        Ok(())
    }

    /// Rounded once or twice, as the target would.
    fn multiply_add(&mut self) -> Go {
        let module = &self.program.module;
        let features = module.attribute(&self.function.attributes, "target-features").unwrap_or_default();
        let always_fuses = ["aarch64", "arm64", "riscv", "powerpc", "s390"];
        if features.split(',').any(|it| it == "+fma")
            || always_fuses.iter().any(|it| module.triple.starts_with(it))
        {
            return self.apply(Operation::Float(FloatOp::FusedMultiplyAdd), 3);
        }
        let result = self.place(self.result())?;
        let addend = self.operand_place(2)?;
        self.apply(Operation::Float(FloatOp::Binary(Opcode::FMul)), 2)?;
        self.compute(Operation::Float(FloatOp::Binary(Opcode::FAdd)), result, &[result, addend]);
        Ok(())
    }

    fn load_relative(&mut self) -> Go {
        let base = self.operand_place(0)?;
        let offset = self.operand_place(1)?;
        let to = self.place(self.result())?.slot;
        let scale = self.literal(1);
        let bits = self.program.module.data_layout.pointer_bits() as u8;
        let add = |index, index_bits| Op::Index { to, base: base.slot, index, scale, index_bits, bits };
        self.emit(add(offset.slot, offset.lanes.scalar.bits.min(64) as u8));
        self.emit(Op::Load { to, address: to, bits: 32 });
        self.emit(add(to, 32));
        Ok(())
    }
}

/// The opcode in a name such as `sadd` or `ushl`.
fn arithmetic(name: &str) -> Option<Opcode> {
    let opcode = Opcode::from_keyword(name.strip_prefix(['s', 'u'])?);
    opcode.filter(|opcode| matches!(opcode, Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl))
}

/// By the first two parts of the name.
pub(super) fn lane_wise(first: &str, second: &str) -> Option<Operation> {
    let signed = first.starts_with('s');
    let float = |op| Some(Operation::Float(op));
    Some(Operation::Int(match (first, second) {
        ("smax", _) => IntOp::Prefer(Predicate::Sgt),
        ("smin", _) => IntOp::Prefer(Predicate::Slt),
        ("umax", _) => IntOp::Prefer(Predicate::Ugt),
        ("umin", _) => IntOp::Prefer(Predicate::Ult),
        ("abs", _) => IntOp::Abs,
        ("scmp" | "ucmp", _) => IntOp::ThreeWay { signed },
        ("fshl", _) => IntOp::FunnelLeft,
        ("fshr", _) => IntOp::FunnelRight,
        ("ctpop", _) => IntOp::CountOnes,
        ("ctlz", _) => IntOp::LeadingZeros,
        ("cttz", _) => IntOp::TrailingZeros,
        ("bswap", _) => IntOp::Reverse(8),
        ("bitreverse", _) => IntOp::Reverse(1),
        ("ptrmask", _) => IntOp::Binary(Opcode::And),
        ("is", "fpclass") => return float(FloatOp::IsClass),
        ("fptosi" | "fptoui", "sat") => {
            return float(FloatOp::ToInt { signed: first == "fptosi", round: Round::TowardZero });
        }
        (_, "sat") => IntOp::Saturating { opcode: arithmetic(first)?, signed },
        _ => return FloatOp::named(first).map(Operation::Float),
    }))
}

/// By the first two parts of the name.
fn called(first: &str, second: &str) -> Option<Intrinsic> {
    Some(match (first, second) {
        ("memcpy" | "memmove", _) => Intrinsic::MemMove,
        ("memset", _) => Intrinsic::MemSet,
        ("trap" | "debugtrap" | "ubsantrap", _) => Intrinsic::Trap,
        ("va_start", _) => Intrinsic::VaStart,
        ("va_copy", _) => Intrinsic::VaCopy,
        ("stacksave", _) => Intrinsic::StackSave,
        ("stackrestore", _) => Intrinsic::StackRestore,
        ("eh", "typeid") => Intrinsic::TypeId,
        ("stackguard" | "returnaddress" | "frameaddress" | "readcyclecounter", _) => Intrinsic::Zero,
        _ => return None,
    })
}
