use std::collections::HashMap;

use fastrand::Rng;

use super::report::rows::Fit;
use super::report::{FunctionReport, ModuleReport};
use super::{apply, counters, generate};
use crate::analysis::Summary;
use crate::edit::{Context, Edit, Evidence, Place, Trace};
use crate::ir::{Edge, Function, Module, Printer};
use crate::passes::Settings;
use crate::profile::{Profile, Record};
use crate::random::{for_each_text, parse};
use crate::verify::verify;

const PROGRAM: &str = include_str!("../../../tests/profiles/program.ll");
const PROFILE: &str = include_str!("../../../tests/profiles/program.proftext");

fn with_profile(profile: Profile) -> Settings {
    Settings { profile: Some(profile.into()), ..Settings::default() }
}

/// How often random walks from the entry to an exit pass each place.
fn wander(function: &Function) -> HashMap<Place, u64> {
    let mut rng = Rng::with_seed(1);
    let mut counts = HashMap::new();
    for _ in 0..20 {
        let mut block = function.entry();
        let mut path = vec![Place::Entry];
        while path.len() < 200 && function.successors(block).len() > 0 {
            let edge = Edge { from: block, index: rng.usize(..function.successors(block).len()) };
            path.extend([Place::Block(block), Place::Edge(edge)]);
            block = function.destination(edge);
        }
        if function.successors(block).len() == 0 {
            path.extend([Place::Block(block), Place::Exit(block)]);
            for place in path {
                *counts.entry(place).or_default() += 1;
            }
        }
    }
    counts
}

/// The true counts of some runs, and a profile with only their counters.
fn measure(text: &str) -> (HashMap<Place, u64>, Settings) {
    let (module, mut function) = parse(text);
    let placed = counters(&mut Edit::silent(&module, &mut function), &Settings::default()).unwrap();
    let truth = wander(&function);
    let values = placed.blocks.iter().map(|&block| truth.get(&Place::Block(block)).copied().unwrap_or(0));
    let mut profile = Profile::default();
    profile.add(&placed.name, placed.hash, Record { counters: values.collect(), ..Record::default() });
    (truth, with_profile(profile))
}

fn record(text: &str, pass: fn(&mut Edit<'_>, &Settings), settings: &Settings) -> (Module, Trace) {
    let (module, function) = parse(text);
    let mut trace = Trace::new(&module, function);
    trace.record(&module, |edit| pass(edit, settings));
    (module, trace)
}

fn places(function: &Function) -> impl Iterator<Item = Place> {
    let at = |block| {
        let exit = (function.successors(block).len() == 0).then_some(Place::Exit(block));
        function.edges(block).map(Place::Edge).chain(exit).chain([Place::Block(block)])
    };
    function.blocks().flat_map(at).chain([Place::Entry])
}

#[test]
fn every_count_is_recovered_from_the_counters() {
    for_each_text(|text| {
        let (truth, settings) = measure(text);
        let (_, trace) = record(text, apply::run, &settings);
        for place in places(trace.function()) {
            let mark = trace.carried().marks[&place];
            let (count, evidence) = mark.count.unwrap();
            assert_eq!(count, truth.get(&place).copied().unwrap_or(0), "{place:?}");
            let is_measured = mark.counter.is_some() || truth.is_empty();
            assert_eq!(evidence, if is_measured { Evidence::Measured } else { Evidence::Derived });
        }
    });
}

#[test]
fn each_edge_is_either_in_the_tree_or_counted() {
    for_each_text(|text| {
        let (_, trace) = record(text, generate::run, &Settings::default());
        let edges = places(trace.function()).filter(|place| !matches!(place, Place::Block(_)));
        let marks: Vec<_> = edges.map(|place| trace.carried().marks[&place]).collect();
        assert!(marks.iter().all(|mark| mark.in_tree == Some(mark.counter.is_none())));
        let in_tree = marks.iter().filter(|mark| mark.counter.is_none()).count();
        assert!(in_tree <= trace.function().blocks().count());
    });
}

#[test]
fn every_step_verifies_has_words_and_can_be_undone() {
    let check = |text: &str, settings: &Settings| {
        for pass in [generate::run, apply::run] {
            let (module, mut trace) = record(text, pass, settings);
            let print = |function: &Function| Printer::stable(&module, function).capture(Printer::function);
            let (silent_module, mut silent) = parse(text);
            let start = Printer::stable(&silent_module, &silent).capture(Printer::function);
            pass(&mut Edit::silent(&silent_module, &mut silent), settings);
            assert_eq!(
                print(trace.function()),
                Printer::stable(&silent_module, &silent).capture(Printer::function)
            );
            for position in (0..trace.steps().len()).rev() {
                trace.seek(position);
                let function = trace.function();
                let reason = &trace.steps()[position].reason;
                verify(&module, function).unwrap();
                let probabilities = &trace.carried().probabilities;
                let frequencies =
                    &Summary::of(&module, function).frequencies(&module, function, probabilities);
                let ledgers =
                    reason.ledgers(&Context { module: &module, function, probabilities, frequencies });
                assert!(ledgers.iter().all(|ledger| !ledger.title.is_empty()));
                assert!(reason.sentence(function).ends_with('.') && !reason.title(function).is_empty());
            }
            assert_eq!(print(trace.function()), start);
        }
    };
    let mut seen = 0;
    for_each_text(|text| {
        seen += 1;
        if seen % 20 == 0 {
            check(text, &measure(text).1);
        }
    });
    let indirect = include_str!("../../../tests/cases/pgo-gen-indirectbr.ll");
    check(indirect, &measure(indirect).1);
}

#[test]
fn what_follows_from_an_edge_that_cannot_be_counted_is_a_guess() {
    let text = "define void @f(i1 %c, ptr %p) {
        entry: br i1 %c, label %a, label %b
        a: indirectbr ptr %p, [label %x, label %y]
        b: indirectbr ptr %p, [label %x, label %y]
        x: ret void
        y: ret void }";
    let (_, trace) = record(text, apply::run, &measure(text).1);
    let evidence = |place| trace.carried().marks[&place].count.unwrap().1;
    let guesses = places(trace.function()).filter(|&place| evidence(place) == Evidence::Guessed);
    // The four critical edges form a cycle. One is taken for 0, and the other three follow from it.
    assert!(guesses.filter(|place| matches!(place, Place::Edge(_))).count() >= 4);
}

