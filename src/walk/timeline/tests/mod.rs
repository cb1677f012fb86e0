//! Most dumps in `tests/dumps/` are LLVM 22's, and `make` there writes them.

mod blame;
mod remarks;

use crate::view::Moment;
use crate::walk::effects::Effect;
use crate::walk::history::{Happening, Thing};
use crate::{Source, Walk};

const INPUT: &str = include_str!("../../../../tests/dumps/input.ll");
/// Those that `-print-changed` prints `total` after.
const CHANGES: [&str; 7] = [
    "SROAPass",
    "InstCombinePass",
    "LoopSimplifyPass",
    "LCSSAPass",
    "LoopRotatePass",
    "LowerSwitchPass",
    "EarlyCSEPass",
];

pub fn dump(name: &str) -> String {
    std::fs::read_to_string(format!("tests/dumps/{name}.txt")).unwrap()
}

/// Of `remarks.c` at `-O2`.
pub fn clangs_dump() -> String {
    const GZIP_HEADER: usize = 10;
    let packed = std::fs::read("tests/dumps/remarks.txt.gz").unwrap();
    String::from_utf8(miniz_oxide::inflate::decompress_to_vec(&packed[GZIP_HEADER..]).unwrap()).unwrap()
}

pub fn walk_of(text: &str, function: &str) -> Walk {
    let source = Source::open(text).unwrap();
    source.walk(source.find(function).unwrap(), &Default::default()).unwrap()
}

/// The first of a pass.
pub fn step_of(walk: &Walk, pass: &str) -> usize {
    1 + walk.titles().position(|title| title == pass).unwrap()
}

fn timeline(text: &str) -> Walk {
    walk_of(text, "total")
}

fn titles(text: &str) -> Vec<String> {
    timeline(text).titles().collect()
}

fn block(walk: &mut Walk, name: &str) -> u32 {
    walk.at(0, |Moment { function, .. }| {
        function.blocks().find(|&block| function.block_name(block).text() == name).unwrap().as_u32()
    })
}

fn weight_events(text: &str, name: &str) -> Vec<String> {
    let mut walk = timeline(text);
    let block = block(&mut walk, name);
    walk.weight_history(0, block).into_iter().map(|row| format!("{} {}", row.title, row.event)).collect()
}

#[test]
fn every_form_gives_the_passes_that_changed_the_function() {
    for name in ["before-all", "changed", "diff", "module-scope"] {
        assert_eq!(titles(&dump(name)), CHANGES, "{name}");
        let mut walk = timeline(&dump(name));
        // The rotation merges the header away, and adds a preheader and an exit.
        assert_eq!(
            [0, 7].map(|step| walk.at(step, |moment| moment.function.blocks().count())),
            [7, 10],
            "{name}"
        );
    }
    // Nothing shows the function before the first pass.
    assert_eq!(titles(&dump("after-all")), CHANGES[1..]);
}

#[test]
fn warnings_colours_line_ends_and_machine_code_make_no_difference() {
    let warning = "input.c:3:7: warning: unused variable 'x'\n    3 |   int x;\n      |       ^\n1 \
         warning generated.\n";
    let machine =
        "# *** IR Dump After X86 LEA Fixup (x86-fixup-LEAs) ***:\n# Machine code for function total\n";
    for name in ["changed", "diff", "module-scope"] {
        let noisy = dump(name).replace("*** IR Dump", &format!("{warning}\u{1b}[0m*** IR Dump")) + machine;
        let mut walk = timeline(&noisy.replace('\n', "\r\n"));
        assert_eq!(walk.titles().collect::<Vec<_>>(), CHANGES, "{name}");
        assert!(walk.warnings().last().unwrap().contains("1 print of machine IR"));
        assert_eq!(walk.picture(7).to_dot(), timeline(&dump(name)).picture(7).to_dot());
    }
}

#[test]
fn a_loop_alone_is_said_to_be_so() {
    let walk = timeline(&dump("changed"));
    let reasons: Vec<_> = walk.reasons().collect();
    assert!(
        reasons[4].contains("prints only that loop")
            && reasons[5].contains("with the work of LoopRotatePass")
    );
    assert!(walk.timeline().unwrap().idle_passes(2).eq(["DCEPass"]));
}

