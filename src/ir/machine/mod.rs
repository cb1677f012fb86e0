//! Machine code as a function: its blocks and edges, and each instruction as text.
//!
//! No pass reads it, so its instructions are all alike to the analyses, which see only the graph. A machine block
//! may end in several branches or in none. So each also ends in a terminator that holds its edges, and is not shown.

mod instruction;

use cranelift_entity::{EntityRef, SecondaryMap};
use smol_str::SmolStr;

pub use self::instruction::{MachineInstruction, block_number};
use super::lexer::{Kind, tokens};
use super::{
    Attachment, BlockId, Change, Constant, Edge, Function, InstId, Instruction, Name, Opcode, Position,
    Types, Value,
};
use crate::graph::Probability;

#[derive(Default)]
pub struct MachineCode {
    /// By their terminators, which keep their ids when a timeline renumbers the blocks.
    blocks: SecondaryMap<InstId, MachineBlock>,
    lines: SecondaryMap<InstId, MachineLine>,
}

#[derive(Clone, Default, PartialEq)]
pub struct MachineBlock {
    pub number: u32,
    /// The IR block that it came from.
    pub origin: Option<Name>,
    /// In bytes.
    pub alignment: Option<u64>,
    pub is_landing_pad: bool,
    /// One for each successor.
    pub probabilities: Vec<Probability>,
    /// If not, the successors share alike.
    pub states_probabilities: bool,
    /// Which successor it reaches by running off its end.
    pub fall_through: Option<usize>,
}

#[derive(Clone, Default)]
pub struct MachineLine {
    pub opcode: SmolStr,
    /// Without its place in the source.
    pub text: String,
    /// Without the details that bury it. Absent for a line that is nothing else, such as `DBG_VALUE`.
    pub brief: Option<String>,
    /// The function that it calls by name, with its `@`.
    pub callee: Option<SmolStr>,
}

/// A block as a reader hands it over.
pub struct MachineBlockParts {
    pub block: MachineBlock,
    /// Positions among the blocks.
    pub successors: Vec<usize>,
    pub lines: Vec<(MachineLine, Vec<Attachment>)>,
    /// Those of its terminator.
    pub attachments: Vec<Attachment>,
}

impl Function {
    /// `blocks` are in the order of emission, and there is at least one.
    pub fn of_machine_code(name: Name, attachments: Vec<Attachment>, blocks: Vec<MachineBlockParts>) -> Self {
        let mut function = Self::without_body(name, attachments);
        for (position, parts) in blocks.iter().enumerate() {
            let block = function.create_block(Name::Text(format!("bb.{}", parts.block.number).into()));
            match position.checked_sub(1) {
                Some(previous) => {
                    _ = function.apply(Change::PlaceBlock { block, after: Some(BlockId::new(previous)) })
                }
                None => function.entry = Some(block),
            }
        }
        let address = Value::Const(function.intern_constant(Constant::poison(Types::BOOL)));
        let mut code = MachineCode::default();
        for (position, parts) in blocks.into_iter().enumerate() {
            let block = BlockId::new(position);
            for (line, attachments) in parts.lines {
                code.lines[function.append(block, Opcode::Fence, attachments)] = line;
            }
            let inst = function.append(block, Opcode::IndirectBr, parts.attachments);
            let successors = parts.successors.into_iter().map(|to| Value::Block(BlockId::new(to)));
            for value in [address].into_iter().chain(successors) {
                function.apply(Change::PushOperand { inst, value, behind: None });
            }
            code.blocks[inst] = parts.block;
        }
        Self { machine: Some(code.into()), ..function }
    }

    fn append(&mut self, block: BlockId, opcode: Opcode, attachments: Vec<Attachment>) -> InstId {
        let inst = self.create_inst(Instruction { attachments, ..Instruction::new(opcode, Types::VOID) });
        self.apply(Change::PlaceInst { inst, at: Some(Position { block, before: None }) });
        inst
    }

    fn machine_code(&self) -> Option<&MachineCode> {
        // The page loads the full module for machine code.
        self.machine.as_deref().filter(|_| !cfg!(lean))
    }

    pub fn is_machine_code(&self) -> bool {
        self.machine_code().is_some()
    }

    /// Nothing in IR.
    pub fn machine_block(&self, block: BlockId) -> Option<&MachineBlock> {
        Some(&self.machine_code()?.blocks[self.terminator(block)])
    }

    /// Nothing in IR, and for the terminator that holds a block's edges.
    pub fn machine_line(&self, inst: InstId) -> Option<&MachineLine> {
        Some(&self.machine_code()?.lines[inst]).filter(|_| !self.opcode(inst).is_terminator())
    }

    /// Whether machine code takes the edge without a jump.
    pub fn falls_through(&self, edge: Edge) -> bool {
        self.machine_block(edge.from).is_some_and(|block| block.fall_through == Some(edge.index))
    }

    /// Whether an instruction takes time when the program runs, as far as its kind tells.
    pub fn is_work(&self, inst: InstId) -> bool {
        if self.is_machine_code() {
            self.machine_line(inst).is_some_and(|line| !line.is_free())
        } else {
            self.opcode(inst) != Opcode::Phi
        }
    }

    /// The IR block that a block is, or came from.
    pub fn origin(&self, block: BlockId) -> Option<&Name> {
        self.machine_block(block).map_or(Some(self.block_name(block)), |machine| machine.origin.as_ref())
    }
}

impl MachineLine {
    pub fn of(instruction: &MachineInstruction<'_>) -> Self {
        Self {
            opcode: instruction.opcode.into(),
            text: instruction.text(),
            brief: instruction.brief(),
            callee: instruction.callee().map(SmolStr::from),
        }
    }

    /// A line that is no instruction, such as a block's live-in registers.
    pub fn detail(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The first global that it names, with its `@`.
    pub fn symbol(&self) -> Option<&str> {
        let code = self.brief.as_deref()?.split(" :: ").next()?;
        tokens(code).find(|(token, _)| token.kind == Kind::Global).map(|(_, word)| word)
    }

    pub fn is_tail_call(&self) -> bool {
        ["TCRETURN", "TAIL"].iter().any(|part| self.opcode.contains(part))
    }

    /// ARM runs an instruction under a condition if it reads the flags in a predicate's place.
    pub fn is_predicated(&self) -> bool {
        self.brief.as_deref().is_some_and(|brief| brief.contains("$cpsr"))
    }

    /// It takes no time when the program runs.
    fn is_free(&self) -> bool {
        const FREE: [&str; 7] =
            ["PHI", "G_PHI", "EH_LABEL", "IMPLICIT_DEF", "KILL", "LIFETIME_START", "LIFETIME_END"];
        self.brief.is_none() || FREE.contains(&&*self.opcode)
    }
}
