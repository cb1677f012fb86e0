//! Every range of three bits, against the sets of their members.

use super::{ConstantRange, Preference};
use crate::analysis::value::fold::integers;
use crate::analysis::value::{Arithmetic, Int};
use crate::ir::{Flag, Opcode, Predicate};

const BITS: u32 = 3;

fn every_range() -> impl Iterator<Item = ConstantRange> + Clone {
    (0..64).map(|pair| ConstantRange::half_open(pair / 8, pair % 8, BITS)).chain([ConstantRange::empty(BITS)])
}

fn every_pair() -> impl Iterator<Item = (ConstantRange, ConstantRange)> {
    every_range().flat_map(|one| every_range().map(move |other| (one, other)))
}

/// Counted off one by one.
fn members(range: ConstantRange) -> Vec<Int> {
    let mut members = vec![range.first];
    while members[members.len() - 1] != range.last {
        members.push(members[members.len() - 1].next());
    }
    if range.is_empty { Vec::new() } else { members }
}

fn member_pairs(one: ConstantRange, other: ConstantRange) -> Vec<(Int, Int)> {
    members(one)
        .into_iter()
        .flat_map(|left| members(other).into_iter().map(move |right| (left, right)))
        .collect()
}

#[track_caller]
fn assert_smallest(found: ConstantRange, wanted: &[Int]) {
    let has_all = |range: &ConstantRange| wanted.iter().all(|&member| range.has(member));
    assert!(has_all(&found), "{found:?} {wanted:?}");
    assert_eq!(
        Some(found.size()),
        every_range().filter(has_all).map(ConstantRange::size).min(),
        "{wanted:?}"
    );
}

#[test]
fn sets_are_covered_by_the_smallest_range() {
    for (one, other) in every_pair() {
        let (common, rest): (Vec<_>, Vec<_>) =
            members(one).into_iter().partition(|&member| other.has(member));
        let all = [members(one), members(other)].concat();
        assert_smallest(one.union(other), &all);
        assert_smallest(one.intersect(other), &common);
        assert_smallest(one.difference(other), &rest);
        assert_eq!(other.includes(one), rest.is_empty());
        for preference in [Preference::Signed, Preference::Unsigned] {
            assert!(all.iter().all(|&member| one.union_preferring(other, preference).has(member)));
            assert!(common.iter().all(|&member| one.intersect_preferring(other, preference).has(member)));
        }
    }
}

#[test]
fn a_comparison_is_decided_just_if_all_members_agree() {
    for &predicate in Predicate::ALL.iter().filter(|predicate| predicate.suits(Opcode::ICmp)) {
        for (one, other) in every_pair().filter(|(one, other)| !one.is_empty && !other.is_empty) {
            let answers: Vec<_> = member_pairs(one, other)
                .into_iter()
                .map(|(left, right)| left.satisfies(predicate, right))
                .collect();
            let agreed = answers.iter().all(|&answer| answer == answers[0]).then_some(answers[0]);
            assert_eq!(one.compare(predicate, other), agreed, "{one} {predicate:?} {other}");
        }
    }
    for range in every_range() {
        let (predicate, bound, offset) = range.equivalent_compare();
        assert_eq!(ConstantRange::exactly(predicate, bound, BITS), range.offset(offset));
    }
}

fn wraps(opcode: Opcode, left: Int, right: Int, is_signed: bool) -> bool {
    let read = |int: Int| if is_signed { int.signed() } else { int.unsigned() as i128 };
    let exact = match opcode {
        Opcode::Add => read(left) + read(right),
        Opcode::Sub => read(left) - read(right),
        Opcode::Mul => read(left) * read(right),
        _ => read(left) << right.unsigned(),
    };
    read(left.with(exact)) != exact
}

#[test]
fn every_result_of_an_operation_is_in_its_range() {
    for &opcode in Opcode::ALL.iter().filter(|opcode| opcode.is_binary() && !opcode.is_float_binary()) {
        let can_wrap = matches!(opcode, Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl);
        let promises = [Flag::empty(), Flag::NUW, Flag::NSW, Flag::NUW | Flag::NSW];
        for flags in promises.into_iter().filter(|flags| can_wrap || flags.is_empty()) {
            for (one, other) in every_pair() {
                let range = one.binary(opcode, flags, other);
                for (left, right) in member_pairs(one, other) {
                    let Some(result) = integers(opcode, left.signed(), right.signed(), BITS) else {
                        continue;
                    };
                    let breaks = |flag| flags.contains(flag) && wraps(opcode, left, right, flag == Flag::NSW);
                    assert!(
                        range.contains(result) || breaks(Flag::NUW) || breaks(Flag::NSW),
                        "{opcode:?} {flags:?} {one} {other}: {range} lacks {result}"
                    );
                }
            }
        }
    }
}

#[test]
fn what_never_wraps_does_not() {
    for opcode in [Opcode::Add, Opcode::Sub, Opcode::Mul, Opcode::Shl] {
        for ((one, other), is_signed) in every_pair().flat_map(|pair| [(pair, false), (pair, true)]) {
            let mut pairs = member_pairs(one, other);
            pairs.retain(|(_, right)| opcode != Opcode::Shl || right.amount() < BITS);
            let ever_wraps = pairs.iter().any(|&(left, right)| wraps(opcode, left, right, is_signed));
            assert!(!(ever_wraps && one.never_wraps(opcode, other, is_signed)), "{opcode:?} {one} {other}");
        }
    }
}

#[test]
fn every_result_of_an_intrinsic_or_a_cast_is_in_its_range() {
    type Meaning = fn(Int, Int) -> Int;
    let meanings: [(&str, Meaning); 8] = [
        ("umin", Int::min),
        ("smax", |left, right| left.with(left.signed().max(right.signed()))),
        ("sadd.sat", |left, right| left.with((left.signed() + right.signed()).clamp(-4, 3))),
        ("usub.sat", |left, right| Arithmetic::Sub.checked(left, right, false).unwrap_or(left.with(0))),
        ("abs", |value, _| value.abs()),
        ("ctlz", |value, _| value.with(value.leading_zeros().into())),
        ("cttz", |value, _| value.with(value.trailing_zeros().into())),
        ("ctpop", |value, _| value.with(value.count_ones().into())),
    ];
    for (name, meaning) in meanings {
        let is_unary = name.starts_with(['a', 'c']);
        for (one, other) in every_pair().filter(|(_, other)| !is_unary || other.contains(0)) {
            let range = ConstantRange::intrinsic(name, &[one, other]).unwrap();
            let mut pairs = member_pairs(one, other).into_iter();
            assert!(pairs.all(|(left, right)| range.has(meaning(left, right))), "{name} {one} {other}");
        }
    }
    for range in every_range() {
        for member in members(range) {
            assert!(range.cast(Opcode::Trunc, 2).has(member.zext(2)));
            assert!(range.cast(Opcode::ZExt, 5).has(member.zext(5)));
            assert!(range.cast(Opcode::SExt, 5).has(member.sext(5)));
            assert!(member.unsigned() > 3 || range.truncate_unsigned(2).has(member.zext(2)));
            assert!(range.known_bits().admits(member.signed()));
        }
    }
}

#[test]
fn a_range_is_worded_by_its_signed_members_or_by_its_gap() {
    let worded = [(0, 10), (-3, 4), (7, 8), (1, 0), (100, -100), (0, 0)]
        .map(|(first, end)| ConstantRange::half_open(first, end, 8).to_string());
    assert_eq!(worded, ["[0, 9]", "[-3, 3]", "7", "not 0", "not [-100, 99]", "any i8"]);
}
