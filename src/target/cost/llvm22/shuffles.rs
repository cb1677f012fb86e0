//! Shuffles: which pattern an instruction has, and what that costs when it is done lane by lane.

use super::masks::{Mask, Shuffle};
use super::value_type::ValueType;
use super::{Cost, Estimator};
use crate::ir::{InstId, Value};

impl Estimator<'_> {
    pub(super) fn mask_of(&self, shuffle: InstId) -> Option<Mask> {
        let value = Value::Inst(shuffle);
        let width = self.value_type(self.function.operand(shuffle, 0))?.lanes;
        let written = self.module.shuffle_mask(self.function, value)?;
        let picks = written.iter().cycle().take(self.value_type(value)?.lanes as usize);
        let in_range = |pick: i128| u64::try_from(pick).ok().filter(|&pick| pick / 2 < width);
        Some(Mask { picks: picks.map(|pick| in_range((*pick)?)).collect(), width })
    }

    pub(super) fn shuffle_instruction(&self, inst: InstId) -> Option<Cost> {
        let source = self.value_type(self.function.operand(inst, 0))?;
        let mut mask = self.mask_of(inst)?;
        if mask.defined().next().is_none() || mask.is_identity() && !source.is_scalable {
            return Some(Cost::FREE);
        }
        let permute = |shuffle, source, mask: &Mask| self.permute(shuffle, source, Some(mask), Some(inst));
        if mask.lanes() == mask.width {
            return Some(permute(pattern(&mask), source, &mask));
        }
        if let Some(shuffle) = mask.extraction().or_else(|| mask.insertion()) {
            return Some(permute(shuffle, source, &mask));
        }
        if mask.is_replication() {
            return Some(self.replication(source, &mask));
        }

        // Any other change of length is a shuffle of the longer vectors.
        let lanes = mask.lanes();
        let width = mask.width;
        let longer = lanes.max(width);
        for pick in mask.picks.iter_mut().flatten().filter(|pick| **pick >= width) {
            *pick += longer - width;
        }
        mask.picks.resize(longer as usize, None);
        mask.width = longer;
        let is_unary =
            self.function.constant(self.function.operand(inst, 1)).is_some_and(|c| c.is_undefined());
        let shuffle = if is_unary { mask.of_one_source() } else { mask.of_two_sources() };
        let mut cost = permute(shuffle, source.with_lanes(longer), &mask);
        if lanes < width {
            cost += self.shuffle(Shuffle::Extract { start: 0, lanes }, source);
        }
        Some(cost)
    }

    /// Of any mask with this pattern.
    pub(super) fn shuffle(&self, shuffle: Shuffle, source: ValueType) -> Cost {
        self.permute(shuffle, source, None, None)
    }

    pub(super) fn permute(
        &self,
        shuffle: Shuffle,
        source: ValueType,
        mask: Option<&Mask>,
        inst: Option<InstId>,
    ) -> Cost {
        if !self.has_target() {
            Cost::BASIC
        } else if source.is_scalable {
            Cost(self.legalise(source).parts)
        } else if self.is_x86() {
            self.x86_shuffle(shuffle, source, mask, inst)
        } else if self.legalise(source).ty.is_vector {
            // Other targets' tables are not here. Most shuffles take one instruction for each register made.
            let result = mask.map_or(source, |mask| source.with_lanes(mask.lanes()));
            match shuffle {
                Shuffle::Extract { start, .. } if start.is_multiple_of(self.legalise(source).ty.lanes) => {
                    Cost::FREE
                }
                _ => Cost(self.legalise(result).parts),
            }
        } else {
            self.shuffle_by_lanes(shuffle, source)
        }
    }

    pub(super) fn shuffle_by_lanes(&self, shuffle: Shuffle, source: ValueType) -> Cost {
        let copy = |from, first, to, start, lanes| -> Cost {
            (0..lanes).map(|lane| self.extract(from, first + lane) + self.insert(to, start + lane)).sum()
        };
        match shuffle {
            Shuffle::Broadcast => {
                self.extract(source, 0) + (0..source.lanes).map(|lane| self.insert(source, lane)).sum()
            }
            Shuffle::Extract { start, lanes } => copy(source, start, source.with_lanes(lanes), 0, lanes),
            Shuffle::Insert { start, lanes } => copy(source.with_lanes(lanes), 0, source, start, lanes),
            _ => copy(source, 0, source, 0, source.lanes),
        }
    }

    fn replication(&self, source: ValueType, mask: &Mask) -> Cost {
        if !self.has_target() {
            return Cost::BASIC;
        }
        let (written, mut read): (Vec<_>, Vec<_>) = mask.defined().unzip();
        read.dedup();
        let source = if self.is_x86() { source.with_ints(source.bits) } else { source };
        self.extract_lanes(source, &read) + self.insert_lanes(source.with_lanes(mask.lanes()), &written)
    }
}

/// Of an instruction that keeps the length.
fn pattern(mask: &Mask) -> Shuffle {
    if mask.has_one_source() {
        mask.of_one_source()
    } else if mask.is_transpose() {
        Shuffle::TwoSources
    } else {
        mask.insertion().unwrap_or_else(|| mask.of_two_sources())
    }
}
