//! What a step does to the order of machine blocks. It says what the two prints show, and gives no reason.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::emission::flows;
use crate::ir::BlockId;
use crate::view::numbers::{short_count, short_frequency};
use crate::view::snapshot::{BlockState, Snapshot};

/// A block this cold still counts for something, so that no more are said to move than must.
const LEAST_WEIGHT: f64 = 1e-9;

#[derive(Default)]
pub struct Placement {
    /// The others, which run the most, keep their order.
    pub moved: FxHashSet<BlockId>,
    /// About the hottest edge that comes to fall through or, if none does, that ceases to.
    pub sentence: Option<String>,
    /// Those that the sentence names, in its order.
    pub subject: Vec<BlockId>,
}

struct Sides<'a> {
    before: &'a Snapshot,
    after: &'a Snapshot,
    moved: &'a FxHashSet<BlockId>,
}

type Telling = (String, Vec<BlockId>);

impl Placement {
    /// Empty unless both are machine code.
    pub fn of(before: &Snapshot, after: &Snapshot) -> Self {
        if !before.is_machine_code() || !after.is_machine_code() {
            return Self::default();
        }
        let moved = moved_blocks(before, after);
        let sides = Sides { before, after, moved: &moved };
        let (sentence, subject) =
            sides.gain().or_else(|| sides.loss()).or_else(|| sides.hottest_move()).unzip();
        let subject = subject.unwrap_or_default();
        let is_renumbered =
            |&block: &BlockId| before.block(block).is_some() && before.name(block) != after.name(block);
        let remark =
            if subject.iter().any(is_renumbered) { " These are the blocks' new numbers." } else { "" };
        Self { moved, sentence: sentence.map(|sentence| sentence + remark), subject }
    }
}

/// The blocks of both sides, but for the heaviest run of them that is in the same order on both.
fn moved_blocks(before: &Snapshot, after: &Snapshot) -> FxHashSet<BlockId> {
    let hottest = after.graph.hottest().frequency;
    let kept: Vec<_> =
        after.blocks.iter().filter_map(|it| Some((it, before.graph.position(it.id)?))).collect();
    // By the earlier position of its last block: a run's weight, which grows with that position, and the block.
    let mut runs = BTreeMap::<usize, (f64, usize)>::new();
    let mut previous = Vec::new();
    for (index, &(block, position)) in kept.iter().enumerate() {
        let best = runs.range(..position).next_back().map(|(_, &run)| run);
        let weight = best.map_or(0.0, |run| run.0) + (block.frequency / hottest).to_f64() + LEAST_WEIGHT;
        previous.push(best.map(|run| run.1));
        while let Some((&outdone, _)) = runs.range(position..).next().filter(|(_, run)| run.0 <= weight) {
            runs.remove(&outdone);
        }
        runs.insert(position, (weight, index));
    }
    let mut moved: FxHashSet<_> = kept.iter().map(|(block, _)| block.id).collect();
    let last = runs.last_key_value().map(|(_, run)| run.1);
    for index in std::iter::successors(last, |&index| previous[index]) {
        moved.remove(&kept[index].0.id);
    }
    moved
}

fn falls_to(snapshot: &Snapshot, from: BlockId, to: BlockId) -> bool {
    snapshot.exits(from).iter().any(|exit| exit.to == to && exit.falls_through)
}

fn neighbour(snapshot: &Snapshot, block: BlockId, offset: isize) -> Option<&BlockState> {
    snapshot.blocks.get(snapshot.graph.position(block)?.checked_add_signed(offset)?)
}

