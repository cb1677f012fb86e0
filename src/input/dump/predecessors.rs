//! The order of a block's predecessors. It decides some of what passes do, and reading a text loses it, but
//! LLVM prints it: `; preds = %b, %a`.

use rustc_hash::FxHashMap;

use super::digest::label;
use crate::ir::lexer::tokens;
use crate::ir::{BlockId, Change, Function, Name, Use, Value};

/// `text` is the print that `function` was read from. A comment that does not fit is passed over.
pub fn order_predecessors(function: &mut Function, text: &str) {
    let blocks: FxHashMap<Name, BlockId> =
        function.blocks().map(|block| (function.block_name(block).clone(), block)).collect();
    let named = |name: &str| blocks.get(&Name::parse(name)?).copied();
    for line in text.lines() {
        let Some((_, list)) = line.rsplit_once("; preds = ") else { continue };
        let Some(block) = label(line).and_then(named) else { continue };
        let sources = tokens(list).filter_map(|(_, word)| word.strip_prefix('%')).map(named);
        for at in uses_from(function, block, sources).unwrap_or_default().into_iter().rev() {
            function.apply(Change::MoveUse { at, behind: None });
        }
    }
}

/// One use of `block` for each of `sources`. Several from one terminator keep their order.
fn uses_from(
    function: &Function,
    block: BlockId,
    sources: impl Iterator<Item = Option<BlockId>>,
) -> Option<Vec<Use>> {
    let mut by_source = FxHashMap::<_, Vec<Use>>::default();
    let uses: Vec<_> = function.uses(Value::Block(block)).collect();
    for at in uses.into_iter().rev() {
        by_source.entry(function.block_of(at.user)).or_default().push(at);
    }
    sources.map(|source| by_source.get_mut(&source)?.pop()).collect()
}
