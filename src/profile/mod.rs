//! Instrumentation profiles: what a run counted, in memory and in LLVM's three kinds of file.

mod bytes;
mod embedded;
mod indexed;
mod raw;
mod record;
mod sampled;
mod summary;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::OnceLock;

use md5::{Digest, Md5};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

pub use self::embedded::embedded_names;
pub use self::raw::VERSION as RAW_VERSION;
pub use self::record::{Histogram, Pseudo, Record, SiteKind, size_class};
pub use self::summary::{ProfileSummary, Thresholds};
use crate::error::Error;

/// In the version word of a binary profile: the counters were placed on IR, not by clang's front end.
pub const IR_LEVEL: u64 = 1 << 56;

#[derive(Debug, Default)]
pub struct Profile {
    pub placement: Placement,
    /// By name and hash. Copies of one inline function can differ, so a name may have several.
    records: BTreeMap<(SmolStr, u64), Record>,
    /// The names behind the numbers that stand for call targets.
    targets: FxHashMap<u64, SmolStr>,
    /// An indexed profile brings its own.
    summary: OnceLock<ProfileSummary>,
    /// The full names of static functions, by the name without the file.
    statics: OnceLock<FxHashMap<SmolStr, Vec<SmolStr>>>,
}

/// Edges that the instrumenting compiler was told to count whatever they weigh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub counts_entry: bool,
    pub counts_loop_entries: bool,
}

/// What a file's header says about how its counters were made.
#[derive(Default)]
struct Variant {
    placement: Placement,
    is_ir_level: bool,
    is_coverage: bool,
}

impl Variant {
    fn of_version(version: u64) -> Self {
        let bit = |index: u32| version >> index & 1 == 1;
        Self {
            placement: Placement { counts_entry: bit(58), counts_loop_entries: bit(55) },
            is_ir_level: version & IR_LEVEL != 0,
            is_coverage: bit(60),
        }
    }

    fn accept(self) -> Result<Placement, Error> {
        if !self.is_ir_level {
            Err(Error::new(
                "this is a front-end profile (-fprofile-instr-generate), which counts regions of source code \
                 and not edges of IR. Let clang apply it, and open the IR alone: clang -O2 -g \
                 -fprofile-instr-use=PROFILE -S -emit-llvm FILE.c. Or compile with -fprofile-generate \
                 instead",
            ))
        } else if self.is_coverage {
            Err(Error::new(
                "this is a coverage profile, which says only whether code ran: compile without \
                 -pgo-block-coverage and -pgo-function-entry-coverage",
            ))
        } else {
            Ok(self.placement)
        }
    }
}

impl Profile {
    /// Reads a text, indexed or raw profile.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        match file.first_chunk() {
            None if file.is_empty() => Err(Error::new(
                "the profile is empty: a program writes its profile only when it exits normally",
            )),
            None if matches!(file, [0x81, ..] | [0xff] | [0xff, b'l', ..]) => {
                Err(Error::new("the profile is truncated: it ends within its magic number"))
            }
            Some(magic) if magic == indexed::MAGIC => indexed::read(file),
            Some(magic) if raw::Shape::of(magic).is_some() => raw::read(file),
            _ if sampled::is_sampled(file) => Err(sampled::refusal()),
            _ => text::read(file),
        }
    }

    /// Whether a file that starts with `head` is meant as a profile, be it one that `read` refuses.
    /// `text` is the same decoded, which the page does so that its first module needs no decoder.
    pub fn starts_like_one(head: &[u8], text: &str) -> bool {
        let is_magic = |magic| magic == indexed::MAGIC || raw::Shape::of(magic).is_some();
        head.first_chunk().is_some_and(is_magic) || text::starts_like_one(text) || sampled::is_sampled(head)
    }

    /// Adds the counts to any that are there for this name and hash, as `llvm-profdata merge` does.
    pub fn add(&mut self, name: &str, hash: u64, mut record: Record) {
        self.name_target(name);
        self.statics.take();
        self.summary.take();
        match self.records.entry((name.into(), hash)) {
            Entry::Occupied(mut known) => known.get_mut().absorb(record),
            Entry::Vacant(new) => {
                record.rank_values();
                new.insert(record);
            }
        }
    }

    /// The number that stands for a function in the histogram of an indirect call.
    pub fn name_target(&mut self, name: &str) -> u64 {
        let target = name_hash(name.as_bytes());
        self.targets.entry(target).or_insert_with(|| name.into());
        target
    }

    pub fn target_name(&self, target: u64) -> Option<&str> {
        self.targets.get(&target).map(SmolStr::as_str)
    }

    /// A value of a histogram, for people.
    pub fn describe(&self, kind: SiteKind, value: u64) -> String {
        match (kind, value) {
            (SiteKind::CallTarget, _) => self.target_name(value).unwrap_or("(not instrumented)").into(),
            (SiteKind::Size, 513) => "513 or more".into(),
            (SiteKind::Size, 9..513) if (value - 1).is_power_of_two() => {
                format!("{value} to {}", 2 * value - 3)
            }
            (SiteKind::Size, _) => value.to_string(),
        }
    }

    /// The records of one name, each with its hash.
    pub fn records_of(&self, name: &str) -> impl Iterator<Item = (u64, &Record)> + use<'_> {
        let records = self.records.range((name.into(), 0)..=(name.into(), u64::MAX));
        records.map(|((_, hash), record)| (*hash, record)).filter(|&(hash, _)| !is_second_round(hash))
    }

    /// Whether it has counted `name` after inlining.
    pub fn has_second_round_of(&self, name: &str) -> bool {
        let mut records = self.records.range((name.into(), 0)..=(name.into(), u64::MAX));
        records.any(|((_, hash), _)| is_second_round(*hash))
    }

    /// The full names of the static functions called `name`, of whatever file.
    pub fn statics_named(&self, name: &str) -> &[SmolStr] {
        let statics = self.statics.get_or_init(|| {
            let mut statics = FxHashMap::<SmolStr, Vec<SmolStr>>::default();
            for (full, _) in self.records.keys() {
                // Before LLVM 18 the separator was a colon.
                let Some((_, name)) = full.rsplit_once(';').or(full.rsplit_once(':')) else { continue };
                let names = statics.entry(name.into()).or_default();
                if names.last() != Some(full) {
                    names.push(full.clone());
                }
            }
            statics
        });
        statics.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn summary(&self) -> &ProfileSummary {
        self.summary.get_or_init(|| {
            let records = self.records.iter().filter(|((_, hash), _)| !is_second_round(*hash));
            ProfileSummary::of(records.map(|(_, record)| record))
        })
    }
}

/// `-fcs-profile-generate` counts again after inlining, and marks the hashes of those records.
fn is_second_round(hash: u64) -> bool {
    hash >> 60 & 1 == 1
}

/// The first half of a name's MD5.
pub fn name_hash(name: &[u8]) -> u64 {
    u64::from_le_bytes(*Md5::digest(name).first_chunk().expect("a digest has 16 bytes"))
}
