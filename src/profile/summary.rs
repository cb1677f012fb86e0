//! A profile's summary, which says how large a count must be to matter, and its form as a module flag.

use std::cmp::Reverse;

use super::Record;
use crate::ir::{Addition, Function, Module};

/// Shares of all that was counted, in millionths.
const SHARES: [u64; 16] = [
    10_000, 100_000, 200_000, 300_000, 400_000, 500_000, 600_000, 700_000, 800_000, 900_000, 950_000,
    990_000, 999_000, 999_900, 999_990, 999_999,
];
const FLAGS: [&str; 2] = ["CSProfileSummary", "ProfileSummary"];
const HOT_SHARE: u64 = 990_000;
const COLD_SHARE: u64 = 999_999;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProfileSummary {
    pub(super) total: u64,
    pub(super) max: u64,
    /// LLVM takes a function's first counter for its entry count here, though it seldom is.
    pub max_of_first: u64,
    pub(super) max_of_others: u64,
    pub(super) counters: u64,
    pub(super) functions: u64,
    pub(super) cutoffs: Vec<Cutoff>,
}

/// The largest `counters` counters, which are at least `least`, make up `share` of the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cutoff {
    pub share: u64,
    pub least: u64,
    pub counters: u64,
}

impl ProfileSummary {
    pub(super) fn of<'a>(records: impl Iterator<Item = &'a Record>) -> Self {
        let mut summary = Self::default();
        let mut counts = Vec::new();
        for record in records.filter(|record| record.pseudo().is_none()) {
            summary.functions += 1;
            summary.max_of_first = summary.max_of_first.max(record.counters[0]);
            summary.max_of_others =
                record.counters[1..].iter().copied().fold(summary.max_of_others, u64::max);
            counts.extend_from_slice(&record.counters);
        }
        counts.sort_unstable_by_key(|&count| Reverse(count));
        summary.total = counts.iter().copied().fold(0, u64::saturating_add);
        summary.max = summary.max_of_first.max(summary.max_of_others);
        summary.counters = counts.len() as u64;

        let mut equals = counts.chunk_by(u64::eq);
        let mut covered = 0;
        let mut least = 0;
        let mut counters = 0;
        for share in SHARES {
            while covered < u128::from(summary.total) * u128::from(share) / 1_000_000
                && let Some(equal) = equals.next()
            {
                least = equal[0];
                counters += equal.len() as u64;
                covered += u128::from(least) * equal.len() as u128;
            }
            summary.cutoffs.push(Cutoff { share, least, counters });
        }
        summary
    }

    /// What makes this the module's `ProfileSummary` flag.
    pub fn as_additions(&self, module: &Module) -> Vec<Addition> {
        let mut additions = Vec::new();
        let mut tuple = |operands: String| module.intern_node(&format!("!{{{operands}}}"), &mut additions);
        let mut fields = vec![tuple("!\"ProfileFormat\", !\"InstrProf\"".into())];
        for (key, value) in [
            ("TotalCount", self.total),
            ("MaxCount", self.max),
            ("MaxInternalCount", self.max_of_others),
            ("MaxFunctionCount", self.max_of_first),
            ("NumCounts", self.counters),
            ("NumFunctions", self.functions),
            ("IsPartialProfile", 0),
        ] {
            fields.push(tuple(format!("!\"{key}\", i64 {}", value.cast_signed())));
        }
        fields.push(tuple("!\"PartialProfileRatio\", double 0.000000e+00".into()));
        let mut cutoffs = Vec::new();
        for &Cutoff { share, least, counters } in &self.cutoffs {
            cutoffs.push(tuple(format!(
                "i32 {}, i64 {}, i32 {}",
                share as i32,
                least.cast_signed(),
                counters as i32
            )));
        }
        let detailed = tuple(cutoffs.join(", "));
        fields.push(tuple(format!("!\"DetailedSummary\", {detailed}")));
        let summary = tuple(fields.join(", "));
        module.intern_flag("ProfileSummary", &summary, &mut additions);
        additions
    }
}

/// What LLVM's ProfileSummaryInfo knows about a module.
#[derive(Clone, Debug)]
pub struct Thresholds {
    /// The counts come from sampling, not from counters.
    pub is_sampled: bool,
    cutoffs: Vec<Cutoff>,
}

impl Thresholds {
    /// Nothing if the module has no profile summary.
    pub fn of(module: &Module, function: &Function) -> Option<Self> {
        Self::read(module, FLAGS.into_iter().find_map(|key| module.flag(function, key))?)
    }

    /// Those by which a profile is applied. LLVM goes on with a summary that the input had already.
    pub fn for_applying(module: &Module, summary: &ProfileSummary) -> Self {
        let earlier = FLAGS.into_iter().find_map(|key| Self::read(module, module.source_flag(key)?));
        earlier.unwrap_or_else(|| Self { is_sampled: false, cutoffs: summary.cutoffs.clone() })
    }

    fn read(module: &Module, summary: &str) -> Option<Self> {
        let fields = module.node_operands(summary)?;
        let field = |key| {
            fields.iter().find_map(|field| match module.node_operands(field)?[..] {
                [name, value] if name.strip_prefix("!\"")?.strip_suffix('"') == Some(key) => Some(value),
                _ => None,
            })
        };
        let cutoff = |node| {
            let [share, least, counters] = module.node(node)?.integers().collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(Cutoff { share, least, counters })
        };
        let cutoffs = module.node_operands(field("DetailedSummary")?)?;
        Some(Self {
            is_sampled: field("ProfileFormat")? == "!\"SampleProfile\"",
            cutoffs: cutoffs.into_iter().map(cutoff).collect::<Option<_>>()?,
        })
    }

    /// The least of the largest counts that together make up `share` millionths of the total.
    pub fn least_within(&self, share: u64) -> Option<u64> {
        self.cutoffs.iter().find(|cutoff| cutoff.share >= share).map(|cutoff| cutoff.least)
    }

    /// A count is hot from here up. No count is both hot and cold.
    pub fn hot(&self) -> Option<u64> {
        Some(self.least_within(HOT_SHARE)?.max(1))
    }

    /// A count is cold from here down.
    pub fn cold(&self) -> Option<u64> {
        Some(self.least_within(COLD_SHARE)?.min(self.hot()? - 1))
    }

    /// How many counters are hot.
    pub fn working_set(&self) -> u64 {
        self.cutoffs.iter().find(|cutoff| cutoff.share >= HOT_SHARE).map_or(0, |cutoff| cutoff.counters)
    }

    pub fn is_hot(&self, count: u64) -> bool {
        self.hot().is_some_and(|least| count >= least)
    }

    pub fn is_cold(&self, count: u64) -> bool {
        self.cold().is_some_and(|most| count <= most)
    }
}
