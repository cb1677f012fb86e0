use super::*;
use crate::passes::audit::{check_each_step, sample};
use crate::passes::{Invocation, Pipeline};
use crate::random::{for_each_effectful_function, for_each_function};
use crate::verify::load;

fn reasons(text: &str) -> Vec<String> {
    let pipeline: Pipeline = "sccp".parse().unwrap();
    crate::Source::parse(text).unwrap().walk(0, &pipeline).unwrap().reasons().collect()
}

fn sample_reasons(name: &str) -> Vec<String> {
    reasons(&std::fs::read_to_string(format!("www/samples/sccp/{name}.ll")).unwrap())
}

#[test]
fn each_sample_shows_its_rule() {
    for (name, words) in [
        ("constants", "What would come from %latch does not count"),
        ("guards", "Behind it %x ult 10 holds, so there %x is in [0, 9]."),
        ("widening", "would grow again, to [0, 3]. With that it would pass its limit of 3 widenings"),
        ("unsigned", "the sdiv in %tens meets no negative number"),
        ("flags", "Since %scaled is in [0, 765], the add in %moved cannot wrap"),
        ("masks", "the mask 255 clears none of its bits"),
        ("three-way", "Since %level is in [0, 2], their difference"),
        ("range-checks", "it is enough to ask for %c ult 58"),
        ("switches", "It loses 1 case, weights and all."),
        ("result", "range(i32 0, 16)"),
    ] {
        let reasons = sample_reasons(name);
        assert!(reasons.iter().any(|reason| reason.contains(words)), "{reasons:#?}");
        let (mut module, pipeline) = sample("sccp", name);
        let function = load(&mut module, 0).unwrap();
        check_each_step(&module, function, |edit| run(edit, &pipeline.settings));
    }
}

#[test]
fn every_step_on_a_random_function_verifies_and_can_be_undone() {
    for pass in ["sccp", "instsimplify", "dce"] {
        let invocation: Invocation = pass.parse().unwrap();
        let check = |module: &_, function| {
            check_each_step(module, function, |edit| invocation.transform(edit, &Settings::default()));
        };
        for_each_function(check);
        for_each_effectful_function(|module, function, _| check(module, function));
    }
}

#[test]
fn the_solver_says_nothing_of_a_test_on_a_closed_edge() {
    let reasons = sample_reasons("constants");
    assert!(!reasons.iter().any(|reason| reason.contains("%mode in %reset")), "{reasons:#?}");
}

#[test]
fn a_block_is_put_on_the_worklist_once() {
    let reasons = sample_reasons("result");
    let listings = reasons.iter().filter_map(|reason| reason.split_once("That puts"));
    assert_eq!(listings.filter(|(_, listed)| listed.contains("%done")).count(), 1, "{reasons:#?}");
}

#[test]
fn a_large_function_is_solved_in_one_step() {
    let body: String = (0..2000).map(|index| format!("%v{index} = load i32, ptr %p\n")).collect();
    let reasons = reasons(&format!("define void @f(ptr %p) {{ {body} ret void }}"));
    assert_eq!(reasons.len(), 1);
    assert!(reasons[0].ends_with("the function has 2001 instructions and the limit is 2000."), "{reasons:?}");
}
