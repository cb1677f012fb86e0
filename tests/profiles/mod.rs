//! Profiles on the command line.
//!
//! `program.ll` and `llvm22.profraw` come from `program.c` by the first recipe in `docs/profiles.md`, and
//! `front-end.*` by `-fprofile-instr-generate`. `program.proftext` is the raw profile after
//! `llvm-profdata merge -text`, and each `llvmN.profdata` is that after release N's `llvm-profdata merge`.
//! `llvm23.profdata` is `llvm22.profdata` rewritten in version 14, from which clang 23 reads the same counts.
//! Each other `llvmN.profraw` is from clang N at `-O1`, with that release's runtime.

mod clang;
mod commands;

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::{cfgscope, empty_folder};

const PROGRAM: &str = "tests/profiles/program.ll";
const PROFILE: &str = "tests/profiles/program.proftext";

fn program_with(old: &str, new: &str) -> String {
    let text = fs::read_to_string(PROGRAM).unwrap();
    assert!(text.contains(old));
    text.replace(old, new)
}

#[test]
fn every_kind_of_profile_gives_the_same_ir() {
    let expected =
        cfgscope(&format!("opt -passes=pgo-instr-use -pgo-test-profile-file={PROFILE} {PROGRAM}"), "");
    assert!(expected.out.contains("!{!\"branch_weights\", i32 25, i32 75}"));
    assert!(
        expected.out.contains("!{!\"MaxCount\", i64 100}") && expected.out.contains("!\"ProfileSummary\"")
    );
    for file in ["llvm12.profdata", "llvm22.profdata", "llvm22.profraw"] {
        assert_eq!(cfgscope(&format!("opt --profile tests/profiles/{file} {PROGRAM}"), "").out, expected.out);
    }
}

#[test]
fn each_function_has_its_outcome() {
    let arguments = "tests/cases/pgo-use.ll --profile tests/cases/pgo-use.proftext";
    let listed = cfgscope(&format!("opt -pgo-list-matches {arguments}"), "");
    let steps = cfgscope(&format!("steps {arguments}"), "").out;
    for (level, outcome) in [
        ("note", "@busy: Matched: the profile has 'use.c;busy'"),
        ("note", "@never_ran: Never ran"),
        ("note", "@absent: Absent from the profile"),
        ("note", "@sampled_hot: No counts"),
        ("warning", "@said_to_be_hot: The profile finds the function cold"),
        (
            "warning",
            "@other_hash: The hash differs: 'other_hash' has 742261418966908927 here and 1 in the profile",
        ),
        ("warning", "@other_count: The counter count differs: 'other_count' needs 1 counter here and has 2"),
    ] {
        assert!(listed.errors.contains(&format!("{level}: {outcome}")), "{}", listed.errors);
        assert!(steps.contains(outcome), "{steps}");
    }
    let quiet = cfgscope(&format!("opt {arguments}"), "");
    assert!(quiet.status == 0 && quiet.errors.contains("Never ran") && !quiet.errors.contains("Matched"));
}

#[test]
fn a_hash_that_differs_comes_with_its_likely_cause() {
    let instrumented = cfgscope(&format!("opt -passes=pgo-instr-gen,break-crit-edges {PROGRAM}"), "").out;
    for (ir, cause) in [
        (program_with("i64 %conv, i1 false", "i64 3, i1 false"), "the edges are the same"),
        (
            program_with("label %if.then, label %if.end", "label %if.end, label %if.then"),
            "the source was edited",
        ),
        (instrumented, "has counters in it already"),
    ] {
        for command in ["opt", "graph --function work"] {
            let errors = cfgscope(&format!("{command} - --profile {PROFILE}"), &ir).errors;
            assert!(
                errors.contains("warning: @work: The hash differs") && errors.contains(cause),
                "{errors}"
            );
        }
    }
}

#[test]
fn a_static_function_of_another_file_is_matched_on_request() {
    let moved = program_with("source_filename = \"", "source_filename = \"src/");
    let refused = cfgscope(&format!("opt --profile {PROFILE}"), &moved);
    let message = "is 'src/program.c;twice' here, and 'program.c;twice' in the profile, with the same hash. \
                   Use -pgo-match-static-functions";
    assert!(refused.errors.contains(message), "{}", refused.errors);
    let matched = cfgscope(&format!("opt --profile {PROFILE} -pgo-match-static-functions"), &moved);
    let entered = "!{!\"function_entry_count\", i64 75}";
    assert!(
        matched.out.contains(entered)
            && !refused.out.contains(entered)
            && !matched.errors.contains("warning")
    );
}

