//! Each step is a real change, and names the pass that made it.

use super::*;
use crate::walk::source::Contents;

fn walk_of(text: &str, function: &str) -> Walk {
    let source = Source::open(text).unwrap();
    source.walk(source.find(function).unwrap(), &Default::default()).unwrap()
}

fn steps(text: &str) -> Vec<String> {
    let source = Source::open(text).unwrap();
    let titles =
        |name| walk_of(text, name).titles().map(|title| format!("{name} {title}")).collect::<Vec<_>>();
    source.functions().flat_map(titles).collect()
}

fn diff(walk: &mut Walk, step: usize) -> Vec<String> {
    let lines =
        walk.account(step, &Default::default(), &[]).unwrap().diff.into_iter().flat_map(|hunk| hunk.lines);
    lines.filter_map(|line| Some(format!("{} {}", line.mark?.sign(), line.text.trim()))).collect()
}

#[test]
fn a_pass_that_does_away_with_a_loop_has_its_step() {
    for (form, has_picture) in
        [("after-all", true), ("diff", true), ("changed", false), ("module-scope", false)]
    {
        let mut walk = walk_of(&dump(&format!("loops-{form}")), "dead");
        assert!(walk.titles().eq(["LoopDeletionPass", "SimplifyCFGPass"]), "{form}");
        let blocks = [0, 1, 2].map(|step| walk.at(step, |moment| moment.function.blocks().count()));
        assert_eq!(blocks, [3, if has_picture { 2 } else { 3 }, 1], "{form}");
        let reasons: Vec<_> = walk.reasons().collect();
        assert_eq!(reasons[1].contains("with the work of LoopDeletionPass"), !has_picture, "{form}");
    }
}

#[test]
fn a_print_for_another_function_shows_what_became_of_the_loop() {
    let text = dump("loops-module-scope");
    let own = text.find("*** IR Dump After SimplifyCFGPass on dead").unwrap();
    let end = own + text[own..].find("*** IR Pass").unwrap();
    let mut walk = walk_of(&[&text[..own], &text[end..]].concat(), "dead");
    assert!(walk.titles().eq(["LoopDeletionPass"]));
    assert!(!walk.picture(1).to_dot().contains("body"));
}

#[test]
fn only_real_changes_are_steps() {
    assert_eq!(steps(&dump("renumbered")), [""; 0]);
    assert_eq!(steps(&dump("no-preheader")), [""; 0]);
    assert_eq!(steps(&dump("before-changed")), ["first LICMPass"]);
}

#[test]
fn a_loop_that_is_named_without_its_function_finds_it() {
    let verbose = dump("llvm18-loop");
    let (head, tail) = verbose.split_once("*** IR Dump After LICMPass on body ***\n").unwrap();
    let function = &verbose[verbose.find("entry:").unwrap()..verbose.find("}\n").unwrap()];
    let hoisted: String = function.lines().map(|line| format!(" {line}\n")).collect();
    let hoisted =
        hoisted.replace("   %inv", "-  %inv").replace(" entry:\n", " entry:\n+  %inv = mul i32 %k, %k\n");
    let as_diff = format!(
        "{head}*** IR Dump After LICMPass on body ***\n{hoisted}{}",
        &tail[tail.find("***").unwrap()..]
    );
    for text in [verbose.clone(), as_diff] {
        let is_loud = |line: &&str| line.ends_with("ignored ***") || line.ends_with("no change ***");
        let quiet: Vec<_> = text.lines().filter(|line| !is_loud(line)).collect();
        for text in [&text, &quiet.join("\n")] {
            assert_eq!(steps(text), ["first LICMPass", "noloop InstSimplifyPass"]);
        }
    }
}

#[test]
fn a_diff_of_machine_code_is_no_step() {
    let machine = "*** IR Dump After X86 DAG->DAG Instruction Selection (x86-isel) on total ***\n \
        # Machine code for function total: IsSSA\n+bb.0 (%ir-block.1):\n+  RET 0\n";
    let text = dump("diff") + machine;
    assert_eq!(titles(&text), CHANGES);
    assert_eq!(Source::open(&text).unwrap().functions[0].1, 10);
}

#[test]
fn no_pass_runs_from_a_print_of_a_loop_alone() {
    let source = Source::open(&dump("changed")).unwrap();
    let error = source.after(0, 5).err().unwrap();
    assert!(error.cause.contains("after LoopRotatePass: the dump prints only a loop"), "{error}");
    let copied = crate::walk::tests::copied_ir(&source, 5).unwrap();
    assert!(copied.starts_with(
        "; The dump lacks the function after LoopRotatePass. This is the function after LCSSAPass."
    ));
}

#[test]
fn a_rotated_loop_keeps_one_history_of_its_test() {
    for form in ["module-scope", "nameless", "changed"] {
        let mut walk = walk_of(&dump(&format!("loops-{form}")), "counted");
        // There the first step takes the names away.
        let start = usize::from(form == "nameless");
        let header = walk.at(start, |moment| moment.function.blocks().nth(1).unwrap().as_u32());
        let rows = walk.weight_history(start, header);
        let shares = |row: &crate::walk::weights::WeightRow| row.shares[0].1.clone();
        assert_eq!([&rows[0], &rows[rows.len() - 1]].map(shares), ["90.00%", "88.98%"], "{form}");
        let change = rows.iter().find(|row| row.event.starts_with("changed the weights")).unwrap();
        assert!(
            change.title == "LoopRotatePass" || form == "changed" && change.event.contains("or a pass did")
        );
    }
}

#[test]
fn a_step_that_changes_no_instruction_shows_what_it_does_change() {
    let [old, new] = ["old", "new"]
        .map(|side| std::fs::read_to_string(format!("tests/inputs/compare-{side}.ll")).unwrap());
    let source = Source::compare([("a", &old), ("b", &new)]).unwrap();
    let diff_of =
        |name| diff(&mut source.walk(source.find(name).unwrap(), &Default::default()).unwrap(), 1).join("\n");
    assert!(diff_of("wts").ends_with("+ !prof: !{!\"branch_weights\", !\"expected\", i32 1, i32 2000}"));
    assert_eq!(diff_of("attr"), "− attributes: { … }\n+ attributes: { … noinline … }");
    assert!(diff_of("callee").contains("+ @die: { cold … }"), "{}", diff_of("callee"));
    assert!(diff_of("str").contains("+ constant: private unnamed_addr constant [8 x i8] c\"goodbye"));

    let print = |pass: &str, module: &str| format!("; *** IR Dump After {pass} on [module] ***\n{module}");
    let mut walk = walk_of(&(print("A", &old) + &print("B", &new)), "attr");
    assert_eq!(diff(&mut walk, 1).join("\n"), diff_of("attr"));
}

/// The old numbers are those of release 35a6510, which had no step for a deleted loop, and one for a
/// renumbering.
#[test]
fn a_step_of_version_1_is_found_again() {
    let step_now = |name: &str, function: usize, step: usize| {
        let Contents::Dump(dump) = Source::open(&dump(name)).unwrap().contents else {
            panic!("it is a dump")
        };
        dump.step_of_version1(function, step)
    };
    assert_eq!([0, 1, 9].map(|step| step_now("loops-changed", 0, step)), [0, 2, 2]);
    assert_eq!([0, 1].map(|step| step_now("renumbered", 1, step)), [0, 0]);
    assert_eq!([0, 1, 2].map(|step| step_now("before-changed", 0, step)), [0, 0, 1]);
    for name in ["before-all", "changed", "diff", "module-scope"] {
        assert!((0..=7).map(|step| step_now(name, 0, step)).eq(0..=7), "{name}");
    }
}
