use super::state::OPTIONS;
use super::table::TRANSFORMS;
use super::*;
use crate::passes::Invocation;
use crate::passes::audit::{check_each_step, sample};
use crate::random::{for_each_effectful_function, for_each_function, parse};
use crate::verify::load;

#[test]
fn every_transform_fires_in_its_sample() {
    let is_idle = |name: &&str| {
        let (mut module, pipeline) = sample("simplifycfg", name);
        let function = load(&mut module, 0).unwrap();
        let mut state = State::new(&pipeline.settings, &pipeline.invocations().next().unwrap().options);
        check_each_step(&module, function, |edit| driver::simplify(edit, &mut state));
        !state.fired.contains(name)
    };
    let names = TRANSFORMS.iter().map(|transform| transform.name).chain(["returns"]);
    assert_eq!(names.filter(is_idle).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_step_on_a_random_function_verifies_and_can_be_undone() {
    let check = |module: &_, function, pass: &str| {
        let invocation: Invocation = pass.parse().unwrap();
        check_each_step(module, function, |edit| invocation.transform(edit, &Settings::default()));
    };
    for_each_function(|module, function| check(module, function, "simplifycfg"));
    for_each_effectful_function(|module, function, rng| {
        let switches = OPTIONS[1..]
            .iter()
            .map(|option| format!("{}{option}", if rng.u8(..4) == 0 { "no-" } else { "" }));
        check(module, function, &format!("simplifycfg<{}>", switches.collect::<Vec<_>>().join(";")));
    });
}

fn reasons(text: &str, passes: &str) -> Vec<String> {
    crate::Source::open(text).unwrap().walk(0, &passes.parse().unwrap()).unwrap().reasons().collect()
}

#[test]
fn each_if_gets_one_verdict_with_its_numbers() {
    let reasons = reasons(include_str!("../../../www/samples/simplifycfg/two-entry-phis.ll"), "simplifycfg");
    let saying = |words: &str| reasons.iter().filter(|reason| reason.contains(words)).count();
    // A mul, an add and an lshr.
    assert_eq!(saying("costs 3 of a budget of 4"), 1, "{reasons:#?}");
    assert_eq!(saying("The weights live on in %next, as 40 : 60."), 1);
    assert_eq!(saying("99.90% of the time, which reaches the 99%"), 1);
    assert_eq!(saying("%quotient would run on both paths"), 1);
}

#[test]
fn a_refusal_that_a_later_sweep_overturns_is_no_step() {
    // The outer `if` becomes a select only after the inner one, which comes later in the text.
    let text = "define i32 @f(i1 %a, i1 %b, i32 %x) {
        entry: br i1 %a, label %outer, label %done
        done: %r = phi i32 [ 0, %entry ], [ %p, %join ]
            ret i32 %r
        outer: br i1 %b, label %inner, label %join
        inner: %y = add i32 %x, 1
            br label %join
        join: %p = phi i32 [ %y, %inner ], [ %x, %outer ]
            br label %done
        }";
    let (module, function) = parse(text);
    let (trace, ()) =
        check_each_step(&module, function, |edit| run(edit, &Settings::default(), &Options::default()));
    assert_eq!(trace.function().blocks().count(), 1);
    assert!(trace.steps().iter().all(|step| step.reason.outcome() == crate::edit::Outcome::Rewritten));
}

#[test]
fn an_indirectbr_of_a_fragment_keeps_its_destinations() {
    let text = "define i32 @f() {
        entry: %to = load ptr, ptr @table
            indirectbr ptr %to, [label %a, label %b]
        a: ret i32 1
        b: ret i32 2
        }";
    let is_pruned = |text: &str| reasons(text, "simplifycfg").iter().any(|it| it.contains("needs no edge"));
    assert!(!is_pruned(text));
    assert!(is_pruned(&format!("target triple = \"x86_64\"\n@table = global ptr null\n{text}")));
}

#[test]
fn a_block_that_takes_anothers_name_has_its_old_one_in_that_step() {
    let merged = reasons("define void @f() {\n br label %next\n next: ret void\n}", "simplifycfg");
    assert!(merged[0].starts_with("%0 always goes on to %next,"), "{merged:?}");
}

#[test]
fn an_unknown_option_is_named_beside_the_known_ones() {
    let cause = |text: &str| text.parse::<Invocation>().err().unwrap().cause;
    assert!(
        cause("simplifycfg<sink>")
            .starts_with("simplifycfg has no option 'sink'; its options are bonus-inst")
    );
    assert!(
        cause("simplifycfg<bonus-inst-threshold=many>").contains("no option 'bonus-inst-threshold=many'")
    );
    assert!(cause("lcssa<keep-loops>").starts_with("unknown pass"));
}
