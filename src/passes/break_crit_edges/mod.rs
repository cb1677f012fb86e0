//! Splits every critical edge, so that code placed on an edge runs on that edge alone.

mod exits;
mod reasons;

use cranelift_entity::SecondaryMap;

use self::exits::Exits;
use self::reasons::{CriticalEdge, Decision, Obstacle};
use super::{Action, Pass};
use crate::analysis::LOOP_METADATA;
use crate::edit::graph::{Lcssa, check_split_edge};
use crate::edit::{Edit, is_critical};
use crate::ir::BlockId;

pub const PASS: Pass = Pass {
    name: "break-crit-edges",
    summary: "Puts a block on every critical edge",
    action: Action::Transform { run: |edit, _| run(edit), idle: IDLE },
};

pub const PRESERVING_LCSSA: Pass = Pass {
    name: "break-crit-edges<preserve-lcssa>",
    summary: "The same, with new phis where a split would break LCSSA form",
    action: Action::Transform {
        run: |edit, _| {
            edit.require_loops();
            split_all(edit, Lcssa::Preserve);
        },
        idle: IDLE,
    },
};

const IDLE: &str = "No edge is critical.";

/// LLVM copies loop metadata to every new branch, whether or not that is a latch.
const INHERITED_METADATA: &[&str] = &["dbg", LOOP_METADATA];

pub fn run(edit: &mut Edit<'_>) {
    split_all(edit, Lcssa::Ignore);
}

fn split_all(edit: &mut Edit<'_>, lcssa: Lcssa) {
    let function = edit.function();
    let edges: Vec<_> = function.blocks().flat_map(|block| function.edges(block)).collect();
    let mut predecessors = SecondaryMap::<BlockId, usize>::new();
    for &edge in &edges {
        predecessors[function.destination(edge)] += 1;
    }
    let exits = Exits::of(edit);
    for edge in edges {
        let function = edit.function();
        if !is_critical(function, edge) {
            continue;
        }
        let to = function.destination(edge);
        let case = function.case_of(edge);
        let successors = function.successors(edge.from).len();
        let critical = CriticalEdge { edge, to, case, successors, predecessors: predecessors[to] };
        let others = check_split_edge(function, edge)
            .map_err(Obstacle::OfEdge)
            .and_then(|()| exits.others(edit, edge));
        let others = match others {
            Ok(others) => others,
            Err(obstacle) => {
                edit.decide(Decision { critical, result: Err(obstacle) });
                continue;
            }
        };
        edit.forget_memory();
        edit.step(|edit| {
            let middle = edit.split_edge(edge, INHERITED_METADATA);
            let must_close = lcssa == Lcssa::Preserve && edit.loops().is_exit_edge(edge.from, to);
            let phis = if must_close { edit.close_loop_exit(middle, &[edge.from], to) } else { Vec::new() };
            Decision { critical, result: Ok((middle, phis)) }
        });
        if !others.is_empty() {
            predecessors[to] -= others.len() - 1;
            let exit = exits::dedicate(edit, to, &others, lcssa);
            predecessors[exit] = others.len();
        }
    }
}
