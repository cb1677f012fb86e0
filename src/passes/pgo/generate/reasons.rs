//! The words for placing counters.

use crate::edit::{Entry, Ledger, Place};
use crate::ir::InstId;
use crate::passes::pgo::plan::{Counter, Plan};
use crate::passes::why::{Why, why};
use crate::passes::wording::counted;
use crate::profile::SiteKind;

/// The function's place in the profile.
pub fn named(plan: &Plan) -> Why {
    let Plan { hash, edges, .. } = *plan;
    let counters = plan.edge_counters();
    let selects = plan.selects.len();
    let title = format!("{} for {}", counted(counters, "counter"), counted(edges, "edge"));
    let name = String::from_utf8_lossy(&plan.name.bytes()).escape_debug().to_string();
    why!(title, counters, edges, name, hash; "{title}",
        "The tree leaves {counters} of {edges} edges to be counted. The profile will know the function \
         as '{name}', with the hash {hash} for the shape of its graph.")
    .accepted()
    .ledger(move |_| Ledger {
        title: "How many counters?".into(),
        rows: vec![
            Entry::words("Edges, with the fake ones from and to the caller", edges),
            Entry::words("Edges that go without a counter", format!("−{}", edges - counters)),
            Entry::words("Selects", format!("+{selects}")),
        ],
        result: counted(counters + selects, "counter"),
        note: "The hash covers every edge and the numbers of selects and value sites, and no other \
             code."
            .into(),
        ..Ledger::default()
    })
}

pub fn edge_counter(counter: Counter, number: u32) -> Why {
    let Counter { link, block, .. } = counter;
    let cause = match link.place {
        Place::Edge(_) if link.is_critical => "which was made for it",
        Place::Edge(_) if link.from == Some(block) => "which has no other way out",
        Place::Exit(_) => "which leaves the function",
        _ => "which has no other way in",
    };
    why!(number, link, block, cause; "Counter {number}: {link}",
        "Counter {number} counts the edge {link}. It stands in {block}, {cause}.")
    .about(counter.subject())
}

pub fn select_counter(select: InstId, number: u32) -> Why {
    why!(select, number; "Counter {number}: select {select}",
        "The select {select} is a branch without edges. Counter {number} adds up its condition, and the \
         rest of its block's count is how often that was false.")
}

pub fn value_site(inst: InstId, kind: SiteKind, number: u32) -> Why {
    let noun = kind.noun();
    let why = match kind {
        SiteKind::CallTarget => why!(noun, number; "Watch {noun} {number}",
            "Call-target site {number} records where this indirect call goes, so that a frequent target \
             can later be called directly."),
        SiteKind::Size => why!(noun, number; "Watch {noun} {number}",
            "Size site {number} records the sizes of this memory operation, so that a frequent size can \
             later get code of its own."),
    };
    why.about(inst.into())
}
