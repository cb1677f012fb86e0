//! LLVM's `TryToSimplifyUncondBranchFromEmptyBlock`. Unlike `bypass_empty_block`, it lets an undefined phi entry
//! give way to a defined one, and can forward all predecessors but one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{LOOP_METADATA, phi_needed_elsewhere};
use crate::edit::Edit;
use crate::ir::{BlockAddressTarget, BlockId, Function, InstId, Module, Opcode, Position, Use, Value};

/// How the predecessors of an empty block can go straight to its successor.
#[derive(Clone, Copy)]
pub struct Forwarding {
    pub block: BlockId,
    pub to: BlockId,
    /// It leads to both blocks, and a phi tells its two ways apart. So it keeps its way, and the block stays.
    pub exception: Option<BlockId>,
}

impl Forwarding {
    /// `block` is empty, and leads to `to`.
    pub fn of(module: &Module, function: &Function, block: BlockId, to: BlockId) -> Option<Self> {
        let is_only_way = function.single_predecessor(to).is_some();
        if !is_only_way && phi_needed_elsewhere(function, block, to).is_some() {
            return None;
        }
        let is_marked = |block| has_loop_properties(module, function, function.terminator(block));
        // One loop's properties would overwrite another's.
        if is_marked(block) && function.predecessors(block).any(is_marked) {
            return None;
        }
        let whole = Self { block, to, exception: None };
        let Some(first) = function.phis(to).next() else { return Some(whole) };
        let sources: FxHashSet<_> = function.predecessors(block).collect();
        let direct = function.inst(first).incoming_blocks().iter().copied();
        let shared: Vec<_> = direct.filter(|from| sources.contains(from)).collect();
        if !shared.iter().any(|&from| function.phis(to).any(|phi| whole.tells_apart(function, phi, from))) {
            return Some(whole);
        }
        let is_worthwhile =
            function.phis(block).next().is_some() && function.predecessors(block).nth(1).is_some();
        let is_indirect = |&from: &BlockId| function.opcode(function.terminator(from)) == Opcode::IndirectBr;
        (is_worthwhile && shared.len() == 1 && !sources.iter().any(is_indirect))
            .then_some(Self { exception: Some(shared[0]), ..whole })
    }

    /// How many entries the phis of the successor would gain that the block's own do not have.
    pub fn new_entries(self, function: &Function) -> usize {
        let is_new =
            |&phi: &InstId| function.phi_of(self.block, function.incoming_value(phi, self.block)).is_none();
        match function.predecessors(self.block).skip(1).count() {
            0 => 0,
            more => more * function.phis(self.to).filter(is_new).count(),
        }
    }

    fn tells_apart(self, function: &Function, phi: InstId, from: BlockId) -> bool {
        let through = function.value_on_entry(function.incoming_value(phi, self.block), self.block, from);
        let direct = function.incoming_value(phi, from);
        through != direct && !function.is_undefined(through) && !function.is_undefined(direct)
    }
}

/// Whether its `!llvm.loop` says more than where the loop is in the source.
fn has_loop_properties(module: &Module, function: &Function, terminator: InstId) -> bool {
    let is_property = |operand| module.node(operand).is_none_or(|node| node.kind != "DILocation");
    let node = module.attached(&function.inst(terminator).attachments, LOOP_METADATA);
    node.is_some_and(|node| node.texts().skip(1).any(is_property))
}

impl Edit<'_> {
    pub fn forward(&mut self, forwarding: Forwarding) {
        let Forwarding { block, to, exception } = forwarding;
        let sources: Vec<_> = self.function.predecessors(block).collect();
        let jump = self.function.terminator(block);
        for phi in self.function.phis(to).collect::<Vec<_>>() {
            self.spread_entry(phi, forwarding, &sources);
        }
        let is_only_way = self.function.single_predecessor(to).is_some();
        for phi in self.function.phis(block).collect::<Vec<_>>() {
            if is_only_way {
                self.move_phi(phi, Position::before(self.function, self.function.first_non_phi(to)));
            } else {
                self.erase_as_poison(phi);
            }
        }
        if !is_only_way && has_loop_properties(self.module, self.function, jump) {
            for &from in &sources {
                self.copy_attachments(jump, self.function.terminator(from), &[LOOP_METADATA]);
            }
        }
        for at in self.function.uses(Value::Block(block)).collect::<Vec<_>>() {
            if self.function.block_of(at.user) != exception {
                self.set_operand(at, Value::Block(to));
            }
        }
        if exception.is_none() {
            self.redirect_block_address(block, BlockAddressTarget::Block(to));
            if is_only_way {
                self.move_debug_records(jump, self.function.first_non_phi(to));
            }
            for inst in self.function.insts(block).collect::<Vec<_>>() {
                self.erase(inst);
            }
            self.remove_block(block);
            self.inherit_name(block, to);
        }
    }

    /// In place of its entry for the empty block, `phi` gets one for each of `sources`.
    fn spread_entry(
        &mut self,
        phi: InstId,
        Forwarding { block, exception, .. }: Forwarding,
        sources: &[BlockId],
    ) {
        let (value, _) = self.take_phi_entry(phi, self.function.incoming_index(phi, block));
        let entries: Vec<_> = match self.function.phi_of(block, value) {
            Some(inner) => self.function.incoming(inner).collect(),
            None => sources.iter().map(|&from| (value, from)).collect(),
        };
        for (value, from) in entries.into_iter().filter(|entry| Some(entry.1) != exception) {
            self.add_phi_entry(phi, value, from);
        }
        if let Some(from) = exception {
            self.add_phi_entry(phi, self.function.value_on_entry(value, block, from), block);
        }
        self.settle_undefined_entries(phi);
    }

    /// All entries for one block must agree. A defined value wins over `undef`, and that over poison.
    fn settle_undefined_entries(&mut self, phi: InstId) {
        let function = self.function();
        if !function.operands(phi).any(|value| function.is_undefined(value)) {
            return;
        }
        let (open, defined): (Vec<_>, Vec<_>) =
            function.incoming(phi).enumerate().partition(|(_, (value, _))| function.is_undefined(*value));
        let defined: FxHashMap<_, _> = defined.into_iter().map(|(_, (value, from))| (from, value)).collect();
        let unsettled = open.iter().filter(|(_, (_, from))| !defined.contains_key(from));
        let is_undef = |&value: &Value| function.constant(value).is_some_and(|it| !it.is_poison());
        let undef = unsettled.map(|(_, (value, _))| *value).find(is_undef);
        for (index, (old, from)) in open {
            if let Some(value) = defined.get(&from).copied().or(undef).filter(|&value| value != old) {
                self.set_operand(Use::new(phi, index), value);
            }
        }
    }
}
