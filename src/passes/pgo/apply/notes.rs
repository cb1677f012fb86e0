//! The words for what is written into the IR once the counts are known.

use super::reasons::times;
use crate::edit::{Context, Entry, Ledger, Outcome, Reason, Subject};
use crate::ir::{BlockId, Function, InstId};
use crate::passes::wording::{block_name, counted, inst_name};
use crate::profile::SiteKind;

/// What the profile makes of a function as a whole.
#[derive(Clone, Copy)]
pub enum Heat {
    Hot { entries: u64, threshold: u64 },
    Cold { hottest: u64, threshold: u64 },
    NeverRan,
}

const SHOWN_WEIGHTS: usize = 8;

#[derive(Clone)]
pub enum Note {
    NoProfile,
    Select {
        select: InstId,
        taken: u64,
        total: u64,
    },
    Entry(u64),
    Branch {
        block: BlockId,
        weights: Vec<u32>,
        divisor: u64,
    },
    /// It ran, and all its edges have the count 0.
    NeverLeft(BlockId),
    Name,
    Values {
        inst: InstId,
        kind: SiteKind,
        total: u64,
        values: Vec<(String, u64)>,
    },
    OtherSites {
        kind: SiteKind,
        here: usize,
        there: usize,
    },
    Header {
        block: BlockId,
        count: u64,
        is_irreducible: bool,
    },
    CorrectedEntry {
        old: u64,
        new: u64,
        recovered: f64,
        implied: f64,
    },
    Heat(Heat),
    SaidToBeHot,
}

impl Reason for Note {
    fn outcome(&self) -> Outcome {
        match self {
            Self::NoProfile | Self::NeverLeft(_) | Self::OtherSites { .. } | Self::SaidToBeHot => {
                Outcome::Refused
            }
            _ => Outcome::Rewritten,
        }
    }

    fn subject(&self) -> Subject {
        match *self {
            Self::Select { select: inst, .. } | Self::Values { inst, .. } => {
                Subject { insts: vec![inst], ..Subject::default() }
            }
            Self::Branch { block, .. } | Self::NeverLeft(block) | Self::Header { block, .. } => {
                Subject { blocks: vec![block], ..Subject::default() }
            }
            _ => Subject::default(),
        }
    }

    fn title(&self, function: &Function) -> String {
        match *self {
            Self::Select { select, .. } => format!("Weigh select {}", inst_name(function, select)),
            Self::Entry(count) => format!("Entry count {count}"),
            Self::Branch { block, .. } => format!("Weigh the edges of {}", block_name(function, block)),
            Self::NeverLeft(block) => format!("No weights for {}", block_name(function, block)),
            Self::NoProfile => "No profile".into(),
            Self::Name => "Keep the profile's name".into(),
            Self::Values { kind, .. } => format!("Note the {}s", kind.noun()),
            Self::OtherSites { kind, .. } => format!("Ignore the {}s", kind.noun()),
            Self::Header { block, .. } => format!("Header weight of {}", block_name(function, block)),
            Self::CorrectedEntry { new, .. } => format!("Correct the entry count to {new}"),
            Self::Heat(Heat::Hot { .. }) => "The function is hot".into(),
            Self::Heat(_) => "The function is cold".into(),
            Self::SaidToBeHot => "Not marked cold".into(),
        }
    }

    fn sentence(&self, function: &Function) -> String {
        match *self {
            Self::Select { select, taken, total } => {
                let seen = format!(
                    "The condition of the select {} was true {}",
                    inst_name(function, select),
                    times(taken)
                );
                match total.checked_sub(taken) {
                    Some(rest) => {
                        format!("{seen} out of {total}, so its weights are in the ratio {taken} : {rest}.")
                    }
                    None => {
                        format!("{seen}, more than its block's count of {total}, which is raised to that.")
                    }
                }
            }
            Self::Entry(count) => {
                format!("The function was entered {}, which becomes its entry count.", times(count))
            }
            Self::Branch { block, ref weights, divisor } => {
                let mut shown: Vec<_> = weights.iter().take(SHOWN_WEIGHTS).map(u32::to_string).collect();
                shown.extend((weights.len() > SHOWN_WEIGHTS).then(|| "…".into()));
                let scaled = if divisor > 1 {
                    format!(", divided by {divisor} to fit 32 bits,")
                } else {
                    String::new()
                };
                let block = block_name(function, block);
                format!(
                    "The counts of the edges out of {block}{scaled} become its branch weights, {}.",
                    shown.join(" : ")
                )
            }
            Self::NeverLeft(block) => format!(
                "{} ran, but none of its edges has a count, so it gets no weights. The program may have ended \
                 inside it.",
                block_name(function, block)
            ),
            Self::NoProfile => "There are no counters to read: load a profile, or run the program.".into(),
            Self::Name => {
                "The function's name in the profile is not its own, so it is kept as !PGOFuncName.".into()
            }
            Self::Values { kind, total, ref values, .. } => format!(
                "This call ran {}, and its most frequent {}s are noted on it: {}.",
                times(total),
                kind.noun(),
                values
                    .iter()
                    .map(|(value, count)| format!("{value} ({count})"))
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
            Self::OtherSites { kind, here, there } => format!(
                "The function has {} for {}s and the profile has {there}, so those values are ignored.",
                counted(here, "site"),
                kind.noun()
            ),
            Self::Header { block, count, is_irreducible } => format!(
                "{} {}, so its count, {count}, is kept to tell how flow divides among such headers.",
                block_name(function, block),
                match is_irreducible {
                    true => "is a header of an irreducible loop",
                    false => "is a target of an indirectbr and may become a header of an irreducible loop",
                }
            ),
            Self::CorrectedEntry { old, new, recovered, implied } => format!(
                "The blocks' counts add up to {recovered}, but LLVM's frequencies would give {implied}, so the \
                 entry count is scaled from {old} to {new}."
            ),
            Self::Heat(Heat::Hot { entries, threshold }) => format!(
                "The function was entered {}, and a count is hot from {threshold} up, so it is marked inlinehint.",
                times(entries)
            ),
            Self::Heat(Heat::Cold { hottest, threshold }) => format!(
                "The function's hottest block ran {}, and a count is cold up to {threshold}, so it is marked cold.",
                times(hottest)
            ),
            Self::Heat(Heat::NeverRan) => {
                "The function never ran while others did, so it is marked cold.".into()
            }
            Self::SaidToBeHot => {
                "The profile finds the function cold, but it is marked hot, and stays so.".into()
            }
        }
    }

    fn ledgers(&self, _: &Context<'_>) -> Vec<Ledger> {
        let (title, rows, note) = match *self {
            Self::Values { ref values, total, .. } => {
                let rows =
                    values.iter().map(|(value, count)| Entry::code(value.clone(), [count.to_string()]));
                ("What was seen here?", rows.chain([Entry::words("In all", total)]).collect(), "")
            }
            Self::Heat(Heat::Hot { entries, threshold }) => (
                "Is the function hot?",
                vec![Entry::words("Entry count", entries), Entry::words("Hot from", threshold)],
                "The hot counters are the largest ones, which together make up 99% of all that was counted.",
            ),
            Self::Heat(Heat::Cold { hottest, threshold }) => (
                "Is the function cold?",
                vec![
                    Entry::words("Count of its hottest block", hottest),
                    Entry::words("Cold up to", threshold),
                ],
                "The cold counters are the smallest ones, the last millionth of all that was counted.",
            ),
            _ => return Vec::new(),
        };
        vec![Ledger { title: title.into(), rows, note: note.into(), ..Ledger::default() }]
    }
}
