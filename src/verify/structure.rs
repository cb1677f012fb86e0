//! Blocks fit together: phis match predecessors, and pads are entered by unwinding alone.

use rustc_hash::FxHashMap;

use super::{Faults, spell};
use crate::analysis::Cfg;
use crate::ir::{BlockId, Function, InstId, Module, Opcode, Value};

pub fn check(module: &Module, function: &Function, cfg: &Cfg, faults: &mut Faults) {
    for &from in cfg.predecessors(cfg.entry()).iter().rev() {
        let entry = function.block_name(cfg.entry());
        faults.add(function.terminator(from), format!("nothing may branch to the entry block %{entry}"));
    }
    for &block in cfg.blocks() {
        leading_instructions(function, block, faults);
        faults.check(function.terminator(block), || unwind_edges(function, block));
        let mut predecessors = Vec::new();
        for phi in function.phis(block) {
            if predecessors.is_empty() {
                predecessors.extend(cfg.predecessors(block));
                predecessors.sort_unstable();
            }
            faults.check(phi, || phi_entries(module, function, phi, &predecessors));
        }
    }
}

fn leading_instructions(function: &Function, block: BlockId, faults: &mut Faults) {
    let rest = function.insts(block).skip_while(|&inst| function.opcode(inst) == Opcode::Phi).skip(1);
    for inst in rest {
        match function.opcode(inst) {
            Opcode::Phi => {
                faults.add(inst, "a phi must come before all other instructions of its block".into())
            }
            pad if pad.is_pad() => {
                faults.add(inst, format!("a {} must be the first instruction after the phis", pad.keyword()));
            }
            _ => {}
        }
    }
}

fn unwind_edges(function: &Function, block: BlockId) -> Result<(), String> {
    let terminator = function.terminator(block);
    for (index, to) in function.successors(block).enumerate() {
        let unwinds = match function.opcode(terminator) {
            Opcode::Invoke => index == 1,
            opcode => matches!(opcode, Opcode::CatchSwitch | Opcode::CleanupRet),
        };
        let name = function.block_name(to);
        match (unwinds, function.pad(to).map(|pad| function.opcode(pad))) {
            (true, None) => {
                return Err(format!(
                    "this unwinds to %{name}, which does not start with a pad such as 'landingpad'"
                ));
            }
            (false, Some(pad)) => {
                return Err(format!(
                    "%{name} starts with a {}, so only unwinding may enter it",
                    pad.keyword()
                ));
            }
            _ => {}
        }
    }
    Ok(())
}

/// `predecessors` is sorted, and has a block once for each of its edges.
fn phi_entries(
    module: &Module,
    function: &Function,
    phi: InstId,
    predecessors: &[BlockId],
) -> Result<(), String> {
    let mut entries: Vec<(Value, BlockId)> = function.incoming(phi).collect();
    entries.sort_by_key(|&(_, from)| from);
    if !entries.iter().map(|(_, from)| from).eq(predecessors) {
        return Err(count_mismatch(function, phi, predecessors));
    }
    // In a draft, each use of a value that could not be read has a stand-in of its own.
    entries.retain(|(value, _)| value.as_inst().is_none_or(|inst| function.block_of(inst).is_some()));
    match entries.windows(2).find(|pair| pair[0].1 == pair[1].1 && pair[0].0 != pair[1].0) {
        Some(&[(first, from), (second, _)]) => {
            let first = spell(module, function, first);
            let second = spell(module, function, second);
            Err(format!("this phi has two values for %{}: {first} and {second}", function.block_name(from)))
        }
        _ => Ok(()),
    }
}

fn count_mismatch(function: &Function, phi: InstId, predecessors: &[BlockId]) -> String {
    let listed = function.inst(phi).incoming_blocks();
    let mut counts: FxHashMap<BlockId, (usize, usize)> = FxHashMap::default();
    for &from in listed {
        counts.entry(from).or_default().0 += 1;
    }
    for &from in predecessors {
        counts.entry(from).or_default().1 += 1;
    }
    let from =
        listed.iter().chain(predecessors).find(|from| counts[from].0 != counts[from].1).expect("they differ");
    let name = function.block_name(*from);
    match counts[from] {
        (0, _) => format!("this phi has no entry for its predecessor %{name}"),
        (_, 0) => format!("this phi has an entry for %{name}, which is not a predecessor of its block"),
        (entries, edges) => {
            format!("this phi needs one entry for each edge from %{name}: {edges}, not {entries}")
        }
    }
}
