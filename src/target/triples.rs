//! The targets to pick from, and the data layout that goes without saying on each.

use serde::Serialize;

use super::Arch;
use crate::ir::DataLayout;

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct TargetChoice {
    pub label: &'static str,
    pub triple: &'static str,
}

pub const TARGETS: &[TargetChoice] = &[
    TargetChoice { label: "x86-64", triple: "x86_64-unknown-linux-gnu" },
    TargetChoice { label: "i386", triple: "i386-unknown-linux-gnu" },
    TargetChoice { label: "AArch64", triple: "aarch64-unknown-linux-gnu" },
    TargetChoice { label: "RISC-V 64", triple: "riscv64-unknown-linux-gnu" },
    TargetChoice { label: "Armv7-A", triple: "armv7-unknown-linux-gnueabihf" },
    TargetChoice { label: "Armv8.1-M", triple: "thumbv8.1m.main-unknown-none-eabi" },
];

/// What `opt` takes for a module that states no layout. Only sizes and alignments are here.
pub fn usual_layout(triple: &str) -> DataLayout {
    DataLayout::parse(match Arch::of(triple) {
        Arch::X86_64 if triple.ends_with("x32") => "p:32:32-i64:64-i128:128-f80:128-n8:16:32:64",
        Arch::X86_64 => "i64:64-i128:128-f80:128-n8:16:32:64",
        Arch::I386 if triple.contains("windows") => "p:32:32-i64:64-i128:128-f80:128-n8:16:32",
        Arch::I386 => "p:32:32-i128:128-f64:32:64-f80:32-n8:16:32",
        Arch::AArch64 | Arch::RiscV64 => "i64:64-i128:128-n32:64",
        Arch::Arm => "p:32:32-i64:64-v128:64:128-n32",
        Arch::Unknown => "",
    })
}
