//! The words for the steps that both passes take.

use super::network::{Basis, CRITICAL_FACTOR, Link, Node};
use super::tree::Fate;
use crate::edit::{Context, Entry, Ledger, Outcome, Place, Reason, Subject, is_critical};
use crate::ir::{BlockId, Function, InstId, Module, Opcode};
use crate::passes::why::{Mention, Why, why};
use crate::passes::wording::block_name;

/// LLVM gives up on a function with more critical edges.
const MAX_CRITICAL_EDGES: usize = 20_000;

/// "%a → %b", with "caller" for the fake node.
pub fn link_name(function: &Function, link: &Link) -> String {
    let name = |node: Node| node.map_or("caller".into(), |block| block_name(function, block));
    format!("{} → {}", name(link.from), name(link.to))
}

impl Mention for Link {
    fn word(&self, function: &Function) -> String {
        link_name(function, self)
    }
}

pub fn link_subject(link: &Link) -> Subject {
    match link.place {
        Place::Edge(edge) => Subject { edge: Some(edge), ..Subject::default() },
        _ => Subject { blocks: link.from.or(link.to).into_iter().collect(), ..Subject::default() },
    }
}

/// Why a function has no counters at all.
#[derive(Clone, Copy, Debug)]
pub enum Skip {
    Attribute(&'static str),
    CriticalEdges(usize),
}

impl Skip {
    pub fn for_size(function: &Function) -> Option<Self> {
        let edges = function.blocks().flat_map(|block| function.edges(block));
        let critical = edges.filter(|&edge| is_critical(function, edge)).count();
        (critical > MAX_CRITICAL_EDGES).then_some(Self::CriticalEdges(critical))
    }

    pub fn for_attribute(module: &Module, function: &Function) -> Option<Self> {
        let has = |word: &&str| module.has_attribute(&function.attributes, word);
        ["naked", "noprofile", "skipprofile"].into_iter().find(has).map(Self::Attribute)
    }
}

impl Reason for Skip {
    fn outcome(&self) -> Outcome {
        Outcome::Refused
    }

    fn subject(&self) -> Subject {
        Subject::default()
    }

    fn title(&self, _: &Function) -> String {
        "No counters".into()
    }

    fn sentence(&self, _: &Function) -> String {
        match self {
            Self::Attribute(word) => format!("The function is marked '{word}', so it gets no counters."),
            Self::CriticalEdges(count) => format!(
                "The function has {count} critical edges, and LLVM profiles none with more than \
                 {MAX_CRITICAL_EDGES}."
            ),
        }
    }

    fn ledgers(&self, _: &Context<'_>) -> Vec<Ledger> {
        Vec::new()
    }
}

/// A link's turn to join the tree.
pub struct Turn {
    pub link: Link,
    pub fate: Fate,
    pub rank: usize,
    pub links: usize,
    pub unit: u64,
}

impl Turn {
    /// With one call as 1.
    fn relative(&self, weight: u64) -> String {
        match weight as f64 / self.unit as f64 {
            ratio if weight == 0 || (0.001..1e9).contains(&ratio) => {
                ((ratio * 1e4).round() / 1e4).to_string()
            }
            ratio => format!("{ratio:.2e}"),
        }
    }
}

impl Reason for Turn {
    fn outcome(&self) -> Outcome {
        if self.link.in_tree { Outcome::Accepted } else { Outcome::Refused }
    }

    fn subject(&self) -> Subject {
        link_subject(&self.link)
    }

    fn title(&self, function: &Function) -> String {
        format!(
            "{} {}",
            if self.link.in_tree { "Tree:" } else { "Left out:" },
            link_name(function, &self.link)
        )
    }

    fn sentence(&self, function: &Function) -> String {
        let kind = match self.link.place {
            Place::Edge(_) if self.link.is_critical => "critical edge",
            Place::Edge(_) => "edge",
            _ => "fake edge",
        };
        let edge = format!("The {kind} {}", link_name(function, &self.link));
        let weight = self.relative(self.link.weight);
        match self.fate {
            Fate::Joins => format!(
                "{edge} is the heaviest that is left (weight {weight}) and closes no cycle, so it joins the \
                 spanning tree and needs no counter."
            ),
            Fate::JoinsFirst => format!(
                "{edge} leads to a landing pad and could not be split for a counter, so it joins the \
                 spanning tree before any other."
            ),
            Fate::ClosesCycle => format!(
                "{edge} (weight {weight}) is left out of the spanning tree, which already connects its \
                 ends, so it must be counted."
            ),
            Fate::MustBeCounted => format!(
                "{edge} is left out of the spanning tree: in a function that has one block or no exit, LLVM \
                 always counts the entry."
            ),
            Fate::Suspends => format!(
                "{edge} suspends a coroutine, where a counter would spoil a tail call, so it is neither in \
                 the spanning tree nor counted."
            ),
        }
    }

    fn ledgers(&self, _: &Context<'_>) -> Vec<Ledger> {
        let mut rows = Vec::new();
        let note = match self.link.basis {
            Basis::Traffic { frequency, probability } => {
                rows.push(Entry::words(
                    "Estimated runs of the block, for each call",
                    self.relative(frequency),
                ));
                if let Place::Edge(_) = self.link.place {
                    rows.push(Entry::words("Probability of reaching the destination", probability.percent()));
                }
                if self.link.is_critical {
                    rows.push(Entry::words(
                        "Critical: a counter needs a new block",
                        format!("×{CRITICAL_FACTOR}"),
                    ));
                }
                ""
            }
            Basis::Exchanged => {
                "An edge at the entry and one at an exit weighed about the same. They exchanged weights, so \
                 that the one at the entry is counted: a program may stop before it gets to the other. "
            }
            Basis::Demanded => "The profile was made with a counter on this edge, whatever it weighs. ",
            Basis::Split => "",
        };
        vec![Ledger {
            title: "What would a counter here cost?".into(),
            rows,
            result: format!(
                "Weight {}: turn {} of {}",
                self.relative(self.link.weight),
                self.rank + 1,
                self.links
            ),
            note: format!(
                "{note}LLVM's weight is {}, and that of one call is {}.",
                self.link.weight, self.unit
            ),
            ..Ledger::default()
        }]
    }
}

pub fn split(link: Link, middle: BlockId) -> Why {
    why!(link, middle; "Split {link}",
        "The edge {link} must be counted but is critical: a counter in either block would count other \
         edges too. It gets the new block {middle}.")
    .about(link_subject(&link))
}

pub fn uncountable(function: &Function, link: Link, obstacle: InstId) -> Why {
    let cause = match function.opcode(obstacle) {
        Opcode::IndirectBr => "it is a critical edge of an indirectbr, which cannot be split".into(),
        _ if !link.is_critical => "its block ends in a catchswitch, and may hold no code".into(),
        pad => format!("it is a critical edge to a {}, which cannot be split", pad.keyword()),
    };
    why!(link, cause; "Cannot count {link}", "The edge {link} gets no counter: {cause}. LLVM takes its \
         count for 0.")
    .about(Subject { insts: vec![obstacle], ..link_subject(&link) })
    .refused()
}
