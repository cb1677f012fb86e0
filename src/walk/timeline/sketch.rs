//! What of a print helps to find its blocks and instructions in the next print.

use std::hash::{BuildHasher, Hash, Hasher};

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxBuildHasher, FxHasher};
use smallvec::SmallVec;

use crate::ir::lexer::{Kind, tokens};
use crate::ir::{BlockId, Function, InstId, Module, Name, Opcode, Printer, Value};

pub struct Sketch {
    /// In the order of the text.
    pub order: Vec<BlockId>,
    pub blocks: SecondaryMap<BlockId, BlockSketch>,
    pub is_machine_code: bool,
}

#[derive(Clone, Default)]
pub struct BlockSketch {
    /// A number is no name: the next print may give it to another block.
    pub name: Option<Name>,
    /// Of a machine block, which has no name.
    pub number: Option<u32>,
    pub origin: Option<Name>,
    pub insts: Vec<InstSketch>,
    pub successors: Vec<BlockId>,
    pub predecessors: Vec<BlockId>,
}

#[derive(Clone)]
pub struct InstSketch {
    pub id: InstId,
    pub name: Option<Name>,
    pub opcode: Opcode,
    /// Of its opcode, be it a machine's.
    pub kind: u64,
    /// Of its text without numbered names.
    pub shape: u64,
    pub inputs: SmallVec<[InstId; 2]>,
}

impl Sketch {
    pub fn of(module: &Module, function: &Function) -> Self {
        let is_machine_code = function.is_machine_code();
        let name = |value| {
            function.name_of(value).filter(|name| !is_machine_code && matches!(name, Name::Text(_))).cloned()
        };
        let mut printer = Printer::stable(module, function);
        let mut inst = |id| InstSketch {
            id,
            name: name(Value::Inst(id)),
            opcode: function.opcode(id),
            kind: function
                .machine_line(id)
                .map_or(function.opcode(id) as u64, |line| FxBuildHasher.hash_one(&line.opcode)),
            shape: match function.machine_line(id) {
                Some(line) => machine_shape(line.brief.as_ref().unwrap_or(&line.text)),
                None => shape(&printer.capture(|printer| printer.instruction(id))),
            },
            inputs: function.operands(id).filter_map(Value::as_inst).collect(),
        };
        let mut blocks = SecondaryMap::new();
        for block in function.blocks() {
            blocks[block] = BlockSketch {
                name: name(Value::Block(block)),
                number: function.machine_block(block).map(|machine| machine.number),
                origin: function.machine_block(block).and_then(|machine| machine.origin.clone()),
                insts: function.insts(block).map(&mut inst).collect(),
                successors: function.successors(block).collect(),
                predecessors: function.predecessors(block).collect(),
            };
        }
        Self { order: function.blocks().collect(), blocks, is_machine_code }
    }

    pub fn insts(&self) -> impl Iterator<Item = (BlockId, &InstSketch)> {
        self.order.iter().flat_map(|&block| self.blocks[block].insts.iter().map(move |inst| (block, inst)))
    }
}

impl BlockSketch {
    pub fn shape(&self) -> u64 {
        FxBuildHasher.hash_one(self.insts.iter().map(|inst| inst.shape).collect::<Vec<_>>())
    }

    pub fn terminator(&self) -> &InstSketch {
        self.insts.last().expect("a block ends in a terminator")
    }
}

fn shape(text: &str) -> u64 {
    let mut hasher = FxHasher::default();
    for (token, word) in tokens(text) {
        let is_numbered =
            matches!(token.kind, Kind::Local | Kind::Meta | Kind::Hash) && word[1..].parse::<u32>().is_ok();
        (!is_numbered).then_some(word).hash(&mut hasher);
    }
    hasher.finish()
}

/// A virtual register keeps its number, and a block may not. Liveness comes and goes.
fn machine_shape(text: &str) -> u64 {
    let is_lasting = |word: &&str| !word.starts_with("%bb.") && !matches!(*word, "killed" | "dead" | "undef");
    let mut hasher = FxHasher::default();
    text.split(' ').filter(is_lasting).for_each(|word| word.hash(&mut hasher));
    hasher.finish()
}
