//! Inputs that must open: LLVM 23's, rare spellings, text as people copy it, and IR that is wrong but has a graph.

use cfgscope::{Difference, Ending, Run, RunOptions, Source};
use serde_json::Value;

const JULIA: &str = include_str!("inputs/julia-prompt.txt");

fn input(name: &str) -> String {
    std::fs::read_to_string(format!("tests/inputs/{name}")).unwrap()
}

fn graph(source: &Source) -> Value {
    let mut walk = source.walk(source.default_function().unwrap(), &Default::default()).unwrap();
    serde_json::to_value(walk.picture(0)).unwrap()
}

fn edges(source: &Source) -> Vec<String> {
    let graph = graph(source);
    let name = |index: &Value| graph["blocks"][index.as_u64().unwrap() as usize]["name"].as_str().unwrap();
    graph["edges"]
        .as_array()
        .unwrap()
        .iter()
        .map(|edge| format!("{} {}", name(&edge["from"]), name(&edge["to"])))
        .collect()
}

#[test]
fn llvm_23_is_read_and_written_back() {
    let text = input("llvm23.ll");
    let result = cfgscope::opt(&text, &"codegenprepare".parse().unwrap()).unwrap();
    assert_eq!((result.ir(), result.report()), (text, ""));
}

#[test]
fn llvm_23s_constants_and_bytes_are_interpreted() {
    let text = "@pair = global [2 x b8] c\"\\07\\01\"
        define i32 @f() {
          %raw = load b16, ptr @pair
          %bits = bitcast b16 %raw to i16
          %x = fadd float 0x1.8p+1, f0x3F000000
          %y = fmul float %x, 1.000000e+01
          %is = fcmp ogt float %y, -inf
          %z = select i1 %is, float %y, float +qnan
          %n = fptosi float %z to i16
          %sum = add i16 %n, %bits
          %wide = zext i16 %sum to i32
          ret i32 %wide
        }";
    let mut options = RunOptions::default();
    options.entry = "f".into();
    // (3 + 0.5) × 10 + 0x0107
    assert_eq!(
        Run::start(text, &options).unwrap().advance(100),
        Some(&Ending::Returned { value: Some("298".into()) })
    );
}

#[test]
fn rare_spellings_mean_what_they_mean_to_llvm() {
    let report = |name| {
        cfgscope::opt(&input(name), &"print<branch-prob>".parse().unwrap()).unwrap().report().to_owned()
    };
    assert!(report("rare-spellings.ll").contains("0x78787878 / 0x80000000 = 94.12%"));
    assert!(report("callee-address-space.ll").contains("edge %get -> %use"));
}

#[test]
fn what_is_around_the_ir_is_skipped_and_listed() {
    let function = &JULIA[JULIA.find("define").unwrap()..JULIA.rfind("julia>").unwrap()];
    let mail: String = function.lines().map(|line| format!("> > {line}\n")).collect();
    for (text, skipped) in [
        (JULIA.into(), "line 1 (“julia> @code_llvm clampit(3)”), line 19 (“julia>”)"),
        (format!("(gdb) p F->dump()\n{function}$1 = void\n(gdb) "), "lines 17 to 18 (“$1 = void…”)"),
        (format!("(lldb) {}(lldb) up\n{function}", function.trim_end()), "line 1 (“(lldb)”), lines 14 to 28"),
        (format!("==== {{ \"IR ====\nWe define f (see @bob's mail):\n{function}Best"), "lines 1 to 2"),
        (format!("On Monday, Ada wrote:\n{mail}\nWhy is L3 cold?"), "line 18 (“Why is L3 cold?”)"),
        (function.replace("L4: ", "--Type <RET> for more, q to quit--\nL4: "), "line 12"),
    ] {
        let source = Source::open(&text).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(edges(&source), ["top L3", "top L4"]);
        assert!(source.assumptions().any(|said| said.contains(skipped)), "{:?}", source.assumptions().last());
    }
    let at = Source::open(&format!("Hello\n{}", mail.replace("slt", "slx"))).err().unwrap().location.unwrap();
    assert_eq!((at.line, at.column), (5, 18));
}

#[test]
fn a_label_may_be_demangled() {
    let source = Source::open(&input("demangled-label.ll")).unwrap();
    assert_eq!(edges(&source), ["entry more", "entry tick(int).exit", "more tick(int).exit"]);
}

