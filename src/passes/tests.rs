use std::collections::HashMap;

use super::*;
use crate::edit::{Step, Trace, audit, is_critical};
use crate::ir::{BlockId, Opcode, Printer, Value};
use crate::random::{for_each_effectful_function, for_each_function, parse};
use crate::verify::verify;

fn text(module: &Module, function: &Function) -> String {
    Printer::stable(module, function).capture(Printer::function)
}

/// The text shows only the order of blocks' uses.
pub(super) fn state(module: &Module, function: &Function) -> String {
    let uses: Vec<Vec<_>> = function.locals().map(|value| function.uses(value).collect()).collect();
    format!("{}\n{uses:?}\n{}", text(module, function), function.name_suffix())
}

fn record<const N: usize>(module: &Module, function: Function, passes: [fn(&mut Edit<'_>); N]) -> Trace {
    let mut trace = Trace::new(module, function);
    trace.record(module, |edit| {
        for run in passes {
            run(edit);
        }
    });
    trace
}

/// Every step verifies and can be put into words, and winding back and forth restores everything.
pub(super) fn check_steps(module: &Module, trace: &mut Trace, start: &str) {
    let mut states = Vec::new();
    for position in (0..=trace.steps().len()).rev() {
        trace.seek(position);
        let function = trace.function();
        verify(module, function).unwrap();
        states.push(state(module, function));
        let Some(Step { reason, .. }) = trace.steps().get(position) else { continue };
        assert!(!reason.title(function).is_empty() && reason.sentence(function).ends_with('.'));
    }
    assert_eq!(states.last().unwrap(), start);
    for (position, expected) in states.iter().rev().enumerate() {
        trace.seek(position);
        assert_eq!(&state(module, trace.function()), expected);
    }
}

#[test]
fn every_step_verifies_and_can_be_undone_and_redone_exactly() {
    for_each_function(|module, function| {
        let start = state(module, &function);
        check_steps(module, &mut record(module, function, [spec_phis::run, break_crit_edges::run]), &start);
    });
}

#[test]
fn splitting_critical_edges_can_keep_lcssa_form() {
    let run = |edit: &mut Edit<'_>, pass: &Pass| {
        let Action::Transform { run, .. } = pass.action else { unreachable!() };
        run(edit, &Settings::default());
    };
    let mut broken_without = 0;
    for pass in [&break_crit_edges::PRESERVING_LCSSA, &break_crit_edges::PASS] {
        for_each_effectful_function(|module, mut function, _| {
            let mut edit = Edit::silent(module, &mut function);
            run(&mut edit, &lcssa::PASS);
            run(&mut edit, pass);
            audit::check_graph_analyses(&edit);
            let before = text(module, edit.function());
            run(&mut edit, &lcssa::PASS);
            let is_broken = text(module, edit.function()) != before;
            assert!(!is_broken || pass.name == break_crit_edges::PASS.name);
            broken_without += usize::from(is_broken);
        });
    }
    assert!(broken_without > 10);
}

#[test]
fn no_critical_edge_is_left_and_the_result_reads_back() {
    for_each_function(|module, mut function| {
        break_crit_edges::run(&mut Edit::silent(module, &mut function));
        assert!(
            !function
                .blocks()
                .flat_map(|block| function.edges(block))
                .any(|edge| is_critical(&function, edge))
        );
        // The order of predecessors, in the comments, is not written down.
        let without_comments =
            |text: String| text.lines().map(|line| line.split(';').next().unwrap()).collect::<String>();
        let (reread_module, reread) = parse(&text(module, &function));
        assert_eq!(
            without_comments(text(&reread_module, &reread)),
            without_comments(text(module, &function))
        );
    });
}

/// Runs a random function until it ends or has passed `fuel` of its `original` blocks. Returns those
/// blocks, and the result if there is one.
fn execute(
    function: &Function,
    original: usize,
    arguments: [u32; 2],
    mut fuel: usize,
) -> (Vec<BlockId>, Option<u32>) {
    let mut values: HashMap<Value, u32> = function.params.keys().map(Value::Param).zip(arguments).collect();
    let read = |values: &HashMap<Value, u32>, value| {
        function.int_value(value).map_or_else(|| values[&value], |int| int as u32)
    };
    let mut path = Vec::new();
    let mut from = function.entry();
    let mut block = function.entry();
    loop {
        if (block.as_u32() as usize) < original {
            path.push(block);
            fuel -= 1;
        }
        let arriving = |phi| function.incoming(phi).find(|entry| entry.1 == from).unwrap().0;
        let phis: Vec<_> =
            function.phis(block).map(|phi| (Value::Inst(phi), read(&values, arriving(phi)))).collect();
        values.extend(phis);
        for inst in function.insts(block).filter(|&inst| function.opcode(inst) != Opcode::Phi) {
            let operand = |index| read(&values, function.operand(inst, index));
            let successor = match function.opcode(inst) {
                Opcode::Unreachable => return (path, None),
                Opcode::Ret => return (path, Some(operand(0))),
                Opcode::Br => function.branch_condition(block).map_or(0, |_| 1 - operand(0) as usize),
                Opcode::Switch => Some(operand(0) as usize + 1)
                    .filter(|&i| i < function.successors(block).len())
                    .unwrap_or(0),
                opcode => {
                    let result = match opcode {
                        Opcode::Add => operand(0).wrapping_add(operand(1)),
                        Opcode::Xor => operand(0) ^ operand(1),
                        Opcode::UDiv => operand(0).checked_div(operand(1)).unwrap_or(0),
                        _ => operand(0),
                    };
                    values.insert(Value::Inst(inst), result);
                    continue;
                }
            };
            from = block;
            block = function.successors(block).nth(successor).unwrap();
        }
        if fuel == 0 {
            return (path, None);
        }
    }
}

#[test]
fn the_passes_keep_the_path_and_the_result() {
    let mut speculated_results = 0;
    for_each_function(|module, function| {
        let original = function.block_capacity();
        let runs = |function: &Function| {
            [[0, 0], [1, 1], [2, 0], [3, 1], [77, 0], [77, 1]]
                .map(|arguments| execute(function, original, arguments, 60))
        };
        let before = runs(&function);
        let trace = record(module, function, [spec_phis::run, loop_simplify::run, break_crit_edges::run]);
        assert_eq!(runs(trace.function()), before);
        speculated_results += usize::from(
            text(module, trace.function()).contains(".phi") && before.iter().any(|run| run.1.is_some()),
        );
    });
    assert!(speculated_results > 20);
}

#[test]
fn pipelines_are_read_as_opt_reads_them() {
    let stages = |text: &str| {
        let stages = text.parse::<Pipeline>().map_err(|error| error.cause)?.stages;
        Ok::<_, String>(
            stages
                .iter()
                .map(|stage| stage.iter().map(ToString::to_string).collect::<Vec<_>>().join("+"))
                .filter(|s| !s.is_empty())
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    assert_eq!(stages("").unwrap(), "");
    assert_eq!(stages("break-crit-edges, print<block-freq>").unwrap(), "break-crit-edges+print<block-freq>");
    assert_eq!(stages("verify,spec-phis,break-crit-edges").unwrap(), "verify spec-phis break-crit-edges");
    assert_eq!(
        stages("module(function(spec-phis,verify),function(verify))").unwrap(),
        "spec-phis+verify verify"
    );
    assert!(stages("function(spec-phis").unwrap_err().contains("brackets"));
    assert!(stages("verify)").unwrap_err().contains("brackets"));
    assert!(
        stages("loop(licm)")
            .unwrap_err()
            .starts_with("unknown pass 'licm'; the known passes are break-crit-edges, ")
    );
}
