//! The words for what is written into the IR once the counts are known.

use super::reasons::times;
use crate::edit::{Entry, Ledger};
use crate::ir::{BlockId, InstId};
use crate::passes::why::{Why, why};
use crate::passes::wording::counted;
use crate::profile::SiteKind;

/// What the profile makes of a function as a whole.
#[derive(Clone, Copy)]
pub enum Heat {
    Hot { entries: u64, threshold: u64 },
    Cold { hottest: u64, threshold: u64 },
    NeverRan,
}

const SHOWN_WEIGHTS: usize = 8;

pub fn no_profile() -> Why {
    why!(; "No profile", "There are no counters to read: load a profile, or run the program.").refused()
}

pub fn select(select: InstId, taken: u64, total: u64) -> Why {
    let times = times(taken);
    match total.checked_sub(taken) {
        Some(rest) => why!(select, times, total, taken, rest; "Weigh select {select}",
            "The condition of the select {select} was true {times} out of {total}, so its weights are in \
             the ratio {taken} : {rest}."),
        None => why!(select, times, total; "Weigh select {select}",
            "The condition of the select {select} was true {times}, more than its block's count of \
             {total}, which is raised to that."),
    }
}

pub fn entry(count: u64) -> Why {
    why!(count, times = times(count); "Entry count {count}",
        "The function was entered {times}, which becomes its entry count.")
}

pub fn branch(block: BlockId, weights: &[u32], divisor: u64) -> Why {
    let mut shown: Vec<_> = weights.iter().take(SHOWN_WEIGHTS).map(u32::to_string).collect();
    if weights.len() > SHOWN_WEIGHTS {
        shown.push("…".into());
    }
    let scaled = if divisor > 1 { format!(", divided by {divisor} to fit 32 bits,") } else { String::new() };
    why!(block, scaled, weights = shown.join(" : "); "Weigh the edges of {block}",
        "The counts of the edges out of {block}{scaled} become its branch weights, {weights}.")
}

pub fn never_left(block: BlockId) -> Why {
    why!(block; "No weights for {block}",
        "{block} ran, but none of its edges has a count, so it gets no weights. The program may have \
         ended inside it.")
    .refused()
}

pub fn name() -> Why {
    why!(; "Keep the profile's name",
        "The function's name in the profile is not its own, so it is kept as !PGOFuncName.")
}

pub fn values(inst: InstId, kind: SiteKind, total: u64, values: Vec<(String, u64)>) -> Why {
    let listed: Vec<_> = values.iter().map(|(value, count)| format!("{value} ({count})")).collect();
    why!(noun = kind.noun(), times = times(total), listed = listed.join(", "); "Note the {noun}s",
        "This call ran {times}, and its most frequent {noun}s are noted on it: {listed}.")
    .about(inst.into())
    .ledger(move |_| {
        let rows = values.iter().map(|(value, count)| Entry::code(value.clone(), [count.to_string()]));
        let rows = rows.chain([Entry::words("In all", total)]).collect();
        Ledger { title: "What was seen here?".into(), rows, ..Ledger::default() }
    })
}

pub fn other_sites(kind: SiteKind, here: usize, there: usize) -> Why {
    why!(noun = kind.noun(), sites = counted(here, "site"), there; "Ignore the {noun}s",
        "The function has {sites} for {noun}s and the profile has {there}, so those values are ignored.")
    .refused()
}

pub fn header(block: BlockId, count: u64, is_irreducible: bool) -> Why {
    let role = if is_irreducible {
        "is a header of an irreducible loop"
    } else {
        "is a target of an indirectbr and may become a header of an irreducible loop"
    };
    why!(block, role, count; "Header weight of {block}",
        "{block} {role}, so its count, {count}, is kept to tell how flow divides among such headers.")
}

pub fn corrected_entry(old: u64, new: u64, recovered: f64, implied: f64) -> Why {
    why!(old, new, recovered, implied; "Correct the entry count to {new}",
        "The blocks' counts add up to {recovered}, but LLVM's frequencies would give {implied}, so the \
         entry count is scaled from {old} to {new}.")
}

pub fn heat(heat: Heat) -> Why {
    match heat {
        Heat::Hot { entries, threshold } => why!(times = times(entries), threshold; "The function is hot",
            "The function was entered {times}, and a count is hot from {threshold} up, so it is marked \
             inlinehint.")
        .ledger(move |_| Ledger {
            title: "Is the function hot?".into(),
            rows: vec![Entry::words("Entry count", entries), Entry::words("Hot from", threshold)],
            note: "The hot counters are the largest ones, which together make up 99% of all that was \
                 counted."
                .into(),
            ..Ledger::default()
        }),
        Heat::Cold { hottest, threshold } => why!(times = times(hottest), threshold; "The function is cold",
            "The function's hottest block ran {times}, and a count is cold up to {threshold}, so it is \
             marked cold.")
        .ledger(move |_| Ledger {
            title: "Is the function cold?".into(),
            rows: vec![
                Entry::words("Count of its hottest block", hottest),
                Entry::words("Cold up to", threshold),
            ],
            note: "The cold counters are the smallest ones, the last millionth of all that was counted."
                .into(),
            ..Ledger::default()
        }),
        Heat::NeverRan => why!(; "The function is cold",
            "The function never ran while others did, so it is marked cold."),
    }
}

pub fn said_to_be_hot() -> Why {
    why!(; "Not marked cold", "The profile finds the function cold, but it is marked hot, and stays so.")
        .refused()
}
