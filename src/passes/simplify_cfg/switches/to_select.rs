//! A switch that only chooses between two or three constants becomes one or two selects.

use super::comparison::Switch;
use super::results::Results;
use crate::edit::Edit;
use crate::ir::{BlockId, Flag, InstId, Opcode, Predicate, Value, wrap_unsigned};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::kept_by;
use crate::passes::simplify_cfg::{State, why};

const MAX_CASES: usize = 16;

/// How to tell that the value is one of the cases, which all give the same.
#[derive(Clone, Copy)]
enum Test {
    /// They are all the numbers that have these bits set.
    HasBits(i128),
    /// They are the lowest plus each combination of some bits.
    Varies {
        lowest: i128,
        bits: i128,
    },
    EitherOf([i128; 2]),
}

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    if edit.function().successors(block).len() > 1 + MAX_CASES {
        return false;
    }
    let Some(switch) = Switch::ending(edit, block) else { return false };
    let Some(Results { join, phis, of_cases, of_default }) = Results::of(edit, block, &switch) else {
        return false;
    };
    let [phi] = phis[..] else { return false };
    let results = of_cases.concat();
    let default = of_default.map(|constants| constants[0]);
    let is_uniform = results.iter().all(|&result| result == results[0]);
    let test = default.filter(|_| is_uniform).and_then(|default| Some((Test::of(edit, &switch)?, default)));
    if test.is_none() && (is_uniform || results.len() != 2 || (default.is_none() && switch.has_default)) {
        return false;
    }
    edit.step(|edit| {
        let mut builder = Builder::before(edit, switch.inst);
        let select = match test {
            Some((test, default)) => select_once(&mut builder, &switch, test, [results[0], default]),
            None => select_each(&mut builder, &switch, [results[0], results[1]], default),
        };
        let targets: Vec<_> = builder.edit.function().successors(block).filter(|&to| to != join).collect();
        builder.jump(join);
        edit.take_phi_entries(phi, |from| from == block);
        edit.add_phi_entry(phi, Value::Inst(select), block);
        for to in targets {
            edit.remove_predecessor(to, block);
        }
        edit.erase(switch.inst);
        why!(block, phi, select, value = switch.value; "Turn the switch in {block} into a select",
            "The switch in {block} only chooses a constant for {phi}, and from so few that {select} can \
             do it by comparing {value}.")
        .and(kept_by(edit, select))
    });
    true
}

impl Test {
    fn of(edit: &Edit<'_>, switch: &Switch) -> Option<Self> {
        let numbers: Vec<_> = switch.cases.arms.iter().map(|arm| arm.number).collect();
        let ones = |number| wrap_unsigned(number, switch.bits).count_ones();
        let free_bits = Some(numbers.len()).filter(|count| count.is_power_of_two())?.ilog2();
        let shared = numbers.iter().fold(-1, |shared, number| shared & number);
        let highest = edit.facts().known_bits(switch.value)?.max();
        let width = switch.bits - highest.leading_zeros();
        if shared != 0
            && highest.unsigned() >= wrap_unsigned(shared, switch.bits)
            && width == ones(shared) + free_bits
        {
            return Some(Self::HasBits(shared));
        }
        let lowest = *numbers.iter().min()?;
        let bits = numbers.iter().fold(0, |bits, number| bits | number.wrapping_sub(lowest));
        if ones(bits) == free_bits {
            Some(Self::Varies { lowest, bits })
        } else {
            numbers.try_into().ok().map(Self::EitherOf)
        }
    }
}

fn select_once(
    builder: &mut Builder<'_, '_>,
    switch: &Switch,
    test: Test,
    [hit, miss]: [Value; 2],
) -> InstId {
    let value = switch.value;
    let none = Flag::empty();
    let is_case = match test {
        Test::HasBits(bits) => {
            let masked = builder.with_int("", Opcode::And, none, value, bits);
            builder.compare_with("", Predicate::Eq, masked, bits)
        }
        Test::Varies { lowest, bits } => {
            let moved =
                if lowest == 0 { value } else { builder.with_int("", Opcode::Sub, none, value, lowest) };
            let rest = builder.with_int("switch.and", Opcode::And, none, moved, !bits);
            builder.compare_with("switch.selectcmp", Predicate::Eq, rest, 0)
        }
        Test::EitherOf([one, other]) => {
            let one = builder.compare_with("switch.selectcmp.case1", Predicate::Eq, value, one);
            let other = builder.compare_with("switch.selectcmp.case2", Predicate::Eq, value, other);
            builder.binary("switch.selectcmp", Opcode::Or, none, [one, other])
        }
    };
    let select = builder.select("", [is_case, hit, miss]);
    weigh(builder, switch, select, switch.cases.arms.iter().map(|arm| arm.weight).sum());
    select
}

/// Without a default, the second case needs no test.
fn select_each(
    builder: &mut Builder<'_, '_>,
    switch: &Switch,
    results: [Value; 2],
    default: Option<Value>,
) -> InstId {
    let mut select_case = |index: usize, otherwise| {
        let arm = switch.cases.arms[index];
        let is_case = builder.compare_with("switch.selectcmp", Predicate::Eq, switch.value, arm.number);
        let select = builder.select("switch.select", [is_case, results[index], otherwise]);
        weigh(builder, switch, select, arm.weight);
        select
    };
    let otherwise = default.map_or(results[1], |default| Value::Inst(select_case(1, default)));
    select_case(0, otherwise)
}

/// The other side gets the rest of the switch's weights.
fn weigh(builder: &mut Builder<'_, '_>, switch: &Switch, select: InstId, weight: u64) {
    let cases = &switch.cases;
    let total = cases.default_weight + cases.arms.iter().map(|arm| arm.weight).sum::<u64>();
    if cases.has_weights {
        builder.edit.set_telling_weights(select, &[weight, total - weight]);
    }
}
