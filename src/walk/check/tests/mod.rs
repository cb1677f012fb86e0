//! Each case is a function before and after one pass, whose counts can be worked out by hand.

mod dumps;
mod passes;

use serde_json::{Value, json};

use crate::{Audit, CheckOptions, Pipeline, Source};

/// Of 1,000 calls, 900 call `@hot` and 100 `@cold`.
const FORK: &str = "\
entry:
  %c = icmp slt i32 %x, 5
  br i1 %c, label %a, label %b, !prof !1
a:
  call void @hot()
  br label %end
b:
  call void @cold()
  br label %end
end:
  ret void";

const BRANCH: &str = "br i1 %c, label %a, label %b, !prof !1";

fn module(body: &str) -> String {
    format!(
        "; ModuleID = 't'\ndefine void @f(i32 %x, i1 %other) !prof !0 {{\n{body}\n}}\n\
         declare void @hot()\ndeclare void @cold()\n\
         !0 = !{{!\"function_entry_count\", i64 1000}}\n\
         !1 = !{{!\"branch_weights\", i32 90, i32 10}}\n\
         !2 = !{{!\"branch_weights\", i32 10, i32 90}}\n\
         !3 = !{{!\"branch_weights\", i32 50, i32 50}}\n\
         !4 = !{{!\"unknown\", !\"a pass\"}}\n\
         !5 = !{{!\"branch_weights\", i32 7, i32 0}}\n\
         !6 = !{{!\"branch_weights\", i32 1, i32 2, i32 7}}\n\
         !7 = !{{!\"branch_weights\", i32 1, i32 7, i32 2}}\n"
    )
}

fn dump(pass: &str, before: &str, after: &str) -> String {
    format!("; *** IR Dump After FirstPass on f ***\n{before}; *** IR Dump After {pass} on f ***\n{after}")
}

fn audit(text: &str) -> Audit {
    Source::open(text).unwrap().check(&Pipeline::default(), &CheckOptions::default()).unwrap()
}

/// Such as "dropped entry 1000".
fn summary(audit: &Audit) -> Vec<String> {
    let line =
        |it: &super::Finding| format!("{} {} {}", it.kind().word(), it.block(), json!(it.executions()));
    audit.findings().iter().map(line).collect()
}

/// The same whether the two are a dump or two files.
#[track_caller]
fn findings(before: &str, after: &str) -> Vec<String> {
    let [before, after] = [before, after].map(module);
    let pair = Source::compare([("a", &before), ("b", &after)]).unwrap();
    let found = summary(&audit(&dump("SomePass", &before, &after)));
    assert_eq!(found, summary(&pair.check(&Pipeline::default(), &CheckOptions::default()).unwrap()));
    found
}

