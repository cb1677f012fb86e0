//! Opcodes and comparison predicates, with their keywords.

use std::cmp::Ordering;

macro_rules! keywords {
    (pub enum $name:ident { $($variant:ident = $keyword:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn from_keyword(word: &str) -> Option<Self> {
                match word {
                    $($keyword => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn keyword(self) -> &'static str {
                match self { $(Self::$variant => $keyword,)* }
            }
        }
    };
}

// The predicates below test ranges, so each family stays together.
keywords! {
    pub enum Opcode {
        Ret = "ret", Br = "br", Switch = "switch", IndirectBr = "indirectbr", Invoke = "invoke",
        CallBr = "callbr", Resume = "resume", CatchSwitch = "catchswitch", CatchRet = "catchret",
        CleanupRet = "cleanupret", Unreachable = "unreachable",

        Add = "add", Sub = "sub", Mul = "mul", UDiv = "udiv", SDiv = "sdiv", URem = "urem", SRem = "srem",
        Shl = "shl", LShr = "lshr", AShr = "ashr", And = "and", Or = "or", Xor = "xor",
        FAdd = "fadd", FSub = "fsub", FMul = "fmul", FDiv = "fdiv", FRem = "frem",

        Trunc = "trunc", ZExt = "zext", SExt = "sext", FPTrunc = "fptrunc", FPExt = "fpext",
        FPToUI = "fptoui", FPToSI = "fptosi", UIToFP = "uitofp", SIToFP = "sitofp", PtrToInt = "ptrtoint",
        PtrToAddr = "ptrtoaddr", IntToPtr = "inttoptr", BitCast = "bitcast", AddrSpaceCast = "addrspacecast",

        Alloca = "alloca", Load = "load", Store = "store", Fence = "fence", CmpXchg = "cmpxchg",
        AtomicRmw = "atomicrmw", GetElementPtr = "getelementptr",

        FNeg = "fneg", ICmp = "icmp", FCmp = "fcmp", Phi = "phi", Select = "select", Freeze = "freeze",
        Call = "call", VaArg = "va_arg", ExtractElement = "extractelement", InsertElement = "insertelement",
        ShuffleVector = "shufflevector", ExtractValue = "extractvalue", InsertValue = "insertvalue",
        LandingPad = "landingpad", CatchPad = "catchpad", CleanupPad = "cleanuppad",
    }
}

impl Opcode {
    pub fn keywords() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|opcode| opcode.keyword())
    }

    pub fn is_terminator(self) -> bool {
        self <= Self::Unreachable
    }

    pub fn is_binary(self) -> bool {
        (Self::Add..=Self::FRem).contains(&self)
    }

    pub fn is_float_binary(self) -> bool {
        (Self::FAdd..=Self::FRem).contains(&self)
    }

    pub fn is_cast(self) -> bool {
        (Self::Trunc..=Self::AddrSpaceCast).contains(&self)
    }

    pub fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor | Self::FAdd | Self::FMul)
    }

    pub fn is_shift(self) -> bool {
        (Self::Shl..=Self::AShr).contains(&self)
    }

    /// Of integers, remainders too.
    pub fn is_division(self) -> bool {
        (Self::UDiv..=Self::SRem).contains(&self)
    }

    /// Begins a block that only unwinding may enter.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::LandingPad | Self::CatchPad | Self::CleanupPad | Self::CatchSwitch)
    }
}

// `ugt`, `uge`, `ult` and `ule` mean "unsigned" in an icmp and "unordered or" in an fcmp.
keywords! {
    pub enum Predicate {
        Eq = "eq", Ne = "ne", Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
        Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
        Ueq = "ueq", Une = "une", Oeq = "oeq", One = "one", Ogt = "ogt", Oge = "oge", Olt = "olt",
        Ole = "ole", Ord = "ord", Uno = "uno", True = "true", False = "false",
    }
}

impl Predicate {
    /// Those of `icmp` or of `fcmp`.
    pub fn keywords(opcode: Opcode) -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().filter(move |predicate| predicate.suits(opcode)).map(|predicate| predicate.keyword())
    }

    pub fn suits(self, opcode: Opcode) -> bool {
        if opcode == Opcode::ICmp { self <= Self::Ule } else { self >= Self::Ugt }
    }

    /// The predicate that gives the same answer when the operands change places.
    pub fn swapped(self) -> Self {
        use Predicate::*;
        self.partner(&[(Sgt, Slt), (Sge, Sle), (Ugt, Ult), (Uge, Ule), (Ogt, Olt), (Oge, Ole)])
    }

    /// The predicate that gives the opposite answer in an `icmp` or an `fcmp`.
    pub fn inverse(self, opcode: Opcode) -> Self {
        use Predicate::*;
        self.partner(if opcode == Opcode::ICmp {
            &[(Eq, Ne), (Sgt, Sle), (Sge, Slt), (Ugt, Ule), (Uge, Ult)]
        } else {
            &[
                (Oeq, Une),
                (One, Ueq),
                (Ogt, Ule),
                (Oge, Ult),
                (Olt, Uge),
                (Ole, Ugt),
                (Ord, Uno),
                (True, False),
            ]
        })
    }

    /// Whether it is true of operands that are in this order. A NaN is in none.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        use Predicate::*;
        let Some(order) = order else {
            return matches!(self, Ueq | Une | Ugt | Uge | Ult | Ule | Uno | True);
        };
        match self {
            Eq | Oeq | Ueq => order.is_eq(),
            Ne | One | Une => order.is_ne(),
            Sgt | Ugt | Ogt => order.is_gt(),
            Sge | Uge | Oge => order.is_ge(),
            Slt | Ult | Olt => order.is_lt(),
            Sle | Ule | Ole => order.is_le(),
            Ord | True => true,
            Uno | False => false,
        }
    }

    pub fn is_signed(self) -> bool {
        (Self::Sgt..=Self::Sle).contains(&self)
    }

    fn partner(self, pairs: &[(Self, Self)]) -> Self {
        let mut both_ways = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        both_ways.find(|&(one, _)| one == self).map_or(self, |(_, other)| other)
    }
}
