//! Text profiles, as `llvm-profdata merge -text` writes them.

use std::fmt::Write;

use encoding_rs::UTF_8;

use super::{Histogram, Profile, Record, SiteKind, Variant};
use crate::error::{Error, Fault};

/// Stands for a call target that is not instrumented.
const EXTERNAL: &str = "** External Symbol **";
const VALUE_KINDS: u64 = 3;

pub fn read(file: &[u8]) -> Result<Profile, Error> {
    let text = &*UTF_8.decode(file).0;
    let mut lines = Lines { text, position: 0 };
    let has_header = lines.peek().is_some_and(|line| line.starts_with(':'));
    let mut profile = Profile::default();
    let variant = lines.header().and_then(|variant| lines.records(&mut profile).map(|()| variant));
    let variant = match variant {
        Ok(variant) if has_header || !profile.records.is_empty() => variant,
        Err(fault) if has_header => return Err(fault.locate(text)),
        _ => {
            return Err(Error::new(
                "this is no profile from counters: expected a .profdata, a .profraw, or text that starts \
                 with ':ir' (sample profiles are not read)",
            ));
        }
    };
    profile.placement = variant.accept()?;
    Ok(profile)
}

/// A front-end profile has no header, and is known by its comments.
pub fn starts_like_one(text: &str) -> bool {
    let first = Lines { text, position: 0 }.peek().unwrap_or_default().to_ascii_lowercase();
    [":ir", ":csir", ":fe"].contains(&&*first) || text.lines().nth(1) == Some("# Func Hash:")
}

/// The lines that are neither blank nor comments.
#[derive(Clone, Copy)]
struct Lines<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Lines<'a> {
    /// The next line and its offset.
    fn advance(&mut self) -> Option<(usize, &'a str)> {
        loop {
            let start = self.position;
            let line = self.text[start..].split_inclusive(['\n', '\r']).next()?;
            self.position += line.len();
            if !line.trim_ascii().is_empty() && !line.starts_with('#') {
                return Some((start, line.trim_ascii()));
            }
        }
    }

    fn peek(mut self) -> Option<&'a str> {
        self.advance().map(|(_, line)| line)
    }

    /// The next line, which `read` must understand as `what`.
    fn parse<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T, Fault> {
        let end = self.text.trim_end().len();
        let (offset, line) = self
            .advance()
            .ok_or_else(|| Fault::new(end, format!("the profile is truncated: {what} is missing")))?;
        read(line).ok_or_else(|| Fault::new(offset, format!("expected {what}")))
    }

    fn number(&mut self, what: &str) -> Result<u64, Fault> {
        self.parse(what, number)
    }

    fn header(&mut self) -> Result<Variant, Fault> {
        let mut variant = Variant::default();
        while self.peek().is_some_and(|line| line.starts_with(':')) {
            let has_traces = self.parse("a header such as ':ir'", |line| {
                match &*line.to_ascii_lowercase() {
                    ":ir" | ":csir" => variant.is_ir_level = true,
                    ":fe" => {}
                    ":entry_first" => variant.placement.counts_entry = true,
                    ":not_entry_first" => variant.placement.counts_entry = false,
                    ":instrument_loop_entries" => variant.placement.counts_loop_entries = true,
                    ":single_byte_coverage" => variant.is_coverage = true,
                    ":temporal_prof_traces" => return Some(true),
                    _ => return None,
                }
                Some(false)
            })?;
            if has_traces {
                let traces = self.number("the number of traces")?;
                self.number("the size of the stream of traces")?;
                for _ in 0..traces {
                    self.number("a trace's weight")?;
                    self.parse("a trace", Some)?;
                }
            }
        }
        Ok(variant)
    }

    fn records(&mut self, profile: &mut Profile) -> Result<(), Fault> {
        while let Some((_, name)) = self.advance() {
            let hash = self.number("a function's hash")?;
            let count = self.parse("a number of counters above 0", |line| number(line).filter(|&n| n > 0))?;
            let counters = (0..count).map(|_| self.number("a counter's value")).collect::<Result<_, _>>()?;
            let mut record = Record { counters, ..Record::default() };
            let bitmap_size = |line: &str| number(line.strip_prefix('$')?.trim());
            if let Some(size) = self.peek().and_then(bitmap_size) {
                self.advance();
                (0..size).try_for_each(|_| self.number("a byte of a bitmap").map(drop))?;
            }
            if self.peek().and_then(number).is_some() {
                self.values(&mut record, profile)?;
            }
            profile.add(name, hash, record);
        }
        Ok(())
    }

    fn values(&mut self, record: &mut Record, profile: &mut Profile) -> Result<(), Fault> {
        let within = |range: std::ops::Range<u64>| move |line| number(line).filter(|n| range.contains(n));
        let what = "a function's name, or a number of value kinds from 1 to 3";
        for _ in 0..self.parse(what, within(1..VALUE_KINDS + 1))? {
            let kind = self.parse("a value kind from 0 to 2", within(0..VALUE_KINDS))? as usize;
            let sites = (0..self.number("the number of value sites")?).map(|_| self.histogram(kind, profile));
            let sites = sites.collect::<Result<_, _>>()?;
            if let Some(known) = record.sites.get_mut(kind) {
                *known = sites;
            }
        }
        Ok(())
    }

    fn histogram(&mut self, kind: usize, profile: &mut Profile) -> Result<Histogram, Fault> {
        let mut entry = |line: &str| {
            let (value, count) = line.rsplit_once(':')?;
            let value = match value {
                _ if kind == SiteKind::Size as usize => number(value)?,
                EXTERNAL => 0,
                name => profile.name_target(name),
            };
            Some((value, number(count)?))
        };
        (0..self.number("the number of values at a site")?)
            .map(|_| self.parse("'value:count'", &mut entry))
            .collect()
    }
}

