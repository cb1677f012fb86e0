//! A function at one step, as text and numbers that stay when the function moves on.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::counts::Counts;
use super::labels::edge_name;
use super::lens::Overlay;
use super::moment::Moment;
use super::notes::{self, AccessNumbers, Note};
use crate::analysis::{Chance, Frequencies, Probability, Regions, Scaled, Summary};
use crate::edit::{Place, is_critical};
use crate::graph::Count;
use crate::ir::{BlockId, Edge, InstId, Name, Opcode, Printer};

/// Metadata that bears on control flow. The rest would bury the instruction.
const SHOWN_METADATA: [&str; 3] = ["prof", "llvm.loop", "irr_loop"];
/// A smaller difference from the exact frequency would not show in three digits.
const NOTABLE_ERROR: f64 = 0.005;

pub struct Snapshot {
    pub(super) function: String,
    pub(super) blocks: Vec<BlockState>,
    index: SecondaryMap<BlockId, Option<u32>>,
    /// From the top down: only back edges lead up, a loop is in one piece, and unreachable blocks come last.
    pub(super) order: Vec<BlockId>,
    ranks: SecondaryMap<BlockId, u32>,
    pub frequencies: Frequencies,
    pub(super) regions: Regions,
    pub overlays: Vec<Overlay>,
}

pub struct BlockState {
    pub id: BlockId,
    pub name: Name,
    pub lines: Vec<Line>,
    pub notes: Vec<Note>,
    pub exits: Vec<Exit>,
    pub is_reachable: bool,
    pub dominator: Option<BlockId>,
    /// The innermost cycle around it: its first block, and whether it is irreducible.
    pub cycle: Option<(BlockId, bool)>,
    pub count: Option<Count>,
    /// The exact frequency, if LLVM's is off.
    pub exact: Option<f64>,
    pub is_fresh: bool,
    /// For each call.
    pub frequency: Scaled,
    /// Of its first instruction that has one.
    pub source_line: Option<u32>,
    /// LLVM has no probabilities or frequencies for a function with errors, so ours only lay it out.
    pub has_figures: bool,
}

#[derive(Clone)]
pub struct Line {
    pub inst: InstId,
    pub opcode: Opcode,
    /// It may have line breaks.
    pub text: String,
    pub is_faulty: bool,
    bare_length: usize,
    /// In a dump, what counts of the text.
    essence: Option<u64>,
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.inst == other.inst
            && self.essence == other.essence
            && (self.essence.is_some() || self.text == other.text)
    }
}

impl Line {
    /// Such lines are what splits change, so they are given more room.
    pub fn names_blocks(&self) -> bool {
        self.opcode == Opcode::Phi || self.opcode.is_terminator()
    }

    pub fn without_metadata(&self) -> &str {
        &self.text[..self.bare_length]
    }
}

#[derive(Clone)]
pub struct Exit {
    pub to: BlockId,
    /// `T`, `default`, `unwind`, a case's value.
    pub name: String,
    /// As carried through the steps.
    pub chance: Chance,
    /// What LLVM would compute afresh, if that differs.
    pub recomputed: Option<Probability>,
    /// Of all edges from its block to its destination, if there are several.
    pub sum: Option<Probability>,
    pub count: Option<Count>,
    /// Only under an overlay that shows it.
    pub is_critical: bool,
    pub in_tree: Option<bool>,
    pub counter: Option<u32>,
    /// Its branch has weights that the input leaves out, so `chance` is a guess.
    pub lacks_weights: bool,
}

impl BlockState {
    pub fn successors(&self) -> impl Iterator<Item = BlockId> + Clone + '_ {
        self.exits.iter().map(|exit| exit.to)
    }

    /// How often one of its edges is taken for each call.
    pub fn flow(&self, index: usize) -> f64 {
        self.frequency.times(self.exits[index].chance.probability).to_f64()
    }

    /// Greater for a block that runs more often. A count that a profile gave says more than a frequency, which
    /// rests on guesses wherever the run did not get to.
    pub fn heat_rank(&self) -> impl Ord + use<> {
        (self.count.and_then(Count::recovered), self.frequency.magnitude())
    }

    pub fn is_faulty(&self) -> bool {
        self.lines.iter().any(|line| line.is_faulty)
    }

    pub fn terminator(&self) -> Option<InstId> {
        self.lines.last().map(|line| line.inst)
    }
}

