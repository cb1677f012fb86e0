//! Tries a narrow division first, where a wide one is several times slower and its operands are often small.

mod rewrite;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::edit::Edit;
use crate::ir::{BlockId, InstId, Opcode, Value, wrap_signed};
use crate::passes::codegen_prepare::{Hook, State, Transform, Why, why};

pub const TRANSFORM: Transform = Transform { name: "slow-division", hook: Hook::First(run) };

const MOST_PHIS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Division {
    is_signed: bool,
    operands: [Value; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    Small,
    Unknown,
    LikelyLarge,
}

fn run(edit: &mut Edit<'_>, state: &mut State) -> bool {
    if !state.settings.bypass_slow_division || state.heat.has_huge_working_set() {
        return false;
    }
    let blocks: Vec<_> = edit.function().blocks().filter(|&block| !state.heat.is_for_size(block)).collect();
    let mut has_changed = false;
    for block in blocks {
        has_changed |= visit(edit, state, block);
    }
    has_changed
}

/// Quotient and remainder are always made together, since one instruction gives both.
fn visit(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    let mut known = FxHashMap::<Division, [Value; 2]>::default();
    let mut made = Vec::new();
    for inst in edit.function().insts(block).collect::<Vec<_>>() {
        let function = edit.function();
        let opcode = edit.function().opcode(inst);
        let width = edit.module().types.int_width(function.inst(inst).ty).filter(|_| opcode.is_division());
        let Some(bits) =
            width.and_then(|width| state.machine.fast_division(width)).filter(|_| !function.is_unused(inst))
        else {
            continue;
        };
        let is_signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
        let division = Division { is_signed, operands: [0, 1].map(|index| function.operand(inst, index)) };
        let wanted = usize::from(matches!(opcode, Opcode::URem | Opcode::SRem));
        if let Some(results) = known.get(&division) {
            edit.step(|edit| {
                edit.replace(inst, results[wanted]);
                why!(inst, result = results[wanted]; "Reuse a division for {inst}",
                    "An earlier division of the same operands has already given {inst}, as {result}.")
            });
            continue;
        }
        let sizes = division.operands.map(|operand| size(edit, operand, bits, &mut FxHashSet::default()));
        if let Some(why) = obstacle(inst, division, sizes, bits) {
            state.refuse(edit, inst, why);
            continue;
        }
        edit.step(|edit| {
            let (results, why) =
                rewrite::bypass(edit, inst, division, sizes.map(|size| size == Size::Small), bits);
            edit.replace(inst, results[wanted]);
            known.insert(division, results);
            made.push((inst, results));
            why
        });
    }
    for &(inst, results) in &made {
        let is_spare = |value: &Value| {
            value.as_inst().is_some_and(|inst| {
                edit.function().block_of(inst).is_some() && edit.function().is_unused(inst)
            })
        };
        if let Some(index) = results.iter().position(is_spare) {
            edit.step(|edit| {
                edit.erase_if_dead(results[index]);
                why!(inst, half = ["quotient", "remainder"][index]; "Drop the unused {half}",
                    "The {half} was made along with {inst}, and nothing in the block has asked for it.")
            });
        }
    }
    !made.is_empty()
}

fn obstacle(inst: InstId, Division { operands, .. }: Division, sizes: [Size; 2], bits: u32) -> Option<Why> {
    if let Some(index) = sizes.iter().position(|&size| size == Size::LikelyLarge) {
        return Some(why!(inst, operand = operands[index], bits; "No bypass for {inst}",
            "{operand} is large or looks like a hash, so a test whether it fits {bits} bits would hardly \
             ever pass."));
    }
    (operands[1].is_constant() && sizes != [Size::Small; 2]).then(|| {
        why!(inst; "No bypass for {inst}", "{inst} divides by a constant, which will become a \
             multiplication.")
    })
}

fn size(edit: &Edit<'_>, value: Value, bits: u32, phis: &mut FxHashSet<InstId>) -> Size {
    let known = edit.facts().known_bits(value);
    if known.is_some_and(|known| (known.max() >> bits).is_zero()) {
        Size::Small
    } else if known.is_some_and(|known| !(known.ones >> bits).is_zero())
        || value.as_inst().is_some_and(|inst| is_hash(edit, inst, bits, phis))
    {
        Size::LikelyLarge
    } else {
        Size::Unknown
    }
}

/// Hash functions tend to end in an `xor`, or in a multiplication by a large constant.
fn is_hash(edit: &Edit<'_>, inst: InstId, bits: u32, phis: &mut FxHashSet<InstId>) -> bool {
    let function = edit.function();
    match function.opcode(inst) {
        Opcode::Xor => true,
        Opcode::Mul => {
            let factor = function.operand(inst, 1);
            let factor =
                function.defined_by(factor, Opcode::BitCast).map_or(factor, |cast| function.operand(cast, 0));
            function.int_value(factor).is_some_and(|factor| wrap_signed(factor, bits) != factor)
        }
        Opcode::Phi if phis.len() < MOST_PHIS => {
            !phis.insert(inst)
                || function.operands(inst).all(|value| {
                    function.is_undefined(value) || size(edit, value, bits, phis) == Size::LikelyLarge
                })
        }
        _ => false,
    }
}
