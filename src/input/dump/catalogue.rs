//! LLVM's common passes: what a dump calls each, what `opt` calls it, and what it is for.

pub struct KnownPass {
    /// As `opt -passes=` spells it.
    pub flag: &'static str,
    /// One sentence.
    pub purpose: &'static str,
}

/// A line has the flag, the names in dumps, and the purpose.
const TABLE: &str = include_str!("passes.txt");

impl KnownPass {
    /// `title` is as a dump spells it. The code generator's passes end in their flag: `Rotate Loops (loop-rotate)`.
    pub fn titled(title: &str) -> Option<Self> {
        let bracketed = title.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")).map(|(_, flag)| flag);
        // Each target names its instruction selection, as in `x86-isel`.
        let selects = |flag: &str| flag.ends_with("-isel") && flag != "finalize-isel";
        let bracketed = bracketed.map(|flag| if selects(flag) { "isel" } else { flag });
        TABLE.lines().find_map(|line| {
            let mut columns = line.split(" | ");
            let (flag, titles, purpose) = (columns.next()?, columns.next()?, columns.next()?);
            (bracketed == Some(flag) || titles.split(", ").any(|known| known == title))
                .then_some(Self { flag, purpose })
        })
    }

    /// Whether its remarks go by this name, as in `-Rpass=inline`.
    pub fn signs_remarks(&self, origin: &str) -> bool {
        self.flag == origin
            || matches!(
                (self.flag, origin),
                ("always-inline", "inline")
                    | ("loop-deletion", "loop-delete")
                    | ("loop-unroll-full", "loop-unroll")
                    | ("loop-unroll" | "loop-unroll-full", "TTI")
            )
    }
}
