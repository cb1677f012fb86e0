//! Whether a phi's users, and all that they need from the same block, may run in the predecessors.

use rustc_hash::FxHashMap;

use crate::analysis::effects::division_may_trap;
use crate::ir::{BlockId, Function, InstId, Module, Opcode, Traits, Types, Value};

/// Intrinsics that LLVM 12 did not yet speculate.
const PINNED_INTRINSICS: [&str; 5] = ["vector", "vp", "vscale", "get.active.lane.mask", "type.test"];

#[derive(Clone, Copy)]
pub struct Hazard {
    /// The user of the phi that cannot be copied.
    pub user: InstId,
    /// The user itself, or something that it depends on.
    pub culprit: InstId,
    pub danger: Danger,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Danger {
    OtherBlock(BlockId),
    Phi,
    Terminator,
    Memory,
    Division,
    Call,
    NoCloning,
    /// Such as a pad or an `alloca`.
    Pinned,
}

pub struct Safety<'a> {
    module: &'a Module,
    function: &'a Function,
    block: BlockId,
    /// For each instruction that cannot be copied, the culprit. Filled in on first need.
    blockers: Option<FxHashMap<InstId, (InstId, Danger)>>,
}

impl<'a> Safety<'a> {
    pub fn new(module: &'a Module, function: &'a Function, block: BlockId) -> Self {
        Self { module, function, block, blockers: None }
    }

    pub fn hazard_for_users(&mut self, phi: InstId) -> Option<Hazard> {
        let module = self.module;
        let function = self.function;
        let block = self.block;
        function.uses(Value::Inst(phi)).map(|at| at.user).find_map(|user| {
            let (culprit, danger) = match function.block_of(user) {
                Some(home) if home != block => (user, Danger::OtherBlock(home)),
                _ if function.opcode(user) == Opcode::Phi => (user, Danger::Phi),
                _ => *self.blockers.get_or_insert_with(|| blockers(module, function, block)).get(&user)?,
            };
            Some(Hazard { user, culprit, danger })
        })
    }
}

/// Operands come before their users, so one pass down the block carries every danger forward.
fn blockers(module: &Module, function: &Function, block: BlockId) -> FxHashMap<InstId, (InstId, Danger)> {
    let mut blockers = FxHashMap::default();
    for inst in function.insts(block).filter(|&inst| function.opcode(inst) != Opcode::Phi) {
        let inherited =
            || function.operands(inst).find_map(|operand| blockers.get(&operand.as_inst()?).copied());
        if let Some(blocker) =
            own_danger(module, function, inst).map(|danger| (inst, danger)).or_else(inherited)
        {
            blockers.insert(inst, blocker);
        }
    }
    blockers
}

fn own_danger(module: &Module, function: &Function, inst: InstId) -> Option<Danger> {
    use Opcode::*;
    match function.opcode(inst) {
        opcode if opcode.is_terminator() => Some(Danger::Terminator),
        Load | Store | Fence | CmpXchg | AtomicRmw | VaArg => Some(Danger::Memory),
        Alloca | LandingPad | CatchPad | CleanupPad => Some(Danger::Pinned),
        UDiv | URem | SDiv | SRem => division_may_trap(module, function, inst).then_some(Danger::Division),
        Call => {
            let traits = module.call_traits(function, inst);
            let is_pure = traits.contains(Traits::NO_MEMORY)
                && module.callee_traits(function, inst).contains(Traits::SPECULATABLE)
                && !PINNED_INTRINSICS.iter().any(|base| function.calls_intrinsic(inst, base))
                && function.inst(inst).call().is_some_and(|call| call.bundles.is_empty());
            if traits.contains(Traits::NO_CLONING) || function.inst(inst).ty == Types::TOKEN {
                Some(Danger::NoCloning)
            } else {
                (!is_pure).then_some(Danger::Call)
            }
        }
        _ => None,
    }
}
