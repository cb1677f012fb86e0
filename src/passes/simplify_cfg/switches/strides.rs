//! Cases such as 5, 9, 13 and 17 become 0, 1, 2 and 3, which suit a jump table. The value is rotated and not
//! shifted, so that a number between the cases becomes huge, and takes the default.

use super::comparison::Switch;
use super::density::{Density, MIN_CASES};
use crate::edit::Edit;
use crate::ir::{BlockId, Flag, Opcode};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let Some(switch) = for_jump_table(edit, block) else { return false };
    let numbers = switch.cases.arms.iter().map(|arm| arm.number);
    let lowest = numbers.clone().min().unwrap_or_default();
    let shift = numbers.clone().fold(0, |bits, number| bits | (number - lowest)).trailing_zeros();
    let reduced = |number: i128| (number - lowest) >> shift;
    let before = Density::of(numbers.clone());
    let after = Density::of(numbers.map(reduced));
    if before.is_enough() || !after.is_enough() {
        return false;
    }
    edit.step(|edit| {
        let mut builder = Builder::before(edit, switch.inst);
        let moved = builder.with_int("", Opcode::Sub, Flag::empty(), switch.value, lowest);
        let amount = builder.int_like(moved, (switch.bits - shift).into());
        let rotated = builder.intrinsic("fshl", &[moved, moved, amount]);
        switch.renumber(edit, rotated, reduced);
        why!(block, lowest, stride = 1u128 << shift; "Close the gaps of the switch in {block}",
            "The cases of {block} are all {lowest} plus a multiple of {stride}. Counted in those steps, \
             they lie close enough for a jump table.")
        .ledger(move |_| before.ledger("The cases as they were"))
        .ledger(move |_| after.ledger("The cases as they are now"))
    });
    true
}

/// The switch of `block`, if it has enough cases for a jump table, and its value fits a register.
pub(super) fn for_jump_table(edit: &Edit<'_>, block: BlockId) -> Option<Switch> {
    let switch =
        (edit.function().successors(block).len() > MIN_CASES).then(|| Switch::ending(edit, block))??;
    (switch.bits <= 64 && edit.module().data_layout.fits_native_int(switch.bits.into())).then_some(switch)
}
