//! An edit as it is stored: by the names on the screen, where ids would change with every trial of a pass.

use serde::{Deserialize, Serialize};

use super::{HandEdit, find_block, find_edge};
use crate::ir::{BlockId, Edge, Function, InstId, Value};
use crate::passes::wording::block_name;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum NamedEdit {
    SplitEdge { edge: NamedEdge },
    SplitPredecessors { block: String, predecessors: Vec<String> },
    SplitBlock { block: String, before: String },
    MergeBlock { block: String },
    DeleteBlock { block: String },
    SwapSuccessors { block: String },
    SetProbability { edge: NamedEdge, probability: f64 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct NamedEdge {
    pub from: String,
    pub to: String,
    /// Which of the edges between the two, from 1.
    pub nth: usize,
}

impl NamedEdit {
    /// Without a function, or where it lacks an id, that id gets a name that nothing in any IR has.
    pub fn of(edit: &HandEdit, function: Option<&Function>) -> Self {
        let name = |id: u32| {
            let known = function.and_then(|it| Some(block_name(it, find_block(it, id).ok()?)));
            known.unwrap_or_else(|| format!("block #{id}"))
        };
        let edge = |from: u32, index: u32| {
            let known = function.and_then(|it| Some(NamedEdge::of(it, find_edge(it, from, index).ok()?)));
            known.unwrap_or_else(|| NamedEdge { from: name(from), to: format!("successor #{index}"), nth: 1 })
        };
        match *edit {
            HandEdit::SplitEdge { from, index } => Self::SplitEdge { edge: edge(from, index) },
            HandEdit::SplitPredecessors { block, ref predecessors } => Self::SplitPredecessors {
                block: name(block),
                predecessors: predecessors.iter().copied().map(name).collect(),
            },
            HandEdit::SplitBlock { block, before } => {
                let known = function.and_then(|it| {
                    named_insts(it, find_block(it, block).ok()?).find(|(inst, _)| inst.as_u32() == before)
                });
                let before = known.map_or_else(|| format!("instruction #{before}"), |(_, name)| name);
                Self::SplitBlock { block: name(block), before }
            }
            HandEdit::MergeBlock { block } => Self::MergeBlock { block: name(block) },
            HandEdit::DeleteBlock { block } => Self::DeleteBlock { block: name(block) },
            HandEdit::SwapSuccessors { block } => Self::SwapSuccessors { block: name(block) },
            HandEdit::SetProbability { from, index, probability } => {
                Self::SetProbability { edge: edge(from, index), probability }
            }
        }
    }

    /// The edit by the ids of `function`, or a sentence on what that lacks.
    pub fn resolve(&self, function: &Function) -> Result<HandEdit, String> {
        let id = |name: &String| block_named(function, name).map(BlockId::as_u32);
        Ok(match self {
            Self::SplitEdge { edge } => {
                let (from, index) = edge.resolve(function)?;
                HandEdit::SplitEdge { from, index }
            }
            Self::SplitPredecessors { block, predecessors } => HandEdit::SplitPredecessors {
                block: id(block)?,
                predecessors: predecessors.iter().map(id).collect::<Result<_, _>>()?,
            },
            Self::SplitBlock { block, before } => {
                let home = block_named(function, block)?;
                let found = named_insts(function, home).find(|(_, name)| name == before);
                let (inst, _) = found.ok_or_else(|| format!("{block} has no {before}."))?;
                HandEdit::SplitBlock { block: home.as_u32(), before: inst.as_u32() }
            }
            Self::MergeBlock { block } => HandEdit::MergeBlock { block: id(block)? },
            Self::DeleteBlock { block } => HandEdit::DeleteBlock { block: id(block)? },
            Self::SwapSuccessors { block } => HandEdit::SwapSuccessors { block: id(block)? },
            &Self::SetProbability { ref edge, probability } => {
                let (from, index) = edge.resolve(function)?;
                HandEdit::SetProbability { from, index, probability }
            }
        })
    }

    pub fn title(&self) -> String {
        match self {
            Self::SplitEdge { edge } => format!("Split {} → {}", edge.from, edge.to),
            Self::SplitPredecessors { block, .. } => format!("Split the predecessors of {block}"),
            Self::SplitBlock { block, before } => format!("Split {block} before {before}"),
            Self::MergeBlock { block } => format!("Merge {block}"),
            Self::DeleteBlock { block } => format!("Delete {block}"),
            Self::SwapSuccessors { block } => format!("Swap the successors of {block}"),
            Self::SetProbability { edge, probability } => {
                format!("Set {} → {} to {}%", edge.from, edge.to, (probability * 1e4).round() / 100.0)
            }
        }
    }
}

impl NamedEdge {
    fn of(function: &Function, edge: Edge) -> Self {
        let to = function.destination(edge);
        let nth = function.successors(edge.from).take(edge.index + 1).filter(|&other| other == to).count();
        Self { from: block_name(function, edge.from), to: block_name(function, to), nth }
    }

    fn resolve(&self, function: &Function) -> Result<(u32, u32), String> {
        let from = block_named(function, &self.from)?;
        let to = block_named(function, &self.to)?;
        let mut between = function.edges(from).filter(|&edge| function.destination(edge) == to);
        let edge = between.nth(self.nth.saturating_sub(1));
        let edge = edge.ok_or_else(|| format!("There is no edge {} → {}.", self.from, self.to))?;
        Ok((from.as_u32(), edge.index as u32))
    }
}

fn block_named(function: &Function, name: &str) -> Result<BlockId, String> {
    let block = function.blocks().find(|&block| block_name(function, block) == name);
    block.ok_or_else(|| format!("There is no {name}."))
}

/// `%x`, or for an instruction without a name its place among its like, such as `store 2`.
fn named_insts(function: &Function, block: BlockId) -> impl Iterator<Item = (InstId, String)> {
    let mut seen = rustc_hash::FxHashMap::default();
    function.insts(block).map(move |inst| match function.name_of(Value::Inst(inst)) {
        Some(name) => (inst, format!("%{name}")),
        None => {
            let keyword = function.opcode(inst).keyword();
            let count = seen.entry(keyword).and_modify(|count| *count += 1).or_insert(1_usize);
            (inst, format!("{keyword} {count}"))
        }
    })
}