#[test]
fn a_weight_history_names_the_pass_that_dropped_or_swapped_them() {
    let whole = dump("module-scope");
    assert_eq!(weight_events(&whole, "body"), ["Start has weights", "LowerSwitchPass dropped the weights"]);
    assert_eq!(
        weight_events(&whole, "entry")[1],
        "InstCombinePass swapped the successors, and the weights with them"
    );
    let forgetful = whole.replace("i32 1, i32 1000}", "i32 1000, i32 1}");
    assert_eq!(weight_events(&forgetful, "entry")[1], "InstCombinePass swapped the weights");
}

#[test]
fn a_node_is_never_taken_from_another_print() {
    let events = weight_events(&dump("changed"), "body");
    assert_eq!(
        events,
        ["Start has weights", "SROAPass this print lacks the node !1", "LowerSwitchPass dropped the weights"]
    );
    let picture = timeline(&dump("changed")).picture(1).to_dot();
    assert!(picture.contains("default 50%?") && !picture.contains("default 99%"));
}

#[test]
fn blocks_and_values_are_followed_with_names_and_without() {
    use Happening::*;
    let mut named = timeline(&dump("module-scope"));
    let mut nameless = timeline(&dump("nameless"));
    let sum = named.look_up(0, "%old").unwrap().thing.unwrap();
    assert_eq!(named.history(sum), [(0, Given), (1, Removed)]);
    for name in ["die", "rare", "head"] {
        let id = block(&mut named, name);
        let fate = |events: Vec<(usize, Happening)>| {
            events.into_iter().filter(|event| event.1 == Removed).map(|event| event.0).next()
        };
        // The first step there takes the names away, and blocks have their ids in the order of the text.
        let stripped = nameless.at(1, |moment| moment.function.blocks().nth(id as usize).unwrap().as_u32());
        assert_eq!(
            fate(nameless.history(Thing::Block(stripped))),
            fate(named.history(Thing::Block(id))).map(|step| step + 1),
            "{name}"
        );
    }
    // Renumbering alone is no change: only the switch's block and its successors' phis differ.
    let summary = |walk: &mut Walk, step| walk.account(step, &Default::default(), &[]).unwrap().reason;
    assert_eq!(summary(&mut nameless, 7), summary(&mut named, 6));
}

#[test]
fn our_passes_run_from_any_point_with_the_declarations_of_the_module() {
    let module = Source::open(&dump("changed")).unwrap().after(0, 1).unwrap();
    let mut walk = module.walk(0, &"break-crit-edges".parse().unwrap()).unwrap();
    assert_eq!(walk.titles().collect::<Vec<_>>(), ["Split %entry → %head", "Split %body → %step"]);
    assert!(walk.at(0, |moment| moment.module.source.contains("declare void @fail() noreturn")));
}

#[test]
fn a_print_that_cannot_be_read_is_reported_and_passed_over() {
    let text = dump("module-scope").replacen("br i1 %given.not", "br i1 %lost", 1);
    let line = text.lines().position(|line| line.contains("%lost")).unwrap() + 1;
    let mut walk = timeline(&text);
    assert!(
        walk.account(2, &Default::default(), &[])
            .unwrap()
            .reason
            .contains(&format!("line {line}: no value %lost"))
    );
    assert!(walk.picture(3).to_dot().contains("head.preheader"));
}

#[test]
fn two_files_open_at_a_function_that_differs() {
    let source =
        Source::compare([("a.ll", INPUT), ("b.ll", &INPUT.replace("mul i32 %x, 2", "shl i32 %x, 1"))])
            .unwrap();
    let mut walk = source.walk(source.default_function().unwrap(), &Default::default()).unwrap();
    assert_eq!(
        walk.account(1, &Default::default(), &[]).unwrap().reason,
        "From a.ll to b.ll: 1 block changed."
    );
    assert_eq!(source.walk(0, &Default::default()).unwrap().last_step(), 0);
}

#[test]
fn the_steps_that_change_the_graph_or_the_weights_are_told_apart() {
    let mut walk = timeline(&dump("module-scope"));
    let mut passes =
        |effect| -> Vec<_> { walk.steps_with(effect).into_iter().map(|step| CHANGES[step - 1]).collect() };
    assert_eq!(passes(Effect::Graph), ["LoopSimplifyPass", "LoopRotatePass", "LowerSwitchPass"]);
    // InstCombine turns a branch round with its weights, and the rotated branch has none.
    assert_eq!(passes(Effect::Weights), ["LowerSwitchPass"]);
}
