//! Joins a block with a predecessor that leads nowhere else. What is known on the edges into the predecessor then
//! bears on the block's branch.

use super::State;
use crate::edit::Edit;
use crate::ir::lexer::tokens;
use crate::ir::{BlockId, Function, Module, Name, Opcode};
use crate::passes::why::why;
use crate::passes::wording::block_name;

/// Returns the merged block, which may have the predecessor's id.
pub fn with_only_predecessor(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> Option<BlockId> {
    let function = edit.function();
    let upper =
        function.single_predecessor(block).filter(|&upper| upper != block && state.was_reachable(upper))?;
    let only_jumps = matches!(
        function.opcode(function.terminator(upper)),
        Opcode::Br | Opcode::Switch | Opcode::IndirectBr
    );
    if !only_jumps
        || function.successors(upper).len() > 1
        || is_address_in_use(edit.module(), function, block)
    {
        return None;
    }
    // The two may exchange their names.
    let [first, second] = [upper, block].map(|it| block_name(function, it));
    let mut merged = block;
    edit.step(|edit| {
        merged = edit.absorb_predecessor(block);
        why!(first, second; "Merge {first} into {second}",
            "{first} leads only to {second}, and is the only way there. The two become one block, which \
             keeps the name {second}.")
        .about(merged.into())
    });
    state.merge_blocks(edit, [upper, block], merged);
    Some(merged)
}

/// Threading an `indirectbr` may have removed the last `blockaddress` of the block.
fn is_address_in_use(module: &Module, function: &Function, block: BlockId) -> bool {
    let names: Vec<_> = module.addresses_of(function, block).collect();
    if names.is_empty() {
        return false;
    }
    let mentions_block = |text: &str| {
        text.match_indices("blockaddress").any(|(start, _)| {
            let mut words =
                tokens(&text[start..]).skip(2).step_by(2).map(|(_, word)| Name::parse(word.get(1..)?));
            words.next().flatten().is_some_and(|owner| owner == function.name)
                && words.next().flatten().is_some_and(|name| names.contains(&&name))
        })
    };
    let header = module.global(&function.name).map_or(0, |global| global.span.start);
    let own = module.definitions.iter().find(|text| text.contains(&header)).cloned().unwrap_or_default();
    let insts = function.blocks().flat_map(|block| function.insts(block));
    let mut constants =
        insts.flat_map(|inst| function.operands(inst)).filter_map(|value| function.constant(value));
    constants.any(|constant| mentions_block(&constant.text))
        || mentions_block(&module.source[..own.start])
        || mentions_block(&module.source[own.end..])
}