#[test]
fn wrong_ir_is_drawn_on_request_with_each_error_marked() {
    let undominated = input("defined-twice.ll").replace("%r = add", "%s = add");
    let astray = input("defined-twice.ll")
        .replace("  ret i64 %r\nplus:\n  %r", "plsu:\n  %s")
        .replace("ret i64 %r", "ret i64 %s");
    for (text, errors, faulty) in [
        (input("defined-twice.ll"), &[(9, "defined twice")][..], &["plus"][..]),
        (input("numbers-out-of-order.ll"), &[(9, "out of order")], &["down"]),
        (input("llvm36-syntax.ll"), &[(5, "syntax of LLVM 3.6"), (6, "write 'load i32, i32* …'")], &["read"]),
        (undominated, &[(10, "does not dominate")], &["plus"]),
        (
            astray,
            &[
                (4, "no block %plus is defined in this function; did you mean '%plsu'?"),
                (7, "without a terminator"),
            ],
            &["entry", "minus"],
        ),
    ] {
        let strict = Source::open(&text).err().unwrap();
        let source = Source::open_leniently(&text).unwrap();
        let found = source.errors();
        assert!(found.len() == errors.len() && found.contains(&strict), "{found:?}");
        for (error, (line, cause)) in found.iter().zip(errors) {
            assert!(error.location.as_ref().unwrap().line == *line && error.cause.contains(cause), "{error}");
        }
        let graph = graph(&source);
        let marked = graph["blocks"].as_array().unwrap().iter().filter(|block| block["mark"] == "faulty");
        assert_eq!(marked.map(|block| block["name"].as_str().unwrap()).collect::<Vec<_>>(), faulty);
        let labels: Vec<_> =
            graph["edges"].as_array().unwrap().iter().map(|edge| &edge["label"]["text"]).collect();
        assert!(labels == ["T", "F"] && graph["edges"][0]["probability"].is_null());
        assert_eq!(source.walk(0, &"pgo-instr-gen".parse().unwrap()).unwrap().last_step(), 0);
    }
}

#[test]
fn an_error_in_one_function_leaves_the_others_their_passes() {
    let text = format!("{}\n{}", include_str!("../www/samples/critical-edges.ll"), input("defined-twice.ll"));
    let source = Source::open_leniently(&text).unwrap();
    assert_eq!(source.default_function(), Ok(source.find("sign").unwrap()));
    assert!(source.walk(0, &"break-crit-edges".parse().unwrap()).unwrap().last_step() > 0);
    assert!(Source::open_leniently("define void @f() {\n  ret void\n").is_err());
}

/// The two modules are clang's. They differ as the names of their functions say.
#[test]
fn two_files_are_compared_by_what_their_references_stand_for() {
    use Difference::*;
    let old = input("compare-old.ll");
    let new = input("compare-new.ll");
    let differences =
        |new: &str| Source::compare([("m.ll", &old), ("m.ll", new)]).unwrap().differences().to_vec();
    let source = Source::compare([("m.ll", &old), ("m.ll", &new)]).unwrap();
    assert!(source.functions().eq(["same", "body", "wts", "gone", "str", "callee", "attr", "lp", "added"]));
    assert_eq!(
        source.differences(),
        [Same, Changed, Changed, Removed, Changed, Changed, Changed, Same, Added]
    );
    assert_eq!(source.walk(1, &Default::default()).unwrap().titles().next().unwrap(), "the second m.ll");

    let renumbered =
        old.replace("@.str.", "@.str.7").replace("#", "#1").replace("!9", "!90").replace("\n  ", "\n\t");
    assert_eq!(differences(&renumbered), [Same; 8]);
    assert_eq!(differences(&old.replace("c\"hello", "c\"hell "))[4], Changed);
}

#[test]
fn a_file_that_would_be_refused_alone_cannot_be_compared() {
    let old = input("compare-old.ll");
    for (text, cause, line) in [
        (String::new(), "in b: this IR defines no function", None),
        ("#include <stdio.h>".into(), "in b: expected LLVM IR, but this is C", Some(1)),
        (input("defined-twice.ll"), "in b: %r is defined twice", Some(9)),
        (include_str!("dumps/changed.txt").into(), "in b: this is a pass dump", None),
    ] {
        let error = Source::compare([("a", &old), ("b", &text)]).err().unwrap();
        assert!(error.cause.starts_with(cause), "{error}");
        assert_eq!(error.location.map(|at| at.line), line);
    }
}

#[test]
fn a_value_that_cannot_be_read_is_one_error_however_often_a_phi_repeats_it() {
    let text = "define i32 @f(i32 %a, i1 %c) {
        entry:
          %v = add double i32 %a, 1
          br i1 %c, label %end, label %end
        end:
          %p = phi i32 [ %v, %entry ], [ %v, %entry ]
          ret i32 %p
        }";
    let errors = Source::open_leniently(text).unwrap().errors();
    assert_eq!(errors.iter().map(|error| error.location.as_ref().unwrap().line).collect::<Vec<_>>(), [3]);
}
