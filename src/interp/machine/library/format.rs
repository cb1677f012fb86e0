//! `printf`'s formats, as glibc writes them.

use super::format_float::float_digits;
use super::{ArgumentList, Machine};
use crate::interp::number::{Format, low_bits, sign_extend};
use crate::interp::stop::{Go, unsupported};
use crate::ir::{FloatKind, Type, TypeId, Types};
use rustc_apfloat::Float;

/// What stands between a `%` and its letter.
#[derive(Default)]
struct Directive {
    flags: Vec<u8>,
    width: u64,
    precision: Option<usize>,
    size: Vec<u8>,
}

/// A converted value. Zeros that pad it go between the two parts.
struct Field {
    prefix: String,
    body: Vec<u8>,
    may_pad_with_zeros: bool,
}

impl Directive {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        let asked = [(is_negative, "-"), (self.has(b'+'), "+"), (self.has(b' '), " ")];
        asked.into_iter().find_map(|(is_asked, sign)| is_asked.then_some(sign)).unwrap_or("")
    }

    fn pad(&self, Field { prefix, body, may_pad_with_zeros }: Field, out: &mut Vec<u8>) {
        let padding = (self.width as usize).saturating_sub(prefix.len() + body.len());
        let [before, zeros, after] = if self.has(b'-') {
            [0, 0, padding]
        } else if self.has(b'0') && may_pad_with_zeros {
            [0, padding, 0]
        } else {
            [padding, 0, 0]
        };
        let run = |byte, count| std::iter::repeat_n(byte, count);
        out.extend(
            run(b' ', before)
                .chain(prefix.bytes())
                .chain(run(b'0', zeros))
                .chain(body)
                .chain(run(b' ', after)),
        );
    }
}

impl Machine {
    pub(super) fn format(&mut self, format: u64, mut list: ArgumentList) -> Go<Vec<u8>> {
        let format = self.text(format)?;
        let mut out = Vec::new();
        let mut rest = &format[..];
        while let Some(plain) = memchr::memchr(b'%', rest) {
            out.extend(&rest[..plain]);
            rest = &rest[plain + 1..];
            let directive = self.directive(&mut rest, &mut list)?;
            self.memory.check_room(out.len() as u64 + directive.width)?;
            match *rest.split_off_first().ok_or_else(|| unsupported("a format that ends within a '%'"))? {
                b'%' => out.push(b'%'),
                b'n' => {
                    let address = self.next_argument(&mut list, Types::PTR)?[0];
                    self.memory.store(
                        address,
                        (self.int_bits(&directive.size) / 8).into(),
                        out.len() as u64,
                    )?;
                }
                letter => directive.pad(self.field(letter, &directive, &mut list)?, &mut out),
            }
        }
        out.extend(rest);
        self.fuel -= out.len() as i64;
        Ok(out)
    }

    fn directive(&self, rest: &mut &[u8], list: &mut ArgumentList) -> Go<Directive> {
        let mut number = |rest: &mut &[u8]| match take(rest, b"*") {
            [] => Ok(take_number(rest)),
            _ => self.next_int(list, 32).map(|word| sign_extend(word, 32)),
        };
        let mut flags = take(rest, b"-+ #0'").to_vec();
        let width = number(rest)?;
        if width < 0 {
            flags.push(b'-');
        }
        let precision = if take(rest, b".").is_empty() { None } else { usize::try_from(number(rest)?).ok() };
        Ok(Directive { flags, width: width.unsigned_abs(), precision, size: take(rest, b"hlLqjzt").into() })
    }

    fn field(&mut self, letter: u8, directive: &Directive, list: &mut ArgumentList) -> Go<Field> {
        let text = |body| Field { prefix: String::new(), body, may_pad_with_zeros: false };
        if letter != b's' {
            self.memory.check_room(directive.precision.unwrap_or(0) as u64)?;
        }
        Ok(match letter {
            b'c' => text(vec![self.next_int(list, 32)? as u8]),
            b's' if directive.size.is_empty() => match self.next_argument(list, Types::PTR)?[0] {
                0 => text(if directive.precision.is_some_and(|it| it < 6) { "" } else { "(null)" }.into()),
                start => text(self.text_within(start, directive.precision.map_or(u64::MAX, |it| it as u64))?),
            },
            b'p' => match self.next_argument(list, Types::PTR)?[0] {
                0 => text("(nil)".into()),
                address => text(format!("{address:#x}").into()),
            },
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'b' => {
                let bits = self.int_bits(&directive.size);
                integer(letter, directive, low_bits(self.next_int(list, bits.max(32))?, bits), bits)
            }
            b'a' | b'e' | b'f' | b'g' | b'A' | b'E' | b'F' | b'G' => self.float(letter, directive, list)?,
            _ => {
                return Err(unsupported(format!(
                    "the format '%{}{}'",
                    directive.size.escape_ascii(),
                    letter.escape_ascii()
                )));
            }
        })
    }

