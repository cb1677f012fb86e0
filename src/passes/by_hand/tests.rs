use std::collections::HashSet;
use std::mem::discriminant;

use fastrand::Rng;

use super::HandEdit::{self, *};
use crate::analysis::{Probability, Summary};
use crate::edit::{Edit, Trace, audit};
use crate::ir::{Function, Printer};
use crate::passes::tests::{check_steps, state};
use crate::random::{for_each_effectful_function, parse};

/// Most make sense, and a few name what is gone or never was.
fn random_edit(function: &Function, rng: &mut Rng) -> HandEdit {
    let chosen = rng.choice(function.blocks().collect::<Vec<_>>()).unwrap();
    let block = if rng.u8(..20) == 0 {
        rng.choice([rng.clone().u32(..40), u32::MAX]).unwrap()
    } else {
        chosen.as_u32()
    };
    let index = rng.u32(..=function.successors(chosen).len() as u32);
    match rng.u8(..10) {
        0 => SplitEdge { from: block, index },
        1 => SplitBlock {
            block,
            before: rng.choice(function.insts(chosen).collect::<Vec<_>>()).unwrap().as_u32(),
        },
        2 | 3 => MergeBlock { block },
        4 => DeleteBlock { block },
        5 => SwapSuccessors { block },
        6 => SetProbability { from: block, index, probability: (rng.f64() * 1.2 - 0.1).clamp(0.0, 1.0) },
        _ => {
            let predecessors = function.predecessors(chosen).filter(|_| rng.u8(..3) > 0);
            SplitPredecessors { block, predecessors: predecessors.map(|from| from.as_u32()).collect() }
        }
    }
}

#[test]
fn any_edits_keep_the_ir_valid_and_the_analyses_current_and_can_be_undone() {
    let mut kinds = HashSet::new();
    let mut irreducible = 0;
    for_each_effectful_function(|module, function, rng| {
        let start = state(module, &function);
        let mut trace = Trace::new(module, function);
        let probabilities = trace.carried().probabilities.clone();
        trace.record(module, |edit| {
            edit.require_loops();
            edit.memory();
            for _ in 0..20 {
                let by_hand = random_edit(edit.function(), rng);
                kinds.insert((discriminant(&by_hand), by_hand.check(module, edit.function()).is_ok()));
                by_hand.apply(edit);
                audit::check_graph_analyses(edit);
                audit::check_memory(edit);
                check_sums(edit);
            }
        });
        assert_eq!(trace.steps().len(), 20);
        let sentences = trace.steps().iter().map(|step| step.reason.sentence(trace.function()));
        irreducible += sentences.filter(|sentence| sentence.contains("irreducible")).count();
        check_steps(module, &mut trace, &start);
        trace.seek(0);
        assert_eq!(trace.carried().probabilities, probabilities);
    });
    assert_eq!(kinds.len(), 2 * 7, "each kind is both made and refused");
    assert!(irreducible > 5);
}

fn check_sums(edit: &Edit<'_>) {
    let function = edit.function();
    let carried = edit.carried_probabilities().unwrap();
    for edges in function.blocks().map(|block| function.edges(block)).filter(|edges| edges.len() > 0) {
        let rounding = edges.len() as u64;
        let sum: u64 = edges.map(|edge| u64::from(carried.of_edge(function, edge).probability.0)).sum();
        assert!(sum.abs_diff(Probability::ONE.0.into()) <= rounding);
    }
}

/// The text without comments, the sentences, and the entry's probabilities as carried and as read back.
fn edited(text: &str, edits: &[HandEdit]) -> (String, String, [Vec<u32>; 2]) {
    let (module, function) = parse(text);
    let mut trace = Trace::new(&module, function);
    trace.record(&module, |edit| {
        for by_hand in edits {
            by_hand.apply(edit);
        }
    });
    let function = trace.function();
    let text = Printer::renumbering(&module, function).capture(Printer::function);
    let words = text.lines().skip(1).flat_map(|line| line.split(';').next().unwrap().split_whitespace());
    let tables = [&trace.carried().probabilities, &Summary::of(&module, function).probabilities];
    (
        words.collect::<Vec<_>>().join(" "),
        trace.steps().iter().map(|step| step.reason.sentence(function)).collect(),
        tables.map(|table| {
            function.edges(function.entry()).map(|edge| table.of_edge(function, edge).probability.0).collect()
        }),
    )
}

