//! Leading some of the edges into a block through a new block in front of it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{LOOP_METADATA, Refusal, attachments};
use crate::analysis::{LoopId, LoopRole};
use crate::edit::Edit;
use crate::ir::{Attachment, BlockId, Function, InstId, Opcode, Position, Types, Use, Value};

/// In LCSSA form a value leaves its loop only through a phi in the exit block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lcssa {
    Ignore,
    Preserve,
}

#[derive(Clone, Copy, Debug)]
pub struct Split {
    /// The new block that the chosen predecessors lead to.
    pub block: BlockId,
    pub role: LoopRole,
    /// For a landing pad: the new block that the other predecessors lead to, if there are any.
    pub rest: Option<(BlockId, LoopRole)>,
}

impl Split {
    /// Whether a loop, or a part of one, has become a cycle with two entries.
    pub fn is_irreducible(&self) -> bool {
        self.role == LoopRole::SecondEntry || self.rest.is_some_and(|(_, role)| role == LoopRole::SecondEntry)
    }
}

/// A `callbr` is no obstacle: it jumps to its operands, and not to addresses.
pub fn check_split_predecessors(
    function: &Function,
    block: BlockId,
    chosen: &[BlockId],
) -> Result<(), Refusal> {
    let all: FxHashSet<_> = function.predecessors(block).collect();
    if block == function.entry() {
        return Err(Refusal::EntryBlock);
    }
    for &from in chosen {
        if !all.contains(&from) {
            return Err(Refusal::NotAPredecessor { from, to: block });
        }
        Refusal::if_indirect(function, from, block)?;
    }
    let Some(pad) = function.pad(block) else { return Ok(()) };
    let needs_phi = || !function.is_unused(pad) && chosen.iter().copied().collect::<FxHashSet<_>>() != all;
    match function.opcode(pad) {
        Opcode::LandingPad if function.inst(pad).ty == Types::TOKEN && needs_phi() => {
            Err(Refusal::TokenPad(block))
        }
        Opcode::LandingPad => Ok(()),
        _ => Err(Refusal::Pad { block, pad }),
    }
}

