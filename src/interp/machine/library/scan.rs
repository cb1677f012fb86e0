//! `scanf`'s formats.

use super::characters::is_space;
use super::format::{take, take_number};
use super::numerals::{Integer, Real};
use super::stdio::EOF;
use super::{ArgumentList, Machine};
use crate::interp::stop::{Go, unsupported};
use crate::ir::Types;

pub struct Scanned {
    /// What `scanf` returns.
    pub result: u64,
    /// How much of the text it used up.
    pub length: usize,
    /// It looked for a byte after the last.
    pub met_end: bool,
}

/// From a `%` to its letter.
struct Directive<'a> {
    /// `*`
    is_skipped: bool,
    width: Option<usize>,
    /// `m`: the text goes into a new heap block.
    allocates: bool,
    size: &'a [u8],
    letter: u8,
    /// What stands in the brackets of `%[...]`.
    set: &'a [u8],
}

enum Item<'a> {
    Integer(Integer),
    Real(Real),
    Text(&'a [u8]),
    Count(usize),
}

/// Why the rest of a format is not used.
#[derive(PartialEq)]
enum Failure {
    NoInput,
    NoMatch,
}

struct Reader<'a> {
    text: &'a [u8],
    position: usize,
    met_end: bool,
}

impl Machine {
    pub(super) fn scan(&mut self, text: &[u8], format: u64, mut list: ArgumentList) -> Go<Scanned> {
        let format = self.text(format)?;
        let mut rest = &format[..];
        let mut reader = Reader { text, position: 0, met_end: false };
        let mut stored = 0;
        let mut outcome = Ok(());
        while outcome.is_ok()
            && let Some(&byte) = rest.split_off_first()
        {
            if is_space(&byte) {
                reader.skip_space();
            } else if byte != b'%' {
                outcome = reader.expect(byte);
            } else if rest.starts_with(b"%") {
                rest = &rest[1..];
                reader.skip_space();
                outcome = reader.expect(b'%');
            } else {
                let directive = Directive::read(&mut rest)?;
                match reader.item(&directive) {
                    Err(failure) => outcome = Err(failure),
                    Ok(_) if directive.is_skipped => {}
                    Ok(item) => {
                        let address = self.next_argument(&mut list, Types::PTR)?[0];
                        self.store_item(address, &item, &directive)?;
                        stored += u64::from(directive.letter != b'n');
                    }
                }
            }
        }
        self.fuel -= (format.len() + reader.position) as i64;
        let result = if stored == 0 && outcome == Err(Failure::NoInput) { EOF } else { stored };
        Ok(Scanned { result, length: reader.position, met_end: reader.met_end })
    }

    fn store_item(&mut self, mut address: u64, item: &Item, directive: &Directive) -> Go {
        let bits = self.int_bits(if directive.letter == b'p' { b"z" } else { directive.size });
        match *item {
            Item::Count(count) => self.memory.store(address, (bits / 8).into(), count as u64),
            Item::Integer(ref integer) => {
                // What is too large saturates as a `long`, and is then cut.
                let is_signed = matches!(directive.letter, b'd' | b'i');
                let value = self.fit(integer, bits.max(self.long_bits()), is_signed)?;
                self.memory.store(address, (bits / 8).into(), value)
            }
            Item::Real(ref real) => {
                let (ty, format) = self.float_type(match directive.size {
                    b"" => "float",
                    b"l" => "double",
                    _ => self.long_double(),
                });
                let value = self.round(real, format)?;
                self.program.shapes.of(&self.program.module, ty)?.store(&mut self.memory, address, &value)
            }
            Item::Text(text) => {
                let text = [text, if directive.letter == b'c' { b"" } else { b"\0" }].concat();
                if directive.allocates {
                    let block = self.malloc(text.len() as u64, 1)?;
                    self.memory.store_pointer(std::mem::replace(&mut address, block), block)?;
                }
                self.memory.write(address, text.len() as u64).map(|bytes| bytes.copy_from_slice(&text))
            }
        }
    }
}

