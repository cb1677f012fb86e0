//! What the audit could not look at, and what would let it.

use crate::error::Error;
use crate::passes::wording::counted;

#[derive(Clone, Default)]
pub struct Gaps {
    /// Some function has weights or an entry count at some step.
    pub has_profile: bool,
    /// Steps whose prints lack the nodes of their weights.
    pub hidden: usize,
    /// Steps of which the dump has a loop or nothing.
    pub partial: usize,
    /// The same, with no whole print after them.
    pub unseen: usize,
    pub filtered_functions: usize,
    pub is_quiet: bool,
    /// By function.
    pub unread: Vec<(String, Error)>,
}

impl Gaps {
    pub fn add(&mut self, other: Self) {
        self.has_profile |= other.has_profile;
        self.is_quiet |= other.is_quiet;
        self.hidden += other.hidden;
        self.partial += other.partial;
        self.unseen += other.unseen;
        self.filtered_functions += other.filtered_functions;
        self.unread.extend(other.unread);
    }

    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let mut tell = |count: usize, noun: &str, sentence: &str| {
            sentences.extend((count > 0).then(|| sentence.replace("{}", &counted(count, noun))));
        };
        tell(
            usize::from(!self.has_profile && self.filtered_functions == 0 && self.unread.is_empty()),
            "",
            "No function has weights or an entry count, so there is nothing to harm. Compile with \
             -fprofile-use, or run prof-inject first.",
        );
        tell(
            self.hidden,
            "step",
            "For {} the prints name their weights and lack the numbers. Weights that are dropped or missing \
             there are found, without counts, and swaps and shifts are not. Add -print-module-scope.",
        );
        tell(
            self.partial,
            "step",
            "For {} the dump has only a loop, or nothing. A finding in the next whole print names every pass \
             that may have caused it. Add -print-after-all and -print-module-scope.",
        );
        tell(
            self.unseen,
            "step",
            "No whole print follows {} on a loop, so that work is not audited. Add -print-after-all and \
             -print-module-scope.",
        );
        tell(
            self.filtered_functions,
            "function",
            "The dump leaves out the passes on {}, which cannot be audited. Name them in \
             -filter-print-funcs.",
        );
        tell(
            usize::from(self.is_quiet && self.has_profile),
            "",
            "A quiet dump does not name the passes that delete, fully unroll or unswitch a loop, so the next \
             pass is blamed for their work. Use -print-changed without =quiet.",
        );
        if let Some((function, error)) = self.unread.first() {
            let more = match self.unread.len() - 1 {
                0 => String::new(),
                more => format!(" The same holds in {}.", counted(more, "more place")),
            };
            sentences.push(format!("@{function} is not audited in full: {}.{more}", error.brief()));
        }
        sentences
    }
}