impl Edit<'_> {
    /// LLVM's `SplitBlockPredecessors`. The new block is named as `block` is, with `suffix`.
    pub fn split_predecessors(
        &mut self,
        block: BlockId,
        chosen: &[BlockId],
        suffix: &str,
        lcssa: Lcssa,
    ) -> Split {
        // The new block's role is told from the loops.
        self.loops();
        if self.function.pad(block).is_some() {
            return self.split_landing_pad(block, chosen, [suffix, &format!("{suffix}.split-lp")], lcssa);
        }
        let headed = self.loops().headed_by(block);
        let old_latch = headed.and_then(|id| self.loops().latch(self.function, id));
        let location = match headed {
            Some(id) => self.loop_location(id),
            None => attachments(self.function, self.function.first_non_phi(block), &["dbg"]),
        };
        let (new, role) = self.divert(block, chosen, suffix, location, lcssa);
        if let (Some(old_latch), LoopRole::Latch) = (old_latch, role) {
            self.move_loop_metadata(old_latch, new);
        }
        Split { block: new, role, rest: None }
    }

    /// LLVM's `createPHIsForSplitLoopExit`: `exit` is a new block on the way out of a loop, and each value
    /// that it passes to a phi of `destination` goes through a phi of its own. Returns the new phis.
    pub fn close_loop_exit(
        &mut self,
        exit: BlockId,
        sources: &[BlockId],
        destination: BlockId,
    ) -> Vec<InstId> {
        let mut made = Vec::new();
        for phi in self.function.phis(destination).collect::<Vec<_>>() {
            let function = self.function();
            let index = function.incoming_index(phi, exit);
            let value = function.operand(phi, index);
            if function.phi_of(exit, value).is_some() {
                continue;
            }
            let at = match function.pad(exit) {
                Some(_) => Position::start(function, exit),
                None => Position::before(function, function.terminator(exit)),
            };
            let entries: Vec<_> = sources.iter().map(|&from| (value, from)).collect();
            let closing = self.insert_phi(at, "split", function.type_of(value), &entries);
            self.set_operand(Use::new(phi, index), Value::Inst(closing));
            made.push(closing);
        }
        made
    }

    /// Like `split_predecessors`, for a pass that knows nothing of loops, and should not pay to find them.
    pub fn gather_predecessors(&mut self, block: BlockId, chosen: &[BlockId], suffix: &str) -> BlockId {
        if self.function.pad(block).is_some() {
            let suffixes = [suffix, &format!("{suffix}.split-lp")];
            return self.split_landing_pad(block, chosen, suffixes, Lcssa::Ignore).block;
        }
        let location = attachments(self.function, self.function.first_non_phi(block), &["dbg"]);
        self.divert(block, chosen, suffix, location, Lcssa::Ignore).0
    }

    /// The split itself, with phis mended and analyses updated.
    pub(super) fn divert(
        &mut self,
        block: BlockId,
        chosen: &[BlockId],
        suffix: &str,
        location: Vec<Attachment>,
        lcssa: Lcssa,
    ) -> (BlockId, LoopRole) {
        let is_exit =
            lcssa == Lcssa::Preserve && chosen.iter().any(|&from| self.loops().is_exit_edge(from, block));
        let above = self.function.previous_block(block).expect("the entry is not split");
        let (new, role) = self.gather_edges(block, chosen, suffix, above, location);
        let chosen: FxHashSet<_> = chosen.iter().copied().collect();
        for phi in self.function.phis(block).collect::<Vec<_>>() {
            let entries = self.take_phi_entries(phi, |from| chosen.contains(&from));
            let value = match entries[..] {
                [] => self.poison(self.function.inst(phi).ty),
                [(value, _), ..] if !is_exit && entries.iter().all(|entry| entry.0 == value) => value,
                _ => Value::Inst(self.join_in(new, phi, ".ph", &entries)),
            };
            self.add_phi_entry(phi, value, new);
        }
        (new, role)
    }

    /// Makes the new block and moves the edges. Leaves the phis to the caller.
    pub(super) fn gather_edges(
        &mut self,
        block: BlockId,
        chosen: &[BlockId],
        suffix: &str,
        after: BlockId,
        attachments: Vec<Attachment>,
    ) -> (BlockId, LoopRole) {
        let function = self.function();
        let name = format!("{}{suffix}", function.block_name(block).text());
        let turns: FxHashMap<_, _> =
            chosen.iter().enumerate().rev().map(|(turn, &from)| (function.terminator(from), turn)).collect();
        let mut slots: Vec<_> =
            function.uses(Value::Block(block)).filter(|at| turns.contains_key(&at.user)).collect();
        slots.sort_by_key(|at| (turns[&at.user], at.index));
        let new = self.unnoticed(|edit| {
            let new = edit.insert_block(&name, after);
            edit.append_jump(new, block, attachments);
            for slot in slots {
                edit.set_operand(slot, Value::Block(new));
            }
            new
        });
        (new, self.kept.split_predecessors(self.function, block, new))
    }

    /// A phi in the new `block` for some of the entries of `phi`, and named after it.
    pub(super) fn join_in(
        &mut self,
        block: BlockId,
        phi: InstId,
        suffix: &str,
        entries: &[(Value, BlockId)],
    ) -> InstId {
        let function = self.function();
        let model = self.function.inst(phi);
        let name = format!("{}{suffix}", model.name.as_ref().map_or("", |name| name.text()));
        self.insert_phi(Position::before(function, function.terminator(block)), &name, model.ty, entries)
    }

    /// Where the loop starts in the source, so that a debugger does not seem to enter its body early.
    fn loop_location(&self, id: LoopId) -> Vec<Attachment> {
        let module = self.module();
        let function = self.function();
        let loops = self.loops();
        let location_of = |block| function.inst(function.terminator(block)).attachment("dbg");
        let is_location = |node: &&str| module.node(node).is_some_and(|node| node.kind == "DILocation");
        let stated = loops
            .properties(module, function, id)
            .into_iter()
            .find(is_location)
            .map(|node| Attachment { kind: "dbg".into(), node: node.into() });
        let mut nearby = loops.preheader(function, id).into_iter().chain([loops.header(id)]);
        stated.or_else(|| nearby.find_map(location_of).cloned()).into_iter().collect()
    }

    fn move_loop_metadata(&mut self, old_latch: BlockId, new_latch: BlockId) {
        let function = self.function();
        let loops = self.loops();
        let [old, new] = [old_latch, new_latch].map(|block| function.terminator(block));
        let Some(node) = function.inst(old).attachment(LOOP_METADATA).map(|found| found.node.clone()) else {
            return;
        };
        let closes_inner_loop =
            loops.innermost(old_latch).and_then(|id| loops.latch(function, id)) == Some(old_latch);
        self.unnoticed(|edit| {
            edit.set_attachment(new, LOOP_METADATA, Some(node));
            if !closes_inner_loop {
                edit.set_attachment(old, LOOP_METADATA, None);
            }
        });
    }
}
