//! The words for placing counters.

use crate::edit::{Context, Entry, Ledger, Outcome, Place, Reason, Subject};
use crate::ir::{Function, InstId};
use crate::passes::pgo::plan::{Counter, Plan, link_name, link_subject};
use crate::passes::wording::{block_name, counted, inst_name};
use crate::profile::SiteKind;

/// The function's place in the profile.
pub struct Named {
    name: Vec<u8>,
    hash: u64,
    edges: usize,
    edge_counters: usize,
    selects: usize,
}

impl Named {
    pub fn of(plan: &Plan) -> Self {
        let Plan { hash, edges, .. } = *plan;
        Self {
            name: plan.name.bytes(),
            hash,
            edges,
            edge_counters: plan.edge_counters(),
            selects: plan.selects.len(),
        }
    }
}

impl Reason for Named {
    fn outcome(&self) -> Outcome {
        Outcome::Accepted
    }

    fn subject(&self) -> Subject {
        Subject::default()
    }

    fn title(&self, _: &Function) -> String {
        format!("{} for {}", counted(self.edge_counters, "counter"), counted(self.edges, "edge"))
    }

    fn sentence(&self, _: &Function) -> String {
        format!(
            "The tree leaves {} of {} edges to be counted. The profile will know the function as '{}', with \
             the hash {} for the shape of its graph.",
            self.edge_counters,
            self.edges,
            String::from_utf8_lossy(&self.name).escape_debug(),
            self.hash
        )
    }

    fn ledgers(&self, _: &Context<'_>) -> Vec<Ledger> {
        vec![Ledger {
            title: "How many counters?".into(),
            rows: vec![
                Entry::words("Edges, with the fake ones from and to the caller", self.edges),
                Entry::words(
                    "Edges that go without a counter",
                    format!("−{}", self.edges - self.edge_counters),
                ),
                Entry::words("Selects", format!("+{}", self.selects)),
            ],
            result: counted(self.edge_counters + self.selects, "counter"),
            note: "The hash covers every edge and the numbers of selects and value sites, and no other code."
                .into(),
            ..Ledger::default()
        }]
    }
}

pub struct EdgeCounter {
    pub counter: Counter,
    pub number: u32,
}

impl Reason for EdgeCounter {
    fn outcome(&self) -> Outcome {
        Outcome::Rewritten
    }

    fn subject(&self) -> Subject {
        Subject { blocks: vec![self.counter.block], ..link_subject(&self.counter.link) }
    }

    fn title(&self, function: &Function) -> String {
        format!("Counter {}: {}", self.number, link_name(function, &self.counter.link))
    }

    fn sentence(&self, function: &Function) -> String {
        let Counter { link, block, .. } = self.counter;
        let why = match link.place {
            Place::Edge(_) if link.is_critical => "which was made for it",
            Place::Edge(_) if link.from == Some(block) => "which has no other way out",
            Place::Exit(_) => "which leaves the function",
            _ => "which has no other way in",
        };
        let (edge, block) = (link_name(function, &link), block_name(function, block));
        format!("Counter {} counts the edge {edge}. It stands in {block}, {why}.", self.number)
    }

    fn ledgers(&self, _: &Context<'_>) -> Vec<Ledger> {
        Vec::new()
    }
}

pub struct SelectCounter {
    pub select: InstId,
    pub number: u32,
}

impl Reason for SelectCounter {
    fn outcome(&self) -> Outcome {
        Outcome::Rewritten
    }

    fn subject(&self) -> Subject {
        Subject { insts: vec![self.select], ..Subject::default() }
    }

    fn title(&self, function: &Function) -> String {
        format!("Counter {}: select {}", self.number, inst_name(function, self.select))
    }

    fn sentence(&self, function: &Function) -> String {
        format!(
            "The select {} is a branch without edges. Counter {} adds up its condition, and the rest of its \
             block's count is how often that was false.",
            inst_name(function, self.select),
            self.number
        )
    }

    fn ledgers(&self, _: &Context<'_>) -> Vec<Ledger> {
        Vec::new()
    }
}

pub struct ValueSite {
    pub inst: InstId,
    pub kind: SiteKind,
    pub number: u32,
}

impl Reason for ValueSite {
    fn outcome(&self) -> Outcome {
        Outcome::Rewritten
    }

    fn subject(&self) -> Subject {
        Subject { insts: vec![self.inst], ..Subject::default() }
    }

    fn title(&self, _: &Function) -> String {
        format!("Watch {} {}", self.kind.noun(), self.number)
    }

    fn sentence(&self, _: &Function) -> String {
        match self.kind {
            SiteKind::CallTarget => format!(
                "Call-target site {} records where this indirect call goes, so that a frequent target can later be \
                 called directly.",
                self.number
            ),
            SiteKind::Size => format!(
                "Size site {} records the sizes of this memory operation, so that a frequent size can later \
                 get code of its own.",
                self.number
            ),
        }
    }

    fn ledgers(&self, _: &Context<'_>) -> Vec<Ledger> {
        Vec::new()
    }
}
