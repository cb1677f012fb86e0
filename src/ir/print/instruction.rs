//! One instruction.

use super::Printer;
use crate::ir::{Call, Clause, Detail, InstId, Opcode, Value};

const CONTINUATION: &str = "\n          ";

impl Printer<'_> {
    /// Without indentation or metadata. A `switch`, `invoke`, `callbr` or `landingpad` takes several lines.
    pub fn instruction(&mut self, id: InstId) {
        if let Some(written) = &self.function.written {
            return self.text(&written.texts[id]);
        }
        if self.function.is_machine_code() {
            return self.text(self.function.machine_line(id).map_or("", |line| &line.text));
        }
        let inst = self.function.inst(id);
        if inst.name.is_some() {
            self.value(Value::Inst(id));
            self.text(" = ");
        }
        if let Some(call) = inst.call().filter(|call| !call.tail.is_empty()) {
            self.text(&call.tail);
            self.text(" ");
        }
        self.text(inst.opcode.keyword());
        if inst.opcode != Opcode::LandingPad && !inst.flags.is_empty() {
            for word in inst.flags.words() {
                self.spaced(word);
            }
        }
        if let Some(call) = inst.call() {
            self.spaced(&call.result_attributes);
        }
        if !matches!(inst.opcode, Opcode::Unreachable | Opcode::Fence) {
            self.text(" ");
            self.operands(id);
        }
        self.text(&inst.suffix);
    }

    pub fn attachments(&mut self, inst: InstId, wanted: impl Fn(&str) -> bool) {
        for attachment in self.function.inst(inst).attachments.iter().filter(|a| wanted(&a.kind)) {
            self.text(", !");
            self.text(&attachment.kind);
            self.spaced(&attachment.node);
        }
    }

    fn operands(&mut self, id: InstId) {
        let function = self.function;
        let inst = function.inst(id);
        let operand = |index| function.operand(id, index);
        let from = |index| function.operands(id).skip(index);
        match (&inst.detail, inst.opcode) {
            (Detail::Call(call), _) => self.call(id, call),
            (Detail::Compare(predicate), _) => {
                self.text(predicate.keyword());
                self.text(" ");
                self.pair(operand(0), operand(1));
            }
            (Detail::Element(ty), _) => {
                self.ty(*ty);
                self.further(from(0));
            }
            (Detail::Indices(indices), _) => {
                self.list(from(0), Self::typed);
                for index in indices {
                    self.text(&format!(", {index}"));
                }
            }
            (Detail::Incoming(_), _) => {
                self.ty(inst.ty);
                self.text(" ");
                self.list(function.incoming(id), |printer, (value, block)| {
                    printer.text("[ ");
                    printer.list([value, Value::Block(block)], Self::value);
                    printer.text(" ]");
                });
            }
            (Detail::Cases(cases), _) => {
                self.list([operand(0), operand(1)], Self::typed);
                self.text(" [");
                for (&case, destination) in cases.iter().zip(from(2)) {
                    self.text("\n    ");
                    self.list([Value::Const(case), destination], Self::typed);
                }
                self.text("\n  ]");
            }
            (Detail::Clauses(clauses), _) => {
                self.ty(inst.ty);
                for word in inst.flags.words() {
                    self.continued(word);
                }
                for (clause, value) in clauses.iter().zip(from(0)) {
                    self.continued(if matches!(clause, Clause::Catch) { "catch " } else { "filter " });
                    self.typed(value);
                }
            }
            (Detail::CatchSwitch { unwinds_to_caller }, _) => {
                self.pad("within ", operand(0));
                self.bracketed(from(if *unwinds_to_caller { 1 } else { 2 }));
                self.unwind(from(1).next().filter(|_| !unwinds_to_caller));
            }
            (_, Opcode::CatchPad | Opcode::CleanupPad) => {
                self.pad("within ", operand(0));
                self.bracketed(from(1));
            }
            (_, Opcode::CatchRet) => {
                self.pad("from ", operand(0));
                self.text(" to ");
                self.typed(operand(1));
            }
            (_, Opcode::CleanupRet) => {
                self.pad("from ", operand(0));
                self.unwind(from(1).next());
            }
            (_, Opcode::IndirectBr) => {
                self.typed(operand(0));
                self.text(",");
                self.bracketed(from(1));
            }
            (_, Opcode::Load) => {
                self.ty(inst.ty);
                self.further(from(0));
            }
            (_, Opcode::Ret) if from(0).len() == 0 => self.text("void"),
            (_, opcode) if opcode.is_binary() => self.pair(operand(0), operand(1)),
            (_, opcode) if opcode.is_cast() || opcode == Opcode::VaArg => {
                self.typed(operand(0));
                self.text(if opcode.is_cast() { " to " } else { ", " });
                self.ty(inst.ty);
            }
            _ => self.list(from(0), Self::typed),
        }
    }

    fn call(&mut self, id: InstId, call: &Call) {
        let mut operands = self.function.operands(id);
        self.ty(call.written_type);
        self.text(" ");
        self.value(operands.next_back().expect("a call has a callee"));
        self.text("(");
        self.list(call.argument_attributes.iter().zip(&mut operands), |printer, (attributes, value)| {
            printer.ty(printer.function.type_of(value));
            printer.spaced(attributes);
            printer.text(" ");
            printer.value(value);
        });
        if call.forwards_varargs {
            self.text(if call.argument_attributes.is_empty() { "..." } else { ", ..." });
        }
        self.text(")");
        self.spaced(&call.attributes.text);
        if !call.bundles.is_empty() {
            self.text(" [ ");
            self.list(&call.bundles, |printer, (tag, count)| {
                printer.text(tag);
                printer.text("(");
                printer.list(operands.by_ref().take(*count), Self::typed);
                printer.text(")");
            });
            self.text(" ]");
        }
        if let Some(normal) = operands.next() {
            self.continued("to ");
            self.typed(normal);
            match self.function.opcode(id) {
                Opcode::Invoke => self.unwind(operands.next()),
                _ => self.bracketed(operands),
            }
        }
    }

    /// `TYPE A, B`
    fn pair(&mut self, left: Value, right: Value) {
        self.typed(left);
        self.text(", ");
        self.value(right);
    }

    fn further(&mut self, values: impl Iterator<Item = Value>) {
        for value in values {
            self.text(", ");
            self.typed(value);
        }
    }

    fn bracketed(&mut self, values: impl Iterator<Item = Value>) {
        self.text(" [");
        self.list(values, Self::typed);
        self.text("]");
    }

    fn continued(&mut self, text: &str) {
        self.text(CONTINUATION);
        self.text(text);
    }

    fn pad(&mut self, preposition: &str, pad: Value) {
        self.text(preposition);
        self.value(pad);
    }

    fn unwind(&mut self, destination: Option<Value>) {
        self.text(" unwind ");
        match destination {
            Some(block) => self.typed(block),
            None => self.text("to caller"),
        }
    }
}
