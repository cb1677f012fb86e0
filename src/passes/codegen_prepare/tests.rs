use super::modes::Modes;
use super::table::TRANSFORMS;
use super::*;
use crate::edit::{Place, Trace};
use crate::ir::{Function, Module};
use crate::passes::{Pipeline, audit};
use crate::random::for_each_function;
use crate::target::TARGETS;
use crate::verify::load;

fn sample(name: &str) -> (Module, Pipeline) {
    audit::sample("cgp", name)
}

/// Returns the trace at its end, and the transforms that fired.
fn check_steps(module: &Module, function: Function, settings: &Settings) -> (Trace, FxHashSet<&'static str>) {
    audit::check_each_step(module, function, |edit| prepare(edit, settings).1)
}

#[test]
fn every_transform_fires_in_its_sample() {
    let is_idle = |name: &&str| {
        let (mut module, pipeline) = sample(name);
        (0..module.definitions.len()).all(|index| {
            let function = load(&mut module, index).unwrap();
            !check_steps(&module, function, &pipeline.settings).1.contains(name)
        })
    };
    let idle: Vec<_> = TRANSFORMS.iter().map(|transform| transform.name).filter(is_idle).collect();
    assert_eq!(idle, [""; 0]);
}

#[test]
fn every_step_on_a_random_function_verifies_and_can_be_undone() {
    let mut turn = 0;
    for_each_function(|module, function| {
        turn += 1;
        let settings = Settings {
            triple: Some(TARGETS[turn % TARGETS.len()].triple.into()),
            huge_function: if turn % 5 < 2 { 1 } else { 10_000 },
            fast_isel: true,
            ..Settings::default()
        };
        check_steps(module, function, &settings);
    });
}

#[test]
fn fresh_blocks_are_marked_until_a_visit_changes_nothing() {
    let (mut module, pipeline) = sample("fresh-blocks");
    let function = load(&mut module, 0).unwrap();
    let (mut trace, _) = check_steps(&module, function, &pipeline.settings);
    let second_round =
        trace.steps().iter().position(|step| step.reason.title(trace.function()).starts_with("Round 2"));
    let fresh = |trace: &Trace| {
        let is_fresh =
            |&block: &_| trace.carried().marks.get(&Place::Block(block)).is_some_and(|mark| mark.is_fresh);
        let function = trace.function();
        function
            .blocks()
            .filter(is_fresh)
            .map(|block| function.block_name(block).to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(fresh(&trace), [""; 0]);
    trace.seek(second_round.unwrap());
    // The comparison left %entry, the select in %check became a branch, and %large and %done used its value.
    assert_eq!(fresh(&trace), ["entry", "check", "select.false", "select.end", "large", "done"]);
}

#[test]
fn a_huge_function_takes_fewer_visits() {
    let (mut module, pipeline) = sample("fresh-blocks");
    let Modes { ordinary, huge, is_huge } =
        compare_modes(&mut module, &pipeline.settings, |module| module.parse_function(0)).unwrap();
    assert!(is_huge);
    // Six blocks, and two more for the select. Nothing touches %empty and %small. In round 2 the
    // comparison follows its branch out of %check, which calls for a third.
    assert_eq!(ordinary.visits, [6, 8, 8]);
    assert_eq!(huge.visits, [6, 6, 1]);
}

#[test]
fn an_unknown_target_gets_a_notice() {
    let ir = "target triple = \"wasm32\"\ndefine void @f() { ret void }";
    let mut pipeline: Pipeline = "codegenprepare".parse().unwrap();
    let notice = "There is no table for the target 'wasm32'";
    assert!(crate::opt(ir, &pipeline).unwrap().report().contains(notice));
    let walk = crate::Source::parse(ir).unwrap().walk(0, &pipeline).unwrap();
    assert!(walk.reasons().next().unwrap().starts_with(notice));

    pipeline.set_flag("-mtriple=riscv64").unwrap();
    let result = crate::opt(ir, &pipeline).unwrap();
    assert_eq!(result.report(), "");
    assert!(result.ir().starts_with("target triple = \"riscv64\"\ndefine"));
}