    fn float(&self, letter: u8, directive: &Directive, list: &mut ArgumentList) -> Go<Field> {
        let keyword = if directive.size == b"L" { self.long_double() } else { "double" };
        let (ty, format) = self.float_type(keyword);
        let value = format.widen(&self.next_argument(list, ty)?);
        let mut prefix = directive.sign(value.is_negative()).to_owned();
        prefix += if letter.eq_ignore_ascii_case(&b'a') && value.is_finite() { "0x" } else { "" };
        let mut body =
            float_digits(value, letter.to_ascii_lowercase(), directive.precision, directive.has(b'#'));
        if letter.is_ascii_uppercase() {
            prefix = prefix.to_uppercase();
            body = body.to_uppercase();
        }
        Ok(Field { prefix, body: body.into(), may_pad_with_zeros: value.is_finite() })
    }

    pub(super) fn float_type(&self, keyword: &str) -> (TypeId, Format) {
        let (kind, format) =
            FloatKind::from_keyword(keyword).zip(Format::named(keyword)).expect("a float's name");
        (self.program.module.types.intern(Type::Float(kind)), format)
    }

    pub(super) fn long_double(&self) -> &'static str {
        let triple = &self.program.module.triple;
        match triple.split('-').next().unwrap_or_default() {
            _ if triple.contains("msvc") => "double",
            "" | "x86_64" | "i386" | "i486" | "i586" | "i686" => "x86_fp80",
            machine if machine.starts_with("arm") || machine.starts_with("thumb") => "double",
            _ => "fp128",
        }
    }

    /// `size` is such as the `ll` of `%lld`.
    pub(super) fn int_bits(&self, size: &[u8]) -> u32 {
        match size {
            b"" => 32,
            b"h" => 16,
            b"hh" => 8,
            b"l" => self.long_bits(),
            b"z" | b"t" => 8 * self.memory.pointer_bytes as u32,
            _ => 64,
        }
    }

    fn next_int(&self, list: &mut ArgumentList, bits: u32) -> Go<u64> {
        Ok(self.next_argument(list, self.program.module.types.intern(Type::Int(bits)))?[0])
    }
}

fn integer(letter: u8, directive: &Directive, word: u64, bits: u32) -> Field {
    let marked = |mark| if directive.has(b'#') && word != 0 { mark } else { "" };
    let signed = sign_extend(word, bits);
    let (prefix, digits) = match letter {
        b'u' => ("", word.to_string()),
        b'o' => ("", format!("{word:o}")),
        b'x' => (marked("0x"), format!("{word:x}")),
        b'X' => (marked("0X"), format!("{word:X}")),
        b'b' => (marked("0b"), format!("{word:b}")),
        _ => (directive.sign(signed < 0), signed.unsigned_abs().to_string()),
    };
    let digits = digits.trim_start_matches('0');
    let zeros = directive.precision.unwrap_or(1).saturating_sub(digits.len());
    let body = "0".repeat(zeros.max((letter == b'o' && directive.has(b'#')).into())) + digits;
    Field { prefix: prefix.into(), body: body.into(), may_pad_with_zeros: directive.precision.is_none() }
}

/// Cuts off a width or a precision. Without digits it is 0.
pub fn take_number(rest: &mut &[u8]) -> i64 {
    let digits = take(rest, b"0123456789").iter();
    digits.fold(0, |sum, digit| (10 * sum + i64::from(digit - b'0')).min(i32::MAX.into()))
}

/// Cuts off the bytes at the start that are in `set`.
pub fn take<'a>(rest: &mut &'a [u8], set: &[u8]) -> &'a [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().take_while(|byte| set.contains(byte)).count());
    taken
}
