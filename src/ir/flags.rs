//! The words after an opcode: promises such as `nsw`, fast-math flags, and modes such as `volatile`.

use smol_str::{SmolStr, format_smolstr};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flag: u32 {
        const REASSOC = 1;
        const NNAN = 1 << 1;
        const NINF = 1 << 2;
        const NSZ = 1 << 3;
        const ARCP = 1 << 4;
        const CONTRACT = 1 << 5;
        const AFN = 1 << 6;
        const FAST = (1 << 7) - 1;
        const NUSW = 1 << 7;
        /// What stays in bounds does not wrap either.
        const INBOUNDS = 1 << 8 | Self::NUSW.bits();
        const NUW = 1 << 9;
        const NSW = 1 << 10;
        const EXACT = 1 << 11;
        const DISJOINT = 1 << 12;
        const NNEG = 1 << 13;
        const SAMESIGN = 1 << 14;
        const ATOMIC = 1 << 15;
        const WEAK = 1 << 16;
        const VOLATILE = 1 << 17;
        const INALLOCA = 1 << 18;
        const SWIFTERROR = 1 << 19;
        const CLEANUP = 1 << 20;
    }
}

/// In the order in which LLVM prints them. A word that stands for several flags comes before those.
const WORDS: [(&str, Flag); 22] = [
    ("fast", Flag::FAST),
    ("reassoc", Flag::REASSOC),
    ("nnan", Flag::NNAN),
    ("ninf", Flag::NINF),
    ("nsz", Flag::NSZ),
    ("arcp", Flag::ARCP),
    ("contract", Flag::CONTRACT),
    ("afn", Flag::AFN),
    ("inbounds", Flag::INBOUNDS),
    ("nusw", Flag::NUSW),
    ("nuw", Flag::NUW),
    ("nsw", Flag::NSW),
    ("exact", Flag::EXACT),
    ("disjoint", Flag::DISJOINT),
    ("nneg", Flag::NNEG),
    ("samesign", Flag::SAMESIGN),
    ("atomic", Flag::ATOMIC),
    ("weak", Flag::WEAK),
    ("volatile", Flag::VOLATILE),
    ("inalloca", Flag::INALLOCA),
    ("swifterror", Flag::SWIFTERROR),
    ("cleanup", Flag::CLEANUP),
];

impl Flag {
    /// The promises whose breach makes the result poison.
    pub const POISON_GENERATING: Self = Self::NNAN
        .union(Self::NINF)
        .union(Self::INBOUNDS)
        .union(Self::NUW)
        .union(Self::NSW)
        .union(Self::EXACT)
        .union(Self::DISJOINT)
        .union(Self::NNEG)
        .union(Self::SAMESIGN);

    fn words<'w>(mut self) -> impl Iterator<Item = &'w str> {
        WORDS.iter().filter_map(move |&(word, flag)| {
            let is_due = self.contains(flag);
            if is_due {
                self -= flag;
            }
            is_due.then_some(word)
        })
    }

    pub fn from_word(word: &str) -> Option<Self> {
        WORDS.iter().find(|(known, _)| *known == word).map(|&(_, flag)| flag)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub known: Flag,
    /// The words that are no `Flag`, as written: a newer LLVM's, and the operation of an `atomicrmw`.
    pub rest: SmolStr,
    /// Those that are written after `rest`, and so are printed there.
    after_rest: Flag,
}

impl From<Flag> for Flags {
    fn from(known: Flag) -> Self {
        Self { known, ..Self::default() }
    }
}

impl Flags {
    pub fn is_empty(&self) -> bool {
        self.known.is_empty() && self.rest.is_empty()
    }

    pub fn add_word(&mut self, word: &str) {
        match Flag::from_word(word) {
            Some(flag) => {
                self.known |= flag;
                self.after_rest.set(flag, !self.rest.is_empty());
            }
            None if self.rest.is_empty() => self.rest = word.into(),
            None => self.rest = format_smolstr!("{} {word}", self.rest),
        }
    }

    /// What holds for an instruction that does the work of two. An unknown word may be a promise, so it stays
    /// only if both have it.
    pub fn intersection(&self, other: &Self) -> Self {
        let mut shared = Self::from(self.known & other.known);
        for word in self.rest.split_whitespace() {
            if other.rest.split_whitespace().any(|theirs| theirs == word) {
                shared.add_word(word);
            }
        }
        shared
    }

    /// As LLVM prints them.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let [before, after] = [self.known - self.after_rest, self.known & self.after_rest].map(Flag::words);
        before.chain(self.rest.split_whitespace()).chain(after)
    }
}

#[cfg(test)]
mod tests {
    use super::Flags;

    fn flags(text: &str) -> Flags {
        let mut flags = Flags::default();
        for word in text.split_whitespace() {
            flags.add_word(word);
        }
        flags
    }

    fn printed(flags: &Flags) -> String {
        flags.words().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn flags_are_printed_as_opt_prints_them() {
        for (written, expected) in [
            ("nsw nuw", "nuw nsw"),
            ("nuw nusw inbounds", "inbounds nuw"),
            ("nuw nusw", "nusw nuw"),
            ("afn contract arcp nsz ninf nnan reassoc", "fast"),
            ("nsz reassoc", "reassoc nsz"),
            ("nuw newer nsw", "nuw newer nsw"),
            ("volatile elementwise fadd", "volatile elementwise fadd"),
        ] {
            assert_eq!(printed(&flags(written)), expected);
        }
    }

    #[test]
    fn an_intersection_keeps_what_both_promise() {
        for (one, other, expected) in [
            ("nuw nsw", "nsw", "nsw"),
            ("inbounds", "nusw nuw", "nusw"),
            ("fast", "nnan arcp", "nnan arcp"),
            ("nuw newer newest", "nuw newest", "nuw newest"),
        ] {
            assert_eq!(printed(&flags(one).intersection(&flags(other))), expected);
        }
    }
}
