//! Where a terminator goes for each predecessor on whose edge its condition is known, and the words for that.

use rustc_hash::{FxHashMap, FxHashSet};

use super::known::{Evidence, Known};
use crate::edit::graph::default_of;
use crate::edit::{Context, Edit, Entry, Ledger};
use crate::ir::{BlockId, Opcode, Value};
use crate::passes::why::{Mention, Why, why};
use crate::passes::wording::counted;

/// Where the terminator goes when the block is entered from `from`.
#[derive(Clone)]
pub struct Route {
    pub from: BlockId,
    pub value: Value,
    /// Nothing if the value is undefined, so that any successor will do.
    pub to: Option<BlockId>,
    pub evidence: Evidence,
}

/// One for each predecessor whose edges can be led elsewhere.
pub fn routes(edit: &mut Edit<'_>, block: BlockId, known: Vec<Known>) -> Vec<Route> {
    let function = edit.function();
    let cases: FxHashMap<_, _> = function
        .edges(block)
        .filter_map(|edge| Some((Value::Const(function.case_of(edge)?), function.destination(edge))))
        .collect();
    let mut seen = FxHashSet::default();
    let mut routes = Vec::new();
    for Known { from, constant, evidence } in known {
        let value = edit.intern(constant);
        let function = edit.function();
        let to = match function.opcode(function.terminator(block)) {
            _ if function.is_undefined(value) => None,
            Opcode::Br => function.successors(block).nth((function.int_value(value) == Some(0)).into()),
            Opcode::Switch => Some(cases.get(&value).copied().unwrap_or(default_of(function, block))),
            _ => function.addressed_block(value).filter(|&to| function.successors(block).any(|it| it == to)),
        };
        let is_indirect = function.opcode(function.terminator(from)) == Opcode::IndirectBr;
        if (to.is_some() || function.is_undefined(value)) && seen.insert(from) && !is_indirect {
            routes.push(Route { from, value, to, evidence });
        }
    }
    routes
}

/// A sentence on what is known on the first of `routes`, which lead to one place. A ledger has them all.
pub fn grounds(condition: Value, block: BlockId, routes: &[Route]) -> Why {
    let Route { from, value, evidence, .. } = routes[0].clone();
    let why = if evidence.subject() == Some(condition) {
        why!(from, evidence; "", "On the edge from {from}, {evidence}.")
    } else {
        why!(from, evidence, condition, value; "",
            "On the edge from {from}, {evidence}, so {condition} is {value}.")
    };
    let freedom = routes[0].to.is_none().then(|| why!(block; "", "So {block} may go anywhere."));
    if routes.len() == 1 {
        return why.and(freedom);
    }
    let others = counted(routes.len() - 1, "other predecessor");
    let routes = routes.to_vec();
    why.and(freedom)
        .and(why!(others; "", "The branch goes the same way for {others}."))
        .ledger(move |before| ledger(before, condition, &routes))
}

fn ledger(before: &Context<'_>, condition: Value, routes: &[Route]) -> Ledger {
    let function = before.function;
    let row = |route: &Route| {
        Entry::code(route.from.word(function), [route.evidence.word(function), route.value.word(function)])
    };
    Ledger {
        title: format!("What is known of {}", condition.word(function)),
        columns: vec!["From", "Fact", "Value"],
        rows: routes.iter().map(row).collect(),
        result: match routes[0].to {
            Some(to) => format!("all go to {}", to.word(function)),
            None => "all may go anywhere".into(),
        },
        ..Ledger::default()
    }
}
