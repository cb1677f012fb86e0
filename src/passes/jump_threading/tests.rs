use super::run;
use crate::analysis::Summary;
use crate::edit::{Context, Edit, Ledger, Outcome, Trace};
use crate::passes::Settings;
use crate::passes::tests::{check_steps, state};
use crate::random::{for_each_effectful_function, for_each_text, parse};

#[test]
fn every_step_verifies_and_can_be_undone() {
    let mut steps = 0;
    for_each_effectful_function(|module, function, _| {
        let start = state(module, &function);
        let mut trace = Trace::new(module, function);
        trace.record(module, |edit| run(edit, &Settings::default()));
        steps += trace.steps().len();
        check_steps(module, &mut trace, &start);
    });
    assert!(steps > 300, "{steps}");
}

/// To explain a loop header, the pass asks what LLVM does not.
#[test]
fn recording_does_not_change_the_result() {
    for_each_text(|text| {
        let (module, mut function) = parse(text);
        run(&mut Edit::silent(&module, &mut function), &Settings::default());
        let silent = state(&module, &function);
        let (module, function) = parse(text);
        let mut trace = Trace::new(&module, function);
        trace.record(&module, |edit| run(edit, &Settings::default()));
        assert_eq!(state(&module, trace.function()), silent);
    });
}

/// Each step's outcome, sentence and ledgers.
fn explained(text: &str) -> Vec<(Outcome, String, Vec<Ledger>)> {
    let (module, function) = parse(text);
    let mut trace = Trace::new(&module, function);
    trace.record(&module, |edit| run(edit, &Settings::default()));
    let sentences: Vec<_> = trace.steps().iter().map(|step| step.reason.sentence(trace.function())).collect();
    let explain = |(position, sentence)| {
        trace.seek(position);
        let function = trace.function();
        let summary = Summary::of(&module, function);
        let probabilities = &summary.probabilities;
        let frequencies = &summary.frequencies(&module, function, probabilities);
        let reason = &trace.steps()[position].reason;
        (
            reason.outcome(),
            sentence,
            reason.ledgers(&Context { module: &module, function, probabilities, frequencies }),
        )
    };
    sentences.into_iter().enumerate().map(explain).collect()
}

#[test]
fn a_step_gives_the_fact_and_where_it_came_from() {
    let steps = explained(include_str!("../../../www/samples/jump-threading/ranges.ll"));
    let (_, sentence, ledgers) = &steps[0];
    assert!(sentence.contains("%x is in [0, 9] (because %entry has branched to %digit)"), "{sentence}");
    // A call and a comparison.
    assert_eq!(ledgers[0].result, "cost 5 ≤ threshold 6");
}

#[test]
fn the_ledger_of_weights_takes_the_threaded_runs_from_one_edge() {
    let steps = explained(include_str!("../../../www/samples/jump-threading/weights.ll"));
    let ledger = &steps[0].2[1];
    assert_eq!(ledger.result, "1 − 0.3 threaded = 0.7");
    let figures: Vec<_> = ledger.rows.iter().map(|row| row.figures[..3].join(" ")).collect();
    assert_eq!(figures, ["0.4 0.1 14.29%", "0.6 0.6 85.71%"]);
}

#[test]
fn a_refusal_is_one_step_however_many_sweeps_there_are() {
    let sample = include_str!("../../../www/samples/jump-threading/cost.ll");
    // The merge that this brings about takes a second sweep.
    let steps = explained(&sample.replace("fine:\n", "fine:\n  br label %rest\nrest:\n"));
    let outcomes: Vec<_> = steps.iter().map(|step| step.0).collect();
    assert_eq!(outcomes, [Outcome::Refused, Outcome::Rewritten]);
    assert_eq!(steps[0].2[0].result, "cost 9 > threshold 6");
}

#[test]
fn steps_keep_the_names_of_their_time_when_the_entry_is_renamed() {
    let steps = explained(
        "define i32 @f() {\ntop:\n br i1 true, label %a, label %b\na:\n ret i32 1\nb:\n ret i32 2\n}",
    );
    assert!(steps[0].1.starts_with("The br in %top "), "{}", steps[0].1);
    assert!(steps[1].1.starts_with("%top leads only to %a"), "{}", steps[1].1);
}
