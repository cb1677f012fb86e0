//! Questions about the shape of the graph.

use super::{Candidate, Problem, Scope};
use crate::edit::is_critical;
use crate::ir::{BlockId, Opcode, Printer};
use crate::passes::wording::{counted, inst_name};

pub fn merge_block(scope: &Scope<'_>) -> Option<Problem> {
    scope.among_blocks("Click a block where two paths join.".into(), |block| {
        let count = scope.function.predecessors(block).count();
        (count > 1, format!("{} has {}.", scope.name(block), counted(count, "predecessor")))
    })
}

pub fn phi_value(scope: &Scope<'_>) -> Option<Problem> {
    let function = scope.function;
    let choosing = |block| {
        function
            .phis(block)
            .find(|&phi| function.operands(phi).any(|value| value != function.operand(phi, 0)))
    };
    let block = scope.pick(|block| choosing(block).is_some())?;
    let phi = choosing(block)?;
    let (taken, from) = function.incoming(phi).last()?;
    let name = inst_name(function, phi);
    let mut seen = rustc_hash::FxHashSet::default();
    let option = |(value, source)| {
        let label = Printer::stable(scope.moment.module, function).capture(|printer| printer.value(value));
        let why = format!(
            "{name} takes {label} when control comes from {}.",
            scope.name(if value == taken { from } else { source })
        );
        (Candidate { label, spot: None }, (value == taken, why))
    };
    let prompt = format!(
        "Control arrives in {} from {}. Which value does {name} take?",
        scope.name(block),
        scope.name(from)
    );
    Problem::among(prompt, function.incoming(phi).filter(|&(value, _)| seen.insert(value)).map(option))
}

pub fn dominator(scope: &Scope<'_>) -> Option<Problem> {
    let tree = &scope.summary.dominators;
    let cfg = &scope.summary.cfg;
    let is_telling =
        |block| tree.parent(block).is_some_and(|parent| !cfg.predecessors(block).contains(&parent));
    let block = scope.pick(is_telling).or_else(|| scope.pick(|block| tree.parent(block).is_some()))?;
    let name = scope.name(block);
    scope.among_blocks(format!("Click the immediate dominator of {name}."), |other| {
        let other_name = scope.name(other);
        if tree.parent(block) == Some(other) {
            (true, format!("Every path to {name} passes {other_name}, and no such block is nearer."))
        } else if other == block {
            (false, "A block dominates itself, but its immediate dominator is another block.".into())
        } else if tree.is_reachable(other) && tree.dominates(other, block) {
            (false, format!("{other_name} does dominate {name}, but a nearer block does too."))
        } else {
            (false, format!("Some path from the entry reaches {name} without passing {other_name}."))
        }
    })
}

pub fn back_edge(scope: &Scope<'_>) -> Option<Problem> {
    scope.among_edges("Click a back edge.".into(), scope.edges(), |edge, to| {
        let is_back = scope.summary.loops.is_back_edge(edge.from, to);
        let from = scope.name(edge.from);
        let to = scope.name(to);
        (
            is_back,
            if is_back {
                format!("{to} dominates {from}, so {to} is a header and {from} its latch.")
            } else {
                format!("{to} does not dominate {from}.")
            },
        )
    })
}

pub fn critical_edge(scope: &Scope<'_>) -> Option<Problem> {
    let function = scope.function;
    scope.among_edges("Click an edge that is critical.".into(), scope.edges(), |edge, to| {
        let leaving = counted(function.successors(edge.from).len(), "successor");
        let arriving = counted(function.predecessors(to).count(), "predecessor");
        (
            is_critical(function, edge),
            format!("{} has {leaving}, and {} has {arriving}.", scope.name(edge.from), scope.name(to)),
        )
    })
}

pub fn shared_exit(scope: &Scope<'_>) -> Option<Problem> {
    let loops = &scope.summary.loops;
    let cfg = &scope.summary.cfg;
    scope.among_blocks("Click a loop exit that is not dedicated.".into(), |block| {
        let sources = cfg.predecessors(block);
        let name = scope.name(block);
        let left: Vec<_> = sources
            .iter()
            .filter_map(|&from| loops.innermost(from))
            .filter(|&id| !loops.contains(id, block))
            .collect();
        match left.iter().find_map(|&id| sources.iter().find(|&&from| !loops.contains(id, from))) {
            Some(&outsider) => (
                true,
                format!("A loop exits to {name}, and {} leads there from outside it.", scope.name(outsider)),
            ),
            None if left.is_empty() => (false, format!("No loop exits to {name}.")),
            None => (false, format!("{name} is an exit, but only its loop leads there.")),
        }
    })
}

pub fn landing_pad(scope: &Scope<'_>) -> Option<Problem> {
    let function = scope.function;
    scope.among_blocks("Click a block in which an exception lands.".into(), |block| {
        let is_pad = function.pad(block).is_some_and(|pad| function.opcode(pad) == Opcode::LandingPad);
        let how = if is_pad {
            "starts with 'landingpad', and only unwind edges lead there"
        } else {
            "has no 'landingpad'"
        };
        (is_pad, format!("{} {how}.", scope.name(block)))
    })
}

pub fn irreducible_entry(scope: &Scope<'_>) -> Option<Problem> {
    let regions = &scope.summary.regions;
    let cfg = &scope.summary.cfg;
    let way_in = |block: BlockId| {
        let region = regions.around(block).find(|&id| regions.get(id).is_irreducible)?;
        cfg.reachable_predecessors(block).find(|&from| regions.around(from).all(|id| id != region))
    };
    scope.among_blocks("Click a block at which the irreducible cycle can be entered.".into(), |block| {
        match way_in(block) {
            Some(from) => (
                true,
                format!(
                    "{} leads into the cycle at {}, and it has another way in too.",
                    scope.name(from),
                    scope.name(block)
                ),
            ),
            None => (false, format!("No edge enters such a cycle at {}.", scope.name(block))),
        }
    })
}
