//! If the only predecessor has compared the same value with constants, the edge from there says which cases are
//! left.

use rustc_hash::FxHashSet;

use super::comparison::{Comparison, compared_value, jump_instead};
use crate::edit::Edit;
use crate::edit::graph::cases;
use crate::ir::{BlockId, Value};
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let Some(from) = edit.function().single_predecessor(block) else { return false };
    let Some(value) = compared_value(edit, block).filter(|&it| compared_value(edit, from) == Some(it)) else {
        return false;
    };
    let [above, own] = [from, block].map(|block| Comparison::of(edit, block));
    if let Some(number) = above.arms.iter().find(|arm| arm.to == block).map(|arm| arm.number) {
        let to = own.destination_for(number);
        edit.step(|edit| {
            jump_instead(edit, block, to);
            why!(from, block, value, number, to; "The test of {value} in {block} is decided",
                "{from} comes to {block} only if {value} is {number}, and for that {block} goes to {to}.")
        });
        return true;
    }
    let excluded: FxHashSet<_> = above.arms.iter().map(|arm| arm.number).collect();
    let is_dead =
        |index: &usize| excluded.contains(&own.arms[*index].number) && own.arms[*index].to != own.default;
    if !(0..own.arms.len()).any(|index| is_dead(&index)) {
        return false;
    }
    edit.step(|edit| {
        if edit.function().branch_condition(block).is_some() {
            jump_instead(edit, block, own.default);
            return why!(from, block, value, number = own.arms[0].number, to = own.default;
                "The test of {value} in {block} is decided",
                "{from} comes to {block} only if {value} is not {number}, so {block} always goes to {to}.");
        }
        let all = cases(edit.function(), block);
        let dead: Vec<_> = (0..all.len()).rev().filter(is_dead).map(|index| all[index].value).collect();
        edit.remove_cases(block, &dead);
        why!(from, block, value, dead = Vec::from_iter(dead.into_iter().rev().map(Value::Const));
            "Drop cases from the switch in {block}",
            "{from} has dealt with {dead} already, so {value} is something else in {block}.")
    });
    true
}
