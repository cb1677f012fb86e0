//! Threads the edges on which the block's condition is known: they get a copy of the block that jumps to the right
//! successor. The edges to one successor are threaded at a time, and share their copy.

use rustc_hash::FxHashMap;

use super::{State, condition, loneliest_successor, two_blocks, unanimous, wanted_by};
use crate::edit::Edit;
use crate::edit::graph::check_split_predecessors;
use crate::ir::{BlockId, Function, Value};
use crate::passes::jump_threading::copy::{gather, lead_past};
use crate::passes::jump_threading::cost::Bill;
use crate::passes::jump_threading::known::Search;
use crate::passes::jump_threading::routes::{Route, grounds, routes};
use crate::passes::jump_threading::state::Refusal;
use crate::passes::why::why;

pub fn thread(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let Some(condition) = condition(edit.function(), block) else { return false };
    let wanted = wanted_by(edit.function(), block);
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
        let why = why!(from, block, to; "Do not thread {from} into the loop header {to}",
            "With a copy of {block}, {from} could go straight to {to}.");
        let objection = why!(to; "",
            "But {to} is a loop header. One more edge into it could make the loop irreducible, or give it a \
             second latch.");
        return state.refuse(edit, block, Refusal::IntoHeader(to), why.and(grounds).and(objection));
    }
    let bill = match Bill::of(edit, state, block).and_then(Bill::approved) {
        Ok(bill) => bill,
        Err(objection) => {
            let why = why!(from, block, to; "Do not thread {from} past {block}",
                "With a copy of {block}, {from} could go straight to {to}.");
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
            let purpose = why!(block, to; "",
                "On all of them {block} goes on to {to}, so they can share one copy of it.");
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

fn explain_header(edit: &mut Edit<'_>, block: BlockId, condition: Value, routes: &[Route]) {
    let Some((route, to)) =
        routes.iter().find_map(|route| Some((route, route.to.filter(|&to| to != block)?)))
    else {
        return;
    };
    let why = why!(from = route.from, block, to; "Do not thread {from} past the loop header {block}",
        "With a copy of {block}, {from} could go straight to {to}.");
    let objection = why!(block; "",
        "But {block} is a loop header. A way around it could give the loop a second entry, and make it \
         irreducible.");
    edit.decide(why.and(grounds(condition, block, std::slice::from_ref(route))).and(objection).refused());
}
