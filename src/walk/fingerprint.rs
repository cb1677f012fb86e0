//! A hash by which a function is known again at another step. Anchors store it, so it must never change.

use std::ops::RangeInclusive;

use crc32fast::Hasher;
use rustc_hash::FxHashMap;

use crate::ir::{ConstantKind, Function, Module, Opcode, Value};

/// How many values a search may look at in all: a few tenths of a second.
const SEARCHED_VALUES: usize = 1 << 20;

/// Of its shape, opcodes, operands and weights. Names, ids and metadata numbers have no part in it.
pub fn fingerprint(module: &Module, function: &Function) -> u32 {
    let values = function.params.keys().map(Value::Param).chain(function.blocks().flat_map(|block| {
        std::iter::once(Value::Block(block)).chain(function.insts(block).map(Value::Inst))
    }));
    let positions: FxHashMap<Value, u32> = values.zip(0..).collect();
    let mut hasher = Hasher::new();
    for inst in function.blocks().flat_map(|block| function.insts(block)) {
        hasher.update(function.opcode(inst).keyword().as_bytes());
        let predicate = function.inst(inst).predicate();
        hasher.update(predicate.map_or("", |predicate| predicate.keyword()).as_bytes());
        let sources = function.inst(inst).incoming_blocks().iter().copied().map(Value::Block);
        for value in function.operands(inst).chain(sources) {
            match function.constant(value) {
                Some(constant) if matches!(constant.kind, ConstantKind::Metadata(_)) => {}
                Some(constant) => hasher.update(constant.text.as_bytes()),
                None => hasher.update(&positions.get(&value).unwrap_or(&u32::MAX).to_le_bytes()),
            }
        }
        let weights = match function.opcode(inst) {
            Opcode::Select => module.select_weights(function, inst).map(Vec::from),
            opcode if opcode.is_terminator() => module.branch_weights(function, inst),
            _ => None,
        };
        for weight in weights.iter().flatten() {
            hasher.update(&weight.to_le_bytes());
        }
    }
    hasher.finalize()
}

/// The numbers of `range`, nearest to `centre` first, as many as there is time to look at `function` for.
pub fn outwards(
    range: RangeInclusive<usize>,
    centre: usize,
    function: &Function,
) -> impl Iterator<Item = usize> + use<> {
    let (first, last) = range.into_inner();
    let centre = centre.clamp(first, last);
    let size: usize = function.blocks().map(|block| function.insts(block).count()).sum();
    let pairs =
        (1..=last - first).flat_map(move |distance| [Some(centre + distance), centre.checked_sub(distance)]);
    let others = pairs.flatten().filter(move |number| (first..=last).contains(number));
    std::iter::once(centre).chain(others.take(SEARCHED_VALUES / size))
}