const SWITCH: &str = "define i32 @f(i32 %x) {
    top: switch i32 %x, label %a [ i32 1, label %b i32 2, label %end ], !prof !0
    a: br label %end
    b: br label %end
    end: %r = phi i32 [ 1, %a ], [ 1, %b ], [ 2, %top ]
         ret i32 %r }
    !0 = !{!\"branch_weights\", i32 4, i32 3, i32 1}";

#[test]
fn split_predecessors_get_a_phi_only_where_they_disagree() {
    let end = |predecessors: &[u32]| {
        let (text, ..) = edited(SWITCH, &[SplitPredecessors { block: 3, predecessors: predecessors.into() }]);
        text.split_once("end.split: ").unwrap().1.replace(" ret i32 %r }", "")
    };
    assert_eq!(end(&[1, 2]), "br label %end end: %r = phi i32 [ 2, %top ], [ 1, %end.split ]");
    assert_eq!(
        end(&[0, 1]),
        "%r.ph = phi i32 [ 2, %top ], [ 1, %a ] br label %end end: %r = phi i32 [ 1, %b ], [ %r.ph, \
         %end.split ]"
    );
    assert!(end(&[]).ends_with("[ 2, %top ], [ poison, %end.split ]"));
}

#[test]
fn the_other_edges_keep_their_proportions_and_the_weights_read_back() {
    let sixteenths = |shares: [u32; 3]| [(); 2].map(|()| shares.map(|share| share << 27).to_vec());
    let set = |probability| SetProbability { from: 0, index: 0, probability };
    assert_eq!(edited(SWITCH, &[set(0.75)]).2, sixteenths([12, 3, 1]));
    assert_eq!(edited(SWITCH, &[set(1.0), set(0.5)]).2, sixteenths([8, 4, 4]));
    assert_eq!(edited(SWITCH, &[set(f64::NAN)]).1, "A probability is between 0% and 100%.");
    let doomed = SWITCH.replace("a: br label %end", "a: unreachable").replace("[ 1, %a ], ", "");
    assert!(edited(&doomed, &[set(0.75)]).1.contains("LLVM will overrule"));
}

#[test]
fn a_swap_negates_the_condition_and_takes_the_weights_along() {
    let text = "define i1 @f(i32 %x) {
        top: %c = icmp slt i32 %x, 0
             br i1 %c, label %a, label %b, !prof !{!\"branch_weights\", i32 1, i32 3}
        a: ret i1 true
        b: ret i1 false }";
    let (swapped, _, probabilities) = edited(text, &[SwapSuccessors { block: 0 }]);
    assert!(swapped.starts_with("top: %c = icmp sge i32 %x, 0 br i1 %c, label %b, label %a,"));
    assert_eq!(probabilities, [[3 << 29, 1 << 29]; 2]);
    let (shared, ..) = edited(&text.replace("i1 true", "i1 %c"), &[SwapSuccessors { block: 0 }]);
    assert!(shared.contains("slt i32 %x, 0 %c.not = xor i1 %c, true br i1 %c.not, label %b, label %a,"));
}

#[test]
fn loop_metadata_goes_to_the_new_latch() {
    let text = "define void @f(i1 %c) {
        top: br label %l
        l: br i1 %c, label %l, label %end, !llvm.loop !0
        end: ret void }
        !0 = distinct !{!0}";
    let (text, ..) = edited(text, &[SplitPredecessors { block: 1, predecessors: vec![1] }]);
    assert!(
        text.contains("l.split: br label %l, !llvm.loop !0 l: br i1 %c, label %l.split, label %end end:")
    );
}

#[test]
fn a_landing_pad_that_heads_a_loop_can_be_split_into_an_irreducible_cycle() {
    let text = include_str!("../../../tests/cases/landingpad-loop-header.ll");
    let (_, function) = parse(text);
    let block = function.blocks().find(|&block| function.pad(block).is_some()).unwrap().as_u32();
    let (text, sentence, _) = edited(text, &[SplitPredecessors { block, predecessors: vec![0] }]);
    assert!(
        text.contains("%lpad.phi = phi { ptr, i32 } [ %lpad.split, %retry.split ], [ %lpad.split.split-lp, ")
    );
    assert!(sentence.contains("irreducible"));
}

#[test]
fn a_block_whose_address_is_taken_stays() {
    let text = "@target = global ptr blockaddress(@f, %b)
        define void @f() {
        top: br label %b
        b: ret void }";
    assert_eq!(edited(text, &[MergeBlock { block: 1 }]).1, "%b cannot be merged: a blockaddress names %b.");
}
