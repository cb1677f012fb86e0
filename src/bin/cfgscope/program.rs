//! C and C++ source, which `view` hands to the compiler in the page.

use std::fs;
use std::path::{Path, PathBuf};

/// As `www/src/compiler/program.ts` has them.
const ENDINGS: [&str; 8] = ["c", "i", "C", "cpp", "cc", "cxx", "c++", "ii"];
const MOST_HEADERS: usize = 200;

pub fn is_program(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending == *known))
}

/// The name and the bytes of each file that `#include "…"` reaches from `path`. The page knows files by their
/// names alone, so of two namesakes it gets the first.
pub fn headers(path: &Path, text: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut headers = Vec::<(String, Vec<u8>)>::new();
    let mut pending = included(path, text);
    while let Some(header) = pending.pop().filter(|_| headers.len() < MOST_HEADERS) {
        let name = header.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_new = header.file_name() != path.file_name() && headers.iter().all(|(known, _)| *known != name);
        // Clang reports one that is missing, unless an `#if` leaves it out.
        if is_new && header.is_file() && let Ok(bytes) = fs::read(&header) {
            pending.extend(included(&header, &bytes));
            headers.push((name, bytes));
        }
    }
    headers
}

/// The last first.
fn included(path: &Path, text: &[u8]) -> Vec<PathBuf> {
    let beside = |line: &str| {
        let directive = line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix('#')?;
        let quoted = directive.trim_start().strip_prefix("include")?.trim_start().strip_prefix('"')?;
        Some(path.with_file_name(quoted.split_once('"')?.0))
    };
    String::from_utf8_lossy(text).lines().rev().filter_map(beside).collect()
}
