//! The lines of source across a module.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::figures::Figures;
use super::spot::{HotDetail, HotSpot};
use crate::edit::Place;
use crate::view::LineRuns;
use crate::walk::runs::Runs;

#[derive(Default)]
pub struct Lines {
    /// A number for each directory and name.
    files: FxHashMap<(String, String), usize>,
    /// Counts and estimates are kept apart, and counts come first.
    lines: BTreeMap<(usize, u32, bool), Line>,
    functions: usize,
}

struct Line {
    runs: LineRuns,
    /// With the count of its hottest block.
    hottest: HotSpot,
    is_guessed: bool,
}

impl Lines {
    pub fn add(&mut self, figures: &Figures<'_>) {
        let (module, function) = (figures.moment.module, figures.moment.function);
        let mut numbers = FxHashMap::default();
        self.functions += 1;
        for block in function.blocks().filter(|&block| figures.summary.cfg.is_reachable(block)) {
            let runs = figures.of_block(block);
            let frames = function.insts(block).map(|inst| module.frames(&function.inst(inst).attachments));
            for (depth, frame) in frames.flat_map(Iterator::enumerate) {
                let file = *numbers.entry(frame.file.id).or_insert_with(|| {
                    let next = self.files.len();
                    *self.files.entry((frame.file.directory(), frame.file.short_name())).or_insert(next)
                });
                let spot = || HotSpot {
                    file: Some(frame.file.short_name()),
                    line: Some(frame.line),
                    library: !frame.file.is_own(),
                    ..figures.spot(block, &[], HotDetail::Line)
                };
                let line = self.lines.entry((file, frame.line, !figures.is_counted));
                let line = line.or_insert_with(|| Line {
                    runs: LineRuns::default(),
                    hottest: spot(),
                    is_guessed: false,
                });
                line.runs.add(self.functions, &frame, depth, runs);
                line.is_guessed |= figures.is_guessed(Place::Block(block));
                if runs > line.hottest.count.to_f64() {
                    line.hottest = spot();
                }
            }
        }
    }

    pub fn into_spots(self) -> Vec<HotSpot> {
        let mut lines: Vec<_> = self.lines.into_iter().collect();
        lines.dedup_by_key(|((file, line, _), _)| (*file, *line));
        let spot = |(_, Line { runs, hottest, is_guessed })| HotSpot {
            count: Runs::new(runs.total().unwrap_or_default(), !hottest.estimated),
            guessed: is_guessed,
            ..hottest
        };
        lines.into_iter().map(spot).collect()
    }
}
