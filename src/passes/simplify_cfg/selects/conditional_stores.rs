//! `if (a) *p = x; if (b) *p = y;` becomes `if (a | b) *p = b ? y : x;`. The two `if`s are left with nothing but
//! arithmetic, and other transforms turn them into selects.

use super::budget::{Budget, ONE_SIDE};
use crate::analysis::effects::Effects;
use crate::edit::graph::joint_weights;
use crate::edit::{Edit, ValueMap};
use crate::ir::{BlockId, Edge, Flag, Flags, Function, InstId, Opcode, Position, Use, Value};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::reweighed;
use crate::passes::simplify_cfg::{State, Why, why};

/// An `if`, with or without `else`, that holds just one store.
struct Guarded {
    head: BlockId,
    sides: Vec<BlockId>,
    join: BlockId,
    store: InstId,
    /// The edge of `head` that leads to the store.
    edge: Edge,
}

impl Guarded {
    fn at(function: &Function, head: BlockId) -> Option<Self> {
        function.branch_condition(head)?;
        let [yes, no] = [0, 1].map(|index| function.destination(Edge { from: head, index }));
        let join = if function.jump_target(yes) == Some(no) { no } else { function.jump_target(no)? };
        let sides: Vec<_> = [yes, no].into_iter().filter(|&side| side != join).collect();
        let is_side = |&side: &BlockId| {
            function.single_predecessor(side).is_some() && function.jump_target(side) == Some(join)
        };
        if !sides.iter().all(is_side) {
            return None;
        }
        let mut stores = sides
            .iter()
            .flat_map(|&side| function.insts(side))
            .filter(|&it| function.opcode(it) == Opcode::Store);
        let store =
            stores.next().filter(|&store| function.inst(store).is_unordered() && stores.next().is_none())?;
        let edge = Edge { from: head, index: usize::from(function.block_of(store) != Some(yes)) };
        Some(Self { head, sides, join, store, edge })
    }
}

pub fn run(edit: &mut Edit<'_>, state: &mut State, middle: BlockId) -> bool {
    let module = edit.module();
    let function = edit.function();
    if function.predecessors(middle).take(3).count() != 2 {
        return false;
    }
    let top = function
        .predecessors(middle)
        .find_map(|from| function.jump_target(from).and(function.single_predecessor(from)));
    let first = top.filter(|&top| top != middle).and_then(|top| Guarded::at(function, top));
    let Some(first) = first.filter(|first| first.join == middle) else { return false };
    let Some(second) = Guarded::at(function, middle) else { return false };
    let target = |store| (function.operand(store, 1), function.type_of(function.operand(store, 0)));
    let after_first =
        std::iter::successors(function.next_inst(first.store), |&inst| function.next_inst(inst));
    let later_blocks = second.sides.iter().copied().chain([middle]);
    let is_observed = after_first
        .chain(later_blocks.flat_map(|block| function.insts(block)))
        .any(|inst| inst != second.store && Effects::of(module, function, inst).touches_memory());
    if target(first.store) != target(second.store) || module.is_address_taken(function, middle) || is_observed
    {
        return false;
    }
    for &side in first.sides.iter().chain(&second.sides) {
        let rest: Vec<_> =
            function.code_upwards(side).filter(|&inst| function.opcode(inst) != Opcode::Store).collect();
        if !rest
            .iter()
            .all(|&inst| function.opcode(inst).is_binary() || function.opcode(inst) == Opcode::GetElementPtr)
        {
            return false;
        }
        let budget = Budget {
            limit: ONE_SIDE,
            charges: rest.iter().rev().map(|&it| (it, state.cost(edit, it))).collect(),
        };
        if budget.is_exceeded() {
            return state.refuse(edit, middle, || {
                why!(side, address = target(first.store).0, cost = budget.total(), limit = ONE_SIDE;
                    "Keep both stores to {address}",
                    "One store to {address} could stand for two. But the rest of {side} costs {cost}, \
                     more than the {limit} for which its branch would then go too.")
                .ledger(budget.ledger("What would be left besides the store", ""))
            });
        }
    }
    edit.step(|edit| merge(edit, &first, &second));
    true
}

