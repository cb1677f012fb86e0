//! Machine code, through the public API. `make` in this folder writes the files with LLVM.

#[allow(dead_code, reason = "`cargo xtask conform` uses the rest")]
mod graphs;

use std::fs::read_to_string;

use cfgscope::{FindingKind, HotTable, Pipeline, Source, Walk};
use serde_json::{Value, json};

fn file(name: &str) -> String {
    read_to_string(format!("tests/machine/{name}")).unwrap()
}

fn walk(text: &str) -> Walk {
    Source::open(text).unwrap().with_machine_code().walk(0, &Pipeline::default()).unwrap()
}

fn picture(walk: &mut Walk, step: usize) -> Value {
    serde_json::to_value(walk.picture(step)).unwrap()
}

fn column(picture: &Value, table: &str, field: &str) -> Vec<Value> {
    picture[table].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

/// As "0>1 2>3", by the blocks' positions.
fn falling(picture: &Value) -> String {
    let edges = picture["edges"].as_array().unwrap().iter().filter(|edge| edge["fallthrough"] == true);
    edges.map(|edge| format!("{}>{}", edge["from"], edge["to"])).collect::<Vec<_>>().join(" ")
}

fn reports(walk: &mut Walk) -> Vec<Value> {
    walk.reports().map(|report| serde_json::to_value(report).unwrap()).collect()
}

#[test]
fn blocks_edges_probabilities_and_frequencies_are_llcs_on_each_target() {
    for name in ["x86-64", "aarch64", "riscv64", "wasm32", "flow", "inferred"] {
        let source = Source::open(&file(&format!("{name}.mir"))).unwrap();
        let expected = graphs::graphs(&file(&format!("{name}.out")));
        assert_eq!(source.functions().count(), expected.len());
        for (function, graph) in expected {
            let mut walk = source.walk(source.find(&function).unwrap(), &Pipeline::default()).unwrap();
            assert_eq!(graph.fault_of(&picture(&mut walk, 0)), None, "{function} in {name}");
        }
    }
}

#[test]
fn a_block_has_its_origin_its_alignment_and_the_count_of_its_ir() {
    let source = Source::open(&file("flow.mir")).unwrap();
    let [tangle, throwing] = [0, 1].map(|it| picture(&mut source.walk(it, &Pipeline::default()).unwrap(), 0));
    assert_eq!(
        (&tangle["blocks"][0]["count"], &tangle["blocks"][0]["origin"]),
        (&json!(1000.0), &json!("entry"))
    );
    assert_eq!(throwing["function"], "may throw");
    assert_eq!(column(&throwing, "blocks", "origin"), ["0", "1", "pad"]);
    assert_eq!(column(&throwing, "blocks", "pad"), [false, false, true]);
    assert_eq!(falling(&throwing), "0>1");
    assert_eq!(picture(&mut walk(&file("inferred.mir")), 0)["blocks"][5]["alignment"], 32);
}

#[test]
fn an_edge_falls_through_only_if_no_jump_takes_it() {
    assert_eq!(falling(&picture(&mut walk(&file("inferred.mir")), 0)), "0>1 1>2 2>3 5>6");
    // The block at 6 goes to the next through its jump table.
    assert_eq!(falling(&picture(&mut walk(&file("x86-64.mir")), 0)), "0>1 2>3 3>4 4>5 5>6 12>13");
    // WebAssembly's branches come to name depths in place of blocks, and nothing else changes.
    let mut wasm = walk(&file("wasm32.txt"));
    assert_eq!(wasm.last_step(), 1);
    assert!(falling(&picture(&mut wasm, 0)).starts_with("0>1 "));
    assert!(falling(&picture(&mut wasm, 1)).starts_with(&falling(&picture(&mut wasm, 0))));
}

#[test]
fn a_dump_takes_its_machine_steps_only_on_request() {
    // Its one print of IR is a module, as long as nobody asks for more.
    assert!(!Source::open(&file("after.txt")).unwrap().is_dump());
    let text = format!("{}{}", file("after.txt").split("# ***").next().unwrap(), file("after.txt"));
    let source = Source::open(&text).unwrap();
    let in_ir = source.walk(0, &Pipeline::default()).unwrap();
    assert_eq!(in_ir.last_step(), 0);
    assert_eq!(in_ir.warnings(), ["The dump goes on with 5 prints of machine IR, which --machine adds."]);

    let source = source.with_machine_code();
    let titles: Vec<_> = source.walk(0, &Pipeline::default()).unwrap().titles().collect();
    assert_eq!((titles.len(), &*titles[0]), (5, "X86 DAG->DAG Instruction Selection (x86-isel)"));
    assert!(source.after(0, usize::MAX).is_ok_and(|module| !module.is_dump()));
    let refusal = source.after(0, 3).err().unwrap().cause;
    assert!(refusal.contains("runs no pass") && refusal.ends_with("the last is 0"), "{refusal}");
}

#[test]
fn each_form_of_a_dump_gives_the_same_code() {
    let code = |picture: &Value| [column(picture, "blocks", "name"), column(picture, "blocks", "text")];
    let [mut after, mut diff, mut before] = ["after.txt", "diff.txt", "before.txt"].map(|it| walk(&file(it)));
    assert_eq!(code(&picture(&mut diff, 1)), code(&picture(&mut after, 5)));
    assert_eq!(code(&picture(&mut before, 0)), code(&picture(&mut after, 1)));
    assert_eq!(
        column(&picture(&mut diff, 0), "blocks", "name"),
        column(&picture(&mut after, 4), "blocks", "name")
    );
}

#[test]
fn blocks_are_followed_from_the_ir_and_across_renumbering() {
    let mut walk = walk(&file("after.txt"));
    let ir = picture(&mut walk, 0);
    for step in 1..=walk.last_step() {
        let machine = picture(&mut walk, step);
        for name in ["entry", "for.body", "if.then", "if.end", "for.inc", "for.cond.cleanup"] {
            let first = |picture: &Value, field| {
                picture["blocks"].as_array().unwrap().iter().find(|it| it[field] == name).unwrap()["id"]
                    .clone()
            };
            assert_eq!(first(&machine, "origin"), first(&ir, "name"), "%{name} after step {step}");
        }
    }
    let history = walk.explain("bb.4.for.body", None).unwrap();
    assert!(history.contains("It came from the IR block %for.body.") && history.contains("From sum.c:8:"));
    assert!(history.contains("made it machine code, with the same probabilities"), "{history}");
}

#[test]
fn placement_says_what_moved_and_what_that_is_worth() {
    let placement = reports(&mut walk(&file("after.txt"))).pop().unwrap();
    let summary = placement["summary"].as_str().unwrap();
    // The hint weighs 1 against 2,000.
    let moved =
        "%bb.5, which runs once in 2,001 trips, leaves the loop's body, so %bb.4 falls through to %bb.6.";
    assert!(summary.contains(moved), "{summary}");

    // By the profile, each of 100,000 trips takes three edges. Only that from the loop's test to its top is a jump
    // afterwards, and before so is that round the rare call.
    let sample = read_to_string("www/samples/llc/2-placement.mir").unwrap();
    let layout = reports(&mut walk(&sample)).pop().unwrap()["layout"].clone();
    let percent = |field: &Value| (field.as_f64().unwrap() * 100.0).round();
    assert_eq!(
        [&layout["before"], &layout["after"], &layout["jumps"][0]["share"]].map(percent),
        [33.0, 67.0, 33.0]
    );
    assert_eq!(layout["jumps"][0]["caption"], "99,950");
}

#[test]
fn hot_spots_have_the_lines_of_machine_code() {
    for text in [file("x86-64.mir"), file("after.txt")] {
        let hot = Source::open(&text).unwrap().with_machine_code().hot(&Pipeline::default(), None).unwrap();
        let runs = |line| {
            let spot = hot.spots(HotTable::Lines).iter().find(|spot| spot.source() == Some(("sum.c", line)));
            (spot.unwrap().estimate().unwrap() * 100.0).round() / 100.0
        };
        // The loop is entered in 5 of 8 calls for 32 trips. Line 3 is inlined into one of six ways of the switch.
        assert_eq!([8, 3, 9, 20].map(runs), [20.0, 3.33, 0.01, 1.0]);
        assert_eq!(hot.spots(HotTable::Loops).len(), 1);
    }
}

#[test]
fn the_audit_goes_on_through_machine_code() {
    let sample = read_to_string("www/samples/llc/2-placement.mir").unwrap();
    let audit = |text: &str| {
        let source = Source::open(text).unwrap().with_machine_code();
        let audit = source.check(&Pipeline::default(), &Default::default()).unwrap();
        audit.findings().iter().map(|it| (it.kind(), it.step(), it.executions())).collect::<Vec<_>>()
    };
    let in_last_print = |odds: &str| {
        let (earlier, later) = sample.rsplit_once("%bb.4(0x7fef9db2), %bb.3(0x0010624e)").unwrap();
        audit(&[earlier, odds, later].concat())
    };
    assert_eq!(audit(&sample), []);
    assert_eq!(in_last_print("%bb.3(0x0010624e), %bb.4(0x7fef9db2)"), []);
    assert_eq!(
        in_last_print("%bb.3(0x7fef9db2), %bb.4(0x0010624e)"),
        [(FindingKind::Swapped, 3, Some(100_000))]
    );
    assert_eq!(in_last_print("%bb.3, %bb.4"), [(FindingKind::Dropped, 3, Some(100_000))]);
    // A quarter of the trips now call what 50 did.
    assert_eq!(
        in_last_print("%bb.3(0x20000000), %bb.4(0x60000000)"),
        [(FindingKind::Shifted, 3, Some(24_950))]
    );

    // Without the nodes of its weights, the IR has only guesses to hold against the machine code.
    let is_node =
        |line: &&str| line.starts_with('!') || line.starts_with("; ModuleID") || line.starts_with("target ");
    let bare = sample.lines().filter(|line| !is_node(line) && !line.starts_with("source_filename"));
    assert_eq!(audit(&bare.collect::<Vec<_>>().join("\n")), []);

    // A file is held against its own IR.
    assert_eq!(audit(&file("flow.mir")), []);
    let turned = file("flow.mir").replace("i32 900, i32 100", "i32 100, i32 900");
    assert_eq!(audit(&turned), [(FindingKind::Swapped, 0, Some(1000))]);
}

#[test]
fn two_files_of_machine_code_are_compared() {
    let old = file("inferred.mir");
    let new = old.replace("%bb.4(3), %bb.6(1)", "%bb.4(1), %bb.6(3)");
    let pair = Source::compare([("old", &old), ("new", &new)]).unwrap();
    assert_eq!(pair.differences(), [cfgscope::Difference::Changed]);
    let audit = pair.check(&Pipeline::default(), &Default::default()).unwrap();
    assert_eq!(
        Vec::from_iter(audit.findings().iter().map(|it| (it.kind(), it.block()))),
        [(FindingKind::Swapped, "bb.5")]
    );
    assert_eq!(
        Source::compare([("a", &old), ("b", &old)]).unwrap().differences(),
        [cfgscope::Difference::Same]
    );
    assert!(
        Source::compare([("a", &old), ("b", &file("flow.ll"))])
            .err()
            .unwrap()
            .cause
            .contains("two of a kind")
    );
}

#[test]
fn a_function_reads_the_same_however_it_is_pasted() {
    let dump = file("after.txt");
    let print = &dump[dump.rfind("# Machine code").unwrap()..];
    let mir = file("x86-64.mir");
    for (text, body) in [(print, "bb.0.entry:"), (&mir, "  bb.0.entry:")] {
        let shape = |text: &str| {
            let picture = picture(&mut walk(text), 0);
            (column(&picture, "blocks", "text"), column(&picture, "edges", "probability"), falling(&picture))
        };
        let each_line = |start: &str| text.lines().map(|line| format!("{start}{line}\n")).collect::<String>();
        let forms = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            format!("It goes wrong here:\n\n```\n{text}```\nAny idea?\n"),
            each_line("> "),
            each_line("    "),
            text[text.find(body).unwrap()..].into(),
        ];
        for form in forms {
            assert_eq!(shape(&form), shape(text), "{}", &form[..200]);
        }
    }
}