impl Snapshot {
    pub fn of(moment: Moment<'_>, overlays: &[Overlay], numbers: &mut AccessNumbers) -> Self {
        let Moment { module, function, carried, identity } = moment;
        let summary = Summary::of(module, function);
        let Summary { cfg, regions, probabilities: fresh, .. } = &summary;
        let frequencies = summary.frequencies(module, function, &carried.probabilities);
        let exact = frequencies.exact(function, cfg, &carried.probabilities);
        let counts = Counts::of(moment, cfg, &frequencies);
        let mut notes = notes::all(moment, &summary, &counts, overlays, numbers);
        let shows_critical = overlays.contains(&Overlay::Critical) || overlays.contains(&Overlay::Copies);
        let mark = |place| carried.marks.get(&place).copied().unwrap_or_default();

        let mut printer = Printer::stable(module, function);
        let mut line = |inst| {
            printer.out.clear();
            printer.instruction(inst);
            let bare_length = printer.out.len();
            printer.attachments(inst, |kind| SHOWN_METADATA.contains(&kind));
            let essence = identity.map(|identity| identity.essence(&printer.out));
            Line {
                inst: moment.key(inst),
                opcode: function.opcode(inst),
                text: printer.out.clone(),
                is_faulty: function.written.as_ref().is_some_and(|written| !written.errors[inst].is_empty()),
                bare_length,
                essence,
            }
        };
        let exit = |edge: Edge| {
            let (chance, mark) = (carried.probabilities.of_edge(function, edge), mark(Place::Edge(edge)));
            Exit {
                to: function.destination(edge),
                name: edge_name(function, edge),
                chance,
                recomputed: Some(fresh.of_edge(function, edge).probability)
                    .filter(|&p| p != chance.probability),
                sum: None,
                count: counts.at(Place::Edge(edge)),
                is_critical: shows_critical && is_critical(function, edge),
                in_tree: mark.in_tree,
                counter: mark.counter,
                lacks_weights: module.missing_weights(function, function.terminator(edge.from)).is_some(),
            }
        };
        let is_code = |&inst: &InstId| !function.intrinsic(inst).is_some_and(|name| name.starts_with("dbg."));
        let is_off = |id, exact: f64| (frequencies.relative(id).to_f64() / exact - 1.0).abs() > NOTABLE_ERROR;
        let state = |id| BlockState {
            id,
            name: function.block_name(id).clone(),
            lines: function.insts(id).filter(is_code).map(&mut line).collect(),
            notes: notes[id]
                .drain(..)
                .map(|note| Note { above: note.above.map(|inst| moment.key(inst)), ..note })
                .collect(),
            exits: with_sums(function.edges(id).map(exit).collect(), id, |edges| {
                carried.probabilities.of_edges(function, id, edges)
            }),
            is_reachable: cfg.is_reachable(id),
            dominator: summary.dominators.parent(id),
            cycle: regions
                .innermost(id)
                .map(|region| regions.get(region))
                .map(|r| (r.first, r.is_irreducible)),
            count: counts.at(Place::Block(id)),
            exact: exact.as_ref().map(|exact| exact[id]).filter(|&exact| exact > 0.0 && is_off(id, exact)),
            is_fresh: mark(Place::Block(id)).is_fresh,
            frequency: frequencies.relative(id),
            has_figures: function.written.is_none(),
            source_line: function
                .insts(id)
                .find_map(|inst| module.source_line(&function.inst(inst).attachments)),
        };
        let blocks: Vec<_> = function.blocks().map(state).collect();
        let mut order = regions.in_one_piece(cfg.reverse_postorder());
        order.extend(function.blocks().filter(|&block| !cfg.is_reachable(block)));
        let mut ranks = SecondaryMap::new();
        order.iter().zip(0..).for_each(|(&block, rank)| ranks[block] = rank);
        Self {
            function: function.name.plain(),
            index: positions(&blocks),
            blocks,
            order,
            ranks,
            frequencies,
            regions: summary.regions,
            overlays: overlays.to_vec(),
        }
    }

    /// The first blocks of the cycles around `block`, from the inside out.
    pub fn loops_around(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        self.regions.around(block).map(|id| self.regions.get(id).first)
    }

    /// None if there is no such block.
    pub fn exits(&self, block: BlockId) -> &[Exit] {
        self.block(block).map_or(&[], |block| &block.exits)
    }

    pub(super) fn destination(&self, edge: Edge) -> BlockId {
        self.exits(edge.from)[edge.index].to
    }

    /// Its place in `order`.
    pub(super) fn rank(&self, block: BlockId) -> u32 {
        self.ranks[block]
    }

    /// The successors that are further down.
    pub(super) fn onward(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        self.exits(block).iter().map(|exit| exit.to).filter(move |&to| self.rank(to) > self.rank(block))
    }

    /// The first of the blocks that run most often.
    pub fn hottest(&self) -> BlockId {
        self.blocks.iter().rev().max_by_key(|block| block.heat_rank()).expect("a function has a block").id
    }

    pub(super) fn first_faulty(&self) -> Option<BlockId> {
        self.blocks.iter().find(|block| block.is_faulty()).map(|block| block.id)
    }

    pub(super) fn position(&self, block: BlockId) -> Option<u32> {
        self.index[block]
    }

    pub(super) fn block(&self, block: BlockId) -> Option<&BlockState> {
        Some(&self.blocks[self.position(block)? as usize])
    }

    /// With its `%`. The block is in this snapshot.
    pub(super) fn name(&self, block: BlockId) -> String {
        self.block(block).map(|block| format!("%{}", block.name)).unwrap_or_default()
    }
}

/// `sum` gives the probability of some edges of `from`.
fn with_sums(mut exits: Vec<Exit>, from: BlockId, sum: impl Fn(&[Edge]) -> Probability) -> Vec<Exit> {
    if exits.len() < 2 || matches!(&exits[..], [one, other] if one.to != other.to) {
        return exits;
    }
    let mut by_destination = FxHashMap::<BlockId, Vec<Edge>>::default();
    for (index, exit) in exits.iter().enumerate() {
        by_destination.entry(exit.to).or_default().push(Edge { from, index });
    }
    for edges in by_destination.values().filter(|edges| edges.len() > 1) {
        let total = sum(edges);
        edges.iter().for_each(|edge| exits[edge.index].sum = Some(total));
    }
    exits
}

fn positions(blocks: &[BlockState]) -> SecondaryMap<BlockId, Option<u32>> {
    let mut index = SecondaryMap::new();
    blocks.iter().zip(0..).for_each(|(block, position)| index[block.id] = Some(position));
    index
}
