//! `<string.h>`

use memchr::{memchr, memmem, memrchr};

use super::{Arguments, Builtin, Machine};
use crate::interp::stop::Go;

const ALL: u64 = u64::MAX;

pub fn memmove(machine: &mut Machine, [to, from, size, ..]: Arguments) -> Go<u64> {
    machine.copy(to, from, size)?;
    Ok(to)
}

pub fn memset(machine: &mut Machine, [to, byte, size, ..]: Arguments) -> Go<u64> {
    machine.fill(to, byte as u8, size)?;
    Ok(to)
}

pub fn find(name: &str) -> Option<Builtin> {
    Some(Builtin::Simple(match name {
        "memcpy" | "memmove" => memmove,
        "mempcpy" => |m, [to, from, size, ..]| m.copy(to, from, size).map(|()| to + size),
        "memset" => memset,
        "bzero" => |m, [to, size, ..]| m.fill(to, 0, size).map(|()| 0),
        "memcmp" | "bcmp" => |m, [a, b, size, ..]| {
            m.spend(size.min(m.memory.rest(a).unwrap_or_default().len() as u64));
            let mut pairs = m.memory.read(a, size)?.iter().zip(m.memory.read(b, size)?);
            Ok(pairs.find(|(a, b)| a != b).map_or(0, |(&a, &b)| difference(a, b)))
        },
        "memchr" => |m, [start, byte, size, ..]| {
            let skipped = m.memory.until(byte as u8, start, size)?.len() as u64;
            m.spend(skipped);
            Ok(if skipped < size { start + skipped } else { 0 })
        },
        "memrchr" => |m, [start, byte, size, ..]| {
            let found = memrchr(byte as u8, m.memory.read(start, size)?);
            m.spend(size);
            Ok(within(start, found))
        },
        "memccpy" => |m, [to, from, byte, size, ..]| {
            let before = m.memory.until(byte as u8, from, size)?.len() as u64;
            m.copy(to, from, size.min(before + 1)).map(|()| if before < size { to + before + 1 } else { 0 })
        },
        // `std::find` calls it for any type of that size.
        "wmemchr" => |m, [start, wanted, count, ..]| {
            let size = if m.program.module.triple.contains("windows") { 2 } else { 4 };
            for address in (0..count).map(|index| start + index * size) {
                m.fuel -= 1;
                if m.memory.load(address, size)? == wanted {
                    return Ok(address);
                }
            }
            Ok(0)
        },
        "ffs" | "ffsl" | "ffsll" => {
            |_, [word, ..]| Ok(if word == 0 { 0 } else { word.trailing_zeros() + 1 }.into())
        }
        "strlen" => |m, [text, ..]| m.length(text, ALL),
        "strnlen" => |m, [text, limit, ..]| m.length(text, limit),
        "strcmp" | "strcoll" => |m, [a, b, ..]| m.compare(a, b, ALL, |&byte| byte),
        "strncmp" => |m, [a, b, limit, ..]| m.compare(a, b, limit, |&byte| byte),
        "strcasecmp" => |m, [a, b, ..]| m.compare(a, b, ALL, u8::to_ascii_lowercase),
        "strncasecmp" => |m, [a, b, limit, ..]| m.compare(a, b, limit, u8::to_ascii_lowercase),
        "strcpy" => |m, [to, from, ..]| m.copy_text(to, from, ALL).map(|_| to),
        "stpcpy" => |m, [to, from, ..]| m.copy_text(to, from, ALL),
        "strncpy" => |m, [to, from, size, ..]| m.copy_padded(to, from, size).map(|_| to),
        "stpncpy" => |m, [to, from, size, ..]| m.copy_padded(to, from, size),
        "strcat" => |m, [to, from, ..]| m.append(to, from, ALL),
        "strncat" => |m, [to, from, limit, ..]| m.append(to, from, limit),
        "strxfrm" | "strlcpy" => |m, [to, from, size, ..]| {
            if let Some(room) = size.checked_sub(1) {
                m.copy_text(to, from, room)?;
            }
            m.length(from, ALL)
        },
        "strdup" => |m, [text, ..]| m.duplicate(text, ALL),
        "strndup" => |m, [text, limit, ..]| m.duplicate(text, limit),
        "strchr" => |m, [text, byte, ..]| Ok(within(text, memchr(byte as u8, m.terminated(text)?))),
        "strrchr" => |m, [text, byte, ..]| Ok(within(text, memrchr(byte as u8, m.terminated(text)?))),
        "strstr" => |m, [text, part, ..]| Ok(within(text, memmem::find(&m.text(text)?, &m.text(part)?))),
        "strcasestr" => |m, [text, part, ..]| {
            let [whole, part] = [m.text(text)?, m.text(part)?].map(|it| it.to_ascii_lowercase());
            Ok(within(text, memmem::find(&whole, &part)))
        },
        "strspn" => |m, [text, set, ..]| m.span(text, set, true),
        "strcspn" => |m, [text, set, ..]| m.span(text, set, false),
        "strpbrk" => |m, [text, set, ..]| {
            let found = m.span(text, set, false)? + text;
            Ok(if m.memory.load(found, 1)? == 0 { 0 } else { found })
        },
        "strtok" => |m, [text, set, ..]| {
            let token;
            (token, m.library.token) = m.token(if text == 0 { m.library.token } else { text }, set)?;
            Ok(token)
        },
        "strtok_r" => |m, [text, set, saved, ..]| {
            let (token, rest) = m.token(if text == 0 { m.memory.load_pointer(saved)? } else { text }, set)?;
            m.memory.store_pointer(saved, rest).map(|()| token)
        },
        "strsep" => |m, [saved, set, ..]| {
            let start @ 1.. = m.memory.load_pointer(saved)? else { return Ok(0) };
            let end = m.span(start, set, false)? + start;
            let rest = if m.memory.load(end, 1)? == 0 { 0 } else { m.put_text(end, b"")? + 1 };
            m.memory.store_pointer(saved, rest).map(|()| start)
        },
        _ => return None,
    }))
}

