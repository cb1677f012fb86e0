//! Reading on after a fault, so that a wrong body still has a graph and all of its faults are listed.

use std::ops::Range;

use super::Parsed;
use super::body::Body;
use crate::error::Fault;
use crate::ir::lexer::{Kind, Token};
use crate::ir::{
    BlockId, Change, Constant, Gravity, InstId, Instruction, Name, Opcode, Position, Types, Value,
};

/// What a statement's text tells without being understood.
#[derive(Default)]
struct Skimmed {
    name: Option<Name>,
    opcode: Option<Opcode>,
    targets: Vec<(Name, usize)>,
}

/// An instruction's text, and whether the instruction is only a stand-in for it.
pub struct Statement {
    pub inst: InstId,
    /// Empty for a terminator that is missing, and at 0 if its whole block is.
    pub span: Range<usize>,
    pub is_read: bool,
}

impl Body<'_> {
    /// Each statement that cannot be read leaves a stand-in, which has successors and no other operands.
    pub fn recover_blocks(&mut self, end: usize) -> Parsed<Vec<Statement>> {
        self.parser.expect(b'{')?;
        let mut statements = Vec::new();
        let mut last = None;
        while self.is_inside(end) && self.parser.word() != "uselistorder" {
            let block = self.recover_label();
            self.append(block, &mut last);
            loop {
                let statement = self.recover_statement(block, end);
                let inst = statement.inst;
                self.function.apply(Change::PlaceInst { inst, at: Some(Position { block, before: None }) });
                statements.push(statement);
                if self.function.opcode(inst).is_terminator() {
                    break;
                }
            }
        }
        if last.is_none() {
            return Err(self.parser.fault("a function's body needs at least one block"));
        }
        while self.parser.eat_word("uselistorder") {
            let start = self.parser.token.start;
            if let Err(fault) = self.use_order() {
                self.recover_from(fault, start, end);
            }
        }
        if self.is_inside(end) {
            self.parser.note(Gravity::Fault, self.parser.expected("'}'"));
        }
        for fault in self.locals.undefined() {
            self.parser.note(Gravity::Fault, fault);
        }
        // An edge to a block that is never defined is drawn too.
        for block in self.function.blocks.keys() {
            if !self.function.has_block(block) {
                self.append(block, &mut last);
                let inst = self.stand_in(Opcode::Unreachable, Vec::new());
                self.function.apply(Change::PlaceInst { inst, at: Some(Position { block, before: None }) });
                statements.push(Statement { inst, span: 0..0, is_read: false });
            }
        }
        Ok(statements)
    }

    /// `end` is just past the body's closing brace.
    fn is_inside(&self, end: usize) -> bool {
        self.parser.token.end < end
    }

    fn append(&mut self, block: BlockId, last: &mut Option<BlockId>) {
        match last.replace(block) {
            None => self.function.entry = Some(block),
            after => drop(self.function.apply(Change::PlaceBlock { block, after })),
        }
    }

    fn recover_label(&mut self) -> BlockId {
        let token = self.parser.token;
        let name = (token.kind == Kind::Label).then(|| self.parser.current_name().ok()).flatten();
        self.label().map(|(block, _)| block).unwrap_or_else(|fault| {
            self.parser.note(Gravity::Fault, fault);
            self.parser.seek(if token.kind == Kind::Label { token.end } else { token.start });
            let name = name.unwrap_or_else(|| Name::Text("?".into()));
            let defined = self.define(&name, Types::LABEL, token.start).ok().and_then(Value::as_block);
            defined.unwrap_or_else(|| self.function.create_block(name))
        })
    }

    fn recover_statement(&mut self, block: BlockId, end: usize) -> Statement {
        while self.parser.token.kind == Kind::Hash && self.is_inside(end) {
            let start = self.parser.token.start;
            if let Err(fault) = self.debug_record() {
                self.recover_from(fault, start, end);
            }
        }
        let start = self.parser.token.start;
        if !self.is_inside(end) || self.parser.token.kind == Kind::Label {
            let fault = self.lacks_terminator(self.function.block_name(block));
            self.parser.note(Gravity::Fault, fault);
            let inst = self.stand_in(Opcode::Unreachable, Vec::new());
            return Statement { inst, span: start..start, is_read: false };
        }
        let fault = match self.statement() {
            Ok(inst) if self.parser.previous_end < end => {
                return Statement { inst, span: start..self.parser.previous_end, is_read: true };
            }
            Ok(_) => Fault::new(start, "this instruction runs past the end of its function"),
            Err(fault) => fault,
        };
        let Skimmed { name, opcode, targets } = self.recover_from(fault, start, end);
        if let Some(name) = name {
            self.locals.excuse(name);
        }
        let types = &self.parser.module.types;
        let resolve =
            |(name, at)| self.locals.resolve(&mut self.function, types, name, Types::LABEL, at).ok();
        let successors: Vec<_> = targets.into_iter().filter_map(resolve).collect();
        let ends_block = !self.is_inside(end) || self.parser.token.kind == Kind::Label;
        let opcode = match (opcode, successors.len()) {
            (Some(Opcode::Br), 1 | 2) => Opcode::Br,
            (_, 1..) => Opcode::IndirectBr,
            (Some(opcode), _) if opcode.is_terminator() => Opcode::Unreachable,
            (None, _) if ends_block => Opcode::Unreachable,
            (Some(opcode), _) if opcode == Opcode::Phi || opcode.is_pad() => opcode,
            _ => Opcode::Fence,
        };
        let inst = self.stand_in(opcode, successors);
        self.function.insts[inst].source_offset = start;
        Statement { inst, span: start..self.parser.previous_end, is_read: false }
    }

    /// Notes the fault, and moves past the statement that begins at `start`.
    fn recover_from(&mut self, fault: Fault, start: usize, end: usize) -> Skimmed {
        let fault = self.parser.blame(fault);
        self.parser.note(Gravity::Fault, fault);
        self.operands.clear();
        self.parser.seek(start);
        let mut skimmed = Skimmed::default();
        if self.parser.token.kind == Kind::Local && self.parser.peek().kind == Kind::Punct(b'=') {
            skimmed.name = self.parser.current_name().ok();
        }
        let mut previous = None::<Token>;
        let mut open_lists = 0usize;
        while self.is_inside(end) && !previous.is_some_and(|last| self.starts_statement(last, open_lists)) {
            let token = self.parser.token;
            match token.kind {
                Kind::Word => skimmed.opcode = skimmed.opcode.or(Opcode::from_keyword(self.parser.text())),
                Kind::Local if previous.is_some_and(|last| self.parser.text_of(last) == "label") => {
                    skimmed.targets.extend(self.parser.current_name().ok().map(|name| (name, token.start)));
                }
                Kind::Punct(b'[') => open_lists += 1,
                Kind::Punct(b']') => open_lists = open_lists.saturating_sub(1),
                _ => {}
            }
            self.parser.advance();
            previous = Some(token);
        }
        skimmed
    }

    fn starts_statement(&self, previous: Token, open_lists: usize) -> bool {
        let parser = &self.parser;
        let is_assignment = parser.token.kind == Kind::Local && parser.peek().kind == Kind::Punct(b'=');
        let is_continued = matches!(previous.kind, Kind::Punct(b',' | b'='))
            || parser.at(b'[')
            || matches!(parser.word(), "to" | "unwind" | "cleanup" | "catch" | "filter");
        let is_new_line = parser.token.kind == Kind::Label
            || Opcode::from_keyword(parser.word()).is_some()
            || open_lists == 0 && !is_continued;
        is_assignment || parser.starts_line() && is_new_line
    }

    fn stand_in(&mut self, opcode: Opcode, successors: Vec<Value>) -> InstId {
        let inst = self.function.create_inst(Instruction::new(opcode, Types::VOID));
        let chooses = opcode == Opcode::IndirectBr || successors.len() > 1;
        let choice =
            chooses.then(|| Value::Const(self.function.intern_constant(Constant::poison(Types::BOOL))));
        for value in choice.into_iter().chain(successors) {
            self.function.apply(Change::PushOperand { inst, value, behind: None });
        }
        inst
    }
}
