//! Text-file tests. Each `tests/cases/NAME.ll` starts with `; passes: LIST` and has a `NAME.out`.
//! It may have `; flags: ...` too. `CASE=text` picks the cases whose names contain that text.
//! `; profile: FILE` names a text profile beside it. With `; compare: metadata`, function attributes and
//! the contents of profile metadata are compared too, and warnings are not. Each of the page's samples
//! `www/samples/cgp/NAME.ll` is a case too, with `tests/cases/cgp-NAME.out`.
//!
//! `BLESS=1 cargo test --test cases` writes the `.out` files anew from LLVM, never from cfgscope: from
//! `$OPT` (`opt-22`) or, for a case marked `; llvm: 12`, from `$OPT12`, or for `; llvm: llc` from `$LLC`
//! (`llc-22`). A case marked `; llvm: none`
//! shows a fault of LLVM's that we do not copy, and its `.out` is written by reasoning.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const SAMPLES: &str = "www/samples/cgp";

fn setting<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix("; ")?.strip_prefix(key)?.strip_prefix(": "))
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    setting(text, "flags").unwrap_or_default().split_whitespace()
}

/// A printer's report, or else the function bodies: LLVM writes the rest of a module in its own order.
fn essence(case: &str, report: &str, ir: &str) -> String {
    let bodies: String = ir
        .split("\ndefine ")
        .skip(1)
        .map(|rest| format!("define {}\n}}\n", rest.split("\n}").next().unwrap()))
        .collect();
    match setting(case, "compare") {
        Some("metadata") => with_nodes_renumbered(&spelled_out(&bodies, ir)),
        _ if report.is_empty() => with_nodes_renumbered(&bodies),
        _ => report.into(),
    }
}

/// Writes attribute groups, in alphabetical order, and nodes that start with a string where they are used.
fn spelled_out(bodies: &str, ir: &str) -> String {
    let definitions: HashMap<_, _> =
        ir.lines().filter_map(|line| line.trim_start_matches("attributes ").split_once(" = ")).collect();
    let spell = |piece: &str| {
        let word = piece.trim_end_matches([' ', ',', '\n']);
        let spelled = match definitions.get(word) {
            Some(node) if node.starts_with("!{!\"") => node.to_string(),
            Some(group) if word.starts_with('#') => {
                let mut words: Vec<_> = group.trim_matches(['{', '}']).split_whitespace().collect();
                words.sort_unstable();
                words.join(" ")
            }
            _ => word.into(),
        };
        spelled + &piece[word.len()..]
    };
    bodies.split_inclusive([' ', '\n']).map(spell).collect()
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

fn answer_to(case: &Path) -> PathBuf {
    let prefix = if case.starts_with(SAMPLES) { "cgp-" } else { "" };
    format!("tests/cases/{prefix}{}.out", case.file_stem().unwrap().display()).into()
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
    let profile = setting(text, "profile").map(|name| {
        let indexed = format!("{}/{name}.profdata", env!("CARGO_TARGET_TMPDIR"));
        let mut merge = Command::new(env::var("PROFDATA").unwrap_or("llvm-profdata-22".into()));
        assert!(
            merge.args(["merge", "-o", &indexed]).arg(path.with_file_name(name)).status().unwrap().success()
        );
        format!("-pgo-test-profile-file={indexed}")
    });
    let output = Command::new(program)
        .args(arguments.split(' '))
        .args(flags)
        .args(profile)
        .arg(path)
        .output()
        .unwrap();
    let [report, ir] = [output.stderr, output.stdout].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{report}");
    // `llc` indents the IR inside a YAML document.
    let ir = if ir.starts_with("--- |") { ir.replace("\n  ", "\n") } else { ir };
    fs::write(answer_to(path), essence(text, &report, &ir)).unwrap();
}

#[test]
fn every_case_gives_llvms_answer() {
    let entries = ["tests/cases", SAMPLES].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    let paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "ll")).collect();
    let picked = env::var("CASE").unwrap_or_default();
    let paths: Vec<_> =
        paths.into_iter().filter(|path| answer_to(path).to_string_lossy().contains(&picked)).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let passes = setting(&text, "passes").unwrap();
        if env::var_os("BLESS").is_some() {
            bless(&path, &text, passes);
        }
        let mut pipeline: cfgscope::Pipeline = passes.parse().unwrap();
        flags(&text).for_each(|flag| pipeline.set_flag(flag).unwrap());
        if let Some(name) = setting(&text, "profile") {
            pipeline.set_profile(&fs::read(path.with_file_name(name)).unwrap()).unwrap();
        }
        let result = cfgscope::opt(&text, &pipeline).unwrap_or_else(|e| panic!("{}:{e}", path.display()));
        let expected = fs::read_to_string(answer_to(&path)).unwrap();
        similar_asserts::assert_eq!(llvm: expected, ours: essence(&text, result.report(), &result.ir()), "{}", path.display());
    }
}
