//! What an instruction is. Its operands and its place are the `Function`'s business.

use smol_str::SmolStr;

use super::{
    Attachment, Attributes, BlockId, ConstId, Flag, Flags, Function, InstId, Name, Opcode, Predicate, TypeId,
    attribute_in, lexer,
};

/// Operands are in the order of the text, except for these:
///
/// | opcode | operands |
/// | --- | --- |
/// | `switch` | value, default, each case's destination |
/// | `call`, `invoke`, `callbr` | arguments, bundle operands, successors, callee |
/// | `catchswitch` | parent, unwind destination if any, handlers |
#[derive(Clone, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    pub ty: TypeId,
    /// Absent if the type is `void`.
    pub name: Option<Name>,
    pub flags: Flags,
    pub detail: Detail,
    /// What follows the operands: ` seq_cst, align 4`.
    pub suffix: SmolStr,
    pub attachments: Vec<Attachment>,
}

#[derive(Clone, Debug)]
pub enum Detail {
    None,
    Compare(Predicate),
    /// What an `alloca` allocates or a `getelementptr` indexes.
    Element(TypeId),
    /// Of `extractvalue` and `insertvalue`.
    Indices(Vec<u32>),
    /// The block that each operand of a phi comes from. These are not uses of the blocks.
    Incoming(Vec<BlockId>),
    /// The value of each case of a `switch`.
    Cases(Vec<ConstId>),
    Call(Box<Call>),
    /// One for each operand of a `landingpad`.
    Clauses(Vec<Clause>),
    CatchSwitch {
        unwinds_to_caller: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Call {
    /// `tail`, `musttail`, `notail` or nothing.
    pub tail: SmolStr,
    /// With the calling convention and the callee's address space.
    pub result_attributes: SmolStr,
    /// The result type, or the whole function type.
    pub written_type: TypeId,
    /// One for each argument.
    pub argument_attributes: Vec<SmolStr>,
    /// A `musttail` call may end its arguments with `...`.
    pub forwards_varargs: bool,
    pub attributes: Attributes,
    /// Each operand bundle's quoted tag and number of operands.
    pub bundles: Vec<(SmolStr, usize)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Clause {
    Catch,
    Filter,
}

impl Instruction {
    pub fn new(opcode: Opcode, ty: TypeId) -> Self {
        Self {
            opcode,
            ty,
            name: None,
            flags: Flags::default(),
            detail: Detail::None,
            suffix: SmolStr::default(),
            attachments: Vec::new(),
        }
    }

    pub fn attachment(&self, kind: &str) -> Option<&Attachment> {
        self.attachments.iter().find(|attachment| attachment.kind == kind)
    }

    /// Whether it has all of `flag`.
    pub fn has_flag(&self, flag: Flag) -> bool {
        self.flags.known.contains(flag)
    }

    /// What an `atomicrmw` does, such as `xchg` or `umax`.
    pub fn atomic_operation(&self) -> &str {
        self.flags.rest.rsplit(' ').next().unwrap_or_default()
    }

    /// Empty if it has a number for a name, or none.
    pub fn name_text(&self) -> &str {
        self.name.as_ref().map_or("", Name::text)
    }

    /// In bytes, if it is written.
    pub fn alignment(&self) -> Option<u64> {
        lexer::unsigned(attribute_in(&self.suffix, "align")?)
    }

    /// Of a load or a store: it is neither volatile nor atomic.
    pub fn is_simple(&self) -> bool {
        self.flags.is_empty()
    }

    /// Of a load or a store: it orders no other access.
    pub fn is_unordered(&self) -> bool {
        self.is_simple()
            || (!self.has_flag(Flag::VOLATILE) && attribute_in(&self.suffix, "unordered").is_some())
    }

    /// What an `alloca` allocates or a `getelementptr` indexes.
    pub fn element(&self) -> Option<TypeId> {
        if let Detail::Element(ty) = self.detail { Some(ty) } else { None }
    }

    pub fn call(&self) -> Option<&Call> {
        match &self.detail {
            Detail::Call(call) => Some(call),
            _ => None,
        }
    }

    pub fn call_mut(&mut self) -> Option<&mut Call> {
        match &mut self.detail {
            Detail::Call(call) => Some(call),
            _ => None,
        }
    }

    pub fn predicate(&self) -> Option<Predicate> {
        match self.detail {
            Detail::Compare(predicate) => Some(predicate),
            _ => None,
        }
    }

    pub fn incoming_blocks(&self) -> &[BlockId] {
        match &self.detail {
            Detail::Incoming(blocks) => blocks,
            _ => &[],
        }
    }
}

impl Call {
    /// The callee's address space, if the call names one.
    pub fn address_space(&self) -> Option<u32> {
        attribute_in(&self.result_attributes, "addrspace")?.parse().ok()
    }

    /// How many operands come before the successors and the callee.
    pub fn data_operands(&self) -> usize {
        self.argument_attributes.len() + self.bundles.iter().map(|(_, count)| count).sum::<usize>()
    }
}

impl Function {
    /// Whether an `alloca` is a part of the frame, at a fixed distance from the frame pointer.
    pub fn is_static_alloca(&self, alloca: InstId) -> bool {
        self.block_of(alloca) == Some(self.entry())
            && self.operands(alloca).all(|count| self.int_value(count).is_some())
            && !self.inst(alloca).has_flag(Flag::INALLOCA)
    }

    /// Whether a `getelementptr` stays at its base.
    pub fn has_zero_indices(&self, gep: InstId) -> bool {
        self.operands(gep).skip(1).all(|index| self.int_value(index) == Some(0))
    }
}
