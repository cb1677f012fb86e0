//! The compact form that a function is compiled to: operations on the numbered words of its frame.

use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::number::{Input, Operation, Words};
use super::path::PathStep;
use super::shape::{Lanes, Shape};
use super::stop::{Go, Stop};
use crate::ir::{Clause, InstId, Opcode, TypeId};

/// A word of the frame. The parameters come first, then the instructions' results, then `Code::constants`.
pub type Slot = u32;
/// An index into `Code::edges`.
pub type EdgeId = u32;

#[derive(Default)]
pub struct Code {
    /// Which of the module's definitions this is.
    pub definition: usize,
    pub ops: Vec<Op>,
    /// The instruction that each op is for.
    pub origins: Vec<InstId>,
    pub edges: Vec<Edge>,
    pub parameter_words: usize,
    pub first_constant: usize,
    /// With room for temporaries among them.
    pub constants: Vec<u64>,
    pub is_watched: bool,
}

pub struct Edge {
    /// An index into `Code::ops`.
    pub target: usize,
    /// What the destination's phis do: copies to the first slot from the second, one after another.
    pub moves: Rc<[(Slot, Slot)]>,
    /// Only in the function that is watched, and not for an edge that instrumentation added.
    pub step: Option<PathStep>,
}

/// Integers of at most 64 bits.
#[derive(Clone, Copy)]
pub struct Narrow {
    pub to: Slot,
    pub a: Slot,
    pub b: Slot,
    pub bits: u32,
}

