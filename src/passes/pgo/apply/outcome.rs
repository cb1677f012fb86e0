//! The words for what the profile has to say about a function.

use super::matching::{Cause, Finding, Verdict};
use crate::edit::{Context, Entry, Ledger, Outcome, Reason, Subject};
use crate::ir::Function;
use crate::passes::wording::counted;
use crate::profile::Pseudo;

impl Finding {
    /// The profile is likely not the one that was meant.
    pub fn is_alarming(&self) -> bool {
        matches!(
            self.verdict,
            Verdict::OtherFile(_)
                | Verdict::ContextSensitive
                | Verdict::HashDiffers { .. }
                | Verdict::CountDiffers { .. }
        )
    }
}

impl Cause {
    fn words(self) -> &'static str {
        match self {
            Self::AlreadyInstrumented => {
                "this IR has counters in it already, and the profile fits the IR from before that"
            }
            Self::AlreadyAnnotated => "this IR has been given a profile already, and has changed since",
            Self::OldRelease => {
                "the profile is from LLVM 11 or older, which hashed a function in another way: make it again \
                 with a newer compiler"
            }
            Self::OtherSites => {
                "the edges are the same, and a select, an indirect call or a memory operation of unknown \
                 size has come or gone"
            }
            Self::OtherCopy => {
                "the linker kept another file's copy of this function, or else this IR is not in the \
                 state in which it was instrumented"
            }
            Self::OtherState => {
                "the source was edited, or this IR is not from the point in the pipeline at which the \
                 program was instrumented"
            }
        }
    }

    fn remedy(self) -> &'static str {
        match self {
            Self::AlreadyAnnotated => "Its counts are in it, so open it without the profile.",
            _ => {
                "The usual way is to let the compiler apply the profile, and to open the IR alone: clang \
                 -O2 -g -fprofile-use=PROFILE -S -emit-llvm FILE.c, or rustc's -Cprofile-use."
            }
        }
    }
}

fn listed(hashes: &[u64]) -> String {
    hashes.iter().map(u64::to_string).collect::<Vec<_>>().join(" or ")
}

impl Reason for Finding {
    fn outcome(&self) -> Outcome {
        match self.verdict {
            Verdict::Matched | Verdict::NeverRan | Verdict::Pseudo(_) => Outcome::Accepted,
            _ => Outcome::Refused,
        }
    }

    fn subject(&self) -> Subject {
        Subject::default()
    }

    fn title(&self, _: &Function) -> String {
        let title = match self.verdict {
            Verdict::Matched => "Matched",
            Verdict::NeverRan => "Never ran",
            Verdict::Pseudo(_) => "No counts",
            Verdict::Absent { .. } => "Absent from the profile",
            Verdict::OtherFile(_) => "Only the file differs",
            Verdict::ContextSensitive => "Only a context-sensitive record",
            Verdict::HashDiffers { .. } => "The hash differs",
            Verdict::CountDiffers { .. } => "The counter count differs",
            Verdict::Skipped(_) => "Skipped",
        };
        title.into()
    }

    fn sentence(&self, function: &Function) -> String {
        let quoted = |name: &String| format!("'{}'", name.replace(char::is_control, " "));
        let name = quoted(self.borrowed.as_ref().unwrap_or(&self.name));
        let hash = self.hash;
        let counters = counted(self.counters, "counter");
        let detail = match &self.verdict {
            Verdict::Matched if self.borrowed.is_some() => {
                format!("the profile has {name}, of another file, with the same hash {hash} and {counters}.")
            }
            Verdict::Matched => format!("the profile has {name}, with the same hash {hash} and {counters}."),
            Verdict::NeverRan => format!("the profile has {name}, and all its counters are 0."),
            Verdict::Pseudo(heat) => {
                let heat = if *heat == Pseudo::Hot { "hot" } else { "warm" };
                format!("the profile says only that samples found {name} {heat}.")
            }
            Verdict::Absent { namesake: Some(other) } => {
                format!("it has no {name}. It has {}, of another file and with another hash.", quoted(other))
            }
            Verdict::Absent { namesake: None } => format!(
                "it has no {name}. The function was not instrumented, was not linked into the program that \
                 ran, or had been inlined everywhere."
            ),
            Verdict::OtherFile(other) => format!(
                "this static function is {name} here, and {} in the profile, with the same hash. Use \
                 -pgo-match-static-functions to match it anyway.",
                quoted(other)
            ),
            Verdict::ContextSensitive => format!(
                "the profile has {name} only from -fcs-profile-generate, which counts after inlining. \
                 This pass needs the counts from -fprofile-generate: merge the two with llvm-profdata."
            ),
            Verdict::HashDiffers { hashes, cause } => {
                format!(
                    "{name} has {hash} here and {} in the profile. Most likely {}. {}",
                    listed(hashes),
                    cause.words(),
                    cause.remedy()
                )
            }
            Verdict::CountDiffers { counters: theirs } => format!(
                "{name} needs {counters} here and has {theirs} in the profile, though the hash {hash} is the \
                 same. Most likely the profile was edited, or made by another LLVM or with other -pgo flags."
            ),
            Verdict::Skipped(skip) => return skip.sentence(function),
        };
        format!("{}: {detail}", self.title(function))
    }

    fn ledgers(&self, _: &Context<'_>) -> Vec<Ledger> {
        let hash = self.hash.to_string();
        let counters = self.counters.to_string();
        let mut name = self.borrowed.as_ref().unwrap_or(&self.name);
        let mut theirs = [hash.clone(), counters.clone()];
        match &self.verdict {
            Verdict::Matched | Verdict::NeverRan => {}
            Verdict::OtherFile(other) => {
                name = other;
                theirs[1].clear();
            }
            Verdict::HashDiffers { hashes, .. } => theirs = [listed(hashes), String::new()],
            Verdict::CountDiffers { counters } => theirs[1] = counters.to_string(),
            Verdict::Pseudo(_) | Verdict::Absent { .. } | Verdict::ContextSensitive | Verdict::Skipped(_) => {
                return Vec::new();
            }
        }
        let [their_hash, their_counters] = theirs;
        let row = |label: &str, here, there| Entry {
            label: label.into(),
            is_code: false,
            figures: vec![here, there],
        };
        vec![Ledger {
            title: "Does the record fit?".into(),
            columns: vec!["Property", "Here", "Profile"],
            rows: vec![
                row("Name", self.name.clone(), name.clone()),
                row("Hash", hash, their_hash),
                row("Counters", counters, their_counters),
            ],
            note:
                "A profile does not say where its counters stood, so the spanning tree must be grown again."
                    .into(),
            ..Ledger::default()
        }]
    }
}
