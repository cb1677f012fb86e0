//! A function body: arenas of blocks and instructions, their order, and use lists.
//!
//! Use lists run from the newest use to the oldest, as LLVM's do. That order decides the order of
//! predecessors, phi entries and new names, so it is part of the answer.

use std::iter::successors;
use std::ops::Range;

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{
    Addition, Attachment, Attributes, BlockAddressTarget, BlockId, ConstId, Constant, ConstantKind,
    DebugRecord, Detail, Edge, InstId, Instruction, MachineCode, Name, Opcode, ParamId, TypeId, Types,
    Written,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Inst(InstId),
    Param(ParamId),
    Block(BlockId),
    Const(ConstId),
}

impl Value {
    pub fn as_inst(self) -> Option<InstId> {
        if let Self::Inst(inst) = self { Some(inst) } else { None }
    }

    pub fn as_block(self) -> Option<BlockId> {
        if let Self::Block(block) = self { Some(block) } else { None }
    }

    pub fn is_constant(self) -> bool {
        matches!(self, Self::Const(_))
    }
}

/// One operand of one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub user: InstId,
    pub index: u32,
}

impl Use {
    pub fn new(user: InstId, index: usize) -> Self {
        Self { user, index: index as u32 }
    }
}

pub struct Param {
    pub ty: TypeId,
    pub attributes: SmolStr,
    pub name: Name,
    pub(super) newest_use: Option<Use>,
}

pub(super) struct BlockNode {
    pub name: Name,
    pub previous: Option<BlockId>,
    pub next: Option<BlockId>,
    pub first: Option<InstId>,
    pub last: Option<InstId>,
    pub newest_use: Option<Use>,
}

pub(super) struct InstNode {
    pub inst: Instruction,
    pub operands: SmallVec<[Operand; 2]>,
    pub block: Option<BlockId>,
    pub previous: Option<InstId>,
    pub next: Option<InstId>,
    pub newest_use: Option<Use>,
    pub records: Vec<DebugRecord>,
    /// Debug info is in no use list. It follows this when it is printed.
    pub replaced_by: Option<Value>,
    pub source_offset: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub value: Value,
    pub newer: Option<Use>,
    pub older: Option<Use>,
}

pub struct Function {
    pub name: Name,
    pub result: TypeId,
    pub params: PrimaryMap<ParamId, Param>,
    pub variadic: bool,
    pub attributes: Attributes,
    pub attachments: Vec<Attachment>,
    /// The header's text before and after the parameters.
    pub(super) header: (SmolStr, SmolStr),
    pub(super) entry: Option<BlockId>,
    pub(super) blocks: PrimaryMap<BlockId, BlockNode>,
    pub(super) insts: PrimaryMap<InstId, InstNode>,
    pub(super) constants: PrimaryMap<ConstId, Constant>,
    pub(super) constant_ids: FxHashMap<Constant, ConstId>,
    pub(super) name_suffix: u32,
    /// By the name that a `blockaddress` gives a removed block.
    pub(super) moved_addresses: FxHashMap<Name, BlockAddressTarget>,
    /// What its steps have added to the module, oldest first.
    pub(super) additions: Vec<Addition>,
    /// Present if the function has errors. It is then only a graph.
    pub written: Option<Box<Written>>,
    /// Present if it is machine code, which is only a graph too.
    pub(super) machine: Option<Box<MachineCode>>,
}

impl Function {
    /// It takes nothing and returns nothing.
    pub(super) fn without_body(name: Name, attachments: Vec<Attachment>) -> Self {
        Self {
            name,
            result: Types::VOID,
            params: PrimaryMap::new(),
            variadic: false,
            attributes: Default::default(),
            attachments,
            header: Default::default(),
            entry: None,
            blocks: PrimaryMap::new(),
            insts: PrimaryMap::new(),
            constants: PrimaryMap::new(),
            constant_ids: Default::default(),
            name_suffix: 0,
            moved_addresses: Default::default(),
            additions: Vec::new(),
            written: None,
            machine: None,
        }
    }

    pub fn entry(&self) -> BlockId {
        self.entry.expect("a body has a block")
    }