/// `work.views` is what `opt-22` prints, with the lines of blocks in the order of their indices.
#[test]
fn the_text_views_are_llvms() {
    let flags = "-pgo-view-counts=text -pgo-view-raw-counts=text -view-bfi-func-name=work -disable-output";
    let errors = cfgscope(&format!("opt {PROGRAM} --profile {PROFILE} {flags}"), "").errors;
    let views: String = errors.split_inclusive('\n').filter(|line| !line.starts_with("note:")).collect();
    similar_asserts::assert_eq!(views, include_str!("work.views"));
}

#[test]
fn graphs_are_written_to_the_current_folder_whatever_the_names() {
    let folder = empty_folder("views");
    let odd = |text: String| text.replace("negate", "../x").replace("@../x", "@\"../x\"");
    fs::write(
        folder.join("in.ll"),
        odd(program_with("%if.then", "%\"{a|\\22}\"").replace("if.then:", "\"{a|\\22}\":")),
    )
    .unwrap();
    fs::write(folder.join("in.proftext"), odd(fs::read_to_string(PROFILE).unwrap())).unwrap();
    let arguments = "opt in.ll --profile in.proftext -pgo-view-counts=graph -pgo-view-raw-counts=graph";
    let output =
        Command::new(env!("CARGO_BIN_EXE_cfgscope")).args(arguments.split(' ')).current_dir(&folder).output();
    assert!(output.unwrap().status.success());

    let graph = |name| fs::read_to_string(folder.join(name)).unwrap();
    assert!(graph("PGOCounts_work.dot").contains(r#"label="{for.cond : 101}""#));
    assert!(graph("PGOCounts_work.dot").contains(r#"[label="25.0%""#));
    assert!(graph("PGORawCounts_work.dot").contains(r#"label="{\{a\|\"\}:\lCount : 25\l}""#));
    let names: Vec<_> =
        fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(
        names.iter().filter(|name| name.ends_with(".dot")).count(),
        8,
        "two for each function that ran"
    );
    assert!(names.iter().any(|name| name.starts_with("PGOCounts_.._x-")));
}

#[test]
fn graph_shows_the_profiles_counts() {
    let run = cfgscope(&format!("graph {PROGRAM} --function work --format json --profile {PROFILE}"), "");
    let graph: Value = serde_json::from_str(&run.out).unwrap();
    let counts = |list: &str| -> Vec<_> {
        graph[list].as_array().unwrap().iter().map(|item| item["count"].as_f64().unwrap() as u64).collect()
    };
    assert_eq!(counts("blocks"), [1, 101, 1, 100, 25, 100]);
    assert_eq!(counts("edges"), [1, 100, 1, 25, 75, 25, 100]);
    assert_eq!(run.errors, "");
}

#[test]
fn a_profile_that_will_not_do_is_an_error() {
    for (arguments, input, message) in [
        ("opt -passes=pgo-instr-use", "", "needs a profile"),
        ("graph --profile missing.profdata", "", "cannot read missing.profdata"),
        (
            "steps --profile tests/profiles/front-end.profdata",
            "",
            "front-end.profdata: this is a front-end profile",
        ),
        ("opt --profile -", ":ir\nwork\nx", "<stdin>:3:1: error: expected a function's hash"),
    ] {
        let run = cfgscope(&format!("{arguments} {PROGRAM}"), input);
        assert!(run.status == 1 && run.out.is_empty() && run.errors.contains(message), "{}", run.errors);
    }
}

#[test]
fn a_record_of_another_kind_or_age_is_named_as_such() {
    let folder = empty_folder("kinds");
    fs::write(folder.join("leaf.ll"), "define void @leaf() { ret void }").unwrap();
    for (profile, cause) in [
        (":csir\nleaf\n1895182923573755903\n1\n40\n", "only from -fcs-profile-generate"),
        (":ir\nleaf\n12884901887\n1\n40\n", "from LLVM 11 or older"),
    ] {
        let errors = cfgscope(&format!("opt {}/leaf.ll --profile -", folder.display()), profile).errors;
        assert!(errors.starts_with("warning: @leaf") && errors.contains(cause), "{errors}");
    }
}
