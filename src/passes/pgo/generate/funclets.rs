//! Windows runs exception handlers as funclets, and a call inside one must name its pad.

use cranelift_entity::SecondaryMap;

use crate::analysis::{Cfg, Dominators};
use crate::ir::{BlockId, Function, InstId, Opcode, Value};

/// The personalities that LLVM knows to use funclets. Under any other, it gives an intrinsic no pad.
const SCOPED_PERSONALITIES: [&str; 6] = [
    "__CxxFrameHandler3",
    "_except_handler3",
    "_except_handler4",
    "__C_specific_handler",
    "ProcessCLRException",
    "__gxx_wasm_personality_v0",
];

/// The pad of the funclet that each block belongs to.
pub struct Pads(SecondaryMap<BlockId, Option<InstId>>);

impl Pads {
    pub fn of(function: &Function) -> Self {
        let mut pads = SecondaryMap::new();
        let mut is_seen = SecondaryMap::<BlockId, bool>::new();
        let personality = function.personality().map(|name| name.trim_matches(['@', '"', '#']));
        if !personality.is_some_and(|name| SCOPED_PERSONALITIES.contains(&name)) {
            return Self(pads);
        }
        let dominators = Dominators::of(&Cfg::of(function));
        let mut waiting = vec![(function.entry(), None)];
        while let Some((block, inherited)) = waiting.pop() {
            if std::mem::replace(&mut is_seen[block], true) {
                continue;
            }
            let own = function.pad(block).filter(|&pad| function.opcode(pad) != Opcode::LandingPad);
            // A block that several funclets share can name none of their pads.
            let dominates =
                |&pad: &InstId| function.block_of(pad).is_some_and(|it| dominators.dominates(it, block));
            pads[block] = own.or(inherited.filter(dominates));
            let terminator = function.terminator(block);
            let parent = |inst| function.operand(inst, 0).as_inst();
            let onward = match function.opcode(terminator) {
                // It leaves the catchpad and the catchswitch around that.
                Opcode::CatchRet => parent(terminator).and_then(parent).and_then(parent),
                _ => pads[block],
            };
            waiting.extend(function.successors(block).map(|successor| (successor, onward)));
        }
        Self(pads)
    }

    /// An ordinary call says which pad it is under. An intrinsic need not.
    pub fn around(&self, function: &Function, inst: InstId) -> Option<Value> {
        if function.intrinsic(inst).is_some() {
            return self.0[function.block_of(inst)?].map(Value::Inst);
        }
        let call = function.inst(inst).call()?;
        let index = call.bundles.iter().position(|(tag, count)| tag == "\"funclet\"" && *count == 1)?;
        let before: usize = call.bundles[..index].iter().map(|(_, count)| count).sum();
        Some(function.operand(inst, call.argument_attributes.len() + before))
    }
}
