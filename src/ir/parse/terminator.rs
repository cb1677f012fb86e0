//! Terminators other than `invoke` and `callbr`.

use super::Parsed;
use super::body::Body;
use crate::error::Fault;
use crate::ir::{Detail, Instruction, Opcode, Types, Value};

impl Body<'_> {
    pub fn terminator(&mut self, inst: &mut Instruction) -> Parsed<()> {
        match inst.opcode {
            Opcode::Ret => match self.parser.ty()? {
                Types::VOID => {}
                ty => self.operand(ty)?,
            },
            Opcode::Resume => self.typed_operand().map(drop)?,
            Opcode::Br => {
                let is_conditional = self.typed_operand()? != Types::LABEL;
                if is_conditional {
                    self.further_successor()?;
                    self.further_successor()?;
                }
            }
            Opcode::Switch => inst.detail = self.switch()?,
            Opcode::IndirectBr => {
                self.typed_operand()?;
                self.parser.expect(b',')?;
                self.successor_list()?;
            }
            Opcode::CatchRet => {
                self.pad_operand("from")?;
                self.parser.expect_word("to")?;
                self.successor()?;
            }
            Opcode::CleanupRet => {
                self.pad_operand("from")?;
                self.unwind_destination()?;
            }
            Opcode::CatchSwitch => {
                inst.ty = Types::TOKEN;
                self.pad_operand("within")?;
                self.successor_list()?;
                let unwinds_to_caller = !self.unwind_destination()?;
                if !unwinds_to_caller {
                    // It is written last, but is the first successor.
                    self.operands[1..].rotate_right(1);
                }
                inst.detail = Detail::CatchSwitch { unwinds_to_caller };
            }
            _ => {}
        }
        Ok(())
    }

    pub fn successor(&mut self) -> Parsed<()> {
        self.parser.expect_word("label")?;
        self.operand(Types::LABEL)
    }

    fn further_successor(&mut self) -> Parsed<()> {
        self.parser.expect(b',')?;
        self.successor()
    }

    pub fn successor_list(&mut self) -> Parsed<()> {
        self.parser.expect(b'[')?;
        let earlier = self.operands.len();
        while self.parser.list_continues(b']', self.operands.len() == earlier)? {
            self.successor()?;
        }
        Ok(())
    }

    fn switch(&mut self) -> Parsed<Detail> {
        self.typed_operand()?;
        self.further_successor()?;
        self.parser.expect(b'[')?;
        let mut cases = Vec::new();
        while !self.parser.eat(b']') {
            let offset = self.parser.token.start;
            let ty = self.parser.ty()?;
            let Value::Const(case) = self.value(ty)? else {
                return Err(Fault::new(offset, "the value of a case must be a constant"));
            };
            cases.push(case);
            self.further_successor()?;
        }
        Ok(Detail::Cases(cases))
    }

    fn pad_operand(&mut self, preposition: &str) -> Parsed<()> {
        self.parser.expect_word(preposition)?;
        self.operand(Types::TOKEN)
    }

    /// `unwind label %x` or `unwind to caller`; says whether it was a block.
    fn unwind_destination(&mut self) -> Parsed<bool> {
        self.parser.expect_word("unwind")?;
        if self.parser.eat_word("to") {
            self.parser.expect_word("caller").map(|()| false)
        } else {
            self.successor().map(|()| true)
        }
    }
}
