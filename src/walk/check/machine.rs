//! The audit of a step that ends in machine code. Its instructions are only text, so it goes by what the graph
//! shows: where each branch leads and how likely, and how often each function is called.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::harm::{FindingKind, Harm, Numbers};
use crate::analysis::{Probability, Summary};
use crate::ir::vocabulary::has;
use crate::ir::{BlockId, Edge, InstId, Name};
use crate::passes::wording::{counted, enumerated};
use crate::walk::runs::Runs;
use crate::walk::timeline::Code;

/// The code generator does the work of some calls to these itself, so they are rightly called less often.
const EXPANDED: &str = "sqrt sqrtf sqrtl memcmp bcmp memchr strlen strnlen strcmp strcpy stpcpy";

/// What one side of the step has. Its blocks have the ids that both sides know them by.
pub struct Tally {
    is_machine_code: bool,
    is_counted: bool,
    blocks: FxHashMap<BlockId, Site>,
    /// In the order of the text.
    branches: Vec<Branch>,
    /// How often each function is called, and the hottest block that calls it. Empty where LLVM's frequencies are
    /// only approximate, or the print lacks its weights.
    calls: BTreeMap<String, (f64, BlockId)>,
}

struct Site {
    name: Name,
    runs: f64,
    source: Option<(String, u32)>,
}

struct Branch {
    block: BlockId,
    /// In the order of their ids, each once.
    destinations: Vec<BlockId>,
    shares: Vec<Probability>,
    /// A profile or a pass gave the shares, and no heuristic.
    is_stated: bool,
}

impl Tally {
    pub fn of(Code { module, function }: Code<'_>) -> Self {
        let summary = Summary::of(module, function);
        let frequencies = summary.frequencies(module, function, &summary.probabilities);
        let entry_count = module.entry_count(function);
        let mut tally = Self {
            is_machine_code: function.is_machine_code(),
            is_counted: entry_count.is_some(),
            blocks: FxHashMap::default(),
            branches: Vec::new(),
            calls: BTreeMap::new(),
        };
        let mut unsure = FxHashSet::default();
        for block in function.blocks().filter(|&block| summary.cfg.is_reachable(block)) {
            let runs = frequencies.relative(block).to_f64() * entry_count.map_or(1.0, |count| count as f64);
            let mut insts = [function.terminator(block)].into_iter().chain(function.insts(block));
            let frame = insts.find_map(|inst| module.own_frame(&function.inst(inst).attachments));
            let source = frame.map(|frame| (frame.file.short_name(), frame.line));
            tally.blocks.insert(block, Site { name: function.block_name(block).clone(), runs, source });
            tally.branches.extend(Branch::of(Code { module, function }, &summary, block));
            for inst in function.insts(block) {
                match call(Code { module, function }, block, inst) {
                    Ok(callee) => tally.add_call(callee, block),
                    Err(mentioned) => unsure.extend(mentioned),
                }
            }
        }
        let lacks_weights = |block| module.missing_weights(function, function.terminator(block)).is_some();
        let is_approximate = frequencies.is_approximate() || function.blocks().any(lacks_weights);
        tally
            .calls
            .retain(|callee, _| !is_approximate && !unsure.contains(callee) && !has(EXPANDED, &callee[1..]));
        tally
    }

    fn add_call(&mut self, callee: String, block: BlockId) {
        let runs = self.blocks[&block].runs;
        let (sum, hottest) = self.calls.entry(callee).or_insert((0.0, block));
        *sum += runs;
        if runs > self.blocks[hottest].runs {
            *hottest = block;
        }
    }

    fn runs(&self, runs: f64) -> Runs {
        Runs::new(runs, self.is_counted)
    }

    fn harm(&self, kind: FindingKind, block: BlockId, sentence: String) -> Harm {
        let Site { name, runs, source } = &self.blocks[&block];
        Harm {
            kind,
            block,
            block_name: name.clone(),
            choice: None,
            earlier_branch: None,
            is_branch: kind != FindingKind::Shifted,
            source: source.clone(),
            before: None,
            after: None,
            executions: Some(self.runs(*runs)),
            sentence,
        }
    }

    /// Such as "%bb.1 99.00% and %bb.2 1.00%".
    fn odds(&self, branch: &Branch) -> String {
        let way =
            |(to, share): (&BlockId, &Probability)| format!("%{} {}", self.blocks[to].name, share.percent());
        enumerated(branch.destinations.iter().zip(&branch.shares).map(way))
    }
}

/// The function that an instruction calls whenever its block runs. Otherwise the one that it names, whose calls
/// cannot be counted then: they go through a register, or have a condition of their own.
fn call(Code { function, .. }: Code<'_>, block: BlockId, inst: InstId) -> Result<String, Option<String>> {
    let Some(line) = function.machine_line(inst) else {
        return function.callee(inst).map(|callee| format!("@{callee}")).ok_or(None);
    };
    let is_conditional_tail_call = line.is_tail_call() && function.successors(block).len() > 0;
    match &line.callee {
        Some(callee) if !is_conditional_tail_call && !line.is_predicated() => Ok(callee.to_string()),
        _ => Err(line.symbol().map(String::from)),
    }
}

