//! Shuffles on x86.

use std::collections::BTreeMap;

use super::lanes::XMM;
use super::masks::{Mask, Shuffle};
use super::table::SHUFFLES;
use super::value_type::{Class, ValueType};
use super::{Cost, Estimator};
use crate::ir::{InstId, Value};

impl Estimator<'_> {
    pub(super) fn x86_shuffle(
        &self,
        shuffle: Shuffle,
        source: ValueType,
        mask: Option<&Mask>,
        inst: Option<InstId>,
    ) -> Cost {
        if inst.is_some_and(|inst| self.folds_away(shuffle, source, inst)) {
            return Cost::FREE;
        }
        let legal = self.legalise(source);
        let register = legal.ty;
        // A broadcast makes one register, which serves for all.
        let parts = if shuffle == Shuffle::Broadcast { 1 } else { legal.parts };
        let result = mask.map_or(source, |mask| source.with_lanes(mask.lanes()));

        // A subvector that is not cheap to move is a shuffle like any other.
        let general = match shuffle {
            _ if !register.is_vector => shuffle,
            Shuffle::Extract { start, lanes } => match self.extract_subvector(source, start, lanes) {
                Some(cost) => return cost,
                None => Shuffle::OneSource,
            },
            Shuffle::Insert { start, lanes } => match self.insert_subvector(source, result, start, lanes) {
                Some(cost) => return cost,
                None if start == 0 && parts == 1 => Shuffle::Select,
                None => Shuffle::TwoSources,
            },
            _ => shuffle,
        };
        if source.size() < XMM
            && !self.has("ssse3")
            && let Some(cost) = self.listed_shuffle(general, source, &["short"])
        {
            return cost * parts;
        }
        if parts == 1 {
            if let Some(cost) = self.register_shuffle(general, source, mask, inst) {
                return cost;
            }
        } else if register.is_vector && register.bits == source.bits && source.class != Class::Pointer {
            let piece = source.with_lanes(register.lanes);
            return match mask {
                Some(mask) => self.split_shuffle(piece, mask),
                None => {
                    self.shuffle(Shuffle::TwoSources, piece)
                        * (source.lanes.div_ceil(piece.lanes) - 1)
                        * parts
                }
            };
        }
        match (general, mask) {
            (Shuffle::Insert { .. }, _) => self.shuffle_by_lanes(general, result),
            (Shuffle::TwoSources, Some(mask)) => self.shuffle_by_lanes(mask.of_two_sources(), source),
            (Shuffle::OneSource, Some(mask)) => {
                self.shuffle_by_lanes(mask.extraction().unwrap_or(general), source)
            }
            _ => self.shuffle_by_lanes(general, source),
        }
    }

    /// Constants are shuffled by the compiler, and a load can broadcast.
    fn folds_away(&self, shuffle: Shuffle, source: ValueType, inst: InstId) -> bool {
        let function = self.function;
        let register = self.legalise(source).ty;
        let has_broadcast = self.has(if register.bits >= 32 { "avx" } else { "avx2" });
        let joins_load =
            has_broadcast && self.reads_load(Some(inst)) && function.has_one_use(function.operand(inst, 0));
        function.operands(inst).all(Value::is_constant) || shuffle == Shuffle::Broadcast && joins_load
    }

    fn extract_subvector(&self, source: ValueType, start: u64, lanes: u64) -> Option<Cost> {
        let register = self.legalise(source).ty;
        if start.is_multiple_of(register.lanes) {
            return Some(Cost::FREE);
        }
        let part = source.with_lanes(lanes);
        let legal = self.legalise(part);
        let held = legal.ty;
        if !held.is_vector {
            return None;
        }
        if start.is_multiple_of(held.lanes) && register.lanes.is_multiple_of(held.lanes) {
            return Some(Cost(legal.parts));
        }
        // An aligned part of 128 bits is brought down, and then shuffled to the start.
        let is_aligned =
            start.is_multiple_of(lanes) && held.lanes.is_multiple_of(lanes) && held.lanes > lanes;
        let keeps_lanes =
            held.bits == source.bits && register.bits == source.bits && source.class != Class::Pointer;
        let is_upper = start % register.lanes >= held.lanes;
        let shuffles = if part.size() >= 32 || self.has("ssse3") { 1 } else { 2 };
        (is_aligned && keeps_lanes).then_some(Cost(shuffles + u64::from(is_upper)))
    }

    fn insert_subvector(&self, source: ValueType, result: ValueType, start: u64, lanes: u64) -> Option<Cost> {
        let register = self.legalise(result).ty;
        let legal = self.legalise(source.with_lanes(lanes));
        let held = legal.ty;
        if held.is_vector && start.is_multiple_of(held.lanes) && register.lanes.is_multiple_of(held.lanes) {
            let is_whole_registers = held.lanes == register.lanes && lanes.is_multiple_of(held.lanes);
            return Some(if is_whole_registers { Cost::FREE } else { Cost(legal.parts) });
        }
        // `movss` or `insertps`.
        let is_one_float = held == ValueType::FLOAT && source.size() <= XMM;
        (is_one_float && (start == 0 || self.has("sse4.1"))).then_some(Cost::BASIC)
    }

    /// Of a `source` that fits one register.
    fn register_shuffle(
        &self,
        shuffle: Shuffle,
        source: ValueType,
        mask: Option<&Mask>,
        inst: Option<InstId>,
    ) -> Option<Cost> {
        let register = self.legalise(source).ty;
        let mut facts = Vec::new();
        if let Some(mask) = mask {
            if source.bits == register.bits && is_in_lane(source, mask) {
                if mask.defined().count() == 1 {
                    return Some(Cost::BASIC);
                }
                facts.push("in-lane");
            }
            if suits_shufps(mask) {
                facts.push("shufps");
            }
        }
        if self.reads_load(inst) {
            facts.push("loaded");
        }
        self.listed_shuffle(shuffle, register, &facts)
    }

    fn listed_shuffle(&self, shuffle: Shuffle, ty: ValueType, facts: &[&str]) -> Option<Cost> {
        let name = match shuffle {
            Shuffle::Broadcast => "broadcast",
            Shuffle::Reverse => "reverse",
            Shuffle::Select => "select",
            Shuffle::Splice => "splice",
            Shuffle::OneSource => "permute",
            Shuffle::TwoSources => "permute2",
            Shuffle::Extract { .. } | Shuffle::Insert { .. } => return None,
        };
        self.look_up(&SHUFFLES, name, &[ty], facts)
    }

    /// Each register of the result is put together from the registers that it picks from.
    fn split_shuffle(&self, piece: ValueType, mask: &Mask) -> Cost {
        let width = piece.lanes;
        let mut cost = Cost::FREE;
        for picks in mask.picks.chunks(width as usize) {
            let mut sources = BTreeMap::new();
            for (lane, pick) in picks.iter().enumerate() {
                let Some(pick) = pick else { continue };
                let blank = || Mask { picks: vec![None; width as usize], width };
                sources.entry(pick / width).or_insert_with(blank).picks[lane] = Some(pick % width);
            }
            cost += self.gather_register(piece, sources.into_values().collect());
        }
        cost
    }

    /// Merges `sources` in pairs, round after round. An odd one joins the last pair.
    fn gather_register(&self, piece: ValueType, mut sources: Vec<Mask>) -> Cost {
        if let [only] = &sources[..] {
            let moved = || self.permute(only.of_one_source(), piece, Some(only), None);
            return if only.is_identity() { Cost::FREE } else { moved() };
        }
        let mut cost = Cost::FREE;
        while sources.len() > 1 {
            let mut merged: Vec<Mask> = Vec::new();
            let paired = sources.len() / 2 * 2;
            for (index, source) in sources.into_iter().enumerate() {
                match merged.last_mut() {
                    Some(first) if index % 2 == 1 || index == paired => {
                        cost += self.merge(piece, first, &source)
                    }
                    _ => merged.push(source),
                }
            }
            sources = merged;
        }
        cost
    }

    /// Leaves `first` with the lanes of both, in their places.
    fn merge(&self, piece: ValueType, first: &mut Mask, second: &Mask) -> Cost {
        for (lane, pick) in second.defined() {
            first.picks[lane as usize] = Some(pick + second.width);
        }
        let cost = self.permute(first.of_two_sources(), piece, Some(first), None);
        for (lane, pick) in (0..).zip(&mut first.picks) {
            *pick = pick.map(|_| lane);
        }
        cost
    }
}

/// Whether no lane leaves its 128 bits, which AVX's cheap shuffles need.
fn is_in_lane(source: ValueType, mask: &Mask) -> bool {
    let group = (XMM / u64::from(source.bits)).max(1);
    let is_whole =
        source.size().is_multiple_of(XMM) && mask.lanes() == source.lanes && source.class != Class::Pointer;
    is_whole && mask.defined().all(|(lane, pick)| pick % source.lanes / group == lane / group)
}

/// `shufps` fills each half of the result from one source.
fn suits_shufps(mask: &Mask) -> bool {
    let has_one_source =
        |half: &[Option<u64>]| !matches!(half, [Some(one), Some(other)] if one / 4 != other / 4);
    mask.lanes() == 4 && mask.picks.chunks(2).all(has_one_source)
}