fn difference(a: u8, b: u8) -> u64 {
    u64::from(a).wrapping_sub(b.into())
}

fn within(start: u64, offset: Option<usize>) -> u64 {
    offset.map_or(0, |offset| start + offset as u64)
}

impl Machine {
    pub(super) fn copy(&mut self, to: u64, from: u64, size: u64) -> Go {
        self.memory.copy(to, from, size).map(|()| self.spend(size))
    }

    fn fill(&mut self, to: u64, byte: u8, size: u64) -> Go {
        self.memory.write(to, size)?.fill(byte);
        self.spend(size);
        Ok(())
    }

    fn length(&mut self, text: u64, limit: u64) -> Go<u64> {
        let length = self.memory.until(0, text, limit)?.len() as u64;
        self.spend(length);
        Ok(length)
    }

    fn terminated(&mut self, text: u64) -> Go<&[u8]> {
        let length = self.length(text, ALL)?;
        self.memory.read(text, length + 1)
    }

    /// Reads no further than the first difference.
    fn compare(&mut self, a: u64, b: u64, limit: u64, fold: fn(&u8) -> u8) -> Go<u64> {
        for offset in 0..limit {
            let byte = |start: u64| self.memory.read(start + offset, 1).map(|bytes| fold(&bytes[0]));
            let a = byte(a)?;
            let b = byte(b)?;
            if a != b || a == 0 {
                return Ok(difference(a, b));
            }
            self.fuel -= (offset % 8 == 7) as i64;
        }
        Ok(0)
    }

    fn copy_text(&mut self, to: u64, from: u64, limit: u64) -> Go<u64> {
        let text = self.text_within(from, limit)?;
        self.put_text(to, &text)
    }

    fn copy_padded(&mut self, to: u64, from: u64, size: u64) -> Go<u64> {
        let length = self.length(from, size)?;
        self.copy(to, from, length)?;
        self.fill(to + length, 0, size - length).map(|()| to + length)
    }

    fn append(&mut self, to: u64, from: u64, limit: u64) -> Go<u64> {
        let end = self.length(to, ALL)? + to;
        self.copy_text(end, from, limit).map(|_| to)
    }

    fn duplicate(&mut self, text: u64, limit: u64) -> Go<u64> {
        let length = self.length(text, limit)?;
        let copy = self.malloc(length + 1, 1)?;
        self.copy(copy, text, length).map(|()| copy)
    }

    /// How many of the first bytes are all in the set, or all outside it.
    fn span(&mut self, text: u64, set: u64, is_inside: bool) -> Go<u64> {
        let set = self.text(set)?;
        let mut length = 0;
        while let &[byte @ 1..=255] = self.memory.read(text + length, 1)?
            && set.contains(&byte) == is_inside
        {
            length += 1;
        }
        self.spend(8 * length);
        Ok(length)
    }

    /// Cuts off the next token, and returns it with the rest.
    fn token(&mut self, text: u64, separators: u64) -> Go<(u64, u64)> {
        let start = self.span(text, separators, true)? + text;
        let end = self.span(start, separators, false)? + start;
        if self.memory.load(end, 1)? == 0 {
            return Ok((if start == end { 0 } else { start }, end));
        }
        self.memory.store(end, 1, 0).map(|()| (start, end + 1))
    }
}