/// The common cases have ops of their own. `Compute` can do all that those up to `Double` do.
pub enum Op {
    Add(Narrow),
    Sub(Narrow),
    Mul(Narrow),
    And(Narrow),
    Or(Narrow),
    Xor(Narrow),
    Shl(Narrow),
    LShr(Narrow),
    AShr(Narrow),
    Equal(Narrow),
    NotEqual(Narrow),
    Below(Narrow),
    BelowOrEqual(Narrow),
    Less(Narrow),
    LessOrEqual(Narrow),
    SignExtend {
        to: Slot,
        from: Slot,
        from_bits: u32,
        bits: u32,
    },
    Select {
        to: Slot,
        condition: Slot,
        yes: Slot,
        no: Slot,
    },
    Double {
        opcode: Opcode,
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Compute(Box<Computation>),

    Move {
        to: Slot,
        from: Slot,
    },
    MoveMany {
        to: Slot,
        from: Slot,
        words: u32,
    },
    /// Fills the words from `to` on.
    Gather {
        to: Slot,
        from: Box<[Slot]>,
    },
    Extract {
        to: Slot,
        vector: Box<Place>,
        index: Slot,
    },
    Insert {
        vector: Box<Place>,
        from: Slot,
        index: Slot,
    },
    Bitcast {
        to: Slot,
        from: Slot,
        shapes: Box<[Rc<Shape>; 2]>,
    },

    /// `base + index * scale`, the index being signed.
    Index {
        to: Slot,
        base: Slot,
        index: Slot,
        scale: Slot,
        index_bits: u8,
        bits: u8,
    },
    Load {
        to: Slot,
        address: Slot,
        bits: u32,
    },
    Store {
        from: Slot,
        address: Slot,
        bits: u32,
    },
    LoadShape {
        to: Slot,
        address: Slot,
        shape: Rc<Shape>,
    },
    StoreShape {
        from: Slot,
        address: Slot,
        shape: Rc<Shape>,
    },
    Masked(Box<Masked>),

    /// Pays for a block. A run pauses only here.
    Charge(i64),
    Count {
        counter: u32,
        step: Slot,
    },
    Sample {
        site: u32,
        value: Slot,
    },

    Jump(EdgeId),
    Branch {
        condition: Slot,
        yes: EdgeId,
        no: EdgeId,
    },
    Switch(Box<Switch>),
    Control(Box<Control>),
}

/// Loads or stores the lanes whose mask is set.
pub struct Masked {
    pub is_store: bool,
    pub value: Place,
    pub mask: Place,
    /// Of each lane, or of the first.
    pub addresses: Place,
    /// The lanes that are set lie side by side in memory.
    pub is_compressed: bool,
    pub lane: Rc<Shape>,
}

pub struct Switch {
    pub value: Range<usize>,
    /// Sorted.
    pub cases: Vec<(Words, EdgeId)>,
    /// An `indirectbr` has none.
    pub default: Option<EdgeId>,
}

/// What needs more than the frame and memory.
pub enum Control {
    Call(Call),
    Return(Range<usize>),
    Resume(Range<usize>),
    Allocate {
        to: Slot,
        size: u64,
        count: Slot,
        align: u64,
    },
    /// Makes a `byval` parameter point to a copy.
    CopyArgument {
        slot: Slot,
        size: u64,
        align: u64,
    },
    NextArgument {
        to: Slot,
        list: Slot,
        ty: TypeId,
    },
    Stop(Box<Stop>),
}

pub struct Call {
    pub target: Target,
    pub arguments: Vec<Argument>,
    pub result: Range<usize>,
    /// Of a result that is a scalar or a vector.
    pub result_lanes: Option<Lanes>,
    /// The callee takes over the caller's frame.
    pub is_tail: bool,
    /// Of an `invoke`.
    pub normal: Option<EdgeId>,
    pub unwind: Option<(EdgeId, Rc<Pad>)>,
}

pub enum Target {
    /// By its number in the program.
    Direct(usize),
    Indirect(Slot),
    Intrinsic(Intrinsic),
}

/// Those that need the machine, and so cannot be ops.
#[derive(Clone, Copy)]
pub enum Intrinsic {
    MemMove,
    MemSet,
    Trap,
    VaStart,
    VaCopy,
    StackSave,
    StackRestore,
    TypeId,
    /// It asks about the host, of which a program is told nothing.
    Zero,
}

pub struct Argument {
    pub words: Range<usize>,
    pub ty: TypeId,
    pub lanes: Option<Lanes>,
    /// What a `byval` pointer points to.
    pub by_value: Option<TypeId>,
}

/// A `landingpad`.
pub struct Pad {
    pub result: Range<usize>,
    pub is_cleanup: bool,
    /// Each with the addresses of the types that it names.
    pub clauses: Vec<(Clause, Words)>,
}

/// A scalar or a vector in registers.
#[derive(Clone, Copy)]
pub struct Place {
    pub slot: Slot,
    pub lanes: Lanes,
}

impl Place {
    /// A scalar stands for every lane, and so does a vector's last for those that it lacks.
    pub fn lane(self, index: usize) -> Self {
        let skipped = index.min(self.lanes.count - 1) * self.lanes.scalar.words();
        Self { slot: self.slot + skipped as Slot, lanes: Lanes { count: 1, ..self.lanes } }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.slot as usize..self.slot as usize + self.lanes.words()
    }
}

/// An operation on each lane. With a scalar result that is also an operand, it reduces a vector.
pub struct Computation {
    pub operation: Operation,
    pub result: Place,
    pub operands: SmallVec<[Place; 3]>,
}

impl Computation {
    pub fn lanes(&self) -> usize {
        self.operands.iter().fold(self.result.lanes.count, |most, operand| most.max(operand.lanes.count))
    }

    pub fn run(&self, registers: &mut [u64]) -> Go {
        for lane in 0..self.lanes() {
            let mut inputs = [Input::NONE; 3];
            for (input, operand) in inputs.iter_mut().zip(&self.operands) {
                *input =
                    Input { words: &registers[operand.lane(lane).range()], scalar: operand.lanes.scalar };
            }
            let words = self.operation.apply(&inputs, self.result.lanes.scalar)?;
            for (to, word) in registers[self.result.lane(lane).range()].iter_mut().zip(words) {
                *to = word;
            }
        }
        Ok(())
    }
}