impl<'a> Directive<'a> {
    fn read(rest: &mut &'a [u8]) -> Go<Self> {
        let unfinished = || unsupported("a format that ends within a '%'");
        let is_skipped = take(rest, b"*'").contains(&b'*');
        let width = Some(take_number(rest) as usize).filter(|&width| width > 0);
        let allocates = !take(rest, b"m").is_empty();
        let size = take(rest, b"hlLqjzt");
        let letter = *rest.split_off_first().ok_or_else(unfinished)?;
        if !(b"diuoxXbpnaefgAEFG".contains(&letter) || b"cs[".contains(&letter) && size.is_empty()) {
            return Err(unsupported(format!(
                "the format '%{}{}'",
                size.escape_ascii(),
                letter.escape_ascii()
            )));
        }
        let mut set = &[][..];
        if letter == b'[' {
            // The first member may be a `]`.
            let first = usize::from(rest.starts_with(b"^"));
            let others = rest.iter().skip(first + 1).position(|&byte| byte == b']').ok_or_else(unfinished)?;
            set = &rest[..first + 1 + others];
            *rest = &rest[set.len() + 1..];
        }
        Ok(Self { is_skipped, width, allocates, size, letter, set })
    }

    /// For each byte, whether it is in the set.
    fn members(&self) -> [bool; 256] {
        let is_inverted = self.set.starts_with(b"^");
        let mut members = [is_inverted; 256];
        let mut rest = &self.set[is_inverted.into()..];
        loop {
            let (low, high);
            (low, high, rest) = match *rest {
                [low, b'-', high, ref after @ ..] if low <= high => (low, high, after),
                [byte, ref after @ ..] => (byte, byte, after),
                [] => return members,
            };
            members[low.into()..=high.into()].fill(!is_inverted);
        }
    }
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    fn peek(&mut self) -> Result<u8, Failure> {
        self.met_end |= self.rest().is_empty();
        self.rest().first().copied().ok_or(Failure::NoInput)
    }

    fn skip_space(&mut self) {
        while self.peek().is_ok_and(|byte| is_space(&byte)) {
            self.position += 1;
        }
    }

    fn expect(&mut self, byte: u8) -> Result<(), Failure> {
        if self.peek()? != byte {
            return Err(Failure::NoMatch);
        }
        self.position += 1;
        Ok(())
    }

    fn item(&mut self, directive: &Directive) -> Result<Item<'a>, Failure> {
        match directive.letter {
            b'n' => return Ok(Item::Count(self.position)),
            b'c' | b'[' => {}
            _ => self.skip_space(),
        }
        let first = self.peek()?;
        let width = directive.width.unwrap_or(if directive.letter == b'c' { 1 } else { usize::MAX });
        let field = &self.rest()[..width.min(self.rest().len())];
        let text = |is_member: &dyn Fn(&u8) -> bool| {
            let length = field.iter().take_while(|byte| is_member(byte)).count();
            (length > 0).then(|| (length, Item::Text(&field[..length])))
        };
        let integer = |base| Integer::read(field, base).map(|it| (it.length, Item::Integer(it)));
        let found = match directive.letter {
            b'c' => text(&|_| true),
            b's' => text(&|byte| !is_space(byte)),
            b'[' => {
                let members = directive.members();
                text(&|&byte| members[usize::from(byte)])
            }
            b'i' => integer(0),
            b'b' => integer(2),
            b'o' => integer(8),
            b'd' | b'u' => integer(10),
            b'x' | b'X' | b'p' => integer(16),
            _ => Real::read(field).map(|it| (it.length, Item::Real(it))),
        };
        let Some((length, item)) = found else {
            // A sign has been read by the time that its digits turn out to be missing.
            self.position += usize::from(directive.letter != b'[' && matches!(first, b'-' | b'+'));
            return Err(Failure::NoMatch);
        };
        self.position += length;
        self.met_end |= length < width && self.rest().is_empty();
        Ok(item)
    }
}
