//! What the audit notes of a function on one side of a step: its choices with their weights, and how often
//! each block and each effect runs.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::condition::{Test, Values, hash, hash_of_set};
use crate::analysis::effects::{Effects, is_speculatable};
use crate::analysis::{Cfg, Dominators, Probabilities, Rule, Summary};
use crate::ir::{Attachment, BlockId, Function, InstId, MISSING_NODE, Module, Name, Opcode, Value};

pub struct Census<'a> {
    pub module: &'a Module,
    pub name: Name,
    pub entry_count: Profile<u64>,
    pub cfg: Cfg,
    pub dominators: Dominators,
    pub blocks: SecondaryMap<BlockId, Block>,
    pub choices: Vec<Choice>,
    pub effects: Vec<Effect>,
    pub instructions: usize,
    /// The print lacks a `!prof` node, so its frequencies are not LLVM's.
    pub hides_weights: bool,
}

/// What a `!prof` attachment says.
#[derive(Clone, PartialEq)]
pub enum Profile<T> {
    Absent,
    /// A pass has said that it cannot know.
    Waived,
    /// The print lacks its node.
    Hidden,
    Known(T),
}

#[derive(Clone, Default)]
pub struct Block {
    pub name: Option<Name>,
    /// For each call.
    pub frequency: f64,
    /// No weight of 0 stands between it and the entry.
    pub may_run: bool,
    /// Of its opcodes and callees.
    pub shape: u64,
    /// Of the probabilities of its edges, if a heuristic has a part in them.
    pub guess: Option<u64>,
    pub location: Location,
}

/// A `!dbg`, or none.
pub type Location = Option<Attachment>;

/// A branch, a switch or a select.
pub struct Choice {
    pub key: InstId,
    pub opcode: Opcode,
    pub block: BlockId,
    /// A select that has a name is surely the same as its namesake.
    pub is_named: bool,
    pub weights: Profile<Vec<u32>>,
    pub test: Test,
    pub parts: SmallVec<[u64; 4]>,
    pub look: u64,
    /// Its arms or, for a switch, the values of its cases.
    pub operands: SmallVec<[u64; 2]>,
    pub location: Location,
}

/// A call or a store, which no pass may make run more or less often unless it copies or merges it.
pub struct Effect {
    pub key: InstId,
    pub block: BlockId,
    pub kind: EffectKind,
    pub constant_operands: u64,
    pub location: Location,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum EffectKind {
    /// An indirect one has no name.
    Call(Option<Name>),
    Store,
    /// Any other that writes memory.
    Other,
}

impl<T> Profile<T> {
    fn of(module: &Module, attachments: &[Attachment], known: Option<T>) -> Self {
        let mut nodes = attachments.iter().filter(|attachment| attachment.kind == "prof");
        match known {
            Some(known) => Self::Known(known),
            None if module.has_unknown_profile(attachments) => Self::Waived,
            None if nodes
                .any(|it| module.node_text(&it.node).is_some_and(|it| it.starts_with(MISSING_NODE))) =>
            {
                Self::Hidden
            }
            None => Self::Absent,
        }
    }

    pub fn known(&self) -> Option<&T> {
        if let Self::Known(known) = self { Some(known) } else { None }
    }

    pub fn is_given(&self) -> bool {
        matches!(self, Self::Known(_) | Self::Hidden)
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }
}

impl<'a> Census<'a> {
    pub fn of(module: &'a Module, values: Values<'_>) -> Self {
        let function = values.function;
        let summary = Summary::of(module, function);
        let frequencies = summary.frequencies(module, function, &summary.probabilities);
        // LLVM's own figures in an irreducible loop change when an edge is split.
        let exact = frequencies.exact(function, &summary.cfg, &summary.probabilities);
        let is_unsolved = exact.is_none() && !frequencies.irreducible_headers().is_empty();
        let (mut blocks, mut choices, mut effects) =
            (SecondaryMap::<_, Block>::new(), Vec::new(), Vec::new());
        let mut instructions = 0;
        for &block in summary.cfg.reverse_postorder() {
            let insts = || function.insts(block);
            choices.extend(insts().filter_map(|inst| Choice::of(module, values, block, inst)));
            effects.extend(insts().filter_map(|inst| Effect::of(module, values, block, inst)));
            instructions += insts().filter(|&inst| function.opcode(inst) != Opcode::Phi).count();
            let llvms = if is_unsolved { f64::NAN } else { frequencies.relative(block).to_f64() };
            blocks[block] = Block {
                name: Some(function.block_name(block).clone()),
                frequency: exact.as_ref().map_or(llvms, |exact| exact[block]),
                may_run: false,
                shape: insts().fold(0, |sum, it| hash((sum, function.opcode(it) as u8, function.callee(it)))),
                guess: guess(function, &summary.probabilities, block),
                location: insts().find_map(|inst| location(function, inst)),
            };
        }
        mark_running(module, function, &mut blocks);
        let entry_count = Profile::of(module, &function.attachments, module.entry_count(function));
        let hides_weights =
            entry_count == Profile::Hidden || choices.iter().any(|it| it.weights == Profile::Hidden);
        let Summary { cfg, dominators, .. } = summary;
        let name = function.name.clone();
        Self {
            module,
            name,
            entry_count,
            cfg,
            dominators,
            blocks,
            choices,
            effects,
            instructions,
            hides_weights,
        }
    }

