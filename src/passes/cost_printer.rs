//! `print<cost-model>`, letter for letter as LLVM 22 prints it.

use std::fmt::Write;

use super::printers::raw;
use super::{Action, Pass, Settings};
use crate::edit::Edit;
use crate::ir::Printer;
use crate::target::Machine;
use crate::target::cost::{Cost, CostKind, CostModel};

pub const PASS: Pass = Pass {
    name: "print<cost-model>",
    summary: "Prints each instruction's cost",
    action: Action::Print(print),
};

fn print(edit: &mut Edit<'_>, settings: &Settings, out: &mut String) {
    let module = edit.module();
    let function = edit.function();
    let machine = Machine::of(module, function, settings.triple.as_deref());
    let mut printer = Printer::renumbering(module, function);
    let _ = writeln!(out, "Printing analysis 'Cost Model Analysis' for function '{}':", raw(&function.name));
    for inst in function.blocks().flat_map(|block| function.insts(block)) {
        let cost = |kind| machine.instruction_cost(module, function, inst, kind);
        let finding = match settings.cost_kind.map(cost) {
            Some(Cost::INVALID) => "Invalid cost for instruction".into(),
            Some(cost) => format!("Found an estimated cost of {cost} for instruction"),
            None => format!("Found costs of {} for", all_kinds(cost)),
        };
        let text = printer.capture(|printer| {
            printer.instruction(inst);
            printer.attachments(inst, |_| true);
        });
        let _ = writeln!(out, "Cost Model: {finding}:   {text}");
    }
}

fn all_kinds(cost: impl Fn(CostKind) -> Cost) -> String {
    use CostKind::*;
    let [throughput, size, latency, both] = [Throughput, CodeSize, Latency, SizeAndLatency].map(cost);
    if [size, latency, both] == [throughput; 3] {
        throughput.to_string()
    } else {
        format!("RThru:{throughput} CodeSize:{size} Lat:{latency} SizeLat:{both}")
    }
}
