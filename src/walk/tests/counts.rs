//! Counts stay true, or say that they are not measured, whatever the user does by hand.

use std::sync::Arc;

use super::*;
use crate::ir::Module;
use crate::{Run, RunOptions};

/// Of 100 rounds, 10 go through `%rare`. Without weights, LLVM takes that for the likelier way.
const ROUNDS: &str = "define void @main() {
    entry: br label %head
    head:
      %i = phi i32 [ 0, %entry ], [ %next, %latch ]
      %small = icmp ult i32 %i, 10
      br i1 %small, label %rare, label %latch
    rare:
      %odd = icmp ult i32 %i, 3
      br i1 %odd, label %rarer, label %latch
    rarer: br label %latch
    latch:
      %next = add i32 %i, 1
      %more = icmp ult i32 %next, 100
      br i1 %more, label %head, label %done
    done: ret void
}";

fn profiled(text: &str, fuel: u64) -> Bench {
    let mut run = Run::start(text, &RunOptions::default()).unwrap();
    run.advance(fuel);
    let mut bench = Bench::new(text, "pgo-instr-use");
    bench.script.pipeline.settings.profile = Some(Arc::new(run.profile()));
    bench
}

fn captions(mut walk: Walk) -> Vec<String> {
    walk.picture(usize::MAX)
        .blocks
        .into_iter()
        .map(|block| format!("{} {}", block.name, block.caption))
        .collect()
}

fn likely(bench: &Bench, step: usize, block: &str, probability: f64) -> HandEdit {
    HandEdit::SetProbability { from: bench.id(step, block), index: 0, probability }
}

#[test]
fn a_probability_that_is_set_before_the_profile_moves_no_counter() {
    let truth = captions(profiled(ROUNDS, 10_000).walk());
    assert!(
        truth.iter().any(|it| it.starts_with("rare 10 "))
            && truth.iter().any(|it| it.starts_with("rarer 3 "))
    );
    let mut moved = 0;
    for (block, probability) in
        [("head", 0.01), ("head", 0.99), ("rare", 0.01), ("rare", 0.99), ("latch", 0.01)]
    {
        let mut bench = profiled(ROUNDS, 10_000);
        assert_eq!(captions(bench.edit(0, likely(&bench, 0, block, probability))), truth, "{block}");
        let counted =
            bench.open().before_profile().text(&mut Module::index(ROUNDS).unwrap()).unwrap().unwrap();
        assert!(!counted.contains("!prof"));
        bench.script.counts_with_edits = true;
        moved += usize::from(captions(bench.walk()) != truth);
    }
    assert!(moved > 0, "these edits would move counters");
}

#[test]
fn what_follows_from_a_probability_set_by_hand_is_marked_as_guessed() {
    let mut bench = profiled(ROUNDS, 10_000);
    let last = bench.walk().last_step();
    let edit = likely(&bench, last, "rare", 0.5);
    assert!(bench.walk().check_edit(last - 1, &edit).unwrap_err().contains("still being read"));
    let captions = captions(bench.edit(last, edit));
    assert!(
        captions.contains(&"entry 1 run".into()) && captions.contains(&"rarer ≈5 runs".into()),
        "{captions:?}"
    );
}

#[test]
fn the_hottest_block_of_a_short_run_is_one_that_ran() {
    let text = "declare void @exit(i32)
        define void @main() {
        entry: br label %first
        first:
          %i = phi i32 [ 0, %entry ], [ %next, %first ]
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, 5
          br i1 %more, label %first, label %stop
        stop: call void @exit(i32 0) br label %outer
        outer: br label %inner
        inner: br i1 %more, label %inner, label %latch
        latch: br i1 %more, label %outer, label %done
        done: ret void
    }";
    let bench = profiled(text, 10_000);
    let mut walk = bench.walk();
    let first = bench.id(0, "first");
    assert_eq!(walk.any_snapshot(0).graph.hottest().id.as_u32(), bench.id(0, "inner"));
    assert_eq!(walk.any_snapshot(walk.last_step()).graph.hottest().id.as_u32(), first);
}

#[test]
fn a_case_that_shares_its_target_has_the_sum_that_opt_prints() {
    let text = "define void @f(i8 %x) {
        top: switch i8 %x, label %other [ i8 0, label %both  i8 1, label %both  i8 2, label %one ]
        both: ret void  one: ret void  other: ret void }";
    let mut walk = Bench::new(text, "").walk();
    let labels: Vec<_> = walk.picture(0).edges.into_iter().map(|edge| edge.label.unwrap().text).collect();
    assert_eq!(labels, ["default 25%", "case 0: 25% (sum 50%)", "case 1: 25% (sum 50%)", "case 2: 25%"]);
    let answer = walk.inspect(0, Spot { block: 0, edge: Some(1) }).unwrap().explanation.answer;
    assert!(answer.contains("0x40000000 / 0x80000000 = 50.00%, which is what opt prints"), "{answer}");
}

#[test]
fn a_sum_that_is_not_its_headline_says_why() {
    let text = "define void @f(i1 %c) {
        top: br i1 %c, label %a, label %b, !prof !0
        a: br i1 %c, label %b, label %end
        b: br i1 %c, label %a, label %end, !prof !0
        end: ret void }
        !0 = !{!\"branch_weights\", i32 9, i32 1}";
    let bench = Bench::new(text, "");
    let spot = Spot { block: bench.id(0, "a"), edge: None };
    let ledger = bench.walk().inspect(0, spot).unwrap().explanation.ledgers.remove(0);
    assert!(ledger.result.starts_with("Sum") && ledger.note.contains("because of an irreducible loop"));
}
