//! How a block's frequency follows from its predecessors', and from the scale of the loop that it heads.

use super::Explanation;
use crate::analysis::Summary;
use crate::edit::{Entry, Ledger};
use crate::graph::Count;
use crate::ir::BlockId;
use crate::passes::wording::block_name;
use crate::view::diff::whole_block;
use crate::view::labels::evidence_text;
use crate::view::moment::Moment;
use crate::view::numbers::{short_count, short_frequency};
use crate::view::snapshot::{BlockState, Snapshot};

fn short(frequency: f64) -> String {
    short_frequency(frequency.log2())
}

/// Nothing if the function has no such block.
pub fn explain_block(moment: Moment<'_>, snapshot: &Snapshot, block: BlockId) -> Option<Explanation> {
    let state = snapshot.block(block)?;
    let frequency = snapshot.frequencies.relative(block);
    let count = state.count.and_then(|count| count.known());
    let count =
        count.map(|(count, evidence)| format!(" Count: {}. {}", short_count(count), evidence_text(evidence)));
    let (answer, ledgers) = if !state.is_reachable {
        ("No path from the entry leads here, so it never runs.".into(), Vec::new())
    } else if block == moment.function.entry() {
        ("The entry runs once for each call.".into(), Vec::new())
    } else {
        let exact = state.exact.map(|exact| format!(" The exact frequency is {}.", short(exact)));
        let answer = match state.count.and_then(Count::recovered) {
            Some(0) => format!(
                "It never ran. From the weights alone, LLVM takes it to run {frequency} times for each call."
            ),
            _ => format!("It runs {frequency} times for each call, says LLVM.{}", exact.unwrap_or_default()),
        };
        (answer, ledgers(moment, snapshot, state))
    };
    let origin = state.machine.as_ref().map(|machine| match &machine.origin {
        Some(origin) => format!(" It came from the IR block %{origin}."),
        None => " It came from no IR block.".into(),
    });
    Some(Explanation {
        title: block_name(moment.function, block),
        answer: answer + &count.unwrap_or_default() + &origin.unwrap_or_default(),
        listing: Some(whole_block(state, None)),
        trials: Vec::new(),
        ledgers,
    })
}

fn ledgers(moment: Moment<'_>, snapshot: &Snapshot, state: &BlockState) -> Vec<Ledger> {
    let Summary { cfg, loops, regions, .. } = Summary::of(moment.module, moment.function);
    let function = moment.function;
    let frequencies = &snapshot.frequencies;
    let mut sources: Vec<_> = cfg.reachable_predecessors(state.id).collect();
    sources.sort_by_key(|&from| cfg.rank(from));
    sources.dedup();
    let (latches, entries): (Vec<_>, Vec<_>) =
        sources.iter().partition(|&&from| loops.is_back_edge(from, state.id));

    let flow = |sources: Vec<BlockId>, title: &str| {
        let mut rows = Vec::new();
        let mut sum = 0.0;
        for from in sources {
            let chance = moment.carried.probabilities.of_destination(function, from, state.id);
            let source = frequencies.relative(from);
            let share = frequencies.relative(from).times(chance);
            let figures =
                vec![short_frequency(source.log2()), chance.percent(), short_frequency(share.log2())];
            rows.push(Entry { label: block_name(function, from), is_code: false, figures });
            sum += share.to_f64();
        }
        let columns = vec!["From", "Runs", "Edge", "Brings"];
        (
            Ledger {
                title: title.into(),
                columns,
                rows,
                result: format!("Sum = {}", short(sum)),
                note: String::new(),
            },
            sum,
        )
    };
    let frequency = frequencies.relative(state.id).to_f64();
    let (arriving, entering) =
        flow(entries, if latches.is_empty() { "Why this frequency?" } else { "Entering the loop" });
    let mut ledgers = vec![arriving];
    let mut sum = entering;
    if let Some(region) = regions.innermost(state.id).filter(|_| !latches.is_empty()) {
        let (returning, _) = flow(latches, "Coming round again");
        let scale = frequencies.scale(region).map(|scale| scale.to_f64());
        let note = scale_note(scale);
        let scale = scale.unwrap_or(frequency / entering);
        sum *= scale;
        let rows = vec![Entry::words("Entering", short(entering)), Entry::words("Loop scale", short(scale))];
        let result = format!("{} × {} = {}", short(entering), short(scale), short(entering * scale));
        ledgers.extend([
            returning,
            Ledger { title: "Why this frequency?".into(), rows, result, note, ..Ledger::default() },
        ]);
    }
    let is_in_irreducible = |block| regions.around(block).any(|region| regions.get(region).is_irreducible);
    let is_approximate = sources.iter().copied().chain([state.id]).any(is_in_irreducible);
    if let Some(last) = ledgers.last_mut().filter(|_| is_approximate && short(sum) != short(frequency)) {
        last.note = format!(
            "That is not LLVM's {}, because of an irreducible loop. LLVM sends one round of flow \
             through it from all of its headers at once and scales the result, so the sums there need \
             not balance.",
            short(frequency)
        );
    }
    ledgers.extend(state.exact.map(|exact| approximation(frequency, exact)));
    ledgers
}

fn scale_note(scale: Option<f64>) -> String {
    let Some(scale) = scale else {
        return "Nothing leaves this loop. LLVM takes it to repeat 4,096 times.".into();
    };
    let back = 100.0 * (1.0 - 1.0 / scale);
    format!(
        "{back:.2}% of the runs of the header lead back to it, so the scale is 1 / (1 − {:.4}).",
        back / 100.0
    )
}

fn approximation(frequency: f64, exact: f64) -> Ledger {
    let note = if exact.is_finite() {
        "LLVM approximates an irreducible region: it sends one round of mass through it, from headers \
         that start equal. The exact frequency solves the sums of all blocks at once."
    } else {
        "Control never leaves the loop around this block, so it runs without end. LLVM needs a number."
    };
    Ledger {
        title: "LLVM's frequency is not the exact one".into(),
        rows: vec![Entry::words("LLVM", short(frequency)), Entry::words("Exact", short(exact))],
        note: note.into(),
        ..Ledger::default()
    }
}
