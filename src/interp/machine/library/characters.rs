//! `<ctype.h>` in the "C" locale. glibc's macros read tables, so those are here too.

use super::{Builtin, Machine};
use crate::interp::memory::Kind;
use crate::interp::stop::Go;

/// In the order of their bits in glibc's table.
const CLASSES: [fn(&u8) -> bool; 12] = [
    u8::is_ascii_uppercase,
    u8::is_ascii_lowercase,
    u8::is_ascii_alphabetic,
    u8::is_ascii_digit,
    u8::is_ascii_hexdigit,
    is_space,
    |byte| matches!(byte, b' '..=b'~'),
    u8::is_ascii_graphic,
    |byte| matches!(byte, b' ' | b'\t'),
    u8::is_ascii_control,
    u8::is_ascii_punctuation,
    u8::is_ascii_alphanumeric,
];

pub fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn find(name: &str) -> Option<Builtin> {
    macro_rules! tests {
        ($($name:literal $bit:literal)*) => {
            match name {
                $($name => {
                    return Some(Builtin::Simple(|_, [code, ..]| Ok(classes(code) & 1 << ($bit ^ 8))));
                })*
                _ => {}
            }
        };
    }
    tests! {
        "isupper" 0 "islower" 1 "isalpha" 2 "isdigit" 3 "isxdigit" 4 "isspace" 5
        "isprint" 6 "isgraph" 7 "isblank" 8 "iscntrl" 9 "ispunct" 10 "isalnum" 11
    }
    Some(Builtin::Simple(match name {
        "isascii" => |_, [code, ..]| Ok((code < 128).into()),
        "toascii" => |_, [code, ..]| Ok(code & 127),
        "tolower" => |_, [code, ..]| Ok(lower(code)),
        "toupper" => |_, [code, ..]| Ok(upper(code)),
        "__ctype_tolower_loc" => |m, _| m.table("lower", 4, lower),
        "__ctype_toupper_loc" => |m, _| m.table("upper", 4, upper),
        "__ctype_b_loc" => |m, _| m.table("classes", 2, classes),
        _ => return None,
    }))
}

/// glibc numbers the bits from the byte that comes second.
fn classes(code: u64) -> u64 {
    let is_in = |bit: &usize| u8::try_from(code).is_ok_and(|byte| CLASSES[*bit](&byte));
    (0..CLASSES.len()).filter(is_in).map(|bit| 1 << (bit ^ 8)).sum()
}

fn lower(code: u64) -> u64 {
    u8::try_from(code).map_or(code, |byte| byte.to_ascii_lowercase().into())
}

fn upper(code: u64) -> u64 {
    u8::try_from(code).map_or(code, |byte| byte.to_ascii_uppercase().into())
}

impl Machine {
    /// A pointer to a pointer to entry 0 of a table that goes from -128 to 255.
    fn table(&mut self, name: &'static str, size: u64, entry: fn(u64) -> u64) -> Go<u64> {
        self.own_variable(name, |machine, pointer| {
            let zero = machine.memory.allocate(384 * size, size, Kind::Variable)? + 128 * size;
            for code in -128i64..256 {
                machine.memory.store(
                    zero.wrapping_add_signed(code * size as i64),
                    size,
                    entry(code as u64),
                )?;
            }
            machine.memory.store_pointer(pointer, zero)
        })
    }
}
