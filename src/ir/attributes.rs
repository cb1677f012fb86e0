//! Attributes: kept as text, with the few that passes ask about picked out.

use smallvec::SmallVec;
use smol_str::SmolStr;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u8 {
        const COLD = 1;
        const NO_RETURN = 1 << 1;
        const OPT_NONE = 1 << 2;
        /// `convergent` or `noduplicate`.
        const NO_CLONING = 1 << 3;
        const SPECULATABLE = 1 << 4;
        const NO_MEMORY = 1 << 5;
    }
}

impl Traits {
    pub(super) fn of_attribute(text: &str) -> Self {
        match text {
            "cold" => Self::COLD,
            "noreturn" => Self::NO_RETURN,
            "optnone" => Self::OPT_NONE,
            "convergent" | "noduplicate" => Self::NO_CLONING,
            "speculatable" => Self::SPECULATABLE,
            "readnone" | "memory(none)" => Self::NO_MEMORY,
            _ => Self::empty(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub text: SmolStr,
    /// Those spelled out in `text`; `Module::traits` adds the groups'.
    pub(super) traits: Traits,
    pub(super) groups: SmallVec<[u32; 2]>,
}

impl Attributes {
    pub(super) fn has_any(&self, words: &[&str]) -> bool {
        self.text.split_whitespace().any(|word| words.contains(&word))
    }
}