fn merge(edit: &mut Edit<'_>, first: &Guarded, second: &Guarded) -> Why {
    let mut join = second.join;
    if edit.function().predecessors(join).nth(2).is_some() {
        let sources: Vec<_> = second.sides.iter().rev().copied().chain([second.head]).take(2).collect();
        join = edit.gather_predecessors(join, &sources, "condstore.split");
    }
    let earlier = stored_value_at_join(edit, first.store, None);
    let value = stored_value_at_join(edit, second.store, Some(earlier));
    let next = edit.function().first_non_phi(join);
    let [one, other] = [first, second].map(|guarded| {
        let condition = edit.function().operand(edit.function().terminator(guarded.head), 0);
        if guarded.edge.index == 0 { condition } else { Builder::before(edit, next).not("", condition) }
    });
    let either = Builder::before(edit, next).binary("", Opcode::Or, Flag::empty(), [one, other]);
    let tail = edit.split_block(next, "");
    edit.rename_block(tail, "");
    let [home, _] = edit.fork(join, either, [Some(""), None]);
    let weights = [first, second].map(|guarded| {
        let weights =
            edit.module().branch_weights(edit.function(), edit.function().terminator(guarded.head))?;
        Some(vec![weights[guarded.edge.index], weights[1 - guarded.edge.index]])
    });
    if let Some(joint) = joint_weights(weights.clone(), true).filter(|_| weights.iter().all(Option::is_some))
    {
        edit.set_fitted_weights(edit.function().terminator(join), &joint);
    }

    // Only the lesser alignment is sure to hold.
    let mut stores = [first.store, second.store];
    stores.sort_by_key(|&store| edit.module().access_alignment(edit.function(), store));
    let alignment = edit.module().access_alignment(edit.function(), stores[0]);
    let store = edit.clone_inst(stores[0], Position::start(edit.function(), home), "", &ValueMap::default());
    edit.set_operand(Use::new(store, 0), value);
    edit.weaken_to_cover(store, stores[1]);
    edit.keep_attachments(store, &["dbg", "tbaa", "alias.scope", "noalias", "noalias.addrspace"]);
    edit.redefine(store, |store| {
        store.flags = Flags::default();
        store.suffix = format!(", align {alignment}").into();
    });
    for store in stores {
        edit.erase(store);
    }
    let address = edit.function().operand(store, 1);
    why!(top = first.head, middle = second.head, address, home; "Merge two stores to {address}",
        "The branches of {top} and {middle} each guard a store to {address}, and nothing reads memory \
         between them. So one store in {home}, which runs if either would have, writes the last value.")
    .and(reweighed(
        edit,
        join,
        &[first.head, second.head],
        "The store is skipped only as often as both \
         were.",
    ))
}

/// The value of `store` in the block that its own jumps to. On the other path it is `otherwise`, or anything.
fn stored_value_at_join(edit: &mut Edit<'_>, store: InstId, otherwise: Option<Value>) -> Value {
    let function = edit.function();
    let value = function.operand(store, 0);
    let side = function.block_of(store).expect("a placed store");
    let join = function.jump_target(side).expect("a side ends in a jump");
    let other = function.predecessors(join).find(|&from| from != side).expect("a second path");
    let suits = |&phi: &InstId| {
        function.incoming_value(phi, side) == value
            && otherwise.is_none_or(|otherwise| function.incoming_value(phi, other) == otherwise)
    };
    if let Some(phi) = function.phis(join).find(suits) {
        return Value::Inst(phi);
    }
    if otherwise.is_none() && value.as_inst().is_none_or(|inst| function.block_of(inst) != Some(side)) {
        return value;
    }
    let ty = function.type_of(value);
    let otherwise = otherwise.unwrap_or_else(|| edit.poison(ty));
    Value::Inst(edit.prepend_phi(join, "simplifycfg.merge", ty, [(value, side), (otherwise, other)]))
}
