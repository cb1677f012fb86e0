//! The digits of `%f`, `%e`, `%g` and `%a`, exact for a float of any size.

use num_bigint::BigUint;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use crate::interp::number::Format;

/// After so many places even an `fp128` has only zeros.
const EXACT_PLACES: usize = 17_000;

/// Without the sign and the `0x`. `keeps_point` is the flag `#`.
pub fn float_digits(value: Quad, letter: u8, precision: Option<usize>, keeps_point: bool) -> String {
    if !value.is_finite() {
        return if value.is_nan() { "nan" } else { "inf" }.into();
    }
    let places = precision.unwrap_or(6);
    let binary = Binary::of(value);
    let (mut number, exponent) = match letter {
        b'f' => (binary.fixed(places), String::new()),
        b'e' => binary.scientific(places),
        b'a' => binary.hexadecimal(precision),
        _ => match (places.max(1) - 1, binary.decimal_exponent(places.max(1) - 1)) {
            (places, exponent) if exponent < -4 || exponent > places as i64 => binary.scientific(places),
            (places, exponent) => (binary.fixed((places as i64 - exponent) as usize), String::new()),
        },
    };
    if (letter == b'g' && !keeps_point) || (letter == b'a' && precision.is_none()) {
        number.truncate(number.trim_end_matches('0').len());
    }
    if number.ends_with('.') && !keeps_point {
        number.pop();
    }
    number + &exponent
}

/// `digits` times two to the power of `exponent`.
struct Binary {
    digits: BigUint,
    exponent: i64,
}

/// Each text has a point, even if no digit follows it.
impl Binary {
    fn of(value: Quad) -> Self {
        let (digits, exponent) = Format::split(value);
        Self { digits, exponent: exponent.into() }
    }

    fn fixed(&self, places: usize) -> String {
        let exact = places.min(EXACT_PLACES);
        with_point(self.scaled(exact as i64, 0).to_string(), exact, places)
    }

    fn scientific(&self, places: usize) -> (String, String) {
        let exact = places.min(EXACT_PLACES);
        let exponent = self.decimal_exponent(places);
        let digits = self.scaled(exact as i64 - exponent, 0).to_string();
        (with_point(digits, exact, places), format!("e{exponent:+03}"))
    }

    fn hexadecimal(&self, places: Option<usize>) -> (String, String) {
        let places = places.unwrap_or(28);
        let exponent = self.binary_exponent();
        let exact = places.min(28);
        let digits = format!("{:x}", self.scaled(0, 4 * exact as i64 - exponent));
        (with_point(digits, exact, places), format!("p{exponent:+}"))
    }

    fn binary_exponent(&self) -> i64 {
        self.exponent + (self.digits.bits() as i64 - 1).max(0)
    }

    /// Of the first digit, once the value is rounded to `places` more.
    fn decimal_exponent(&self, places: usize) -> i64 {
        let places = places.min(EXACT_PLACES);
        let low = (self.binary_exponent() as f64 * std::f64::consts::LOG10_2).floor() as i64;
        let fits = |exponent: &i64| self.scaled(places as i64 - exponent, 0).to_string().len() <= places + 1;
        (low..low + 2).find(fits).unwrap_or(low + 2)
    }

    /// The value times these powers of ten and two, rounded to the nearest integer, or else to the even one.
    fn scaled(&self, tens: i64, twos: i64) -> BigUint {
        let power = |tens: i64, twos: i64| BigUint::from(10u8).pow(tens.max(0) as u32) << twos.max(0);
        let twos = twos + self.exponent;
        let dividend = &self.digits * power(tens, twos);
        let divisor = power(-tens, -twos);
        let quotient = &dividend / &divisor;
        let twice_the_rest = (dividend - &quotient * &divisor) << 1;
        let rounds_up = twice_the_rest > divisor || (twice_the_rest == divisor && quotient.bit(0));
        quotient + u8::from(rounds_up)
    }
}

/// Puts a point before the last `exact` digits, and zeros after them up to `places`.
fn with_point(digits: String, exact: usize, places: usize) -> String {
    let mut text = "0".repeat((exact + 1).saturating_sub(digits.len())) + &digits;
    text.insert(text.len() - exact, '.');
    text + &"0".repeat(places - exact)
}
