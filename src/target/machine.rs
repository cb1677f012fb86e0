//! The machine that a function is compiled for: a triple, a processor and features.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::features;
use crate::ir::{Function, Module};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arch {
    X86_64,
    I386,
    AArch64,
    RiscV64,
    /// Thumb too, which has the feature `thumb-mode`.
    Arm,
    /// Gets the answers that change least.
    Unknown,
}

impl Arch {
    pub fn of(triple: &str) -> Self {
        match triple.split('-').next().unwrap_or_default() {
            "x86_64" | "x86_64h" | "amd64" => Self::X86_64,
            "i386" | "i486" | "i586" | "i686" => Self::I386,
            "aarch64" | "aarch64_be" | "arm64" | "arm64e" | "arm64ec" => Self::AArch64,
            "riscv64" => Self::RiscV64,
            "arm64_32" => Self::Unknown,
            name if name.starts_with("arm") || name.starts_with("thumb") => Self::Arm,
            _ => Self::Unknown,
        }
    }

    pub fn is_x86(self) -> bool {
        matches!(self, Self::X86_64 | Self::I386)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::X86_64 => "x86-64",
            Self::I386 => "i386",
            Self::AArch64 => "AArch64",
            Self::RiscV64 => "RISC-V 64",
            Self::Arm => "Arm",
            Self::Unknown => "an unknown target",
        }
    }
}

pub struct Machine {
    pub arch: Arch,
    pub triple: SmolStr,
    features: FxHashSet<SmolStr>,
}

impl Machine {
    /// `triple` overrides the module's.
    pub fn of(module: &Module, function: &Function, triple: Option<&str>) -> Self {
        let triple = triple.unwrap_or(&module.triple);
        let arch = Arch::of(triple);
        // A processor or a feature means nothing to another family.
        let own = Arch::of(&module.triple);
        let is_foreign = own != Arch::Unknown && own != arch && !(own.is_x86() && arch.is_x86());
        let attribute = |key: &str| module.attribute(&function.attributes, key).filter(|_| !is_foreign);
        let features = features::of(arch, triple, attribute);
        Self { arch, triple: triple.into(), features }
    }

    /// A feature by LLVM's name, be it asked for, implied by another, or the processor's.
    pub fn has(&self, feature: &str) -> bool {
        self.features.contains(feature)
    }
}