fn number(text: &str) -> Option<u64> {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

/// The format has no escapes, so a line cannot hold every name.
fn is_writable(name: &str) -> bool {
    !name.trim_ascii().is_empty()
        && !name.starts_with(['#', ':'])
        && !name.contains(['\n', '\r'])
        && number(name).is_none()
}

impl Profile {
    pub fn to_text(&self) -> String {
        let mut out = String::from("# IR level Instrumentation Flag\n:ir\n");
        if self.placement.counts_entry {
            out += ":entry_first\n";
        }
        if self.placement.counts_loop_entries {
            out += ":instrument_loop_entries\n";
        }
        for ((name, hash), record) in self.records.iter().filter(|((name, _), _)| is_writable(name)) {
            let count = record.counters.len();
            let _ =
                write!(out, "{name}\n# Func Hash:\n{hash}\n# Num Counters:\n{count}\n# Counter Values:\n");
            out.extend(record.counters.iter().map(|count| format!("{count}\n")));
            self.write_values(record, &mut out);
            out.push('\n');
        }
        out
    }

    fn write_values(&self, record: &Record, out: &mut String) {
        let kinds = SiteKind::ALL.into_iter().zip(&record.sites).filter(|(_, sites)| !sites.is_empty());
        if kinds.clone().count() > 0 {
            let _ = writeln!(out, "# Num Value Kinds:\n{}", kinds.clone().count());
        }
        for (kind, sites) in kinds {
            let label = if kind == SiteKind::Size { "MemOPSize" } else { "IndirectCallTarget" };
            let _ = writeln!(
                out,
                "# ValueKind = IPVK_{label}:\n{}\n# NumValueSites:\n{}",
                kind as u8,
                sites.len()
            );
            for histogram in sites {
                let _ = writeln!(out, "{}", histogram.len());
                for &(value, count) in histogram {
                    let _ = match kind {
                        SiteKind::Size => writeln!(out, "{value}:{count}"),
                        SiteKind::CallTarget => {
                            let name = self.target_name(value).filter(|name| is_writable(name));
                            writeln!(out, "{}:{count}", name.unwrap_or(EXTERNAL))
                        }
                    };
                }
            }
        }
    }
}
