//! Follows blocks through instruction selection. A machine block says which IR block it came from. If that is only a
//! number, it may be of IR that the dump does not print, and then places in the source, sizes and neighbours decide.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::pairs::{Pairs, unique_pairs};
use crate::graph::Cfg;
use crate::ir::lexer::{Kind, tokens};
use crate::ir::{BlockId, Function, Module, Name, Printer};

#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
}

/// The IR's graph as one side shows it. A group of machine blocks from one IR block goes by the first that runs.
struct Origins {
    heads: FxHashMap<Name, BlockId>,
    /// Each once, in their order.
    successors: FxHashMap<BlockId, Vec<BlockId>>,
    predecessors: FxHashMap<BlockId, usize>,
    /// Those without a name, in the order of the IR, each with its number.
    numbered: Vec<(u32, BlockId)>,
}

/// So many blocks in a row are seldom alike by chance.
const RUN: usize = 3;

/// Each block of `ir` that can be followed, with the machine block that it starts as.
pub fn selected_blocks(ir: Code<'_>, machine: Code<'_>) -> Vec<(BlockId, BlockId)> {
    let [old, new] = [ir, machine].map(|side| Origins::of(side.function));
    let mut pairs = Pairs::new();
    pairs.join(ir.function.entry(), machine.function.entry());
    let is_numbered_alike =
        new.heads.keys().all(|name| matches!(name, Name::Text(_)) || old.heads.contains_key(name));
    for (name, &head) in
        new.heads.iter().filter(|(name, _)| is_numbered_alike || matches!(name, Name::Text(_)))
    {
        if let Some(&block) = old.heads.get(name) {
            pairs.join(block, head);
        }
    }
    if !is_numbered_alike {
        let is_nameless =
            |side: Code<'_>, block| matches!(side.function.origin(block), Some(Name::Numbered(_)));
        for (block, head) in
            unique_pairs(landmarks(ir, &old).into_iter(), landmarks(machine, &new).into_iter())
        {
            if is_nameless(ir, block) && is_nameless(machine, head) {
                pairs.join(block, head);
            }
        }
        for (one, other) in unique_pairs(old.runs(), new.runs()) {
            let [olds, news] = [&old.numbered[one..][..RUN], &new.numbered[other..][..RUN]];
            olds.iter().zip(news).for_each(|(&(_, block), &(_, head))| pairs.join(block, head));
        }
        follow_edges(&mut pairs, &old, &new);
    }
    pairs.list
}

impl Origins {
    fn of(function: &Function) -> Self {
        let cfg = Cfg::of(function);
        let mut heads = FxHashMap::default();
        let mut groups = FxHashMap::default();
        for &block in cfg.reverse_postorder() {
            // A block without an origin lies on an edge out of the group above it.
            let above = || cfg.predecessors(block).iter().find_map(|from| groups.get(from).copied());
            let own = function.origin(block).map(|name| *heads.entry(name.clone()).or_insert(block));
            groups.insert(block, own.or_else(above).unwrap_or(block));
        }
        let number = |(name, &head): (&Name, _)| {
            if let Name::Numbered(number) = *name { Some((number, head)) } else { None }
        };
        let mut numbered: Vec<_> = heads.iter().filter_map(number).collect();
        numbered.sort_unstable();
        let (successors, predecessors) = Default::default();
        let mut origins = Self { heads, successors, predecessors, numbered };
        let mut seen = FxHashSet::default();
        for &block in cfg.reverse_postorder() {
            let from = groups[&block];
            for &to in
                cfg.successors(block).iter().filter(|&&to| groups[&to] == to && seen.insert((from, to)))
            {
                origins.successors.entry(from).or_default().push(to);
                *origins.predecessors.entry(to).or_default() += 1;
            }
        }
        origins
    }

    /// Each run of blocks by where it starts in `numbered`. Values take the numbers between two labels, so those
    /// tell how large a block is.
    fn runs(&self) -> impl Iterator<Item = (u64, usize)> {
        let outline = |pair: &[(u32, BlockId)]| (pair[1].0 - pair[0].0, self.degrees(pair[0].1));
        let key = move |run: &[_]| FxBuildHasher.hash_one(run.windows(2).map(outline).collect::<Vec<_>>());
        self.numbered.windows(RUN + 1).map(key).zip(0..)
    }

    fn onward(&self, block: BlockId) -> &[BlockId] {
        self.successors.get(&block).map_or(&[], Vec::as_slice)
    }

    fn degrees(&self, block: BlockId) -> (Option<&usize>, usize) {
        (self.predecessors.get(&block), self.onward(block).len())
    }
}

/// The places in the source and the globals that each group has, each once for it.
fn landmarks(Code { module, function }: Code<'_>, origins: &Origins) -> Vec<(u64, BlockId)> {
    let mut printer = Printer::stable(module, function);
    let mut landmarks = Vec::new();
    for (block, &head) in
        function.blocks().filter_map(|it| Some((it, origins.heads.get(function.origin(it)?)?)))
    {
        for inst in function.insts(block) {
            let frames = module.frames(&function.inst(inst).attachments);
            let place: Vec<_> = frames.map(|frame| (frame.line, frame.column)).collect();
            landmarks.extend((!place.is_empty()).then(|| (FxBuildHasher.hash_one(place), head)));
            let text = printer.capture(|printer| printer.instruction(inst));
            let globals = tokens(&text).filter(|(token, _)| token.kind == Kind::Global);
            landmarks.extend(globals.map(|(_, name)| (FxBuildHasher.hash_one(name), head)));
        }
    }
    let mut seen = FxHashSet::default();
    landmarks.retain(|&landmark| seen.insert(landmark));
    landmarks
}

/// Selection keeps the order of a block's successors.
fn follow_edges(pairs: &mut Pairs<BlockId>, old: &Origins, new: &Origins) {
    let mut next = 0;
    while let Some(&(block, head)) = pairs.list.get(next) {
        let (olds, news) = (old.onward(block), new.onward(head));
        for (&block, &head) in olds.iter().zip(news).filter(|_| olds.len() == news.len() && olds.len() <= 2) {
            if old.degrees(block) == new.degrees(head) {
                pairs.join(block, head);
            }
        }
        next += 1;
    }
}
