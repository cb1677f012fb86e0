//! A frequency in decimal, digit for digit as `print<block-freq>` shows it.

use std::fmt;

use num_bigint::BigUint;

use super::Scaled;

const SIGNIFICANT: usize = 5;
const FRACTION_BITS: u32 = 120;

impl fmt::Display for Scaled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (top_exponent, _) = self.magnitude();
        if self.digits == 0 {
            f.write_str("0.0")
        } else if !(-127..=0).contains(&top_exponent) || self.exponent <= -(FRACTION_BITS as i32) {
            f.write_str(&scientific(*self))
        } else {
            f.write_str(&positional(*self))
        }
    }
}

fn positional(number: Scaled) -> String {
    let whole = number.to_integer();
    let mask = (1u128 << FRACTION_BITS) - 1;
    let mut fraction =
        u128::from(number.digits).unbounded_shl((FRACTION_BITS as i32 + number.exponent) as u32) & mask;
    let mut digits = whole.to_string().into_bytes();
    let point = digits.len();
    let mut significant = if whole == 0 { 0 } else { point };

    // Digits stop early when what is left is below the number's own precision. The bound starts at
    // 2^-64, and like LLVM's it is allowed to wrap.
    let mut bound = 1u64;
    let mut finer_bits = -64 - number.exponent;
    loop {
        bound = bound.wrapping_mul(if finer_bits > 0 { 5 } else { 10 });
        finer_bits -= 1;
        fraction *= 10;
        let digit = (fraction >> FRACTION_BITS) as u8;
        fraction &= mask;
        digits.push(b'0' + digit);
        significant += usize::from(significant > 0 || digit != 0);
        let rest = (fraction >> 60 << 4) as u64;
        if bound == 0 || rest < bound / 2 || (significant > SIGNIFICANT && digits.len() >= point + 2) {
            break;
        }
    }
    let keep = (digits.len() - significant.saturating_sub(SIGNIFICANT)).max(point + 1);
    let carried = round(&mut digits, keep);
    with_point(&digits, point + carried)
}

fn scientific(number: Scaled) -> String {
    let twos = number.digits.trailing_zeros();
    let odd = BigUint::from(number.digits >> twos);
    let exponent = number.exponent + twos as i32;
    let exact =
        if exponent >= 0 { odd << exponent } else { odd * BigUint::from(5u8).pow(exponent.unsigned_abs()) };
    // LLVM first cuts off the digits that 17 bits surely do not need, which can leave none to round by.
    let cut = (exact.bits().saturating_sub(17) * 59 / 196) as usize;
    let mut digits = exact.to_string().into_bytes();
    let power = digits.len() as i32 - 1 + exponent.min(0);
    digits.truncate(digits.len() - cut);
    let power = power + round(&mut digits, SIGNIFICANT) as i32;
    format!("{}E{power:+}", with_point(&digits, 1))
}

/// Keeps `keep` digits, rounding half up. Returns how many digits a carry added in front.
fn round(digits: &mut Vec<u8>, keep: usize) -> usize {
    let round_up = digits.get(keep).is_some_and(|&digit| digit >= b'5');
    digits.truncate(keep);
    if !round_up {
        return 0;
    }
    let nines = digits.iter().rev().take_while(|&&digit| digit == b'9').count();
    digits[keep - nines..].fill(b'0');
    match keep - nines {
        0 => digits.insert(0, b'1'),
        last => digits[last - 1] += 1,
    }
    usize::from(nines == keep)
}

fn with_point(digits: &[u8], point: usize) -> String {
    let text = String::from_utf8_lossy(digits);
    let fraction = text[point..].trim_end_matches('0');
    format!("{}.{}", &text[..point], if fraction.is_empty() { "0" } else { fraction })
}
