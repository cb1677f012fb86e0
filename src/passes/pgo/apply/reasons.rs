//! The words for reading counters and solving for the rest.

use crate::edit::{Context, Entry, Ledger, Outcome, Reason, Subject};
use crate::ir::{BlockId, Function};
use crate::passes::pgo::plan::{Counter, Link, link_name, link_subject};
use crate::passes::why::{Why, why};
use crate::passes::wording::block_name;

/// Of a block: its edges out, or its edges in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Out,
    In,
}

/// A switch can have thousands of edges.
const SHOWN_TERMS: usize = 12;

pub fn times(count: u64) -> String {
    if count == 1 { "once".into() } else { format!("{count} times") }
}

pub fn read(counter: Counter, number: u32, value: u64, believed: u64) -> Why {
    let Counter { block, link, .. } = counter;
    let doubt =
        if value == believed { "" } else { ", but other counters show that the function was entered" };
    why!(number, block, value, doubt, link, times = times(believed); "Counter {number} reads {value}",
        "Counter {number} in {block} reads {value}{doubt}, so the edge {link} was taken {times}.")
    .about(counter.subject())
    .accepted()
}

/// The count of a link that is outside the tree and has no counter.
pub fn assumed(link: Link, count: u64) -> Why {
    let why = match count {
        0 => why!(link; "Assume {link} = 0",
            "The edge {link} could not be counted, so it is taken for 0, which may be wrong."),
        _ => why!(link, count; "Assume {link} = {count}",
            "The edge {link} has no counter of its own, and takes its block's count, {count}."),
    };
    why.about(link_subject(&link)).accepted()
}

#[derive(Clone, Copy)]
pub enum Unknown {
    Block,
    /// `total` is the block's count.
    Link {
        link: Link,
        total: u64,
    },
}

/// A block's count is the sum of the links on one side of it.
pub struct Equation {
    pub block: BlockId,
    pub side: Side,
    pub unknown: Unknown,
    /// The links of that side that are known.
    pub terms: Vec<(Link, u64)>,
    pub result: u64,
}

impl Equation {
    fn sum(&self) -> u64 {
        self.terms.iter().map(|term| term.1).fold(0, u64::saturating_add)
    }

    fn is_contradictory(&self) -> bool {
        matches!(self.unknown, Unknown::Link { total, .. } if total < self.sum())
    }

    /// "3 + 4 = 7" or "7 − 3 = 4".
    fn arithmetic(&self) -> String {
        let mut numbers: Vec<_> =
            self.terms.iter().take(SHOWN_TERMS).map(|term| term.1.to_string()).collect();
        if self.terms.len() > SHOWN_TERMS {
            numbers.push("…".into());
        }
        let left = match self.unknown {
            Unknown::Block if numbers.len() > 1 => numbers.join(" + "),
            Unknown::Link { total, .. } if !numbers.is_empty() => {
                format!("{total} − {}", numbers.join(" − "))
            }
            _ => return self.result.to_string(),
        };
        if self.is_contradictory() {
            format!("{left} < 0, taken for 0")
        } else {
            format!("{left} = {}", self.result)
        }
    }
}

impl Reason for Equation {
    fn outcome(&self) -> Outcome {
        Outcome::Accepted
    }

    fn subject(&self) -> Subject {
        let edge =
            if let Unknown::Link { link, .. } = &self.unknown { link_subject(link).edge } else { None };
        Subject { blocks: vec![self.block], edge, insts: Vec::new() }
    }

    fn title(&self, function: &Function) -> String {
        match &self.unknown {
            Unknown::Block => format!("{} = {}", block_name(function, self.block), self.result),
            Unknown::Link { link, .. } => format!("{} = {}", link_name(function, link), self.result),
        }
    }

    fn sentence(&self, function: &Function) -> String {
        let block = block_name(function, self.block);
        let arithmetic = self.arithmetic();
        let way = if self.side == Side::Out { "out of" } else { "into" };
        match &self.unknown {
            Unknown::Block if self.terms.is_empty() => {
                format!("No counted edge leads {way} {block}, so its count is 0.")
            }
            Unknown::Block => format!("Every edge {way} {block} is known, so its count is {arithmetic}."),
            Unknown::Link { link, .. } if self.terms.is_empty() => {
                format!(
                    "{} is the only edge {way} {block}, so its count is {arithmetic} too.",
                    link_name(function, link)
                )
            }
            Unknown::Link { link, .. } => format!(
                "{} is the only unknown edge {way} {block}, so it gets the rest of that block's count: \
                 {arithmetic}.",
                link_name(function, link)
            ),
        }
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        let block = block_name(before.function, self.block);
        let row = |label, count: Option<u64>| {
            Entry::code(label, [count.map_or("?".into(), |count| count.to_string())])
        };
        let (shown, hidden) = self.terms.split_at(self.terms.len().min(SHOWN_TERMS));
        let total = if let Unknown::Link { total, .. } = self.unknown { Some(total) } else { None };
        let mut rows = vec![row(block.clone(), total)];
        rows.extend(shown.iter().map(|(link, count)| row(link_name(before.function, link), Some(*count))));
        if !hidden.is_empty() {
            let rest = hidden.iter().map(|term| term.1).fold(0, u64::saturating_add);
            rows.push(Entry::words(format!("{} more edges", hidden.len()), rest));
        }
        if let Unknown::Link { link, .. } = &self.unknown {
            rows.push(row(link_name(before.function, link), None));
        }
        let note = "The counters contradict each other. A call that never returned, or threads that \
             raced, can do that.";
        vec![Ledger {
            title: format!(
                "{block} runs as often as it is {}",
                if self.side == Side::Out { "left" } else { "entered" }
            ),
            rows,
            result: self.arithmetic(),
            note: if self.is_contradictory() { note.into() } else { String::new() },
            ..Ledger::default()
        }]
    }
}
