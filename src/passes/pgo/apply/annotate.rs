//! Writing the counts into instructions, as metadata.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Recovered;
use super::notes;
use crate::edit::{Edit, Evidence, Place, indirect_targets};
use crate::ir::{BlockId, Opcode};
use crate::passes::pgo::plan::Site;
use crate::profile::{Histogram, SiteKind};

impl Recovered<'_> {
    pub(super) fn weigh_selects(&mut self, edit: &mut Edit<'_>) {
        let counters = &self.record.counters[self.plan.edge_counters()..];
        for (&select, &taken) in self.plan.selects.iter().zip(counters) {
            let block = edit.function().block_of(select).expect("a placed instruction");
            let total = self.counts.of_block(block);
            let is_impossible = taken > total && self.counts.blocks[block].is_some();
            if is_impossible {
                self.counts.blocks[block] = Some((taken, Evidence::Derived));
            }
            if let Some(weights) = weights(&[taken, total.saturating_sub(taken)]) {
                edit.step(|edit| {
                    edit.set_branch_weights(select, &weights);
                    edit.mark(Place::Block(block), |mark| mark.count = self.counts.blocks[block]);
                    notes::select(select, taken, total)
                });
            }
        }
    }

    pub(super) fn weigh_branches(&mut self, edit: &mut Edit<'_>) {
        let mut exits = SecondaryMap::<BlockId, FxHashMap<BlockId, u64>>::new();
        for (link, count) in self.counts.of_links(&self.plan.network) {
            if let (Some(from), Some(to)) = (link.from, link.to) {
                exits[from].insert(to, count);
            }
        }
        let function = edit.function();
        let branches = function.blocks().filter(|&block| {
            function.successors(block).len() > 1
                && function.opcode(function.terminator(block)) != Opcode::CatchSwitch
                && self.counts.of_block(block) > 0
        });
        for block in branches.collect::<Vec<_>>() {
            // Only an indirectbr can still name a block twice. LLVM gives its first edge the last one's count.
            let successors = edit.function().successors(block);
            let counts: Vec<_> = successors.map(|to| exits[block].remove(&to).unwrap_or(0)).collect();
            let branch = edit.function().terminator(block);
            match weights(&counts) {
                Some(weights) => edit.step(|edit| {
                    edit.set_branch_weights(branch, &weights);
                    let divisor = divisor(&counts);
                    notes::branch(block, &weights, divisor)
                }),
                None => self.warn(edit, notes::never_left(block)),
            }
        }
    }

    /// Nothing if the record has another number of sites than the function.
    pub fn histograms(&self, kind: SiteKind) -> Option<Vec<(Site, &Histogram)>> {
        let sites = &self.plan.sites[kind as usize];
        let histograms = &self.record.sites[kind as usize];
        (sites.len() == histograms.len()).then(|| sites.iter().copied().zip(histograms).collect())
    }

    pub(super) fn annotate_value_sites(&mut self, edit: &mut Edit<'_>) {
        for (kind, most) in [(SiteKind::CallTarget, 3), (SiteKind::Size, 4)] {
            let Some(histograms) = self.histograms(kind) else {
                let here = self.plan.sites[kind as usize].len();
                let there = self.record.sites[kind as usize].len();
                self.warn(edit, notes::other_sites(kind, here, there));
                continue;
            };
            for (site, histogram) in histograms.into_iter().filter(|(_, values)| !values.is_empty()) {
                let total = histogram.iter().map(|entry| entry.1).fold(0, u64::saturating_add);
                let kept = &histogram[..histogram.len().min(most)];
                let numbers =
                    [total].into_iter().chain(kept.iter().flat_map(|&(value, count)| [value, count]));
                let numbers: String =
                    numbers.map(|number| format!(", i64 {}", number.cast_signed())).collect();
                let shown = if edit.is_recording() { kept } else { &[] };
                let values = shown.iter().map(|&(value, count)| (self.profile.describe(kind, value), count));
                edit.step(|edit| {
                    let node = edit.node(&format!("!{{!\"VP\", i32 {}{numbers}}}", kind as u8));
                    edit.set_attachment(site.inst, "prof", Some(node));
                    notes::values(site.inst, kind, total, values.collect())
                });
            }
        }
    }

    /// A target of an `indirectbr` is included, because copying the jump later tends to make it such a header.
    pub(super) fn weigh_irreducible_headers(&self, edit: &mut Edit<'_>) {
        let function = edit.function();
        let headers: FxHashSet<_> = self.plan.estimates.irreducible_headers.iter().copied().collect();
        let targets: FxHashSet<_> = indirect_targets(function).into_iter().collect();
        let blocks = function.blocks().filter(|block| headers.contains(block) || targets.contains(block));
        for block in blocks.collect::<Vec<_>>() {
            let count = self.counts.of_block(block);
            edit.step(|edit| {
                let node = edit.node(&format!("!{{!\"loop_header_weight\", i64 {}}}", count.cast_signed()));
                edit.set_attachment(edit.function().terminator(block), "irr_loop", Some(node));
                notes::header(block, count, headers.contains(&block))
            });
        }
    }
}

/// Weights have 32 bits.
fn divisor(counts: &[u64]) -> u64 {
    counts.iter().max().map_or(1, |most| most / u64::from(u32::MAX) + 1)
}

/// Nothing if all counts are 0.
fn weights(counts: &[u64]) -> Option<Vec<u32>> {
    let divisor = divisor(counts);
    counts
        .iter()
        .any(|&count| count > 0)
        .then(|| counts.iter().map(|count| (count / divisor) as u32).collect())
}
