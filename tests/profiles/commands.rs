//! `hot`, `check` and `explain`.

use serde_json::{Value, json};

use crate::cfgscope;

const COLLATZ: &str = "tests/hot/collatz.ll";
const HARMED: &str = "tests/dumps/weights-harmed.txt";

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn hot_prints_lines_unless_it_is_asked_for_another_table() {
    let lines = json_lines(&cfgscope(&format!("hot {COLLATZ} --top 2 --format json"), "").out);
    let places: Vec<_> = lines.iter().map(|row| json!([row["file"], row["line"], row["count"]])).collect();
    assert_eq!(places, [json!(["collatz.c", 11, 60542]), json!(["collatz.c", 5, 59542])]);
    assert_eq!(
        cfgscope(&format!("hot {COLLATZ} --by loop --function main"), "").out,
        "count  entries  trips  header     line          function\n\
         1,001        1   1001  %for.cond  collatz.c:27  @main\n"
    );
    let bare = cfgscope("hot tests/dumps/weights.ll", "");
    assert!(bare.status == 1 && bare.errors.contains("compile with -g"), "{}", bare.errors);
}

#[test]
fn hot_reads_a_profile_beside_the_ir() {
    let run = cfgscope(
        "hot tests/profiles/program.ll --profile tests/profiles/llvm22.profdata --by loop --format json",
        "",
    );
    assert_eq!(json_lines(&run.out)[0]["function"], "work");
    assert_eq!(json_lines(&run.out)[0]["entries"], 1);
}

#[test]
fn check_exits_with_3_for_any_finding() {
    let run = cfgscope(&format!("check {HARMED} --format json"), "");
    assert_eq!((run.status, json_lines(&run.out).len()), (3, 3));
    assert_eq!(
        cfgscope(&format!("check {HARMED} --function either"), "").out,
        "dropped by SimplifyCFGPass (step 1) in @either, %entry, 1,000 executions: The branch had the weights \
         900:100, and the select that it became has none.\n"
    );
    for harmless in [
        format!("check {HARMED} --function inverted"),
        format!("check {HARMED} --from 0 --passes simplifycfg"),
        format!("check {COLLATZ} --passes break-crit-edges,loop-simplify,lcssa"),
        format!("check {COLLATZ} --compare {COLLATZ}"),
    ] {
        let run = cfgscope(&harmless, "");
        assert_eq!((run.status, &*run.out, &*run.errors), (0, "", ""), "{harmless}");
    }
    let changed = std::fs::read_to_string(COLLATZ).unwrap().replace("i32 39889,", "i32 19000,");
    let status = |flags| cfgscope(&format!("check {COLLATZ} --compare -{flags}"), &changed).status;
    // From 19,653 to 30,274 is 35% of the larger.
    assert_eq!([status(""), status(" --tolerance 40")], [3, 0]);
}

#[test]
fn check_does_not_pass_when_nothing_was_checked() {
    let run = cfgscope(&format!("check {COLLATZ}"), "");
    assert!(run.status == 1 && run.errors.contains("--passes"));
    assert_eq!(cfgscope(&format!("check {HARMED} --tolerance=-1"), "").status, 2);
}

#[test]
fn explain_prints_the_rule_the_sum_and_the_history() {
    let explain = |arguments: &str| cfgscope(&format!("explain {arguments}"), "");
    let edge = explain(&format!("{HARMED} --function inverted entry:%yes")).out;
    assert!(edge.contains("!prof weights      decides    This edge weighs 900 of 1000."), "{edge}");
    assert!(edge.contains("InstCombinePass  swapped the successors, and the weights with them"), "{edge}");
    let header = explain(&format!("{COLLATZ} --function steps while.cond")).out;
    assert!(header.contains("Count: 60,542") && header.contains("1 × 60.5 = 60.5"), "{header}");
    // SimplifyCFG removes the block, so it is explained as it last was.
    assert!(explain(&format!("{HARMED} --function either second")).out.contains("Count: 100."));
    assert!(explain(&format!("{COLLATZ} --function steps while.cnd")).errors.contains("It has %while.cond"));
    assert!(
        explain(&format!("{COLLATZ} --function steps entry:if.end"))
            .errors
            .contains("It leads to %while.cond")
    );
}

#[test]
fn a_profile_that_does_not_fit_points_to_the_usual_recipe() {
    let front_end =
        cfgscope(&format!("hot {COLLATZ} --profile tests/profiles/front-end.profdata"), "").errors;
    assert!(front_end.contains("clang -O2 -g -fprofile-instr-use=PROFILE"));
    let edited = "define void @work() {\n  ret void\n}";
    let mismatch = cfgscope("hot - --by function --profile tests/profiles/llvm22.profdata", edited).errors;
    assert!(mismatch.contains("The hash differs") && mismatch.contains("clang -O2 -g -fprofile-use=PROFILE"));
}
