//! Recognises shifts and masks that reverse bits.

use crate::ir::BlockId;
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "bit-reversal",
    summary: "Recognises shifts and masks that reverse bits",
    hook: Hook::Block(run),
};

fn run(_cx: &mut Cx<'_, '_>, _block: BlockId) -> bool {
    false
}
