//! Numbers from text, for `strtol`, `strtod` and `scanf`. Each is the longest that the text starts with.

use rustc_apfloat::Float;
use smallvec::smallvec;

use super::characters::is_space;
use super::errors::Errno;
use super::{Builtin, Machine};
use crate::interp::machine::Flow;
use crate::interp::number::{Format, Words};
use crate::interp::stop::Go;

/// Reading a float takes quadratic time. An exact `double` has under 1,100 digits.
const LONGEST_REAL: usize = 2000;

pub fn find(name: &str) -> Option<Builtin> {
    Some(Builtin::Simple(match name {
        "atoi" | "atol" => |m, [text, ..]| m.parse_int([text, 0, 10], m.long_bits(), true),
        "atoll" => |m, [text, ..]| m.parse_int([text, 0, 10], 64, true),
        "strtol" => |m, [text, end, base, ..]| m.parse_int([text, end, base], m.long_bits(), true),
        "strtoul" => |m, [text, end, base, ..]| m.parse_int([text, end, base], m.long_bits(), false),
        "strtoll" | "strtoimax" => |m, [text, end, base, ..]| m.parse_int([text, end, base], 64, true),
        "strtoull" | "strtoumax" => |m, [text, end, base, ..]| m.parse_int([text, end, base], 64, false),
        _ => return real(name),
    }))
}

fn real(name: &str) -> Option<Builtin> {
    Some(Builtin::Control(match name {
        "atof" => |m, [text, ..]| m.parse_float(text, 0, Format::Double),
        "strtod" => |m, [text, end, ..]| m.parse_float(text, end, Format::Double),
        "strtof" => |m, [text, end, ..]| m.parse_float(text, end, Format::Single),
        "strtold" => |m, [text, end, ..]| m.parse_float(text, end, m.float_type(m.long_double()).1),
        _ => return None,
    }))
}

pub struct Integer {
    /// Of its text.
    pub length: usize,
    is_negative: bool,
    /// It stops growing once no type can hold it.
    magnitude: i128,
}

impl Integer {
    /// `base` is from 2 to 36, or 0 to go by the prefix.
    pub fn read(text: &[u8], base: u32) -> Option<Self> {
        let rest = without_sign(text);
        let (base, digits) = match (base, rest) {
            (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => (16, &rest[2..]),
            (0, [b'0', ..]) => (8, rest),
            (0, _) => (10, rest),
            _ => (base, rest),
        };
        let values = digits.iter().map_while(|&digit| char::from(digit).to_digit(base));
        let count = values.clone().count();
        (count > 0).then(|| Self {
            length: text.len() - digits.len() + count,
            is_negative: text.starts_with(b"-"),
            magnitude: values.fold(0, |sum, digit| (sum * i128::from(base) + i128::from(digit)).min(1 << 64)),
        })
    }
}

pub struct Real {
    /// Of its text.
    pub length: usize,
    /// As `Format::parse` takes it.
    text: String,
    /// Its digits say that it is neither zero nor infinite.
    is_finite_non_zero: bool,
}

impl Real {
    pub fn read(text: &[u8]) -> Option<Self> {
        let text = &text[..text.len().min(LONGEST_REAL)];
        let rest = without_sign(text);
        let starts =
            |word: &str| rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()));
        let word = ["infinity", "inf", "nan"].into_iter().find(|word| starts(word));
        let (length, is_finite_non_zero) = word
            .map(|word| (word.len(), false))
            .or_else(|| starts("0x").then(|| digits(&rest[2..], 16, b'p'))?.map(|(it, is)| (it + 2, is)))
            .or_else(|| digits(rest, 10, b'e'))?;
        let length = text.len() - rest.len() + length;
        let text = String::from_utf8_lossy(&text[..length]).trim_start_matches('+').into();
        Some(Self { length, text, is_finite_non_zero })
    }
}

/// The length of digits with their point and exponent, and whether any before the exponent is not zero.
fn digits(text: &[u8], base: u32, exponent_mark: u8) -> Option<(usize, bool)> {
    let count = |text: &[u8]| text.iter().take_while(|&&byte| char::from(byte).is_digit(base)).count();
    let whole = count(text);
    let fraction = text[whole..].strip_prefix(b".").map(count);
    if whole + fraction.unwrap_or(0) == 0 {
        return None;
    }
    let (mantissa, rest) = text.split_at(whole + fraction.map_or(0, |count| count + 1));
    let marked = rest.split_first().filter(|(mark, _)| mark.eq_ignore_ascii_case(&exponent_mark));
    let exponent = marked.and_then(|(_, rest)| Integer::read(rest, 10)).map_or(0, |it| it.length + 1);
    Some((mantissa.len() + exponent, mantissa.iter().any(|byte| !b"0.".contains(byte))))
}

fn without_sign(text: &[u8]) -> &[u8] {
    if let [b'-' | b'+', rest @ ..] = text { rest } else { text }
}

impl Machine {
    /// What is out of range saturates, and sets `errno`.
    pub(super) fn fit(&mut self, integer: &Integer, bits: u32, signed: bool) -> Go<u64> {
        let &Integer { is_negative, magnitude, .. } = integer;
        let highest = (1i128 << (bits - u32::from(signed))) - 1;
        let limit = highest + i128::from(signed && is_negative);
        if magnitude > limit {
            return self.set_errno(Errno::RANGE).map(|()| limit as u64);
        }
        Ok(if is_negative { -magnitude } else { magnitude } as u64)
    }

    /// What is out of range sets `errno`.
    pub(super) fn round(&mut self, real: &Real, format: Format) -> Go<Words> {
        let value = format.parse(&real.text).unwrap_or_else(|| format.round_double(0.0));
        self.fuel -= (real.length * real.length / 8) as i64;
        if real.is_finite_non_zero && !format.widen(&value).is_finite_non_zero() {
            self.set_errno(Errno::RANGE)?;
        }
        Ok(value)
    }

    fn parse_int(&mut self, [start, end, base]: [u64; 3], bits: u32, signed: bool) -> Go<u64> {
        if !matches!(base, 0 | 2..=36) {
            self.store_end(end, start)?;
            return self.set_errno(Errno::INVALID).map(|()| 0);
        }
        let (first, text) = self.after_space(start)?;
        let integer = Integer::read(&text, base as u32);
        self.store_end(end, integer.as_ref().map_or(start, |it| first + it.length as u64))?;
        integer.map_or(Ok(0), |integer| self.fit(&integer, bits, signed))
    }

    fn parse_float(&mut self, start: u64, end: u64, format: Format) -> Go<Flow> {
        let (first, text) = self.after_space(start)?;
        let real = Real::read(&text);
        self.store_end(end, real.as_ref().map_or(start, |it| first + it.length as u64))?;
        let value = real.map_or(Ok(smallvec![0]), |real| self.round(&real, format))?;
        Ok(self.give(&value))
    }

    /// The address and the text of what follows any space.
    fn after_space(&mut self, start: u64) -> Go<(u64, Vec<u8>)> {
        let mut text = self.text(start)?;
        let space = text.iter().take_while(|byte| is_space(byte)).count();
        text.drain(..space);
        Ok((start + space as u64, text))
    }

    fn store_end(&mut self, end: u64, address: u64) -> Go {
        if end == 0 { Ok(()) } else { self.memory.store_pointer(end, address) }
    }
}
