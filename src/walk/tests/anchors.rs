//! Stored places, when the passes or the text are no longer what they were.

use super::*;
use crate::passes::by_hand::NamedEdit;
use crate::walk::version1::{Counted, CountedEdit};

const BCE: &str = "break-crit-edges";

fn likely(bench: &Bench, step: usize, block: &str) -> HandEdit {
    HandEdit::SetProbability { from: bench.id(step, block), index: 0, probability: 0.25 }
}

fn misfit(bench: &Bench, number: usize) -> (String, Option<usize>) {
    let misfit = bench.open().fates[number].misfit.clone().unwrap();
    (misfit.cause, misfit.nearest.map(|nearest| nearest.step))
}

#[test]
fn every_step_is_found_by_its_bookmark() {
    let mut bench = Bench::new(CLAMP, "break-crit-edges,pgo-instr-gen,break-crit-edges");
    bench.edit(0, likely(&bench, 0, "mid"));
    bench.edit(2, likely(&bench, 2, "top"));
    let mut walk = bench.edit(3, HandEdit::SwapSuccessors { block: bench.id(3, "top") });
    assert_eq!(groups(&walk)[..4], [("hand", 1), (BCE, 1), ("hand", 2), (BCE, 1)]);
    for step in 0..=walk.last_step() {
        let bookmark = walk.bookmark(step);
        let located = walk.locate(&bookmark);
        assert_eq!((located.step, located.is_exact), (step, true), "{bookmark:?}");
    }
    let Bookmark { at, edits } = walk.bookmark(4);
    assert_eq!((at.pass.as_deref(), at.occurrence, at.offset, edits), (Some(BCE), 1, Some(1), 2));
    assert_eq!(walk.bookmark(5).at.offset, None);
}

#[test]
fn a_wrong_offset_is_mended_by_the_hash() {
    let mut bench = Bench::new(CLAMP, BCE);
    let mut bookmark = bench.walk().bookmark(1);
    bench.edit(1, likely(&bench, 1, "top"));
    let expected = bench.text(2);
    bench.edits[0].at.offset = Some(2);
    bookmark.at.offset = Some(2);
    assert_eq!((bench.open().fates[0].step, bench.text(2)), (Some(2), expected));
    assert_eq!(bench.walk().locate(&bookmark).step, 1);
}

#[test]
fn steps_of_an_earlier_pass_move_nothing() {
    let mut bench = Bench::new(RETRY, "pgo-instr-gen");
    let bookmark = bench.walk().bookmark(1);
    bench.script.pipeline = "loop-simplify,pgo-instr-gen".parse().unwrap();
    let mut walk = bench.walk();
    let earlier = walk.groups()[0].steps;
    assert!(earlier > 0);
    assert_eq!(walk.locate(&bookmark).step, earlier + 1);
}

#[test]
fn a_misfit_is_named_leaves_no_trace_and_lets_later_edits_be() {
    let mut bench = Bench::new(CLAMP, BCE);
    bench.edit(2, HandEdit::MergeBlock { block: bench.id(2, "mid.out_crit_edge") });
    let mut early = bench.edits.pop().unwrap();
    bench.edit(2, likely(&bench, 2, "top"));
    let without = bench.text(3);
    early.at = bench.walk().bookmark(1).at;
    early.edit = NamedEdit::SplitBlock { block: "%mid.out_crit_edge".into(), before: "br 1".into() };
    bench.edits.insert(0, early);
    assert_eq!(misfit(&bench, 0), ("There is no %mid.out_crit_edge.".into(), Some(2)));
    assert_eq!((bench.open().fates[1].step, bench.text(3)), (Some(3), without));
}

#[test]
fn an_edit_outlives_its_pass_and_its_functions_name() {
    let mut bench = Bench::new(CLAMP, BCE);
    bench.edit(2, HandEdit::SwapSuccessors { block: bench.id(2, "top") });
    bench.script.pipeline = "lcssa".parse().unwrap();
    assert_eq!(misfit(&bench, 0), ("That pass is not in the pipeline.".into(), Some(0)));
    bench.edits[0].function = "old".into();
    assert_eq!(misfit(&bench, 0), ("There is no @old.".into(), Some(0)));
}

#[test]
fn the_text_has_the_edits_of_every_function() {
    let function = |name| {
        format!(
            "define void @{name}(i1 %c) {{ a: br i1 %c, label %b, label %z b: br label %z z: ret void }}\n"
        )
    };
    let mut bench = Bench::new(&(function("f") + &function("g")), "");
    bench.edit(0, likely(&bench, 0, "a"));
    bench.edits.push(Intervention { function: "g".into(), ..bench.edits[0].clone() });
    assert_eq!([0, 1].map(|step| bench.text(step).matches("!prof").count()), [1, 2]);
}

#[test]
fn the_fingerprint_is_the_one_that_links_hold() {
    let hash = |text| Bench::new(text, "").walk().bookmark(0).at.hash;
    assert_eq!(hash("define i8 @f(i8 %a) { ret i8 %a }"), Some(crc32fast::hash(b"ret\0\0\0\0")));
    assert_eq!(hash(CLAMP), hash(&CLAMP.replace("top", "summit")));
}

#[test]
fn version_1_keeps_the_edits_that_it_left_out() {
    let bench = Bench::new(CLAMP, BCE);
    let edits = [
        (1, likely(&bench, 1, "top")),
        (2, HandEdit::MergeBlock { block: 99 }),
        (3, likely(&bench, 1, "mid")),
    ];
    let edits = edits.map(|(after, edit)| CountedEdit { after, edit }).into();
    let counted = Counted { from: None, edits, step: 3, blocks: vec![bench.id(0, "mid"), 99] };
    let anchored = counted.anchor(Ok((bench.source.clone(), bench.script.clone())), None);
    assert_eq!(anchored.blocks, [Some("%mid".into()), None]);
    let mut session = Bench { edits: anchored.edits, ..bench }.open();
    assert_eq!(session.fates.iter().map(|fate| fate.step).collect::<Vec<_>>(), [Some(2), None, None]);
    assert_eq!(session.walk.locate(&anchored.step.unwrap()).step, 3);
}

#[test]
fn a_click_is_judged_by_the_step_that_is_shown() {
    let bench = Bench::new(CLAMP, BCE);
    let mut walk = bench.walk();
    let query = quiz::Query { kind: "critical-edge".into(), step: 0, about: None };
    let options = walk.pose(&query).unwrap().options;
    let spot = options.iter().find(|option| option.label == "%top → %out").unwrap().spot.unwrap();
    let is_right = |step| walk.judge_spot(&query, step, spot).unwrap().unwrap().is_right;
    assert_eq!([0, 1, 2].map(is_right), [true, false, false]);
}

#[test]
fn a_rehearsal_finds_names_that_are_wrong() {
    let rehearse = |about: &str| {
        let query = quiz::Query { kind: "probability".into(), step: 0, about: Some(about.into()) };
        Bench::new(CLAMP, "").walk().rehearse(&query).map_err(|error| error.cause)
    };
    assert_eq!(rehearse("%mid"), Ok(()));
    assert_eq!(rehearse("middle").unwrap_err(), "the function has no block or value %middle");
    assert_eq!(rehearse("out").unwrap_err(), "%out does not suit a 'probability' question");
}
