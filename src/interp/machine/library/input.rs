//! The half of `<stdio.h>` that reads. All of standard input is there before the run starts.

use super::stdio::{EOF, STDIN, wrong_file};
use super::{ArgumentList, Builtin, Formatting, Machine};
use crate::interp::stop::Go;

/// `ungetc` can put back so many bytes more than were read.
const PUSHBACK: usize = 8;

#[derive(Default)]
pub struct Input {
    bytes: Vec<u8>,
    /// How many of them have been read.
    position: usize,
    /// What `feof` says: a read has wanted more than there was.
    has_ended: bool,
}

impl Input {
    pub fn new(bytes: &[u8]) -> Self {
        Self { bytes: [&[0; PUSHBACK], bytes].concat(), position: PUSHBACK, has_ended: false }
    }

    fn rest(&self) -> &[u8] {
        &self.bytes[self.position..]
    }

    /// At most `limit` bytes, and none after `delimiter`.
    fn take(&mut self, limit: u64, delimiter: Option<u8>) -> &[u8] {
        let rest = self.rest();
        let rest = &rest[..limit.min(rest.len() as u64) as usize];
        let found = delimiter.and_then(|delimiter| memchr::memchr(delimiter, rest));
        let length = found.map_or(rest.len(), |at| at + 1);
        self.has_ended |= found.is_none() && (length as u64) < limit;
        self.position += length;
        &self.bytes[self.position - length..self.position]
    }

    fn put_back(&mut self, byte: u8) -> Option<u8> {
        self.position = self.position.checked_sub(1)?;
        self.bytes[self.position] = byte;
        self.has_ended = false;
        Some(byte)
    }
}

pub fn find(name: &str) -> Option<Builtin> {
    let name = name.trim_end_matches("_unlocked");
    formatted(name).or_else(|| plain(name))
}

fn plain(name: &str) -> Option<Builtin> {
    Some(Builtin::Simple(match name {
        "getchar" => |m, _| m.get_byte(STDIN),
        "getc" | "fgetc" | "_IO_getc" => |m, [file, ..]| m.get_byte(file),
        "ungetc" => |m, [byte, file, ..]| {
            let input = m.input(file)?;
            Ok(if byte as i32 == -1 { EOF } else { input.put_back(byte as u8).map_or(EOF, u64::from) })
        },
        "fgets" => |m, [to, size, file, ..]| m.get_text(to, size as i32, file),
        "__fgets_chk" => |m, [to, _, size, file, ..]| m.get_text(to, size as i32, file),
        "gets" => |m, [to, ..]| match &m.get(STDIN, u64::MAX, Some(b'\n'))?[..] {
            [] => Ok(0),
            [line @ .., b'\n'] | line => m.put_text(to, line).map(|_| to),
        },
        "getline" => |m, [buffer, size, file, ..]| m.get_line(buffer, size, b'\n', file),
        "getdelim" | "__getdelim" => {
            |m, [buffer, size, end, file, ..]| m.get_line(buffer, size, end as u8, file)
        }
        "fread" => |m, [to, size, count, file, ..]| m.get_items(to, size, count, file),
        "__fread_chk" => |m, [to, _, size, count, file, _]| m.get_items(to, size, count, file),
        "read" => |m, [descriptor, to, size, ..]| m.get_items(to, 1, size, descriptor.wrapping_add(1)),
        "feof" => |m, [file, ..]| match file {
            0 => Err(wrong_file("read from", file)),
            _ => Ok((file == STDIN && m.library.input.has_ended).into()),
        },
        "clearerr" | "rewind" => |m, [file, ..]| {
            m.library.input.has_ended &= file != STDIN;
            Ok(0)
        },
        _ => return None,
    }))
}

/// Each has a twin that starts with `v`.
fn formatted(name: &str) -> Option<Builtin> {
    let (fixed, run): (_, Formatting) = match name.strip_prefix('v').unwrap_or(name) {
        "scanf" => (1, |m, [format, ..], list| m.scan_file(STDIN, format, list)),
        "fscanf" => (2, |m, [file, format, ..], list| m.scan_file(file, format, list)),
        "sscanf" => (2, |m, [text, format, ..], list| {
            let text = m.text(text)?;
            Ok(m.scan(&text, format, list)?.result)
        }),
        _ => return None,
    };
    Some(if name.starts_with('v') { Builtin::WithList(fixed, run) } else { Builtin::Variadic(fixed, run) })
}

impl Machine {
    fn input(&mut self, file: u64) -> Go<&mut Input> {
        if file == STDIN { Ok(&mut self.library.input) } else { Err(wrong_file("read from", file)) }
    }

    fn get(&mut self, file: u64, limit: u64, delimiter: Option<u8>) -> Go<Vec<u8>> {
        let bytes = self.input(file)?.take(limit, delimiter).to_vec();
        self.spend(bytes.len() as u64);
        Ok(bytes)
    }

    fn get_byte(&mut self, file: u64) -> Go<u64> {
        Ok(self.input(file)?.take(1, None).first().map_or(EOF, |&byte| byte.into()))
    }

    fn get_text(&mut self, to: u64, size: i32, file: u64) -> Go<u64> {
        let Ok(room) = u64::try_from(i64::from(size) - 1) else { return Ok(0) };
        let line = self.get(file, room, Some(b'\n'))?;
        if line.is_empty() && room > 0 { Ok(0) } else { self.put_text(to, &line).map(|_| to) }
    }

    /// `buffer` and `size` are the addresses of a heap block's address and size.
    fn get_line(&mut self, buffer: u64, size: u64, delimiter: u8, file: u64) -> Go<u64> {
        let line = self.get(file, u64::MAX, Some(delimiter))?;
        let length = line.len() as u64;
        let mut block = self.memory.load_pointer(buffer)?;
        if block == 0 || self.memory.load_pointer(size)? <= length {
            let room = (length + 1).next_power_of_two();
            self.free(block)?;
            block = self.malloc(room, 1)?;
            self.memory.store_pointer(buffer, block)?;
            self.memory.store_pointer(size, room)?;
        }
        if line.is_empty() { Ok(EOF) } else { self.put_text(block, &line).map(|_| length) }
    }

    fn get_items(&mut self, to: u64, size: u64, count: u64, file: u64) -> Go<u64> {
        let bytes = self.get(file, size.saturating_mul(count), None)?;
        self.memory.write(to, bytes.len() as u64)?.copy_from_slice(&bytes);
        Ok((bytes.len() as u64).checked_div(size).unwrap_or(0))
    }

    fn scan_file(&mut self, file: u64, format: u64, list: ArgumentList) -> Go<u64> {
        // It is lent, because a copy for each call would take quadratic time.
        let input = std::mem::take(self.input(file)?);
        let scanned = self.scan(input.rest(), format, list);
        self.library.input = input;
        let scanned = scanned?;
        self.library.input.position += scanned.length;
        self.library.input.has_ended |= scanned.met_end;
        Ok(scanned.result)
    }
}
