//! LLVM makes a name unique by appending a counter, which no print shows. Once our result agrees with a print,
//! the names in the two tell where the counter stood, so that our decisions can speak of `%cmp10` as LLVM does.

use super::comparison::Renamings;

/// How far LLVM's counter is ahead of ours, by the first name that shows it.
pub fn counter_lead(renamings: &Renamings) -> Option<i64> {
    let numbered = renamings.iter().filter_map(|(ours, theirs)| endings(ours, theirs));
    numbered.min().map(|(ours, theirs)| i64::from(theirs) - i64::from(ours))
}

/// The numbers in which two names differ: 4 and 12 for `%best.04` and `%best.012`.
fn endings(one: &str, other: &str) -> Option<(u32, u32)> {
    let shared = one.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count();
    let number = |name: &str, start: usize| {
        let digits = name.trim_end_matches('"').get(start..)?;
        digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))
    };
    // A name that is all digits is no name.
    let is_named = !one[1..].bytes().all(|byte| byte.is_ascii_digit());
    (1..=shared).rev().filter(|_| is_named).find_map(|start| number(one, start).zip(number(other, start)))
}
