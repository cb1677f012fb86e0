//! Threads the edges on which the block's condition is known: they get a copy of the block that jumps to the right
//! successor. The edges to one successor are threaded at a time, and share their copy.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{State, condition, ends_in, loneliest_successor, two_blocks, unanimous};
use crate::edit::graph::{check_split_predecessors, default_of};
use crate::edit::{Context, Edit, Entry, Ledger, Subject};
use crate::ir::{BlockId, Function, Opcode, Value};
use crate::passes::jump_threading::copy::{gather, reroute};
use crate::passes::jump_threading::cost::Bill;
use crate::passes::jump_threading::known::{Evidence, Known, Search, Wanted};
use crate::passes::jump_threading::state::Refusal;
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

pub fn thread(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let Some(condition) = condition(edit.function(), block) else { return false };
    let wanted = if ends_in(edit.function(), block, Opcode::IndirectBr) {
        Wanted::BlockAddress
    } else {
        Wanted::Integer
    };
    let end = edit.function().terminator(block);
    if state.is_header(block) {
        // LLVM does not ask, so the question must not colour later answers.
        if edit.is_recording() && state.is_news(block, Refusal::Header) {
            let known = state
                .values
                .aside(|values| Search::new(edit.facts(), values, end, true).run(condition, wanted));
            let routes = routes(edit, block, known);
            explain_header(edit, block, condition, &routes);
        }
        return false;
    }
    let known = Search::new(edit.facts(), &mut state.values, end, false).run(condition, wanted);
    if known.is_empty() {
        return two_blocks::thread(edit, state, block, condition);
    }
    let routes = routes(edit, block, known);
    unanimous::fold(edit, state, block, condition, &routes)
        || thread_most_popular(edit, state, block, condition, routes)
}

/// One for each predecessor whose edges can be led elsewhere.
fn routes(edit: &mut Edit<'_>, block: BlockId, known: Vec<Known>) -> Vec<Route> {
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
        if (to.is_some() || function.is_undefined(value))
            && seen.insert(from)
            && !ends_in(function, from, Opcode::IndirectBr)
        {
            routes.push(Route { from, value, to, evidence });
        }
    }
    routes
}

fn thread_most_popular(
    edit: &mut Edit<'_>,
    state: &mut State<'_>,
    block: BlockId,
    condition: Value,
    mut routes: Vec<Route>,
) -> bool {
    let Some(first) = routes.first().cloned() else { return false };
    let is_into_header = |route: &Route| route.to.is_some_and(|to| state.is_header(to));
    if !routes.iter().all(is_into_header) {
        routes.retain(|route| !is_into_header(route));
    }
    let function = edit.function();
    let choice =
        if routes.iter().all(is_into_header) { first.to } else { most_popular(function, block, &routes) };
    routes.retain(|route| route.to == choice);
    let to = choice.unwrap_or_else(|| loneliest_successor(function, block));
    let from = routes[0].from;
    let grounds = grounds(condition, block, &routes);
    if to == block {
        return false;
    }
    if state.is_header(to) {
        let why = why!(from, block, to; "Do not thread {from} into the loop header {to}", "{from} could go to {to} without passing {block}.")
            .and(grounds)
            .and(why!(to; "", "But {to} is a loop header. One more edge into it could make the loop irreducible, or give it a second latch."));
        return state.refuse(edit, block, Refusal::IntoHeader(to), why);
    }
    let bill = match Bill::of(edit, state, block).and_then(Bill::approved) {
        Ok(bill) => bill,
        Err(objection) => {
            let why = why!(from, block, to; "Do not thread {from} past {block}", "With a copy of {block}, {from} could go straight to {to}.");
            return state.refuse(edit, block, Refusal::Cost, why.and(grounds).and(objection));
        }
    };
    let edges = |from| function.successors(from).filter(move |&next| next == block).map(move |_| from);
    let sources: Vec<_> = routes.iter().flat_map(|route| edges(route.from)).collect();
    if check_split_predecessors(function, block, &sources).is_err() {
        return false;
    }
    state.require_profile(edit, block);
    let from = match sources[..] {
        [only] => only,
        _ => {
            let purpose = why!(block, to; "", "On all of them {block} goes on to {to}, so they can share one copy of it.");
            gather(edit, state, block, &sources, ".thr_comm", purpose)
        }
    };
    lead_past(edit, state, [from, block, to], grounds.and(bill.remark()));
    true
}

/// The first successor of those that the most routes lead to. Nothing if all routes are free to go anywhere.
fn most_popular(function: &Function, block: BlockId, routes: &[Route]) -> Option<BlockId> {
    let mut votes = FxHashMap::<_, usize>::default();
    for to in routes.iter().filter_map(|route| route.to) {
        *votes.entry(to).or_default() += 1;
    }
    let most = votes.values().max()?;
    function.successors(block).find(|to| votes.get(to) == Some(most))
}

/// The step itself. `remarks` are the sentences on what is known and what it costs.
pub fn lead_past(edit: &mut Edit<'_>, state: &mut State<'_>, [from, block, to]: [BlockId; 3], remarks: Why) {
    state.values.thread_edge(edit.function(), block, to);
    edit.step(|edit| {
        let copy = reroute(edit, state, [from, block], Some(to));
        let weights = state.profile.as_mut().and_then(|profile| profile.divert(edit, block, copy, to));
        why!(from, block, to; "Thread {from} past {block} to {to}",
            "When {block} is reached from {from}, it can go on to {to} without a test.")
        .and(remarks)
        .and(why!(from, copy; "", "So {from} gets the copy {copy}, which ends in a plain jump."))
        .and(weights)
        .about(Subject { blocks: vec![from, block, to], ..Subject::default() })
    });
}

/// A sentence on what is known on the first of `routes`, which lead to one place. A ledger has them all.
pub fn grounds(condition: Value, block: BlockId, routes: &[Route]) -> Why {
    let Route { from, value, evidence, .. } = routes[0].clone();
    let why = if evidence.subject() == Some(condition) {
        why!(from, evidence; "", "On the edge from {from}, {evidence}.")
    } else {
        why!(from, evidence, condition, value; "", "On the edge from {from}, {evidence}, so {condition} is {value}.")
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

fn explain_header(edit: &mut Edit<'_>, block: BlockId, condition: Value, routes: &[Route]) {
    let Some((route, to)) =
        routes.iter().find_map(|route| Some((route, route.to.filter(|&to| to != block)?)))
    else {
        return;
    };
    let why = why!(from = route.from, block, to; "Do not thread {from} past the loop header {block}", "With a copy of {block}, {from} could go straight to {to}.")
        .and(grounds(condition, block, std::slice::from_ref(route)))
        .and(why!(block; "", "But {block} is a loop header. A way around it could give the loop a second entry, and make it irreducible."));
    edit.decide(why.refused());
}