    /// In the order of the text.
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> + '_ {
        successors(self.entry, |&block| self.blocks[block].next)
    }

    /// One more than the largest block id so far, removed blocks included.
    pub fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    /// Whether `block`, which may be any id at all, is part of the function now.
    pub fn has_block(&self, block: BlockId) -> bool {
        self.entry == Some(block) || self.blocks.get(block).is_some_and(|node| node.previous.is_some())
    }

    /// Whether `inst`, which may be any id at all, is part of the function now.
    pub fn has_inst(&self, inst: InstId) -> bool {
        self.insts.get(inst).and_then(|node| node.block).is_some_and(|block| self.has_block(block))
    }

    pub fn previous_block(&self, block: BlockId) -> Option<BlockId> {
        self.blocks[block].previous
    }

    pub fn next_block(&self, block: BlockId) -> Option<BlockId> {
        self.blocks[block].next
    }

    pub fn block_name(&self, block: BlockId) -> &Name {
        &self.blocks[block].name
    }

    pub fn insts(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        successors(self.blocks[block].first, |&inst| self.next_inst(inst))
    }

    /// Parameters, blocks and instructions, in the order of the text.
    pub fn locals(&self) -> impl Iterator<Item = Value> + '_ {
        let with_insts = |block| [Value::Block(block)].into_iter().chain(self.insts(block).map(Value::Inst));
        self.params.keys().map(Value::Param).chain(self.blocks().flat_map(with_insts))
    }

    /// Of removed values too.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let params = self.params.values().map(|param| &param.name);
        let insts = self.insts.values().filter_map(|node| node.inst.name.as_ref());
        params.chain(self.blocks.values().map(|node| &node.name)).chain(insts)
    }

    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        self.insts(block).take_while(|&inst| self.opcode(inst) == Opcode::Phi)
    }

    pub fn first_non_phi(&self, block: BlockId) -> InstId {
        self.insts(block).find(|&inst| self.opcode(inst) != Opcode::Phi).expect("a terminator is no phi")
    }

    /// The instruction that makes `block` an exception-handling pad.
    pub fn pad(&self, block: BlockId) -> Option<InstId> {
        let first = self.insts(block).find(|&inst| self.opcode(inst) != Opcode::Phi);
        first.filter(|&inst| self.opcode(inst).is_pad())
    }

    pub fn terminator(&self, block: BlockId) -> InstId {
        self.blocks[block].last.expect("a block ends in a terminator")
    }

    pub fn inst(&self, inst: InstId) -> &Instruction {
        &self.insts[inst].inst
    }

    pub fn opcode(&self, inst: InstId) -> Opcode {
        self.inst(inst).opcode
    }

    /// Nothing if the instruction has been removed.
    pub fn block_of(&self, inst: InstId) -> Option<BlockId> {
        self.insts[inst].block
    }

    pub fn next_inst(&self, inst: InstId) -> Option<InstId> {
        self.insts[inst].next
    }

    pub fn previous_inst(&self, inst: InstId) -> Option<InstId> {
        self.insts[inst].previous
    }

    pub fn debug_records(&self, inst: InstId) -> &[DebugRecord] {
        &self.insts[inst].records
    }

    pub fn source_offset(&self, inst: InstId) -> usize {
        self.insts[inst].source_offset
    }

    /// The last number appended to a name to make it unique.
    pub fn name_suffix(&self) -> u32 {
        self.name_suffix
    }

    pub fn additions(&self) -> &[Addition] {
        &self.additions
    }

    pub fn operands(&self, inst: InstId) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + '_ {
        self.insts[inst].operands.iter().map(|operand| operand.value)
    }

    pub fn operand(&self, inst: InstId, index: usize) -> Value {
        self.insts[inst].operands[index].value
    }

    /// A phi's values, each with the block that it comes from.
    pub fn incoming(&self, phi: InstId) -> impl Iterator<Item = (Value, BlockId)> + '_ {
        self.operands(phi).zip(self.inst(phi).incoming_blocks().iter().copied())
    }

    /// Newest first. Uses of constants are not tracked.
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> + '_ {
        let newest = match value {
            Value::Inst(inst) => self.insts[inst].newest_use,
            Value::Param(param) => self.params[param].newest_use,
            Value::Block(block) => self.blocks[block].newest_use,
            Value::Const(_) => None,
        };
        successors(newest, |at| self.insts[at.user].operands[at.index as usize].older)
    }

    /// The use that comes before `at` in its value's list.
    pub fn newer_use(&self, at: Use) -> Option<Use> {
        self.insts[at.user].operands[at.index as usize].newer
    }

    /// Which operands of `inst` are its successors.
    pub fn successor_slots(&self, inst: InstId) -> Range<usize> {
        let count = self.insts[inst].operands.len();
        match (self.opcode(inst), self.inst(inst).call()) {
            (_, Some(call)) => call.data_operands()..count - 1,
            (Opcode::Br, _) if count == 1 => 0..1,
            (Opcode::Br | Opcode::Switch | Opcode::IndirectBr, _) => 1..count,
            (Opcode::CatchSwitch | Opcode::CatchRet | Opcode::CleanupRet, _) => 1..count,
            _ => 0..0,
        }
    }

    pub fn successors(&self, block: BlockId) -> impl ExactSizeIterator<Item = BlockId> + '_ {
        let terminator = self.terminator(block);
        let slots = &self.insts[terminator].operands[self.successor_slots(terminator)];
        slots.iter().map(|slot| slot.value.as_block().expect("a successor is a block"))
    }

    pub fn edges(&self, from: BlockId) -> impl ExactSizeIterator<Item = Edge> + use<> {
        (0..self.successors(from).len()).map(move |index| Edge { from, index })
    }

    /// The operand that holds an edge's destination.
    pub fn edge_slot(&self, edge: Edge) -> Use {
        let terminator = self.terminator(edge.from);
        Use::new(terminator, self.successor_slots(terminator).start + edge.index)
    }

    pub fn destination(&self, edge: Edge) -> BlockId {
        let slot = self.edge_slot(edge);
        self.operand(slot.user, slot.index as usize).as_block().expect("a successor is a block")
    }

    /// The value for which a `switch` takes this edge. Nothing for the default, or for any other edge.
    pub fn case_of(&self, edge: Edge) -> Option<ConstId> {
        let Detail::Cases(cases) = &self.inst(self.terminator(edge.from)).detail else { return None };
        Some(cases[edge.index.checked_sub(1)?])
    }

    /// One for each edge, the newest first.
    pub fn predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        self.uses(Value::Block(block))
            .filter(|at| self.successor_slots(at.user).contains(&(at.index as usize)))
            .filter_map(|at| self.block_of(at.user))
    }

    /// The source of the only edge into `block`.
    pub fn single_predecessor(&self, block: BlockId) -> Option<BlockId> {
        let mut sources = self.predecessors(block);
        sources.next().filter(|_| sources.next().is_none())
    }

    /// The source of all edges into `block`.
    pub fn unique_predecessor(&self, block: BlockId) -> Option<BlockId> {
        let mut sources = self.predecessors(block);
        sources.next().filter(|&first| sources.all(|from| from == first))
    }

    /// The condition of the two-way `br` that ends `block`.
    pub fn branch_condition(&self, block: BlockId) -> Option<Value> {
        let terminator = self.terminator(block);
        let conditional = self.opcode(terminator) == Opcode::Br && self.operands(terminator).len() == 3;
        conditional.then(|| self.operand(terminator, 0))
    }

    /// Where the unconditional `br` that ends `block` leads.
    pub fn jump_target(&self, block: BlockId) -> Option<BlockId> {
        let jump = self.terminator(block);
        (self.opcode(jump) == Opcode::Br).then(|| self.operand(jump, 0).as_block())?
    }

    /// The value by which a two-way `br`, a `switch` or an `indirectbr` at the end of `block` chooses.
    pub fn choice(&self, block: BlockId) -> Option<Value> {
        let terminator = self.terminator(block);
        match self.opcode(terminator) {
            Opcode::Switch | Opcode::IndirectBr => Some(self.operand(terminator, 0)),
            _ => self.branch_condition(block),
        }
    }

    pub fn type_of(&self, value: Value) -> TypeId {
        match value {
            Value::Inst(inst) => self.inst(inst).ty,
            Value::Param(param) => self.params[param].ty,
            Value::Block(_) => Types::LABEL,
            Value::Const(constant) => self.constants[constant].ty,
        }
    }

    pub fn name_of(&self, value: Value) -> Option<&Name> {
        match value {
            Value::Inst(inst) => self.inst(inst).name.as_ref(),
            Value::Param(param) => Some(&self.params[param].name),
            Value::Block(block) => Some(self.block_name(block)),
            Value::Const(_) => None,
        }
    }

    pub fn constant(&self, value: Value) -> Option<&Constant> {
        if let Value::Const(constant) = value { Some(&self.constants[constant]) } else { None }
    }

    pub fn int_value(&self, value: Value) -> Option<i128> {
        if let ConstantKind::Int(int) = self.constant(value)?.kind { Some(int) } else { None }
    }

    /// An integer, or the integer in every lane of a vector.
    pub fn splat_value(&self, value: Value) -> Option<i128> {
        self.constant(value)?.splat_value()
    }

    /// Whether `value` is `undef` or `poison`.
    pub fn is_undefined(&self, value: Value) -> bool {
        self.constant(value).is_some_and(Constant::is_undefined)
    }

    /// The instruction that computes `value`, if it has this opcode.
    pub fn defined_by(&self, value: Value, opcode: Opcode) -> Option<InstId> {
        value.as_inst().filter(|&inst| self.opcode(inst) == opcode)
    }

    /// The name of the global that a call-like instruction calls directly.
    pub fn callee(&self, inst: InstId) -> Option<&Name> {
        self.inst(inst).call()?;
        self.constant(self.operands(inst).next_back()?)?.global()
    }

    /// The name, without `llvm.`, of the intrinsic that `inst` calls.
    pub fn intrinsic(&self, inst: InstId) -> Option<&str> {
        self.callee(inst)?.text().strip_prefix("llvm.")
    }
}