impl Sides<'_> {
    /// The hottest edge between two blocks of both sides that `is_wanted`.
    fn hottest_edge(&self, is_wanted: impl Fn(BlockId, BlockId) -> bool) -> Option<(BlockId, BlockId)> {
        let edges =
            flows(self.after).into_iter().map(|(from, index, flow)| (from.id, from.exits[index].to, flow));
        let is_old = |block| self.before.block(block).is_some();
        let wanted = edges.filter(|&(from, to, _)| is_old(from) && is_old(to) && is_wanted(from, to));
        wanted.rev().max_by(|one, other| one.2.total_cmp(&other.2)).map(|(from, to, _)| (from, to))
    }

    fn gain(&self) -> Option<Telling> {
        let (from, to) =
            self.hottest_edge(|from, to| falls_to(self.after, from, to) && !falls_to(self.before, from, to))?;
        let [source, target] = [from, to].map(|block| self.after.name(block));
        let falls = format!("{source} falls through to {target}");
        let between = neighbour(self.before, from, 1).map(|block| block.id);
        let leaver = between.filter(|&block| block != to && self.moved.contains(&block));
        Some(match (leaver, between) {
            (_, Some(next)) if next == to => (
                format!("{source} needs no jump to {target}, which comes next: it falls through."),
                vec![from, to],
            ),
            (Some(leaver), _) if !self.moved.contains(&from) && !self.moved.contains(&to) => {
                let (departure, named) = self.departure(leaver, from);
                (format!("{departure}, so {falls}."), [named, vec![from, to]].concat())
            }
            _ if self.moved.contains(&to) && !self.moved.contains(&from) => {
                (format!("{} moves behind {source}, so {falls}.", self.introduced(to, to)), vec![to, from])
            }
            _ if self.moved.contains(&from) => (
                format!("{} moves ahead of {target}, and falls through to it.", self.introduced(from, from)),
                vec![from, to],
            ),
            _ => (
                format!("Nothing lies between {source} and {target} any more, so that edge falls through."),
                vec![from, to],
            ),
        })
    }

    fn loss(&self) -> Option<Telling> {
        let (from, to) =
            self.hottest_edge(|from, to| falls_to(self.before, from, to) && !falls_to(self.after, from, to))?;
        let [source, target] = [from, to].map(|block| self.after.name(block));
        Some((format!("{source} now jumps to {target}, where it fell through."), vec![from, to]))
    }

    fn hottest_move(&self) -> Option<Telling> {
        let moved = self.after.blocks.iter().filter(|block| self.moved.contains(&block.id));
        let block = moved.rev().max_by_key(|block| block.frequency.magnitude())?.id;
        let (departure, named) = self.departure(block, block);
        Some((departure + ".", named))
    }

    /// Where a moved block goes, as seen from the loop around `near`.
    fn departure(&self, block: BlockId, near: BlockId) -> Telling {
        let (destination, landmark) = match [-1, 1].map(|offset| neighbour(self.after, block, offset)) {
            _ if self.leaves_loop(block, near) => ("leaves the loop's body".into(), None),
            [_, None] => ("moves to the end".into(), None),
            [None, _] => ("moves to the top".into(), None),
            [Some(previous), _] => (format!("moves behind %{}", previous.name), Some(previous.id)),
        };
        (
            format!("{} {destination}", self.introduced(block, near)),
            [block].into_iter().chain(landmark).collect(),
        )
    }

    /// Whether it is seldom or never part of a trip, lay among the blocks of the loop around `near`, and now lies behind all that have stayed.
    fn leaves_loop(&self, block: BlockId, near: BlockId) -> bool {
        let regions = &self.after.graph.regions;
        let Some(region) = regions.innermost(near) else { return false };
        let is_member = |id: &BlockId| regions.around(*id).any(|around| around == region);
        let staying = || {
            let members = self.after.blocks.iter().map(|it| it.id).filter(is_member);
            members.filter(|id| !self.moved.contains(id) && self.before.block(*id).is_some())
        };
        let lies_inside = |side: &Snapshot| {
            let positions = || staying().map(|id| side.graph.position(id));
            (positions().min()..positions().max()).contains(&Some(side.graph.position(block)))
        };
        let last = staying().filter_map(|id| self.after.graph.position(id)).max();
        let is_aside = !is_member(&block) || self.after.graph.is_rare_in(block, regions.get(region).first);
        is_aside && lies_inside(self.before) && self.after.graph.position(block) > last
    }

    /// Such as "%bb.6, which runs once in 2,000 trips,". A trip is one of the loop around `near`.
    fn introduced(&self, block: BlockId, near: BlockId) -> String {
        let graph = &self.after.graph;
        let header = graph
            .loops_around(near)
            .next()
            .filter(|&header| graph.loops_around(block).any(|it| it == header));
        let (unit, reference) = header.map_or(("call", graph.blocks[0].id), |header| ("trip", header));
        let frequency = |id| self.after.frequencies.relative(id);
        let ratio = (frequency(block) / frequency(reference)).to_f64();
        let how_often = match ratio {
            0.0 => "never runs".into(),
            ..0.3 => format!("runs once in {} {unit}s", short_count((1.0 / ratio).round() as u64)),
            ..0.995 => format!("runs in {:.0}% of {unit}s", 100.0 * ratio),
            ..1.005 => format!("runs once a {unit}"),
            _ => format!("runs {} times a {unit}", short_frequency(ratio.log2())),
        };
        format!("{}, which {how_often},", self.after.name(block))
    }
}
