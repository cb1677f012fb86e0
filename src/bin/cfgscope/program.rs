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
        let is_new =
            header.file_name() != path.file_name() && headers.iter().all(|(known, _)| *known != name);
        // Clang reports one that is missing, unless an `#if` leaves it out.
        if is_new
            && header.is_file()
            && let Ok(bytes) = fs::read(&header)
        {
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

#[test]
fn headers_are_found_beside_whatever_includes_them_and_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    fs::write(folder.path().join("lib/a.h"), "#include \"b.h\"").unwrap();
    fs::write(folder.path().join("lib/b.h"), "#include \"a.h\"").unwrap();
    let program = b"#include <stdio.h>\r\n #  include \"lib/a.h\"\r\n#include \"gone.h\"";
    let found = headers(&folder.path().join("t.c"), program);
    assert!(found.iter().map(|(name, _)| name).eq(["a.h", "b.h"]));
}
