//! Reads the constraints of inline assembly.

use crate::ir::{Function, InstId, lexer};

/// `Q` is Arm's, and `A` RISC-V's.
const MEMORY_CONSTRAINTS: [char; 5] = ['m', 'o', 'V', 'Q', 'A'];

/// The arguments of a call that the assembly takes as places in memory. None, if it is any other call.
pub fn memory_operands(function: &Function, call: InstId) -> Vec<usize> {
    let callee = function.operands(call).next_back().and_then(|callee| function.constant(callee));
    let text = callee.map(|callee| &*callee.text).filter(|text| text.starts_with("asm")).unwrap_or_default();
    let constraints = lexer::tokens(text).last().map_or("", |(_, string)| string.trim_matches('"'));
    // Clobbers, labels and results have no argument.
    let arguments =
        constraints.split(',').filter(|one| !one.starts_with(['~', '!', '=']) || one.contains('*'));
    let is_memory = |one: &str| one.contains('*') && !one.contains('{') && one.contains(MEMORY_CONSTRAINTS);
    let count = function.operands(call).len().saturating_sub(1);
    arguments.take(count).enumerate().filter(|(_, one)| is_memory(one)).map(|(index, _)| index).collect()
}