    pub fn has_block(&self, block: BlockId) -> bool {
        self.blocks[block].name.is_some()
    }

    /// Nothing if the print lacks what it follows from.
    pub fn runs(&self, block: BlockId) -> Option<f64> {
        let calls = self.entry_count.known().map_or(1.0, |&count| count as f64);
        Some(self.blocks[block].frequency * calls).filter(|runs| runs.is_finite() && !self.hides_weights)
    }

    /// The same for an instruction and its copies, if they have a location.
    pub fn place(&self, location: &Location) -> Option<u64> {
        let frame = self.module.frames(location.as_slice()).next()?;
        Some(hash((frame.line, frame.column)))
    }
}

impl Choice {
    fn of(module: &Module, values: Values<'_>, block: BlockId, id: InstId) -> Option<Self> {
        let function = values.function;
        let inst = function.inst(id);
        let (known, operands) = match inst.opcode {
            Opcode::Select if module.types.shape(function.type_of(function.operand(id, 0))).is_none() => (
                module.select_weights(function, id).map(Vec::from),
                function.operands(id).skip(1).map(|arm| values.id(arm)).collect(),
            ),
            Opcode::Br | Opcode::Switch | Opcode::IndirectBr | Opcode::CallBr
                if function.successor_slots(id).len() > 1 =>
            {
                let cases = function.edges(block).filter_map(|edge| function.case_of(edge));
                (module.branch_weights(function, id), cases.map(|it| values.id(Value::Const(it))).collect())
            }
            _ => return None,
        };
        let condition = function.operand(id, 0);
        Some(Self {
            key: values.key(id),
            opcode: inst.opcode,
            block,
            is_named: !inst.name_text().is_empty(),
            weights: Profile::of(module, &inst.attachments, known),
            test: values.test(condition),
            parts: values.parts(condition),
            look: values.look(condition),
            operands,
            location: location(function, id).or_else(|| location(function, condition.as_inst()?)),
        })
    }

    pub fn is_select(&self) -> bool {
        self.opcode == Opcode::Select
    }

    pub fn noun(&self) -> &'static str {
        match self.opcode {
            Opcode::Select | Opcode::Switch => self.opcode.keyword(),
            _ => "branch",
        }
    }
}

impl Effect {
    fn of(module: &Module, values: Values<'_>, block: BlockId, inst: InstId) -> Option<Self> {
        let function = values.function;
        let kind = match function.opcode(inst) {
            _ if !Effects::of(module, function, inst).has_side_effects() => return None,
            _ if is_speculatable(module, function, inst) => return None,
            Opcode::Call | Opcode::Invoke if function.intrinsic(inst).is_none() => {
                EffectKind::Call(function.callee(inst).cloned())
            }
            Opcode::Store => EffectKind::Store,
            _ => EffectKind::Other,
        };
        let constant = |sum, it: Value| hash((sum, it.is_constant().then(|| values.id(it))));
        let constant_operands = function.operands(inst).fold(0, constant);
        Some(Self {
            key: values.key(inst),
            block,
            kind,
            constant_operands,
            location: location(function, inst),
        })
    }
}

fn location(function: &Function, inst: InstId) -> Location {
    function.inst(inst).attachment("dbg").cloned()
}

fn guess(function: &Function, probabilities: &Probabilities, block: BlockId) -> Option<u64> {
    let chances = || function.edges(block).map(|edge| probabilities.of_edge(function, edge));
    let is_weighed = chances().all(|chance| matches!(chance.rule, Rule::Profile { adjusted: false, .. }));
    let ways = function.successors(block).zip(chances()).map(|(to, chance)| hash((to, chance.probability.0)));
    (!is_weighed && function.successors(block).len() > 1).then(|| hash_of_set(ways))
}

fn mark_running(module: &Module, function: &Function, blocks: &mut SecondaryMap<BlockId, Block>) {
    let mut pending = Vec::from_iter((module.entry_count(function) != Some(0)).then(|| function.entry()));
    while let Some(block) = pending.pop() {
        if std::mem::replace(&mut blocks[block].may_run, true) {
            continue;
        }
        let weights = module.branch_weights(function, function.terminator(block));
        let weights = weights.filter(|weights| weights.iter().any(|&weight| weight > 0));
        let is_taken = |(index, _): &(usize, BlockId)| weights.as_ref().is_none_or(|it| it[*index] > 0);
        pending.extend(function.successors(block).enumerate().filter(is_taken).map(|(_, to)| to));
    }
}
