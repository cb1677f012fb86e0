//! The counts of one function, and the rows that follow from them for itself and its loops.

use super::spot::{HotDetail, HotSpot};
use crate::analysis::{Frequencies, Summary};
use crate::edit::Place;
use crate::graph::{Count, Evidence};
use crate::ir::{Attachment, BlockId, Edge, InstId, demangle};
use crate::view::{Counts, Moment};
use crate::walk::runs::Runs;

pub struct Figures<'a> {
    pub moment: Moment<'a>,
    pub summary: &'a Summary,
    frequencies: &'a Frequencies,
    counts: Counts<'a>,
    pub is_counted: bool,
    name: String,
    demangled: Option<String>,
    step: usize,
}

impl<'a> Figures<'a> {
    pub fn new(moment: Moment<'a>, summary: &'a Summary, frequencies: &'a Frequencies, step: usize) -> Self {
        let counts = Counts::of(moment, &summary.cfg, frequencies);
        let is_counted = counts.at(Place::Block(moment.function.entry())).is_some();
        let name = moment.function.name.plain();
        Self { moment, summary, frequencies, counts, is_counted, demangled: demangle(&name), name, step }
    }

    fn count(&self, place: Place) -> Option<(u64, Evidence)> {
        self.counts.at(place).and_then(Count::known)
    }

    pub fn of_block(&self, block: BlockId) -> f64 {
        let count = self.count(Place::Block(block)).map(|(count, _)| count as f64);
        count.unwrap_or_else(|| if self.is_counted { 0.0 } else { self.frequencies.relative(block).to_f64() })
    }

    /// One that never ran has no bias and no trips to speak of.
    pub fn blocks_that_ran(&self) -> impl Iterator<Item = BlockId> {
        let reachable = self.summary.cfg.reverse_postorder().iter().copied();
        reachable.filter(|&block| !self.is_counted || self.of_block(block) > 0.0)
    }

    pub fn probability(&self, edge: Edge) -> f64 {
        self.moment.carried.probabilities.of_edge(self.moment.function, edge).probability.to_f64()
    }

    pub fn is_guessed(&self, place: Place) -> bool {
        self.count(place).is_some_and(|(_, evidence)| evidence == Evidence::Guessed)
    }

    /// A row with the block's count. `located` has its `!dbg`.
    pub fn spot(&self, block: BlockId, located: &[Attachment], detail: HotDetail) -> HotSpot {
        let frame = self.moment.module.own_frame(located);
        HotSpot {
            file: frame.map(|frame| frame.file.short_name()),
            line: frame.map(|frame| frame.line),
            count: Runs::new(self.of_block(block), self.is_counted),
            estimated: !self.is_counted,
            guessed: self.is_guessed(Place::Block(block)),
            library: frame.is_some_and(|frame| !frame.file.is_own()),
            function: self.name.clone(),
            demangled: self.demangled.clone(),
            block: self.moment.function.block_name(block).plain(),
            step: self.step,
            detail,
        }
    }

    /// The attachments of the first of `insts` that has a line.
    pub fn located(&self, insts: impl Iterator<Item = InstId>) -> &'a [Attachment] {
        let Moment { module, function, .. } = self.moment;
        let mut all = insts.map(|inst| &function.inst(inst).attachments[..]);
        all.find(|attachments| module.own_frame(attachments).is_some()).unwrap_or_default()
    }

    pub fn function(&self) -> HotSpot {
        let function = self.moment.function;
        let blocks = self.summary.cfg.reverse_postorder().iter().copied();
        let work = |block| {
            self.of_block(block) * function.insts(block).filter(|&inst| function.is_work(inst)).count() as f64
        };
        let hottest = blocks.clone().rev().max_by(|&a, &b| self.of_block(a).total_cmp(&self.of_block(b)));
        let calls = self.count(Place::Block(function.entry())).map(|(count, _)| Runs::Counted(count));
        let spot = self.spot(
            hottest.expect("it has an entry"),
            &function.attachments,
            HotDetail::Function { calls },
        );
        HotSpot { count: Runs::new(blocks.map(work).sum(), self.is_counted), ..spot }
    }

    pub fn loops(&self) -> impl Iterator<Item = HotSpot> {
        let Summary { cfg, loops, .. } = self.summary;
        let Moment { module, function, .. } = self.moment;
        self.blocks_that_ran().filter_map(|header| loops.headed_by(header)).map(move |id| {
            let header = loops.get(id).header;
            let mut sources: Vec<_> = cfg.reachable_predecessors(header).collect();
            sources.sort_unstable();
            sources.dedup();
            let (latches, outside): (Vec<_>, Vec<_>) =
                sources.into_iter().partition(|&it| loops.contains(id, it));
            let ways_in = outside.into_iter().flat_map(|from| function.edges(from));
            let ways_in = ways_in.filter(|&edge| function.destination(edge) == header);
            let entries: f64 = ways_in.map(|edge| self.of_edge(edge)).sum();
            let detail = HotDetail::Loop {
                entries: Runs::new(entries, self.is_counted),
                trips: Some(self.of_block(header) / entries).filter(|trips| trips.is_finite()),
                depth: loops.around(header).count(),
            };
            let ends = latches.into_iter().map(|latch| function.terminator(latch));
            // A front end notes where the loop's statement starts.
            let nodes =
                ends.clone().filter_map(|end| module.attached(&function.inst(end).attachments, "llvm.loop"));
            let locations = nodes.filter_map(|node| node.texts().nth(1));
            let mut starts = locations.map(|node| [Attachment { kind: "dbg".into(), node: node.into() }]);
            match starts.find(|start| module.own_frame(start).is_some()) {
                Some(start) => self.spot(header, &start, detail),
                None => self.spot(header, self.located(ends.chain(function.insts(header))), detail),
            }
        })
    }

    fn of_edge(&self, edge: Edge) -> f64 {
        let count = self.count(Place::Edge(edge)).map(|(count, _)| count as f64);
        count.unwrap_or_else(|| self.of_block(edge.from) * self.probability(edge))
    }
}
