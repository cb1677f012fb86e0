//! Instructions other than terminators and calls, and the type of what each computes.

use super::Parsed;
use super::body::Body;
use crate::error::Fault;
use crate::ir::lexer::Kind;
use crate::ir::{Clause, Detail, Flag, Instruction, Opcode, Predicate, Type, TypeId, Types, vocabulary};

impl Body<'_> {
    /// Reads an instruction, and leaves its operands in `self.operands`.
    pub fn instruction(&mut self) -> Parsed<Instruction> {
        let is_tail = matches!(self.parser.word(), "tail" | "musttail" | "notail");
        let tail = if is_tail { self.parser.advance() } else { "" };
        let opcode =
            Opcode::from_keyword(self.parser.word()).filter(|&opcode| !is_tail || opcode == Opcode::Call);
        let wanted = if is_tail { "'call'" } else { "an instruction" };
        let opcode = opcode.ok_or_else(|| self.parser.expected_among(wanted, &mut Opcode::keywords()))?;
        self.parser.advance();

        let mut inst = Instruction::new(opcode, Types::VOID);
        match opcode {
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => self.call(&mut inst, tail)?,
            Opcode::CatchPad | Opcode::CleanupPad => self.funclet_pad(&mut inst)?,
            Opcode::LandingPad => inst.ty = self.landing_pad(&mut inst)?,
            Opcode::Fence => {}
            _ if opcode.is_terminator() => self.terminator(&mut inst)?,
            _ => {
                inst.flags = self.parser.flags(opcode);
                inst.ty = self.computation(&mut inst)?;
            }
        }
        self.suffix(&mut inst)?;
        while self.parser.eat(b',') {
            inst.attachments.push(self.parser.attachment()?);
        }
        Ok(inst)
    }

    fn computation(&mut self, inst: &mut Instruction) -> Parsed<TypeId> {
        use Opcode::*;
        match inst.opcode {
            ICmp | FCmp => return self.compare(inst),
            Phi => return self.phi(inst),
            Alloca => return self.alloca(inst),
            GetElementPtr => return self.element_pointer(inst),
            Load => {
                let ty = self.leading_type(Load)?;
                return self.further_operand().map(|_| ty);
            }
            _ => {}
        }
        let first = self.typed_operand()?;
        Ok(match inst.opcode {
            FNeg | Freeze => first,
            Store => self.further_operand().map(|_| Types::VOID)?,
            AtomicRmw => self.further_operand()?,
            Select => self.further_operand().and_then(|ty| self.further_operand().map(|_| ty))?,
            ExtractElement => self.further_operand().map(|_| self.parser.module.types.scalar(first))?,
            InsertElement => self.further_operand().and_then(|_| self.further_operand()).map(|_| first)?,
            ShuffleVector => {
                self.further_operand()?;
                let mask = self.further_operand()?;
                let types = &self.parser.module.types;
                types.shaped_like(mask, types.scalar(first))
            }
            CmpXchg => {
                let fields = vec![self.further_operand()?, Types::BOOL];
                self.further_operand()?;
                self.parser.module.types.intern(Type::Struct { fields, packed: false })
            }
            ExtractValue => self.indices(inst, first)?,
            InsertValue => self.further_operand().and_then(|_| self.indices(inst, first)).map(|_| first)?,
            VaArg => self.parser.expect(b',').and_then(|()| self.parser.ty())?,
            cast if cast.is_cast() => self.parser.expect_word("to").and_then(|()| self.parser.ty())?,
            _binary => self.parser.expect(b',').and_then(|()| self.operand(first)).map(|()| first)?,
        })
    }

    /// The type that a `load` or a `getelementptr` names before its pointer.
    fn leading_type(&mut self, opcode: Opcode) -> Parsed<TypeId> {
        let start = self.parser.token.start;
        let ty = self.parser.ty()?;
        let types = &self.parser.module.types;
        let is_value = matches!(self.parser.token.kind, Kind::Local | Kind::Global | Kind::Word);
        let (&Type::Pointer { pointee: Some(pointee), .. }, true) = (types.get(ty), is_value) else {
            return Ok(ty);
        };
        let remedy = format!("write '{} {}, {} …'", opcode.keyword(), types.text(pointee), types.text(ty));
        Err(Fault { offset: start, ..self.parser.old_syntax("3.6", &remedy) })
    }

    fn compare(&mut self, inst: &mut Instruction) -> Parsed<TypeId> {
        let predicate = Predicate::from_keyword(self.parser.word()).filter(|p| p.suits(inst.opcode));
        let example = if inst.opcode == Opcode::ICmp { "'eq' or 'slt'" } else { "'oeq' or 'ult'" };
        let predicate =
            predicate.ok_or_else(|| self.parser.expected(&format!("a predicate such as {example}")))?;
        inst.detail = Detail::Compare(predicate);
        self.parser.advance();
        let ty = self.typed_operand()?;
        self.parser.expect(b',')?;
        self.operand(ty)?;
        Ok(self.parser.module.types.shaped_like(ty, Types::BOOL))
    }

    fn phi(&mut self, inst: &mut Instruction) -> Parsed<TypeId> {
        let ty = self.parser.ty()?;
        let mut blocks = Vec::new();
        let mut has_more = self.parser.at(b'[');
        while has_more {
            self.parser.expect(b'[')?;
            self.operand(ty)?;
            self.parser.expect(b',')?;
            blocks.extend(self.value(Types::LABEL)?.as_block());
            self.parser.expect(b']')?;
            has_more = self.eat_operand_comma();
        }
        inst.detail = Detail::Incoming(blocks);
        Ok(ty)
    }

    fn alloca(&mut self, inst: &mut Instruction) -> Parsed<TypeId> {
        let allocated = self.parser.ty()?;
        inst.detail = Detail::Element(allocated);
        if self.parser.at(b',') && self.parser.starts_type(self.parser.peek()) {
            self.further_operand()?;
        }
        let start = self.parser.previous_end;
        let mut space = 0;
        while self.eat_operand_comma() {
            match self.parser.word() {
                "addrspace" => space = self.parser.address_space()?,
                "align" => self.parser.attribute().map(drop)?,
                _ => {
                    let mut known = ["align", "addrspace"].into_iter();
                    return Err(self.parser.expected_among("'align' or 'addrspace'", &mut known));
                }
            }
        }
        inst.suffix = self.parser.text_since(start);
        let module = &self.parser.module;
        Ok(if module.has_typed_pointers {
            module.types.pointer_to(allocated, space)
        } else {
            module.types.intern(Type::Pointer { pointee: None, space })
        })
    }

    fn element_pointer(&mut self, inst: &mut Instruction) -> Parsed<TypeId> {
        let mut element = self.leading_type(Opcode::GetElementPtr)?;
        inst.detail = Detail::Element(element);
        let base = self.further_operand()?;
        let mut shape = base;
        while self.eat_operand_comma() {
            let offset = self.parser.token.start;
            let index_type = self.typed_operand()?;
            let types = &self.parser.module.types;
            if types.shape(index_type).is_some() {
                shape = index_type;
            }
            // The first index steps over whole elements; the others go inside.
            if let [_, _, .., index] = self.operands[..]
                && !self.parser.module.lacks_fields(element)
            {
                let index = self.function.splat_value(index).map_or(u64::MAX, |index| index as u64);
                element =
                    types.member(element, index).ok_or_else(|| no_such_member(types, element, offset))?;
            }
        }
        let types = &self.parser.module.types;
        let pointer = match *types.get(types.scalar(base)) {
            Type::Pointer { pointee: Some(_), space } => types.pointer_to(element, space),
            _ => types.scalar(base),
        };
        Ok(types.shaped_like(shape, pointer))
    }

    /// Reads the path of an `extractvalue` or `insertvalue`, and returns the type at its end.
    fn indices(&mut self, inst: &mut Instruction, mut ty: TypeId) -> Parsed<TypeId> {
        self.parser.expect(b',')?;
        let mut indices = Vec::new();
        while indices.is_empty() || self.eat_operand_comma() {
            let offset = self.parser.token.start;
            let index: u32 = self.parser.number(Kind::Int, "an index")?;
            let types = &self.parser.module.types;
            let is_beyond = match *types.get(ty) {
                Type::Array { length, .. } => u64::from(index) >= length,
                _ => types.shape(ty).is_some(),
            };
            ty = types
                .member(ty, index.into())
                .filter(|_| !is_beyond)
                .ok_or_else(|| no_such_member(types, ty, offset))?;
            indices.push(index);
        }
        inst.detail = Detail::Indices(indices);
        Ok(ty)
    }

    fn landing_pad(&mut self, inst: &mut Instruction) -> Parsed<TypeId> {
        let ty = self.parser.ty()?;
        if self.parser.word() == "personality" {
            return Err(self.parser.old_syntax("3.6", "the personality belongs in the function's header"));
        }
        if self.parser.eat_word("cleanup") {
            inst.flags = Flag::CLEANUP.into();
        }
        let mut clauses = Vec::new();
        while matches!(self.parser.word(), "catch" | "filter") {
            clauses.push(if self.parser.advance() == "catch" { Clause::Catch } else { Clause::Filter });
            self.typed_operand()?;
        }
        inst.detail = Detail::Clauses(clauses);
        Ok(ty)
    }

    fn funclet_pad(&mut self, inst: &mut Instruction) -> Parsed<()> {
        inst.ty = Types::TOKEN;
        self.parser.expect_word("within")?;
        self.operand(Types::TOKEN)?;
        self.parser.expect(b'[')?;
        self.operand_list(b']').map(drop)
    }

    /// Atomic orderings and alignment.
    fn suffix(&mut self, inst: &mut Instruction) -> Parsed<()> {
        use Opcode::*;
        if !matches!(inst.opcode, Load | Store | Fence | CmpXchg | AtomicRmw) {
            return Ok(());
        }
        let start = self.parser.previous_end;
        let at = self.parser.token.start;
        if matches!(self.parser.word(), "syncscope" | "singlethread") {
            self.parser.attribute()?;
        }
        let mut orderings = Vec::new();
        while vocabulary::has(vocabulary::ORDERINGS, self.parser.word()) {
            orderings.push(self.parser.advance());
        }
        if !self.parser.starts_line()
            && vocabulary::nearest(self.parser.word(), &mut vocabulary::ORDERINGS.split(' ')).is_some()
        {
            return Err(self.parser.expected_among("an ordering", &mut vocabulary::ORDERINGS.split(' ')));
        }
        self.parser.check_orderings(
            inst.opcode,
            inst.has_flag(Flag::ATOMIC),
            &orderings,
            at.min(self.parser.previous_end),
        );
        if self.eat_operand_comma() {
            self.parser.expect_word("align")?;
            self.parser.alignment()?;
        }
        inst.suffix = self.parser.text_since(start);
        Ok(())
    }

    /// Eats a comma, unless it starts the metadata attachments.
    fn eat_operand_comma(&mut self) -> bool {
        self.parser.at(b',') && self.parser.peek().kind != Kind::Meta && self.parser.eat(b',')
    }
}

fn no_such_member(types: &Types, ty: TypeId, offset: usize) -> Fault {
    Fault::new(offset, format!("this index names no member of {}", types.text(ty)))
}
