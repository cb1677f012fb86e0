//! The families of processors that have tables.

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