/// `FORK` with each text replaced by the next.
#[track_caller]
fn fork(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(FORK.into(), |text: String, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

const NONE: [&str; 0] = [];

#[test]
fn a_finding_has_its_place_and_its_numbers() {
    let audit = audit(&dump("SimplifyCFGPass", &module(FORK), &module(&fork(&[(", !prof !1", "")]))));
    let expected = json!([{
        "function": "f", "demangled": null, "step": 1,
        "pass": "SimplifyCFGPass", "certain": true, "block": "entry", "kind": "dropped",
        "executions": 1000, "estimated": false, "file": null, "line": null, "before": [90, 10], "after": null,
        "sentence": "The branch had the weights 90:10, and now has none."
    }]);
    assert_eq!(json!(audit.findings()), expected);
    assert_eq!(audit.gaps(), NONE);
}

#[test]
fn a_branch_that_becomes_a_select_keeps_its_weights_or_drops_them() {
    let branching = "entry:\n  br i1 %other, label %a, label %end, !prof !1\na:\n  br label %end\n\
                     end:\n  %v = phi i32 [ 1, %a ], [ 2, %entry ]\n  ret void";
    let select = |weights| format!("entry:\n  %s = select i1 %other, i32 1, i32 2{weights}\n  ret void");
    assert_eq!(findings(branching, &select(", !prof !1")), NONE);
    assert_eq!(findings(branching, &select(", !prof !4")), NONE);
    assert_eq!(findings(branching, &select("")), ["dropped entry 1000"]);
    assert_eq!(findings(branching, &select(", !prof !2")), ["swapped entry 1000"]);
}

#[test]
fn an_inverted_branch_needs_its_weights_turned() {
    let turned = ("label %a, label %b", "label %b, label %a");
    let weights = ("!prof !1", "!prof !2");
    let negated = ("  br i1 %c,", "  %not = xor i1 %c, true\n  br i1 %not,");
    for condition in [("slt i32 %x, 5", "sge i32 %x, 5"), ("slt i32 %x, 5", "sgt i32 %x, 4"), negated] {
        assert_eq!(findings(FORK, &fork(&[condition, turned, weights])), NONE);
        assert_eq!(findings(FORK, &fork(&[condition, turned])), ["swapped entry 1000"]);
        assert_eq!(findings(FORK, &fork(&[condition])), ["swapped entry 1000"]);
    }
    assert_eq!(findings(FORK, &fork(&[turned])), ["swapped entry 1000"]);
    assert_eq!(findings(FORK, &fork(&[weights])), ["swapped entry 1000"]);
    for same in ["sle i32 %x, 4", "sgt i32 5, %x", "ult i32 %x, 5"] {
        assert_eq!(findings(FORK, &fork(&[("slt i32 %x, 5", same)])), NONE);
    }
}

#[test]
fn a_switchs_weights_follow_its_cases() {
    let switch = |cases: [&str; 2], node| {
        fork(&[(
            BRANCH,
            &format!("switch i32 %x, label %end [\n    {}\n  ], !prof !{node}", cases.join("\n    ")),
        )])
    };
    let [a, b] = ["i32 1, label %a", "i32 2, label %b"];
    assert_eq!(findings(&switch([a, b], 6), &switch([b, a], 7)), NONE);
    assert_eq!(findings(&switch([a, b], 6), &switch([b, a], 6)), ["swapped entry 1000"]);
    assert_eq!(findings(&switch([a, b], 6), &switch([a, b], 7)), ["swapped entry 1000"]);
}

const GUARD: (&str, &str) = ("b:\n", "b:\n  br i1 %other, label %guarded, label %end\nguarded:\n");

#[test]
fn a_new_branch_needs_weights_where_the_profile_says_that_code_runs() {
    assert_eq!(findings(FORK, &fork(&[GUARD])), ["missing b 100"]);
    let never = ("!prof !1", "!prof !5");
    assert_eq!(findings(&fork(&[never]), &fork(&[never, GUARD])), NONE);
    // Weights from a hint make no profile.
    let [before, after] = [FORK, &fork(&[GUARD])].map(|body| module(body).replace(" !prof !0", ""));
    assert_eq!(summary(&audit(&dump("SomePass", &before, &after))), NONE);
}

#[test]
fn a_copy_of_a_branch_without_weights_is_no_news() {
    let copy = ("a:\n", "a:\n  br i1 %other, label %copy, label %end\ncopy:\n");
    assert_eq!(findings(&fork(&[GUARD]), &fork(&[GUARD, copy])), NONE);
}

#[test]
fn a_count_shifts_by_more_than_the_tolerance() {
    let text = dump("SomePass", &module(FORK), &module(&fork(&[("!prof !1", "!prof !3")])));
    assert_eq!(summary(&audit(&text)), ["shifted b 400", "shifted a 400"]);
    let numbers = |finding: &Value| json!([finding["before"], finding["after"]]);
    let all = json!(audit(&text).findings());
    assert_eq!([numbers(&all[0]), numbers(&all[1])], [json!([100, 500]), json!([900, 500])]);
    // 400 is 44% of 900, and 80% of 500.
    for (tolerance, expected) in [(50.0, &["shifted b 400"][..]), (81.0, &[])] {
        let options = CheckOptions { tolerance, ..CheckOptions::default() };
        assert_eq!(
            summary(&Source::open(&text).unwrap().check(&Pipeline::default(), &options).unwrap()),
            expected
        );
    }
}

#[test]
fn threading_must_take_its_share_out_of_the_weights() {
    let tested_twice = |a_leads_to: &str, weights: &str| {
        format!(
            "entry:\n  br i1 %other, label %a, label %test, !prof !3\na:\n  br label %{a_leads_to}\n\
             test:\n  %c = icmp eq i32 %x, 0\n  br i1 %c, label %yes, label %no, !prof {weights}\n\
             yes:\n  call void @hot()\n  ret void\nno:\n  call void @cold()\n  ret void"
        )
    };
    // Half of the calls go straight to %no, which leaves 500 for %yes and none for %no.
    assert_eq!(findings(&tested_twice("test", "!3"), &tested_twice("no", "!5")), NONE);
    assert_eq!(
        findings(&tested_twice("test", "!3"), &tested_twice("no", "!3")),
        ["shifted yes 250", "shifted no 250"]
    );
}

#[test]
fn what_a_pass_copies_proves_or_guesses_has_not_shifted() {
    let copied = fork(&[
        ("!prof !1", "!prof !3"),
        ("@cold", "@hot"),
        ("  ret void", "  call void @cold()\n  call void @cold()\n  ret void"),
    ]);
    assert_eq!(findings(FORK, &copied), NONE);
    assert_eq!(findings(FORK, "entry:\n  br label %b\nb:\n  call void @cold()\n  ret void"), NONE);
    let guessed = (", !prof !1", "");
    assert_eq!(findings(&fork(&[guessed]), &fork(&[guessed, ("slt i32 %x, 5", "eq i32 %x, 0")])), NONE);
}

#[test]
fn a_finding_explains_only_the_shifts_below_it() {
    let twice = |first: &str, second: &str| {
        let more = format!(
            "  br i1 %other, label %more, label %last{second}\nmore:\n  store i32 0, ptr null\n  br label %last\nlast:\n  ret void"
        );
        fork(&[(", !prof !1", first), ("  ret void", &more)])
    };
    let found = findings(&twice(", !prof !1", ", !prof !1"), &twice("", ", !prof !3"));
    assert_eq!(found, ["dropped entry 1000", "shifted more 400"]);
}

#[test]
fn an_entry_count_is_lost_or_shifts_unless_inlining_took_its_share() {
    let before = module(FORK);
    let found = |before: &str, after: &str| summary(&audit(&dump("SomePass", before, after)));
    assert_eq!(found(&before, &before.replace(" !prof !0", "")), ["dropped entry 1000"]);
    assert_eq!(found(&before, &before.replace("i64 1000", "i64 400")), ["shifted entry 600"]);
    let called = before.clone() + "define void @g() {\n  call void @f(i32 0, i1 true)\n  ret void\n}\n";
    assert_eq!(found(&called, &called.replace("i64 1000", "i64 400")), NONE);
}

#[test]
fn a_pass_that_sets_weights_on_purpose_is_no_finding() {
    for pass in ["PGOInstrumentationUse", "LowerExpectIntrinsicPass", "SampleProfileLoaderPass"] {
        for after in [fork(&[("!prof !1", "!prof !2")]), fork(&[GUARD])] {
            assert_eq!(summary(&audit(&dump(pass, &module(FORK), &module(&after)))), NONE);
        }
    }
}