#[test]
fn a_report_with_ir_and_then_a_print_opens_as_its_ir() {
    let (ir, print) =
        ("define void @f() {\n  ret void\n}\n", "# Machine code for function f:\nbb.0:\n  RET64\n");
    for report in [format!("{ir}\nllc makes of it:\n\n{print}"), format!("```\n{ir}```\n```\n{print}```\n")] {
        assert!(!Source::open(&report).unwrap().is_dump(), "{report}");
    }
}

#[test]
fn a_fault_has_its_line_its_column_and_its_cause() {
    let faults = [
        ("  RET64\n  bb.0:", "4:3", "expected a block's label"),
        ("  bb.0\n", "4:7", "expected ':'"),
        ("  bb.0 (align x):", "4:15", "expected an alignment"),
        ("  bb.0:\n  bb.0:", "5:3", "%bb.0 is defined twice"),
        ("  bb.0:\n    successors: %bb.7", "5:17", "the function has no block %bb.7"),
        ("  bb.0:\n    successors: %bb.0(0xg)", "5:23", "expected a probability"),
        ("  bb.0:\n    successors: %bb.0 %bb.0", "5:17", "expected a block"),
        ("  bb.0:\n    NOOP\n    successors: %bb.0", "6:5", "must come before"),
        ("  bb.0:\n    JMP_1 %bb.2", "5:11", "the function has no block %bb.2"),
        ("  bb.0:\n    $eax = 3", "5:12", "expected the name of a machine instruction"),
        ("  bb.0:\n    INLINEASM &\"é", "5:16", "no closing quote"),
        ("  bb.0:\n    MOV32rm $rip :: (load (s32)", "5:21", "is not closed"),
        ("  bb.0:\n...\n---\nname: f\nbody: |\n  bb.0:", "9:1", "@f is defined twice"),
    ];
    for (body, place, cause) in faults {
        let error = Source::open(&format!("---\nname: f\nbody: |\n{body}\n")).err().expect(body).to_string();
        assert!(error.starts_with(&format!("{place}: ")) && error.contains(cause), "{error}");
    }
    let ir = "--- |\n  define void @f( {\n...\n---\nname: f\nbody: |\n  bb.0:\n";
    assert!(walk(ir).warnings()[0].starts_with("The file's IR cannot be read (line "));
    assert!(
        cfgscope::opt(&file("flow.mir"), &Pipeline::default())
            .err()
            .unwrap()
            .cause
            .contains("no machine pass")
    );
}
