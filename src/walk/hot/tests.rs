//! `make` in `tests/hot/` writes the IR with counts, and llvm-cov's counts for the same run.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{HotTable, Pipeline, Run, RunOptions, Source, opt};

const COLLATZ: &str = include_str!("../../../tests/hot/collatz.ll");
const COVERAGE: &str = include_str!("../../../tests/hot/collatz.lcov");

fn rows_after(text: &str, pipeline: &Pipeline, table: HotTable) -> Vec<Value> {
    let hot = Source::open(text).unwrap().hot(pipeline, None).unwrap();
    hot.spots(table).iter().map(|spot| json!(spot)).collect()
}

fn rows(text: &str, table: HotTable) -> Vec<Value> {
    rows_after(text, &Pipeline::default(), table)
}

fn column(rows: &[Value], name: &str) -> Value {
    rows.iter().map(|row| row[name].clone()).collect()
}

fn without_profile(text: &str) -> String {
    text.replace(", !prof ", ", !other ").replace(" !prof ", " !other ")
}

#[test]
fn lines_have_the_counts_of_llvm_cov() {
    let entry = |line: &str| {
        let (line, count) = line.strip_prefix("DA:").unwrap().split_once(',').unwrap();
        (line.parse().unwrap(), count.parse().unwrap())
    };
    let coverage: BTreeMap<u32, u64> = COVERAGE.lines().map(entry).collect();
    let hot = Source::open(COLLATZ).unwrap().hot(&Pipeline::default(), None).unwrap();
    let lines = hot.spots(HotTable::Lines);
    for spot in lines {
        let (file, line) = spot.source().unwrap();
        assert_eq!((file, spot.count()), ("collatz.c", Some(coverage[&line])), "line {line}");
    }
    assert!(lines.is_sorted_by(|one, other| one.count() >= other.count()));
    // Each statement has a row. Those of `halve` are the sums of its two inlined copies.
    let statements = include_str!("../../../tests/hot/collatz.c").lines().zip(1..);
    for (_, line) in statements.filter(|(text, _)| text.starts_with("  ") && text.ends_with(';')) {
        assert!(lines.iter().any(|spot| spot.source().unwrap().1 == line), "line {line}");
    }
}

#[test]
fn functions_loops_and_branches_are_ranked() {
    let functions = rows(COLLATZ, HotTable::Functions);
    assert_eq!(column(&functions, "function"), json!(["steps", "main", "unused"]));
    assert_eq!(column(&functions, "calls"), json!([1000, 1, 0]));

    let loops = rows(COLLATZ, HotTable::Loops);
    assert_eq!(column(&loops, "line"), json!([11, 27]));
    assert_eq!(column(&loops, "entries"), json!([1000, 1]));
    assert_eq!(column(&loops, "trips"), json!([60.542, 1001.0]));

    // `unused` never ran, so its branch has no bias.
    let branches = rows(COLLATZ, HotTable::Branches);
    assert_eq!(column(&branches, "line"), json!([11, 12, 27, 29, 37]));
    assert_eq!(branches[1]["to"], "if.then");
    assert!((branches[1]["bias"].as_f64().unwrap() - 39_889.0 / 59_542.0).abs() < 1e-6);
}

#[test]
fn without_a_profile_every_row_is_an_estimate() {
    let text = without_profile(COLLATZ);
    for table in [HotTable::Lines, HotTable::Functions, HotTable::Loops, HotTable::Branches] {
        let rows = rows(&text, table);
        assert!(!rows.is_empty() && rows.iter().all(|row| row["estimated"] == true));
    }
    // LLVM takes a loop to repeat 124 times for 4 that it leaves.
    assert_eq!(column(&rows(&text, HotTable::Loops), "trips"), json!([32.0, 32.0]));
    let hot = Source::open(&text).unwrap().hot(&Pipeline::default(), None).unwrap();
    assert!(
        hot.text(HotTable::Loops, 1).contains("×32")
            && hot.text(HotTable::Loops, 1).contains("static estimate")
    );
}

#[test]
fn a_count_ranks_above_any_estimate() {
    let text = "define void @guessed(i1 %c) {\nentry:\n  br label %loop\nloop:\n  br i1 %c, label %loop, label %end\n\
                end:\n  ret void\n}\ndefine void @counted() !prof !0 {\n  ret void\n}\n\
                !0 = !{!\"function_entry_count\", i64 2}";
    assert_eq!(column(&rows(text, HotTable::Functions), "function"), json!(["counted", "guessed"]));
}

const HINTED: &str = "
    define void @f(i64 %x, ptr %p) {
    entry:
      %hint = call i64 @llvm.expect.i64(i64 %x, i64 0)
      %set = icmp ne i64 %hint, 0
      br i1 %set, label %rare, label %end
    rare:
      %null = icmp eq ptr %p, null
      br i1 %null, label %none, label %end
    none:
      br label %end
    end:
      ret void
    }
    declare i64 @llvm.expect.i64(i64, i64)";

#[test]
fn a_hint_or_a_heuristic_that_the_counts_contradict_is_named() {
    let counted = |arguments: [&str; 2], passes: &str| {
        let options = RunOptions {
            entry: "f".into(),
            arguments: arguments.map(String::from).into(),
            ..RunOptions::default()
        };
        let mut run = Run::start(&opt(HINTED, &passes.parse().unwrap()).unwrap().ir(), &options).unwrap();
        while run.advance(u64::MAX).is_none() {}
        let mut pipeline: Pipeline = format!("{passes},pgo-instr-use").parse().unwrap();
        pipeline.set_profile(run.text_profile().as_bytes()).unwrap();
        let branches = rows_after(HINTED, &pipeline, HotTable::Branches);
        branches
            .iter()
            .map(|row| json!([row["disagrees"]["rule"], row["disagrees"]["to"]]))
            .collect::<Value>()
    };
    for passes in ["", "lower-expect"] {
        assert_eq!(
            counted(["1", "null"], passes),
            json!([["__builtin_expect", "end"], ["Pointer heuristic", "end"]])
        );
        assert_eq!(counted(["0", "null"], passes), json!([[null, null]]));
    }
}

#[test]
fn a_dump_has_the_figures_of_its_last_module() {
    let source = Source::open(include_str!("../../../tests/dumps/weights-kept.txt")).unwrap();
    let hot = source.hot(&Pipeline::default(), source.find("inverted")).unwrap();
    let [branch] = hot.spots(HotTable::Branches) else { panic!("it has one branch") };
    assert_eq!(
        (branch.count(), &json!(branch)["to"], &json!(branch)["step"]),
        (Some(1000), &json!("yes"), &json!(2))
    );
    assert_eq!(hot.warnings(), ["These are the figures of the module after SimplifyCFGPass."]);
}
