//! The primitive changes to a function. Applying one returns its inverse, which restores everything,
//! down to the order of use lists.

use std::mem::replace;

use smallvec::SmallVec;

use super::function::{BlockNode, InstNode, Operand};
use super::{
    Addition, Attachment, Attributes, BlockAddressTarget, BlockId, ConstId, Constant, DebugRecord, Detail,
    Function, InstId, Instruction, Name, Use, Value,
};

/// A place for an instruction: before another, or else last in the block.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub block: BlockId,
    pub before: Option<InstId>,
}

/// `behind` places a use in its value's list, after that newer use; without it the use is the newest.
#[derive(Debug)]
pub enum Change {
    SetOperand {
        at: Use,
        value: Value,
        behind: Option<Use>,
    },
    /// Moves a use within its list, which changes no text.
    MoveUse {
        at: Use,
        behind: Option<Use>,
    },
    PushOperand {
        inst: InstId,
        value: Value,
        behind: Option<Use>,
    },
    PopOperand {
        inst: InstId,
    },
    SetIncomingBlock {
        at: Use,
        block: BlockId,
    },
    PushIncomingBlock {
        phi: InstId,
        block: BlockId,
    },
    PopIncomingBlock {
        phi: InstId,
    },
    /// Changes what an instruction is, and leaves its operands and its place.
    Redefine {
        inst: InstId,
        with: Box<Instruction>,
    },
    /// Without a position, takes the instruction out of the function.
    PlaceInst {
        inst: InstId,
        at: Option<Position>,
    },
    /// Without a block to follow, takes the block out of the function. The entry block never moves.
    PlaceBlock {
        block: BlockId,
        after: Option<BlockId>,
    },
    SetDebugRecords {
        inst: InstId,
        records: Vec<DebugRecord>,
    },
    /// Makes debug info that names `inst` name another value.
    ForwardDebugUses {
        inst: InstId,
        to: Option<Value>,
    },
    SetNameSuffix(u32),
    RenameBlock {
        block: BlockId,
        name: Name,
    },
    RedirectBlockAddress {
        name: Name,
        target: Option<BlockAddressTarget>,
    },
    /// The function's own attributes and attachments.
    SetHeader {
        attributes: Box<Attributes>,
        attachments: Vec<Attachment>,
    },
    /// The header's text up to the parameters.
    SetHeaderStart(smol_str::SmolStr),
    PushAddition(Addition),
    PopAddition,
}

impl Change {
    /// The instruction whose text or place it changes.
    pub fn inst(&self) -> Option<InstId> {
        match *self {
            Self::SetOperand { at, .. } | Self::SetIncomingBlock { at, .. } => Some(at.user),
            Self::PushIncomingBlock { phi, .. } | Self::PopIncomingBlock { phi } => Some(phi),
            Self::PushOperand { inst, .. }
            | Self::PopOperand { inst }
            | Self::Redefine { inst, .. }
            | Self::PlaceInst { inst, .. } => Some(inst),
            _ => None,
        }
    }

    /// The block that it renames, or puts an instruction in.
    pub fn block(&self) -> Option<BlockId> {
        match *self {
            Self::PlaceInst { at, .. } => at.map(|at| at.block),
            Self::RenameBlock { block, .. } => Some(block),
            _ => None,
        }
    }
}

impl Function {
    /// A block that is not yet part of the function.
    pub fn create_block(&mut self, name: Name) -> BlockId {
        self.blocks.push(BlockNode {
            name,
            previous: None,
            next: None,
            first: None,
            last: None,
            newest_use: None,
        })
    }

    /// An instruction without operands that is not yet part of the function.
    pub fn create_inst(&mut self, inst: Instruction) -> InstId {
        self.insts.push(InstNode {
            inst,
            operands: SmallVec::new(),
            block: None,
            previous: None,
            next: None,
            newest_use: None,
            records: Vec::new(),
            replaced_by: None,
            source_offset: 0,
        })
    }

    pub fn intern_constant(&mut self, constant: Constant) -> ConstId {
        *self
            .constant_ids
            .entry(constant)
            .or_insert_with_key(|constant| self.constants.push(constant.clone()))
    }

