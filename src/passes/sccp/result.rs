//! Writes what is known of the function's result into its header, where its callers can use it.

use super::beliefs::{Beliefs, fields};
use super::network::Network;
use super::wording::predicative;
use crate::analysis::value::{ConstantRange, Lattice};
use crate::edit::Edit;
use crate::ir::{Change, Opcode};
use crate::passes::why::why;

pub fn annotate(edit: &mut Edit<'_>, network: &Network, beliefs: &Beliefs) {
    let (module, function) = (edit.module(), edit.function());
    let Some(result) = network.result.filter(|_| fields(&module.types, function.result).is_none()) else {
        return;
    };
    let stated = module.attribute_set(function.leading_words(&module.types));
    let attribute = match beliefs.of(result) {
        &Lattice::Range { range, may_be_undef: false, .. } if range.size() > 1 => {
            let old = stated.get("range").and_then(|text| ConstantRange::of_attribute(text, range.bits()));
            let new = old.map_or(range, |old| range.intersect(old));
            if old == Some(new) {
                return;
            }
            let [first, end] = if new.is_empty() { [0, 0] } else { new.half_open_bounds() };
            format!("range(i{} {first}, {end})", range.bits())
        }
        Lattice::NotConstant(null)
            if null.is_zero() && module.types.is_pointer(null.ty) && !stated.has("nonnull") =>
        {
            "nonnull".into()
        }
        _ => return,
    };
    let ends = function
        .blocks()
        .filter(|&block| beliefs.executable.contains(block))
        .map(|block| function.terminator(block));
    let returns = ends.filter(|&end| function.opcode(end) == Opcode::Ret).collect();
    let start = function.start_with_result_attribute(&module.types, &attribute);
    edit.step(|edit| {
        edit.apply(Change::SetHeaderStart(start));
        why!(attribute, belief = predicative(beliefs.of(result)); "Mark the result {attribute}",
            "Whatever the function returns is {belief}. Its header gets the attribute {attribute}, for its \
             callers.")
        .about(crate::edit::Subject { insts: returns, ..Default::default() })
    });
}
