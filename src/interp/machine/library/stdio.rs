//! `<stdio.h>`: two streams that are written to memory. There are no files, and `input` has what reads.

use serde::Serialize;

use super::errors::Errno;
use super::{ArgumentList, Builtin, Machine};
use crate::interp::memory::{Kind, Memory};
use crate::interp::stop::{Go, Stop, StopKind};

/// Where a program writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Stream {
    Stdout,
    Stderr,
}

/// What a piece of output costs besides its bytes.
const OVERHEAD: u64 = 64;
pub const EOF: u64 = u64::MAX;
/// A `FILE *` is its descriptor's number plus one.
pub const STDIN: u64 = 1;
const STDOUT: u64 = 2;
const STDERR: u64 = 3;

/// Makes a variable of the library's that the module declares.
pub fn variable(name: &str, memory: &mut Memory) -> Go<Option<u64>> {
    let value = match name {
        "stdin" | "__stdinp" => STDIN,
        "stdout" | "__stdoutp" => STDOUT,
        "stderr" | "__stderrp" => STDERR,
        // Says that shared pointers need no atomics.
        "__libc_single_threaded" => u64::MAX,
        "__stack_chk_guard" => 0,
        "errno" => return memory.allocate(4, 4, Kind::Variable).map(Some),
        _ => return Ok(None),
    };
    let address = memory.allocate(memory.pointer_bytes, 1, Kind::Variable)?;
    memory.store_pointer(address, value).map(|()| Some(address))
}

pub fn find(name: &str) -> Option<Builtin> {
    let name = name.trim_end_matches("_unlocked");
    formatted(name).or_else(|| plain(name))
}

fn plain(name: &str) -> Option<Builtin> {
    Some(Builtin::Simple(match name {
        "putchar" => |m, [byte, ..]| m.put(STDOUT, &[byte as u8]).map(|_| byte & 0xff),
        "putc" | "fputc" | "_IO_putc" => {
            |m, [byte, file, ..]| m.put(file, &[byte as u8]).map(|_| byte & 0xff)
        }
        "puts" => |m, [text, ..]| m.put(STDOUT, &[m.memory.string(text)?, b"\n"].concat()),
        "fputs" => |m, [text, file, ..]| m.text(text).and_then(|text| m.put(file, &text)).map(|_| 1),
        "fwrite" => |m, [start, size, count, file, ..]| {
            m.put_memory(file, start, size.saturating_mul(count)).map(|written| written.min(count))
        },
        "write" => |m, [descriptor, start, size, ..]| m.put_memory(descriptor.wrapping_add(1), start, size),
        "perror" => |m, [label, ..]| {
            let label = if label == 0 { Vec::new() } else { m.text(label)? };
            let colon: &[u8] = if label.is_empty() { b"" } else { b": " };
            let message = m.last_error()?;
            m.put(STDERR, &[&label, colon, message.as_bytes(), b"\n"].concat())
        },
        "fflush" | "setbuf" | "setvbuf" | "ferror" => |_, _| Ok(0),
        "fclose" => |_, [file, ..]| if file == 0 { Err(wrong_file("close of", file)) } else { Ok(0) },
        "fileno" => |_, [file, ..]| Ok(file.wrapping_sub(1)),
        "fopen" | "fopen64" | "freopen" | "freopen64" => |m, [_, mode, ..]| {
            let reads = m.memory.string(mode)?.starts_with(b"r");
            m.set_errno(if reads { Errno::NO_FILE } else { Errno::ACCESS }).map(|()| 0)
        },
        "tmpfile" | "tmpfile64" | "tmpnam" => |m, _| m.set_errno(Errno::ACCESS).map(|()| 0),
        "remove" | "rename" => |m, _| m.set_errno(Errno::NO_FILE).map(|()| EOF),
        // The three streams are like pipes.
        "fseek" | "ftell" | "fgetpos" | "fsetpos" => |m, [file, ..]| match file {
            0 => Err(wrong_file("seek in", file)),
            _ => m.set_errno(Errno::NO_SEEK).map(|()| EOF),
        },
        "__acrt_iob_func" => |_, [descriptor, ..]| Ok(descriptor.wrapping_add(1)),
        _ => return None,
    }))
}

