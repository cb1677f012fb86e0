//! What two prints show of loops: vectorised, unrolled or deleted.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Sides, insts};
use crate::analysis::{Cfg, Dominators, Loops};
use crate::ir::{BlockId, Function, InstId, Name, Opcode};
use crate::view::Moment;

/// Each loop's blocks, by its header.
type Bodies = BTreeMap<BlockId, Vec<BlockId>>;

/// How many instructions there are of each opcode and callee.
type Census<'a> = FxHashMap<(&'static str, Option<&'a Name>), usize>;

impl Sides<'_> {
    pub(super) fn changed_loops(&self) -> Vec<String> {
        let [was, is] = [self.old.function, self.new.function].map(bodies);
        let mut fates = Vec::new();
        if self.ran(&["loop-vectorize"]) {
            fates.extend(is.iter().filter_map(|(header, body)| self.vectorised(was.get(header), body)));
        }
        if self.ran(&["loop-unroll"]) {
            fates.extend(was.iter().filter_map(|(header, body)| self.unrolled(body, is.get(header)?)));
        }
        fates.extend(self.lost(&was, &is));
        fates.sort();
        let sight = |alike: &[String]| match alike {
            [fate] => format!("A loop is {fate}."),
            _ => format!("{} loops are {}.", alike.len(), alike[0]),
        };
        let mut sights: Vec<_> = fates.chunk_by(String::eq).map(sight).collect();
        if self.ran(&["slp-vectorizer"]) {
            let [before, after] = [self.old, self.new].map(|side| lanes(side, insts(side.function)).count());
            sights.extend((after > before).then(|| "Scalar code is vectorised.".into()));
        }
        sights
    }

    /// The vector loop is a new one, ahead of the old.
    fn vectorised(&self, old_body: Option<&Vec<BlockId>>, new_body: &[BlockId]) -> Option<String> {
        let width = |side: Moment<'_>, body: &[BlockId]| {
            lanes(side, body.iter().flat_map(|&block| side.function.insts(block))).min()
        };
        let is_new = old_body.is_none_or(|body| width(self.old, body).is_none());
        let (lanes, is_scalable) = width(self.new, new_body).filter(|_| is_new)?;
        Some(format!("vectorised, with {}{lanes} lanes", if is_scalable { "vscale × " } else { "" }))
    }

    fn unrolled(&self, old_body: &[BlockId], new_body: &[BlockId]) -> Option<String> {
        let was = census(self.old.function, old_body.iter().copied());
        let is = census(self.new.function, new_body.iter().copied());
        let times = common_factor(&was, |kind| is.get(kind).copied())?;
        Some(format!("unrolled {times} times"))
    }

    /// A header can move, as in a rotation, so loops count as lost only if there are fewer.
    fn lost(&self, was: &Bodies, is: &Bodies) -> Vec<String> {
        let (old, new) = (self.old.function, self.new.function);
        let count = was.len().saturating_sub(is.len());
        let headers: Vec<_> = was.keys().filter(|header| !is.contains_key(header)).collect();
        let copies = headers.first().filter(|_| count == 1 && headers.len() == 1).and_then(|&header| {
            let inside = census(old, was[header].iter().copied());
            let [before, after] = [old, new].map(|function| census(function, function.blocks()));
            common_factor(&inside, |kind| (after.get(kind)? + inside[kind]).checked_sub(before[kind]))
        });
        let may_delete = self.ran(&["loop-deletion"]);
        let fate = match (self.ran(&["loop-unroll", "loop-unroll-full"]), copies) {
            (true, Some(times)) => format!("unrolled completely, {times} times"),
            (true, None) if !may_delete => "unrolled completely".into(),
            (false, None) if may_delete => "deleted".into(),
            _ => "gone".into(),
        };
        vec![fate; count]
    }
}

fn bodies(function: &Function) -> Bodies {
    let cfg = Cfg::of(function);
    let loops = Loops::of(&cfg, &Dominators::of(&cfg));
    let body = |header| Some((header, loops.blocks(loops.headed_by(header)?).to_vec()));
    function.blocks().filter_map(body).collect()
}

/// Of each vector that the instructions compute or store.
fn lanes(
    Moment { module, function, .. }: Moment<'_>,
    insts: impl Iterator<Item = InstId>,
) -> impl Iterator<Item = (u64, bool)> {
    insts.filter_map(move |inst| match function.opcode(inst) {
        Opcode::Store => module.types.shape(function.type_of(function.operand(inst, 0))),
        _ => module.types.shape(function.inst(inst).ty),
    })
}

/// Of the loop's work. What steers it, or finds its addresses, folds away in the copies.
fn census(function: &Function, blocks: impl Iterator<Item = BlockId>) -> Census<'_> {
    let mut census = Census::default();
    for inst in blocks.flat_map(|block| function.insts(block)) {
        use Opcode::*;
        let opcode = function.opcode(inst);
        if !opcode.is_cast() && !matches!(opcode, Phi | Br | ICmp | Add | Sub | Or | GetElementPtr) {
            *census.entry((opcode.keyword(), function.callee(inst))).or_default() += 1;
        }
    }
    census
}

/// The number above 1 by which most kinds of instruction have multiplied, if there is one.
fn common_factor<'a>(
    was: &Census<'a>,
    now: impl Fn(&(&'static str, Option<&'a Name>)) -> Option<usize>,
) -> Option<usize> {
    let mut votes = BTreeMap::<usize, usize>::new();
    for (kind, &count) in was {
        if let Some(now) = now(kind).filter(|now| now % count == 0) {
            *votes.entry(now / count).or_default() += 1;
        }
    }
    votes.into_iter().find(|&(factor, votes)| factor > 1 && 2 * votes > was.len()).map(|(factor, _)| factor)
}