    pub fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::SetOperand { at, value, behind } => {
                let old = self.unlink(at);
                self.link(at, value, behind);
                Change::SetOperand { at, value: old.value, behind: old.newer }
            }
            Change::MoveUse { at, behind } => {
                let old = self.unlink(at);
                self.link(at, old.value, behind);
                Change::MoveUse { at, behind: old.newer }
            }
            Change::PushOperand { inst, value, behind } => {
                let operands = &mut self.insts[inst].operands;
                let at = Use::new(inst, operands.len());
                operands.push(Operand { value, newer: None, older: None });
                self.link(at, value, behind);
                Change::PopOperand { inst }
            }
            Change::PopOperand { inst } => {
                let old = self.unlink(Use::new(inst, self.insts[inst].operands.len() - 1));
                self.insts[inst].operands.pop();
                Change::PushOperand { inst, value: old.value, behind: old.newer }
            }
            Change::SetIncomingBlock { at, block } => {
                let blocks = self.incoming_blocks(at.user);
                Change::SetIncomingBlock { at, block: replace(&mut blocks[at.index as usize], block) }
            }
            Change::PushIncomingBlock { phi, block } => {
                self.incoming_blocks(phi).push(block);
                Change::PopIncomingBlock { phi }
            }
            Change::PopIncomingBlock { phi } => {
                Change::PushIncomingBlock { phi, block: self.incoming_blocks(phi).pop().expect("an entry") }
            }
            Change::Redefine { inst, mut with } => {
                std::mem::swap(&mut self.insts[inst].inst, &mut with);
                Change::Redefine { inst, with }
            }
            Change::PlaceInst { inst, at } => Change::PlaceInst { inst, at: self.place_inst(inst, at) },
            Change::PlaceBlock { block, after } => {
                Change::PlaceBlock { block, after: self.place_block(block, after) }
            }
            Change::SetDebugRecords { inst, records } => {
                Change::SetDebugRecords { inst, records: replace(&mut self.insts[inst].records, records) }
            }
            Change::ForwardDebugUses { inst, to } => {
                Change::ForwardDebugUses { inst, to: replace(&mut self.insts[inst].replaced_by, to) }
            }
            Change::SetNameSuffix(suffix) => Change::SetNameSuffix(replace(&mut self.name_suffix, suffix)),
            Change::RenameBlock { block, name } => {
                Change::RenameBlock { block, name: replace(&mut self.blocks[block].name, name) }
            }
            Change::RedirectBlockAddress { name, target } => {
                let old = self.moved_addresses.remove(&name);
                self.moved_addresses.extend(target.map(|target| (name.clone(), target)));
                Change::RedirectBlockAddress { name, target: old }
            }
            Change::SetHeader { mut attributes, attachments } => {
                std::mem::swap(&mut self.attributes, &mut attributes);
                Change::SetHeader { attributes, attachments: replace(&mut self.attachments, attachments) }
            }
            Change::SetHeaderStart(text) => Change::SetHeaderStart(replace(&mut self.header.0, text)),
            Change::PushAddition(addition) => {
                self.additions.push(addition);
                Change::PopAddition
            }
            Change::PopAddition => Change::PushAddition(self.additions.pop().expect("an addition")),
        }
    }

    fn incoming_blocks(&mut self, phi: InstId) -> &mut Vec<BlockId> {
        let Detail::Incoming(blocks) = &mut self.insts[phi].inst.detail else {
            unreachable!("only a phi has incoming blocks")
        };
        blocks
    }

    /// Makes `uses`, which are all the uses of `value`, its list from newest to oldest.
    pub(super) fn reorder_uses(&mut self, value: Value, uses: &[Use]) {
        for &at in uses.iter().rev() {
            self.apply(Change::SetOperand { at, value, behind: None });
        }
    }

    fn slot(&mut self, at: Use) -> &mut Operand {
        &mut self.insts[at.user].operands[at.index as usize]
    }

    /// The pointer to the use that follows `newer` in `value`'s list.
    fn link_from(&mut self, value: Value, newer: Option<Use>) -> Option<&mut Option<Use>> {
        match (newer, value) {
            (_, Value::Const(_)) => None,
            (Some(newer), _) => Some(&mut self.slot(newer).older),
            (None, Value::Inst(inst)) => Some(&mut self.insts[inst].newest_use),
            (None, Value::Param(param)) => Some(&mut self.params[param].newest_use),
            (None, Value::Block(block)) => Some(&mut self.blocks[block].newest_use),
        }
    }

    fn link(&mut self, at: Use, value: Value, newer: Option<Use>) {
        let older = self.link_from(value, newer).and_then(|link| link.replace(at));
        *self.slot(at) = Operand { value, newer, older };
        if let Some(older) = older {
            self.slot(older).newer = Some(at);
        }
    }

    fn unlink(&mut self, at: Use) -> Operand {
        let old = *self.slot(at);
        if let Some(link) = self.link_from(old.value, old.newer) {
            *link = old.older;
        }
        if let Some(older) = old.older {
            self.slot(older).newer = old.newer;
        }
        old
    }

    fn place_inst(&mut self, inst: InstId, at: Option<Position>) -> Option<Position> {
        let node = &mut self.insts[inst];
        let previous = node.previous.take();
        let next = node.next.take();
        let old =
            replace(&mut node.block, at.map(|at| at.block)).map(|block| Position { block, before: next });
        if let Some(old) = old {
            self.join_insts(old.block, previous, next);
        }
        if let Some(Position { block, before }) = at {
            let previous = before.map_or(self.blocks[block].last, |before| self.insts[before].previous);
            self.join_insts(block, previous, Some(inst));
            self.join_insts(block, Some(inst), before);
        }
        old
    }

    fn join_insts(&mut self, block: BlockId, upper: Option<InstId>, lower: Option<InstId>) {
        match upper {
            Some(upper) => self.insts[upper].next = lower,
            None => self.blocks[block].first = lower,
        }
        match lower {
            Some(lower) => self.insts[lower].previous = upper,
            None => self.blocks[block].last = upper,
        }
    }

    fn place_block(&mut self, block: BlockId, after: Option<BlockId>) -> Option<BlockId> {
        let node = &mut self.blocks[block];
        let previous = node.previous.take();
        let next = node.next.take();
        if let Some(previous) = previous {
            self.join_blocks(previous, next);
        }
        if let Some(after) = after {
            self.join_blocks(block, self.blocks[after].next);
            self.join_blocks(after, Some(block));
        }
        previous
    }

    fn join_blocks(&mut self, upper: BlockId, lower: Option<BlockId>) {
        self.blocks[upper].next = lower;
        if let Some(lower) = lower {
            self.blocks[lower].previous = Some(upper);
        }
    }
}
