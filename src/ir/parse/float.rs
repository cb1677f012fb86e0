//! Float literals. LLVM 23 adds `f0x` with the type's own bits, C's hexadecimal form, infinities and NaNs, and
//! rounds a decimal to its type. Before it, all but the lettered forms such as `0xK` spell a `double`.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::ppc::DoubleDouble;

use crate::ir::{ConstantKind, FloatKind};

/// Without the arithmetic of other formats, which only the interpreter needs.
pub fn kind(text: &str, format: FloatKind) -> ConstantKind {
    let own_bits = text.strip_prefix("f0x").and_then(|hex| u64::from_str_radix(hex, 16).ok());
    let double_bits = text.strip_prefix("0x").and_then(|hex| u64::from_str_radix(hex, 16).ok());
    let value = match (own_bits, double_bits, format.bits) {
        (Some(bits), _, 64) | (_, Some(bits), _) | (Some(bits @ 0), ..) => return ConstantKind::Float(bits),
        (Some(bits), _, 32) => Some(f32::from_bits(bits as u32).into()),
        (.., 32) if !text.contains('x') => text.parse::<f32>().ok().map(f64::from),
        (.., 32) => hexadecimal(text).map(|value| f64::from(value as f32)),
        _ => text.parse().ok().or_else(|| hexadecimal(text)),
    };
    let is_exact = |value: &f64| !value.is_nan() && (format.bits <= 64 || *value == 0.0);
    value.filter(is_exact).map_or(ConstantKind::WideFloat, |value| ConstantKind::Float(value.to_bits()))
}

/// Such as `-0x1.8p3`, if a `double` holds it exactly.
fn hexadecimal(text: &str) -> Option<f64> {
    let (sign, rest) = text.split_once("0x")?;
    let (digits, exponent) = rest.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.')?;
    let mantissa =
        u64::from_str_radix(&format!("{whole}{fraction}"), 16).ok().filter(|&bits| bits < 1 << 53)?;
    let exponent = exponent.parse::<i16>().ok().map(|power| i32::from(power) - 4 * fraction.len() as i32)?;
    let magnitude = libm::scalbn(mantissa as f64, exponent);
    Some(if sign == "-" { -magnitude } else { magnitude })
}

/// The bits of a literal that `kind` has no `double` for.
pub fn bits(text: &str, format: FloatKind) -> Option<u128> {
    let hex = |digits: &str| u128::from_str_radix(digits, 16).ok();
    match (text.as_bytes(), format.keyword) {
        ([b'f', ..] | [b'0', b'x', b'H' | b'R' | b'K', ..], _) => hex(&text[3..]),
        // These put the low word first.
        ([b'0', b'x', b'L' | b'M', ..], _) => hex(&text[3..]).map(|bits| bits.rotate_left(64)),
        (_, "half") => bits_in::<Half>(text),
        (_, "bfloat") => bits_in::<BFloat>(text),
        (_, "float") => bits_in::<Single>(text),
        (_, "double") => bits_in::<Double>(text),
        (_, "x86_fp80") => bits_in::<X87DoubleExtended>(text),
        (_, "fp128") => bits_in::<Quad>(text),
        _ => bits_in::<DoubleDouble>(text),
    }
}

fn bits_in<F: Float>(text: &str) -> Option<u128> {
    let magnitude = text.trim_start_matches(['+', '-']);
    let payload = |hex: &str| u128::from_str_radix(hex.trim_end_matches(')'), 16).ok();
    let value = match magnitude.split_once("(0x") {
        Some(("snan", hex)) => F::snan(Some(payload(hex)?)),
        Some((_, hex)) => F::qnan(Some(payload(hex)?)),
        None if magnitude == "qnan" => F::NAN,
        None => F::from_str_r(magnitude, rustc_apfloat::Round::NearestTiesToEven).ok()?.value,
    };
    Some(if text.starts_with('-') { -value } else { value }.to_bits())
}

/// The bits are what clang 23 stores for each literal.
#[test]
fn each_form_has_llvms_bits() {
    for (keyword, text, expected) in [
        ("float", "f0x33D6BF95", 0x33D6_BF95),
        ("float", "1.000000e-01", 0x3DCC_CCCD),
        ("float", "0x3FB99999A0000000", 0x3DCC_CCCD),
        ("float", "0x1.fp13", 0x4678_0000),
        ("float", "-0x1.8p-3", 0xBE40_0000),
        ("float", "-inf", 0xFF80_0000),
        ("float", "+qnan", 0x7FC0_0000),
        ("float", "+nan(0x1)", 0x7FC0_0001),
        ("float", "-snan(0x2)", 0xFF80_0002),
        ("float", "f0x7FA00000", 0x7FA0_0000),
        ("double", "f0x3FB999999999999B", 0x3FB9_9999_9999_999B),
        ("double", "+0x1.0p+3", 0x4020_0000_0000_0000),
        ("half", "f0x3C01", 0x3C01),
        ("x86_fp80", "1.000000e-01", 0x3FFB_CCCC_CCCC_CCCC_CCCD),
        ("x86_fp80", "+inf", 0x7FFF_8000_0000_0000_0000),
        ("fp128", "0xL00000000000000013FFF000000000000", 0x3FFF << 112 | 1),
        ("fp128", "f0x3FFF0000000000000000000000000001", 0x3FFF << 112 | 1),
    ] {
        let format = FloatKind::from_keyword(keyword).unwrap();
        let found = match kind(text, format) {
            ConstantKind::Float(bits) if keyword == "float" => (f64::from_bits(bits) as f32).to_bits().into(),
            ConstantKind::Float(bits) => bits.into(),
            _ => bits(text, format).unwrap(),
        };
        assert_eq!(found, expected, "{keyword} {text}");
    }
}
