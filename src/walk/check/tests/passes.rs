//! Our own passes.

use std::fmt::Write;

use super::*;
use crate::random::for_each_text;

fn audit_after(text: &str, passes: &str) -> Audit {
    Source::open(text).unwrap().check(&passes.parse().unwrap(), &CheckOptions::default()).unwrap()
}

/// An entry count for each function, and uneven weights for each two-way branch that has none.
fn weighed(text: &str) -> String {
    let mut weighed = String::new();
    for (number, line) in text.lines().enumerate() {
        match line.strip_suffix('{') {
            Some(header) if line.starts_with("define") => {
                writeln!(weighed, "{header} !prof !{{!\"function_entry_count\", i64 100000}} {{")
            }
            _ if line.contains("br i1") && !line.contains("!prof") => {
                writeln!(weighed, "{line}, !prof !{{!\"branch_weights\", i32 {}, i32 9}}", 1 + number % 7)
            }
            _ => writeln!(weighed, "{line}"),
        }
        .unwrap();
    }
    weighed
}

#[test]
fn passes_that_only_add_blocks_harm_nothing() {
    for_each_text(|text| {
        for passes in ["break-crit-edges", "loop-simplify", "lcssa"] {
            let audit = audit_after(&weighed(text), passes);
            assert_eq!((summary(&audit), audit.gaps()), (vec![], vec![]), "{passes} on\n{}", weighed(text));
        }
    });
}

#[test]
fn a_finding_names_the_step_that_made_the_branch() {
    let text = module(
        "entry:\n  br label %count\ncount:\n  %zeros = call i32 @llvm.cttz.i32(i32 %x, i1 false)\n  \
         store i32 %zeros, ptr null\n  ret void",
    ) + "declare i32 @llvm.cttz.i32(i32, i1)\ntarget triple = \"riscv64\"";
    let audit = audit_after(&text, "codegenprepare");
    let [finding] = audit.findings() else { panic!("{:?}", audit.findings()) };
    assert_eq!(
        (finding.kind().word(), finding.pass(), finding.executions()),
        ("missing", "codegenprepare", Some(1000))
    );
    let mut walk = Source::open(&text).unwrap().walk(0, &"codegenprepare".parse().unwrap()).unwrap();
    let edge = format!("{}:cond.false", finding.block());
    assert!(
        walk.explain(&edge, Some(finding.step())).is_ok()
            && walk.explain(&edge, Some(finding.step() - 1)).is_err()
    );
}

#[test]
fn a_blocks_count_is_followed_through_a_dump() {
    let text = dump("SomePass", &module(FORK), &module(&fork(&[("!prof !1", "!prof !3")])));
    let mut walk = Source::open(&text).unwrap().walk(0, &Pipeline::default()).unwrap();
    let block = walk.block_named(0, "a").unwrap();
    let counts: Value = walk.count_history(block).iter().map(|point| json!(point.runs)).collect();
    assert_eq!(counts, json!([900, 500]));
}
