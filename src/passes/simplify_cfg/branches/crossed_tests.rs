//! `a ? (b ? x : y) : (b ? y : x)` is `a ^ b ? y : x`. Three branches become one.

use crate::edit::Edit;
use crate::ir::{BlockId, Edge, Flag, Opcode, Use};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::{reweighed, two_weights};
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let targets = |from| [0, 1].map(|index| function.destination(Edge { from, index }));
    let [left, right] = targets(block);
    let bare_test = |side: BlockId| {
        let condition =
            function.branch_condition(side).filter(|_| side != block && function.is_bare(side))?;
        let is_plain = |&to: &BlockId| to != side && to != block && function.phis(to).next().is_none();
        targets(side).iter().all(is_plain).then(|| (condition, targets(side)))
    };
    let Some((second, [if_same, if_different])) = bare_test(left) else { return false };
    if bare_test(right) != Some((second, [if_different, if_same])) {
        return false;
    }
    let branch = function.terminator(block);
    let first = function.operand(branch, 0);
    let weights = [block, left, right].map(|from| two_weights(edit, function.terminator(from)));
    edit.step(|edit| {
        let condition = Builder::before(edit, branch).binary("", Opcode::Xor, Flag::empty(), [first, second]);
        edit.set_operand(Use::new(branch, 0), condition);
        edit.set_destination(Edge { from: block, index: 0 }, if_different);
        edit.set_destination(Edge { from: block, index: 1 }, if_same);
        if weights.iter().any(Option::is_some) {
            let [top, left, right] = weights.map(|weights| weights.unwrap_or([1, 1]));
            let joint = [0, 1].map(|index| (top[0] * left[1 - index]).wrapping_add(top[1] * right[index]));
            edit.set_telling_weights(branch, &joint);
        }
        why!(block, left, right, first, second; "Join three branches in {block}",
            "{left} and {right} both test {second}, with their destinations crossed. So all that matters is \
             whether {first} and {second} differ, and one branch on their xor will do.")
        .and(reweighed(
            edit,
            block,
            &[block, left, right],
            "Each destination gets the products along its two paths.",
        ))
    });
    true
}
