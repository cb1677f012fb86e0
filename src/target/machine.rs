//! The machine that a function is compiled for: a triple, a processor and features.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::{Arch, features};
use crate::ir::{Function, Module};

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

    /// Whether the triple names a target at all, be it one that has no table here.
    pub fn is_known(&self) -> bool {
        !matches!(self.triple.split('-').next(), Some("" | "unknown"))
    }

    /// A feature by LLVM's name, be it asked for, implied by another, or the processor's.
    pub fn has(&self, feature: &str) -> bool {
        self.features.contains(feature)
    }
}
