//! The numbers that an integer may be, as one run of them that may wrap around: LLVM's `ConstantRange`.

use super::Facts;
use super::fold::foldable_width;
use crate::ir::{Node, Predicate, Value, lexer, wrap_signed, wrap_unsigned};

/// From `first` up to `last`, both included, so it is never empty. The width is from 1 to 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConstantRange {
    first: u128,
    last: u128,
    bits: u32,
}

impl ConstantRange {
    pub fn full(bits: u32) -> Self {
        Self::inclusive(0, -1, bits)
    }

    pub fn single(value: i128, bits: u32) -> Self {
        Self::inclusive(value, value, bits)
    }

    /// As IR writes a range: `end` is the first number that is left out.
    pub fn half_open(first: i128, end: i128, bits: u32) -> Self {
        Self::inclusive(first, end.wrapping_sub(1), bits)
    }

    fn inclusive(first: i128, last: i128, bits: u32) -> Self {
        Self { first: wrap_unsigned(first, bits), last: wrap_unsigned(last, bits), bits }
    }

    /// How many steps up from `first` lead to `value`.
    fn offset(self, value: u128) -> u128 {
        wrap_unsigned(value.wrapping_sub(self.first).cast_signed(), self.bits)
    }

    /// One less than the number of its members.
    fn span(self) -> u128 {
        self.offset(self.last)
    }

    pub fn contains(self, value: i128) -> bool {
        self.offset(value.cast_unsigned()) <= self.span()
    }

    fn includes(self, other: Self) -> bool {
        let [start, end] = [other.first, other.last].map(|bound| self.offset(bound));
        start <= end && end <= self.span()
    }

    /// Whether the two overlap or touch, so that their union has no other members.
    pub fn adjoins(self, other: Self) -> bool {
        let reaches = |one: Self, other: Self| one.offset(other.first) <= one.span().saturating_add(1);
        reaches(self, other) || reaches(other, self)
    }

    /// As IR writes them, signed.
    pub fn half_open_bounds(self) -> [i128; 2] {
        [self.first, self.last.wrapping_add(1)].map(|bound| wrap_signed(bound.cast_signed(), self.bits))
    }

    /// The smallest range that includes both.
    pub fn union(self, other: Self) -> Self {
        let candidates = [self, other, Self { last: other.last, ..self }, Self { last: self.last, ..other }];
        let covering = candidates.into_iter().filter(|range| range.includes(self) && range.includes(other));
        covering.min_by_key(|range| range.span()).unwrap_or(Self::full(self.bits))
    }

    /// The least and the greatest member, read as unsigned.
    pub fn unsigned_bounds(self) -> [u128; 2] {
        if self.first <= self.last { [self.first, self.last] } else { [0, wrap_unsigned(-1, self.bits)] }
    }

    /// Turns the signed order into the unsigned one.
    fn with_signs_flipped(self) -> Self {
        let sign = 1 << (self.bits - 1);
        Self { first: self.first ^ sign, last: self.last ^ sign, ..self }
    }

    /// The answer of an `icmp`, if it is the same for every member of both.
    pub fn compare(self, predicate: Predicate, other: Self) -> Option<bool> {
        if matches!(predicate, Predicate::Eq | Predicate::Ne) {
            let meet = self.contains(other.first.cast_signed()) || other.contains(self.first.cast_signed());
            let is_decided = !meet || self.span() == 0 && other.span() == 0;
            return is_decided.then_some(meet == (predicate == Predicate::Eq));
        }
        let [[least, most], [other_least, other_most]] = [self, other]
            .map(|range| if predicate.is_signed() { range.with_signs_flipped() } else { range })
            .map(Self::unsigned_bounds);
        let answer = predicate.holds(Some(least.cmp(&other_most)));
        (answer == predicate.holds(Some(most.cmp(&other_least)))).then_some(answer)
    }

    /// Those of a `!range` node.
    pub fn listed_in(node: &Node, bits: u32) -> impl Iterator<Item = Self> {
        node.operands.chunks_exact(2).filter_map(move |pair| {
            Some(Self::half_open(pair[0].integer?.cast_signed(), pair[1].integer?.cast_signed(), bits))
        })
    }

    /// From the `i32 0, 8` of a `range` attribute.
    fn of_attribute(text: &str, bits: u32) -> Option<Self> {
        let bound = |text: &str| Some(wrap_signed(lexer::integer(text.split_whitespace().last()?)?, bits));
        let (first, end) = text.split_once(',')?;
        Some(Self::half_open(bound(first)?, bound(end)?, bits))
    }
}

impl Facts<'_> {
    /// Nothing unless `value` is an integer of up to 128 bits, or a vector of them.
    pub fn range(self, value: Value) -> Option<ConstantRange> {
        let bits = foldable_width(&self.module.types, self.function.type_of(value))?;
        Some(match self.function.splat_value(value) {
            Some(constant) => ConstantRange::single(constant, bits),
            None => self.stated_range(value, bits).unwrap_or(ConstantRange::full(bits)),
        })
    }

    /// What a `range` attribute or `!range` promises.
    fn stated_range(self, value: Value, bits: u32) -> Option<ConstantRange> {
        let attributes = self.module.value_attributes(self.function, value);
        if let Some(text) = attributes.and_then(|attributes| attributes.get("range")) {
            return ConstantRange::of_attribute(text, bits);
        }
        let attachments = &self.function.inst(value.as_inst()?).attachments;
        ConstantRange::listed_in(self.module.attached(attachments, "range")?, bits)
            .reduce(ConstantRange::union)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BITS: u32 = 3;

    fn every_range() -> impl Iterator<Item = ConstantRange> + Clone {
        (0..64).map(|pair| ConstantRange::half_open(pair / 8, pair % 8, BITS))
    }

    /// Counted off one by one, and read as signed.
    fn members(range: ConstantRange) -> Vec<i128> {
        let mut members = vec![range.first];
        while members[members.len() - 1] != range.last {
            members.push((members[members.len() - 1] + 1) % 8);
        }
        members.into_iter().map(|member| wrap_signed(member as i128, BITS)).collect()
    }

    #[test]
    fn a_union_is_the_smallest_range_with_the_members_of_both() {
        for one in every_range() {
            for other in every_range() {
                let wanted = [members(one), members(other)].concat();
                let has_all = |range: &ConstantRange| wanted.iter().all(|&member| range.contains(member));
                let smallest = every_range().filter(has_all).map(|range| members(range).len()).min();
                let union = one.union(other);
                assert!(has_all(&union), "{one:?} {other:?}");
                assert_eq!(Some(members(union).len()), smallest, "{one:?} {other:?}");
            }
        }
    }

    #[test]
    fn a_comparison_is_decided_just_if_all_members_agree() {
        type Test = fn(i128, i128) -> bool;
        let cases: [(Predicate, Test); 5] = [
            (Predicate::Eq, |left, right| left == right),
            (Predicate::Ne, |left, right| left != right),
            (Predicate::Slt, |left, right| left < right),
            (Predicate::Sge, |left, right| left >= right),
            (Predicate::Ule, |left, right| left & 7 <= right & 7),
        ];
        for (predicate, holds) in cases {
            for one in every_range() {
                for other in every_range() {
                    let mut answers = Vec::new();
                    for left in members(one) {
                        answers.extend(members(other).into_iter().map(|right| holds(left, right)));
                    }
                    let agreed = answers.iter().all(|&answer| answer == answers[0]).then_some(answers[0]);
                    assert_eq!(one.compare(predicate, other), agreed, "{one:?} {predicate:?} {other:?}");
                }
            }
        }
    }
}