/// Each has a twin that starts with `v`, and one for `_FORTIFY_SOURCE` with more arguments before the format.
fn formatted(name: &str) -> Option<Builtin> {
    let checked = name.strip_prefix("__").and_then(|name| name.strip_suffix("_chk"));
    let name = checked.unwrap_or(name);
    let (fixed, run): (_, super::Formatting) =
        match (name.strip_prefix('v').unwrap_or(name), checked.is_some()) {
            ("printf", false) => (1, |m, [format, ..], list| m.print(STDOUT, format, list)),
            ("printf", true) => (2, |m, [_, format, ..], list| m.print(STDOUT, format, list)),
            ("fprintf", false) => (2, |m, [file, format, ..], list| m.print(file, format, list)),
            ("fprintf", true) => (3, |m, [file, _, format, ..], list| m.print(file, format, list)),
            ("sprintf", false) => (2, |m, [to, format, ..], list| m.print_into(to, u64::MAX, format, list)),
            ("sprintf", true) => {
                (4, |m, [to, _, _, format, ..], list| m.print_into(to, u64::MAX, format, list))
            }
            ("snprintf", false) => {
                (3, |m, [to, size, format, ..], list| m.print_into(to, size, format, list))
            }
            ("snprintf", true) => {
                (5, |m, [to, size, _, _, format, _], list| m.print_into(to, size, format, list))
            }
            ("asprintf", false) => (2, |m, [result, format, ..], list| {
                let text = m.format(format, list)?;
                let block = m.malloc(text.len() as u64 + 1, 1)?;
                m.put_text(block, &text)?;
                m.memory.store_pointer(result, block).map(|()| text.len() as u64)
            }),
            _ => return None,
        };
    Some(if name.starts_with('v') { Builtin::WithList(fixed, run) } else { Builtin::Variadic(fixed, run) })
}

/// `access` is such as "write to".
pub fn wrong_file(access: &str, file: u64) -> Box<Stop> {
    let what = match file {
        0 => "a null FILE pointer: there are no files here, so fopen always fails",
        STDIN => "stdin",
        STDOUT => "stdout",
        STDERR => "stderr",
        _ => "a file that is not open",
    };
    StopKind::BadAccess.because(format!("{access} {what}"))
}

impl Machine {
    /// Until it is taken, output counts against the limit of memory.
    pub fn take_output(&mut self) -> Vec<(Stream, Vec<u8>)> {
        let output = std::mem::take(&mut self.library.output);
        self.memory.give_back(output.iter().map(|(_, bytes)| bytes.len() as u64 + OVERHEAD).sum());
        output
    }

    fn put(&mut self, file: u64, bytes: &[u8]) -> Go<u64> {
        let stream = match file {
            STDOUT => Stream::Stdout,
            STDERR => Stream::Stderr,
            _ => return Err(wrong_file("write to", file)),
        };
        let size = bytes.len() as u64;
        match self.library.output.last_mut().filter(|(last, _)| *last == stream) {
            Some((_, written)) => self.memory.claim(size).map(|()| written.extend(bytes))?,
            None => self
                .memory
                .claim(size + OVERHEAD)
                .map(|()| self.library.output.push((stream, bytes.into())))?,
        }
        // One for each byte, so that a slice of fuel bounds its output too.
        self.fuel -= size as i64;
        Ok(size)
    }

    fn put_memory(&mut self, file: u64, start: u64, size: u64) -> Go<u64> {
        let bytes = self.memory.read(start, size)?.to_vec();
        self.put(file, &bytes)
    }

    fn print(&mut self, file: u64, format: u64, list: ArgumentList) -> Go<u64> {
        self.format(format, list).and_then(|text| self.put(file, &text))
    }

    fn print_into(&mut self, to: u64, size: u64, format: u64, list: ArgumentList) -> Go<u64> {
        let text = self.format(format, list)?;
        if let Some(room) = size.checked_sub(1) {
            self.put_text(to, &text[..room.min(text.len() as u64) as usize])?;
        }
        Ok(text.len() as u64)
    }
}
