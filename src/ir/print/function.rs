//! A whole function.

use super::Printer;
use crate::ir::{BlockId, Name, Value};

const COMMENT_COLUMN: usize = 50;

impl Printer<'_> {
    pub fn function(&mut self) {
        self.annotated_function(|_, _| {});
    }

    /// `annotate` may write lines after each block's label, and before each instruction.
    pub fn annotated_function(&mut self, mut annotate: impl FnMut(&mut Self, Value)) {
        self.header();
        for block in self.function.blocks() {
            self.label(block);
            annotate(self, Value::Block(block));
            self.block_body(block, &mut annotate);
        }
        self.text("}");
    }

    fn header(&mut self) {
        let function = self.function;
        self.text(&function.header.0);
        self.text("(");
        self.list(function.params.values(), |printer, param| {
            printer.ty(param.ty);
            printer.spaced(&param.attributes);
            printer.text(" %");
            printer.name(&param.name);
        });
        if function.variadic {
            self.text(if function.params.is_empty() { "..." } else { ", ..." });
        }
        self.text(")");
        self.spaced(&function.attributes.text);
        self.spaced(&function.header.1);
        for attachment in &function.attachments {
            self.text(" !");
            self.text(&attachment.kind);
            self.spaced(&attachment.node);
        }
        self.text(" {");
    }

    fn label(&mut self, block: BlockId) {
        let function = self.function;
        let name = function.block_name(block);
        let is_entry = block == function.entry();
        self.text("\n");
        if is_entry && matches!(name, Name::Numbered(_)) {
            return;
        }
        let start = self.out.len();
        self.name(name);
        self.text(":");
        if !is_entry {
            let padding = COMMENT_COLUMN.saturating_sub(self.out.len() - start).max(1);
            self.out.extend(std::iter::repeat_n(' ', padding));
            let mut predecessors = function.predecessors(block).peekable();
            self.text(if predecessors.peek().is_some() { "; preds = " } else { "; No predecessors!" });
            self.list(predecessors, Self::block);
        }
        self.text("\n");
    }

    fn block_body(&mut self, block: BlockId, annotate: &mut impl FnMut(&mut Self, Value)) {
        let function = self.function;
        for inst in function.insts(block) {
            for record in function.debug_records(inst) {
                self.text("    ");
                self.text(&record.kind);
                self.text("(");
                self.list(&record.operands, |printer, operand| printer.metadata(operand, true));
                self.text(")\n");
            }
            annotate(self, Value::Inst(inst));
            self.text("  ");
            self.instruction(inst);
            self.attachments(inst, |_| true);
            self.text("\n");
        }
    }
}