impl Branch {
    fn of(Code { function, .. }: Code<'_>, summary: &Summary, block: BlockId) -> Option<Self> {
        let chance = |edge| summary.probabilities.of_edge(function, edge);
        let mut shares = BTreeMap::<BlockId, Probability>::new();
        for edge in function.edges(block) {
            let share = shares.entry(function.destination(edge)).or_insert(Probability(0));
            *share = [*share, chance(edge).probability].into_iter().sum();
        }
        let (destinations, shares): (Vec<_>, _) = shares.into_iter().unzip();
        (destinations.len() > 1).then(|| Self {
            block,
            destinations,
            shares,
            is_stated: chance(Edge { from: block, index: 0 }).rule.is_measured(),
        })
    }

    fn is_even(&self) -> bool {
        is_close(&self.shares, &vec![Probability::ratio(1, self.shares.len() as u64); self.shares.len()])
    }

    fn numbers(&self) -> Option<Numbers> {
        Some(Numbers::Weights(self.shares.iter().map(|share| share.0).collect()))
    }
}

/// Passes normalise probabilities again and again, which moves their last digits.
fn is_close(one: &[Probability], other: &[Probability]) -> bool {
    const ROUNDING: u32 = 64;
    one.iter().zip(other).all(|(one, other)| one.0.abs_diff(other.0) <= ROUNDING)
}

/// `tolerance` is a share, from 0 to 1.
pub fn judge(before: &Tally, after: &Tally, tolerance: f64) -> Vec<Harm> {
    let differ = |old: f64, new: f64| (old - new).abs() > tolerance * old.max(new);
    let earlier: FxHashMap<_, _> = before.branches.iter().map(|branch| (branch.block, branch)).collect();
    let even: FxHashSet<_> =
        before.branches.iter().filter(|it| it.is_even()).flat_map(|it| &it.destinations).collect();
    let mut harms = Vec::new();
    for new in after.branches.iter().filter(|new| !after.is_counted || after.blocks[&new.block].runs >= 0.5) {
        let harm = match earlier.get(&new.block) {
            Some(old) if old.destinations == new.destinations && old.is_stated => {
                let is_telling =
                    old.shares.iter().any(|share| differ(share.to_f64(), old.shares[0].to_f64()));
                changed_branch((before, old), (after, new)).filter(|_| is_telling)
            }
            // A copy of a branch is no news.
            None if before.is_machine_code && after.is_counted && new.is_even() => {
                let sentence = format!("The new branch shares alike: {}.", after.odds(new));
                let is_new = !new.destinations.iter().any(|to| even.contains(to));
                is_new.then(|| Harm {
                    after: new.numbers(),
                    ..after.harm(FindingKind::Missing, new.block, sentence)
                })
            }
            _ => None,
        };
        harms.extend(harm);
    }
    // A harmed branch explains the shifts.
    if harms.is_empty() && before.is_counted == after.is_counted {
        harms.extend(shifts(before, after, differ));
    }
    harms
}

fn changed_branch((before, old): (&Tally, &Branch), (after, new): (&Tally, &Branch)) -> Option<Harm> {
    let reversed: Vec<_> = old.shares.iter().rev().copied().collect();
    let (kind, what) = match () {
        _ if new.is_even() => (FindingKind::Dropped, "now shares alike"),
        _ if reversed.len() == 2 && is_close(&reversed, &new.shares) => {
            (FindingKind::Swapped, "now has them the other way round")
        }
        _ => return None,
    };
    let sentence = format!("The branch had the probabilities {}, and {what}.", before.odds(old));
    let executions = Some(before.runs(before.blocks[&old.block].runs));
    Some(Harm {
        before: old.numbers(),
        after: new.numbers(),
        executions,
        ..after.harm(kind, new.block, sentence)
    })
}

/// Copying and merging blocks must leave each function called as often as it was. Only the greatest shift is told,
/// since one cause moves all the calls behind it.
fn shifts(before: &Tally, after: &Tally, differ: impl Fn(f64, f64) -> bool) -> Option<Harm> {
    let least = if after.is_counted { 1.0 } else { f64::from(f32::EPSILON) };
    let counts = after
        .calls
        .iter()
        .filter_map(|(callee, &(new, block))| Some((callee, before.calls.get(callee)?.0, new, block)));
    let shifted: Vec<_> =
        counts.filter(|&(_, old, new, _)| (old - new).abs() >= least && differ(old, new)).collect();
    let &(callee, old, new, block) =
        shifted.iter().max_by(|a, b| (a.1 - a.2).abs().total_cmp(&(b.1 - b.2).abs()))?;
    let others = match shifted.len() - 1 {
        0 => String::new(),
        more => format!(" Those of {} have shifted too.", counted(more, "more function")),
    };
    let sentence = format!(
        "The calls of {callee} came to {}, and now come to {}.{others}",
        before.runs(old),
        after.runs(new)
    );
    Some(Harm {
        before: Some(Numbers::Runs(before.runs(old))),
        after: Some(Numbers::Runs(after.runs(new))),
        executions: Some(after.runs((old - new).abs())),
        ..after.harm(FindingKind::Shifted, block, sentence)
    })
}