/// The expected values are those of `tests/profiles/program.c`.
#[test]
fn the_report_tells_where_the_time_went() {
    let settings = with_profile(Profile::read(PROFILE.as_bytes()).unwrap());
    let mut module = Module::index(PROGRAM).unwrap();
    let report = ModuleReport::of(&mut module, &settings, Module::parse_function).unwrap();
    let row = |name: &str| report.functions.iter().find(|row| row.name == name).unwrap();
    let counts = |name| (row(name).fit, row(name).entry_count.unwrap(), row(name).hottest_count.unwrap());
    assert_eq!(counts("work"), (Fit::Matched, 1.0, 101.0));
    assert_eq!(counts("twice"), (Fit::Matched, 75.0, 75.0));
    assert_eq!(counts("unused"), (Fit::NeverRan, 0.0, 0.0));
    assert!(row("twice").is_hot && row("unused").is_cold);
    assert_eq!((row("work").edges, row("work").edge_counters), (9, 3));
    assert_eq!((&*report.blocks[0].name, report.blocks[0].count), ("%for.cond", 101.0));

    let index = row("work").function;
    let function = module.parse_function(index).unwrap();
    let work = FunctionReport::of(&module, index, function, &settings).unwrap();
    let worst = &work.guesses[0];
    assert_eq!((&*worst.from, &*worst.to, worst.heuristic), ("%for.body", "%if.end", "Zero heuristic"));
    assert_eq!((worst.guessed, worst.measured, worst.misplaced), (0.625, 0.75, 12.5));
    assert_eq!(work.guesses[1].heuristic, "Loop heuristic");
    let values = work.sites.iter().flat_map(|site| &site.values).map(|value| (&*value.label, value.count));
    assert_eq!(
        values.collect::<Vec<_>>(),
        [("program.c;twice", 75.0), ("program.c;negate", 25.0), ("3", 25.0)]
    );
    let names: Vec<_> = work.views.iter().map(|view| &*view.file_name).collect();
    assert_eq!(
        names,
        ["PGOCounts_work.txt", "PGOCounts_work.dot", "PGORawCounts_work.txt", "PGORawCounts_work.dot"]
    );
}
