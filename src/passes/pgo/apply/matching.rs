//! Finding a function's record in the profile, and saying why none fits.

use std::cmp::Reverse;

use crate::ir::{Function, Module};
use crate::passes::Settings;
use crate::passes::pgo::plan::{Plan, Skip};
use crate::profile::{Profile, Pseudo, Record};

/// What the profile has to say about a function.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The name that was looked for.
    pub name: String,
    /// The name of the record that was taken, if it is another file's.
    pub borrowed: Option<String>,
    pub hash: u64,
    pub counters: usize,
    /// With the fake ones.
    pub edges: usize,
    pub edge_counters: usize,
    pub verdict: Verdict,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Matched,
    NeverRan,
    Pseudo(Pseudo),
    /// `namesake` is a static function of another file, with another hash.
    Absent {
        namesake: Option<String>,
    },
    /// The profile has this static function, with its hash, under another file's name.
    OtherFile(String),
    /// The profile has it only as it was after inlining.
    ContextSensitive,
    HashDiffers {
        hashes: Vec<u64>,
        cause: Cause,
    },
    CountDiffers {
        counters: usize,
    },
    Skipped(Skip),
}

/// The likeliest reason for a hash that differs.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    AlreadyInstrumented,
    AlreadyAnnotated,
    /// Until release 11, LLVM made its hashes in another way.
    OldRelease,
    /// The edges are the same.
    OtherSites,
    /// The linker keeps one of several copies.
    OtherCopy,
    OtherState,
}

impl Finding {
    pub fn skipped(skip: Skip) -> Self {
        Self {
            name: Default::default(),
            borrowed: Default::default(),
            hash: Default::default(),
            counters: Default::default(),
            edges: Default::default(),
            edge_counters: Default::default(),
            verdict: Verdict::Skipped(skip),
        }
    }
}

/// The record comes too if its name and hash fit.
pub fn look_up<'p>(
    module: &Module,
    function: &Function,
    plan: &Plan,
    profile: &'p Profile,
    settings: &Settings,
) -> (Finding, Option<&'p Record>) {
    let record_in =
        |name: &str| profile.records_of(name).find(|&(hash, _)| hash == plan.hash).map(|found| found.1);
    let name = plan.name.text();
    let old_name = plan.name.old_text();
    let own = [&name, &old_name].into_iter().find(|name| profile.records_of(name).next().is_some());
    let namesakes = match plan.name.file {
        Some(_) if own.is_none() => profile.statics_named(&String::from_utf8_lossy(&plan.name.function)),
        _ => &[],
    };
    let twins = namesakes.iter().filter(|other| record_in(other).is_some());
    let twin = twins.min_by_key(|other| Reverse(shared_ending(other, &name))).map(ToString::to_string);
    let borrowed = twin.clone().filter(|_| settings.match_static_functions);
    let record = own.or(borrowed.as_ref()).and_then(|name| record_in(name));

    let verdict = match (record, own, twin) {
        (Some(record), ..) => judge(record, plan),
        (None, Some(own), _) => {
            let hashes: Vec<_> = profile.records_of(own).map(|(hash, _)| hash).collect();
            Verdict::HashDiffers { cause: cause(module, function, plan, &hashes), hashes }
        }
        _ if [&name, &old_name].iter().any(|name| profile.has_second_round_of(name)) => {
            Verdict::ContextSensitive
        }
        (None, None, Some(twin)) => Verdict::OtherFile(twin),
        (None, None, None) => Verdict::Absent { namesake: namesakes.first().map(ToString::to_string) },
    };
    let counters = plan.counters();
    let edge_counters = plan.edge_counters();
    (Finding { name, borrowed, hash: plan.hash, counters, edges: plan.edges, edge_counters, verdict }, record)
}

fn judge(record: &Record, plan: &Plan) -> Verdict {
    match record.pseudo() {
        Some(pseudo) => Verdict::Pseudo(pseudo),
        None if record.counters.len() != plan.counters() => {
            Verdict::CountDiffers { counters: record.counters.len() }
        }
        None if record.counters.iter().all(|&count| count == 0) => Verdict::NeverRan,
        None => Verdict::Matched,
    }
}

/// A file that was built from another folder keeps the end of its path.
fn shared_ending(one: &str, other: &str) -> usize {
    let pairs = one.bytes().rev().zip(other.bytes().rev());
    pairs.take_while(|pair| pair.0 == pair.1 || *pair == (b':', b';')).count()
}

/// It had the number of edges, at least 2, in the 16 bits above its checksum. A newer one is a checksum throughout.
fn is_old_hash(hash: u64, edges: usize) -> bool {
    (hash >> 32) & 0xffff == edges as u64 || (2..1 << 10).contains(&(hash >> 32))
}

fn cause(module: &Module, function: &Function, plan: &Plan, known: &[u64]) -> Cause {
    /// The bits of a hash that come from the edges alone.
    const EDGES: u64 = (1 << 28) - 1;
    let counts = |inst| {
        let mut constants = function.operands(inst).filter_map(|operand| function.constant(operand));
        function.calls_intrinsic(inst, "instrprof")
            || constants.any(|constant| constant.text.contains("__profc_"))
    };
    if function.blocks().flat_map(|block| function.insts(block)).any(counts) {
        Cause::AlreadyInstrumented
    } else if module.entry_count(function).is_some() {
        Cause::AlreadyAnnotated
    } else if known.iter().any(|&other| is_old_hash(other, plan.edges)) {
        Cause::OldRelease
    } else if known.iter().any(|other| other & EDGES == plan.hash & EDGES) {
        Cause::OtherSites
    } else if function.is_static() || function.linkage() == "external" {
        Cause::OtherState
    } else {
        Cause::OtherCopy
    }
}
