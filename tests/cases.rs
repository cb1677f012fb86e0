//! Text-file tests. Each `tests/cases/NAME.ll` starts with `; passes: LIST` and has a `NAME.out`.
//! It may have `; flags: ...` too. `CASE=text` picks the cases whose names contain that text.
//!
//! `BLESS=1 cargo test --test cases` writes the `.out` files anew from LLVM, never from cfgscope: from
//! `$OPT` (`opt-22`) or, for a case marked `; llvm: 12`, from `$OPT12`, or for `; llvm: llc` from `$LLC`
//! (`llc-22`). A case marked `; llvm: none`
//! shows a fault of LLVM's that we do not copy, and its `.out` is written by reasoning.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn setting<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix("; ")?.strip_prefix(key)?.strip_prefix(": "))
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    setting(text, "flags").unwrap_or_default().split_whitespace()
}

/// A printer's report, or else the function bodies: LLVM writes the rest of a module in its own order.
fn essence(report: &str, ir: &str) -> String {
    let bodies = ir
        .split("\ndefine ")
        .skip(1)
        .map(|rest| format!("define {}\n}}\n", rest.split("\n}").next().unwrap()));
    if report.is_empty() { with_nodes_renumbered(&bodies.collect::<String>()) } else { report.into() }
}

/// Numbers metadata nodes in the order in which they appear.
fn with_nodes_renumbered(text: &str) -> String {
    let mut seen = HashMap::new();
    let renumber = |piece| {
        let (number, rest) =
            str::split_at(piece, str::find(piece, |c: char| !c.is_ascii_digit()).unwrap_or(0));
        let next = seen.len();
        if number.is_empty() { rest.into() } else { format!("{}{rest}", seen.entry(number).or_insert(next)) }
    };
    text.split('!').map(renumber).collect::<Vec<String>>().join("!")
}

fn bless(path: &Path, text: &str, passes: &str) {
    let as_opt = format!("-S -passes={passes}");
    let (program, arguments) = match setting(text, "llvm") {
        None => (env::var("OPT").unwrap_or("opt-22".into()), &*as_opt),
        Some("12") => (env::var("OPT12").expect("OPT12 names LLVM 12's opt"), &*as_opt),
        Some("llc") => (
            env::var("LLC").unwrap_or("llc-22".into()),
            "-start-before=codegenprepare -stop-after=codegenprepare -o -",
        ),
        Some(_) => return,
    };
    // `llc` bypasses slow division unasked.
    let flags = flags(text).filter(|&flag| flag != "-bypass-slow-division");
    let output = Command::new(program).args(arguments.split(' ')).args(flags).arg(path).output().unwrap();
    let [report, ir] = [output.stderr, output.stdout].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{report}");
    // `llc` indents the IR inside a YAML document.
    let ir = if ir.starts_with("--- |") { ir.replace("\n  ", "\n") } else { ir };
    fs::write(path.with_extension("out"), essence(&report, &ir)).unwrap();
}

#[test]
fn every_case_gives_llvms_answer() {
    let paths = fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "ll")).collect();
    let picked = env::var("CASE").unwrap_or_default();
    let paths: Vec<_> = paths.into_iter().filter(|path| path.to_string_lossy().contains(&picked)).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let passes = setting(&text, "passes").unwrap();
        if env::var_os("BLESS").is_some() {
            bless(&path, &text, passes);
        }
        let mut pipeline: cfgscope::Pipeline = passes.parse().unwrap();
        flags(&text).for_each(|flag| pipeline.set_flag(flag).unwrap());
        let result = cfgscope::opt(&text, &pipeline).unwrap_or_else(|e| panic!("{}:{e}", path.display()));
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        similar_asserts::assert_eq!(llvm: expected, ours: essence(result.report(), &result.ir()), "{}", path.display());
    }
}
